//! Which tab is open, and where the person is in each.

use super::{Anchor, Direction, Ending, Measures, ReviewRow, Row};
use crate::text::Scroll;

/// Where the person is in one tab.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// `None` until it is moved.
    pub(super) focus: Option<Row>,
    pub top: Anchor,
    /// `None` until it is scrolled, so that the view can start at the prompt rather than the intro.
    pub prompt_scroll: Option<Scroll>,
    pub preview_scroll: Scroll,
}

impl Place {
    /// Takes over where a frame has put things.
    pub(super) fn settle(&mut self, measures: &Measures) {
        self.top = measures.list_top;
        if let Some(scroll) = &mut self.prompt_scroll {
            measures.prompt.settle(scroll);
        }
        if let Some(preview) = &measures.preview {
            preview.settle(&mut self.preview_scroll);
        }
    }
}

/// One tab for each question, and then Review.
#[derive(Debug)]
pub(super) struct Tabs {
    current: usize,
    places: Vec<Place>,
    pub review_focus: ReviewRow,
    /// Review's rows for the answers and their line notes.
    pub answer_rows: Vec<ReviewRow>,
}

impl Tabs {
    pub fn new(questions: usize) -> Self {
        Self {
            current: 0,
            places: vec![Place::default(); questions + 1],
            review_focus: ReviewRow::End(Ending::Submit),
            answer_rows: Vec::new(),
        }
    }

    pub fn current(&self) -> usize {
        self.current
    }

    /// The tab beside the current one. Review and the first question are neighbours.
    pub fn neighbour(&self, direction: Direction) -> usize {
        let count = self.places.len();
        match direction {
            Direction::Back => (self.current + count - 1) % count,
            Direction::Forward => (self.current + 1) % count,
        }
    }

    pub fn open(&mut self, tab: usize) {
        // A stored draft may name any number.
        self.current = tab % self.places.len();
        self.review_focus = ReviewRow::End(Ending::Submit);
    }

    pub fn place(&self) -> Place {
        self.places[self.current]
    }

    pub fn place_mut(&mut self) -> &mut Place {
        &mut self.places[self.current]
    }
}
