//! The tty guard, signals, pacer and event loop. The crate's only `unsafe` is here.
#![allow(unsafe_code)]

mod event_loop;
mod handover;
mod intrusion;
mod link;
pub mod pacer;
mod relay;
mod rescue;
mod signals;
mod tty;
mod wait;

pub use event_loop::Terminal;
pub use link::round_trip;
pub use relay::Relay;
pub use signals::{Signal, Signals};
pub use tty::Tty;
pub use wait::{Interest, wait};
