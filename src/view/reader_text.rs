//! What the reader shows: the focused part of a tab, with nothing cut short.

use super::question::prompt_document;
use super::words::answer_words;
use crate::config::Locale;
use crate::dialog::{Dialog, Editor, Entry, ReviewRow, Row};
use crate::form::Question;
use crate::style::{Ink, Role};
use crate::text::{Document, Glyphs, Line, clean};

pub(super) fn reader_document(dialog: &Dialog, glyphs: &'static Glyphs) -> Document {
    let mut text = ReaderText {
        document: Document::empty(glyphs),
        glyphs,
        locale: &dialog.config.locale,
    };
    if let Some(banner) = &dialog.banner {
        text.plain(banner, Role::Note);
    }
    if let Some(title) = &dialog.form().title {
        text.markdown(title, Role::Title);
    }
    match dialog.current() {
        Some((question, entry)) => text.question(dialog, question, entry),
        None => text.review(dialog),
    }
    text.document
}

/// Builds the reader's text, a paragraph at a time.
struct ReaderText<'a> {
    document: Document,
    glyphs: &'static Glyphs,
    locale: &'a Locale,
}

impl ReaderText<'_> {
    fn markdown(&mut self, text: &str, role: Role) {
        self.document
            .append(Document::markdown(text, role.into(), self.glyphs));
    }

    fn plain(&mut self, text: &str, role: Role) {
        self.document.push_prose(Line::styled(&clean(text), role));
    }

    fn note(&mut self, note: &Editor) {
        if let Some(note) = note.filled() {
            self.plain(&format!("{} {note}", self.glyphs.note), Role::Note);
        }
    }

    fn question(&mut self, dialog: &Dialog, question: &Question, entry: &Entry) {
        if let Some(intro) = &dialog.form().intro {
            self.markdown(intro, Role::Text);
        }
        self.prompt(question, entry);
        if let Some(Row::Option(index)) = dialog.focused() {
            self.option(question, entry, index);
        } else if let Some(text) = entry.own.filled()
            && !question.secret
        {
            self.plain(text, Role::Text);
        } else if let Some(placeholder) = &question.placeholder {
            self.plain(placeholder, Role::Text);
        }
    }

    fn review(&mut self, dialog: &Dialog) {
        let questions = &dialog.form().questions;
        let sheet = dialog.sheet();
        let tabs = match dialog.review_focus() {
            ReviewRow::Answer(tab) => tab..tab + 1,
            ReviewRow::Note => 0..0,
            ReviewRow::End(_) => 0..questions.len(),
        };
        for tab in tabs {
            self.prompt(&questions[tab], &sheet.entries[tab]);
            self.answer(&questions[tab], &sheet.entries[tab]);
        }
        self.note(&sheet.note);
    }

    fn prompt(&mut self, question: &Question, entry: &Entry) {
        if let Some(header) = question.header.given() {
            self.markdown(header, Role::Muted);
        }
        self.document
            .append(prompt_document(&question.prompt, self.glyphs));
        self.note(&entry.note);
        self.document.push_rule();
    }

    fn option(&mut self, question: &Question, entry: &Entry, index: usize) {
        let choice = question.options.get(index);
        let mut label = Line::styled(&choice.label(), Role::Focus);
        if question.recommends(index) && !choice.label_recommends() {
            label.push(" ", Ink::PLAIN);
            label.push(self.locale.text("row.recommended"), Role::Recommended);
        }
        self.document.push_prose(label);
        if let Some(description) = choice.description() {
            self.plain(&description, Role::Text);
        }
        if let Some(note) = entry.option_notes.get(&index) {
            self.note(note);
        }
        if let Some(preview) = choice.preview() {
            self.markdown(&preview, Role::Text);
        }
    }

    fn answer(&mut self, question: &Question, entry: &Entry) {
        for index in entry.ticks.iter() {
            let label = question.options.get(index).label();
            self.plain(&format!("{} {label}", self.glyphs.answered), Role::Text);
        }
        match entry.text() {
            Some(text) if !question.secret => self.plain(text, Role::Text),
            None if entry.ticks.is_empty() => {
                self.plain(&answer_words(self.locale, question, entry, 0), Role::Muted);
            }
            _ => {}
        }
        for (index, note) in entry.notes() {
            let label = question.options.get(index).label();
            self.plain(&format!("{} {label}: {note}", self.glyphs.note), Role::Note);
        }
    }
}
