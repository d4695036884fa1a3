//! Runs a dialog for any host, and carries out its effects: highlighting, file completion, notifying, saving.

mod ask;
mod highlighter;
mod mailbox;
pub mod notify;
mod outside_editor;
mod paths;
mod saver;
mod session;
mod steps;
mod transcript;

pub use ask::{Ask, Completed, conclude};
pub use mailbox::{Mailbox, Message, Sender};
pub use outside_editor::Scratch;
pub use session::{Request, Session};
pub use steps::{Step, Steps};
pub use transcript::Transcript;
