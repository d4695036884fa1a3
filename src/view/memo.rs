//! Parts of earlier frames, by all the inputs that they were worked out from.
//!
//! A frame stays a function of the state: a part is used again only if its inputs are equal, so nothing has to say
//! what a key has changed.

use std::cell::RefCell;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::render::CellRow;

/// A memo that would grow past this many rows drops those that were used longest ago. It is room for a few screens.
fn most_rows(screen_rows: usize) -> usize {
    32 + 3 * screen_rows
}

/// Something whose memory goes with its height, since no row is wider than the screen.
pub trait RowCount {
    fn row_count(&self) -> usize {
        1
    }
}

#[derive(Debug)]
pub struct Memo<Inputs, Part> {
    known: RefCell<Known<Inputs, Part>>,
    most_rows: usize,
}

#[derive(Debug)]
struct Known<Inputs, Part> {
    parts: FxHashMap<Inputs, Kept<Part>>,
    rows: usize,
    /// Counts the rows that have been handed out.
    clock: usize,
}

#[derive(Debug)]
struct Kept<Part> {
    part: Arc<Part>,
    rows: usize,
    used_at: usize,
}

impl<Inputs: Eq + Hash, Part> Known<Inputs, Part> {
    fn get(&mut self, inputs: &Inputs) -> Option<Arc<Part>> {
        let kept = self.parts.get_mut(inputs)?;
        kept.used_at = self.clock;
        self.clock += kept.rows;
        Some(Arc::clone(&kept.part))
    }

    fn insert(&mut self, inputs: Inputs, part: Arc<Part>, rows: usize) {
        let used_at = self.clock;
        self.parts.insert(
            inputs,
            Kept {
                part,
                rows,
                used_at,
            },
        );
        self.rows += rows;
        self.clock += rows;
    }

    /// Keeps only the parts that were among the last `rows` rows to be handed out.
    fn keep_latest(&mut self, rows: usize) {
        let since = self.clock.saturating_sub(rows);
        self.parts.retain(|_, kept| kept.used_at >= since);
        self.rows = self.parts.values().map(|kept| kept.rows).sum();
    }
}

impl<Inputs: Eq + Hash, Part: RowCount> Memo<Inputs, Part> {
    pub fn new(screen_rows: usize) -> Self {
        let known = Known {
            parts: FxHashMap::default(),
            rows: 0,
            clock: 0,
        };
        Self {
            known: RefCell::new(known),
            most_rows: most_rows(screen_rows),
        }
    }

    #[inline]
    pub fn get_or(&self, inputs: Inputs, work_out: impl FnOnce() -> Part) -> Arc<Part> {
        if let Some(part) = self.known.borrow_mut().get(&inputs) {
            return part;
        }
        self.keep(inputs, work_out())
    }

    fn keep(&self, inputs: Inputs, part: Part) -> Arc<Part> {
        let rows = part.row_count().max(1);
        let part = Arc::new(part);
        let mut known = self.known.borrow_mut();
        if known.rows + rows > self.most_rows {
            known.keep_latest(self.most_rows / 2);
        }
        known.insert(inputs, Arc::clone(&part), rows);
        part
    }
}

impl RowCount for CellRow {}
