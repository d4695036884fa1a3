//! Names for the rows and texts of a form that is being filled in.

use crate::form::LineRange;

/// A row of a question's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Option(usize),
    /// The answer of one's own.
    Own,
    Next,
}

/// One of the texts that can be written from a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Own,
    OptionNote(usize),
    QuestionNote,
    FormNote,
    /// Of the intro from any tab, and otherwise only on a question's.
    LineNote(LineRange),
}

/// One of a form's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Field {
    /// The position of the question whose answer carries it. The form's note has Review's.
    pub tab: usize,
    pub target: Target,
}

impl Field {
    /// The text that `target` stands for in this tab.
    pub fn at(tab: usize, target: Target) -> Self {
        let tab = match target {
            Target::LineNote(range) => range.passage.carrier(tab),
            _ => tab,
        };
        Self { tab, target }
    }
}

/// Where the person was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub tab: usize,
    pub focus: Option<Row>,
    pub editing: Option<Target>,
    /// In a review, the line of the work that has the pointer.
    pub line: Option<usize>,
}
