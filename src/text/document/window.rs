//! Where a document is scrolled to, and the rows that this shows.

use std::ops::Range;
use std::sync::Arc;

use super::layout::Layout;
use super::row::{TextPosition, TextRow};

/// What to show at the top of a window. No window is scrolled further than its last screenful.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scroll {
    At(TextPosition),
    /// So many rows above a position.
    Above(TextPosition, usize),
    Below(TextPosition, usize),
    End,
}

impl Default for Scroll {
    fn default() -> Self {
        Self::At(TextPosition::default())
    }
}

/// How far into its document a window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScrollProgress {
    Rows {
        above: usize,
        total: usize,
    },
    /// A long document's rows are never all counted.
    Percent(u64),
}

impl Default for ScrollProgress {
    fn default() -> Self {
        Self::Rows { above: 0, total: 0 }
    }
}

/// What a window showed, without its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    pub top: TextPosition,
    pub rows: usize,
    pub has_more_above: bool,
    pub has_more_below: bool,
    pub progress: ScrollProgress,
}

impl Viewport {
    pub fn is_clipped(&self) -> bool {
        self.has_more_above || self.has_more_below
    }

    /// How much of the text is above the window, and 100 at its end.
    pub fn percent(&self) -> u64 {
        match self.progress {
            _ if !self.has_more_below => 100,
            ScrollProgress::Rows { above, total } => (above * 100 / total) as u64,
            ScrollProgress::Percent(percent) => percent,
        }
    }

    /// Replaces a move by where it led, since a count of rows would lead elsewhere at another width.
    pub fn settle(&self, scroll: &mut Scroll) {
        if self.rows > 0 && matches!(scroll, Scroll::Above(..) | Scroll::Below(..)) {
            *scroll = Scroll::At(self.top);
        }
    }
}

/// Some rows of a layout.
#[derive(Debug)]
pub struct Slice {
    pub layout: Arc<Layout>,
    pub rows: Range<usize>,
}

/// The rows of a document that are on screen.
#[derive(Debug)]
pub struct Window {
    pub viewport: Viewport,
    pub(in crate::text) slices: Vec<Slice>,
}

impl Window {
    pub fn rows(&self) -> impl Iterator<Item = &TextRow> {
        self.slices
            .iter()
            .flat_map(|slice| &slice.layout.rows[slice.rows.clone()])
    }

    /// The widest row of a short document. Of a long one, the widest that is near the window.
    pub fn widest(&self) -> usize {
        let widths = self.slices.iter().map(|slice| slice.layout.widest);
        widths.max().unwrap_or(0)
    }
}
