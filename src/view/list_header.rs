//! The lines that stay above a list, as the heading of a table does.

use super::Painter;
use super::row::decode_head;
use super::window::Item;
use crate::dialog::Row;
use crate::screen::{Rect, Size};
use crate::style::{Attrs, Ink, Style};
use crate::text::{Line, colored_line};

pub(super) const HEADER_INK: Ink = Ink::PLAIN.with(Attrs::BOLD).with(Attrs::DIM);

impl Painter<'_> {
    pub(super) fn list_header_rows(&self, tab: usize) -> usize {
        self.dialog.form().questions[tab].list.header.len()
    }

    /// Takes the top of `area`, but leaves the options at least half. Returns whether any of the header is cut off.
    pub(super) fn list_header(&mut self, area: &mut Rect) -> bool {
        let tab = self.dialog.tab();
        let header = &self.dialog.form().questions[tab].list.header;
        if header.is_empty() {
            return false;
        }
        let size = Size {
            cols: area.cols,
            rows: area.rows,
        };
        let place = area.split_top(header.len().min(area.rows / 2));
        let indent = self.lead(tab, Row::Own, false).width();
        let mut item = Item::default();
        for line in &header[..place.rows] {
            let styled = self.styled_label(tab, line.as_bytes(), HEADER_INK, size);
            item.add_cut(Line::spaces(indent), &styled, size.cols, self.glyphs);
        }
        self.grid.put_lines(place, &item.lines, 0);
        item.is_cut || place.rows < header.len()
    }

    /// As much of a label or a header line as `size` could show, in its own colours if the list shows those.
    pub(super) fn styled_label(&self, tab: usize, bytes: &[u8], ink: Ink, size: Size) -> Line {
        let head = decode_head(bytes, size);
        let line = colored_line(head.as_bytes(), &mut Style::default(), ink);
        if self.dialog.form().questions[tab].list.shows_colors {
            line
        } else {
            Line::styled(line.text(), ink)
        }
    }
}
