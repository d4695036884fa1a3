//! Full-size text: the reader, the transcript's pager, and the one row of a collapsed dialog.

use super::Painter;
use super::documents::DocumentKey;
use super::footer::Status;
use super::hints::Hint;
use super::reader_text::reader_document;
use crate::config::Context;
use crate::dialog::{Extent, ReaderScreen};
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::text::Line;

/// The part of the transcript that is on screen.
#[derive(Debug, Default)]
pub struct Page {
    pub rows: Vec<Line>,
    pub pan: usize,
    pub percent: u64,
    pub more_above: bool,
    pub more_below: bool,
}

/// The areas of a screen that takes the whole space.
pub(super) struct FullPage {
    pub body: Rect,
    pub footer: Rect,
}

impl Painter<'_> {
    pub(super) fn full_page(&mut self, footer_rows: usize) -> FullPage {
        self.grid.reset(self.space.size);
        let mut area = self.grid.area();
        let body_rows = area.rows.saturating_sub(footer_rows).max(1);
        let body = area.split_top(body_rows).inset(self.margin());
        FullPage { body, footer: area }
    }

    pub(super) fn reader(&mut self, screen: ReaderScreen) {
        let notice = self.notice_lines();
        let FullPage { body, footer } = self.full_page(notice.len().max(1));
        let parse = |glyphs| reader_document(self.dialog, glyphs);
        let layout = self.documents.layout(DocumentKey::Reader, body.cols, parse);
        self.documents.mark_shown(DocumentKey::Reader);
        let rows = Extent::new(screen.offset, body.rows, layout.rows.len());
        let columns = Extent::new(screen.pan, body.cols, layout.widest);
        self.grid
            .put_lines(body, &layout.rows[rows.offset..], columns.offset);
        self.measures.reader = rows;
        self.measures.pan = columns;

        let mut hints = Vec::new();
        if rows.is_clipped() {
            hints.push(Hint::new(Context::Reader, Action::PageDown, "hint.scroll").rank(2));
        }
        if columns.is_clipped() {
            hints.push(Hint::new(Context::Reader, Action::Right, "hint.pan").rank(1));
        }
        hints.push(Hint::new(Context::Reader, Action::Close, "hint.close"));
        let status = Status::with_position(self.reader_position(rows, columns));
        self.footer(footer, &notice, &hints, &status);
    }

    /// The sideways arrows, and then the scroll position.
    fn reader_position(&self, rows: Extent, columns: Extent) -> String {
        let left = if columns.has_more_before() {
            self.glyphs.left
        } else {
            ""
        };
        let right = if columns.has_more_after() {
            self.glyphs.right
        } else {
            ""
        };
        let vertical = if self.is_narrow() {
            self.arrow(rows).unwrap_or("").to_owned()
        } else {
            self.scroll_position(rows)
        };
        format!("{left}{right} {vertical}").trim().to_owned()
    }

    pub(super) fn pager(&mut self, page: &Page) {
        let FullPage { body, footer } = self.full_page(1);
        let whole_width = Rect {
            x: 0,
            cols: self.cols(),
            ..body
        };
        self.grid.put_lines(whole_width, &page.rows, page.pan);
        let scroll = Hint::new(Context::Reader, Action::PageUp, "hint.scroll").rank(1);
        let mut status = Status::with_arrow(self.glyphs.more(page.more_above, page.more_below));
        if !self.is_narrow() {
            status.position = format!("{}%", page.percent);
        }
        self.footer(footer, &self.notice_lines(), &[Hint::SHOW, scroll], &status);
    }

    pub(super) fn collapsed(&mut self) {
        self.grid.reset(Size {
            rows: 1,
            ..self.space.size
        });
        let mut status = Status::default();
        if self.cols() >= 60 {
            status.position = self.shorten(&self.dialog.form().caption(), self.cols() - 50);
        }
        self.footer(
            self.grid.area(),
            &self.notice_lines(),
            &[Hint::SHOW],
            &status,
        );
    }
}
