//! A question's page: its parts, and where they stand.

use super::list::{Descriptions, ListPainter, QuestionMeasures};
use super::passages::{PassageMemo, PreviewPainter, PromptPainter};
use super::state::{FormState, Mode};
use crate::answers::Target;
use crate::config::Context;
use crate::input::Action;
use crate::render::{Rect, Size};
use crate::style::Role;
use crate::view::{Brush, Canvas, Footer, Hint, PageRows, Status};

/// Between the list and a preview beside it.
const GUTTER: usize = 2;

/// How the list and the preview share a page's width.
struct ListColumns {
    list: usize,
    /// `None` unless the preview stands beside the list.
    preview: Option<usize>,
}

pub struct QuestionPainter<'a> {
    brush: Brush<'a>,
    state: &'a FormState,
    list: ListPainter<'a>,
    prompt: PromptPainter<'a>,
    preview: PreviewPainter<'a>,
}

impl<'a> QuestionPainter<'a> {
    pub fn new(list: ListPainter<'a>, memo: &'a PassageMemo) -> Self {
        let ListPainter {
            brush, state, rows, ..
        } = list;
        let place = rows.list.place(state);
        Self {
            brush,
            state,
            list,
            prompt: PromptPainter {
                brush,
                state,
                memo,
                scroll: place.prompt_scroll,
            },
            preview: PreviewPainter {
                brush,
                state,
                memo,
                focused: rows.focused(),
                command: rows.command_preview(),
                scroll: place.preview_scroll,
            },
        }
    }

    fn is_editing(&self, tab: usize) -> bool {
        tab == self.state.tab() && matches!(self.state.mode, Mode::Edit(_))
    }

    /// Previews give way while an editor is open.
    fn shows_previews(&self, tab: usize) -> bool {
        self.state.form.questions[tab].has_previews() && !self.is_editing(tab)
    }

    fn columns(&self, tab: usize) -> ListColumns {
        let whole = self.brush.cols() - self.brush.margin();
        let is_wide = self.brush.cols() >= self.brush.config.settings.side_by_side_width.max(40);
        if !is_wide || !self.shows_previews(tab) {
            return ListColumns {
                list: whole,
                preview: None,
            };
        }
        let list = self
            .list
            .list_width(tab)
            .clamp(whole * 3 / 10, whole * 9 / 20);
        ListColumns {
            list,
            preview: Some(whole - list - GUTTER - self.brush.margin()),
        }
    }

    /// `header` has the rows that the header needs.
    pub fn needs(&self, canvas: &mut Canvas<'_>, tab: usize, header: PageRows) -> PageRows {
        let prompt = self.prompt.needed_rows(canvas, tab);
        let columns = self.columns(tab);
        let mut list = self.list.list_rows(tab, columns.list, Descriptions::Shown);
        let heading = self.list.list_header_rows(tab);
        // The header never gets more rows than the options.
        list = list.max(heading) + heading;
        let mut preview = 0;
        if let Some(cols) = columns.preview {
            list = list.max(self.preview.needed_rows(canvas, tab, cols));
        } else if self.shows_previews(tab) {
            preview = self
                .preview
                .needed_rows(canvas, tab, self.brush.inner_cols());
        }
        let has_note = self.state.sheet.entries[tab].notes.on_question.is_some();
        let note = usize::from(has_note && self.state.mode != Mode::Edit(Target::QuestionNote));
        PageRows {
            prompt,
            gap: 1,
            note,
            list,
            preview,
            foot_gap: 1,
            footer: 1,
            ..header
        }
    }

    /// What each part gets of the frame, given what it `needs`.
    pub fn share_rows(&self, canvas: &Canvas<'_>, needs: PageRows, notice_rows: usize) -> PageRows {
        let tab = self.state.tab();
        let has_filter = self.list.rows.list.filter.is_some();
        let mut rows = canvas.share_rows(needs, notice_rows, has_filter);
        if rows.list < needs.list && (1..needs.preview).contains(&rows.preview) {
            let list = Size {
                cols: self.columns(tab).list,
                rows: rows.list.saturating_sub(self.list.list_header_rows(tab)),
            };
            let unused = self.list.unused_list_rows(tab, list);
            rows.list -= unused;
            rows.preview += unused;
        }
        rows
    }

    /// Draws what stands under the header, in `area`.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        mut area: Rect,
        needs: &PageRows,
        rows: &PageRows,
    ) -> (QuestionMeasures, Footer) {
        let margin = self.brush.margin();
        let prompt_area = area.split_top(rows.prompt);
        let gap = area.split_top(rows.gap);
        let mut measures = QuestionMeasures {
            prompt: self.prompt.draw(canvas, prompt_area, gap),
            ..QuestionMeasures::default()
        };
        self.question_note(canvas, area.split_top(rows.note).inset(margin));

        let body = area.split_top(rows.list + rows.preview);
        let mut status;
        if self.shows_previews(self.state.tab()) && self.preview.focus_has_preview() {
            status = self.list_and_preview(canvas, &mut measures, body, rows);
        } else {
            let list_area = Rect {
                x: margin,
                cols: self.brush.cols() - margin,
                ..body
            };
            (measures.rows, status) = self.list.draw(canvas, list_area);
        }
        status.has_more_to_read |= measures.prompt.is_cut;
        status.hides_title = rows.title < needs.title;

        area.split_top(rows.foot_gap);
        if area.rows == 0 {
            self.put_arrow_on_focus(canvas, &status);
        }
        let hints = self.hints(&status, &measures);
        (
            measures,
            Footer {
                area,
                hints,
                status,
            },
        )
    }

    fn list_and_preview(
        &self,
        canvas: &mut Canvas<'_>,
        measures: &mut QuestionMeasures,
        mut body: Rect,
        rows: &PageRows,
    ) -> Status {
        let columns = self.columns(self.state.tab());
        let list_area = Rect {
            x: self.brush.margin(),
            cols: columns.list,
            ..body.split_top(rows.list)
        };
        let preview_area = match columns.preview {
            Some(cols) => Rect {
                x: list_area.right() + GUTTER,
                cols,
                ..list_area
            },
            None => body.inset(self.brush.margin()),
        };
        canvas.grid.mark_detail(preview_area);
        measures.preview = self.preview.draw(canvas, preview_area);
        let mut status;
        (measures.rows, status) = self.list.draw(canvas, list_area);
        status.has_more_to_read |= measures.preview.is_none_or(|preview| preview.is_cut);
        status
    }

    fn question_note(&self, canvas: &mut Canvas<'_>, area: Rect) {
        if area.rows > 0
            && let Some((_, entry)) = self.state.current()
            && let Some(note) = &entry.notes.on_question
        {
            let size = Size {
                cols: area.cols,
                rows: 1,
            };
            let lines = self
                .brush
                .wrapped(self.brush.note_lead(0), note, Role::Note, size);
            canvas.grid.put_lines(area, &lines, 0);
        }
    }

    /// For a page without a footer.
    fn put_arrow_on_focus(&self, canvas: &mut Canvas<'_>, status: &Status) {
        let cols = self.brush.cols();
        if cols > 8
            && let Some((_, y)) = canvas.grid.focus
            && let Some(arrow) = status.arrow
        {
            canvas.grid.put(cols - 1, y, cols, arrow, Role::Key);
        }
    }

    fn hints(&self, status: &Status, measures: &QuestionMeasures) -> Vec<Hint> {
        let Mode::Edit(target) = self.state.mode else {
            return self.list.hints(status, measures);
        };
        let mut hints = self.list.field.hints(target);
        if measures.prompt.viewport.is_clipped() {
            hints.push(Hint::new(Context::Editor, Action::ScrollDown, "hint.scroll").rank(2));
        }
        hints
    }
}
