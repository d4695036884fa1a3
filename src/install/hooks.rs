//! Our hooks in the settings of Claude Code and Gemini CLI. Each event there has a list of groups, and each group a list of hooks.

use serde_json::{Value, json};

use super::json_agents::raise_timeout;
use super::jsonc::{Object, within};
use super::mcp_entry::NAME;
use super::plan::Operation;
use crate::config::this_program;

/// An event that runs `hook HOST`.
pub struct HookEvent {
    pub name: &'static str,
    /// The tool or the command that it is for.
    pub matcher: Option<&'static str>,
    /// In the agent's own unit.
    pub timeout: u64,
    pub status: Option<&'static str>,
}

pub struct Hooks {
    program: String,
    /// What follows the program in a hook's command.
    words: String,
}

impl Hooks {
    pub fn of(host: &str) -> Result<Self, String> {
        Ok(Self {
            program: this_program()?,
            words: format!(" hook {host}"),
        })
    }

    /// Installs or removes the hooks for these events, and leaves our others.
    pub fn edit(
        &self,
        settings: &mut Object,
        events: &[HookEvent],
        operation: Operation,
    ) -> Result<(), String> {
        for event in events {
            edit_groups(settings, event.name, |groups| match operation {
                Operation::Install => self.install(groups, event),
                Operation::Uninstall => {
                    self.remove(groups, |group| group["matcher"].as_str() == event.matcher);
                    Ok(())
                }
            })?;
        }
        Ok(())
    }

    /// Removes all our hooks for these events, whatever the user has made of their matchers.
    pub fn clear(&self, settings: &mut Object, events: &[HookEvent]) -> Result<(), String> {
        for event in events {
            edit_groups(settings, event.name, |groups| {
                self.remove(groups, |_| true);
                Ok(())
            })?;
        }
        Ok(())
    }

    /// A hook of ours that is there already is brought up to date, and keeps its flags.
    fn install(&self, groups: &mut Vec<Value>, event: &HookEvent) -> Result<(), String> {
        let quoted = shlex::try_quote(&self.program).map_err(|error| error.to_string())?;
        let plain_command = format!("{quoted}{}", self.words);
        let mut is_there = false;
        let matching = groups.iter_mut().filter(|group| matches(group, event));
        for hook in matching.filter_map(hooks_of).flatten() {
            let Some(command) = self.command_of(hook) else {
                continue;
            };
            is_there = true;
            if !command.runs_this_program {
                hook["command"] = format!("{plain_command}{}", command.flags).into();
            }
            if let Value::Object(hook) = hook {
                raise_timeout(hook, event.timeout);
            }
        }
        if !is_there {
            groups.push(new_group(event, &plain_command));
        }
        Ok(())
    }

    /// A group goes too, if it held only our hooks.
    fn remove(&self, groups: &mut Vec<Value>, is_meant: impl Fn(&Value) -> bool) {
        for mut group in std::mem::take(groups) {
            if is_meant(&group)
                && let Some(hooks) = hooks_of(&mut group)
                && !hooks.is_empty()
            {
                hooks.retain(|hook| self.command_of(hook).is_none());
                if hooks.is_empty() {
                    continue;
                }
            }
            groups.push(group);
        }
    }

    /// `None` for a hook that isn't ours.
    fn command_of(&self, hook: &Value) -> Option<HookCommand> {
        let (path, flags) = hook["command"].as_str()?.split_once(&self.words)?;
        let runs_this_program = shlex::split(path).is_some_and(|words| words == [&*self.program]);
        let runs_an_asktty = path.trim_end_matches(['\'', '"']).ends_with(NAME);
        if !runs_this_program && !runs_an_asktty {
            return None;
        }
        Some(HookCommand {
            runs_this_program,
            flags: flags.to_owned(),
        })
    }
}

/// A shell line of the form `PROGRAM hook HOST FLAGS`.
struct HookCommand {
    /// However its path is quoted. If not, it runs another copy of asktty.
    runs_this_program: bool,
    flags: String,
}

fn edit_groups(
    settings: &mut Object,
    event: &str,
    edit: impl FnOnce(&mut Vec<Value>) -> Result<(), String>,
) -> Result<(), String> {
    within(settings, "hooks", |events| {
        let before = match events.get(event) {
            None => Vec::new(),
            Some(Value::Array(groups)) => groups.clone(),
            Some(_) => return Err(format!("`hooks.{event}`: wanted a list")),
        };
        let mut groups = before.clone();
        edit(&mut groups)?;
        if groups == before {
            return Ok(());
        }
        if groups.is_empty() {
            events.shift_remove(event);
        } else {
            events.insert(event.to_owned(), groups.into());
        }
        Ok(())
    })
}

/// Whether a group's hooks run for the event.
fn matches(group: &Value, event: &HookEvent) -> bool {
    match (group["matcher"].as_str(), event.matcher) {
        (None | Some("" | "*" | ".*"), _) | (_, None) => true,
        (Some(matcher), Some(name)) => matcher.contains(name),
    }
}

fn hooks_of(group: &mut Value) -> Option<&mut Vec<Value>> {
    group.get_mut("hooks")?.as_array_mut()
}

fn new_group(event: &HookEvent, command: &str) -> Value {
    let mut hook = json!({"type": "command", "command": command, "timeout": event.timeout});
    if let Some(status) = event.status {
        hook["statusMessage"] = status.into();
    }
    match event.matcher {
        Some(matcher) => json!({"matcher": matcher, "hooks": [hook]}),
        None => json!({"hooks": [hook]}),
    }
}
