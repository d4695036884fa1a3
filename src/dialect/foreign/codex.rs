//! Codex's `request_user_input`.

use serde_json::{Map, Value, json};

use super::spill::{all_notes, error, without_nulls};
use super::{Tool, claude};
use crate::dialect::definition::{list, object, text};
use crate::dialect::strict::Strict;
use crate::form::{Form, Response};

pub(super) const TOOL: Tool = Tool {
    name: "request_user_input",
    advice: claude::ADVICE,
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let option = object(
        json!({"label": text("1 to 5 words"), "description": text("What choosing it means")}),
        &["label", "description"],
    );
    let question = json!({
        "id": text("The key of its answer"), "header": text("Tab name, at most 12 characters"), "question": text(""),
        "options": list(option, 1, None),
    });
    object(
        json!({"questions": list(object(question, &["id", "header", "question", "options"]), 1, None)}),
        &["questions"],
    )
}

/// Its other limits are only advice.
fn strict(strict: &mut Strict<'_>) {
    strict.option_counts(1..=usize::MAX, "no_options", |_| true);
}

fn result(form: &Form, response: &Response) -> Value {
    let answers = response.pairs(form).enumerate().map(|(at, (question, answer))| {
        let notes = all_notes(form, response, at).into_iter().map(|note| format!("user_note: {note}"));
        (question.id.clone(), json!({"answers": answer.words(question).into_iter().chain(notes).collect::<Value>()}))
    });
    without_nulls(
        json!({"answers": answers.collect::<Map<String, Value>>(), "error": error(form, response)}),
    )
}
