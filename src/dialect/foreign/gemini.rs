//! Gemini CLI's `ask_user`.

use serde_json::{Map, Value, json};

use super::Tool;
use super::spill::{all_notes, error, joined, lines};
use crate::dialect::definition::{flag, list, object, one_of, text};
use crate::dialect::strict::{Strict, too_long};
use crate::dialect::vocabulary::Field;
use crate::form::{Form, Kind, Response};

pub(super) const TOOL: Tool = Tool {
    name: "ask_user",
    advice: "A choice has 2 to 4 options.",
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let option = object(
        json!({"label": text(""), "description": text("")}),
        &["label", "description"],
    );
    let question = json!({
        "question": text(""), "header": text("Tab name, at most 12 characters"), "type": one_of(&["choice", "text", "yesno"]),
        "options": list(option, 2, Some(4)), "multiSelect": flag(), "placeholder": text(""),
    });
    object(
        json!({"questions": list(object(question, &["question", "header"]), 1, None)}),
        &["questions"],
    )
}

fn strict(strict: &mut Strict<'_>) {
    strict.option_counts(2..=4, "too_few_options", |question| {
        question.kind != Kind::Text
    });
    strict.each_question(Field::Header, "too_long", |question| {
        too_long(&question.header, 12)
    });
}

/// Without answers, the result is a sentence.
fn result(form: &Form, response: &Response) -> Value {
    let answers = response
        .pairs(form)
        .enumerate()
        .filter_map(|(at, (question, answer))| {
            let notes = all_notes(form, response, at)
                .into_iter()
                .map(|note| format!("Note: {note}"));
            Some((
                at.to_string(),
                lines(joined(question, answer).into_iter().chain(notes))?.into(),
            ))
        });
    error(form, response).map_or_else(
        || json!({"answers": answers.collect::<Map<String, Value>>()}),
        Value::from,
    )
}
