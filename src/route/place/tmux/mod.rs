//! tmux: a floating pane or a popup where the person looks at the asker's window, and a bell and a line elsewhere.

mod client;
mod command;
mod floating;
mod pane;
mod place;
mod recall;

pub use place::find;
