//! When to check that no other program has written over the dialog.
//!
//! The producer of `choose`'s lines shares the terminal, and may write errors to it for as long as it runs.

use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Debug, Default)]
pub(super) struct Lookout {
    /// `None` once the producer has ended, and a last look has been taken.
    due: Option<Instant>,
}

impl Lookout {
    /// While this is set, a look also goes before every frame, since a frame moves the cursor.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn keep_watching(&mut self, now: Instant) {
        self.due.get_or_insert(now + INTERVAL);
    }

    /// `was_sent` is false for a terminal that takes no queries, or none just now.
    pub fn looked(&mut self, is_producer_running: bool, was_sent: bool, now: Instant) {
        self.due = (is_producer_running && was_sent).then_some(now + INTERVAL);
    }
}
