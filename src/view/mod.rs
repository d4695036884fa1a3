//! What every screen draws with: a canvas, lists, footers, and the texts that have been laid out.

mod brush;
mod canvas;
mod collapsed;
mod documents;
mod footer;
mod frames;
mod hints;
mod item;
mod layout;
mod look;
mod memo;
mod movement;
mod regions;
mod scrolling;
mod snippets;
mod window;
mod words;

pub use brush::Brush;
pub use canvas::{Canvas, FullPage};
pub use collapsed::TranscriptPage;
pub use documents::{CodeJob, DocumentKey, Documents, OutputVersion, PaintedCode};
pub use footer::{Footer, Status};
pub use frames::View;
pub use hints::{Hint, HintText};
pub use item::{Cursor, Item};
pub use layout::PageRows;
pub use look::{Look, Space, Thrift};
pub use memo::{Memo, RowCount};
pub use movement::{Direction, ListBounds};
pub use regions::{Regions, points_into};
pub use scrolling::{Anchor, Extent, WHEEL_ROWS, scroll_by, scroll_for, scroll_half_page};
pub use window::{ListMeasures, ListWindow};
pub use words::{
    answer_words, error_words, place_words, question_name, quoted_place_words, range_words,
    recipient_words, rule_words, shortened, time_words,
};
