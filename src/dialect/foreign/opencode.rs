//! opencode's `question`.

use serde_json::{Value, json};

use super::spill::{all_notes, error, without_nulls};
use super::{Tool, claude};
use crate::dialect::definition::{flag, list, object, text};
use crate::form::{Form, Response};

/// It has no limits beyond advice.
pub(super) const TOOL: Tool = Tool {
    name: "question",
    advice: claude::ADVICE,
    schema,
    strict: |_| {},
    result,
};

fn schema() -> Value {
    let option = object(
        json!({"label": text("1 to 5 words"), "description": text("What choosing it means")}),
        &["label", "description"],
    );
    let question = json!({"question": text(""), "header": text("Tab name, at most 30 characters"), "options": list(option, 0, None), "multiple": flag()});
    object(
        json!({"questions": list(object(question, &["question", "header", "options"]), 1, None)}),
        &["questions"],
    )
}

fn result(form: &Form, response: &Response) -> Value {
    let answers = response
        .pairs(form)
        .enumerate()
        .map(|(at, (question, answer))| {
            let notes = all_notes(form, response, at)
                .into_iter()
                .map(|note| format!("Note: {note}"));
            answer
                .words(question)
                .into_iter()
                .chain(notes)
                .collect::<Value>()
        });
    without_nulls(json!({"answers": answers.collect::<Value>(), "error": error(form, response)}))
}
