//! The reader, which shows in full what a page has to cut short.

mod comparison;
mod draw;
mod footer;
mod highlights;
mod keys;
mod measures;
mod page;
mod search;
mod state;
mod text;

pub use comparison::Panes;
pub use highlights::highlighted;
pub use keys::ReaderOutcome;
pub use page::ReaderPainter;
pub use state::{Reader, ReaderMode};
pub use text::{ReaderInputs, ReaderText};
