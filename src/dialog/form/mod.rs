//! A form's screen. `state/` is what its parts share, and `screen/` hands events and frames among them.
//!
//! Each other folder is a part, with its own state, keys and drawing. A part's keys return an outcome where they
//! concern another part.

mod answering;
mod field;
mod filter;
mod header;
mod list;
mod passages;
mod question;
mod reader;
mod record;
mod review;
mod screen;
mod search_field;
mod state;

pub use answering::Answering;
pub(super) use field::{FieldOutcome, FieldPainter, Fields, text_columns};
pub use filter::Filter;
pub(super) use filter::FilterOutcome;
pub(super) use passages::MarginMark;
pub use passages::{PreviewOutput, RunId, RunState};
pub(super) use reader::highlighted;
pub use record::record_lines;
pub use screen::FormScreen;
pub(super) use search_field::put_search_field;
pub use state::{FormState, Mode, Supply};
