//! The tty guard, signals, pacer and event loop. The crate's only `unsafe` is here.
#![allow(unsafe_code)]

mod event_loop;
mod foresight;
mod handover;
mod link;
pub mod pacer;
mod rescue;
mod signals;
mod tty;
mod type_ahead;
mod wait;

pub use event_loop::Terminal;
pub use link::round_trip;
pub use signals::{Signal, Signals};
pub use tty::Tty;
pub use type_ahead::TypeAhead;
pub use wait::{Interest, wait};
