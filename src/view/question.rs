//! A question's page: its parts, and the prompt.

use std::rc::Rc;

use super::Painter;
use super::documents::Which;
use super::footer::Status;
use super::layout::Rows;
use crate::config::Context;
use crate::dialog::{Extent, Hit, Mode, Target};
use crate::input::Action;
use crate::screen::Rect;
use crate::style::{Attrs, Ink, Role};
use crate::text::{Document, Glyphs, Layout, Line};

/// Between the list and a preview beside it.
const GUTTER: usize = 2;

/// A short prompt is the page's headline; a long one is a document, with emphasis of its own.
pub(super) fn prompt_document(prompt: &str, glyphs: &'static Glyphs) -> Document {
    let is_headline = prompt.len() <= 240 && !prompt.contains('\n') && !prompt.contains("**");
    Document::markdown(
        prompt,
        if is_headline {
            Ink::PLAIN.with(Attrs::BOLD)
        } else {
            Ink::PLAIN
        },
        glyphs,
    )
}

impl Painter<'_> {
    /// The last column is kept for the scroll arrow.
    fn prompt_cols(&self) -> usize {
        self.cols().saturating_sub(self.margin() + 1).max(1)
    }

    /// The intro, which stands above the first prompt, and the prompt.
    fn prompt_parts(&mut self, tab: usize) -> (Option<Rc<Layout>>, Rc<Layout>) {
        let (form, columns) = (self.dialog.form(), self.prompt_cols());
        let intro = form.intro.as_deref().filter(|_| tab == 0);
        let intro = intro.map(|intro| {
            self.documents.laid(Which::Intro, columns, |glyphs| {
                Document::markdown(intro, Ink::PLAIN, glyphs)
            })
        });
        (
            intro,
            self.documents.laid(Which::Prompt(tab), columns, |glyphs| {
                prompt_document(&form.questions[tab].prompt, glyphs)
            }),
        )
    }

    fn is_editing(&self, tab: usize) -> bool {
        tab == self.dialog.tab() && matches!(self.dialog.mode(), Mode::Edit(_))
    }

    /// Previews give way while an editor is open.
    fn shows_previews(&self, tab: usize) -> bool {
        self.dialog.form().questions[tab].options.has_previews() && !self.is_editing(tab)
    }

    /// The list's columns, and the preview's if it stands beside the list.
    fn columns(&self, tab: usize) -> (usize, Option<usize>) {
        let whole = self.cols() - self.margin();
        if !self.shows_previews(tab)
            || self.cols() < self.dialog.config.settings.side_by_side_width.max(40)
        {
            return (whole, None);
        }
        let list = self.list_width(tab).clamp(whole * 3 / 10, whole * 9 / 20);
        (list, Some(whole - list - GUTTER - self.margin()))
    }

    pub(super) fn question_needs(&mut self, tab: usize) -> Rows {
        let (intro, prompt) = self.prompt_parts(tab);
        let (list_cols, beside) = self.columns(tab);
        let (mut list, mut preview) = (self.list_rows(tab, list_cols, true), 0);
        match beside {
            Some(columns) => list = list.max(self.preview_rows(tab, columns)),
            None if self.shows_previews(tab) => {
                preview = self.preview_rows(tab, self.cols() - 2 * self.margin());
            }
            None => {}
        }
        let has_note = self.dialog.sheet().entries[tab].note.filled().is_some();
        let note = usize::from(has_note && self.dialog.mode() != Mode::Edit(Target::QuestionNote));
        let prompt = intro.map_or(0, |intro| intro.rows.len() + 1) + prompt.rows.len();
        Rows {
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
        let (tab, mut area) = (self.dialog.tab(), self.grid.area());
        let needs = self.question_needs(tab);
        let (rows, notice) = self.share_rows(needs);
        self.header(&rows, &mut area);
        let (prompt, gap) = (area.split_top(rows.prompt), area.split_top(rows.gap));
        let prompt_is_cut = self.prompt(prompt, gap);
        self.question_note(area.split_top(rows.note).inset(self.margin()));
        let (list_cols, beside) = self.columns(tab);
        let list = Rect {
            x: self.margin(),
            cols: list_cols,
            ..area.split_top(rows.list)
        };
        let mut status = self.list(list);
        let preview = match beside {
            Some(cols) => Rect {
                x: list.right() + GUTTER,
                cols,
                ..list
            },
            None => area.split_top(rows.preview).inset(self.margin()),
        };
        status.has_more_to_read |=
            prompt_is_cut | (self.shows_previews(tab) && self.preview(preview));
        area.split_top(rows.foot_gap);
        self.question_footer(area, &notice, status);
    }

    /// Returns whether any of it is off screen.
    fn prompt(&mut self, area: Rect, gap: Rect) -> bool {
        let (tab, blank) = (self.dialog.tab(), Line::default());
        let (intro, prompt) = self.prompt_parts(tab);
        self.documents.mark_shown(Which::Intro);
        self.documents.mark_shown(Which::Prompt(tab));
        let start = intro.as_ref().map_or(0, |intro| intro.rows.len() + 1);
        let extent = Extent::new(
            self.dialog
                .place()
                .prompt_offset
                .unwrap_or(if start + 2 <= area.rows { 0 } else { start }),
            area.rows,
            start + prompt.rows.len(),
        );
        let text = Rect {
            x: self.margin(),
            cols: self.prompt_cols(),
            ..area
        };
        for (y, at) in (area.y..).zip(extent.offset..extent.offset + extent.shown) {
            let line = at
                .checked_sub(start)
                .map_or_else(|| intro.as_ref()?.rows.get(at), |at| prompt.rows.get(at));
            self.put_cut(
                Rect { y, ..text },
                line.unwrap_or(&blank),
                self.glyphs.right,
            );
        }
        if let Some(arrow) = self
            .glyphs
            .more(extent.has_more_before(), extent.has_more_after())
        {
            if gap.rows > 0 {
                let position = self.position(extent);
                self.grid.put(
                    self.cols().saturating_sub(position.width() + self.margin()),
                    gap.y,
                    self.cols(),
                    position.text(),
                    Role::Muted,
                );
            } else if area.rows > 0 && self.cols() > 1 {
                self.grid.put(
                    text.right(),
                    area.y + area.rows - 1,
                    self.cols(),
                    arrow,
                    Role::Key,
                );
            }
        }
        self.measures.prompt = extent;
        self.measures.hits.push((area, Hit::Prompt));
        extent.is_clipped() || prompt.widest.max(intro.map_or(0, |intro| intro.widest)) > text.cols
    }

    /// Such as `1-4/31 ↓`. Empty when everything shows.
    pub(super) fn position(&self, extent: Extent) -> Line {
        self.glyphs
            .more(extent.has_more_before(), extent.has_more_after())
            .map_or_else(Line::default, |arrow| {
                Line::styled(
                    &format!(
                        "{}-{}/{} {arrow}",
                        extent.offset + 1,
                        extent.offset + extent.shown,
                        extent.total
                    ),
                    Role::Muted,
                )
            })
    }

    fn question_note(&mut self, area: Rect) {
        if let Some(note) = self
            .dialog
            .editor(Target::QuestionNote)
            .and_then(|editor| editor.filled())
            .filter(|_| area.rows > 0)
        {
            let mut item = super::window::Item::default();
            item.add_text(
                self.note_lead(0),
                note,
                Role::Note.into(),
                (area.cols, 1),
                self.glyphs.ellipsis,
            );
            self.grid
                .put_line(area.x, area.y, area.right(), &item.lines[0], 0);
        }
    }

    fn question_footer(&mut self, area: Rect, notice: &[Line], status: Status) {
        let hints = match self.dialog.context() {
            Context::List => self.list_hints(&status),
            context => self.editor_hints(context),
        };
        if area.rows == 0
            && let Some(((_, y), arrow)) = self
                .grid
                .focus
                .zip(status.arrow)
                .filter(|_| self.cols() > 8)
        {
            self.grid
                .put(self.cols() - 1, y, self.cols(), arrow, Role::Key);
        }
        let scroll = (self.measures.prompt.is_clipped() && self.is_editing(self.dialog.tab()))
            .then(|| self.hint(Context::Editor, Action::ScrollDown, "hint.scroll", 2));
        self.footer(
            area,
            notice,
            &hints
                .into_iter()
                .chain(scroll.flatten())
                .collect::<Vec<_>>(),
            status,
        );
    }
}
