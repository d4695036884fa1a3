//! A review's screen: the work with notes on its lines, the list of its files, and the page with the verdict.
//!
//! `outline` lists what there is to show, `rows/` lays those entries out, and `reader/` moves through them.

mod draw;
mod events;
mod files;
mod folding;
mod guide;
mod host;
mod outline;
mod reader;
mod rows;
mod screen;
mod subject;
mod verdict;
mod verdict_draw;

pub use screen::ReviewScreen;
