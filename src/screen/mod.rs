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
pub use encoder::write_style;
pub use grid::{Grid, Rect};
pub use renderer::Renderer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub cols: usize,
    pub rows: usize,
}
