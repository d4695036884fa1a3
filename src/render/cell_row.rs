//! One row of cells. A clone shares the cells, so a row that was not drawn again is known without a look at them.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHasher;

use super::cell::Cell;
use super::links::LinkId;

#[derive(Clone, Debug, Default)]
pub struct CellRow {
    /// `None` until something is drawn.
    shared: Option<Arc<SharedCells>>,
}

#[derive(Clone, Debug)]
struct SharedCells {
    /// Up to the last one that isn't blank.
    cells: Vec<Cell>,
    summary: OnceLock<RowSummary>,
}

impl SharedCells {
    fn with_capacity(cells: usize) -> Arc<Self> {
        Arc::new(Self {
            cells: Vec::with_capacity(cells),
            summary: OnceLock::new(),
        })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowSummary {
    /// Good enough to guess at shifted rows: a wrong guess costs bytes, never correctness.
    pub fingerprint: u64,
    /// How many cells aren't blank.
    pub inked: usize,
}

/// Spares most rows growing again and again.
const USUAL_CELLS: usize = 80;

impl CellRow {
    pub(super) fn is_untouched(&self) -> bool {
        self.shared.is_none()
    }

    /// The cells up to the last one that isn't blank.
    pub(super) fn cells(&self) -> &[Cell] {
        self.shared.as_ref().map_or(&[], |shared| &shared.cells)
    }

    /// Whether one is a clone of the other.
    pub(super) fn is_shared_with(&self, other: &Self) -> bool {
        self.shared.as_ref().map(Arc::as_ptr) == other.shared.as_ref().map(Arc::as_ptr)
    }

    #[inline]
    pub(super) fn summary(&self) -> RowSummary {
        let Some(shared) = &self.shared else {
            return RowSummary::default();
        };
        *shared.summary.get_or_init(|| {
            let mut hasher = FxHasher::default();
            Cell::hash_slice(self.cells(), &mut hasher);
            RowSummary {
                fingerprint: hasher.finish(),
                inked: inked(self.cells()),
            }
        })
    }

    /// How many cells differ.
    #[inline]
    pub(super) fn differences(&self, other: &Self) -> usize {
        if self.is_shared_with(other) {
            0
        } else {
            unequal(self.cells(), other.cells())
        }
    }

    /// An empty row with room for so many cells.
    pub(super) fn with_capacity(cells: usize) -> Self {
        Self {
            shared: Some(SharedCells::with_capacity(cells)),
        }
    }

    /// Opens the row for drawing. From then on it shares its cells with no clone.
    pub(super) fn edit(&mut self) -> OpenRow<'_> {
        let fresh = || SharedCells::with_capacity(USUAL_CELLS);
        let shared = Arc::make_mut(self.shared.get_or_insert_with(fresh));
        shared.summary = OnceLock::new();
        OpenRow {
            cells: &mut shared.cells,
        }
    }
}

/// A row that is being drawn on. Dropping it takes the blanks off its end.
pub(super) struct OpenRow<'a> {
    cells: &'a mut Vec<Cell>,
}

impl OpenRow<'_> {
    /// Draws cells from column `x`. What is left of a wide cluster that they cut is blanked.
    pub fn put(&mut self, x: usize, new: impl ExactSizeIterator<Item = Cell>) {
        if new.len() == 0 {
            return;
        }
        if x == self.cells.len() {
            self.cells.extend(new);
            return;
        }
        for (cell, new) in self.claim(x, new.len()).iter_mut().zip(new) {
            *cell = new;
        }
    }

    /// Draws a cluster: its first cell, and the tails that its width asks for.
    pub fn put_cluster(&mut self, x: usize, head: Cell) {
        let cell_at = |offset| if offset == 0 { head } else { Cell::TAIL };
        self.put(x, (0..head.width()).map(cell_at));
    }

    fn claim(&mut self, x: usize, count: usize) -> &mut [Cell] {
        let cells = &mut *self.cells;
        let end = x + count;
        if cells.get(x).is_some_and(|cell| cell.is_tail()) {
            let head = cells[..x].iter().rposition(|cell| !cell.is_tail());
            cells[head.unwrap_or(0)..x].fill(Cell::BLANK);
        }
        if cells.len() < end {
            cells.resize(end, Cell::BLANK);
        }
        for orphan in cells[end..].iter_mut().take_while(|cell| cell.is_tail()) {
            *orphan = Cell::BLANK;
        }
        &mut cells[x..end]
    }

    /// Makes the cells that have been drawn in these columns a link.
    pub fn link(&mut self, columns: Range<usize>, link: LinkId) {
        for cell in self.cells.iter_mut().take(columns.end).skip(columns.start) {
            cell.set_link(link);
        }
    }
}

impl Drop for OpenRow<'_> {
    fn drop(&mut self) {
        let last = self.cells.iter().rposition(|cell| *cell != Cell::BLANK);
        self.cells.truncate(last.map_or(0, |last| last + 1));
    }
}

impl PartialEq for CellRow {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is_shared_with(other) || self.cells() == other.cells()
    }
}

fn unequal(ours: &[Cell], theirs: &[Cell]) -> usize {
    let common = ours.len().min(theirs.len());
    let longer = if ours.len() > common { ours } else { theirs };
    let in_common = ours.iter().zip(theirs).filter(|(a, b)| a != b).count();
    in_common + inked(&longer[common..])
}

fn inked(cells: &[Cell]) -> usize {
    cells.iter().filter(|cell| **cell != Cell::BLANK).count()
}
