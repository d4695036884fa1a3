//! Screens that take the whole space, the transcript's pager among them, and the one row of a collapsed dialog.

use super::Painter;
use super::footer::Status;
use super::hints::Hint;
use crate::config::Context;
use crate::dialog::Extent;
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::text::{Progress, Viewport, Window};

/// The part of the transcript that is on screen.
#[derive(Debug)]
pub struct Page {
    pub window: Window,
    pub pan: usize,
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

    fn put_panned(&mut self, area: Rect, window: &Window, pan: usize) {
        for (y, row) in (area.y..area.y + area.rows).zip(window.rows()) {
            self.grid.put_line(area.x, y, area.right(), &row.line, pan);
        }
    }

    /// Draws a text's rows, with a mark on those that are too wide. Returns whether any of the text is off screen.
    pub(super) fn put_window(&mut self, area: Rect, window: &Window) -> bool {
        for (y, row) in (area.y..).zip(window.rows()) {
            self.put_cut(Rect { y, ..area }, &row.line, self.glyphs.right);
        }
        window.viewport.is_clipped() || window.widest() > area.cols
    }

    /// Points to where there is more of a text.
    pub(super) fn text_arrow(&self, shown: &Viewport) -> Option<&'static str> {
        self.glyphs.more(shown.has_more_above, shown.has_more_below)
    }

    /// Such as `1-4/31 ↓`, or in a long text `37% ↕`. Empty when everything shows.
    pub(super) fn text_position(&self, shown: &Viewport) -> String {
        let Some(arrow) = self.text_arrow(shown) else {
            return String::new();
        };
        match shown.progress {
            Progress::Rows { above, total } => {
                self.scroll_position(Extent::new(above, shown.rows, total))
            }
            Progress::Percent(percent) => format!("{percent}% {arrow}"),
        }
    }

    pub(super) fn pager(&mut self, page: &Page) {
        let FullPage { body, footer } = self.full_page(1);
        let whole_width = Rect {
            x: 0,
            cols: self.cols(),
            ..body
        };
        self.put_panned(whole_width, &page.window, page.pan);
        let shown = &page.window.viewport;
        let scroll = Hint::new(Context::Reader, Action::PageUp, "hint.scroll").rank(1);
        let mut status = Status::with_arrow(self.text_arrow(shown));
        if !self.is_narrow() {
            status.position = format!("{}%", shown.percent());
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
