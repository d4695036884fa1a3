//! A dialog's state as it is saved, so that it can be reopened where it was left.

use super::{Row, Sheet, Target};
use crate::form::Form;

/// Where the person was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub tab: usize,
    pub focus: Option<Row>,
    pub editing: Option<Target>,
}

/// It holds no secret: `new` is the only way to fill one.
#[derive(Clone, Debug, Default)]
pub struct Drafts {
    sheet: Sheet,
    position: Position,
}

impl Drafts {
    /// Leaves the secrets out.
    pub fn new(form: &Form, sheet: &Sheet, position: Position) -> Self {
        Self {
            sheet: sheet.saved(form),
            position,
        }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn position(&self) -> Position {
        self.position
    }
}
