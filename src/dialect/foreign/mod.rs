//! Other tools' formats: each file has one tool's result, its definition for a model, and what `--strict` adds.

mod as_text;
pub(super) mod claude;
pub(super) mod codex;
pub(super) mod elicitation;
pub(super) mod gemini;
pub(super) mod geoqiao;
pub(super) mod mazli;
pub(super) mod opencode;
pub(super) mod pi9;
pub(super) mod qmahyar;
pub(super) mod rpiv;
pub(super) mod tool;

pub(super) use as_text::with_line_notes_as_text;
