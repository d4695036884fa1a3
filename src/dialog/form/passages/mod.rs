//! The texts of a question's page that scroll: its prompt, and the focused option's preview.

mod command_preview;
mod margin;
mod measures;
mod memo;
mod preview;
mod preview_text;
mod prompt;
mod prompt_text;

pub use command_preview::{CommandPreview, PreviewOutput, RunId, RunState};
pub use margin::{MarginMark, lines_of};
pub use measures::TextMeasures;
pub use memo::PassageMemo;
pub use preview::PreviewPainter;
pub use preview_text::PreviewText;
pub use prompt::PromptPainter;
pub use prompt_text::prompt_part;
