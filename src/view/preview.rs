//! The focused option's preview, in its box.

use std::rc::Rc;

use super::Painter;
use super::documents::Which;
use super::layout::ENDLESS;
use crate::dialog::{Extent, Hit, Row};
use crate::screen::Rect;
use crate::style::{Ink, Role};
use crate::text::{Document, Layout, Line, one_line};

/// A preview this long fills any screen, and isn't parsed just to be measured.
const SURELY_TALL: usize = 16 << 10;

impl Painter<'_> {
    /// Sides and bottom are dropped where they would cost too many columns or bytes.
    fn is_boxed(&self, cols: usize) -> bool {
        cols >= 36 && !self.lean
    }

    fn laid_preview(&mut self, tab: usize, index: usize, cols: usize) -> Option<Rc<Layout>> {
        let choice = self.dialog.form().questions[tab].options.get(index);
        let columns = if self.is_boxed(cols) { cols - 4 } else { cols };
        let parse =
            |glyphs| Document::markdown(&choice.preview().unwrap_or_default(), Ink::PLAIN, glyphs);
        (!choice.preview.is_empty()).then(|| {
            self.documents
                .laid(Which::Preview(tab, index), columns, parse)
        })
    }

    /// The rows that the question's tallest preview needs, with its border.
    pub(super) fn preview_rows(&mut self, tab: usize, cols: usize) -> usize {
        let (options, limit) = (
            &self.dialog.form().questions[tab].options,
            self.space.size.rows,
        );
        let mut tallest = 1;
        for index in 0..options.len() {
            if options.len() > limit
                || tallest > limit
                || options.get(index).preview.len() > SURELY_TALL
            {
                return ENDLESS;
            }
            tallest = tallest.max(
                self.laid_preview(tab, index, cols)
                    .map_or(0, |laid| laid.rows.len()),
            );
        }
        tallest + 1 + usize::from(self.is_boxed(cols))
    }

    /// Returns whether any of the preview is off screen.
    pub(super) fn preview(&mut self, area: Rect) -> bool {
        let tab = self.dialog.tab();
        let index = if let Some(Row::Option(index)) = self.dialog.focused() {
            Some(index)
        } else {
            None
        };
        let laid = index.and_then(|index| self.laid_preview(tab, index, area.cols));
        if area.rows < 2 || area.cols < 8 {
            return laid.is_some();
        }
        let has_bottom = self.is_boxed(area.cols)
            && area.rows > 4.min(laid.as_ref().map_or(1, |laid| laid.rows.len()) + 1);
        let inner = Rect {
            y: area.y + 1,
            rows: area.rows - 1 - usize::from(has_bottom),
            ..area
        };
        let inner = inner.inset(if self.is_boxed(area.cols) { 2 } else { 0 });
        self.border(area, has_bottom);
        let Some((index, laid)) = index.zip(laid) else {
            self.grid.put(
                inner.x,
                inner.y,
                inner.right(),
                self.locale.text("preview.none"),
                Role::Muted,
            );
            return false;
        };
        self.documents.mark_shown(Which::Preview(tab, index));
        let extent = Extent::new(
            self.dialog.place().preview_offset,
            inner.rows,
            laid.rows.len(),
        );
        for (y, line) in (inner.y..).zip(&laid.rows[extent.offset..][..extent.shown]) {
            self.put_cut(Rect { y, ..inner }, line, self.glyphs.right);
        }
        self.caption(area, index, extent);
        self.measures.preview = Some(extent);
        self.measures.hits.push((area, Hit::Preview));
        extent.is_clipped() || laid.widest > inner.cols
    }

    fn border(&mut self, area: Rect, has_bottom: bool) {
        let (glyphs, last_col, last_row) = (self.glyphs, area.right() - 1, area.y + area.rows - 1);
        let dashes_end = if self.lean { area.x + 1 } else { area.right() };
        self.grid
            .fill(area.x, area.y, dashes_end, glyphs.horizontal, Role::Border);
        if has_bottom {
            self.grid.fill(
                area.x,
                last_row,
                area.right(),
                glyphs.horizontal,
                Role::Border,
            );
        }
        for y in (area.y..=last_row).filter(|_| area.cols >= 36 && !self.lean) {
            let [left, right] = match () {
                () if y == area.y => [glyphs.corners[0], glyphs.corners[1]],
                () if y == last_row && has_bottom => [glyphs.corners[2], glyphs.corners[3]],
                () => [glyphs.vertical; 2],
            };
            self.grid.put(area.x, y, area.right(), left, Role::Border);
            self.grid
                .put(last_col, y, area.right(), right, Role::Border);
        }
    }

    /// The option's label and the scroll position, set into the top border.
    fn caption(&mut self, area: Rect, index: usize, extent: Extent) {
        let mut room = area.inset(1);
        let position = self.position(extent);
        if !position.is_empty() && position.width() + 2 <= room.cols {
            room.cols -= position.width() + 2;
            let line = Line::spaces(1)
                .then(position.text(), Role::Key)
                .then(" ", Role::Text);
            self.grid
                .put_line(room.right(), area.y, area.right(), &line, 0);
        }
        if room.cols > 6 {
            let label = self.dialog.form().questions[self.dialog.tab()]
                .options
                .get(index)
                .label;
            let label = one_line(&String::from_utf8_lossy(
                &label[..label.len().min(room.cols * 16)],
            ));
            self.grid.put(
                room.x,
                area.y,
                room.right(),
                &format!(" {} ", self.shorten(&label, room.cols - 3)),
                Role::Muted,
            );
        }
    }
}
