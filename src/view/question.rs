//! A question's page: its parts, and the prompt.

use super::Painter;
use super::documents::DocumentKey;
use super::footer::Status;
use super::hints::Hint;
use super::layout::PageRows;
use super::list::Descriptions;
use super::prompt_text::PromptText;
use crate::config::Context;
use crate::dialog::{Hit, Mode, Target};
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::style::Role;
use crate::text::{Line, Scroll, Viewport, Window, width};

/// Between the list and a preview beside it.
const GUTTER: usize = 2;

/// How the list and the preview share a page's width.
struct Columns {
    list: usize,
    /// `None` unless the preview stands beside the list.
    preview: Option<usize>,
}

impl Painter<'_> {
    /// The last column is kept for the scroll arrow.
    fn prompt_cols(&self) -> usize {
        self.cols().saturating_sub(self.margin() + 1).max(1)
    }

    fn prompt_rows(&mut self, tab: usize) -> usize {
        let text = PromptText::new(self.dialog.form(), tab);
        let room = Size {
            cols: self.prompt_cols(),
            rows: self.more_rows_than_fit(),
        };
        self.documents.height(DocumentKey::Prompt(tab), &text, room)
    }

    fn prompt_window(&mut self, rows: usize) -> Window {
        let tab = self.dialog.tab();
        let key = DocumentKey::Prompt(tab);
        let text = PromptText::new(self.dialog.form(), tab);
        let room = Size {
            cols: self.prompt_cols(),
            rows,
        };
        if let Some(scroll) = self.dialog.place().prompt_scroll {
            return self.documents.window(key, &text, scroll, room);
        }
        let from_start = self.documents.window(key, &text, Scroll::default(), room);
        // The intro is passed over if it would leave the prompt less than two rows.
        let last_but_one = from_start.rows().take(rows.saturating_sub(1)).last();
        if !text.has_intro() || last_but_one.is_some_and(|row| text.is_in_prompt(row.position)) {
            return from_start;
        }
        self.documents.window(key, &text, text.past_intro(), room)
    }

    fn is_editing(&self, tab: usize) -> bool {
        tab == self.dialog.tab() && matches!(self.dialog.mode(), Mode::Edit(_))
    }

    /// Previews give way while an editor is open.
    fn shows_previews(&self, tab: usize) -> bool {
        self.dialog.form().questions[tab].options.has_previews() && !self.is_editing(tab)
    }

    fn columns(&self, tab: usize) -> Columns {
        let whole = self.cols() - self.margin();
        let is_wide = self.cols() >= self.dialog.config.settings.side_by_side_width.max(40);
        if !is_wide || !self.shows_previews(tab) {
            return Columns {
                list: whole,
                preview: None,
            };
        }
        let list = self.list_width(tab).clamp(whole * 3 / 10, whole * 9 / 20);
        Columns {
            list,
            preview: Some(whole - list - GUTTER - self.margin()),
        }
    }

    pub(super) fn question_needs(&mut self, tab: usize) -> PageRows {
        let prompt = self.prompt_rows(tab);
        let columns = self.columns(tab);
        let mut list = self.list_rows(tab, columns.list, Descriptions::Shown);
        let mut preview = 0;
        if let Some(cols) = columns.preview {
            list = list.max(self.preview_rows(tab, cols));
        } else if self.shows_previews(tab) {
            preview = self.preview_rows(tab, self.inner_cols());
        }
        let has_note = self.dialog.sheet().entries[tab].note.filled().is_some();
        let note = usize::from(has_note && self.dialog.mode() != Mode::Edit(Target::QuestionNote));
        PageRows {
            prompt,
            gap: 1,
            note,
            list,
            preview,
            foot_gap: 1,
            footer: 1,
            ..self.header_needs()
        }
    }

    pub(super) fn question(&mut self) {
        let tab = self.dialog.tab();
        let needs = self.question_needs(tab);
        let notice = self.notice_lines();
        let rows = self.share_rows(needs, &notice);
        let mut area = self.grid.area();
        self.header(&rows, &mut area);

        let prompt_area = area.split_top(rows.prompt);
        let gap = area.split_top(rows.gap);
        let prompt_is_cut = self.prompt(prompt_area, gap);
        self.question_note(area.split_top(rows.note).inset(self.margin()));

        let columns = self.columns(tab);
        let list_area = Rect {
            x: self.margin(),
            cols: columns.list,
            ..area.split_top(rows.list)
        };
        let mut status = self.list(list_area);
        status.has_more_to_read |= prompt_is_cut;
        let preview_area = match columns.preview {
            Some(cols) => Rect {
                x: list_area.right() + GUTTER,
                cols,
                ..list_area
            },
            None => area.split_top(rows.preview).inset(self.margin()),
        };
        if self.shows_previews(tab) {
            self.grid.mark_detail(preview_area);
            let preview_is_cut = self.preview(preview_area);
            status.has_more_to_read |= preview_is_cut;
        }

        area.split_top(rows.foot_gap);
        self.question_footer(area, &notice, &status);
    }

    /// Returns whether any of it is off screen.
    fn prompt(&mut self, area: Rect, gap: Rect) -> bool {
        let window = self.prompt_window(area.rows);
        let text_area = Rect {
            x: self.margin(),
            cols: self.prompt_cols(),
            ..area
        };
        let is_cut = self.put_window(text_area, &window);
        self.prompt_position(&window.viewport, text_area, gap);
        self.measures.prompt = window.viewport;
        self.measures.add_region(area, Hit::Prompt);
        is_cut
    }

    /// The scroll position in the gap under the prompt, or without a gap the arrow beside it.
    fn prompt_position(&mut self, shown: &Viewport, text_area: Rect, gap: Rect) {
        let Some(arrow) = self.text_arrow(shown) else {
            return;
        };
        if gap.rows > 0 {
            let position = self.text_position(shown);
            let x = self.cols().saturating_sub(width(&position) + self.margin());
            self.grid.put(x, gap.y, self.cols(), &position, Role::Muted);
        } else if text_area.rows > 0 && self.cols() > 1 {
            let y = text_area.y + text_area.rows - 1;
            self.grid
                .put(text_area.right(), y, self.cols(), arrow, Role::Key);
        }
    }

    fn question_note(&mut self, area: Rect) {
        if area.rows > 0
            && let Some((_, entry)) = self.dialog.current()
            && let Some(note) = entry.note.filled()
        {
            let size = Size {
                cols: area.cols,
                rows: 1,
            };
            let lines = self.wrapped(self.note_lead(0), note, Role::Note, size);
            self.grid.put_lines(area, &lines, 0);
        }
    }

    fn question_footer(&mut self, area: Rect, notice: &[Line], status: &Status) {
        // Without a footer, the list's arrow stands on the focused row.
        if area.rows == 0
            && self.cols() > 8
            && let Some((_, y)) = self.grid.focus
            && let Some(arrow) = status.arrow
        {
            self.grid
                .put(self.cols() - 1, y, self.cols(), arrow, Role::Key);
        }
        let mut hints = match self.dialog.context() {
            Context::List => self.list_hints(status),
            context => self.editor_hints(context),
        };
        if self.measures.prompt.is_clipped() && self.is_editing(self.dialog.tab()) {
            hints.push(Hint::new(Context::Editor, Action::ScrollDown, "hint.scroll").rank(2));
        }
        self.footer(area, notice, &hints, status);
    }
}
