//! The answers to a form and the rules for making them, with no terminal in it.
//!
//! While they are being made they are a `Sheet`, with an `Entry` for each question. What is sent is a `Response`,
//! with an `Answer` for each.

mod answer;
mod drafts;
mod entry;
mod features;
mod merge;
mod notes;
mod offered;
mod outcome;
mod position;
mod report;
mod response;
mod selection;
mod sheet;
mod summary;
mod ticks;

pub use answer::{Answer, FlatAnswer};
pub use drafts::Drafts;
pub use entry::{Entry, Standing};
pub use features::{Features, ShownIn};
pub use merge::Change;
pub use notes::{Notes, filled};
pub use outcome::{Intent, Outcome, Via, signal_status};
pub use position::{Field, Position, Row, Target};
pub use report::Remarks;
pub use response::Response;
pub use selection::Selection;
pub use sheet::{InvalidAnswer, Sheet, worked_out_anew};
pub use summary::summary;
pub use ticks::{TickGroup, TickMask, Ticks};
