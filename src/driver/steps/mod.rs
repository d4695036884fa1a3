//! A form as a series of small prompts, for hosts that can show only one at a time: line mode, and pi's RPC.

mod reply;
mod state;
mod step;

pub use state::Steps;
pub use step::Step;
