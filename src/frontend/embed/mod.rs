//! A form on a host's own screen, over JSON lines. docs/embed.md is their specification.

mod frame;
mod protocol;
mod screen;
mod steps;

pub use protocol::{FromHost, HostLines, Open, Shown, VERSION, write_line};
pub use screen::EmbeddedScreen;
pub use steps::EmbeddedSteps;
