//! Makes the form of a review, from a file, a text or the working tree, and from its earlier round.

mod git;
mod request;
mod rounds;

pub use request::{ReviewRequest, WorkSource};
pub use rounds::Baseline;
