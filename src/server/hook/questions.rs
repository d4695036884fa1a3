//! Claude Code's questions: one hook asks its `AskUserQuestion`, and one adds late answers to a prompt.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::call::HookCall;
use crate::answers::{Outcome, Response, summary};
use crate::dialect::{self, Dialect};
use crate::form::{Form, Recipient};
use crate::server::late::take_late_answers;
use crate::store::Store;

pub const TOOL: &str = "AskUserQuestion";
pub const EVENT: &str = "PreToolUse";
pub const PROMPT_EVENT: &str = "UserPromptSubmit";
/// What Claude Code's own dialog gives for a question that was left blank.
const BLANK: &str = "[No preference]";

/// A server can't tell one of Claude Code's sessions from the next, so the session's transcript says which forms are its own.
pub(super) fn add_late_answers(call: &HookCall) -> Option<Value> {
    let transcript = Path::new(call.text("transcript_path")?);
    let answers = take_late_answers(&Store::locate().ok()?, transcript).ok()?;
    if answers.is_empty() {
        return None;
    }
    Some(json!({"hookSpecificOutput": {
        "hookEventName": PROMPT_EVENT,
        "additionalContext": answers.join("\n\n"),
    }}))
}

pub(super) fn ask(call: &HookCall) -> Option<Value> {
    let input = call.event["tool_input"].as_object()?;
    let json = serde_json::to_vec(input).ok()?;
    let mut form = dialect::read_as(&mut json.as_slice(), Dialect::Claude.into())
        .ok()?
        .form;
    form.send_secrets_to(|| Recipient::Agent(call.host.title().to_owned()));
    let completed = call.ask(form, Dialect::Claude).ok()?;
    decision(input, &completed.form, &completed.response)
}

fn decision(input: &Map<String, Value>, form: &Form, response: &Response) -> Option<Value> {
    let has_an_answer = response.answers.iter().any(|answer| answer.is_answered());
    let output = match response.outcome {
        Outcome::Submitted | Outcome::NeedsDiscussion if has_an_answer => json!({
            "hookEventName": EVENT,
            "permissionDecision": "allow",
            "updatedInput": input_with_answers(input, form, response)?,
        }),
        Outcome::Invalid | Outcome::Unavailable | Outcome::Aborted | Outcome::Pending => {
            return None;
        }
        // After an allow, Claude Code tells the model that the user has answered and that it may go on.
        _ => json!({
            "hookEventName": EVENT,
            "permissionDecision": "deny",
            "permissionDecisionReason": summary(form, response),
        }),
    };
    Some(json!({"hookSpecificOutput": output}))
}

fn input_with_answers(
    input: &Map<String, Value>,
    form: &Form,
    response: &Response,
) -> Option<Map<String, Value>> {
    let mut result = serde_json::to_value(Dialect::Claude.result(form, response)).ok()?;
    let given = result["answers"].as_object()?;
    let mut answers = Map::new();
    for (question, answer) in response.pairs(form) {
        let key = question.prompt_as_given();
        let words = match given.get(key).and_then(Value::as_str) {
            Some("") => "None of these",
            Some(words) => words,
            None if answer.is_skipped() => continue,
            None => BLANK,
        };
        answers.insert(key.to_owned(), words.into());
    }
    result["answers"] = answers.into();
    // The model can put answers into its own call, and those must not pass for the person's.
    let mut updated = input.clone();
    for key in ["answers", "annotations"] {
        updated.shift_remove(key);
        if let Some(value) = result.get_mut(key) {
            updated.insert(key.to_owned(), value.take());
        }
    }
    Some(updated)
}
