//! Why no pane can open now.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Detached,
    ControlMode,
    InsidePopup,
    NoRemoteControl,
    Broken(String),
}

impl Obstacle {
    /// Why the form could not be asked, as the caller is told.
    pub fn reason(&self) -> String {
        format!("no pane could be opened: {self}")
    }

    /// For the trace, which takes nothing that another program has said.
    pub fn gist(&self) -> &'static str {
        match self {
            Self::Detached => "no client is attached that can type",
            Self::ControlMode => "tmux draws no popups in control mode (tmux -CC)",
            Self::InsidePopup => "this runs in a popup itself, and tmux shows one at a time",
            Self::NoRemoteControl => "kitty takes no remote control on a socket",
            Self::Broken(_) => "the multiplexer or terminal failed",
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(reason) => out.write_str(reason),
            _ => out.write_str(self.gist()),
        }
    }
}
