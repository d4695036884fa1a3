//! A dialog often opens while the person is typing something else. That typing must not answer it.

use std::time::{Duration, Instant};

use crate::input::{Event, Key};

#[derive(Debug)]
pub struct TypeAhead {
    /// `None` once the guard has lifted.
    quiet: Option<Duration>,
    last_input: Option<Instant>,
}

impl TypeAhead {
    pub fn new(quiet_ms: u16) -> Self {
        Self { quiet: (quiet_ms > 0).then(|| Duration::from_millis(quiet_ms.into())), last_input: None }
    }

    /// Whether the event is meant for the dialog. `on_screen` is since when its first frame can be seen, if it can.
    pub fn admits(&mut self, event: &Event, on_screen: Option<Instant>, now: Instant) -> bool {
        let Some(quiet) = self.quiet else { return true };
        let was_quiet = on_screen.is_some_and(|shown| now >= shown.max(self.last_input.unwrap_or(shown)) + quiet);
        if was_quiet || event.key().is_some_and(Key::is_arrow) {
            self.quiet = None;
        }
        self.last_input = Some(now);
        self.quiet.is_none() || event.key() == Some(Key::ctrl('c'))
    }
}
