//! Claude Code, Gemini CLI and opencode, which keep their settings in JSON. What a user has added to our entry stays.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::jsonc::{self, Object, within};
use super::{Change, Plan, this_program};
use crate::config::{home, variable};
use crate::route::shell_word;
use crate::server::hook::{EVENT, TOOL};

pub const NAME: &str = "asktty";
/// The time limit that hosts are given, and a wait that stays under it.
pub const LIMIT_SECONDS: u64 = 3600;
pub const ARGUMENTS: [&str; 3] = ["mcp", "--wait", "3500"];
/// After two minutes, Claude Code moves a call to the background and the model goes on without the answer.
const CLAUDE_ARGUMENTS: [&str; 3] = ["mcp", "--wait", "110"];
const HOOK_SECONDS: u64 = 86_400;
const HOOK_WORDS: &str = " hook claude";

/// The folder that a variable names, else this one under the home folder.
pub fn folder(name: &str, under_home: &str) -> Result<PathBuf, String> {
    let folder = variable(name)
        .map(PathBuf::from)
        .or_else(|| Some(home()?.join(under_home)));
    folder.ok_or_else(|| format!("neither {name} nor HOME is set"))
}

pub fn plan(changes: Vec<Change>, installs: bool, host: &str) -> Plan {
    let where_to =
        "It asks in a running `asktty inbox`, else in a tmux popup; `asktty doctor` shows which.";
    let remark = if installs {
        format!("Restart {host}. {where_to}")
    } else {
        format!("Restart {host}.")
    };
    Plan {
        changes,
        remarks: vec![remark],
        ..Plan::default()
    }
}

/// Fills our entry among a file's servers in, or removes it.
fn server(
    path: PathBuf,
    servers: &str,
    installs: bool,
    fill: impl FnOnce(&mut Object, &str),
) -> Result<Change, String> {
    let program = this_program()?;
    jsonc::change(path, |settings| {
        within(settings, servers, |servers| {
            within(servers, NAME, |entry| {
                if installs {
                    fill(entry, &program);
                } else {
                    entry.clear();
                }
                Ok(())
            })
        })
    })
}

fn set_command(entry: &mut Object, program: &str, arguments: [&str; 3]) {
    entry.insert("command".to_owned(), program.into());
    if entry
        .get("args")
        .is_none_or(|arguments| arguments[0] != "mcp")
    {
        entry.insert("args".to_owned(), json!(arguments));
    }
}

fn raise_timeout(entry: &mut Object, least: u64) {
    if entry.get("timeout").and_then(Value::as_f64) < Some(least as f64) {
        entry.insert("timeout".to_owned(), least.into());
    }
}

pub fn claude(installs: bool) -> Result<Plan, String> {
    let servers = server(
        folder("CLAUDE_CONFIG_DIR", "")?.join(".claude.json"),
        "mcpServers",
        installs,
        |entry, program| {
            entry.insert("type".to_owned(), "stdio".into());
            set_command(entry, program, CLAUDE_ARGUMENTS);
            raise_timeout(entry, LIMIT_SECONDS * 1000);
        },
    )?;
    let program = shell_word(&this_program()?);
    let hooks = jsonc::change(
        folder("CLAUDE_CONFIG_DIR", ".claude")?.join("settings.json"),
        |settings| {
            within(settings, "hooks", |events| {
                claude_hook(events, &program, installs)
            })
        },
    )?;
    Ok(plan(vec![servers, hooks], installs, "Claude Code"))
}

fn claude_hook(events: &mut Object, program: &str, installs: bool) -> Result<(), String> {
    let before = events
        .get(EVENT)
        .map_or(Some(Vec::new()), |groups| groups.as_array().cloned());
    let before = before.ok_or(format!("`hooks.{EVENT}`: wanted a list"))?;
    // The flags that follow our command, if the hook is ours.
    let flags = |hook: &Value| {
        let (path, flags) = hook["command"].as_str()?.split_once(HOOK_WORDS)?;
        (path == program || path.trim_end_matches(['\'', '"']).ends_with(NAME))
            .then(|| flags.to_owned())
    };
    let (mut groups, mut is_there) = (before.clone(), false);
    groups.retain_mut(|group| {
        let Some(hooks) = group
            .get_mut("hooks")
            .and_then(Value::as_array_mut)
            .filter(|hooks| !hooks.is_empty())
        else {
            return true;
        };
        hooks.retain_mut(|hook| {
            let Some(flags) = flags(hook) else {
                return true;
            };
            (hook["command"], is_there) = (format!("{program}{HOOK_WORDS}{flags}").into(), true);
            hook.as_object_mut()
                .into_iter()
                .for_each(|hook| raise_timeout(hook, HOOK_SECONDS));
            installs
        });
        !hooks.is_empty()
    });
    if installs && !is_there {
        let (command, status) = (
            format!("{program}{HOOK_WORDS}"),
            "Waiting for your answer in asktty",
        );
        let hook = json!({"type": "command", "command": command, "timeout": HOOK_SECONDS, "statusMessage": status});
        groups.push(json!({"matcher": TOOL, "hooks": [hook]}));
    }
    if groups != before {
        drop(if groups.is_empty() {
            events.shift_remove(EVENT)
        } else {
            events.insert(EVENT.to_owned(), groups.into())
        });
    }
    Ok(())
}

pub fn gemini(installs: bool) -> Result<Plan, String> {
    let path = folder("GEMINI_CLI_HOME", "")?.join(".gemini/settings.json");
    let change = server(path, "mcpServers", installs, |entry, program| {
        set_command(entry, program, ARGUMENTS);
        raise_timeout(entry, LIMIT_SECONDS * 1000);
    })?;
    Ok(plan(vec![change], installs, "Gemini CLI"))
}

pub fn opencode(installs: bool) -> Result<Plan, String> {
    let folder = folder("XDG_CONFIG_HOME", ".config")?.join("opencode");
    let fill = |entry: &mut Object, program: &str| {
        let command = entry
            .get("command")
            .and_then(Value::as_array)
            .filter(|words| words.get(1).is_some_and(|word| word == "mcp"));
        let arguments = command.map_or_else(
            || ARGUMENTS.map(Value::from).into(),
            |words| words[1..].to_vec(),
        );
        entry.insert("type".to_owned(), "local".into());
        entry.insert(
            "command".to_owned(),
            [program.into()].into_iter().chain(arguments).collect(),
        );
        raise_timeout(entry, LIMIT_SECONDS * 1000);
    };
    // opencode merges both files, and the one with comments wins.
    let paths = ["opencode.jsonc", "opencode.json"].map(|name| folder.join(name));
    let changes = if installs {
        vec![server(
            paths[usize::from(!paths[0].exists())].clone(),
            "mcp",
            true,
            fill,
        )]
    } else {
        paths.map(|path| server(path, "mcp", false, fill)).into()
    };
    Ok(plan(
        changes.into_iter().collect::<Result<_, _>>()?,
        installs,
        "opencode",
    ))
}
