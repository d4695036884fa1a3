//! Claude Code's PreToolUse hook for `AskUserQuestion`. No output leaves the question to Claude Code's own dialog.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::dialect::{self, Dialect};
use crate::driver::Completed;
use crate::form::{Outcome, summary};
use crate::route::{AskOptions, Route};
use crate::store::StoreOptions;

pub const TOOL: &str = "AskUserQuestion";
pub const EVENT: &str = "PreToolUse";

/// Asks the event's question, and returns what the hook is to print.
pub fn claude(event: &Map<String, Value>, route: Route, options: AskOptions) -> Option<Value> {
    let is_ours = *event.get("tool_name")? == TOOL
        && event
            .get("hook_event_name")
            .is_none_or(|name| name == EVENT);
    let input = event.get("tool_input").filter(|_| is_ours)?.as_object()?;
    let route = if route == Route::Auto {
        Route::away_from_here()?
    } else {
        route
    };
    let form = dialect::read_as(
        &mut serde_json::to_vec(input).ok()?.as_slice(),
        Dialect::Claude,
        false,
    )
    .ok()?
    .form;
    let ask = options.prepare(Arc::new(form)).ok()?;
    let store_options = StoreOptions {
        dialect: Dialect::Claude,
        asker: Some("Claude Code".to_owned()),
        ..options.store_options
    };
    decision(
        input,
        &crate::route::deliver(ask, route, Some(store_options), options.popup).0,
    )
}

fn decision(input: &Map<String, Value>, Completed { form, response }: &Completed) -> Option<Value> {
    let output = match response.outcome {
        Outcome::Submitted | Outcome::NeedsDiscussion
            if response.answers.iter().any(|answer| answer.answered) =>
        {
            let mut result = serde_json::to_value(Dialect::Claude.result(form, response)).ok()?;
            let answers = result["answers"].as_object_mut()?.values_mut();
            answers
                .filter(|words| **words == "")
                .for_each(|words| *words = "None of these".into());
            // The model can put answers into its own call, and those must not pass for the person's.
            let mut updated = input.clone();
            for key in ["answers", "annotations"] {
                updated.shift_remove(key);
                updated.extend(
                    result
                        .get_mut(key)
                        .map(|value| (key.to_owned(), value.take())),
                );
            }
            json!({"hookEventName": EVENT, "permissionDecision": "allow", "updatedInput": updated})
        }
        Outcome::Invalid | Outcome::Unavailable | Outcome::Aborted | Outcome::Pending => {
            return None;
        }
        // After an allow, Claude Code tells the model that the user has answered and that it may go on.
        _ => {
            json!({"hookEventName": EVENT, "permissionDecision": "deny", "permissionDecisionReason": summary(form, response)})
        }
    };
    Some(json!({"hookSpecificOutput": output}))
}
