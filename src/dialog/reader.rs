//! The reader, which shows in full what a page has to cut short.

use super::Direction;
use super::measures::{Measures, scroll_for};
use crate::input::Action;
use crate::text::Scroll;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReaderScreen {
    pub scroll: Scroll,
    /// The first column on screen.
    pub pan: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReaderOutcome {
    StillOpen,
    Closed,
}

impl ReaderScreen {
    pub(super) fn handle(&mut self, action: Action, measures: &Measures) -> ReaderOutcome {
        let columns = measures.pan;
        match action {
            Action::Close => return ReaderOutcome::Closed,
            Action::Left => self.pan = columns.moved(Direction::Back, columns.half_page()),
            Action::Right => self.pan = columns.moved(Direction::Forward, columns.half_page()),
            _ => self.scroll = scroll_for(action, &measures.reader).unwrap_or(self.scroll),
        }
        ReaderOutcome::StillOpen
    }
}
