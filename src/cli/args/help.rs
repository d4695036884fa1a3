//! The first page of `--help`, with the commands grouped by who uses them.

use clap::{Command, CommandFactory};

use super::commands::Cli;

/// A build may lack some of these commands.
const GROUPS: [(&str, &[&str]); 5] = [
    (
        "For scripts",
        &[
            "confirm", "input", "choose", "message", "ask", "review", "check", "whiptail",
        ],
    ),
    (
        "For the person who answers",
        &["demo", "inbox", "resume", "replay", "log"],
    ),
    (
        "For setting up",
        &[
            "install",
            "uninstall",
            "config",
            "doctor",
            "completions",
            "man",
            "licenses",
        ],
    ),
    (
        "For agents and hosts",
        &["mcp", "hook", "embed", "schema", "relay"],
    ),
    (
        "For bots and status lines",
        &["list", "show", "watch", "wait", "answer", "cancel"],
    ),
];

const NAME_COLS: usize = 12;

/// The whole command line.
pub fn command() -> Command {
    let root = Cli::command();
    let groups = list_groups(&root);
    root.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}Options:\n{{options}}{{after-help}}"
    ))
}

/// A command's name as it was compiled in, which is the only kind of text that the trace takes.
pub fn known_name(name: &str) -> Option<&'static str> {
    let listed = GROUPS.iter().flat_map(|(_, names)| names.iter().copied());
    listed.chain(["pane", "popup"]).find(|known| *known == name)
}

fn list_groups(root: &Command) -> String {
    let mut text = String::new();
    for (heading, names) in GROUPS {
        text.push_str(&format!("{heading}:\n"));
        for command in names.iter().filter_map(|name| root.find_subcommand(name)) {
            let about = command.get_about().cloned().unwrap_or_default();
            text.push_str(&format!("  {:NAME_COLS$} {about}\n", command.get_name()));
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_in_one_group() {
        for command in Cli::command().get_subcommands() {
            let name = command.get_name();
            let groups = GROUPS.iter().filter(|(_, names)| names.contains(&name));
            assert_eq!(
                groups.count(),
                usize::from(!command.is_hide_set()),
                "{name}"
            );
        }
    }
}
