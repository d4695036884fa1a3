//! The thread that keeps the inbox's screen up to date, whichever source has changed.

use std::io;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::store::lock;

/// However much a far side sends, the screen changes no more often than this.
const PACE: Duration = Duration::from_millis(30);

type Update = Box<dyn FnMut() + Send>;

pub struct Updates {
    bell: SyncSender<()>,
    /// For the thread to take. The one that it has taken may be waiting for a full mailbox.
    next: Arc<Mutex<Option<Update>>>,
}

impl Updates {
    pub fn start() -> io::Result<Self> {
        let (bell, rung) = mpsc::sync_channel(1);
        let next: Arc<Mutex<Option<Update>>> = Arc::default();
        let handed_over = next.clone();
        std::thread::Builder::new().spawn(move || {
            let mut update: Update = Box::new(|| {});
            for () in rung {
                if let Some(newer) = lock(&handed_over).take() {
                    update = newer;
                }
                update();
                std::thread::sleep(PACE);
            }
        })?;
        Ok(Self { bell, next })
    }

    /// What a source calls when it has changed. It never waits.
    pub fn bell(&self) -> impl Fn() + Clone + Send + Sync + use<> {
        let bell = self.bell.clone();
        move || {
            // If it has been rung already, that covers this change too.
            let _ = bell.try_send(());
        }
    }

    /// From now on `update` is called after each change, and once for what may have changed just now.
    pub fn send_to(&self, update: impl FnMut() + Send + 'static) {
        *lock(&self.next) = Some(Box::new(update));
        self.bell()();
    }

    pub fn pause(&self) {
        self.send_to(|| {});
    }
}
