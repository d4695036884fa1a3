//! Claude Code's slash command for the working tree's changes. The review opens before the model is called.

use serde_json::{Value, json};

use super::call::HookCall;
use crate::answers::{Outcome, summary};
use crate::driver::Completed;
use crate::route::review::{Baseline, ReviewRequest, WorkSource};

pub const COMMAND: &str = "ask-review";
pub const EVENT: &str = "UserPromptExpansion";

/// Without a verdict the command is stopped, and the person is told why.
pub(super) fn review(call: &HookCall) -> Option<Value> {
    if call.text("command_name")? != COMMAND {
        return None;
    }
    let revision = call.text("command_args").map(str::trim);
    let revision = revision.filter(|revision| !revision.is_empty());
    let request = ReviewRequest {
        name: Some(format!("changes of session {}", call.text("session_id")?)),
        baseline: Baseline::LastRoundUnlessApproved,
        ..ReviewRequest::new(WorkSource::Git(revision.map(str::to_owned)))
    };
    Some(match call.review(&request).and_then(report) {
        Ok(report) => {
            json!({"hookSpecificOutput": {"hookEventName": EVENT, "additionalContext": report}})
        }
        Err(why) => json!({"decision": "block", "reason": format!("asktty: {why}")}),
    })
}

fn report(Completed { form, response, .. }: Completed) -> Result<String, String> {
    if response.verdict(&form).is_some() {
        return Ok(summary(&form, &response));
    }
    let ending = match response.outcome {
        Outcome::Cancelled => "the review was cancelled",
        Outcome::TimedOut => "the review's deadline passed",
        _ => "the review was interrupted",
    };
    Err(response.reason.unwrap_or_else(|| ending.to_owned()))
}
