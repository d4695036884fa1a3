//! Chooses how each kind of entry is laid out.

use std::borrow::Cow;
use std::ops::Range;

use super::block::{Block, Cell, Row};
use crate::dialog::form::{FormState, highlighted};
use crate::dialog::review::outline::{Entry, PIECE_BYTES};
use crate::dialog::review::subject::Subject;
use crate::form::WorkKind;
use crate::text::{Line, Query, TextRow, width};
use crate::view::{Brush, Documents};
use crate::work::Side;

/// All that the rows depend on, beside the settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextLook {
    /// Without the margin that the pointer stands in.
    pub cols: usize,
    pub pans: bool,
    pub shows_source: bool,
    pub search: String,
}

impl TextLook {
    /// The width of each side, between which are a border and the new side's margin.
    pub fn half_cols(&self) -> usize {
        self.cols.saturating_sub(2) / 2
    }
}

pub struct RowMaker<'a> {
    pub brush: Brush<'a>,
    pub subject: &'a Subject,
    pub state: &'a FormState,
    pub look: &'a TextLook,
}

/// A line's rows, before the search's matches are marked in them.
pub(super) struct Column {
    pub lines: Range<usize>,
    pub rows: Vec<TextRow>,
    pub first_gutter: Line,
    pub later_gutter: Line,
}

impl RowMaker<'_> {
    pub fn block(&self, entry: &Entry, documents: &mut Documents) -> Block {
        match *entry {
            Entry::File { index, .. } => self.file_header(index),
            Entry::Hunk(line) => self.hunk_header(line),
            Entry::Gap(ref lines) => self.gap(lines),
            Entry::EarlierNote(index) => self.earlier_note(index),
            Entry::Gone { line, piece } => self.whole(self.gone_line(line, piece)),
            Entry::Line { line, .. } if self.is_formatted(line) => {
                self.whole(self.formatted(line, documents))
            }
            Entry::Line { line, piece } => self.whole(self.code(line, piece, None, documents)),
            Entry::Pair { old, new } => {
                let old = old.map(|line| self.code(line, 0, Some(Side::Old), documents));
                let new = new.map(|line| self.code(line, 0, Some(Side::New), documents));
                self.halves(old, new)
            }
        }
    }

    pub fn shows_prose(&self) -> bool {
        self.subject.work.kind == WorkKind::Markdown && !self.look.shows_source
    }

    fn is_formatted(&self, line: usize) -> bool {
        self.shows_prose() && self.subject.work.line(line).len() <= PIECE_BYTES
    }

    fn whole(&self, column: Column) -> Block {
        let (cells, first_match) = self.cells(column);
        Block {
            rows: cells.into_iter().map(Row::Whole).collect(),
            first_match,
        }
    }

    fn halves(&self, old: Option<Column>, new: Option<Column>) -> Block {
        let (mut old, old_match) = old.map(|column| self.cells(column)).unwrap_or_default();
        let (mut new, new_match) = new.map(|column| self.cells(column)).unwrap_or_default();
        let height = old.len().max(new.len());
        old.resize(height, Cell::default());
        new.resize(height, Cell::default());
        Block {
            rows: old
                .into_iter()
                .zip(new)
                .map(|(old, new)| Row::Halves(old, new))
                .collect(),
            first_match: new_match.or(old_match),
        }
    }

    /// With the row and column of the first match.
    fn cells(&self, column: Column) -> (Vec<Cell>, Option<(usize, usize)>) {
        let glyphs = self.brush.glyphs;
        let rows: Vec<&TextRow> = column.rows.iter().collect();
        let query = Query::new(&self.look.search);
        let matches = query.iter().flat_map(|query| query.matches(&rows, glyphs));
        let first_match = matches.into_iter().next().map(|found| {
            let start = &found.pieces[0];
            let before = &rows[start.row].line.text()[..start.bytes.start];
            (start.row, width(before))
        });
        let texts = highlighted(&rows, query.as_ref(), None, glyphs);
        let mut cells = Vec::with_capacity(rows.len());
        for (row, text) in rows.iter().zip(texts) {
            let gutter = if cells.is_empty() {
                &column.first_gutter
            } else {
                &column.later_gutter
            };
            cells.push(Cell {
                lines: column.lines.clone(),
                gutter: gutter.clone(),
                text: Cow::into_owned(text),
                pinned: row.pinned_columns,
            });
        }
        (cells, first_match)
    }
}
