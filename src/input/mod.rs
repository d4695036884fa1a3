//! Keys, actions, and the decoder from bytes to keys. No I/O.

mod action;
mod decoder;
mod key;
mod sequence;

pub use action::Action;
pub use decoder::Decoder;
pub use key::{Code, Key, Mods};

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
