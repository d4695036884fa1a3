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

/// One tab for each question, and then Review. A tab goes by its question's position in the form.
#[derive(Debug)]
pub(super) struct Tabs {
    current: usize,
    /// The tabs of the questions that apply, and Review. Ascending.
    shown: Vec<usize>,
    places: Vec<Place>,
    pub review_focus: ReviewRow,
    /// Review's rows for the answers and their line notes.
    pub answer_rows: Vec<ReviewRow>,
}

impl Tabs {
    pub fn new(questions: usize) -> Self {
        Self {
            current: 0,
            shown: (0..=questions).collect(),
            places: vec![Place::default(); questions + 1],
            review_focus: ReviewRow::End(Ending::Submit),
            answer_rows: Vec::new(),
        }
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn shown(&self) -> &[usize] {
        &self.shown
    }

    pub fn show_only(&mut self, questions: Vec<usize>) {
        self.shown = questions;
        self.shown.push(self.places.len() - 1);
    }

    /// Where a tab stands among those that are shown. For a hidden one, that is the next one's place.
    pub fn slot_of(&self, tab: usize) -> usize {
        self.shown.partition_point(|shown| *shown < tab)
    }

    /// The tab beside the current one. Review and the first question are neighbours.
    pub fn neighbour(&self, direction: Direction) -> usize {
        let count = self.shown.len();
        let slot = self.slot_of(self.current);
        match direction {
            Direction::Back => self.shown[(slot + count - 1) % count],
            Direction::Forward => self.shown[(slot + 1) % count],
        }
    }

    pub fn open(&mut self, tab: usize) {
        // A stored draft may name any number.
        let slot = self.slot_of(tab % self.places.len());
        self.current = self.shown[slot];
        self.review_focus = ReviewRow::End(Ending::Submit);
    }

    pub fn place(&self) -> Place {
        self.places[self.current]
    }

    pub fn place_mut(&mut self) -> &mut Place {
        &mut self.places[self.current]
    }
}
