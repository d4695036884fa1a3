//! Lets one thread end another's wait for a form.

use std::sync::{Arc, Mutex};

use super::connection::{Connection, Writer};
use super::mutex::lock;

/// Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: bool,
    socket: Option<Writer>,
}

impl Cancellation {
    /// Hangs up, which wakes the thread that is reading.
    #[cfg(feature = "mcp")]
    pub fn cancel(&self) {
        let mut state = lock(&self.0);
        state.is_cancelled = true;
        if let Some(socket) = state.socket.take() {
            socket.hang_up();
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        lock(&self.0).is_cancelled
    }

    /// Names the connection that the wait now reads from.
    pub(super) fn register(&self, connection: &Connection) {
        let mut state = lock(&self.0);
        if state.is_cancelled {
            connection.writer.hang_up();
        } else {
            state.socket = Some(connection.writer.clone());
        }
    }
}
