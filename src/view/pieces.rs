//! The small pieces that several parts of a page are made of.

use super::Painter;
use super::window::Item;
use super::words::shortened;
use crate::dialog::Extent;
use crate::screen::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, clusters, fit, width};

impl Painter<'_> {
    /// The pointer and its gap. On the narrowest screens text matters more.
    pub(super) fn pointer(&self, is_focused: bool) -> Line {
        let mut lead = Line::default();
        if self.cols() > 1 {
            let glyph = if is_focused { self.glyphs.pointer } else { " " };
            lead.push(glyph, self.focus_ink(is_focused, Role::Text));
            lead.pad(self.margin());
        }
        lead
    }

    pub(super) fn focus_ink(&self, is_focused: bool, idle: impl Into<Ink>) -> Ink {
        if is_focused && !self.is_frugal {
            Role::Focus.into()
        } else {
            idle.into()
        }
    }

    pub(super) fn note_lead(&self, indent: usize) -> Line {
        Line::spaces(indent)
            .then(self.glyphs.note, Role::Note)
            .then(" ", Role::Text)
    }

    pub(super) fn mask(&self, secret: &str, most: usize) -> String {
        self.glyphs.mask.repeat(clusters(secret).take(most).count())
    }

    /// Untrusted text as lines, the first of them behind `lead`.
    pub(super) fn wrapped(&self, lead: Line, text: &str, role: Role, size: Size) -> Vec<Line> {
        let mut item = Item::default();
        item.add_text(lead, text, role.into(), size, self.glyphs);
        item.lines
    }

    pub(super) fn shorten(&self, text: &str, columns: usize) -> String {
        shortened(text, columns, self.glyphs.ellipsis)
    }

    /// Points to where there is more.
    pub(super) fn arrow(&self, extent: Extent) -> Option<&'static str> {
        self.glyphs
            .more(extent.has_more_before(), extent.has_more_after())
    }

    /// Such as `1-4/31 ↓`. Empty when everything shows.
    pub(super) fn scroll_position(&self, extent: Extent) -> String {
        let Some(arrow) = self.arrow(extent) else {
            return String::new();
        };
        let shown = extent.range();
        format!("{}-{}/{} {arrow}", shown.start + 1, shown.end, extent.total)
    }

    pub(super) fn rule(&mut self, area: Rect) {
        if area.rows > 0 && self.is_adorned() {
            self.grid.fill(
                area.x,
                area.y,
                area.right(),
                self.glyphs.horizontal,
                Role::Border,
            );
        }
    }

    /// Draws one line, with `mark` at its end if it doesn't fit.
    pub(super) fn put_cut(&mut self, area: Rect, line: &Line, mark: &str) {
        self.grid.put_line(area.x, area.y, area.right(), line, 0);
        let text = line.text().trim_end();
        if fit(text, area.cols).len() < text.len() && area.cols > width(mark) {
            let x = area.right() - width(mark);
            self.grid.put(x, area.y, area.right(), mark, Role::Muted);
        }
    }
}
