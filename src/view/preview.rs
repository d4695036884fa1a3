//! The focused option's preview, in its box.

use super::Painter;
use super::documents::DocumentKey;
use super::preview_text::PreviewText;
use super::reader_page::scrolled_to;
use crate::dialog::{Hit, Row};
use crate::form::Passage;
use crate::screen::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, Part, Scroll, Viewport, one_line, spelled_out_head, width};

/// A preview this long fills any screen, and isn't parsed just to be measured.
const SURELY_TALL: usize = 16 << 10;
/// The bottom of the box gives way to so many rows of the text.
const ROWS_BEFORE_BOTTOM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Frame {
    Box,
    /// Only the rule with the caption.
    Top,
}

impl Frame {
    /// What one side takes, with its padding.
    fn side_cols(self) -> usize {
        match self {
            Self::Box => 2,
            Self::Top => 0,
        }
    }

    /// The room for `rows` of text in a frame that is `cols` wide.
    fn room(self, cols: usize, rows: usize) -> Size {
        let cols = cols.saturating_sub(2 * self.side_cols());
        Size { cols, rows }
    }
}

impl<'a> Painter<'a> {
    /// The frame that there is room for. Sides and bottom are dropped where they would cost too many columns or bytes.
    fn usual_frame(&self, cols: usize) -> Frame {
        if cols >= 36 && !self.lean {
            Frame::Box
        } else {
            Frame::Top
        }
    }

    /// On a phone, a box stays only if the text shows whole in it.
    fn frame_for(&mut self, area: Rect, key: DocumentKey, text: &PreviewText<'_>) -> Frame {
        let frame = self.usual_frame(area.cols);
        if frame == Frame::Top || !self.is_phone() {
            return frame;
        }
        // A command's output is not there yet, and its frame must not change when it comes.
        if matches!(key, DocumentKey::CommandPreview(_)) {
            return Frame::Top;
        }
        let room = frame.room(area.cols, area.rows.saturating_sub(2));
        let window = self.documents.window(key, text, Scroll::default(), room);
        if window.viewport.is_clipped() || window.widest() > room.cols || room.rows == 0 {
            Frame::Top
        } else {
            Frame::Box
        }
    }

    fn preview_text(&self, tab: usize, option: usize) -> Option<Part<'a>> {
        let preview = self.dialog.form().questions[tab]
            .options
            .get(option)
            .preview;
        (!preview.is_empty()).then(|| Part::markdown(preview, Ink::PLAIN))
    }

    /// The rows that the question's tallest preview needs, with its border.
    pub(super) fn preview_rows(&mut self, tab: usize, cols: usize) -> usize {
        let question = &self.dialog.form().questions[tab];
        let options = &question.options;
        let most = self.space.size.rows;
        if options.len() > most || question.list.preview_script.is_some() {
            return self.more_rows_than_fit();
        }
        let frame = self.usual_frame(cols);
        let room = frame.room(cols, self.more_rows_than_fit());
        let mut tallest = 1;
        for option in 0..options.len() {
            if tallest > most || options.get(option).preview.len() > SURELY_TALL {
                return self.more_rows_than_fit();
            }
            if let Some(text) = self.preview_text(tab, option) {
                let key = DocumentKey::Preview { tab, option };
                tallest = tallest.max(self.documents.height(key, &text, room));
            }
        }
        tallest + 1 + usize::from(frame == Frame::Box)
    }

    /// The focused option and its preview, if it has one.
    fn focused_preview(&self) -> Option<(usize, PreviewText<'a>)> {
        let Some(Row::Option(option)) = self.dialog.focused() else {
            return None;
        };
        if let Some(preview) = self.dialog.command_preview() {
            return Some((
                option,
                PreviewText::of_command(preview, self.locale, self.glyphs),
            ));
        }
        let tab = self.dialog.tab();
        let text = PreviewText {
            key: DocumentKey::Preview { tab, option },
            body: self.preview_text(tab, option)?,
            remark: None,
        };
        Some((option, text))
    }

    pub(super) fn focus_has_preview(&self) -> bool {
        self.focused_preview().is_some()
    }

    /// Returns whether any of it is off screen.
    pub(super) fn preview(&mut self, area: Rect) -> bool {
        let Some((option, text)) = &self.focused_preview() else {
            return false;
        };
        let option = *option;
        let key = text.key;
        let frame = self.frame_for(area, key, text);
        let first_rows = frame.room(area.cols, ROWS_BEFORE_BOTTOM);
        let text_rows = self.documents.height(key, text, first_rows);
        let Some(inner) = self.preview_box(area, frame, text_rows) else {
            return true;
        };
        let room = frame.room(area.cols, inner.rows);
        let window = self
            .documents
            .window(key, text, self.dialog.place().preview_scroll, room);
        let is_cut = self.put_window(inner, &window);
        self.mark_noted_rows(inner, &window, |_| Passage::Preview(option));
        if let Some(lines) = scrolled_to(&window, |_| Passage::Preview(option)) {
            self.measures.scrolled_to = Some(lines);
        }
        self.caption(area, option, &window.viewport);
        self.measures.preview = Some(window.viewport);
        self.measures.preview_room = Some(room);
        self.measures.add_region(area, Hit::Preview);
        is_cut
    }

    /// Draws the box for a text of `text_rows`. Returns the room inside; `None` if the area is too small.
    fn preview_box(&mut self, area: Rect, frame: Frame, text_rows: usize) -> Option<Rect> {
        if area.rows < 2 || area.cols < 8 {
            return None;
        }
        let has_bottom = frame == Frame::Box && area.rows >= text_rows.min(ROWS_BEFORE_BOTTOM) + 2;
        self.border(area, frame, has_bottom);
        let rows = area.rows - 1 - usize::from(has_bottom);
        let inner = Rect {
            y: area.y + 1,
            rows,
            ..area
        };
        Some(inner.inset(frame.side_cols()))
    }

    fn border(&mut self, area: Rect, frame: Frame, has_bottom: bool) {
        let glyphs = self.glyphs;
        let last_row = area.y + area.rows - 1;
        let dashes_end = if self.is_adorned() {
            area.right()
        } else {
            area.x + 1
        };
        self.grid
            .fill(area.x, area.y, dashes_end, glyphs.horizontal, Role::Border);
        if frame == Frame::Top || !self.is_adorned() {
            return;
        }
        let [top_left, top_right, bottom_left, bottom_right] = glyphs.corners;
        self.put_sides(area, area.y, top_left, top_right);
        for y in area.y + 1..=last_row {
            if y == last_row && has_bottom {
                self.grid
                    .fill(area.x, y, area.right(), glyphs.horizontal, Role::Border);
                self.put_sides(area, y, bottom_left, bottom_right);
            } else {
                self.put_sides(area, y, glyphs.vertical, glyphs.vertical);
            }
        }
    }

    fn put_sides(&mut self, area: Rect, y: usize, left: &str, right: &str) {
        self.grid.put(area.x, y, area.right(), left, Role::Border);
        self.grid
            .put(area.right() - 1, y, area.right(), right, Role::Border);
    }

    /// The option's label and the scroll position, set into the top border.
    fn caption(&mut self, area: Rect, option: usize, shown: &Viewport) {
        let mut room = area.inset(1);
        let position = self.text_position(shown);
        if !position.is_empty() && width(&position) + 2 <= room.cols {
            room.cols -= width(&position) + 2;
            let line = Line::spaces(1)
                .then(&position, Role::Key)
                .then(" ", Role::Text);
            self.grid
                .put_line(room.right(), area.y, area.right(), &line, 0);
        }
        if room.cols > 6 {
            let question = &self.dialog.form().questions[self.dialog.tab()];
            let bytes = question.options.get(option).label;
            let label = one_line(&spelled_out_head(bytes, room.cols * 16));
            let caption = format!(" {} ", self.shorten(&label, room.cols - 3));
            self.grid
                .put(room.x, area.y, room.right(), &caption, Role::Muted);
        }
    }
}
