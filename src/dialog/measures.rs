//! What the view hands back after a frame: how far things scroll, and what lies where.

use std::ops::Range;

use super::{Direction, ReaderFrame, ReviewRow, Row};
use crate::form::LineRange;
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::text::{Scroll, Viewport};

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

    /// The rows or columns that are on screen.
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.shown
    }

    fn last_offset(&self) -> usize {
        self.total - self.shown
    }

    /// The offset after a move.
    pub(super) fn moved(&self, direction: Direction, step: usize) -> usize {
        match direction {
            Direction::Back => self.offset.saturating_sub(step),
            Direction::Forward => (self.offset + step).min(self.last_offset()),
        }
    }

    /// The offset after an action, which need not be one that scrolls.
    pub(super) fn scrolled(&self, action: Action) -> usize {
        match action {
            Action::Up => self.moved(Direction::Back, 1),
            Action::Down => self.moved(Direction::Forward, 1),
            Action::ScrollUp => self.moved(Direction::Back, self.half_page()),
            Action::ScrollDown => self.moved(Direction::Forward, self.half_page()),
            Action::PageUp => self.moved(Direction::Back, self.page()),
            Action::PageDown => self.moved(Direction::Forward, self.page()),
            Action::First => 0,
            Action::Last => self.last_offset(),
            _ => self.offset,
        }
    }
}

/// Where a text is scrolled to by a move of `rows` from what was shown.
pub(super) fn scroll_by(rows: usize, direction: Direction, shown: &Viewport) -> Scroll {
    match direction {
        Direction::Back => Scroll::Above(shown.top, rows),
        Direction::Forward => Scroll::Below(shown.top, rows),
    }
}

pub(super) fn scroll_half_page(direction: Direction, shown: &Viewport) -> Scroll {
    scroll_by(shown.rows.div_ceil(2).max(1), direction, shown)
}

/// Where a text is scrolled to by an action; `None` if that is not one that scrolls.
pub fn scroll_for(action: Action, shown: &Viewport) -> Option<Scroll> {
    let page = shown.rows.saturating_sub(1).max(1);
    Some(match action {
        Action::Up => scroll_by(1, Direction::Back, shown),
        Action::Down => scroll_by(1, Direction::Forward, shown),
        Action::ScrollUp => scroll_half_page(Direction::Back, shown),
        Action::ScrollDown => scroll_half_page(Direction::Forward, shown),
        Action::PageUp => scroll_by(page, Direction::Back, shown),
        Action::PageDown => scroll_by(page, Direction::Forward, shown),
        Action::First => Scroll::default(),
        Action::Last => Scroll::End,
        _ => return None,
    })
}

/// Something that a mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Tab(usize),
    Row(Row),
    Review(ReviewRow),
    Setting(usize),
    /// A row of the inbox's list.
    Queued(usize),
    Prompt,
    Preview,
    /// An index of the rows that the reader shows.
    ReaderRow(usize),
    /// An option whose preview stands beside the focused one.
    ReaderPane(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Measures {
    pub list_top: Anchor,
    /// The positions of the list's items whose first line is on screen.
    pub visible: Range<usize>,
    pub prompt: Viewport,
    pub preview: Option<Viewport>,
    pub preview_room: Option<Size>,
    /// The top line of a preview or prompt that has been scrolled.
    pub scrolled_to: Option<LineRange>,
    pub reader: Viewport,
    pub reader_frame: Option<Box<ReaderFrame>>,
    /// The rows of the keys screen.
    pub keys: Extent,
    /// The lines of the focused row in the inbox's list.
    pub queued_row: Extent,
    /// The columns of the reader.
    pub pan: Extent,
    pub editor_columns: usize,
    pub regions: Vec<Region>,
}

/// Where something that a mouse can point at is on screen.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub area: Rect,
    pub hit: Hit,
}

impl Measures {
    pub fn add_region(&mut self, area: Rect, hit: Hit) {
        self.regions.push(Region { area, hit });
    }

    pub(super) fn hit_at(&self, x: usize, y: usize) -> Option<Hit> {
        let region = self
            .regions
            .iter()
            .find(|region| region.area.contains(x, y))?;
        Some(region.hit)
    }

    #[cfg(feature = "hosts")]
    pub(super) fn area_of(&self, hit: Hit) -> Option<Rect> {
        let region = self.regions.iter().find(|region| region.hit == hit)?;
        Some(region.area)
    }

    /// How many items Page Up and Page Down move by.
    pub(super) fn list_page(&self) -> usize {
        self.visible.len().max(1)
    }
}
