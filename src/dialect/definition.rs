//! The tool as a model sees it.

use serde::Serialize;
use serde_json::{Value, json};

use super::schema::{array, boolean, described, object, one_of, string};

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
            guidance: guidance(name),
            input_schema,
        }
    }

    /// For MCP. Hosts put a prefix before a server's tools, and in Gemini CLI the bare name is that of another tool.
    #[cfg(feature = "mcp")]
    pub fn without_own_name(self) -> Self {
        Self {
            guidance: guidance("this tool"),
            ..self
        }
    }

    /// For a host that has only the description to put the guidance in.
    pub fn whole_description(&self) -> String {
        let mut lines = vec![self.description.as_str()];
        lines.extend(self.guidance.iter().map(String::as_str));
        lines.join("\n")
    }

    pub fn for_model(&self) -> Value {
        json!({
            "name": self.name,
            "description": self.whole_description(),
            "input_schema": self.input_schema,
        })
    }
}

fn guidance(name: &str) -> Vec<String> {
    vec![
        format!(
            "Use {name} only for what context can't settle: a preference that changes the result, or a step that is hard to undo."
        ),
        format!("Don't use {name} for what you can look up, for routine details, or to reconfirm."),
        format!("A blank, a cancel or a timeout from {name} is never approval."),
    ]
}

/// The fields that a model needs most. The reader takes the others too.
pub(super) fn native_schema() -> Value {
    let option = json!({
        "label": string(),
        "description": described("Its trade-off"),
        "preview": described("Markdown: code or a mock-up to compare"),
        "recommended": boolean(),
    });
    let question = json!({
        "id": string(),
        "header": described("Short tab name"),
        "prompt": described("Markdown"),
        "kind": one_of(&["single", "multi", "text"]),
        "options": array(object(option, &["label"]), 0, None),
        "default": described("A label or text to prefill"),
        "required": boolean(),
        "when": {"type": "object", "description": "Ask only if {earlier id: label or labels} was chosen"},
    });
    let questions = array(object(question, &["prompt"]), 1, None);
    object(
        json!({
            "title": string(),
            "intro": described("Markdown: what you found"),
            "questions": questions,
        }),
        &["questions"],
    )
}
