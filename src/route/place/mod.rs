//! Opening a question in a pane of the multiplexer or terminal that the asker runs in.

mod custom;
mod interface;
mod keeper;
mod kind;
mod kitty;
mod macos;
mod obstacle;
mod opening;
mod program;
mod screen;
mod size;
mod tether;
mod tmux;
mod wezterm;
mod zellij;

pub use interface::{Found, Place};
pub(super) use keeper::{Start, keep_panes};
#[cfg(feature = "mcp")]
pub use kind::PLACE_VARIABLES;
pub use kind::PlaceKind;
pub use obstacle::Obstacle;
pub use tether::run_pane;
