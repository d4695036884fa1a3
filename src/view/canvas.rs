//! One frame being drawn.

use super::brush::Brush;
use super::documents::Documents;
use crate::form::Deadline;
use crate::render::{Grid, Rect, Size};
use crate::style::Role;
use crate::text::{Line, Window, fit, width};

pub struct Canvas<'a> {
    pub brush: Brush<'a>,
    pub grid: &'a mut Grid,
    pub documents: &'a mut Documents,
    /// The footer counts down to it.
    pub deadline: Deadline,
}

/// The areas of a screen that takes the whole space.
pub struct FullPage {
    pub body: Rect,
    pub footer: Rect,
}

impl Canvas<'_> {
    /// Begins a frame of this height.
    pub fn start(&mut self, rows: usize) -> Rect {
        self.grid.reset(Size {
            rows,
            ..self.brush.space.size
        });
        self.grid.area()
    }

    /// Begins a frame that takes the whole space.
    pub fn full_page(&mut self, footer_rows: usize) -> FullPage {
        self.grid.reset(self.brush.space.size);
        let mut area = self.grid.area();
        let body_rows = area.rows.saturating_sub(footer_rows).max(1);
        let body = area.split_top(body_rows).inset(self.brush.margin());
        FullPage { body, footer: area }
    }

    /// Draws a text's rows, with a mark on those that are too wide. Returns whether any of the text is off screen.
    pub fn put_window(&mut self, area: Rect, window: &Window) -> bool {
        for (y, row) in (area.y..).zip(window.rows()) {
            self.put_cut(Rect { y, ..area }, &row.line, self.brush.glyphs.right);
        }
        window.viewport.is_clipped() || window.widest() > area.cols
    }

    pub fn rule(&mut self, area: Rect) {
        if area.rows > 0 && self.brush.is_adorned() {
            let row = Rect { rows: 1, ..area };
            self.grid
                .fill(row, self.brush.glyphs.horizontal, Role::Border);
        }
    }

    /// Draws one line, with `mark` at its end if it doesn't fit.
    pub fn put_cut(&mut self, area: Rect, line: &Line, mark: &str) {
        let end = self.grid.put_line(area.x, area.y, area.right(), line, 0);
        if end < area.right() {
            return;
        }
        let text = line.text().trim_end();
        if fit(text, area.cols).len() < text.len() && area.cols > width(mark) {
            let x = area.right() - width(mark);
            self.grid.put(x, area.y, area.right(), mark, Role::Muted);
        }
    }

    /// Draws a tab at column `x` of the bar. Returns where it stands.
    pub fn put_tab(&mut self, bar: Rect, x: usize, chip: &Line) -> Rect {
        let end = self.grid.put_line(x, bar.y, bar.right(), chip, 0);
        Rect {
            x,
            cols: end - x,
            ..bar
        }
    }
}
