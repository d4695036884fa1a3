//! A question's page: its parts, and where they stand.

use super::Painter;
use super::footer::Status;
use super::hints::Hint;
use super::layout::PageRows;
use super::list::Descriptions;
use crate::config::Context;
use crate::dialog::{Mode, Target};
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::style::Role;
use crate::text::Line;

/// Between the list and a preview beside it.
const GUTTER: usize = 2;

/// How the list and the preview share a page's width.
struct Columns {
    list: usize,
    /// `None` unless the preview stands beside the list.
    preview: Option<usize>,
}

impl Painter<'_> {
    fn is_editing(&self, tab: usize) -> bool {
        tab == self.dialog.tab() && matches!(self.dialog.mode(), Mode::Edit(_))
    }

    /// Previews give way while an editor is open.
    fn shows_previews(&self, tab: usize) -> bool {
        self.dialog.form().questions[tab].has_previews() && !self.is_editing(tab)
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
        let header = self.list_header_rows(tab);
        // The header never gets more rows than the options.
        list = list.max(header) + header;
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
        let mut rows = self.share_rows(needs, &notice);
        if rows.list < needs.list && (1..needs.preview).contains(&rows.preview) {
            let list = Size {
                cols: self.columns(tab).list,
                rows: rows.list.saturating_sub(self.list_header_rows(tab)),
            };
            let unused = self.unused_list_rows(tab, list);
            rows.list -= unused;
            rows.preview += unused;
        }
        let mut area = self.grid.area();
        self.header(&rows, &mut area);

        let prompt_area = area.split_top(rows.prompt);
        let gap = area.split_top(rows.gap);
        let prompt_is_cut = self.prompt(prompt_area, gap);
        self.question_note(area.split_top(rows.note).inset(self.margin()));

        let body = area.split_top(rows.list + rows.preview);
        let mut status = if self.shows_previews(tab) && self.focus_has_preview() {
            self.list_and_preview(body, &rows)
        } else {
            self.list(Rect {
                x: self.margin(),
                cols: self.cols() - self.margin(),
                ..body
            })
        };
        status.has_more_to_read |= prompt_is_cut;
        status.hides_title = rows.title < needs.title;

        area.split_top(rows.foot_gap);
        self.question_footer(area, &notice, &status);
    }

    fn list_and_preview(&mut self, mut body: Rect, rows: &PageRows) -> Status {
        let columns = self.columns(self.dialog.tab());
        let list_area = Rect {
            x: self.margin(),
            cols: columns.list,
            ..body.split_top(rows.list)
        };
        let mut status = self.list(list_area);
        let preview_area = match columns.preview {
            Some(cols) => Rect {
                x: list_area.right() + GUTTER,
                cols,
                ..list_area
            },
            None => body.inset(self.margin()),
        };
        self.grid.mark_detail(preview_area);
        status.has_more_to_read |= self.preview(preview_area);
        status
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
