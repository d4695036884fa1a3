//! Turns one row on screen into one row of the new frame.

use super::cell::Cell;
use super::encoder::Encoder;
use super::{Grid, Tier};
use crate::style::Palette;

/// A run of blanks this long is erased, not overwritten.
const LONG_BLANK_RUN: usize = 12;

pub(super) struct RowDiff<'a> {
    pub encoder: &'a mut Encoder,
    pub palette: &'a Palette,
    pub grid: &'a Grid,
    pub y: usize,
}

impl RowDiff<'_> {
    fn is_blank(&self, cell: Cell) -> bool {
        cell == Cell::BLANK || (cell.is_space() && !self.palette.style(cell.ink()).shows_on_space())
    }

    fn looks_same(&self, old: Cell, new: Cell) -> bool {
        old == new || (self.is_blank(old) && self.is_blank(new))
    }

    fn used(&self, row: &[Cell]) -> usize {
        row.iter()
            .rposition(|cell| !self.is_blank(*cell))
            .map_or(0, |last| last + 1)
    }

    pub fn patch(&mut self, old: &[Cell]) {
        let new = self.grid.row(self.y);
        let used = self.used(new);
        if Cell::any_doubtful(old) || Cell::any_doubtful(new) {
            return self.repaint(&new[..used]);
        }
        let old_used = self.used(old);
        // Erasing to the end of the row takes three bytes, so fewer stale cells are overwritten.
        let erases = old_used > used + 3;
        let end = if erases { used } else { used.max(old_used) };
        let mut x = 0;
        while x < end {
            if new[x].is_tail() || self.looks_same(old[x], new[x]) {
                x += 1;
                continue;
            }
            self.reach(x);
            let blanks = new[x..end]
                .iter()
                .take_while(|cell| self.is_blank(**cell))
                .count();
            let stale = (x..x + blanks)
                .rfind(|at| !self.is_blank(old[*at]))
                .map_or(0, |last| last + 1 - x);
            if stale >= LONG_BLANK_RUN
                && self.encoder.tier >= Tier::Vt220
                && self.encoder.tier != Tier::Screen
            {
                self.encoder.ready_to_erase();
                self.encoder.csi(stale, b'X');
                x += stale;
            } else {
                self.print(x);
                x += new[x].width();
            }
        }
        if erases {
            self.reach(used);
            self.erase_rest();
        }
    }

    /// Terminals disagree on the width of some clusters, so no cell of such a row is known to be where it should.
    /// After each of them the column is set anew, and whatever spilled over is erased.
    fn repaint(&mut self, cells: &[Cell]) {
        self.encoder.move_to(0, self.y);
        self.erase_rest();
        for (x, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_tail()) {
            if !self.is_blank(*cell) {
                self.reach(x);
                self.print(x);
            }
            if cell.is_doubtful() && x + cell.width() < self.grid.size().cols {
                self.encoder.col = None;
                self.encoder.move_to(x + cell.width(), self.y);
                self.erase_rest();
            }
        }
    }

    fn erase_rest(&mut self) {
        self.encoder.ready_to_erase();
        self.encoder.raw("\x1b[K");
    }

    /// Gets the cursor to column `x`, by reprinting a short gap where that beats a jump.
    fn reach(&mut self, x: usize) {
        if x <= 2
            && self.is_cheap_to_reprint(0..x)
            && self.encoder.across_cost(x).0 > x + 1
            && !self.encoder.prefers_absolute
        {
            self.encoder.move_to(0, self.y);
        }
        match self
            .encoder
            .col
            .filter(|_| self.encoder.row == Some(self.y))
        {
            Some(col) if col <= x && x - col <= 3 && self.is_cheap_to_reprint(col..x) => {
                (col..x).for_each(|x| self.print(x));
            }
            _ => self.encoder.move_to(x, self.y),
        }
    }

    fn is_cheap_to_reprint(&self, gap: std::ops::Range<usize>) -> bool {
        let pen = self.encoder.pen;
        self.grid.row(self.y)[gap].iter().all(|cell| {
            let is_ascii = matches!(cell.glyph(), super::cell::Glyph::Letter(' '..='~'));
            is_ascii
                && if self.is_blank(*cell) {
                    !pen.shows_on_space()
                } else {
                    self.palette.style(cell.ink()) == pen
                }
        })
    }

    fn print(&mut self, x: usize) {
        let cell = self.grid.row(self.y)[x];
        if self.is_blank(cell) {
            self.encoder.ready_to_erase();
        } else {
            self.encoder.set_pen(self.palette.style(cell.ink()));
        }
        self.grid.write_glyph(cell, &mut self.encoder.out);
        self.encoder.col = Some(x + cell.width()).filter(|col| *col < self.grid.size().cols);
    }
}
