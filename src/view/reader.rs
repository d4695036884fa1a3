//! Full-size text: the reader, the transcript's pager, and the one row of a collapsed dialog.

use super::Painter;
use super::documents::Which;
use super::footer::Status;
use super::question::prompt_document;
use super::words::answer_words;
use crate::config::{Context, Locale};
use crate::dialog::{Dialog, Entry, Extent, ReviewRow, Row};
use crate::form::Question;
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Document, Glyphs, Line, clean};

/// The part of the transcript that is on screen.
#[derive(Debug, Default)]
pub struct Page {
    pub rows: Vec<Line>,
    pub pan: usize,
    pub percent: u64,
    pub more_above: bool,
    pub more_below: bool,
}

/// Builds the reader's text, a paragraph at a time.
struct Reading<'a> {
    document: Document,
    glyphs: &'static Glyphs,
    locale: &'a Locale,
}

impl Reading<'_> {
    fn markdown(&mut self, text: Option<&str>, role: Role) {
        text.iter().for_each(|text| {
            self.document
                .append(Document::markdown(text, role.into(), self.glyphs));
        });
    }

    fn plain(&mut self, text: Option<&str>, role: Role) {
        text.iter()
            .for_each(|text| self.document.push_prose(Line::styled(&clean(text), role)));
    }

    fn note(&mut self, note: Option<&str>) {
        self.plain(
            note.map(|note| format!("{} {note}", self.glyphs.note))
                .as_deref(),
            Role::Note,
        );
    }

    fn prompt(&mut self, question: &Question, entry: &Entry, tab: usize) {
        let header =
            Some(question.header.as_str()).filter(|header| *header != format!("Q{}", tab + 1));
        self.markdown(header, Role::Muted);
        self.document
            .append(prompt_document(&question.prompt, self.glyphs));
        self.note(entry.note.filled());
        self.document.push_rule();
    }

    fn option(&mut self, question: &Question, entry: &Entry, index: usize) {
        let choice = question.options.get(index);
        let mut label = Line::styled(&choice.label(), Role::Focus);
        if question.recommends(index) && !choice.label_recommends() {
            label = label
                .then(" ", Ink::PLAIN)
                .then(self.locale.text("row.recommended"), Role::Recommended);
        }
        self.document.push_prose(label);
        self.plain(choice.description().as_deref(), Role::Text);
        self.note(
            entry
                .option_notes
                .get(&index)
                .and_then(|note| note.filled()),
        );
        self.markdown(choice.preview().as_deref(), Role::Text);
    }

    fn answer(&mut self, question: &Question, entry: &Entry) {
        for index in entry.ticks.iter() {
            self.plain(
                Some(&format!(
                    "{} {}",
                    self.glyphs.answered,
                    question.options.get(index).label()
                )),
                Role::Text,
            );
        }
        if entry.ticks.is_empty() && entry.text().is_none() {
            self.plain(
                Some(&answer_words(self.locale, question, entry, 0)),
                Role::Muted,
            );
        }
        self.plain(entry.text().filter(|_| !question.secret), Role::Text);
        entry.notes().for_each(|(index, note)| {
            self.note(Some(&format!(
                "{}: {note}",
                question.options.get(index).label()
            )));
        });
    }

    fn of(mut self, dialog: &Dialog) -> Document {
        let (form, sheet) = (dialog.form(), dialog.sheet());
        self.plain(dialog.banner.as_deref(), Role::Note);
        self.markdown(form.title.as_deref(), Role::Title);
        if let Some((question, entry)) = dialog.current() {
            self.markdown(form.intro.as_deref(), Role::Text);
            self.prompt(question, entry, dialog.tab());
            match dialog.focused() {
                Some(Row::Option(index)) => self.option(question, entry, index),
                _ => self.plain(
                    entry
                        .own
                        .filled()
                        .filter(|_| !question.secret)
                        .or(question.placeholder.as_deref()),
                    Role::Text,
                ),
            }
            return self.document;
        }
        let shown = |tab: &usize| match dialog.review_focus() {
            ReviewRow::Answer(focused) => focused == *tab,
            ReviewRow::Note => false,
            ReviewRow::End(_) => true,
        };
        for tab in (0..form.questions.len()).filter(shown) {
            self.prompt(&form.questions[tab], &sheet.entries[tab], tab);
            self.answer(&form.questions[tab], &sheet.entries[tab]);
        }
        self.note(sheet.note.filled());
        self.document
    }
}

impl Painter<'_> {
    /// Takes the whole space. Returns the room for text, and the footer's row.
    pub(super) fn full_page(&mut self, footer_rows: usize) -> (Rect, Rect) {
        self.grid.reset(self.space.size);
        let mut area = self.grid.area();
        (
            area.split_top(area.rows.saturating_sub(footer_rows).max(1))
                .inset(self.margin()),
            area,
        )
    }

    pub(super) fn reader(&mut self, offset: usize, pan: usize) {
        let notice = self.notice_lines();
        let (text, footer) = self.full_page(notice.len().max(1));
        let (dialog, locale) = (self.dialog, self.locale);
        let read = |glyphs| {
            Reading {
                document: Document::empty(glyphs),
                glyphs,
                locale,
            }
            .of(dialog)
        };
        let laid = self.documents.laid(Which::Reader, text.cols, read);
        self.documents.mark_shown(Which::Reader);
        let (rows, columns) = (
            Extent::new(offset, text.rows, laid.rows.len()),
            Extent::new(pan, text.cols, laid.widest),
        );
        self.grid
            .put_lines(text, &laid.rows[rows.offset..], columns.offset);
        (self.measures.reader, self.measures.pan) = (rows, columns);
        let sideways = [
            (columns.has_more_before(), self.glyphs.left),
            (columns.has_more_after(), self.glyphs.right),
        ];
        let sideways: String = sideways
            .iter()
            .filter(|side| side.0)
            .map(|side| side.1)
            .collect();
        let (place, arrow) = (
            self.position(rows),
            self.glyphs
                .more(rows.has_more_before(), rows.has_more_after()),
        );
        let position = [
            sideways.as_str(),
            if self.is_narrow() {
                arrow.unwrap_or("")
            } else {
                place.text()
            },
        ]
        .join(" ")
        .trim()
        .to_owned();
        let hints = self.hints(&[
            (
                rows.is_clipped(),
                Context::Reader,
                Action::PageDown,
                "hint.scroll",
                2,
            ),
            (
                columns.is_clipped(),
                Context::Reader,
                Action::Right,
                "hint.pan",
                1,
            ),
            (true, Context::Reader, Action::Close, "hint.close", 0),
        ]);
        self.footer(
            footer,
            &notice,
            &hints,
            Status {
                position,
                ..Status::default()
            },
        );
    }

    pub(super) fn pager(&mut self, page: &Page) {
        let (text, footer) = self.full_page(1);
        self.grid.put_lines(
            Rect {
                x: 0,
                cols: self.cols(),
                ..text
            },
            &page.rows,
            page.pan,
        );
        let hints = self.hints(&[
            (true, Context::Global, Action::Collapse, "hint.show", 0),
            (true, Context::Reader, Action::PageUp, "hint.scroll", 1),
        ]);
        let arrow = self.glyphs.more(page.more_above, page.more_below);
        let position = if self.is_narrow() {
            String::new()
        } else {
            format!("{}%", page.percent)
        };
        self.footer(
            footer,
            &self.notice_lines(),
            &hints,
            Status {
                arrow,
                position,
                ..Status::default()
            },
        );
    }

    pub(super) fn collapsed(&mut self) {
        self.grid.reset(Size {
            rows: 1,
            ..self.space.size
        });
        let hints = self.hints(&[(true, Context::Global, Action::Collapse, "hint.show", 0)]);
        let position = if self.cols() >= 60 {
            self.shorten(&self.dialog.form().caption(), self.cols() - 50)
        } else {
            String::new()
        };
        self.footer(
            self.grid.area(),
            &self.notice_lines(),
            &hints,
            Status {
                position,
                ..Status::default()
            },
        );
    }
}
