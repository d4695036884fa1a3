//! `asktty pane`, the first process of every pane, and what it and the asker say on the socket between them.
//!
//! Few places tell how a pane ended, and each has its own limits on a command. So the command names only that socket.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde::{Deserialize, Serialize};

use super::interface::Tidying;
use super::zellij;
use crate::route::popup::{Invocation, PopupEnd, installed_path};
use crate::store::{Connection, Turn, wait_until_readable};

/// How long a pane stays for its last line to be read, unless Enter is pressed.
const READING_TIME: Duration = Duration::from_secs(2);

/// The asker's first message. The pane replies with a `PopupEnd`, once its dialog has gone.
#[derive(Serialize, Deserialize)]
pub(super) struct Ticket {
    pub invocation: Invocation,
    /// The pane holds it, so that an asker that is stopped holds no other form up.
    pub turn: PathBuf,
    /// How to get the form back after Later. `None` where a status line tells such things.
    pub way_back: Option<String>,
    pub tidying: Option<Tidying>,
}

/// The asker's only other message.
#[derive(Serialize, Deserialize)]
pub(super) struct Close;

pub fn run_pane(socket: &Path) -> io::Result<()> {
    // An editor gets these from its terminal, and the pane has to outlast them.
    for signal in [libc::SIGINT, libc::SIGQUIT] {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let mut asker = Connection::to(socket)?;
    let ticket: Ticket = asker.receive()?;
    let reply = asker.writer.clone();
    let end = show(&ticket, asker).unwrap_or_else(|error| PopupEnd::Failed(error.to_string()));
    // The asker may have gone with its answer.
    let _ = reply.send(&end);
    let said = say_last_words(&end, ticket.way_back.as_deref());
    match ticket.tidying {
        Some(Tidying::HideZellijsFloatingPanes) => zellij::hide_floating_panes(),
        None => {}
    }
    said
}

fn say_last_words(end: &PopupEnd, way_back: Option<&str>) -> io::Result<()> {
    match (end, way_back) {
        (PopupEnd::Later, Some(way_back)) => writeln!(io::stdout(), "{way_back}")?,
        // The dialog's record says so.
        (PopupEnd::Unawaited, Some(_)) => {}
        _ => return Ok(()),
    }
    // Either way the pane closes.
    let _ = wait_until_readable(&io::stdin(), READING_TIME);
    Ok(())
}

fn show(ticket: &Ticket, asker: Connection) -> io::Result<PopupEnd> {
    let _turn = Turn::wait_for(&ticket.turn)?;
    let mut dialog = Command::new(installed_path())
        .args(&ticket.invocation.arguments)
        .envs(ticket.invocation.variables.iter().cloned())
        .spawn()?;
    hang_up_on_close(&dialog, asker)?;
    Ok(PopupEnd::of_status(dialog.wait()?))
}

fn hang_up_on_close(dialog: &Child, mut asker: Connection) -> io::Result<()> {
    let dialog = Pid::from_child(dialog);
    std::thread::Builder::new().spawn(move || {
        if asker.receive::<Close>().is_ok() {
            // It fails if the dialog has just ended by itself.
            let _ = kill_process(dialog, Signal::HUP);
        }
    })?;
    Ok(())
}
