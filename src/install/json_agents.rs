//! Our entry among the MCP servers of an agent that keeps its settings in JSON. What a user has added to it stays.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::jsonc::{self, Object, within};
use super::mcp_entry::{ARGUMENTS, LIMIT_SECONDS, NAME, plan_with_restart, settings_folder};
use super::plan::{FileChange, InstallPlan, Operation};
use crate::config::this_program;

/// A change to a file in which there is nothing else to edit. See `edit_entry`.
pub fn change_entry(
    path: PathBuf,
    servers_key: &str,
    operation: Operation,
    fill: impl FnOnce(&mut Object, &str),
) -> Result<FileChange, String> {
    jsonc::change(path, |settings| {
        edit_entry(settings, servers_key, operation, fill)
    })
}

/// Fills our entry in, or removes it. `fill` gets the entry and the path of this program.
pub fn edit_entry(
    settings: &mut Object,
    servers_key: &str,
    operation: Operation,
    fill: impl FnOnce(&mut Object, &str),
) -> Result<(), String> {
    let program = this_program()?;
    let edit = |entry: &mut Object| {
        match operation {
            Operation::Install => fill(entry, &program),
            Operation::Uninstall => entry.clear(),
        }
        Ok(())
    };
    within(settings, servers_key, |servers| within(servers, NAME, edit))
}

pub fn set_command(entry: &mut Object, program: &str, arguments: [&str; 3]) {
    entry.insert("command".to_owned(), program.into());
    let starts_the_server = entry.get("args").is_some_and(|words| words[0] == "mcp");
    if !starts_the_server {
        entry.insert("args".to_owned(), json!(arguments));
    }
}

pub fn raise_timeout(entry: &mut Object, least: u64) {
    let timeout = entry.get("timeout").and_then(Value::as_f64);
    if timeout.is_none_or(|timeout| timeout < least as f64) {
        entry.insert("timeout".to_owned(), least.into());
    }
}

pub fn opencode(operation: Operation) -> Result<InstallPlan, String> {
    let folder = settings_folder("XDG_CONFIG_HOME", ".config")?.join("opencode");
    let with_comments = folder.join("opencode.jsonc");
    let without_comments = folder.join("opencode.json");
    // opencode merges both files, and the one with comments wins.
    let paths = match operation {
        Operation::Install if with_comments.exists() => vec![with_comments],
        Operation::Install => vec![without_comments],
        Operation::Uninstall => vec![with_comments, without_comments],
    };
    let mut changes = Vec::new();
    for path in paths {
        changes.push(change_entry(path, "mcp", operation, fill_opencode_entry)?);
    }
    Ok(plan_with_restart(changes, operation, "opencode"))
}

/// opencode has the program and its arguments in one list.
fn fill_opencode_entry(entry: &mut Object, program: &str) {
    let mut command = vec![Value::from(program)];
    if let Some(Value::Array(words)) = entry.get("command")
        && words.get(1).is_some_and(|word| word == "mcp")
    {
        command.extend_from_slice(&words[1..]);
    } else {
        command.extend(ARGUMENTS.map(Value::from));
    }
    entry.insert("type".to_owned(), "local".into());
    entry.insert("command".to_owned(), command.into());
    raise_timeout(entry, LIMIT_SECONDS * 1000);
}
