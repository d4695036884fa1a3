//! Claude Code's plans, which take three events.
//!
//! Only `PreToolUse` holds Claude Code's own dialog back, so the review is there. But an allow from it would return to the
//! mode before plan mode, which may be the one that bypasses permissions. Only `PermissionRequest` can name the mode.

use serde_json::{Value, json};

use super::call::HookCall;
use super::plan::{PlanDecision, Plans};

pub const TOOL: &str = "ExitPlanMode";
pub const REVIEW_EVENT: &str = "PreToolUse";
pub const PERMISSION_EVENT: &str = "PermissionRequest";
/// It comes only for a plan that was approved.
pub const DONE_EVENT: &str = "PostToolUse";

pub(super) fn serve(event: &str, call: &HookCall) -> Option<Value> {
    let plans = Plans::of(call)?;
    let input = &call.event["tool_input"];
    let mut output = match event {
        REVIEW_EVENT => review(&plans, input)?,
        PERMISSION_EVENT => allow_if_approved(&plans, input)?,
        DONE_EVENT => {
            plans.end_rounds();
            return None;
        }
        _ => return None,
    };
    output["hookEventName"] = event.into();
    Some(json!({"hookSpecificOutput": output}))
}

fn review(plans: &Plans<'_>, input: &Value) -> Option<Value> {
    Some(match plans.review(input["plan"].as_str(), true)? {
        PlanDecision::SentBack(report) => {
            json!({"permissionDecision": "deny", "permissionDecisionReason": report})
        }
        PlanDecision::Approved { notes } => json!({"additionalContext": notes?}),
    })
}

fn allow_if_approved(plans: &Plans<'_>, input: &Value) -> Option<Value> {
    let approval = plans.take_approval()?;
    if input["plan"] != approval.plan {
        return None;
    }
    let mode = if approval.accepts_edits {
        "acceptEdits"
    } else {
        "default"
    };
    // An allow counts only with an input. Whatever else the model put into its call was not on screen.
    let mut shown = json!({"plan": approval.plan});
    if let Some(path) = input.get("planFilePath") {
        shown["planFilePath"] = path.clone();
    }
    Some(json!({"decision": {
        "behavior": "allow",
        "updatedInput": shown,
        "updatedPermissions": [{"type": "setMode", "mode": mode, "destination": "session"}],
    }}))
}
