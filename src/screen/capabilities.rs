//! What a terminal can do, from the environment alone: no terminfo, and no query to wait for.

use crate::style::{Attrs, Depth};
use crate::text::Glyphs;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// No escape sequences at all.
    Dumb,
    Vt100,
    /// Adds a cursor that hides, erasing characters, and attributes that turn off one by one.
    Vt220,
    /// Adds colour, bracketed paste and the mouse.
    Linux,
    /// GNU screen, and tmux when it calls itself that.
    Screen,
    Xterm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub tier: Tier,
    pub depth: Depth,
    pub utf8: bool,
    pub alternate_screen: bool,
    /// Whether long rows are wrapped anew when the window narrows.
    pub reflows: bool,
}

impl Capabilities {
    pub fn from_environment() -> Self {
        Self::detect(|name| std::env::var(name).ok())
    }

    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let term = set("TERM").unwrap_or_default();
        let is = |prefixes: &[&str]| prefixes.iter().any(|prefix| term.starts_with(prefix));
        let tier = match () {
            () if is(&["dumb", "vt52", "unknown"]) => Tier::Dumb,
            () if term.is_empty() || is(&["vt1", "ansi", "sun", "cons25"]) => Tier::Vt100,
            () if is(&["vt2", "vt3", "vt4", "vt5", "wsvt"]) => Tier::Vt220,
            () if is(&["linux"]) => Tier::Linux,
            () if is(&["screen"]) && set("TMUX").is_none() => Tier::Screen,
            () => Tier::Xterm,
        };
        let depth = match () {
            () if set("NO_COLOR").is_some() || tier < Tier::Linux || term.ends_with("-m") => {
                Depth::None
            }
            () if tier == Tier::Linux => Depth::Ansi16,
            () if tier == Tier::Xterm
                && matches!(set("COLORTERM").as_deref(), Some("truecolor" | "24bit")) =>
            {
                Depth::True
            }
            () if term.ends_with("-direct") => Depth::True,
            () if term.contains("256")
                || is(&[
                    "xterm-kitty",
                    "xterm-ghostty",
                    "alacritty",
                    "foot",
                    "wezterm",
                ]) =>
            {
                Depth::Ansi256
            }
            () => Depth::Ansi16,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(set)
            .unwrap_or_default()
            .to_lowercase();
        Self {
            tier,
            depth,
            utf8: locale.contains("utf-8") || locale.contains("utf8"),
            // GNU screen ignores the switch unless it has been configured not to.
            alternate_screen: tier == Tier::Xterm || (tier == Tier::Screen && set("STY").is_none()),
            reflows: tier >= Tier::Screen
                && (set("XTERM_VERSION").is_none() || is(&["screen", "tmux"])),
        }
    }

    pub fn attrs(&self) -> Attrs {
        let vt100 = Attrs::BOLD | Attrs::UNDERLINE | Attrs::REVERSE;
        match self.tier {
            Tier::Dumb => Attrs::empty(),
            Tier::Vt100 | Tier::Vt220 => vt100,
            Tier::Linux | Tier::Screen => vt100 | Attrs::DIM,
            Tier::Xterm => Attrs::all(),
        }
    }

    pub fn glyphs(&self) -> &'static Glyphs {
        match self.tier {
            _ if !self.utf8 => &Glyphs::ASCII,
            Tier::Dumb | Tier::Vt100 => &Glyphs::ASCII,
            Tier::Vt220 | Tier::Linux => &Glyphs::CONSOLE,
            Tier::Screen | Tier::Xterm => &Glyphs::UNICODE,
        }
    }
}
