//! The short record that a dialog leaves behind.

use super::state::FormState;
use crate::answers::{Entry, Outcome, Remarks, Response, Sheet, Via};
use crate::config::Locale;
use crate::form::{Form, Question, Verdict};
use crate::render::Size;
use crate::style::Role;
use crate::text::{Glyphs, Line, clean_head, one_line, width};
use crate::view::{Item, answer_words, question_name, shortened};

const ROWS_PER_ANSWER: usize = 2;
/// Below this width, half a row is too little for a word.
const NARROW: usize = 40;
/// The mark, the colon and a space behind each.
const PUNCTUATION_COLS: usize = 4;

/// A line or two per answer, or one line that says why there are none.
pub fn record_lines(
    state: &FormState,
    response: &Response,
    here: Via,
    is_kept: bool,
    glyphs: &Glyphs,
    size: Size,
) -> Vec<Line> {
    let form = &state.form;
    let locale = &state.basics.config.locale;
    let mut record = RecordText {
        item: Item::default(),
        locale,
        glyphs,
        cols: size.cols,
    };
    let sheet = sheet_of(response);
    let answers = response.pairs(form).zip(&sheet.entries);
    let asked = answers
        .filter(|((question, answer), _)| !answer.is_skipped() && !question.repeats_previous);
    if let Some(verdict) = response.verdict(form) {
        record.add_verdict(form, verdict, Remarks::of(response).count());
    } else {
        for ((question, _), entry) in asked.take(size.rows) {
            record.add_answer(question, entry);
        }
    }
    if let Some(note) = &response.note {
        record.add(
            Line::styled(glyphs.note, Role::Note),
            "",
            &record.excerpt(note),
        );
    }
    if response.outcome.has_answers() && form.review.is_none() {
        record.add_unsent_drafts(state);
        record.add_unsent_follow_ups(state);
    }
    if let Some(key) = ending_key(response, here) {
        let caption = if response.answers.is_empty() {
            form.caption()
        } else {
            String::new()
        };
        record.add(Line::styled("-", Role::Muted), &caption, locale.text(key));
    }
    let is_unsent = matches!(
        response.outcome,
        Outcome::Cancelled | Outcome::TimedOut | Outcome::Aborted
    );
    if is_unsent
        && is_kept
        && state.changes.is_dirty
        && let Some(id) = &response.id
    {
        record.add(
            Line::styled(" ", Role::Muted),
            "",
            &format!("asktty resume {id}"),
        );
    }
    let mut lines = record.item.lines;
    if lines.len() > size.rows {
        lines.truncate(size.rows.saturating_sub(1));
        lines.push(Line::styled(glyphs.ellipsis, Role::Muted));
    }
    lines
}

/// Only the asker has a secret's text. Any other stands in for it, since it is masked.
fn sheet_of(response: &Response) -> Sheet {
    let mut sheet = Sheet::from_response(response);
    for (entry, answer) in sheet.entries.iter_mut().zip(&response.answers) {
        if answer.is_redacted() {
            entry.write("*");
        }
    }
    sheet
}

/// The locale's key for how the form ended; `None` if it was simply answered here.
fn ending_key(response: &Response, here: Via) -> Option<&'static str> {
    match response.outcome {
        Outcome::Elaborate => Some("record.elaborate"),
        Outcome::Cancelled => Some("record.cancelled"),
        Outcome::TimedOut => Some("record.timed_out"),
        Outcome::Aborted => Some("record.aborted"),
        _ if response.via != Some(here) => Some("record.elsewhere"),
        _ => None,
    }
}

struct RecordText<'a> {
    item: Item,
    locale: &'a Locale,
    glyphs: &'a Glyphs,
    cols: usize,
}

impl RecordText<'_> {
    /// About a row's worth of a text, as one line.
    fn excerpt(&self, text: &str) -> String {
        one_line(&clean_head(text, self.cols))
    }

    /// Adds `mark name: text`. The name may be empty.
    fn add(&mut self, mark: Line, name: &str, text: &str) {
        let name = self.excerpt(name);
        let is_too_long = width(&name) + width(text) + PUNCTUATION_COLS > self.cols;
        let stands_above = self.cols < NARROW && !name.is_empty() && is_too_long;
        let beside = if stands_above { 0 } else { width(text) };
        let room = self
            .cols
            .saturating_sub(beside + PUNCTUATION_COLS)
            .max(self.cols / 2);
        let mut lead = mark
            .then(" ", Role::Text)
            .then(&self.label(&name, room), Role::Muted);
        if stands_above {
            self.item.lines.push(lead);
            lead = Line::spaces(2);
        }
        let size = Size {
            cols: self.cols,
            rows: ROWS_PER_ANSWER,
        };
        self.item
            .add_text(lead, text, Role::Text.into(), size, self.glyphs);
    }

    /// A name cut to `room`, with what parts it from the text.
    fn label(&self, name: &str, room: usize) -> String {
        let mut label = shortened(name, room, self.glyphs.ellipsis);
        if label.ends_with(['?', ':', '？', '：']) {
            label.push(' ');
        } else if !label.is_empty() {
            label.push_str(": ");
        }
        label
    }

    fn add_answer(&mut self, question: &Question, entry: &Entry) {
        if question.list.is_message {
            let mark = Line::styled(self.glyphs.answered, Role::Chosen);
            return self.add(mark, "", &self.excerpt(&question_name(question)));
        }
        let mut words = answer_words(self.locale, question, entry, self.cols / 2);
        if let Some(text) = entry.text() {
            if !words.is_empty() {
                words.push_str(", ");
            }
            let shown = if question.secret {
                self.glyphs.mask.repeat(8)
            } else {
                self.excerpt(text)
            };
            words.push_str(&shown);
        }
        let is_defaulted = entry.is_defaulted(question);
        if is_defaulted {
            words = self.locale.fill("answer.default", &[("answer", &words)]);
        }
        if entry.notes.count() > 0 {
            words = format!("{words} {}", self.glyphs.note);
        }
        let mark = if is_defaulted {
            Line::styled(self.glyphs.defaulted, Role::Muted)
        } else if entry.is_answered() {
            Line::styled(self.glyphs.answered, Role::Chosen)
        } else {
            Line::styled("?", Role::Warning)
        };
        self.add(mark, &question_name(question), &words);
    }

    fn add_verdict(&mut self, form: &Form, verdict: Verdict, notes: usize) {
        let mut words = self
            .locale
            .text(verdict.label_key(&form.verdicts()))
            .to_owned();
        if notes > 0 {
            words = format!("{words} {}{notes}", self.glyphs.note);
        }
        let mark = match verdict {
            Verdict::RequestChanges => Line::styled("!", Role::Warning),
            _ => Line::styled(self.glyphs.answered, Role::Chosen),
        };
        self.add(mark, &form.caption(), &words);
    }

    fn add_unsent_follow_ups(&mut self, state: &FormState) {
        for tab in state.sheet.unsent(&state.form) {
            let name = self.excerpt(&question_name(&state.form.questions[tab]));
            let text = self.locale.fill("review.unsent", &[("names", &name)]);
            self.add(Line::styled("-", Role::Muted), "", &text);
        }
    }

    /// Text that was typed beside a chosen option, and so is no part of the answer.
    fn add_unsent_drafts(&mut self, state: &FormState) {
        for (question, entry) in state.form.questions.iter().zip(&state.sheet.entries) {
            if let Some(draft) = entry.draft()
                && entry.text().is_none()
                && !question.secret
            {
                let text = format!(
                    "{} ({})",
                    self.locale.text("review.draft"),
                    self.excerpt(draft)
                );
                self.add(Line::styled("-", Role::Muted), "", &text);
            }
        }
    }
}
