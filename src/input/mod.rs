//! From bytes to keys, and from keys to those that the person meant. No I/O.

mod action;
mod bracketed;
mod bursts;
mod decoder;
mod early;
mod gate;
mod key;
mod leftovers;
mod sequence;

use std::time::{Duration, Instant};

pub use action::Action;
pub use decoder::Decoder;
pub use early::{LONGEST_ROUND_TRIP, Sight};
pub use gate::Gate;
pub use key::{Code, Key, Mods};
pub use leftovers::Leftovers;

/// Keys that are closer together than this were not typed. A held key repeats a little slower.
const MACHINE_PACE: Duration = Duration::from_millis(25);

fn is_machine_pace(earlier: Instant, later: Instant) -> bool {
    later <= earlier + MACHINE_PACE
}

/// Who is at the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typist {
    /// A person who ran the command that asks.
    Expectant,
    /// A person who was doing something else when the dialog opened.
    Interrupted,
    /// A host that may be making the keys up, so that their pace says nothing.
    Program,
}

/// One thing that a terminal sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    /// A key that is being held down, where the terminal tells.
    Repeat(Key),
    Paste(String),
    Mouse(Mouse),
    /// The last Esc turned out to be the start of a sequence whose tail came late.
    Unescape,
    Reply(Reply),
    Warning(Warning),
}

/// What the person is to be told about their input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    EarlyKeysIgnored,
    EarlyKeysHeld,
    EnterAgain,
    Locked,
    Unlocked,
    PasteStalled,
}

impl Warning {
    /// Its words, as a key of the locale.
    pub fn locale_key(self) -> &'static str {
        match self {
            Self::EarlyKeysIgnored => "notice.early_ignored",
            Self::EarlyKeysHeld => "notice.early_held",
            Self::EnterAgain => "notice.early_enter",
            Self::Locked => "notice.locked",
            Self::Unlocked => "notice.unlocked",
            Self::PasteStalled => "notice.paste_stalled",
        }
    }
}

/// An event that has passed the gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub event: Event,
    /// When it arrived.
    pub at: Instant,
    /// More came behind it in the same read.
    pub is_batched: bool,
}

/// What a letter, a line end or a tab would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    /// It goes to a text that is open.
    Typed,
    StartsTyping,
    /// It is a digit that answers the question.
    Picks,
    Shortcut,
}

/// Whatever gets the keys: a dialog, or the line of line mode.
pub trait Receiver {
    fn key_use(&self, key: Key) -> KeyUse;

    /// Whether text that was typed early can be kept, because the person will see it in an open editor.
    fn shows_early_text(&self) -> bool;
}

/// A terminal's answer to a query. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Status,
    Cursor { row: u16, col: u16 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub kind: MouseKind,
    pub col: u16,
    pub row: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MouseKind {
    Click,
    WheelUp,
    WheelDown,
}

impl Event {
    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Key(key) | Self::Repeat(key) => Some(*key),
            _ => None,
        }
    }
}
