//! whiptail's boxes. The look is ours, and each key does what it does there.

mod draw;
mod draw_list;
mod habits;
mod keys;
mod layout;
mod list;
mod passage;
mod request;
mod screen;
mod state;

pub use draw::infobox_lines;
pub use request::{BoxKind, BoxRequest, ButtonLabels, Entry, ListKind, Progress, Sizes};
pub use screen::BoxScreen;
pub use state::{BoxAnswer, Ending};
