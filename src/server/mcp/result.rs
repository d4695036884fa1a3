//! A form's result as a tool's: the summary as text, and the whole as structured content.

use rmcp::model::{CallToolResponse, CallToolResult, ContentBlock};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::output::StructuredContent;
use crate::answers::{Outcome, Response};
use crate::dialect::{native, review_result};
use crate::form::Form;
use crate::server::late::{STAYS_OPEN, WAIT_TOOL};

pub fn tool_result(form: &Form, response: &Response) -> serde_json::Result<CallToolResponse> {
    if form.review.is_some() {
        result_in_shape(&review_result(form, response), response)
    } else {
        result_in_shape(&native::result_shape(form, response), response)
    }
}

fn result_in_shape(
    result: &impl Serialize,
    response: &Response,
) -> serde_json::Result<CallToolResponse> {
    if response.outcome != Outcome::Pending {
        return tool_result_from(result);
    }
    // A pending result has no answers, so its tree is small.
    let mut result = serde_json::to_value(result)?;
    let summary = result["summary"].as_str().unwrap_or_default();
    let id = response.id.as_deref().unwrap_or_default();
    result["summary"] = json!(format!(
        r#"{summary} {STAYS_OPEN}{id}. Call {WAIT_TOOL} with {{"id": "{id}"}} now, and don't ask again."#
    ));
    tool_result_from(&result)
}

/// As `tool_result`, for a host that may give its model only the text. The summary has no secrets, so they follow it.
pub fn text_only_result(form: &Form, response: &Response) -> serde_json::Result<CallToolResponse> {
    let mut secrets = Vec::new();
    for (question, answer) in response.pairs(form) {
        if question.secret
            && let Some(text) = answer.text()
        {
            let id = &question.id;
            secrets.push(format!("The secret for [{id}], not to be repeated: {text}"));
        }
    }
    if secrets.is_empty() {
        return tool_result(form, response);
    }
    with_texts(&native::result_shape(form, response), secrets)
}

/// They go into both parts, since some hosts give their model only the one, and some only the other.
pub fn add_late_answers(result: &mut CallToolResult, texts: Vec<String>) {
    if texts.is_empty() {
        return;
    }
    if let Some(StructuredContent(mut object)) = StructuredContent::detach_from(result) {
        // The object may be too large to parse again, so it is opened at its closing brace.
        object.pop();
        object += &format!(r#","late_answers":{}}}"#, json!(texts));
        StructuredContent(object).attach_to(result);
    }
    result
        .content
        .extend(texts.into_iter().map(ContentBlock::text));
}

#[derive(Deserialize)]
struct ResultOverview {
    outcome: String,
    summary: String,
}

/// `result` is in the shape that `ask` or `review --json` prints.
pub fn tool_result_from(result: &impl Serialize) -> serde_json::Result<CallToolResponse> {
    with_texts(result, Vec::new())
}

/// The texts follow the summary.
fn with_texts(result: &impl Serialize, texts: Vec<String>) -> serde_json::Result<CallToolResponse> {
    let json = serde_json::to_string(result)?;
    let overview: ResultOverview = serde_json::from_str(&json)?;
    let mut content = vec![ContentBlock::text(overview.summary)];
    content.extend(texts.into_iter().map(ContentBlock::text));
    let mut tool_result = if overview.outcome == Outcome::Invalid.name() {
        CallToolResult::error(content)
    } else {
        CallToolResult::success(content)
    };
    StructuredContent(json).attach_to(&mut tool_result);
    Ok(tool_result.into())
}
