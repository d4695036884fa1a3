//! Work that is too slow for the loop's thread.

pub mod highlighter;
#[cfg(feature = "paths")]
mod path_search;
pub mod paths;
pub mod previewer;
pub mod threads;
