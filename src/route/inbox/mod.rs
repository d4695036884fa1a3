//! Shows forms that other processes ask: one in a popup, or those of every source in turn in the inbox.

mod follower;
mod list;
mod plan;
mod popup;
mod run;
mod sources;
mod updates;
mod words;

pub use popup::popup;
pub use run::{InboxOptions, inbox};
