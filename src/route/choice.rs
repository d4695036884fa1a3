//! Where a question can be asked.

use super::popup::is_in_tmux;
use crate::store::Store;
use crate::terminal::Tty;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Route {
    /// A dialog on the controlling terminal
    Tty,
    /// Numbered prompts, without escape sequences
    Plain,
    /// A popup over this tmux pane
    Tmux,
    /// Wait for `asktty inbox`, or for `asktty answer`
    Inbox,
    /// The first there is of the terminal, a running inbox, and tmux
    Auto,
}

impl Route {
    /// Where to ask without using this process's terminal, if anywhere.
    pub fn away_from_here() -> Option<Self> {
        if Store::locate().is_ok_and(|store| store.has_inbox()) {
            Some(Self::Inbox)
        } else {
            is_in_tmux().then_some(Self::Tmux)
        }
    }

    /// What `Auto` comes to now, or why this route leads nowhere.
    pub fn resolved(self) -> Result<Self, &'static str> {
        match self {
            Self::Auto if Tty::is_there() => Ok(Self::Tty),
            Self::Auto => Self::away_from_here()
                .ok_or("there is no terminal, no `asktty inbox` is running, and this is not tmux"),
            Self::Tty | Self::Plain if !Tty::is_there() => {
                Err("there is no terminal; try --via auto")
            }
            Self::Tmux if !is_in_tmux() => Err("this is not tmux: TMUX is not set"),
            route => Ok(route),
        }
    }
}
