//! An entry of the outline as rows of the screen.

mod block;
mod code;
mod colours;
mod headers;
mod maker;
mod prose;

pub use block::{Block, Cell, Row};
pub use headers::{counts, file_status, shortened_path};
pub use maker::{RowMaker, TextLook};
