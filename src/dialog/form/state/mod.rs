//! What all parts of a form's screen share.

mod offers;
mod shared;
mod supply;
mod surround;
mod tabs;

pub use shared::{FormState, Mode};
pub use supply::Supply;
