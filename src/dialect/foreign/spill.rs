//! A result must not swallow what the person entered. What a shape has no field for goes into its nearest text.

use serde_json::Value;

use crate::form::{Answer, Form, Kind, Outcome, Question, Response, summary};

const ELABORATE: &str = "The user has not decided yet. Address their notes first, then ask again only the questions concerned.";

/// Other tools leave out the keys that they have nothing for.
pub fn without_nulls(mut object: Value) -> Value {
    object
        .as_object_mut()
        .into_iter()
        .for_each(|object| object.retain(|_, value| !value.is_null()));
    object
}

pub fn lines(parts: impl IntoIterator<Item = String>) -> Option<String> {
    parts
        .into_iter()
        .reduce(|text, line| format!("{text}\n{line}"))
}

pub fn option_note(question: &Question, answer: &Answer, index: usize) -> String {
    let chosen = if answer.selected.binary_search(&index).is_ok() {
        ""
    } else {
        " (not chosen)"
    };
    format!(
        "On \"{}\"{chosen}: {}",
        question.options.get(index).label(),
        answer.option_notes[&index]
    )
}

/// The notes on a question and on its options.
pub fn question_notes(question: &Question, answer: &Answer) -> impl Iterator<Item = String> {
    answer.note.clone().into_iter().chain(
        answer
            .option_notes
            .keys()
            .map(|index| option_note(question, answer, *index)),
    )
}

pub fn elaborate(response: &Response) -> Option<String> {
    (response.outcome == Outcome::Elaborate).then(|| ELABORATE.to_owned())
}

/// The form's note, for a shape whose only texts belong to questions. It goes with the last one.
pub fn form_note(response: &Response, question: usize) -> Option<String> {
    response
        .note
        .as_ref()
        .filter(|_| question + 1 == response.answers.len())
        .map(|note| format!("On the whole form: {note}"))
}

/// All that there is to say with one question, for a shape with no other room.
pub fn all_notes(form: &Form, response: &Response, at: usize) -> Vec<String> {
    let elaborate = elaborate(response).filter(|_| at + 1 == response.answers.len());
    question_notes(&form.questions[at], &response.answers[at])
        .chain(form_note(response, at))
        .chain(elaborate)
        .collect()
}

/// The labels and the typed text as one string; `None` for a blank.
pub fn joined(question: &Question, answer: &Answer) -> Option<String> {
    answer.answered.then(|| answer.words(question).join(", "))
}

/// The preview of a single's chosen option, which some tools echo.
pub fn chosen_preview(question: &Question, answer: &Answer) -> Option<String> {
    question
        .options
        .get(
            *answer
                .selected
                .first()
                .filter(|_| answer.kind == Kind::Single)?,
        )
        .preview()
        .map(Into::into)
}

/// Why there are no answers, for a shape that has no field to say it.
pub fn error(form: &Form, response: &Response) -> Option<String> {
    (!response.outcome.has_answers()).then(|| summary(form, response))
}

/// As `error`, for a shape that does have a way to say "cancelled".
pub fn error_beyond_cancel(form: &Form, response: &Response) -> Option<String> {
    error(form, response).filter(|_| response.outcome != Outcome::Cancelled)
}
