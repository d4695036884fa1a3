//! The tool `request_review`, which the MCP server and pi share.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::form::{Issue, limits, quote};
use crate::route::review::{ReviewRequest, WorkSource};

pub const REVIEW_TOOL: &str = "request_review";

pub fn definition() -> Value {
    let text = |description: &str| json!({"type": "string", "description": description});
    json!({
        "name": REVIEW_TOOL,
        "description": "Have the user review a plan, a document, a source file or a unified diff, line by line. \
            Give either `text` or `path`. The outcome is `approved` or `changes_requested`, with their notes on lines. \
            Nothing else is approval. After changes, ask again under the same `name`.",
        "snippet": "Have the user review a plan, a file or a diff, and get their notes and verdict",
        "input_schema": {"type": "object", "properties": {
            "text": text("Markdown, or a unified diff."),
            "path": text("A file to review, in place of `text`."),
            "title": text("What to call it."),
            "name": text("Reviews of one name are rounds: the user sees what has changed since the last."),
        }},
    })
}

/// Some models fill in every field, so a blank one counts as left out.
fn given(arguments: &Value, field: &str) -> Result<Option<String>, Issue> {
    match &arguments[field] {
        Value::Null => Ok(None),
        Value::String(text) if text.trim().is_empty() => Ok(None),
        Value::String(text) => Ok(Some(text.clone())),
        _ => Err(Issue::new(field, "usage", "wanted a string")),
    }
}

/// A pipe or a device might never end, and /dev/stdin is the host's line to us.
fn file(path: String) -> Result<WorkSource, Issue> {
    let problem = match std::fs::metadata(&path) {
        Err(error) => error.to_string(),
        Ok(file) if !file.is_file() => "it is not a file".to_owned(),
        Ok(file) if file.len() > limits::INPUT_BYTES => "it is too large".to_owned(),
        Ok(_) => return Ok(WorkSource::File(PathBuf::from(path))),
    };
    let message = format!("{}: {problem}", quote(&path));
    Err(Issue::new("path", "unreadable", message))
}

pub fn read_request(arguments: &Value) -> Result<ReviewRequest, Issue> {
    let source = match (given(arguments, "text")?, given(arguments, "path")?) {
        (Some(text), None) => WorkSource::Text(text),
        (None, Some(path)) => file(path)?,
        _ => return Err(Issue::new("", "usage", "give either `text` or `path`")),
    };
    request_for(source, arguments)
}

/// With the `title` and the `name` among these arguments.
pub fn request_for(source: WorkSource, arguments: &Value) -> Result<ReviewRequest, Issue> {
    Ok(ReviewRequest {
        title: given(arguments, "title")?,
        name: given(arguments, "name")?,
        ..ReviewRequest::new(source)
    })
}
