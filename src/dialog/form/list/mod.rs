//! A question's list: its rows, the focus among them, and the keys that choose and tick.

mod choosing;
mod draw;
mod draw_row;
mod filtering;
mod hints;
mod keys;
mod meaning;
mod message;
mod rows;
mod script;
mod state;
mod yes_or_no;

pub use choosing::{ListOutcome, leave_multi};
pub use draw::{Descriptions, HEADER_INK};
pub use draw_row::{ListPainter, RowInputs, decode_head};
pub use rows::Rows;
pub use state::{List, Place, QuestionMeasures};
