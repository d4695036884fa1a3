//! Codex, which keeps its settings in TOML and starts a server with almost no environment.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, TomlError};

use super::mcp_entry::{ARGUMENTS, LIMIT_SECONDS, NAME, plan_with_restart, settings_folder};
use super::plan::{FileChange, InstallPlan, Operation};
use crate::config::this_program;
use crate::route::PLACE_VARIABLES;

const SERVERS: &str = "mcp_servers";

/// What asktty reads, and Codex would strip.
const PASSED_ON: [&str; 14] = [
    "TMUX",
    "TMUX_PANE",
    "ASKTTY_STATE_DIR",
    "ASKTTY_TIMEOUT_MS",
    "ASKTTY_LOG",
    "XDG_STATE_HOME",
    "XDG_CONFIG_HOME",
    "LC_CTYPE",
    "LC_MESSAGES",
    "NO_COLOR",
    "VISUAL",
    "EDITOR",
    // For a notification command.
    "DISPLAY",
    "DBUS_SESSION_BUS_ADDRESS",
];

pub fn plan(operation: Operation) -> Result<InstallPlan, String> {
    let path = settings_folder("CODEX_HOME", ".codex")?.join("config.toml");
    let program = this_program()?;
    let change = FileChange::editing(path, |text| edited(text, &program, operation))?;
    Ok(plan_with_restart(vec![change], operation, "Codex"))
}

/// `None` if nothing changes.
fn edited(text: &str, program: &str, operation: Operation) -> Result<Option<String>, String> {
    let mut document: DocumentMut = text
        .parse()
        .map_err(|error| with_line_number(&error, text))?;
    let before = document.to_string();
    match operation {
        Operation::Install => {
            let servers = table(document.as_table_mut(), SERVERS)?;
            fill(table(servers, NAME)?, program)?;
        }
        Operation::Uninstall => remove(&mut document),
    }
    let mut after = document.to_string();
    if after == before {
        return Ok(None);
    }
    // The parser forgets the kind of line end.
    if text.contains("\r\n") {
        after = after.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(Some(after))
}

fn with_line_number(error: &TomlError, text: &str) -> String {
    let offset = error.span().map_or(0, |span| span.start);
    let lines_before = text
        .bytes()
        .take(offset)
        .filter(|byte| *byte == b'\n')
        .count();
    format!("{} on line {}", error.message(), lines_before + 1)
}

fn table<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, String> {
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent
        .get_mut(key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| format!("`{key}`: wanted a table"))
}

fn fill(entry: &mut dyn TableLike, program: &str) -> Result<(), String> {
    if entry.get("command").and_then(Item::as_str) != Some(program) {
        entry.insert("command", program.into());
    }
    let first_argument = entry.get("args").and_then(|words| words.get(0));
    if first_argument.and_then(Item::as_str) != Some("mcp") {
        entry.insert("args", Array::from_iter(ARGUMENTS).into());
    }
    let limit = entry.get("tool_timeout_sec").and_then(as_number);
    if limit.is_none_or(|seconds| seconds < LIMIT_SECONDS as f64) {
        entry.insert("tool_timeout_sec", (LIMIT_SECONDS as i64).into());
    }
    let names = entry
        .entry("env_vars")
        .or_insert(Array::new().into())
        .as_array_mut()
        .ok_or("`env_vars`: wanted a list")?;
    for name in PASSED_ON.into_iter().chain(PLACE_VARIABLES) {
        if !names.iter().any(|listed| listed.as_str() == Some(name)) {
            names.push(name);
        }
    }
    Ok(())
}

fn as_number(item: &Item) -> Option<f64> {
    match item.as_integer() {
        Some(integer) => Some(integer as f64),
        None => item.as_float(),
    }
}

fn remove(document: &mut DocumentMut) {
    let Some(servers) = document.get_mut(SERVERS).and_then(Item::as_table_like_mut) else {
        return;
    };
    let Some(Item::Table(removed)) = servers.remove(NAME) else {
        return;
    };
    // Comments above our table may be about something else.
    if let Some(above) = removed.decor().prefix().and_then(|prefix| prefix.as_str())
        && above.contains('#')
    {
        let trailing = document.trailing().as_str().unwrap_or("");
        document.set_trailing(format!("{above}{trailing}"));
    }
}
