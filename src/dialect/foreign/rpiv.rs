//! `ask_user_question` of @juicesharp/rpiv-ask-user-question.

use serde_json::{Value, json};

use super::spill::{chosen_preview, elaborate, joined, lines, question_notes, without_nulls};
use super::{Tool, claude};
use crate::dialect::strict::{Strict, reserved, too_long};
use crate::dialect::vocabulary::Field;
use crate::form::{Answer, Form, Kind, Outcome, Question, Response};

pub(super) const TOOL: Tool = Tool {
    name: "ask_user_question",
    advice: claude::ADVICE,
    schema: || claude::schema(4, 16, false),
    strict,
    result,
};

/// Our codes with the tool's, in the order that it checks them.
const ERRORS: [(&str, &str); 7] = [
    ("no_questions", "no_questions"),
    ("too_many_questions", "too_many_questions"),
    ("duplicate_question", "duplicate_question"),
    ("no_options", "empty_options"),
    ("too_few_options", "empty_options"),
    ("reserved_label", "reserved_label"),
    ("duplicate_option", "duplicate_option_label"),
];

fn strict(strict: &mut Strict<'_>) {
    strict.question_count(4);
    strict.distinct(Field::Prompt, "duplicate_question", |question| {
        &question.prompt
    });
    strict.option_counts(2..=4, "too_few_options", |_| true);
    strict.each_question(Field::Header, "too_long", |question| {
        too_long(&question.header, 16)
    });
    strict.each_option("label", "too_long", |_, choice| {
        too_long(&choice.label(), 60)
    });
    strict.each_option("label", "reserved_label", |_, choice| {
        ["Other", "Type something.", "Next"]
            .contains(&choice.label().as_str())
            .then(|| reserved(choice))
    });
}

fn answer_shape(index: usize, question: &Question, answer: &Answer) -> Value {
    let is_multi = answer.kind == Kind::Multi && answer.answered;
    let kind = match answer.selected.is_empty() {
        _ if is_multi => "multi",
        true => "custom",
        false => "option",
    };
    let mut shape = without_nulls(json!({
        "questionIndex": index, "question": question.prompt_as_given(), "kind": kind, "selected": is_multi.then(|| answer.words(question)),
        "notes": lines(question_notes(question, answer)), "preview": chosen_preview(question, answer),
    }));
    shape["answer"] = joined(question, answer).filter(|_| !is_multi).into();
    shape
}

fn result(form: &Form, response: &Response) -> Value {
    let entered = response
        .pairs(form)
        .enumerate()
        .filter(|(_, (_, answer))| answer.answered || answer.has_notes());
    let known = ERRORS
        .iter()
        .find(|error| response.issues.iter().any(|issue| issue.code == error.0))
        .map(|error| error.1);
    let error = match response.outcome {
        Outcome::Unavailable => Some("no_ui"),
        _ => known.or(response.issues.first().map(|issue| issue.code.as_str())),
    };
    without_nulls(json!({
        "answers": entered.map(|(index, (question, answer))| answer_shape(index, question, answer)).collect::<Value>(),
        "cancelled": !response.outcome.has_answers(),
        "globalNote": lines(response.note.clone().into_iter().chain(elaborate(response))),
        "error": error,
    }))
}
