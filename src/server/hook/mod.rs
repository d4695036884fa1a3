//! The hooks of Claude Code and Gemini CLI. A hook that prints nothing leaves the matter to the agent's own dialog.

mod call;
pub mod changes;
pub mod claude_plans;
pub mod gemini_plans;
mod plan;
pub mod questions;
mod withdrawal;

use serde_json::Value;

pub use call::{HookCall, HookHost};

/// Returns what the hook is to print.
pub fn serve(call: &HookCall) -> Option<Value> {
    match call.host {
        HookHost::Claude => claude(call),
        HookHost::Gemini => gemini(call),
    }
}

fn claude(call: &HookCall) -> Option<Value> {
    match (call.text("hook_event_name"), call.text("tool_name")) {
        (Some(questions::PROMPT_EVENT), _) => questions::add_late_answers(call),
        (Some(questions::EVENT) | None, Some(questions::TOOL)) => questions::ask(call),
        (Some(changes::EVENT), _) => changes::review(call),
        (Some(event), Some(claude_plans::TOOL)) => claude_plans::serve(event, call),
        _ => None,
    }
}

fn gemini(call: &HookCall) -> Option<Value> {
    match (call.text("hook_event_name"), call.text("tool_name")) {
        (Some(event), Some(gemini_plans::TOOL)) => gemini_plans::serve(event, call),
        _ => None,
    }
}
