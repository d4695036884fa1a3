//! Claude Code, which gets the MCP server, and a hook that takes over its own question tool.

use serde_json::{Value, json};

use super::json_agents::{change_entry, raise_timeout, set_command};
use super::jsonc::{self, Object, within};
use super::mcp_entry::{LIMIT_SECONDS, NAME, plan_with_restart, settings_folder};
use super::plan::{Operation, Plan};
use super::program::this_program;
use crate::server::hook::{EVENT, TOOL};

/// After two minutes, Claude Code moves a call to the background and the model goes on without the answer.
const ARGUMENTS: [&str; 3] = ["mcp", "--wait", "110"];
const HOOK_SECONDS: u64 = 86_400;
const HOOK_WORDS: &str = " hook claude";

pub fn plan(operation: Operation) -> Result<Plan, String> {
    let servers_file = settings_folder("CLAUDE_CONFIG_DIR", "")?.join(".claude.json");
    let servers = change_entry(servers_file, "mcpServers", operation, |entry, program| {
        entry.insert("type".to_owned(), "stdio".into());
        set_command(entry, program, ARGUMENTS);
        raise_timeout(entry, LIMIT_SECONDS * 1000);
    })?;
    let program = this_program()?;
    let hooks_file = settings_folder("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json");
    let hooks = jsonc::change(hooks_file, |settings| {
        within(settings, "hooks", |events| {
            edit_hooks(events, &program, operation)
        })
    })?;
    Ok(plan_with_restart(
        vec![servers, hooks],
        operation,
        "Claude Code",
    ))
}

/// Each event has a list of groups, and each group a list of hooks.
fn edit_hooks(events: &mut Object, program: &str, operation: Operation) -> Result<(), String> {
    let before = match events.get(EVENT) {
        None => Vec::new(),
        Some(Value::Array(groups)) => groups.clone(),
        Some(_) => return Err(format!("`hooks.{EVENT}`: wanted a list")),
    };
    let mut groups = before.clone();
    match operation {
        Operation::Install => install_hook(&mut groups, program)?,
        Operation::Uninstall => remove_hooks(&mut groups, program),
    }
    if groups == before {
        return Ok(());
    }
    if groups.is_empty() {
        events.shift_remove(EVENT);
    } else {
        events.insert(EVENT.to_owned(), groups.into());
    }
    Ok(())
}

fn hooks_of(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

/// A hook of ours that is there already is brought up to date, and keeps its flags.
fn install_hook(groups: &mut Vec<Value>, program: &str) -> Result<(), String> {
    let quoted = shlex::try_quote(program).map_err(|error| error.to_string())?;
    let mut is_there = false;
    for hook in groups.iter_mut().filter_map(hooks_of).flatten() {
        let Some(command) = HookCommand::ours(hook, program) else {
            continue;
        };
        is_there = true;
        if !command.runs_this_program {
            hook["command"] = format!("{quoted}{HOOK_WORDS}{}", command.flags).into();
        }
        if let Value::Object(hook) = hook {
            raise_timeout(hook, HOOK_SECONDS);
        }
    }
    if !is_there {
        let hook = json!({
            "type": "command",
            "command": format!("{quoted}{HOOK_WORDS}"),
            "timeout": HOOK_SECONDS,
            "statusMessage": "Waiting for your answer in asktty",
        });
        groups.push(json!({"matcher": TOOL, "hooks": [hook]}));
    }
    Ok(())
}

/// A group goes too, if it held only our hooks.
fn remove_hooks(groups: &mut Vec<Value>, program: &str) {
    for mut group in std::mem::take(groups) {
        if let Some(hooks) = hooks_of(&mut group)
            && !hooks.is_empty()
        {
            hooks.retain(|hook| HookCommand::ours(hook, program).is_none());
            if hooks.is_empty() {
                continue;
            }
        }
        groups.push(group);
    }
}

/// A shell line of the form `PROGRAM hook claude FLAGS`.
struct HookCommand {
    /// However its path is quoted. If not, it runs another copy of asktty.
    runs_this_program: bool,
    flags: String,
}

impl HookCommand {
    fn ours(hook: &Value, program: &str) -> Option<Self> {
        let (path, flags) = hook["command"].as_str()?.split_once(HOOK_WORDS)?;
        let runs_this_program = shlex::split(path).is_some_and(|words| words == [program]);
        let runs_an_asktty = path.trim_end_matches(['\'', '"']).ends_with(NAME);
        if !runs_this_program && !runs_an_asktty {
            return None;
        }
        Some(Self {
            runs_this_program,
            flags: flags.to_owned(),
        })
    }
}
