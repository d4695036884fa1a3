//! The choice among the ways to reach a person.

#[cfg(feature = "mcp")]
mod background;
mod choice;
mod confinement;
mod deliver;
mod elsewhere;
mod here;
pub mod inbox;
mod options;
mod place;
mod popup;
pub mod review;
mod stderr;
pub mod whiptail;

#[cfg(feature = "mcp")]
pub use background::{BackgroundForm, ask_in_background};
pub use choice::{Caller, Destination, Route};
pub use confinement::Confinement;
pub use deliver::deliver;
#[cfg(feature = "hosts")]
pub use deliver::deliver_to;
pub use here::{Display, ask_here, show_alone};
pub use options::AskOptions;
#[cfg(feature = "mcp")]
pub use place::PLACE_VARIABLES;
pub use place::{Found, Obstacle, PlaceKind, run_pane};
pub use popup::{Popup, PopupEnd};
pub use stderr::{complain, escape_controls, warn};
