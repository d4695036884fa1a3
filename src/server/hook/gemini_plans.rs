//! Gemini CLI's plans. Its hooks can refuse a call but not allow one, so after an approval its own dialog asks for the mode.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::call::HookCall;
use super::plan::{PlanDecision, Plans};
use crate::config::variable;

pub const TOOL: &str = "exit_plan_mode";
pub const REVIEW_EVENT: &str = "BeforeTool";
/// Only this one can add words to the call's result. It comes for a rejected plan too.
pub const DONE_EVENT: &str = "AfterTool";

pub(super) fn serve(event: &str, call: &HookCall) -> Option<Value> {
    let plans = Plans::of(call)?;
    match event {
        REVIEW_EVENT => match plans.review(read_plan(call).as_deref(), false)? {
            PlanDecision::SentBack(report) => Some(json!({"decision": "deny", "reason": report})),
            PlanDecision::Approved { .. } => None,
        },
        DONE_EVENT => {
            if was_approved(call) {
                plans.end_rounds();
            }
            let notes = plans.take_approval()?.notes?;
            let output = json!({"hookEventName": DONE_EVENT, "additionalContext": notes});
            Some(json!({"hookSpecificOutput": output}))
        }
        _ => None,
    }
}

/// The name counts from the project if that leads into the folder of plans, and otherwise from that folder.
fn read_plan(call: &HookCall) -> Option<String> {
    let name = call.event["tool_input"]["plan_filename"].as_str()?.trim();
    let folder = fs::canonicalize(variable("GEMINI_PLANS_DIR")?).ok()?;
    let path = [Path::new(call.text("cwd")?), &folder]
        .into_iter()
        .filter_map(|start| start.join(name).canonicalize().ok())
        .find(|path| path.starts_with(&folder) && path.is_file())?;
    fs::read_to_string(path).ok()
}

fn was_approved(call: &HookCall) -> bool {
    let shown = call.event["tool_response"]["returnDisplay"].as_str();
    shown.is_some_and(|shown| shown.starts_with("Plan approved"))
}
