//! The cell grid, the diff, the byte encoder, terminal capabilities. Knows nothing of questions.

mod capabilities;
mod cell;
mod encoder;
mod grid;
mod reflow;
mod renderer;
mod row_diff;
mod scroll;

pub use capabilities::{Capabilities, Tier};
pub use grid::{Grid, Rect};
pub use renderer::{Renderer, RestingPlace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub cols: usize,
    pub rows: usize,
}

impl Size {
    /// A size of nothing or of thousands of rows is a fault, and a grid of the latter would fill the memory.
    pub fn sane(cols: usize, rows: usize) -> Self {
        Self {
            cols: cols.clamp(1, 2000),
            rows: rows.clamp(1, 1000),
        }
    }
}
