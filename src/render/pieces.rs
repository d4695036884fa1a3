//! Paints a frame in pieces, for a link that can't take it at once. What matters most goes first.
//!
//! Nothing is queued: each piece is a difference between the screen and the newest frame.

use super::cell::Cell;
use super::cell_row::CellRow;
use super::encoder::Encoder;
use super::grid::Grid;
use super::row_diff::RowDiff;
use crate::style::{Palette, Role};

/// About what it takes to get to a row and set its pen, in bytes.
const ROW_PRICE: usize = 8;

/// How many bytes a piece may have. One row is painted even if it takes more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// With the question, its options and the pointer.
    pub essentials: usize,
    /// With details and borders too. `None` leaves those out.
    pub extras: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Complete,
    Partial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Essential,
    /// What the view has marked so, such as a preview.
    Detail,
    Decoration,
}

pub(super) struct Piece<'a> {
    pub encoder: &'a mut Encoder,
    pub palette: &'a Palette,
    pub grid: &'a Grid,
    pub shown: &'a mut [CellRow],
    /// Where the piece starts in the encoder's output.
    pub start: usize,
    pub has_painted: bool,
}

impl Piece<'_> {
    /// `old_focus` is the row on which the screen shows the pointer.
    pub fn paint(&mut self, allowance: Allowance, old_focus: Option<usize>) -> Coverage {
        if self.essentials_price() > allowance.essentials {
            let new_focus = self.grid.focus.map(|(_, y)| y);
            let cursor = self.grid.cursor.map(|(_, y)| y);
            for y in [old_focus, new_focus, cursor].into_iter().flatten() {
                if y < self.shown.len() {
                    self.paint_row(y, self.row_up_to(y, Priority::Essential));
                }
            }
        }
        if self.paint_rows(Priority::Essential, allowance.essentials) == Coverage::Complete
            && let Some(most) = allowance.extras
            && self.paint_rows(Priority::Detail, most) == Coverage::Complete
        {
            self.paint_rows(Priority::Decoration, most);
        }
        if self.shown == self.grid.rows() {
            Coverage::Complete
        } else {
            Coverage::Partial
        }
    }

    fn price(&self, y: usize, row: &CellRow) -> usize {
        match row.differences(&self.shown[y]) {
            0 => 0,
            cells => cells + ROW_PRICE,
        }
    }

    fn essentials_price(&self) -> usize {
        (0..self.shown.len())
            .map(|y| self.price(y, &self.row_up_to(y, Priority::Essential)))
            .sum()
    }

    /// Paints from the top, for as long as the piece stays within `most` bytes.
    fn paint_rows(&mut self, lowest: Priority, most: usize) -> Coverage {
        for y in 0..self.shown.len() {
            let row = self.row_up_to(y, lowest);
            let price = self.price(y, &row);
            let spent = self.encoder.out.len() - self.start;
            if price > 0 && self.has_painted && spent + price > most {
                return Coverage::Partial;
            }
            self.paint_row(y, row);
        }
        Coverage::Complete
    }

    fn paint_row(&mut self, y: usize, row: CellRow) {
        if row != self.shown[y] {
            RowDiff::new(
                self.encoder,
                self.palette,
                self.grid,
                y,
                &self.shown[y],
                &row,
            )
            .patch();
            self.has_painted = true;
        }
        self.shown[y] = row;
    }

    fn priority(&self, x: usize, y: usize, cell: Cell) -> Priority {
        if cell.ink().role == Role::Border {
            Priority::Decoration
        } else if self.grid.is_detail(x, y) {
            Priority::Detail
        } else {
            Priority::Essential
        }
    }

    /// A row of the frame, in which the cells of a lower priority stay as the screen has them.
    fn row_up_to(&self, y: usize, lowest: Priority) -> CellRow {
        let wanted = &self.grid.rows()[y];
        if lowest == Priority::Decoration || *wanted == self.shown[y] {
            return wanted.clone();
        }
        let old = self.shown[y].cells();
        let new = wanted.cells();
        let mut row = self.shown[y].clone();
        let mut open = row.edit();
        for x in 0..old.len().max(new.len()) {
            let cell = new.get(x).copied().unwrap_or(Cell::BLANK);
            if cell.is_tail() || self.priority(x, y, cell) > lowest {
                continue;
            }
            open.put_cluster(x, cell);
        }
        drop(open);
        row
    }
}
