//! What the reader shows: the focused part of a tab, with nothing cut short.

use std::borrow::Cow;

use super::prompt_text::prompt_part;
use super::words::{answer_words, quoted_place_words};
use crate::config::Locale;
use crate::dialog::{Dialog, Editor, Entry, ReviewRow, Row, TickGroup};
use crate::form::{Choice, Options, Question};
use crate::style::{Ink, Role};
use crate::text::{Glyphs, Line, Part, Source};

/// A longer label is cleaned only as far as it is shown.
const LONGEST_TIDIED_LABEL: usize = 4 << 10;
/// Ticked labels are not measured just for a percentage.
const USUAL_LABEL_BYTES: u64 = 32;

/// An outline of the text, which borrows its words from the dialog.
pub(super) struct ReaderText<'a> {
    sections: Vec<Section<'a>>,
    parts: usize,
    bytes: u64,
    glyphs: &'static Glyphs,
    locale: &'a Locale,
}

struct Section<'a> {
    parts_before: usize,
    bytes_before: u64,
    content: Content<'a>,
}

enum Content<'a> {
    Part(Box<Part<'a>>),
    /// A part for each tick, made when it is shown. There may be millions.
    Ticks(&'a Options, TickGroup),
}

impl Source for ReaderText<'_> {
    fn part_count(&self) -> usize {
        self.parts.max(1)
    }

    fn part(&self, index: usize) -> Part<'_> {
        let Some(section) = self.section_of(index) else {
            return Part::empty_row();
        };
        match &section.content {
            Content::Part(part) => Part::clone(part),
            Content::Ticks(options, group) => {
                let Some(option) = group.iter().nth(index - section.parts_before) else {
                    return Part::empty_row();
                };
                let mark = format!("{} ", self.glyphs.answered);
                Part::plain_between(
                    mark,
                    label(options.get(option)),
                    Line::default(),
                    Role::Text,
                )
            }
        }
    }

    fn bytes_before(&self, index: usize) -> u64 {
        let section = self.section_of(index);
        section.map_or(self.bytes, |section| section.bytes_before)
    }
}

impl<'a> ReaderText<'a> {
    pub fn new(dialog: &'a Dialog, glyphs: &'static Glyphs) -> Self {
        let mut text = Self {
            sections: Vec::new(),
            parts: 0,
            bytes: 0,
            glyphs,
            locale: &dialog.config.locale,
        };
        if let Some(banner) = &dialog.banner {
            text.plain(banner.as_bytes(), Role::Note);
        }
        if let Some(title) = &dialog.form().title {
            text.markdown(title.as_bytes(), Role::Title);
        }
        match dialog.current() {
            Some((question, entry)) => text.question(dialog, question, entry),
            None => text.review(dialog),
        }
        text
    }

    fn section_of(&self, part: usize) -> Option<&Section<'a>> {
        if part >= self.parts {
            return None;
        }
        let count = self
            .sections
            .partition_point(|section| section.parts_before <= part);
        self.sections[..count].last()
    }

    fn push_section(&mut self, content: Content<'a>, parts: usize, bytes: u64) {
        self.sections.push(Section {
            parts_before: self.parts,
            bytes_before: self.bytes,
            content,
        });
        self.parts += parts;
        self.bytes += bytes;
    }

    fn push(&mut self, part: Part<'a>) {
        let bytes = part.bytes();
        self.push_section(Content::Part(Box::new(part)), 1, bytes);
    }

    /// Keeps an empty row between the part and what is above it.
    fn push_apart(&mut self, part: Part<'a>) {
        if self.sections.is_empty() {
            self.push(part);
        } else {
            self.push(part.with_gap_above());
        }
    }

    fn markdown(&mut self, text: &'a [u8], role: Role) {
        self.push_apart(Part::markdown(text, role));
    }

    fn plain(&mut self, text: impl Into<Cow<'a, [u8]>>, role: Role) {
        self.push(Part::plain(text, role));
    }

    /// `about` stands between the mark and the note.
    fn note_about(&mut self, about: &str, note: &'a str) {
        let before = format!("{} {about}", self.glyphs.note);
        self.push(Part::plain_between(
            before,
            note.as_bytes(),
            Line::default(),
            Role::Note,
        ));
    }

    fn note(&mut self, note: &'a Editor) {
        if let Some(note) = note.filled() {
            self.note_about("", note);
        }
    }

    fn question(&mut self, dialog: &'a Dialog, question: &'a Question, entry: &'a Entry) {
        if let Some(intro) = &dialog.form().intro {
            self.markdown(intro.as_bytes(), Role::Text);
        }
        self.prompt(question, entry);
        if let Some(Row::Option(index)) = dialog.focused() {
            self.option(question, entry, index);
        } else if let Some(text) = entry.own.filled()
            && !question.secret
        {
            self.plain(text.as_bytes(), Role::Text);
        } else if let Some(placeholder) = &question.placeholder {
            self.plain(placeholder.as_bytes(), Role::Text);
        }
    }

    fn review(&mut self, dialog: &'a Dialog) {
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
            for (range, note) in sheet.entries[tab].filled_line_notes() {
                let place = quoted_place_words(self.locale, dialog.form(), &questions[tab], range);
                self.note_about(&format!("{place}: "), note);
            }
        }
        self.note(&sheet.note);
    }

    fn prompt(&mut self, question: &'a Question, entry: &'a Entry) {
        if let Some(header) = question.header.given() {
            self.markdown(header.as_bytes(), Role::Muted);
        }
        self.push_apart(prompt_part(&question.prompt));
        self.note(&entry.note);
        self.push(Part::rule());
    }

    fn option(&mut self, question: &'a Question, entry: &'a Entry, index: usize) {
        let choice = question.options.get(index);
        let mut mark = Line::default();
        if question.recommends(index) && !choice.label_recommends() {
            mark.push(" ", Ink::PLAIN);
            mark.push(self.locale.text("row.recommended"), Role::Recommended);
        }
        self.push(Part::plain_between(
            String::new(),
            label(choice),
            mark,
            Role::Focus,
        ));
        if !choice.description.is_empty() {
            self.push(Part::inline_markdown(choice.description, Role::Text));
        }
        if let Some(note) = entry.option_notes.get(&index) {
            self.note(note);
        }
        if !choice.preview.is_empty() {
            self.markdown(choice.preview, Role::Text);
        }
    }

    fn answer(&mut self, question: &'a Question, entry: &'a Entry) {
        for group in entry.ticks.groups() {
            let count = group.count();
            let content = Content::Ticks(&question.options, group);
            self.push_section(content, count, count as u64 * USUAL_LABEL_BYTES);
        }
        match entry.text() {
            Some(text) if !question.secret => self.plain(text.as_bytes(), Role::Text),
            None if entry.ticks.is_empty() => {
                let words = answer_words(self.locale, question, entry, 0);
                self.plain(words.into_bytes(), Role::Muted);
            }
            _ => {}
        }
        for (index, note) in entry.notes() {
            let whole = question.options.get(index).label;
            let head = Choice::labelled(&whole[..whole.len().min(LONGEST_TIDIED_LABEL)]);
            self.note_about(&format!("{}: ", head.label()), note);
        }
    }
}

fn label(choice: Choice<'_>) -> Cow<'_, [u8]> {
    if choice.label.len() > LONGEST_TIDIED_LABEL {
        return Cow::Borrowed(choice.label);
    }
    Cow::Owned(choice.label().into_bytes())
}
