//! The screens, each with its state, its keys and its drawing. They do no I/O and read no clock.

mod basics;
mod editor;
mod form;
mod help;
mod inbox;
mod notice;
mod open_screen;
mod review;
mod screen;
mod settings;
pub mod whiptail;

pub use basics::Effect;
pub use editor::Editor;
pub use form::Answering;
#[cfg(any(feature = "hosts", feature = "internals"))]
pub use form::Mode;
pub use form::{
    Filter, FormScreen, FormState, PreviewOutput, RunId, RunState, Supply, record_lines,
};
pub use inbox::{InboxScreen, Queue, QueueList, QueueRow, RowKind};
pub use open_screen::OpenScreen;
pub use review::ReviewScreen;
pub use screen::Screen;
pub use settings::SettingsScreen;
