//! `completions`, `man` and `licenses`: what a package installs beside the binary.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;
use super::output::print;

const DESCRIPTION: &str = "A program hands asktty a form as JSON, a person answers it in a keyboard dialog, and the result \
    goes back as JSON. The dialog uses the controlling terminal, so stdin and stdout stay free for pipes.";

const KEYS: [(&str, &str); 9] = [
    ("Up, Down, digits", "Move, or pick an option."),
    (
        "Enter, Space",
        "Choose and go on; choose or tick, and stay.",
    ),
    (
        "Tab, Shift+Tab",
        "Next and previous question. The last tab is Review.",
    ),
    ("/", "Filter the options."),
    ("n, N", "Write a note on the option, or on the question."),
    ("p", "Read the prompt and the preview at full size."),
    ("Ctrl+]", "Collapse to what was on screen before, and back."),
    ("Esc twice, Ctrl+C", "Cancel."),
    ("?", "All keys, and the settings."),
];

const ENVIRONMENT: [(&str, &str); 6] = [
    (
        "ASKTTY_STATE_DIR",
        "Where forms, drafts and results are kept.",
    ),
    ("ASKTTY_TIMEOUT_MS", "The deadline for forms that set none."),
    (
        "ASKTTY_ASKER",
        "The name under which the inbox and the log show the caller.",
    ),
    ("VISUAL, EDITOR", "The editor for Ctrl+G."),
    ("LC_ALL, LC_MESSAGES, LANG", "The language."),
    ("NO_COLOR", "Turns colour off."),
];

const FILES: [(&str, &str); 3] = [
    (
        "~/.config/asktty/config.json",
        "Settings; under XDG_CONFIG_HOME if that is set.",
    ),
    (
        ".asktty.json",
        "A project's settings, once `asktty config trust` has been run there.",
    ),
    (
        "~/.local/state/asktty",
        "The store; under XDG_STATE_HOME if that is set.",
    ),
];

pub fn completions(shell: clap_complete::Shell) -> u8 {
    // The generator panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "asktty", &mut script);
    print(0, |out| out.write_all(&script))
}

/// One page for all commands.
pub fn man_page(out: &mut dyn Write) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let (page, mut roff) = (Man::new(root.clone()), Roff::new());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    roff.control("SH", ["DESCRIPTION"])
        .text([roman(DESCRIPTION)]);
    examples(&mut roff, &root)
        .control("SH", ["COMMANDS"])
        .to_writer(out)?;
    let mut described = Vec::new();
    root.get_subcommands()
        .try_for_each(|command| describe(command, &mut described, out))?;
    let mut roff = Roff::new();
    for (title, entries) in [
        ("KEYS", &KEYS[..]),
        ("ENVIRONMENT", &ENVIRONMENT),
        ("FILES", &FILES),
    ] {
        roff.control("SH", [title]);
        for (term, meaning) in entries {
            roff.control("TP", [])
                .text([bold(*term)])
                .text([roman(*meaning)]);
        }
    }
    roff.to_writer(out)
}

fn examples<'a>(roff: &'a mut Roff, command: &Command) -> &'a mut Roff {
    if let Some(text) = command.get_after_help() {
        roff.control("PP", [])
            .control("nf", [])
            .text([roman(text.to_string())])
            .control("fi", []);
    }
    roff
}

/// A flag that was `described` before in the same words is only named.
fn describe(command: &Command, described: &mut Vec<String>, out: &mut dyn Write) -> io::Result<()> {
    if command.is_hide_set() {
        return Ok(());
    }
    let (mut roff, usage) = (Roff::new(), command.clone().render_usage().to_string());
    roff.control("SS", [usage.trim_start_matches("Usage: ")]);
    roff.text([roman(format!(
        "{}.",
        command.get_about().unwrap_or_default()
    ))]);
    let mut repeated = Vec::new();
    for argument in command
        .get_arguments()
        .filter(|argument| argument.get_id() != "help")
    {
        let values: Vec<String> = argument
            .get_possible_values()
            .iter()
            .map(|value| value.get_name().to_owned())
            .collect();
        let mut help = format!("{}.", argument.get_help().unwrap_or_default());
        if argument.get_action().takes_values() {
            help.extend((!values.is_empty()).then(|| format!(" One of {}.", values.join(", "))));
            help.extend(
                argument
                    .get_default_values()
                    .iter()
                    .map(|value| format!(" The default is {}.", value.display())),
            );
        }
        match argument.get_long() {
            Some(flag) if described.contains(&help) => repeated.push(format!("--{flag}")),
            _ => {
                roff.control("TP", [])
                    .text([bold(argument.to_string())])
                    .text([roman(&help)]);
                described.push(help);
            }
        }
    }
    if !repeated.is_empty() {
        roff.control("PP", [])
            .text([roman(format!("As above: {}.", repeated.join(", ")))]);
    }
    examples(&mut roff, command).to_writer(out)?;
    command
        .get_subcommands()
        .try_for_each(|inner| describe(inner, described, out))
}

pub fn licenses(out: &mut dyn Write) -> io::Result<()> {
    let [mit, apache] = [
        include_str!("../../LICENSE-MIT"),
        include_str!("../../LICENSE-APACHE"),
    ];
    writeln!(
        out,
        "asktty is licensed under MIT or Apache-2.0, at your option.\n\n{mit}\n{apache}"
    )?;
    #[cfg(feature = "highlight")]
    for license in two_face::acknowledgement::listing().for_syntaxes() {
        writeln!(
            out,
            "\n==== Bundled syntax: {}\n\n{}",
            license.rel_path.display(),
            license.text.trim_end()
        )?;
    }
    Ok(())
}
