//! From bytes to keys, and from keys to those that the person meant. No I/O.

mod action;
mod arrival;
mod bare_paste;
mod bracketed;
mod decoder;
mod event;
mod gate;
mod handover;
mod key;
mod leftovers;
mod lock;
mod sequence;
mod traced;

use std::time::Duration;

pub use action::Action;
pub use arrival::{Arrival, Pastes, Typist};
pub use decoder::Decoder;
pub use event::{Event, Mouse, MouseKind, Reply, Warning};
pub use gate::Gate;
pub use handover::{Backlog, Handover, KeysLeft, OwedReplies};
pub use key::{Code, Key, Mods};
pub use leftovers::Leftovers;
pub use lock::Sight;

/// The round trip that is assumed where it can't be measured.
pub const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(700);
