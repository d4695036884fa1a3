//! What one frame of a form leaves for the next.

use crate::config::Context;
use crate::dialog::form::header::HeaderMemos;
use crate::dialog::form::list::RowInputs;
use crate::dialog::form::passages::PassageMemo;
use crate::render::{CellRow, Rect};
use crate::view::{Hint, Item, Memo, Space, Thrift};

/// The inputs that all parts of a frame have in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Basis {
    pub edition: u64,
    pub space: Space,
    pub lean: bool,
    pub thrift: Thrift,
    /// Of the first question, whose options may still be arriving.
    pub options: usize,
}

/// The parts that most frames share with earlier ones.
#[derive(Debug)]
pub struct Memos {
    pub basis: Basis,
    pub items: Memo<RowInputs, Item>,
    pub header: HeaderMemos,
    pub passages: PassageMemo,
    pub hints: Memo<HintInputs, CellRow>,
}

/// All that the row of hints depends on. The last five decide which keys would work.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct HintInputs {
    pub hints: Vec<Hint>,
    pub area: Rect,
    pub tab: usize,
    pub context: Context,
    pub is_filtered: bool,
    pub is_typing: bool,
    pub lacks_enter: bool,
}

/// The form's height, with the space and option count that it was worked out for.
#[derive(Clone, Copy, Debug)]
pub struct SteadyHeight {
    pub rows: usize,
    pub space: Space,
    /// Of the first question, as far as a screen could hold them.
    pub options: usize,
}

impl Memos {
    pub fn new(basis: Basis) -> Self {
        let rows = basis.space.size.rows;
        Self {
            basis,
            items: Memo::new(rows),
            header: HeaderMemos::new(rows),
            passages: PassageMemo::new(rows),
            hints: Memo::new(rows),
        }
    }
}
