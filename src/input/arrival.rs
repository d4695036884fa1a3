//! What the gate knows of an event beside the event itself: who sent it, how and when.

use std::time::Instant;

use super::event::Event;
use super::lock::Sight;

/// Who is at the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typist {
    /// A person who ran the command that asks.
    Expectant,
    /// A person who was doing something else when the dialog opened.
    Interrupted,
    /// A person at a script that was written for whiptail, which drops the keys that wait when it starts.
    AtBoxes,
    /// A host that may be making the keys up.
    Program,
}

/// How pastes arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pastes {
    Bracketed,
    /// As keys, only faster.
    Bare,
}

/// An event on its way through the gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub event: Event,
    pub sight: Sight,
    pub(super) at: Instant,
}
