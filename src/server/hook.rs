//! Claude Code's PreToolUse hook for `AskUserQuestion`. No output leaves the question to Claude Code's own dialog.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::dialect::{self, Dialect};
use crate::driver::OpenForm;
use crate::form::{Form, Outcome, Recipient, Response, summary};
use crate::route::{AskOptions, Caller, Route, deliver_to};
use crate::store::StoreOptions;

pub const TOOL: &str = "AskUserQuestion";
pub const EVENT: &str = "PreToolUse";
const ASKER: &str = "Claude Code";
/// What Claude Code's own dialog gives for a question that was left blank.
const BLANK: &str = "[No preference]";

/// Asks the event's question, and returns what the hook is to print.
pub fn claude(event: &Map<String, Value>, route: Route, options: AskOptions) -> Option<Value> {
    let is_before_use = event
        .get("hook_event_name")
        .is_none_or(|name| name == EVENT);
    if *event.get("tool_name")? != TOOL || !is_before_use {
        return None;
    }
    let input = event.get("tool_input")?.as_object()?;
    let device = options.overrides.tty.as_deref();
    let destination = route.destination(Caller::Hook, device).ok()?;
    let json = serde_json::to_vec(input).ok()?;
    let mut form = dialect::read_as(&mut json.as_slice(), Dialect::Claude.into())
        .ok()?
        .form;
    form.send_secrets_to(|| Recipient::Agent(ASKER.to_owned()));
    let content = options.content_for(Arc::new(form));
    let open = OpenForm::new(&content, None).ok()?;
    let store_options = StoreOptions {
        dialect: Dialect::Claude,
        asker: Some(ASKER.to_owned()),
        ..options.store_options
    };
    let completed = deliver_to(
        open,
        content,
        destination,
        Some(store_options),
        options.popup,
    );
    decision(input, &completed.form, &completed.response)
}

fn decision(input: &Map<String, Value>, form: &Form, response: &Response) -> Option<Value> {
    let has_an_answer = response.answers.iter().any(|answer| answer.answered);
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
            None if answer.skipped => continue,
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
