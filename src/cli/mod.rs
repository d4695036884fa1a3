//! Arguments to command to exit status.

mod args;
mod asking;
#[cfg(feature = "hosts")]
mod hook;
mod output;
mod setup;
mod stored;
mod traced;
mod whiptail;

use std::process::ExitCode;

use args::commands::{Cli, Command, InboxArgs};
use args::{help, left_out, usage};
use asking::{ask, choose, message, one_line, review};
use clap::{ArgMatches, FromArgMatches};
#[cfg(feature = "manual")]
use setup::manual;
use setup::{config, doctor, install};
use stored::channel::{self, on_store};
use stored::history;

/// Runs the `asktty` command.
pub fn main() -> ExitCode {
    crate::terminal::survive_file_size_limit();
    let words = whiptail::command_line();
    let is_whiptail = words.get(1).is_some_and(|word| word == whiptail::NAME);
    let matches = help::command().try_get_matches_from(words);
    traced::start(matches.as_ref().ok().and_then(ArgMatches::subcommand_name));
    let status = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => run(cli.command),
        Err(error) if error.use_stderr() && is_whiptail => whiptail::refuse(&error),
        Err(error) if error.use_stderr() => usage::refuse(error),
        Err(help_or_version) => {
            // Help that is piped into `head` is no failure.
            let _ = help_or_version.print();
            0
        }
    };
    traced::finish(status);
    status.into()
}

fn run(command: Command) -> u8 {
    let lacks_inbox = cfg!(not(feature = "inbox"));
    let lacks_remote = cfg!(not(feature = "remote"));
    match command {
        Command::Relay if lacks_remote => left_out::refuse("remote"),
        Command::Inbox(InboxArgs { remotes, .. }) | Command::Doctor { remotes, .. }
            if lacks_remote && !remotes.targets().is_empty() =>
        {
            left_out::refuse("remote")
        }
        Command::Inbox(_)
        | Command::Pane { .. }
        | Command::Popup { .. }
        | Command::Doctor {
            tries_pane: true, ..
        } if lacks_inbox => left_out::refuse("inbox"),
        Command::Ask(ask) => ask::ask(&ask),
        Command::Confirm(confirm) => one_line::confirm(&confirm),
        Command::Input(input) => one_line::input(&input),
        Command::Choose(choose) => choose::choose(&choose.with_late_null_flag()),
        Command::Message(args) => message::message(&args),
        Command::Whiptail(args) => whiptail::run(&args),
        Command::Review(_) if cfg!(not(feature = "review")) => left_out::refuse("review"),
        Command::Review(args) => review::review(&args),
        Command::Demo(args) => ask::demo(&args),
        Command::Check(input) => ask::check(&input),
        Command::Schema {
            dialect_flags,
            parts,
            config,
        } => ask::schema(dialect_flags.dialect.unwrap_or_default(), parts, config),
        Command::List { count: false } => on_store(None, channel::list),
        Command::List { count: true } => on_store(None, channel::count),
        Command::Show { id } => on_store(Some(&id), |store| channel::show(store, &id)),
        Command::Answer { id, reply } => on_store(Some(&id), |store| {
            channel::answer(store, &id, reply.as_deref())
        }),
        Command::Cancel { id } => on_store(Some(&id), |store| channel::cancel(store, &id)),
        Command::Wait { id, timeout } => {
            on_store(Some(&id), |store| channel::wait(store, &id, timeout))
        }
        Command::Watch => on_store(None, channel::watch),
        Command::Inbox(args) => channel::inbox(args),
        Command::Relay => on_store(None, |store| crate::remote::relay(store).map(|()| 0)),
        Command::Pane { socket } => {
            crate::route::run_pane(&socket).map_or_else(output::unavailable, |()| 0)
        }
        Command::Popup {
            id,
            outside_tmux,
            display_flags,
        } => on_store(Some(&id), |store| {
            channel::popup(store, &id, outside_tmux, &display_flags)
        }),
        Command::Resume(stored) => history::resume(stored.id.as_deref(), &stored.ask),
        Command::Replay(stored) => history::replay(stored.id.as_deref(), &stored.ask),
        Command::Log(args) => on_store(None, |store| history::log(store, &args)),
        #[cfg(feature = "mcp")]
        Command::Mcp { wait, via, flags } => {
            let wait_limit = (wait > 0).then(|| std::time::Duration::from_millis(wait));
            crate::server::mcp::serve(via, wait_limit, flags.options())
                .unwrap_or_else(output::unavailable)
        }
        #[cfg(feature = "hosts")]
        Command::Hook { host, via, flags } => hook::run(host, via, &flags),
        #[cfg(feature = "hosts")]
        Command::Embed => crate::server::embed::serve().unwrap_or_else(output::unavailable),
        Command::Install(args) => install::install(&args),
        Command::Uninstall(args) => install::uninstall(&args),
        Command::Config {
            action,
            display_flags,
        } => config::config(action, &display_flags),
        Command::Doctor {
            tries_pane,
            remotes,
            display_flags,
        } => doctor::doctor(&remotes.targets(), tries_pane, &display_flags),
        #[cfg(feature = "manual")]
        Command::Completions { shell } => manual::completions(shell),
        #[cfg(feature = "manual")]
        Command::Man => output::print(0, manual::man_page),
        #[cfg(feature = "manual")]
        Command::Licenses => output::print(0, manual::licenses),
    }
}
