//! The focused option's preview, in its box.

use super::command_preview::CommandPreview;
use super::margin::{mark_noted_rows, scrolled_to};
use super::measures::TextMeasures;
use super::memo::{PassageMemo, Placement};
use super::preview_text::PreviewText;
use crate::answers::Row;
use crate::dialog::form::state::FormState;
use crate::form::Passage;
use crate::render::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, Part, Scroll, Viewport, one_line, spelled_out_head, width};
use crate::view::{Brush, Canvas, DocumentKey};

/// A preview this long fills any screen, and isn't parsed just to be measured.
const SURELY_TALL: usize = 16 << 10;
/// The bottom of the box gives way to so many rows of the text.
const ROWS_BEFORE_BOTTOM: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Border {
    Box,
    /// Only the rule with the caption.
    Top,
}

impl Border {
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

pub struct PreviewPainter<'a> {
    pub brush: Brush<'a>,
    pub state: &'a FormState,
    pub memo: &'a PassageMemo,
    pub focused: Option<Row>,
    /// The focused option's, if a command previews it.
    pub command: Option<&'a CommandPreview>,
    pub scroll: Scroll,
}

impl<'a> PreviewPainter<'a> {
    /// The frame that there is room for. Sides and bottom are dropped where they would cost too many columns or bytes.
    fn usual_frame(&self, cols: usize) -> Border {
        if cols >= 36 && !self.brush.lean {
            Border::Box
        } else {
            Border::Top
        }
    }

    /// On a phone, a box stays only if the text shows whole in it.
    fn frame_for(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        key: DocumentKey,
        text: &PreviewText<'_>,
    ) -> Border {
        let frame = self.usual_frame(area.cols);
        if frame == Border::Top || !self.brush.is_phone() {
            return frame;
        }
        // A command's output is not there yet, and its frame must not change when it comes.
        if matches!(key, DocumentKey::CommandOutput(_)) {
            return Border::Top;
        }
        let room = frame.room(area.cols, area.rows.saturating_sub(2));
        let window = canvas.documents.window(key, text, Scroll::default(), room);
        if window.viewport.is_clipped() || window.widest() > room.cols || room.rows == 0 {
            Border::Top
        } else {
            Border::Box
        }
    }

    fn preview_text(&self, tab: usize, option: usize) -> Option<Part<'a>> {
        let preview = self.state.form.questions[tab].options.get(option).preview;
        (!preview.is_empty()).then(|| Part::markdown(preview, Ink::PLAIN))
    }

    /// The rows that the question's tallest preview needs, with its border.
    pub fn needed_rows(&self, canvas: &mut Canvas<'_>, tab: usize, cols: usize) -> usize {
        let question = &self.state.form.questions[tab];
        let options = &question.options;
        let most = self.brush.space.size.rows;
        if options.len() > most || question.list.preview.is_some() {
            return self.brush.more_rows_than_fit();
        }
        let frame = self.usual_frame(cols);
        let room = frame.room(cols, self.brush.more_rows_than_fit());
        let mut tallest = 1;
        for option in 0..options.len() {
            if tallest > most || options.get(option).preview.len() > SURELY_TALL {
                return self.brush.more_rows_than_fit();
            }
            if let Some(text) = self.preview_text(tab, option) {
                let key = DocumentKey::Preview { tab, option };
                tallest = tallest.max(canvas.documents.height(key, &text, room));
            }
        }
        tallest + 1 + usize::from(frame == Border::Box)
    }

    /// The focused option and its preview, if it has one.
    fn focused_preview(&self) -> Option<(usize, PreviewText<'a>)> {
        let Some(Row::Option(option)) = self.focused else {
            return None;
        };
        if let Some(preview) = self.command {
            return Some((
                option,
                PreviewText::of_command(preview, self.brush.locale, self.brush.glyphs),
            ));
        }
        let tab = self.state.tab();
        let text = PreviewText {
            key: DocumentKey::Preview { tab, option },
            body: self.preview_text(tab, option)?,
            remark: None,
        };
        Some((option, text))
    }

    pub fn focus_has_preview(&self) -> bool {
        self.focused_preview().is_some()
    }

    /// `None` if the area is too small. Whatever stands beside the preview is drawn after it.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) -> Option<TextMeasures> {
        if area.rows < 2 || area.cols < 8 {
            return None;
        }
        let (option, text) = self.focused_preview()?;
        let placement = Placement {
            document: text.key,
            option: Some(option),
            area,
            gap_rows: 0,
            scroll: Some(self.scroll),
        };
        let draw = |canvas: &mut Canvas<'_>| self.put_preview(canvas, area, option, &text);
        Some(self.memo.put(canvas, self.state, placement, draw))
    }

    fn put_preview(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        option: usize,
        text: &PreviewText<'_>,
    ) -> TextMeasures {
        let key = text.key;
        let frame = self.frame_for(canvas, area, key, text);
        let first_rows = frame.room(area.cols, ROWS_BEFORE_BOTTOM);
        let text_rows = canvas.documents.height(key, text, first_rows);
        let inner = self.preview_box(canvas, area, frame, text_rows);
        let room = frame.room(area.cols, inner.rows);
        let window = canvas.documents.window(key, text, self.scroll, room);
        let is_cut = canvas.put_window(inner, &window);
        mark_noted_rows(canvas, self.state, inner, &window, |_| {
            Passage::Preview(option)
        });

        self.caption(canvas, area, option, &window.viewport);
        TextMeasures {
            area,
            viewport: window.viewport,
            room,
            scrolled_to: scrolled_to(&window, |_| Passage::Preview(option)),
            is_cut,
        }
    }

    /// Draws the box for a text of `text_rows`. Returns the room inside.
    fn preview_box(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        frame: Border,
        text_rows: usize,
    ) -> Rect {
        let has_bottom = frame == Border::Box && area.rows >= text_rows.min(ROWS_BEFORE_BOTTOM) + 2;
        self.border(canvas, area, frame, has_bottom);
        let rows = area.rows - 1 - usize::from(has_bottom);
        let inner = Rect {
            y: area.y + 1,
            rows,
            ..area
        };
        inner.inset(frame.side_cols())
    }

    fn border(&self, canvas: &mut Canvas<'_>, area: Rect, frame: Border, has_bottom: bool) {
        let glyphs = self.brush.glyphs;
        let top = Rect {
            cols: if self.brush.is_adorned() {
                area.cols
            } else {
                1
            },
            rows: 1,
            ..area
        };
        canvas.grid.fill(top, glyphs.horizontal, Role::Border);
        if frame == Border::Top || !self.brush.is_adorned() {
            return;
        }
        let [top_left, top_right, bottom_left, bottom_right] = glyphs.corners;
        let mut rest = area;
        put_sides(canvas, rest.split_top(1), top_left, top_right);
        let sides = rest.split_top(rest.rows - usize::from(has_bottom));
        put_sides(canvas, sides, glyphs.vertical, glyphs.vertical);
        canvas.grid.fill(rest, glyphs.horizontal, Role::Border);
        put_sides(canvas, rest, bottom_left, bottom_right);
    }

    /// The option's label and the scroll position, set into the top border.
    fn caption(&self, canvas: &mut Canvas<'_>, area: Rect, option: usize, shown: &Viewport) {
        let mut room = area.inset(1);
        let position = self.brush.text_position(shown);
        if !position.is_empty() && width(&position) + 2 <= room.cols {
            room.cols -= width(&position) + 2;
            let line = Line::spaces(1)
                .then(&position, Role::Key)
                .then(" ", Role::Text);
            canvas
                .grid
                .put_line(room.right(), area.y, area.right(), &line, 0);
        }
        if room.cols > 6 {
            let question = &self.state.form.questions[self.state.tab()];
            let bytes = question.options.get(option).label;
            let label = one_line(&spelled_out_head(bytes, room.cols * 16));
            let caption = format!(" {} ", self.brush.shorten(&label, room.cols - 3));
            canvas
                .grid
                .put(room.x, area.y, room.right(), &caption, Role::Muted);
        }
    }
}

/// Fills the first and the last column of `area`.
fn put_sides(canvas: &mut Canvas<'_>, area: Rect, left: &str, right: &str) {
    for (x, glyph) in [(area.x, left), (area.right() - 1, right)] {
        let column = Rect { x, cols: 1, ..area };
        canvas.grid.fill(column, glyph, Role::Border);
    }
}
