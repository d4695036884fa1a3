//! A row of laid-out text, and where in the text it comes from.

use crate::text::styled::line::Line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextRow {
    pub line: Line,
    pub position: TextPosition,
    /// The line of its part that the row comes from, counted from 0.
    pub source_line: usize,
    /// The same, unless its paragraph was reflowed from several.
    pub last_source_line: usize,
    /// Whether the row was wrapped off the one above it.
    pub is_continuation: bool,
    /// Whether the row starts a heading or a hunk of a diff.
    pub is_landmark: bool,
    /// How many columns stay in place when the row is panned. They hold the first column of a table, or all of prose.
    pub pinned_columns: usize,
}

impl TextRow {
    /// A row that is in no document.
    pub fn of(line: Line, is_continuation: bool) -> Self {
        Self {
            line,
            position: TextPosition::default(),
            source_line: 0,
            last_source_line: 0,
            is_continuation,
            is_landmark: false,
            pinned_columns: 0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    pub part: usize,
    pub index: usize,
}

/// A place in a document's text. It names no row, so it stays true at another width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextPosition {
    pub(in crate::text) chunk: ChunkId,
    pub(in crate::text) block: usize,
    /// The line of a code block, or the row of a table.
    pub(in crate::text) item: usize,
    pub(in crate::text) offset: usize,
}

impl TextPosition {
    pub fn start_of_part(part: usize) -> Self {
        Self {
            chunk: ChunkId { part, index: 0 },
            ..Self::default()
        }
    }

    pub fn part(&self) -> usize {
        self.chunk.part
    }
}
