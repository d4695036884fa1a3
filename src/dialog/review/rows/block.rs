//! The rows of one entry, without its notes.

use std::ops::Range;

use crate::style::{Attrs, Ink};
use crate::text::Line;

#[derive(Debug, Default)]
pub struct Block {
    pub rows: Vec<Row>,
    /// The row and column of the search's first match.
    pub first_match: Option<(usize, usize)>,
}

#[derive(Debug)]
pub enum Row {
    Whole(Cell),
    /// The old side and the new one.
    Halves(Cell, Cell),
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Those of the work that a note here would be on. There may be none.
    pub lines: Range<usize>,
    /// Numbers and signs, which stay when the text is panned.
    pub gutter: Line,
    pub text: Line,
    /// How many columns of the text stay too.
    pub pinned: usize,
}

impl Block {
    /// Rows that fit their width, and never pan.
    pub fn fixed(rows: Vec<Line>, lines: Range<usize>) -> Self {
        let row = |gutter: Line| {
            Row::Whole(Cell {
                lines: lines.clone(),
                gutter,
                ..Cell::default()
            })
        };
        Self {
            rows: rows.into_iter().map(row).collect(),
            first_match: None,
        }
    }
}

/// `changed` are bytes of the line, ascending.
pub fn with_changes_marked(line: &Line, changed: &[Range<usize>], ink: Ink) -> Line {
    let mut marked = Line::default();
    let mut done = 0;
    for bytes in changed {
        marked.append_part(line, done..bytes.start);
        marked.push(&line.text()[bytes.clone()], ink.with(Attrs::REVERSE));
        done = bytes.end;
    }
    marked.append_part(line, done..line.text().len());
    marked
}
