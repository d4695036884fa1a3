//! JSON in and out: the tolerant reader, and one small file per shape of result.

mod definition;
mod foreign;
mod lexer;
pub mod native;
mod node;
mod object;
mod parser;
mod question;
mod reader;
mod reply;
mod report;
mod source;
mod strict;
mod vocabulary;
mod writer;

pub use definition::Definition;
pub use foreign::Dialect;
#[cfg(feature = "mcp")]
pub use foreign::without_nulls;
pub use lexer::too_large;
pub use object::{has_comments, read_object};
pub use parser::too_many_options;
pub use reader::{Reading, read, read_as, read_stored};
pub use reply::read_reply;
pub use vocabulary::same_word;
pub use writer::write_line;

const EXAMPLE: &str =
    r#"a form such as {"questions": [{"prompt": "Which one?", "options": ["A", "B"]}]}"#;
