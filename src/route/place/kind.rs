//! Which place this process runs in.

use std::sync::mpsc;

use super::custom::Custom;
use super::interface::Found;
use super::kitty::Kitty;
use super::macos::{self, Ghostty, ITerm, Terminal};
use super::obstacle::Obstacle;
use super::program::LONGEST_SILENCE;
use super::screen::Screen;
use super::tmux;
use super::wezterm::WezTerm;
use super::zellij::Zellij;
use crate::config::{Settings, variable};
use crate::terminal::ancestors;

/// What the places are found and reached by, beside tmux's two and what every host passes on.
#[cfg(feature = "mcp")]
pub const PLACE_VARIABLES: [&str; 17] = [
    "ZELLIJ",
    "ZELLIJ_SESSION_NAME",
    "ZELLIJ_PANE_ID",
    "ZELLIJ_SOCKET_DIR",
    "STY",
    "WINDOW",
    "SCREENDIR",
    "KITTY_WINDOW_ID",
    "KITTY_LISTEN_ON",
    "WEZTERM_PANE",
    "WEZTERM_UNIX_SOCKET",
    "TERM_PROGRAM",
    "ITERM_SESSION_ID",
    "SSH_CONNECTION",
    "XDG_RUNTIME_DIR",
    "WAYLAND_DISPLAY",
    "XAUTHORITY",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlaceKind {
    Tmux,
    Zellij,
    Screen,
    Kitty,
    WezTerm,
    ITerm,
    Ghostty,
    Terminal,
    Custom(Vec<String>),
}

/// Multiplexers first, since they run in terminals.
const KNOWN: [PlaceKind; 8] = [
    PlaceKind::Tmux,
    PlaceKind::Zellij,
    PlaceKind::Screen,
    PlaceKind::Kitty,
    PlaceKind::WezTerm,
    PlaceKind::ITerm,
    PlaceKind::Ghostty,
    PlaceKind::Terminal,
];

impl PlaceKind {
    /// The innermost one. `open_command` stands for the terminal, whichever that is.
    pub fn here(settings: &Settings) -> Option<Self> {
        match Self::innermost() {
            Some(multiplexer @ (Self::Tmux | Self::Zellij | Self::Screen)) => Some(multiplexer),
            terminal if settings.open_command.is_empty() => terminal,
            _ => Some(Self::Custom(settings.open_command.clone())),
        }
    }

    /// An inner place inherits the variables of those around it, so the nearest ancestor decides.
    fn innermost() -> Option<Self> {
        let around: Vec<Self> = KNOWN.into_iter().filter(Self::is_around).collect();
        let first = around.first()?;
        let nearest =
            ancestors("self").find_map(|name| around.iter().find(|kind| kind.runs_as(&name)));
        Some(nearest.unwrap_or(first).clone())
    }

    pub fn is_around(&self) -> bool {
        let is_set = |name: &str| variable(name).is_some();
        match self {
            Self::Tmux => is_set("TMUX"),
            Self::Zellij => is_set("ZELLIJ"),
            Self::Screen => is_set("STY"),
            Self::Kitty => is_set("KITTY_WINDOW_ID"),
            Self::WezTerm => is_set("WEZTERM_PANE"),
            Self::ITerm => macos::is_in("iTerm.app"),
            Self::Ghostty => macos::is_in("ghostty"),
            Self::Terminal => macos::is_in("Apple_Terminal"),
            Self::Custom(_) => true,
        }
    }

    fn runs_as(&self, process_name: &str) -> bool {
        let start = match self {
            Self::Tmux => "tmux",
            Self::Zellij => "zellij",
            Self::Screen => "screen",
            Self::Kitty => "kitty",
            Self::WezTerm => "wezterm",
            Self::ITerm | Self::Ghostty | Self::Terminal | Self::Custom(_) => return false,
        };
        process_name.to_ascii_lowercase().starts_with(start)
    }

    /// Asks the place how things stand.
    pub fn find(self) -> Result<Found, Obstacle> {
        if cfg!(not(feature = "inbox")) {
            let reason = "this needs a build with the `inbox` feature";
            return Err(Obstacle::Broken(reason.to_owned()));
        }
        let (sender, found) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(self.look_up()))
            .map_err(|error| Obstacle::Broken(error.to_string()))?;
        let silence = Obstacle::Broken("the multiplexer or terminal doesn't respond".to_owned());
        found.recv_timeout(LONGEST_SILENCE).unwrap_or(Err(silence))
    }

    fn look_up(self) -> Result<Found, Obstacle> {
        match self {
            Self::Tmux => tmux::find().map_err(Obstacle::Broken),
            Self::Zellij => Found::by_asking(Zellij::here()?),
            Self::Screen => Found::by_asking(Screen::here()?),
            Self::Kitty => Found::by_asking(Kitty::here()?),
            Self::WezTerm => Found::by_asking(WezTerm::here()?),
            Self::ITerm => Found::by_asking(ITerm::here()?),
            Self::Ghostty => Found::by_asking(Ghostty),
            Self::Terminal => Found::by_asking(Terminal),
            Self::Custom(words) => Found::by_asking(Custom(words)),
        }
    }
}
