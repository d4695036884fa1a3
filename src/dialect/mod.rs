//! JSON in and out: the tolerant reader, and one small file per shape of result.
//!
//! A form is read in stages: `source` decodes the bytes, `lexer` makes tokens, `parser` makes a `Node` of each object,
//! and `reader` and `question` give the nodes their meaning. `catalog` picks the shape of a result: `native`, or one
//! of `foreign`.

mod catalog;
mod definition;
mod foreign;
mod json;
mod meaning;
pub mod native;
mod nodes;
mod replies;
mod review;
mod schema;
mod strict;

pub use catalog::Dialect;
pub use definition::Definition;
pub use json::lexer::too_large;
pub use json::object::{has_comments, read_object, read_raw_object};
pub use json::source::{decoded, from_windows_1252, needs_encodings};
#[cfg(feature = "mcp")]
pub use json::writer::without_nulls;
pub use json::writer::write_line;
pub use meaning::reader::{ReadOptions, Reading, read, read_as};
pub use nodes::parser::too_many_options;
pub use nodes::vocabulary::same_word;
pub use replies::given::GivenAnswers;
#[cfg(feature = "mcp")]
pub use replies::reply::read_reply;
pub use review::{read_any_reply, review_result};
