//! The choice among the ways to reach a person.

#[cfg(feature = "mcp")]
mod background;
mod choice;
mod deliver;
mod elsewhere;
mod here;
pub mod inbox;
mod options;
mod popup;
mod stderr;

#[cfg(feature = "mcp")]
pub use background::{BackgroundForm, ask_in_background};
pub use choice::Route;
pub use deliver::deliver;
pub use here::{Display, ask_here, edit_settings};
pub use options::AskOptions;
pub use popup::Popup;
pub use stderr::{complain, escape_controls, warn};
