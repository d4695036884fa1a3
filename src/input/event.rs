//! What the decoder makes of a terminal's bytes.

use super::key::Key;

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

impl Event {
    /// Whether it is something that the person did.
    pub fn is_input(&self) -> bool {
        !matches!(self, Self::Unescape | Self::Warning(_) | Self::Reply(_))
    }

    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Key(key) | Self::Repeat(key) => Some(*key),
            _ => None,
        }
    }
}

/// What the person is to be told about their input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    LockedUntilArrow,
    LockedUntilPause,
    EarlyKeysDropped,
    /// An Enter was taken for waking the screen.
    Woken,
    Unlocked,
    PasteStalled,
}

impl Warning {
    /// Its words, as a key of the locale.
    pub fn locale_key(self) -> &'static str {
        match self {
            Self::LockedUntilArrow => "notice.locked",
            Self::LockedUntilPause => "notice.locked_until_pause",
            Self::EarlyKeysDropped => "notice.early_keys",
            Self::Woken => "notice.woken",
            Self::Unlocked => "notice.unlocked",
            Self::PasteStalled => "notice.paste_stalled",
        }
    }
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
