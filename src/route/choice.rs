//! Where a question can be asked.

use std::sync::Arc;

use super::confinement::Confinement;
use super::here::Display;
use super::place::{Found, Obstacle, Place, PlaceKind};
use crate::answers::Via;
use crate::config::{Config, Settings, variable};
use crate::store::Store;
use crate::terminal::TtyHandle;
use crate::trace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Route {
    /// A dialog on the terminal
    Tty,
    /// Numbered prompts, without escape sequences
    Plain,
    /// A new pane of the multiplexer or terminal that this runs in
    Pane,
    /// The same, only in tmux
    Tmux,
    /// Wait for `asktty inbox`, or for `asktty answer`
    Inbox,
    /// The first there is of the terminal, a running inbox, and a pane
    Auto,
}

/// What kind of program asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Script,
    /// Its terminal is the agent's.
    #[cfg(feature = "hosts")]
    Hook,
    /// Its terminal is the agent's too, and it waits for a client to attach to a multiplexer.
    McpServer,
}

/// What a route comes to just now.
#[derive(Clone, Debug)]
pub enum Destination {
    Here(Display),
    Inbox,
    /// Panes take over if the inbox is closed.
    InboxThenPane(PlaceKind),
    Pane(Arc<dyn Place>),
}

/// Where a route leads or why it leads nowhere, and the ground for that in words fit for the trace.
struct Finding {
    destination: Result<Destination, String>,
    why: &'static str,
}

impl Finding {
    fn to(destination: Destination, why: &'static str) -> Self {
        Self {
            destination: Ok(destination),
            why,
        }
    }

    fn nowhere(complaint: String, why: &'static str) -> Self {
        Self {
            destination: Err(complaint),
            why,
        }
    }

    fn refusal(why: &'static str) -> Self {
        Self::nowhere(why.to_owned(), why)
    }

    fn obstructed(obstacle: &Obstacle) -> Self {
        Self::nowhere(obstacle.reason(), obstacle.gist())
    }
}

impl Destination {
    fn name(&self) -> &'static str {
        match self {
            Self::Here(Display::Dialog) => "tty",
            Self::Here(Display::Lines) => "plain",
            Self::Inbox => "inbox",
            Self::InboxThenPane(_) => "inbox_then_pane",
            Self::Pane(place) if place.via() == Via::Tmux => "tmux",
            Self::Pane(_) => "pane",
        }
    }

    /// A pane is told where the socket is, so any folder will do for it. An inbox has to find it.
    pub(super) fn needs_usual_store(&self) -> bool {
        match self {
            Self::Inbox | Self::InboxThenPane(_) => true,
            Self::Here(_) | Self::Pane(_) => false,
        }
    }
}

impl Route {
    /// The error says why this route leads nowhere.
    pub fn destination(self, caller: Caller, config: &Config) -> Result<Destination, String> {
        let Finding { destination, why } = self.follow(caller, config);
        trace::note!(
            "route",
            asked = self.name(),
            to = destination.as_ref().map_or("nowhere", Destination::name),
            why = why,
        );
        destination
    }

    /// Whether it always leads to another process.
    pub fn is_elsewhere(self) -> bool {
        match self {
            Self::Pane | Self::Tmux | Self::Inbox => true,
            Self::Tty | Self::Plain | Self::Auto => false,
        }
    }

    fn follow(self, caller: Caller, config: &Config) -> Finding {
        const AS_ASKED: &str = "as asked";
        let is_named = config.tty().is_some();
        match self {
            _ if is_named && self.is_elsewhere() => {
                Finding::refusal("--tty goes only with --via tty, plain or auto")
            }
            Self::Auto if is_named => {
                Finding::to(Destination::Here(Display::Dialog), "a terminal was named")
            }
            Self::Tty | Self::Plain if !is_named && !has_terminal(caller) => {
                let why = "there is no terminal";
                let advice = ssh_advice();
                Finding::nowhere(
                    format!("{why}; try {advice}--via auto, or --tty DEVICE"),
                    why,
                )
            }
            Self::Tty => Finding::to(Destination::Here(Display::Dialog), AS_ASKED),
            Self::Plain => Finding::to(Destination::Here(Display::Lines), AS_ASKED),
            Self::Inbox => Finding::to(Destination::Inbox, AS_ASKED),
            Self::Pane => match PlaceKind::here(&config.settings) {
                Some(kind) => in_pane(kind, caller, AS_ASKED),
                None => {
                    Finding::refusal("this terminal opens no pane, and `open_command` is not set")
                }
            },
            Self::Tmux if !PlaceKind::Tmux.is_around() => {
                Finding::refusal("this is not tmux: TMUX is not set")
            }
            Self::Tmux => in_pane(PlaceKind::Tmux, caller, AS_ASKED),
            Self::Auto => first_available(caller, &config.settings),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Tty => "tty",
            Self::Plain => "plain",
            Self::Pane => "pane",
            Self::Tmux => "tmux",
            Self::Inbox => "inbox",
            Self::Auto => "auto",
        }
    }
}

/// `ssh HOST COMMAND` gives its command no terminal.
fn ssh_advice() -> &'static str {
    if variable("SSH_CONNECTION").is_some() {
        "`ssh -t`, "
    } else {
        ""
    }
}

fn has_controlling_terminal() -> bool {
    TtyHandle::find(None).is_ok_and(|tty| tty.is_controlling())
}

/// An agent's standard streams are no place for a dialog, whatever they lead to.
fn has_terminal(caller: Caller) -> bool {
    if caller == Caller::Script {
        TtyHandle::find(None).is_ok()
    } else {
        has_controlling_terminal()
    }
}

fn first_available(caller: Caller, settings: &Settings) -> Finding {
    if caller == Caller::Script && has_controlling_terminal() {
        return Finding::to(Destination::Here(Display::Dialog), "there is a terminal");
    }
    let has_inbox = Store::locate().is_ok_and(|store| store.has_inbox());
    let kind = PlaceKind::here(settings);
    if has_inbox && let Some(kind) = kind {
        Finding::to(
            Destination::InboxThenPane(kind),
            "an inbox is running, and a pane may open",
        )
    } else if has_inbox {
        Finding::to(Destination::Inbox, "an inbox is running")
    } else if let Some(confinement) = Confinement::detect(settings) {
        let why = match confinement {
            Confinement::Sandbox => "a sandbox forbids sockets",
            Confinement::BackgroundSession => "the agent runs in the background",
        };
        Finding::nowhere(confinement.to_string(), why)
    } else if let Some(kind) = kind {
        in_pane(
            kind,
            caller,
            "no terminal to use, no inbox, and a pane may open",
        )
    } else if caller == Caller::Script {
        Finding::refusal(
            "there is no terminal, no `asktty inbox` is running, and no pane can open here",
        )
    } else {
        Finding::refusal("no `asktty inbox` is running, and no pane can open here")
    }
}

/// `why` is the ground for trying a pane.
fn in_pane(kind: PlaceKind, caller: Caller, why: &'static str) -> Finding {
    let Found { place, obstacle } = match kind.find() {
        Ok(found) => found,
        Err(obstacle) => return Finding::obstructed(&obstacle),
    };
    match (obstacle, caller) {
        (None, _) => Finding::to(Destination::Pane(place), why),
        (Some(Obstacle::Detached), Caller::McpServer) => {
            Finding::to(Destination::Pane(place), "a client may yet attach")
        }
        (Some(Obstacle::InsidePopup), Caller::Script) if has_controlling_terminal() => Finding::to(
            Destination::Here(Display::Dialog),
            Obstacle::InsidePopup.gist(),
        ),
        (Some(obstacle), _) => Finding::obstructed(&obstacle),
    }
}
