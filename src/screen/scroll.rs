//! Finds rows that have only shifted, so that the terminal can move them instead of being sent them again.

use super::Grid;
use super::cell::Cell;

/// About what setting a region, scrolling and getting the cursor back cost, in bytes.
const PRICE: isize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub top: usize,
    pub bottom: usize,
    pub up: bool,
    pub count: usize,
}

impl Shift {
    pub fn apply(&self, cells: &mut [Cell], cols: usize) {
        let region = &mut cells[self.top * cols..(self.bottom + 1) * cols];
        let (moved, kept) = (self.count * cols, region.len() - self.count * cols);
        if self.up {
            region.copy_within(moved.., 0);
            region[kept..].fill(Cell::BLANK);
        } else {
            region.copy_within(..kept, moved);
            region[..moved].fill(Cell::BLANK);
        }
    }
}

/// The shift that saves most, if any pays. `changed` are the rows that differ.
pub(super) fn best_shift(shown: &[Cell], grid: &Grid, changed: &[usize]) -> Option<Shift> {
    let (&first, &last) = (changed.first()?, changed.last()?);
    let cols = grid.size().cols;
    let old = |y: usize| &shown[y * cols..][..cols];
    let old_hashes: Vec<u64> = (first..=last).map(|y| Cell::hash(old(y))).collect();
    let mut votes = vec![0usize; 2 * old_hashes.len()];
    for &y in changed {
        let hash = Cell::hash(grid.row(y));
        let mut twins = (first..=last).filter(|twin| old_hashes[twin - first] == hash);
        if let (Some(twin), None) = (twins.next(), twins.next()) {
            votes[old_hashes.len() + twin - y] += 1;
        }
    }
    let (offset, _) = votes
        .iter()
        .enumerate()
        .filter(|(_, votes)| **votes > 0)
        .max_by_key(|(_, votes)| **votes)?;
    let (up, count) = (offset > old_hashes.len(), offset.abs_diff(old_hashes.len()));

    // Rows are walked in the direction of the shift's source, so that both directions are one problem:
    // a run of rows that take their content from `count` further on, and then `count` rows left blank.
    let span = old_hashes.len();
    let row_at = |step: usize| if up { first + step } else { last - step };
    let cost =
        |step: usize, from: &[Cell]| Cell::differences(grid.row(row_at(step)), from) as isize;
    let stale: Vec<isize> = (0..span)
        .map(|step| cost(step, old(row_at(step))))
        .collect();
    let fresh = |step: usize| {
        grid.row(row_at(step))
            .iter()
            .filter(|cell| !cell.is_space())
            .count() as isize
    };
    let blanked: Vec<isize> = (0..span).map(|step| stale[step] - fresh(step)).collect();
    let (mut best, mut run, mut start) = (None, 0, 0);
    for step in 0..span - count {
        if run <= 0 {
            (run, start) = (0, step);
        }
        run += stale[step] - cost(step, old(row_at(step + count)));
        let gain = run + blanked[step + 1..=step + count].iter().sum::<isize>() - count as isize;
        if gain > best.map_or(PRICE, |(gain, _, _)| gain) {
            best = Some((gain, row_at(start), row_at(step + count)));
        }
    }
    best.filter(|_| count > 0).map(|(_, one, other)| Shift {
        top: one.min(other),
        bottom: one.max(other),
        up,
        count,
    })
}
