//! The entries with their notes, laid out for one frame. What has no note in it is kept for the next.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::pager::Heights;
use crate::answers::Target;
use crate::dialog::form::{FieldPainter, Mode};
use crate::dialog::review::outline::{Entry, Outline, PIECE_BYTES};
use crate::dialog::review::rows::{Block, RowMaker, TextLook};
use crate::dialog::review::subject::line_notes;
use crate::form::LineRange;
use crate::render::Size;
use crate::style::Role;
use crate::view::{Documents, Item, Thrift};

const MOST_NOTE_ROWS: usize = 6;
const MOST_EDITOR_ROWS: usize = 8;
const MOST_KEPT_BLOCKS: usize = 600;

/// Blocks are the same for as long as this is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Basis {
    pub look: TextLook,
    pub edition: u64,
    pub thrift: Thrift,
    pub paint_count: u64,
}

#[derive(Debug, Default)]
pub struct Blocks {
    basis: Basis,
    by_entry: FxHashMap<usize, Arc<Block>>,
}

impl Blocks {
    pub fn keep_for(&mut self, basis: Basis) {
        if basis != self.basis || self.by_entry.len() > MOST_KEPT_BLOCKS {
            self.by_entry.clear();
            self.basis = basis;
        }
    }
}

pub struct Layout<'a> {
    pub maker: RowMaker<'a>,
    pub field: FieldPainter<'a>,
    pub outline: &'a Outline,
    pub blocks: &'a mut Blocks,
    pub documents: &'a mut Documents,
    /// Those of the screen.
    pub rows: usize,
}

impl Layout<'_> {
    pub fn block(&mut self, index: usize) -> Arc<Block> {
        let entry = &self.outline.entries[index];
        let mut make = || Arc::new(self.maker.block(entry, self.documents));
        // It counts its notes.
        if matches!(entry, Entry::File { .. }) {
            return make();
        }
        Arc::clone(self.blocks.by_entry.entry(index).or_insert_with(make))
    }

    /// The lines whose note is being written.
    pub fn edited(&self) -> Option<LineRange> {
        match self.maker.state.mode {
            Mode::Edit(Target::LineNote(range)) => Some(range),
            _ => None,
        }
    }

    /// A note stands under the last of its lines.
    pub fn ends(&self, index: usize, range: LineRange) -> bool {
        let last = range.to - 1;
        match self.outline.entries[index] {
            Entry::File { ref lines, .. } => lines.start == last,
            Entry::Line { line, piece } => {
                line == last
                    && (piece + 1) * PIECE_BYTES >= self.maker.subject.work.content(line).len()
            }
            ref entry => entry.covers(last),
        }
    }

    pub fn note_indent(&self) -> usize {
        2 * self.maker.brush.margin()
    }

    /// Those under an entry. The open editor is the last.
    pub fn notes(&self, index: usize) -> Item {
        let brush = self.maker.brush;
        let lead = || brush.note_lead(self.note_indent());
        let size = |rows: usize| Size {
            cols: self.maker.look.cols,
            rows,
        };
        let mut item = Item::default();
        for (range, note) in line_notes(self.maker.state) {
            if self.ends(index, range) && self.edited() != Some(range) {
                let rows = (self.rows / 3).clamp(1, MOST_NOTE_ROWS);
                item.add_text(lead(), note, Role::Note.into(), size(rows), brush.glyphs);
            }
        }
        if let Some(range) = self.edited().filter(|range| self.ends(index, *range)) {
            let rows = item.lines.len() + (self.rows / 2).clamp(1, MOST_EDITOR_ROWS);
            self.field
                .add_field(&mut item, lead(), Target::LineNote(range), size(rows));
        }
        item
    }
}

impl Heights for Layout<'_> {
    fn count(&self) -> usize {
        self.outline.entries.len()
    }

    fn height(&mut self, entry: usize) -> usize {
        self.block(entry).rows.len() + self.notes(entry).lines.len()
    }

    fn is_stop(&mut self, entry: usize) -> bool {
        match self.outline.entries[entry] {
            Entry::Hunk(_) | Entry::Gap(_) => false,
            Entry::Line { line, .. } if self.maker.shows_prose() => {
                !self.maker.subject.work.is_blank(line) && !self.block(entry).rows.is_empty()
            }
            _ => true,
        }
    }
}
