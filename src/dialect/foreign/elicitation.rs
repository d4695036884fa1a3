//! An MCP elicitation in form mode.

use serde_json::{Map, Value, json};

use super::Tool;
use super::spill::without_nulls;
use crate::dialect::definition::{list, object, one_of, text};
use crate::dialect::strict::Strict;
use crate::dialect::vocabulary::Field;
use crate::form::{Answer, Form, Kind, Outcome, Question, Response, summary};

const ADVICE: &str =
    "Each property is one question: a string, number, integer, boolean, enum, or array of an enum.";

pub(super) const TOOL: Tool = Tool {
    name: "elicit",
    advice: ADVICE,
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let requested = json!({"type": one_of(&["object"]), "properties": {"type": "object"}, "required": list(text(""), 0, None)});
    object(
        json!({"message": text(""), "requestedSchema": object(requested, &["type", "properties"])}),
        &["message", "requestedSchema"],
    )
}

fn strict(strict: &mut Strict<'_>) {
    strict.each_question(Field::Secret, "secret_in_form", |question| {
        question
            .secret
            .then(|| "a form must not ask for a secret; use a URL elicitation".to_owned())
    });
}

fn typed(question: &Question, answer: &Answer) -> Value {
    let chosen = answer
        .selected
        .iter()
        .map(|index| Value::from(question.options.get(*index).value()));
    let mut values = chosen.chain(answer.text.clone().map(Value::from));
    answer.typed_value(question).unwrap_or_else(|| {
        if answer.kind == Kind::Multi {
            values.collect()
        } else {
            values.next().into()
        }
    })
}

/// Content without a required key would break the schema, so it is no `accept`; the summary keeps what was entered.
fn result(form: &Form, response: &Response) -> Value {
    let answered = response.pairs(form).filter(|(_, answer)| answer.answered);
    let content: Map<String, Value> = answered
        .map(|(question, answer)| (question.id.clone(), typed(question, answer)))
        .collect();
    let (action, content) = match response.outcome {
        Outcome::Submitted => ("accept", Some(content)),
        Outcome::NeedsDiscussion | Outcome::Elaborate => ("decline", None),
        _ => ("cancel", None),
    };
    let has_notes = response.note.is_some() || response.answers.iter().any(Answer::has_notes);
    let says_all =
        matches!(response.outcome, Outcome::Submitted | Outcome::Cancelled) && !has_notes;
    without_nulls(
        json!({"action": action, "content": content, "_meta": (!says_all).then(|| json!({"asktty/summary": summary(form, response)}))}),
    )
}
