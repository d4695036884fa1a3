//! The ways to show a form. Each is a `FrontEnd`, and does no I/O of its own.

#[cfg(feature = "hosts")]
pub mod embed;
mod line;
mod line_preview;
mod terminal;
mod waiting;

pub use line::LineMode;
#[cfg(feature = "internals")]
pub use terminal::Pacer;
pub use terminal::Terminal;
pub use waiting::{Awaited, Waiting, keep_open_until};
