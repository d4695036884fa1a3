//! The answers to a whole form while they are being made. Every way of asking fills in one.

use std::collections::{BTreeMap, BTreeSet};

use super::answer::Answer;
use super::entry::Entry;
use super::notes::filled;
use super::outcome::{Intent, Outcome};
use super::position::{Field, Target};
use super::response::Response;
use crate::form::{Form, Kind, Question, ValidationError, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// One for each question.
    pub entries: Vec<Entry>,
    /// On the whole form. It is not blank.
    pub note: Option<String>,
    /// In a review, the indexes of the files that are marked as viewed. They are never sent.
    pub viewed: BTreeSet<usize>,
}

/// An answer that its question refuses.
#[derive(Clone, Debug)]
pub struct InvalidAnswer {
    /// The question's position in the form.
    pub question: usize,
    pub error: ValidationError,
}

impl Sheet {
    /// The form's defaults.
    pub fn new(form: &Form, single_as_multi: bool) -> Self {
        Self::of_each(form, |question| {
            if single_as_multi && form.review.is_none() && question.can_switch_kind() {
                Entry::with_default(question, Kind::Multi)
            } else {
                Entry::with_default(question, question.kind)
            }
        })
    }

    /// Without the defaults.
    pub fn blank(form: &Form) -> Self {
        Self::of_each(form, |question| Entry::blank(question.kind))
    }

    fn of_each(form: &Form, entry: impl Fn(&Question) -> Entry) -> Self {
        Self {
            entries: form.questions.iter().map(entry).collect(),
            ..Self::default()
        }
    }

    /// Earlier answers, to be revised.
    pub fn from_response(response: &Response) -> Self {
        Self {
            entries: response.answers.iter().map(Entry::from_answer).collect(),
            note: response.note.as_deref().and_then(filled).map(str::to_owned),
            ..Self::default()
        }
    }

    /// Whether a sheet from elsewhere can belong to this form.
    pub fn suits(&self, form: &Form) -> bool {
        let mut entries = self.entries.iter().enumerate();
        self.entries.len() == form.questions.len()
            && entries.all(|(position, entry)| suits(entry, form, position))
    }

    pub(super) fn without_secrets(&self, form: &Form) -> Self {
        let mut copy = self.clone();
        for (entry, question) in copy.entries.iter_mut().zip(&form.questions) {
            if question.secret {
                if entry.text().is_some() {
                    entry.unsettle();
                }
                entry.own = String::new();
            }
        }
        copy
    }

    pub fn note_count(&self) -> usize {
        let of_entries: usize = self.entries.iter().map(|entry| entry.notes.count()).sum();
        usize::from(self.note.is_some()) + of_entries
    }

    pub fn has_notes(&self) -> bool {
        self.note.is_some() || self.entries.iter().any(|entry| entry.notes.count() > 0)
    }

    /// Whether words of the person's stand beside a chosen option, and so are no part of the answer.
    pub fn has_unsent_draft(&self, form: &Form) -> bool {
        let mut pairs = self.entries.iter().zip(&form.questions);
        pairs.any(|(entry, question)| entry.has_typed_words(question) && entry.text().is_none())
    }

    /// The positions of the questions that apply, given what is chosen now.
    pub fn applying(&self, form: &Form) -> Vec<usize> {
        form.applying(|position, option| self.entries[position].selection.contains(option))
    }

    /// The positions of the required questions that apply and are blank.
    pub fn missing(&self, form: &Form) -> Vec<usize> {
        let mut positions = self.applying(form);
        positions.retain(|at| form.questions[*at].required && !self.entries[*at].is_answered());
        positions
    }

    /// The positions of the follow-ups that no longer apply, and in which the person has typed words or a note.
    pub fn unsent(&self, form: &Form) -> Vec<usize> {
        let applying = self.applying(form);
        let is_unsent = |at: &usize| {
            let entry = &self.entries[*at];
            let has_typed = entry.has_typed_words(&form.questions[*at]) || entry.notes.count() > 0;
            has_typed && applying.binary_search(at).is_err()
        };
        (0..self.entries.len()).filter(is_unsent).collect()
    }

    /// Puts a finished entry in the place of a question's, if it fits.
    pub fn accept(
        &mut self,
        form: &Form,
        position: usize,
        mut entry: Entry,
    ) -> Result<(), ValidationError> {
        let question = &form.questions[position];
        entry.check(question)?;
        if !entry.is_answered() && form.insists_on(question) {
            return Err(ValidationError::Blank);
        }
        entry.settle(question);
        self.entries[position] = entry;
        Ok(())
    }

    /// The response, or the first question whose answer doesn't fit, and why.
    pub fn response(&self, form: &Form, intent: Intent) -> Result<Response, InvalidAnswer> {
        for question in self.applying(form) {
            let checked = self.entries[question].check(&form.questions[question]);
            checked.map_err(|error| InvalidAnswer { question, error })?;
        }
        let response = self.unchecked_response(form, intent);
        for (question, pair) in (1..).zip(response.answers.windows(2)) {
            if form.questions[question].repeats_previous && pair[0].text() != pair[1].text() {
                let error = ValidationError::Differs;
                return Err(InvalidAnswer { question, error });
            }
        }
        let mut missing = self.missing(form).into_iter();
        if let Some(question) = missing.find(|at| form.insists_on(&form.questions[*at])) {
            let error = ValidationError::Blank;
            return Err(InvalidAnswer { question, error });
        }
        Ok(response)
    }

    pub fn unchecked_response(&self, form: &Form, intent: Intent) -> Response {
        let applying = self.applying(form);
        let mut answers = Vec::with_capacity(self.entries.len());
        for (position, entry) in self.entries.iter().enumerate() {
            answers.push(if applying.binary_search(&position).is_ok() {
                entry.to_answer(&form.questions[position])
            } else {
                entry.to_skipped_answer()
            });
        }
        let outcome = match intent {
            Intent::Elaborate => Outcome::Elaborate,
            Intent::Submit if self.missing(form).is_empty() => Outcome::Submitted,
            Intent::Submit => Outcome::NeedsDiscussion,
        };
        let mut response = Response {
            answers,
            note: self.note.clone(),
            ..Response::bare(outcome)
        };
        if response.verdict(form) == Some(Verdict::RequestChanges) {
            response.outcome = Outcome::NeedsDiscussion;
        }
        response
    }

    /// All that has been entered, also what would not be sent: follow-ups that don't apply, and words beside an option.
    pub fn as_written(&self, form: &Form) -> Vec<Answer> {
        let pairs = self.entries.iter().zip(&form.questions);
        pairs
            .map(|(entry, question)| {
                entry.to_answer_with(question, entry.draft().map(str::to_owned))
            })
            .collect()
    }

    /// The question to go back to after a refusal. Of two secrets that differ, nobody can see which is wrong, so both start over.
    pub fn reopen(&mut self, form: &Form, invalid: &InvalidAnswer) -> usize {
        let position = invalid.question;
        if invalid.error != ValidationError::Differs || !form.questions[position].secret {
            return position;
        }
        self.entries[position - 1].clear();
        self.entries[position].clear();
        position - 1
    }
}

/// The texts, by their fields.
impl Sheet {
    /// Empty for a note that isn't there.
    pub fn text_of(&self, Field { tab, target }: Field) -> &str {
        let entry = || &self.entries[tab];
        let text = match target {
            Target::FormNote => self.note.as_ref(),
            Target::Own => Some(&entry().own),
            Target::QuestionNote => entry().notes.on_question.as_ref(),
            Target::OptionNote(index) => entry().notes.on_options.get(&index),
            Target::LineNote(range) => entry().notes.on_lines.get(&range),
        };
        text.map_or("", String::as_str)
    }

    /// A blank note is removed. A field that the form doesn't have is passed over.
    pub fn write(&mut self, field: Field, text: &str) {
        self.rewrite(field, text, 0);
    }

    /// Adds a line to a text, which may be empty so far.
    pub fn append(&mut self, field: Field, line: &str) {
        match self.text_of(field) {
            "" => self.write(field, line),
            text => self.write(field, &format!("{text}\n{line}")),
        }
    }

    /// As `write`, where the first `unchanged` bytes are as they were. So a key costs little in a text of megabytes.
    pub fn rewrite(&mut self, field: Field, text: &str, unchanged: usize) {
        let update = |mut stored: String| {
            stored.truncate(unchanged);
            stored.push_str(&text[stored.len()..]);
            stored
        };
        let as_note =
            |stored: Option<String>| filled(text).map(|_| update(stored.unwrap_or_default()));
        match (field.target, self.entries.get_mut(field.tab)) {
            (Target::FormNote, _) => self.note = as_note(self.note.take()),
            (Target::Own, Some(entry)) => entry.own = update(std::mem::take(&mut entry.own)),
            (Target::QuestionNote, Some(entry)) => {
                entry.notes.on_question = as_note(entry.notes.on_question.take());
            }
            (Target::OptionNote(index), Some(entry)) => {
                replace_note(&mut entry.notes.on_options, index, as_note);
            }
            (Target::LineNote(range), Some(entry)) => {
                replace_note(&mut entry.notes.on_lines, range, as_note);
            }
            (_, None) => {}
        }
    }
}

/// What the asker makes of another screen's end. `None` unless a person could have given it to this form.
pub fn worked_out_anew(form: &Form, proposed: &Response) -> Option<Response> {
    let response = if proposed.outcome == Outcome::Cancelled {
        Response::bare(Outcome::Cancelled)
    } else {
        let sheet = Sheet::from_response(proposed);
        let mut pairs = sheet.entries.iter().zip(&proposed.answers);
        let fits_kinds = pairs.all(|(entry, answer)| entry.kind() == answer.kind);
        if !fits_kinds || !sheet.suits(form) {
            return None;
        }
        sheet
            .response(form, Intent::behind(proposed.outcome)?)
            .ok()?
    };
    Some(Response {
        via: proposed.via,
        ..response
    })
}

fn replace_note<Place: Ord>(
    notes: &mut BTreeMap<Place, String>,
    place: Place,
    change: impl FnOnce(Option<String>) -> Option<String>,
) {
    if let Some(note) = change(notes.remove(&place)) {
        notes.insert(place, note);
    }
}

fn suits(entry: &Entry, form: &Form, position: usize) -> bool {
    let question = &form.questions[position];
    let noted_options = entry.notes.on_options.keys().copied();
    let mut indexes = entry.selection.iter().chain(noted_options);
    let mut ranges = entry.notes.on_lines.keys();
    (entry.kind() == Kind::Text) == (question.kind == Kind::Text)
        && indexes.all(|index| index < question.options.len())
        && ranges.all(|range| range.check(form, position).is_ok())
}
