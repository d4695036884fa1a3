//! What the reader shows: the focused part of a tab, with nothing cut short.

use std::borrow::Cow;

use crate::answers::{Entry, Row, TickGroup};
use crate::config::Locale;
use crate::dialog::form::list::HEADER_INK;
use crate::dialog::form::passages::{CommandPreview, PreviewText, prompt_part};
use crate::dialog::form::review::ReviewRow;
use crate::dialog::form::state::FormState;
use crate::form::{Choice, Options, Passage, Question};
use crate::style::{Attrs, Ink, Role};
use crate::text::{Glyphs, Line, Part, Source};
use crate::view::{answer_words, quoted_place_words, recipient_words, rule_words};

/// A longer label is cleaned only as far as it is shown.
const LONGEST_TIDIED_LABEL: usize = 4 << 10;
/// Ticked labels are not measured just for a percentage.
const USUAL_LABEL_BYTES: u64 = 32;

/// All that the reader's text is made from.
#[derive(Clone, Copy)]
pub struct ReaderInputs<'a> {
    pub state: &'a FormState,
    pub focused: Option<Row>,
    /// The focused option's, if a command previews it.
    pub command: Option<&'a CommandPreview>,
    pub review_focus: ReviewRow,
}

/// An outline of the text, which borrows its words from the form and the sheet.
pub struct ReaderText<'a> {
    sections: Vec<Section<'a>>,
    parts: usize,
    bytes: u64,
    glyphs: &'static Glyphs,
    locale: &'a Locale,
    /// The parts that take notes.
    passages: Vec<(usize, Passage)>,
    /// The focused option's, where previews stand beside each other.
    pane: Option<PreviewPane>,
    /// The part that the reader opens at.
    pub opening_part: usize,
    /// The part at which the focused option begins, or would.
    pub option_part: usize,
}

/// An option with its preview, in a column of its own.
#[derive(Clone, Copy, Debug)]
pub struct PreviewPane {
    pub option: usize,
    /// Where its text starts.
    pub x: usize,
    pub cols: usize,
    /// Makes the previews start and end on the same rows.
    pub padding: Padding,
}

/// Empty rows around a preview.
#[derive(Clone, Copy, Debug, Default)]
pub struct Padding {
    pub above: usize,
    pub below: usize,
}

/// Among previews that stand beside each other, the focused one's label must stand out without colour too.
pub fn pane_label_ink(is_focused: bool) -> Ink {
    if is_focused {
        Ink::from(Role::Focus).with(Attrs::REVERSE)
    } else {
        Ink::PLAIN.with(Attrs::BOLD)
    }
}

struct Section<'a> {
    parts_before: usize,
    bytes_before: u64,
    content: SectionContent<'a>,
}

enum SectionContent<'a> {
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
            SectionContent::Part(part) => match self.pane {
                Some(pane) if index >= self.option_part => Part::clone(part).within(pane.cols),
                _ => Part::clone(part),
            },
            SectionContent::Ticks(options, group) => {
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
    fn empty(reading: ReaderInputs<'a>, glyphs: &'static Glyphs) -> Self {
        Self {
            sections: Vec::new(),
            parts: 0,
            bytes: 0,
            glyphs,
            locale: &reading.state.basics.config.locale,
            passages: Vec::new(),
            pane: None,
            opening_part: 0,
            option_part: 0,
        }
    }

    pub fn new(
        reading: ReaderInputs<'a>,
        glyphs: &'static Glyphs,
        pane: Option<PreviewPane>,
    ) -> Self {
        let mut text = Self::empty(reading, glyphs);
        text.pane = pane;
        if let Some(banner) = &reading.state.banner {
            text.plain(banner.as_bytes(), Role::Note);
        }
        if let Some(title) = &reading.state.form.title {
            text.push_apart(Part::title(
                reading.state.form.title_markup(),
                title.as_bytes(),
            ));
        }
        if let Some(intro) = &reading.state.form.intro {
            text.begin_passage(Passage::Intro);
            text.markdown(intro.as_bytes(), Role::Text);
            // Later tabs have it above where they open, since it has been seen.
            if reading.state.tab() > 0 {
                text.opening_part = text.parts;
            }
        }
        match reading.state.current() {
            Some((question, entry)) => text.question(reading, question, entry),
            None => text.review(reading),
        }
        text
    }

    /// Only an option that doesn't have the focus, for a pane.
    pub fn of_option(
        reading: ReaderInputs<'a>,
        glyphs: &'static Glyphs,
        option: usize,
        padding: Padding,
    ) -> Self {
        let mut text = Self::empty(reading, glyphs);
        if let Some((question, entry)) = reading.state.current() {
            text.option(question, entry, option, pane_label_ink(false), padding);
        }
        text
    }

    pub fn passage_of(&self, part: usize) -> Option<Passage> {
        let (_, passage) = self.passages.iter().find(|(index, _)| *index == part)?;
        Some(*passage)
    }

    pub fn part_of(&self, passage: Passage) -> Option<usize> {
        let (part, _) = self.passages.iter().find(|(_, known)| *known == passage)?;
        Some(*part)
    }

    pub fn passages(&self) -> impl Iterator<Item = Passage> {
        self.passages.iter().map(|(_, passage)| *passage)
    }

    pub fn preview_part(&self) -> Option<usize> {
        let (part, passage) = self.passages.last()?;
        matches!(passage, Passage::Preview(_)).then_some(*part)
    }

    /// The width of a passage, in a text that is `cols` wide.
    pub fn cols_of(&self, passage: Passage, cols: usize) -> usize {
        match (passage, self.pane) {
            (Passage::Preview(_), Some(pane)) => pane.cols,
            _ => cols,
        }
    }

    /// The next part is this passage.
    fn begin_passage(&mut self, passage: Passage) {
        self.passages.push((self.parts, passage));
    }

    fn empty_rows(&mut self, rows: usize) {
        if rows > 0 {
            self.plain(vec![b'\n'; rows - 1], Role::Text);
        }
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

    fn push_section(&mut self, content: SectionContent<'a>, parts: usize, bytes: u64) {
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
        self.push_section(SectionContent::Part(Box::new(part)), 1, bytes);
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

    fn note(&mut self, note: Option<&'a String>) {
        if let Some(note) = note {
            self.note_about("", note);
        }
    }

    fn question(&mut self, reading: ReaderInputs<'a>, question: &'a Question, entry: &'a Entry) {
        self.prompt(question, entry, Some(Passage::Prompt));
        if question.secret {
            let words = recipient_words(self.locale, &reading.state.form.recipient);
            self.plain(words.into_bytes(), Role::Warning);
        }
        let rules = rule_words(self.locale, &question.rules);
        if question.takes_text() && !rules.is_empty() {
            self.plain(rules.into_bytes(), Role::Muted);
        }
        for line in &question.list.header {
            self.push(Part::plain(line.as_bytes(), HEADER_INK));
        }
        self.option_part = self.parts;
        if let Some(Row::Option(index)) = reading.focused {
            let label_ink = match self.pane {
                Some(_) => pane_label_ink(true),
                None => Role::Focus.into(),
            };
            let padding = self.pane.map(|pane| pane.padding).unwrap_or_default();
            self.option(question, entry, index, label_ink, padding);
            self.command_preview(reading, index);
        } else if let Some(text) = entry.draft()
            && !question.secret
        {
            self.plain(text.as_bytes(), Role::Text);
        } else if let Some(placeholder) = &question.placeholder {
            self.plain(placeholder.as_bytes(), Role::Text);
        }
    }

    fn review(&mut self, reading: ReaderInputs<'a>) {
        let questions = &reading.state.form.questions;
        let sheet = &reading.state.sheet;
        let tabs = match reading.review_focus {
            ReviewRow::Answer(tab) | ReviewRow::LineNote(tab, _) => vec![tab],
            ReviewRow::Note => Vec::new(),
            ReviewRow::End(_) => reading.state.applying().to_vec(),
        };
        for tab in tabs {
            self.prompt(&questions[tab], &sheet.entries[tab], None);
            self.answer(&questions[tab], &sheet.entries[tab]);
            for (&range, note) in &sheet.entries[tab].notes.on_lines {
                // Those stand under their lines, and may be edited there. This text must not change while it is open.
                if range.passage == Passage::Intro {
                    continue;
                }
                let place =
                    quoted_place_words(self.locale, &reading.state.form, &questions[tab], range);
                self.note_about(&format!("{place}: "), note);
            }
        }
        self.note(sheet.note.as_ref());
        self.option_part = self.parts;
    }

    fn prompt(&mut self, question: &'a Question, entry: &'a Entry, passage: Option<Passage>) {
        if let Some(header) = question.header.given() {
            self.push_apart(Part::inline_markdown(header.as_bytes(), Role::Muted));
        }
        if let Some(passage) = passage {
            self.begin_passage(passage);
        }
        self.push_apart(prompt_part(question));
        self.note(entry.notes.on_question.as_ref());
        self.push(Part::rule());
    }

    fn option(
        &mut self,
        question: &'a Question,
        entry: &'a Entry,
        index: usize,
        label_ink: Ink,
        padding: Padding,
    ) {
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
            label_ink,
        ));
        if !choice.description.is_empty() {
            self.push(Part::inline_markdown(choice.description, Role::Text));
        }
        self.note(entry.notes.on_options.get(&index));
        if !choice.preview.is_empty() {
            self.empty_rows(padding.above);
            self.begin_passage(Passage::Preview(index));
            self.markdown(choice.preview, Role::Text);
            self.empty_rows(padding.below);
        }
    }

    fn command_preview(&mut self, reading: ReaderInputs<'a>, index: usize) {
        let Some(preview) = reading.command else {
            return;
        };
        // A note quotes its lines from the form, which these are not in.
        if !reading.state.features.notes {
            self.begin_passage(Passage::Preview(index));
        }
        let text = PreviewText::of_command(preview, self.locale, self.glyphs);
        self.push_apart(text.body);
        if let Some(remark) = text.remark {
            self.push(remark);
        }
    }

    fn answer(&mut self, question: &'a Question, entry: &'a Entry) {
        for group in entry.selection().groups() {
            let count = group.count();
            let content = SectionContent::Ticks(&question.options, group);
            self.push_section(content, count, count as u64 * USUAL_LABEL_BYTES);
        }
        match entry.text() {
            Some(text) if !question.secret => self.plain(text.as_bytes(), Role::Text),
            None if entry.selection().is_empty() => {
                let words = answer_words(self.locale, question, entry, 0);
                self.plain(words.into_bytes(), Role::Muted);
            }
            _ => {}
        }
        for (&index, note) in &entry.notes.on_options {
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
