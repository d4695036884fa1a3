//! An answer from outside the dialog. It names values only: indexes and labels are looked up, never taken from it.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::report::{MOST_QUOTED, Report};
use crate::form::{Answer, Form, Issue, Kind, Outcome, Question, Response, ValidationError, quote};

const WANTED: &str = r#"wanted a reply such as {"answers": [{"id": "q1", "values": ["a"]}, {"id": "q2", "text": "b"}]}"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SubmittedReply {
    /// Read one by one, so that each has its own error.
    answers: Vec<Value>,
    note: Option<String>,
    outcome: Option<Outcome>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "wanted a list of {value, note}, or an object from value to note"
)]
enum OptionNotes {
    Listed(Vec<OptionNote>),
    ByValue(BTreeMap<String, String>),
}

#[derive(Deserialize)]
struct OptionNote {
    value: String,
    note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an answer")]
struct SubmittedAnswer {
    id: String,
    values: Option<Vec<String>>,
    text: Option<String>,
    note: Option<String>,
    option_notes: Option<OptionNotes>,
    kind: Option<Kind>,
    /// With nothing else, on a multi: "none of these".
    answered: Option<bool>,
    /// Allowed, but never read.
    #[serde(rename = "labels", alias = "label")]
    _labels: Option<Value>,
}

impl OptionNotes {
    fn into_list(self) -> Vec<OptionNote> {
        match self {
            Self::Listed(notes) => notes,
            Self::ByValue(notes) => notes
                .into_iter()
                .map(|(value, note)| OptionNote { value, note })
                .collect(),
        }
    }
}

/// The text as if it had been typed in the dialog; `None` for a blank.
fn entered_text(text: &str) -> Option<String> {
    let text = crate::text::as_typed(text);
    if text.trim().is_empty() {
        None
    } else {
        Some(text)
    }
}

/// `notes` and `switch_kind` say what the dialog would have offered.
pub fn read_reply(
    reply: &Map<String, Value>,
    form: &Form,
    notes: bool,
    switch_kind: bool,
) -> Result<Response, Vec<Issue>> {
    let reply = SubmittedReply::deserialize(reply).map_err(|error| {
        vec![Issue::new(
            "",
            "invalid_reply",
            format!("{error}; {WANTED}"),
        )]
    })?;
    let mut report = Report::default();
    let answers = read_answers(&reply.answers, form, switch_kind, &mut report);
    let note = reply.note.as_deref().and_then(entered_text);
    let elaborate = reply.outcome == Some(Outcome::Elaborate);
    let response = Response::answered(form, answers, note, elaborate);
    if reply.outcome.is_some_and(|outcome| !outcome.has_answers()) {
        report.error(
            "outcome",
            "invalid_reply",
            "wanted \"elaborate\" or no outcome; `asktty cancel` cancels",
        );
    }
    if !notes && (elaborate || response.has_notes()) {
        report.error(
            "",
            "unfit",
            "this form's result has no room for notes or Elaborate",
        );
    }
    if report.has_errors() {
        return Err(report.take_errors());
    }
    Ok(response)
}

/// One answer per question, in the form's order. A question that the reply leaves out is blank.
fn read_answers(
    submitted: &[Value],
    form: &Form,
    switch_kind: bool,
    report: &mut Report,
) -> Vec<Answer> {
    let blank = |question: &Question| Answer {
        kind: question.kind,
        ..Answer::default()
    };
    let mut answers: Vec<Answer> = form.questions.iter().map(blank).collect();
    let mut seen = HashSet::new();
    for (position, value) in submitted.iter().enumerate() {
        let path = format!("answers[{position}]");
        let submitted = match SubmittedAnswer::deserialize(value) {
            Ok(submitted) => submitted,
            Err(error) => {
                report.error(path, "invalid_reply", format!("{error}; {WANTED}"));
                continue;
            }
        };
        let Some(index) = form
            .questions
            .iter()
            .position(|question| question.id == submitted.id)
        else {
            report.error(
                format!("{path}.id"),
                "unknown_id",
                unknown_id_message(form, &submitted.id),
            );
            continue;
        };
        let is_new = seen.insert(index);
        if !is_new {
            report.error(
                format!("{path}.id"),
                "duplicate_id",
                "this question is answered twice",
            );
            continue;
        }
        let question = &form.questions[index];
        answers[index] = read_answer(submitted, question, &path, report);
        if let Err(error) = check_answer(&answers[index], question, switch_kind) {
            let message = format!("the question {} {error}", quote(&question.id));
            report.error(path, "unfit", message);
        }
    }
    answers
}

fn unknown_id_message(form: &Form, id: &str) -> String {
    let ids: Vec<String> = form
        .questions
        .iter()
        .take(MOST_QUOTED)
        .map(|question| quote(&question.id))
        .collect();
    format!("found {}, wanted one of {}", quote(id), ids.join(", "))
}

fn read_answer(
    submitted: SubmittedAnswer,
    question: &Question,
    path: &str,
    report: &mut Report,
) -> Answer {
    let values: Vec<&str> = submitted
        .values
        .iter()
        .flatten()
        .map(String::as_str)
        .collect();
    let found = find_options(question, &values, &format!("{path}.values"), report);
    let mut selected: Vec<usize> = found.into_iter().flatten().collect();
    selected.sort_unstable();
    selected.dedup();

    let option_notes = match submitted.option_notes {
        Some(notes) => read_option_notes(notes, question, path, report),
        None => BTreeMap::new(),
    };
    let kind = submitted.kind.unwrap_or(question.kind);
    let text = submitted
        .text
        .as_deref()
        .and_then(entered_text)
        .map(|text| question.tidy(&text));
    let says_none_of_these = kind == Kind::Multi && submitted.answered == Some(true);
    Answer {
        kind,
        answered: !selected.is_empty() || text.is_some() || says_none_of_these,
        selected,
        text,
        redacted: false,
        defaulted: false,
        note: submitted.note.as_deref().and_then(entered_text),
        option_notes,
    }
}

fn read_option_notes(
    notes: OptionNotes,
    question: &Question,
    path: &str,
    report: &mut Report,
) -> BTreeMap<usize, String> {
    let notes = notes.into_list();
    let values: Vec<&str> = notes.iter().map(|note| note.value.as_str()).collect();
    let found = find_options(question, &values, &format!("{path}.option_notes"), report);
    let mut by_index = BTreeMap::new();
    for (index, note) in found.into_iter().zip(&notes) {
        if let Some(index) = index
            && let Some(text) = entered_text(&note.note)
        {
            by_index.insert(index, text);
        }
    }
    by_index
}

/// The index of the option with each value. A value that no option has is reported.
fn find_options(
    question: &Question,
    values: &[&str],
    path: &str,
    report: &mut Report,
) -> Vec<Option<usize>> {
    let found = question.options.find_values(values);
    for (value, index) in values.iter().zip(&found) {
        if index.is_none() {
            let message = format!("{} is the value of no option", quote(value));
            report.error(path, "unknown_value", message);
        }
    }
    found
}

fn check_answer(
    answer: &Answer,
    question: &Question,
    switch_kind: bool,
) -> Result<(), ValidationError> {
    let may_switch = switch_kind && question.can_switch_kind();
    if answer.kind != question.kind && !may_switch {
        return Err(ValidationError::WrongKind);
    }
    question.check(
        answer.kind,
        answer.selected.len(),
        answer.text.as_deref(),
        answer.answered,
    )
}
