//! Hands drafts and signs of life to a form's keeper, a few times a second at most.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::dialog::{Dialog, Row};
use crate::store::Keeper;

/// With the time that a write takes, this keeps what a crash can lose under a second.
const PACE: Duration = Duration::from_millis(250);

#[derive(Debug)]
pub(super) struct Saver {
    pub keeper: Arc<dyn Keeper>,
    saved: Option<(u64, Option<Row>)>,
    due: Option<Instant>,
}

impl Saver {
    pub fn new(keeper: Arc<dyn Keeper>) -> Self {
        Self {
            keeper,
            saved: None,
            due: None,
        }
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn key_pressed(&mut self, now: Instant) {
        if self.due.is_none() {
            self.keeper.touch(false);
            self.due = Some(now + PACE);
        }
    }

    pub fn tick(&mut self, dialog: &Dialog, now: Instant) {
        if self.due.take_if(|due| *due <= now).is_some() {
            self.keeper.touch(false);
            self.save(dialog);
        }
    }

    pub fn save(&mut self, dialog: &Dialog) {
        let state = Some((dialog.revision(), dialog.focused()));
        if dialog.is_dirty() && std::mem::replace(&mut self.saved, state) != state {
            self.keeper.save(dialog.drafts());
        }
    }
}
