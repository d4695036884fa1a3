//! The filter of a question's list.

mod draw;
mod letter_set;
mod matches;
mod ranker;
mod scorer;
mod search;
mod state;
mod terms;

pub use matches::Matches;
pub use state::{Filter, FilterFocus, FilterOutcome, Move};
