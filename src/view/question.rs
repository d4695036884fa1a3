//! A question's page: its parts, and the prompt.

use std::rc::Rc;

use super::Painter;
use super::documents::DocumentKey;
use super::footer::Status;
use super::hints::Hint;
use super::layout::PageRows;
use super::list::Descriptions;
use crate::config::Context;
use crate::dialog::{Extent, Hit, Mode, Target};
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::style::{Attrs, Ink, Role};
use crate::text::{Document, Glyphs, Layout, Line, width};

/// Between the list and a preview beside it.
const GUTTER: usize = 2;

/// A short prompt is the page's headline; a long one is a document, with emphasis of its own.
pub(super) fn prompt_document(prompt: &str, glyphs: &'static Glyphs) -> Document {
    let is_headline = prompt.len() <= 240 && !prompt.contains('\n') && !prompt.contains("**");
    let ink = if is_headline {
        Ink::PLAIN.with(Attrs::BOLD)
    } else {
        Ink::PLAIN
    };
    Document::markdown(prompt, ink, glyphs)
}

/// A prompt, and above the first one the form's intro and a blank row. They scroll as one.
struct PromptText {
    intro: Option<Rc<Layout>>,
    prompt: Rc<Layout>,
}

impl PromptText {
    /// The row at which the prompt itself starts.
    fn start(&self) -> usize {
        self.intro.as_ref().map_or(0, |intro| intro.rows.len() + 1)
    }

    fn height(&self) -> usize {
        self.start() + self.prompt.rows.len()
    }

    fn widest(&self) -> usize {
        let intro = self.intro.as_ref().map_or(0, |intro| intro.widest);
        intro.max(self.prompt.widest)
    }

    /// `None` for the blank row.
    fn row(&self, at: usize) -> Option<&Line> {
        match at.checked_sub(self.start()) {
            Some(at) => self.prompt.rows.get(at),
            None => self.intro.as_ref()?.rows.get(at),
        }
    }
}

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

    fn prompt_text(&mut self, tab: usize) -> PromptText {
        let form = self.dialog.form();
        let cols = self.prompt_cols();
        let mut intro = None;
        if tab == 0
            && let Some(text) = &form.intro
        {
            let parse = |glyphs| Document::markdown(text, Ink::PLAIN, glyphs);
            intro = Some(self.documents.layout(DocumentKey::Intro, cols, parse));
        }
        let parse = |glyphs| prompt_document(&form.questions[tab].prompt, glyphs);
        let prompt = self.documents.layout(DocumentKey::Prompt(tab), cols, parse);
        PromptText { intro, prompt }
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
        let prompt = self.prompt_text(tab).height();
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
        let tab = self.dialog.tab();
        let text = self.prompt_text(tab);
        self.documents.mark_shown(DocumentKey::Intro);
        self.documents.mark_shown(DocumentKey::Prompt(tab));
        // The intro is passed over if it would leave the prompt less than two rows.
        let first_offset = if text.start() + 2 <= area.rows {
            0
        } else {
            text.start()
        };
        let offset = self.dialog.place().prompt_offset.unwrap_or(first_offset);
        let extent = Extent::new(offset, area.rows, text.height());
        let text_area = Rect {
            x: self.margin(),
            cols: self.prompt_cols(),
            ..area
        };
        for (y, at) in (area.y..).zip(extent.range()) {
            if let Some(line) = text.row(at) {
                self.put_cut(Rect { y, ..text_area }, line, self.glyphs.right);
            }
        }
        self.prompt_position(extent, text_area, gap);
        self.measures.prompt = extent;
        self.measures.add_region(area, Hit::Prompt);
        extent.is_clipped() || text.widest() > text_area.cols
    }

    /// The scroll position in the gap under the prompt, or without a gap the arrow beside it.
    fn prompt_position(&mut self, extent: Extent, text_area: Rect, gap: Rect) {
        let Some(arrow) = self.arrow(extent) else {
            return;
        };
        if gap.rows > 0 {
            let position = self.scroll_position(extent);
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
