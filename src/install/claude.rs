//! Claude Code, which gets the MCP server, a slash command, and hooks for its questions, its plans and late answers.

use std::path::Path;

use super::hooks::{HookEvent, Hooks};
use super::json_agents::{change_entry, raise_timeout, set_command};
use super::jsonc;
use super::mcp_entry::{LIMIT_SECONDS, plan_with_restart, settings_folder};
use super::plan::{FileChange, InstallPlan, Operation, PlanHooks, read_if_present};
use crate::server::hook::{changes, claude_plans, questions};

/// After two minutes, Claude Code moves a call to the background and the model goes on without the answer.
const ARGUMENTS: [&str; 3] = ["mcp", "--wait", "110"];
pub const CONFINEMENTS: &str = "Its background sessions have no tmux, so they need `asktty inbox`. Commands in its sandbox may reach neither.";

const SECONDS_FOR_A_PERSON: u64 = 86_400;
const SECONDS_OTHERWISE: u64 = 30;
const REVIEW_STATUS: &str = "Waiting for your review in asktty";

const QUESTION_EVENTS: [HookEvent; 2] = [
    HookEvent {
        name: questions::EVENT,
        matcher: Some(questions::TOOL),
        timeout: SECONDS_FOR_A_PERSON,
        status: Some("Waiting for your answer in asktty"),
    },
    HookEvent {
        name: questions::PROMPT_EVENT,
        matcher: None,
        timeout: SECONDS_OTHERWISE,
        status: None,
    },
];

const PLAN_EVENTS: [HookEvent; 3] = [
    HookEvent {
        name: claude_plans::REVIEW_EVENT,
        matcher: Some(claude_plans::TOOL),
        timeout: SECONDS_FOR_A_PERSON,
        status: Some(REVIEW_STATUS),
    },
    HookEvent {
        name: claude_plans::PERMISSION_EVENT,
        matcher: Some(claude_plans::TOOL),
        timeout: SECONDS_OTHERWISE,
        status: None,
    },
    HookEvent {
        name: claude_plans::DONE_EVENT,
        matcher: Some(claude_plans::TOOL),
        timeout: SECONDS_OTHERWISE,
        status: None,
    },
];

const COMMAND_EVENTS: [HookEvent; 1] = [HookEvent {
    name: changes::EVENT,
    matcher: Some(changes::COMMAND),
    timeout: SECONDS_FOR_A_PERSON,
    status: Some(REVIEW_STATUS),
}];

/// By this line the command's file is known to be ours.
const COMMAND_MARK: &str =
    "# Written by `asktty install claude`, which also replaces and removes it.";

pub fn plan(operation: Operation, plan_hooks: PlanHooks) -> Result<InstallPlan, String> {
    let servers_file = settings_folder("CLAUDE_CONFIG_DIR", "")?.join(".claude.json");
    let servers = change_entry(servers_file, "mcpServers", operation, |entry, program| {
        entry.insert("type".to_owned(), "stdio".into());
        set_command(entry, program, ARGUMENTS);
        raise_timeout(entry, LIMIT_SECONDS * 1000);
    })?;
    let folder = settings_folder("CLAUDE_CONFIG_DIR", ".claude")?;
    let commands = folder.join("commands");
    let command_file = commands.join(format!("{}.md", changes::COMMAND));
    let command = change_command(&command_file, operation)?;
    let for_command = match command {
        Some(_) => Operation::Install,
        None => Operation::Uninstall,
    };
    let hooks = Hooks::of("claude")?;
    let settings = jsonc::change(folder.join("settings.json"), |settings| match operation {
        Operation::Install => {
            hooks.edit(settings, &QUESTION_EVENTS, operation)?;
            hooks.edit(settings, &PLAN_EVENTS, plan_hooks.operation())?;
            hooks.edit(settings, &COMMAND_EVENTS, for_command)
        }
        Operation::Uninstall => {
            hooks.clear(settings, &QUESTION_EVENTS)?;
            hooks.clear(settings, &PLAN_EVENTS)?;
            hooks.clear(settings, &COMMAND_EVENTS)
        }
    })?;
    let mut plan = plan_with_restart(vec![servers, settings], operation, "Claude Code");
    match (command, operation) {
        (Some(command), _) => plan.changes.push(command),
        (None, Operation::Install) => plan.remarks.push(format!(
            "{} is not asktty's, so it stays, and /{} opens no review.",
            command_file.display(),
            changes::COMMAND
        )),
        (None, Operation::Uninstall) => {}
    }
    Ok(plan)
}

/// `None` if the user has a command of that name.
fn change_command(path: &Path, operation: Operation) -> Result<Option<FileChange>, String> {
    let before = read_if_present(path)?;
    if before
        .as_ref()
        .is_some_and(|text| !text.contains(COMMAND_MARK))
    {
        return Ok(None);
    }
    Ok(Some(FileChange {
        path: path.to_owned(),
        before,
        after: (operation == Operation::Install).then(command_text),
        is_ours: true,
    }))
}

/// The hook opens the review, and adds its result to this prompt.
fn command_text() -> String {
    format!(
        "---
{COMMAND_MARK}
description: Review the working tree's changes, and send your notes
argument-hint: \"[revision]\"
disable-model-invocation: true
---
I have reviewed the working tree's changes. My verdict and notes come with this message, as a hook's context.
If they don't, do nothing but tell me to run `asktty doctor`.
"
    )
}
