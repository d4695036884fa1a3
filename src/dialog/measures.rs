//! What the view hands back after a frame: how far things scroll, and what lies where.

use std::ops::Range;

use super::{ReviewRow, Row};
use crate::screen::Rect;

/// The top of a list's window: an item, and how many of its lines are above the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Anchor {
    pub item: usize,
    pub line: usize,
}

/// A window on some rows or columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub offset: usize,
    pub shown: usize,
    pub total: usize,
}

impl Extent {
    /// A window of `room`, as near to `offset` as the content allows.
    pub fn new(offset: usize, room: usize, total: usize) -> Self {
        Self {
            offset: offset.min(total.saturating_sub(room)),
            shown: room.min(total),
            total,
        }
    }

    pub fn has_more_before(&self) -> bool {
        self.offset > 0
    }

    pub fn has_more_after(&self) -> bool {
        self.offset + self.shown < self.total
    }

    pub fn is_clipped(&self) -> bool {
        self.shown < self.total
    }

    pub fn half_page(&self) -> usize {
        self.shown.div_ceil(2).max(1)
    }

    pub fn page(&self) -> usize {
        self.shown.saturating_sub(1).max(1)
    }

    /// The offset after a move.
    pub fn moved(&self, forward: bool, step: usize) -> usize {
        if forward {
            self.offset
                .saturating_add(step)
                .min(self.total - self.shown)
        } else {
            self.offset.saturating_sub(step)
        }
    }
}

/// Something that a mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Tab(usize),
    Row(Row),
    Review(ReviewRow),
    Setting(usize),
    Prompt,
    Preview,
}

#[derive(Clone, Debug, Default)]
pub struct Measures {
    pub list_top: Anchor,
    /// The positions of the list's items whose first line is on screen.
    pub visible: Range<usize>,
    pub prompt: Extent,
    pub preview: Option<Extent>,
    /// The rows and columns of the reader, or of the keys screen.
    pub reader: Extent,
    pub pan: Extent,
    pub editor_columns: usize,
    pub hits: Vec<(Rect, Hit)>,
}
