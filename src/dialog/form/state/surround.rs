//! What is the same on every screen that answers a form: its canvas, its notice, its countdown, and being collapsed.

use std::time::Instant;

use super::shared::FormState;
use crate::answers::ShownIn;
use crate::config::Context;
use crate::dialog::basics::Effect;
use crate::input::{Action, Key};
use crate::text::Line;
use crate::view::{Brush, Canvas, Direction, Space, View, WHEEL_ROWS};

impl FormState {
    pub fn canvas<'a>(&'a self, view: &'a mut View, space: Space, now: Instant) -> Canvas<'a> {
        Canvas {
            deadline: self.deadline,
            ..view.canvas(&self.basics.config, space, now)
        }
    }

    pub fn notice_lines(&self, brush: Brush<'_>) -> Vec<Line> {
        let Some(notice) = &self.basics.notice else {
            return Vec::new();
        };
        let mut words = notice.words(brush.locale);
        if notice.warns_of_cancelling() && self.sheet.has_notes() {
            let loss = brush
                .locale
                .count("again.cancel_notes", self.sheet.note_count());
            words = format!("{loss} {words}");
        }
        notice.lines(brush, &words)
    }

    pub fn countdown_changes_at(&self, view: &View, now: Instant) -> Option<Instant> {
        Some(self.deadline.countdown(now, view.is_frugal())?.changes_at)
    }

    pub fn toggle_collapsed(&mut self) {
        self.basics.is_collapsed = !self.basics.is_collapsed;
        if self.basics.is_collapsed && self.features.shown_in == ShownIn::Inbox {
            self.basics.push(Effect::FetchTranscript);
        }
    }

    /// Returns whether the key asks to cancel.
    pub fn press_while_collapsed(&mut self, key: Key) -> bool {
        let basics = &mut self.basics;
        match basics.action(Context::Reader, key) {
            Some(Action::Close) if self.features.transcript => basics.is_collapsed = false,
            Some(action) if self.features.transcript => basics.push(Effect::Page(action)),
            _ => return basics.action(Context::List, key) == Some(Action::Cancel),
        }
        false
    }

    pub fn wheel_while_collapsed(&mut self, direction: Direction) {
        for _ in 0..WHEEL_ROWS {
            self.basics.push(Effect::Page(direction.step()));
        }
    }
}
