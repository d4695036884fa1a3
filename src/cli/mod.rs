//! Arguments to command to exit status.

mod args;
mod ask;
mod channel;
mod choose;
mod config;
mod doctor;
mod history;
#[cfg(feature = "hosts")]
mod hook;
#[cfg(feature = "hosts")]
mod install;
mod lines;
#[cfg(feature = "manual")]
mod manual;
mod output;

use std::process::ExitCode;

use args::{Cli, Command};
use channel::on_store;
use clap::Parser;
use clap::error::ErrorKind;

use crate::dialect::native;
use crate::form::{Form, Issue, Response};

/// Runs the `asktty` command.
pub fn main() -> ExitCode {
    Cli::try_parse()
        .map_or_else(|error| usage(&error), |cli| run(cli.command))
        .into()
}

fn run(command: Command) -> u8 {
    match command {
        Command::Ask { input, asking } => ask::ask(&input, &asking),
        Command::Choose(choose) => choose::choose(&choose),
        Command::Demo(asking) => ask::demo(&asking),
        Command::Check(input) => ask::check(&input),
        Command::Schema {
            shape,
            parts,
            config,
        } => ask::schema(shape.dialect.unwrap_or_default(), parts, config),
        Command::List => on_store(None, channel::list),
        Command::Show { id } => on_store(Some(&id), |store| channel::show(store, &id)),
        Command::Answer { id, reply } => on_store(Some(&id), |store| {
            channel::answer(store, &id, reply.as_deref())
        }),
        Command::Cancel { id } => on_store(Some(&id), |store| channel::cancel(store, &id)),
        Command::Wait { id, timeout } => {
            on_store(Some(&id), |store| channel::wait(store, &id, timeout))
        }
        Command::Watch => on_store(None, channel::watch),
        Command::Inbox { via, looks } => channel::inbox(&looks, via == "plain"),
        Command::Popup { id, looks } => {
            on_store(Some(&id), |store| channel::popup(store, &id, &looks))
        }
        Command::Resume(stored) => history::resume(stored.id.as_deref(), &stored.asking),
        Command::Replay(stored) => history::replay(stored.id.as_deref(), &stored.asking),
        Command::Log { json } => on_store(None, |store| history::log(store, json)),
        #[cfg(feature = "mcp")]
        Command::Mcp { wait, via, flags } => {
            let patience = (wait > 0).then(|| std::time::Duration::from_millis(wait));
            crate::server::mcp::serve(via, patience, flags.options())
                .unwrap_or_else(output::unavailable)
        }
        #[cfg(feature = "hosts")]
        Command::Hook { via, flags, .. } => hook::claude(via, &flags),
        #[cfg(feature = "hosts")]
        Command::Embed => crate::server::embed::serve().unwrap_or_else(output::unavailable),
        #[cfg(feature = "hosts")]
        Command::Install(installing) => install::install(&installing, true),
        #[cfg(feature = "hosts")]
        Command::Uninstall(installing) => install::install(&installing, false),
        Command::Config { action, looks } => config::config(action, &looks),
        Command::Doctor(looks) => doctor::doctor(&looks),
        #[cfg(feature = "manual")]
        Command::Completions { shell } => manual::completions(shell),
        #[cfg(feature = "manual")]
        Command::Man => output::print(0, manual::man_page),
        #[cfg(feature = "manual")]
        Command::Licenses => output::print(0, manual::licenses),
    }
}

/// A caller that waits for a result gets one for bad usage too.
fn usage(error: &clap::Error) -> u8 {
    drop(error.print());
    if matches!(
        error.kind(),
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
    ) {
        return 0;
    }
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    // To Claude Code, status 2 from a hook means that the question is refused.
    if words.starts_with(&["hook".into(), "claude".into()]) {
        return 0;
    }
    let prints_json = match words.first().and_then(|word| word.to_str()) {
        Some("ask" | "check" | "demo" | "resume" | "replay" | "wait") => true,
        Some("choose") => words.iter().any(|word| word == "--json"),
        _ => false,
    };
    let text = error.to_string();
    let message = crate::text::one_line(
        text.split("\n\n")
            .next()
            .unwrap_or("")
            .trim_start_matches("error: "),
    );
    let response = Response::invalid(vec![Issue::new("", "usage", message)]);
    if prints_json {
        output::print_json(
            output::INVALID,
            &native::result_shape(&Form::default(), &response),
        )
    } else {
        output::INVALID
    }
}
