//! The tool as a model sees it. No schema uses `oneOf`, `anyOf` or `$ref`, which some providers reject.

use serde::Serialize;
use serde_json::{Value, json};

#[derive(Clone, Debug, Serialize)]
pub struct Definition {
    pub name: &'static str,
    pub description: String,
    /// One line, for a host that lists its tools in the system prompt.
    pub snippet: String,
    /// When to ask and when not to. Each line names the tool, since hosts mix the lines of all tools.
    pub guidance: Vec<String>,
    pub input_schema: Value,
}

impl Definition {
    pub(super) fn new(name: &'static str, advice: &str, input_schema: Value) -> Self {
        Self {
            name,
            description: format!("Ask the user in a dialog, and wait for the answer. {advice}"),
            snippet: "Ask the user to choose or to fill in, when context can't settle it"
                .to_owned(),
            guidance: vec![
                format!(
                    "Use {name} only for what context can't settle: a preference that changes the result, or a step that is hard to undo."
                ),
                format!(
                    "Don't use {name} for what you can look up, for routine details, or to reconfirm."
                ),
                format!("A blank, a cancel or a timeout from {name} is never approval."),
            ],
            input_schema,
        }
    }

    /// For a host that has only the description to put the guidance in.
    pub fn whole_description(&self) -> String {
        [std::slice::from_ref(&self.description), &self.guidance]
            .concat()
            .join("\n")
    }

    pub fn for_model(&self) -> Value {
        json!({"name": self.name, "description": self.whole_description(), "input_schema": self.input_schema})
    }
}

pub(super) fn text(description: &str) -> Value {
    if description.is_empty() {
        json!({"type": "string"})
    } else {
        json!({"type": "string", "description": description})
    }
}

pub(super) fn flag() -> Value {
    json!({"type": "boolean"})
}

pub(super) fn one_of(words: &[&str]) -> Value {
    json!({"type": "string", "enum": words})
}

pub(super) fn list(items: Value, least: usize, most: Option<usize>) -> Value {
    super::foreign::without_nulls(
        json!({"type": "array", "items": items, "minItems": (least > 0).then_some(least), "maxItems": most}),
    )
}

pub(super) fn object(properties: Value, required: &[&str]) -> Value {
    match required {
        [] => json!({"type": "object", "properties": properties}),
        _ => json!({"type": "object", "properties": properties, "required": required}),
    }
}

/// The fields that a model needs most. The reader takes the others too.
pub(super) fn native_schema() -> Value {
    let option = json!({
        "label": text(""), "description": text("Its trade-off"), "preview": text("Markdown: code or a mock-up to compare"),
        "recommended": flag(),
    });
    let question = json!({
        "id": text(""), "header": text("Short tab name"), "prompt": text("Markdown"), "kind": one_of(&["single", "multi", "text"]),
        "options": list(object(option, &["label"]), 0, None), "default": text("A label or text to prefill"), "required": flag(),
    });
    let questions = list(object(question, &["prompt"]), 1, None);
    object(
        json!({"title": text(""), "intro": text("Markdown: what you found"), "questions": questions}),
        &["questions"],
    )
}
