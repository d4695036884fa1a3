//! Unified diffs, as git and `diff -u` write them. A line that is no part of one is text.

mod model;
mod names;
mod parser;

pub use model::{Diff, File, FileChange, LineKind};
pub use parser::{parse, starts_file};
