//! The text above a question's options. However long it is, its question stays in sight.

use super::margin::{mark_noted_rows, scrolled_to};
use super::measures::TextMeasures;
use super::memo::{PassageMemo, Placement};
use super::prompt_text::{PromptText, closing_part};
use crate::dialog::form::state::FormState;
use crate::render::{Rect, Size};
use crate::style::Role;
use crate::text::{Scroll, TextRow, Viewport, Window, closing_question, width};
use crate::view::{Brush, Canvas, DocumentKey};

/// A question is pinned under a long text only if that keeps so many rows.
const FEWEST_TEXT_ROWS: usize = 2;

pub struct PromptPainter<'a> {
    pub brush: Brush<'a>,
    pub state: &'a FormState,
    pub memo: &'a PassageMemo,
    /// `None` until the person has scrolled.
    pub scroll: Option<Scroll>,
}

impl PromptPainter<'_> {
    /// The last column is kept for the scroll arrow.
    fn prompt_room(&self, rows: usize) -> Size {
        let cols = self
            .brush
            .cols()
            .saturating_sub(self.brush.margin() + 1)
            .max(1);
        Size { cols, rows }
    }

    pub fn needed_rows(&self, canvas: &mut Canvas<'_>, tab: usize) -> usize {
        let text = PromptText::new(&self.state.form, tab);
        let room = self.prompt_room(self.brush.more_rows_than_fit());
        canvas
            .documents
            .height(DocumentKey::Prompt(tab), &text, room)
    }

    fn prompt_window(&self, canvas: &mut Canvas<'_>, scroll: Scroll, rows: usize) -> Window {
        let tab = self.state.tab();
        let text = PromptText::new(&self.state.form, tab);
        let room = self.prompt_room(rows);
        canvas
            .documents
            .window(DocumentKey::Prompt(tab), &text, scroll, room)
    }

    /// The closing question, if it fits whole in `rows`.
    fn closing_window(&self, canvas: &mut Canvas<'_>, rows: usize) -> Option<Window> {
        let tab = self.state.tab();
        let question = &self.state.form.questions[tab];
        let prompt = question.shown_prompt();
        let closing = closing_question(&prompt)?;
        let window = canvas.documents.window(
            DocumentKey::Closing(tab),
            &closing_part(closing, question.markup),
            Scroll::default(),
            self.prompt_room(rows),
        );
        (rows > 0 && !window.viewport.is_clipped()).then_some(window)
    }

    /// Where a text opens when there is no room for both its start and its question.
    fn scroll_to_question(&self) -> Scroll {
        let tab = self.state.tab();
        let prompt = self.state.form.questions[tab].shown_prompt();
        match closing_question(&prompt) {
            Some(question) if question.len() < prompt.trim().len() => Scroll::End,
            _ => PromptText::new(&self.state.form, tab).past_intro(),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, whole: Rect, gap: Rect) -> TextMeasures {
        let placement = Placement {
            document: DocumentKey::Prompt(self.state.tab()),
            option: None,
            area: whole,
            gap_rows: gap.rows,
            scroll: self.scroll,
        };
        self.memo
            .put(canvas, self.state, placement, |canvas| TextMeasures {
                area: whole,
                ..self.put_prompt(canvas, whole, gap)
            })
    }

    fn put_prompt(&self, canvas: &mut Canvas<'_>, whole: Rect, gap: Rect) -> TextMeasures {
        let area = Rect {
            x: self.brush.margin(),
            cols: self.prompt_room(0).cols,
            ..whole
        };
        let scroll = self.scroll.unwrap_or_default();
        let mut window = self.prompt_window(canvas, scroll, area.rows);
        if window.viewport.has_more_below {
            // One row between the two tells the position.
            let room = area.rows.saturating_sub(FEWEST_TEXT_ROWS + 1);
            if let Some(closing) = self.closing_window(canvas, room) {
                return self.text_above_closing(canvas, area, scroll, &closing);
            }
            if self.scroll.is_none() && self.hides_question(&window) {
                window = self.prompt_window(canvas, self.scroll_to_question(), area.rows);
            }
        }
        let measures = self.put_prompt_window(canvas, area, &window);
        self.prompt_position(canvas, &window.viewport, area, gap);
        measures
    }

    fn put_prompt_window(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        window: &Window,
    ) -> TextMeasures {
        let text = PromptText::new(&self.state.form, self.state.tab());
        let passage_of = |row: &TextRow| text.passage_at(row.position);
        mark_noted_rows(canvas, self.state, area, window, passage_of);
        TextMeasures {
            viewport: window.viewport,
            scrolled_to: self.scroll.and_then(|_| scrolled_to(window, passage_of)),
            is_cut: canvas.put_window(area, window),
            ..TextMeasures::default()
        }
    }

    /// Whether a window on the text's start, which doesn't reach its end, leaves the person without a question.
    fn hides_question(&self, window: &Window) -> bool {
        let tab = self.state.tab();
        let text = PromptText::new(&self.state.form, tab);
        let prompt_rows = window.rows().filter(|row| text.is_in_prompt(row.position));
        prompt_rows.count() < FEWEST_TEXT_ROWS.min(window.viewport.rows)
            || closing_question(&self.state.form.questions[tab].shown_prompt()).is_some()
    }

    fn text_above_closing(
        &self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        scroll: Scroll,
        closing: &Window,
    ) -> TextMeasures {
        let text_area = area.split_top(area.rows - closing.viewport.rows - 1);
        let between = area.split_top(1);
        let window = self.prompt_window(canvas, scroll, text_area.rows);
        let measures = self.put_prompt_window(canvas, text_area, &window);
        canvas.grid.put(
            between.x,
            between.y,
            between.right(),
            self.brush.glyphs.ellipsis,
            Role::Muted,
        );
        self.prompt_position(canvas, &window.viewport, text_area, between);
        canvas.put_window(area, closing);
        TextMeasures {
            is_cut: true,
            ..measures
        }
    }

    /// The scroll position in the gap under the prompt, or without a gap the arrow beside it.
    fn prompt_position(
        &self,
        canvas: &mut Canvas<'_>,
        shown: &Viewport,
        text_area: Rect,
        gap: Rect,
    ) {
        let Some(arrow) = self.brush.text_arrow(shown) else {
            return;
        };
        if gap.rows > 0 {
            let position = self.brush.text_position(shown);
            let x = self
                .brush
                .cols()
                .saturating_sub(width(&position) + self.brush.margin());
            canvas
                .grid
                .put(x, gap.y, self.brush.cols(), &position, Role::Muted);
        } else if text_area.rows > 0 && self.brush.cols() > 1 {
            let y = text_area.y + text_area.rows - 1;
            canvas
                .grid
                .put(text_area.right(), y, self.brush.cols(), arrow, Role::Key);
        }
    }
}
