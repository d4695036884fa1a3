//! An answer from outside the dialog. It names values only: indexes and labels are looked up, never taken from it.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::report::Report;
use crate::form::{Answer, Form, Issue, Kind, Outcome, Question, Response, quote};

const WANTED: &str = r#"wanted a reply such as {"answers": [{"id": "q1", "values": ["a"]}, {"id": "q2", "text": "b"}]}"#;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reply {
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
    ByValue(std::collections::BTreeMap<String, String>),
}

#[derive(Deserialize)]
struct OptionNote {
    value: String,
    note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    id: String,
    values: Option<Vec<String>>,
    text: Option<String>,
    note: Option<String>,
    option_notes: Option<OptionNotes>,
    kind: Option<Kind>,
    /// With nothing else, on a multi: "none of these".
    answered: Option<bool>,
    #[serde(rename = "labels", alias = "label")]
    _labels: Option<Value>,
}

fn filled(text: Option<String>) -> Option<String> {
    text.map(|text| crate::text::as_typed(&text))
        .filter(|text| !text.trim().is_empty())
}

/// `notes` and `switch_kind` say what the dialog would have offered.
pub fn read_reply(
    reply: &Map<String, Value>,
    form: &Form,
    notes: bool,
    switch_kind: bool,
) -> Result<Response, Vec<Issue>> {
    let reply = Reply::deserialize(reply).map_err(|error| {
        vec![Issue::new(
            "",
            "invalid_reply",
            format!("{error}; {WANTED}"),
        )]
    })?;
    let (mut report, mut answers) = (Report::default(), vec![None; form.questions.len()]);
    for (at, given) in reply.answers.iter().enumerate() {
        let path = format!("answers[{at}]");
        let given = Given::deserialize(given).inspect_err(|error| {
            report.error(&path, "invalid_reply", format!("{error}; {WANTED}"));
        });
        let Ok(given) = given else { continue };
        match form
            .questions
            .iter()
            .position(|question| question.id == given.id)
        {
            None => {
                let ids: Vec<String> = form
                    .questions
                    .iter()
                    .take(8)
                    .map(|question| quote(&question.id))
                    .collect();
                report.error(
                    format!("{path}.id"),
                    "unknown_id",
                    format!(
                        "found {}, wanted one of {}",
                        quote(&given.id),
                        ids.join(", ")
                    ),
                );
            }
            Some(index) if answers[index].is_some() => report.error(
                format!("{path}.id"),
                "duplicate_id",
                "this question is answered twice",
            ),
            Some(index) => {
                answers[index] = Some(answer(
                    given,
                    &form.questions[index],
                    switch_kind,
                    &path,
                    &mut report,
                ));
            }
        }
    }
    let blank = |question: &Question| Answer {
        kind: question.kind,
        ..Answer::default()
    };
    let answers: Vec<Answer> = answers
        .into_iter()
        .zip(&form.questions)
        .map(|(answer, question)| answer.unwrap_or_else(|| blank(question)))
        .collect();
    let (note, elaborate) = (
        filled(reply.note),
        reply.outcome == Some(Outcome::Elaborate),
    );
    if reply.outcome.is_some_and(|outcome| !outcome.has_answers()) {
        report.error(
            "outcome",
            "invalid_reply",
            "wanted \"elaborate\" or no outcome; `asktty cancel` cancels",
        );
    }
    if !notes && (elaborate || note.is_some() || answers.iter().any(Answer::has_notes)) {
        report.error(
            "",
            "unfit",
            "this form's result has no room for notes or Elaborate",
        );
    }
    if report.has_errors() {
        Err(report.take_errors())
    } else {
        Ok(Response::answered(form, answers, note, elaborate))
    }
}

fn answer(
    given: Given,
    question: &Question,
    switch_kind: bool,
    path: &str,
    report: &mut Report,
) -> Answer {
    let mut look_up = |key: &str, values: Vec<&str>| {
        let found = question.options.find_values(&values);
        for (value, _) in values
            .iter()
            .zip(&found)
            .filter(|(_, index)| index.is_none())
        {
            report.error(
                format!("{path}.{key}"),
                "unknown_value",
                format!("{} is the value of no option", quote(value)),
            );
        }
        found
    };
    let mut selected: Vec<usize> = look_up(
        "values",
        given.values.iter().flatten().map(String::as_str).collect(),
    )
    .into_iter()
    .flatten()
    .collect();
    selected.sort_unstable();
    selected.dedup();
    let notes: Vec<(String, String)> = match given.option_notes {
        Some(OptionNotes::Listed(notes)) => notes
            .into_iter()
            .map(|note| (note.value, note.note))
            .collect(),
        Some(OptionNotes::ByValue(notes)) => notes.into_iter().collect(),
        None => Vec::new(),
    };
    let noted = look_up(
        "option_notes",
        notes.iter().map(|(value, _)| value.as_str()).collect(),
    );
    let option_notes = noted
        .into_iter()
        .zip(notes)
        .filter_map(|(index, (_, note))| index.zip(filled(Some(note))))
        .collect();
    let (kind, text) = (
        given.kind.unwrap_or(question.kind),
        filled(given.text).map(|text| question.tidy(&text)),
    );
    let answered = !selected.is_empty()
        || text.is_some()
        || (kind == Kind::Multi && given.answered == Some(true));
    let may_switch = kind == question.kind || (switch_kind && question.can_switch_kind());
    let checked = if may_switch {
        question.check(kind, selected.len(), text.as_deref(), answered)
    } else {
        Err(crate::form::ValidationError::WrongKind)
    };
    checked.err().into_iter().for_each(|error| {
        report.error(
            path,
            "unfit",
            format!("the question {} {error}", quote(&question.id)),
        );
    });
    Answer {
        kind,
        answered,
        selected,
        text,
        redacted: false,
        defaulted: false,
        note: filled(given.note),
        option_notes,
    }
}
