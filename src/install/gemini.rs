//! Gemini CLI, which gets the MCP server, and hooks for its plans.

use super::hooks::{HookEvent, Hooks};
use super::json_agents::{edit_entry, raise_timeout, set_command};
use super::jsonc;
use super::mcp_entry::{ARGUMENTS, LIMIT_SECONDS, plan_with_restart, settings_folder};
use super::plan::{InstallPlan, Operation, PlanHooks};
use crate::server::hook::gemini_plans;

pub const TRUST: &str = "Gemini CLI starts no MCP server in a folder that it doesn't trust; its /permissions changes that.";

/// Its timeouts are in milliseconds.
const PLAN_EVENTS: [HookEvent; 2] = [
    HookEvent {
        name: gemini_plans::REVIEW_EVENT,
        matcher: Some(gemini_plans::TOOL),
        timeout: 86_400_000,
        status: None,
    },
    HookEvent {
        name: gemini_plans::DONE_EVENT,
        matcher: Some(gemini_plans::TOOL),
        timeout: 30_000,
        status: None,
    },
];

pub fn plan(operation: Operation, plan_hooks: PlanHooks) -> Result<InstallPlan, String> {
    let path = settings_folder("GEMINI_CLI_HOME", "")?.join(".gemini/settings.json");
    let hooks = Hooks::of("gemini")?;
    let change = jsonc::change(path, |settings| {
        edit_entry(settings, "mcpServers", operation, |entry, program| {
            set_command(entry, program, ARGUMENTS);
            raise_timeout(entry, LIMIT_SECONDS * 1000);
        })?;
        match operation {
            Operation::Install => hooks.edit(settings, &PLAN_EVENTS, plan_hooks.operation()),
            Operation::Uninstall => hooks.clear(settings, &PLAN_EVENTS),
        }
    })?;
    let mut plan = plan_with_restart(vec![change], operation, "Gemini CLI");
    if operation == Operation::Install {
        plan.remarks.push(TRUST.to_owned());
    }
    Ok(plan)
}
