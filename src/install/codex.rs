//! Codex, which keeps its settings in TOML and starts a server with almost no environment.

use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::agents::{self, ARGUMENTS, LIMIT_SECONDS, NAME};
use super::{Change, Plan, read, refusal, this_program};

const SERVERS: &str = "mcp_servers";

/// What asktty reads, and Codex would strip.
const PASSED_ON: [&str; 13] = [
    "TMUX",
    "TMUX_PANE",
    "ASKTTY_STATE_DIR",
    "ASKTTY_TIMEOUT_MS",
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

pub(super) fn plan(installs: bool) -> Result<Plan, String> {
    let path = agents::folder("CODEX_HOME", ".codex")?.join("config.toml");
    let (before, program) = (read(&path)?, this_program()?);
    let edited = edited(
        before.as_deref().unwrap_or(""),
        installs.then_some(&program),
    )
    .map_err(|problem| refusal(&path, &problem))?;
    Ok(agents::plan(
        vec![Change {
            path,
            after: edited.or(before.clone()),
            before,
            is_ours: false,
        }],
        installs,
        "Codex",
    ))
}

/// Without a program, the entry is removed. `None` if nothing changes.
fn edited(text: &str, program: Option<&String>) -> Result<Option<String>, String> {
    let body = text.trim_start_matches('\u{feff}');
    let mut document: DocumentMut = body.parse().map_err(|error: toml_edit::TomlError| {
        let line = error.span().map_or(0, |span| {
            body.bytes()
                .take(span.start)
                .filter(|byte| *byte == b'\n')
                .count()
        });
        format!("{} on line {}", error.message(), line + 1)
    })?;
    let before = document.to_string();
    match program {
        Some(program) => fill(
            table(table(document.as_table_mut(), SERVERS)?, NAME)?,
            program,
        )?,
        None => remove(&mut document),
    }
    let after = Some(document.to_string()).filter(|after| *after != before);
    // The parser forgets the kind of line end.
    let with_line_ends = |after: String| {
        if body.contains("\r\n") {
            after.replace("\r\n", "\n").replace('\n', "\r\n")
        } else {
            after
        }
    };
    Ok(after.map(|after| {
        format!(
            "{}{}",
            &text[..text.len() - body.len()],
            with_line_ends(after)
        )
    }))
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
    let [command, arguments, limit] = ["command", "args", "tool_timeout_sec"]
        .map(|key| entry.get(key).cloned().unwrap_or_default());
    if command.as_str() != Some(program) {
        entry.insert("command", program.into());
    }
    if arguments.get(0).and_then(Item::as_str) != Some("mcp") {
        entry.insert("args", Array::from_iter(ARGUMENTS).into());
    }
    if limit
        .as_float()
        .or(limit.as_integer().map(|seconds| seconds as f64))
        < Some(LIMIT_SECONDS as f64)
    {
        entry.insert("tool_timeout_sec", (LIMIT_SECONDS as i64).into());
    }
    let names = entry
        .entry("env_vars")
        .or_insert(Array::new().into())
        .as_array_mut()
        .ok_or("`env_vars`: wanted a list")?;
    for name in PASSED_ON {
        if !names
            .iter()
            .filter_map(Value::as_str)
            .any(|listed| listed == name)
        {
            names.push(name);
        }
    }
    Ok(())
}

fn remove(document: &mut DocumentMut) {
    let removed = document
        .get_mut(SERVERS)
        .and_then(Item::as_table_like_mut)
        .and_then(|servers| servers.remove(NAME));
    // Comments above our table may be about something else.
    let above = removed
        .as_ref()
        .and_then(|table| table.as_table()?.decor().prefix()?.as_str());
    if let Some(comments) = above.filter(|above| above.contains('#')) {
        document.set_trailing(format!(
            "{comments}{}",
            document.trailing().as_str().unwrap_or("")
        ));
    }
}
