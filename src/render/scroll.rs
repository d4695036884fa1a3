//! Finds rows that have only shifted, so that the terminal can move them instead of being sent them again.

use std::ops::RangeInclusive;

use super::cell_row::CellRow;

/// About what setting a region, scrolling and getting the cursor back cost, in bytes.
const PRICE: isize = 24;
/// About what it costs to get the cursor to a row that has changed.
const ROW_PRICE: isize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    Up,
    Down,
}

/// Rows `top..=bottom` move by `count`, and as many are left blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub top: usize,
    pub bottom: usize,
    pub heading: Heading,
    pub count: usize,
}

impl Shift {
    /// Where a row ends up. `None` if it leaves the region.
    pub fn moved(&self, y: usize) -> Option<usize> {
        let region = self.top..=self.bottom;
        if !region.contains(&y) {
            return Some(y);
        }
        let moved = match self.heading {
            Heading::Up => y.checked_sub(self.count)?,
            Heading::Down => y + self.count,
        };
        region.contains(&moved).then_some(moved)
    }

    pub fn apply(&self, rows: &mut [CellRow]) {
        let region = &mut rows[self.top..=self.bottom];
        match self.heading {
            Heading::Up => {
                region[..self.count].fill(CellRow::default());
                region.rotate_left(self.count);
            }
            Heading::Down => {
                region.rotate_right(self.count);
                region[..self.count].fill(CellRow::default());
            }
        }
    }
}

/// The shift that saves most, if any pays. `changed` runs from the first row that differs to the last.
pub(super) fn best_shift(
    shown: &[CellRow],
    wanted: &[CellRow],
    changed: RangeInclusive<usize>,
) -> Option<Shift> {
    let first = *changed.start();
    let shown = &shown[changed.clone()];
    let wanted = &wanted[changed];
    let distance = commonest_distance(shown, wanted)?;
    let heading = if distance > 0 {
        Heading::Up
    } else {
        Heading::Down
    };
    let count = distance.unsigned_abs();
    let region = best_region(shown, wanted, heading, count)?;
    Some(Shift {
        top: first + region.start(),
        bottom: first + region.end(),
        heading,
        count,
    })
}

/// How far below its wanted place a row most often is. Only rows that are shown once have a say.
fn commonest_distance(shown: &[CellRow], wanted: &[CellRow]) -> Option<isize> {
    let fingerprints: Vec<u64> = shown.iter().map(|row| row.summary().fingerprint).collect();
    // Distances are counted from the middle, so that they can be negative.
    let middle = shown.len();
    let mut votes = vec![0usize; 2 * middle];
    for (y, row) in wanted.iter().enumerate() {
        let fingerprint = row.summary().fingerprint;
        let Some(twin) = fingerprints.iter().position(|known| *known == fingerprint) else {
            continue;
        };
        if twin != y && !fingerprints[twin + 1..].contains(&fingerprint) {
            let votes = &mut votes[middle + twin - y];
            *votes += 1;
            // The other rows can't outvote a majority.
            if 2 * *votes > wanted.len() {
                return Some(twin as isize - y as isize);
            }
        }
    }
    let winner = (0..votes.len()).max_by_key(|at| votes[*at])?;
    (votes[winner] > 0).then(|| winner as isize - middle as isize)
}

/// The rows whose shift saves most cells, if that is worth the price.
fn best_region(
    shown: &[CellRow],
    wanted: &[CellRow],
    heading: Heading,
    count: usize,
) -> Option<RangeInclusive<usize>> {
    // Rows are walked towards the shift's source, so that both headings are one problem:
    // a run of rows that take their content from `count` further on, and then `count` rows left blank.
    let row_at = |step: usize| match heading {
        Heading::Up => step,
        Heading::Down => shown.len() - 1 - step,
    };
    let cost = |step: usize, from: &CellRow| match wanted[row_at(step)].differences(from) {
        0 => 0,
        cells => cells as isize + ROW_PRICE,
    };
    let unshifted: Vec<isize> = (0..shown.len())
        .map(|step| cost(step, &shown[row_at(step)]))
        .collect();
    let saved_if_blanked =
        |step: usize| unshifted[step] - wanted[row_at(step)].summary().inked as isize;

    let mut best = None;
    let mut best_gain = PRICE;
    let mut run_start = 0;
    let mut run_gain = 0;
    let mut blanked: isize = (0..count).map(saved_if_blanked).sum();
    for step in 0..shown.len() - count {
        if run_gain <= 0 {
            run_start = step;
            run_gain = 0;
        }
        run_gain += unshifted[step] - cost(step, &shown[row_at(step + count)]);
        blanked += saved_if_blanked(step + count) - saved_if_blanked(step);
        let gain = run_gain + blanked - count as isize;
        if gain > best_gain {
            best_gain = gain;
            let (one, other) = (row_at(run_start), row_at(step + count));
            best = Some(one.min(other)..=one.max(other));
        }
    }
    best
}
