//! The page with the work: a pointer on its lines, notes between them, and a search.

mod draw;
mod footer;
mod haystack;
mod keys;
mod layout;
mod pager;
mod search;
mod state;

pub use keys::ReaderOutcome;
pub use state::WorkReader;
