//! Turns one row on screen into one row of the new frame.

use std::ops::Range;

use super::capabilities::Tier;
use super::cell::Cell;
use super::cell_row::CellRow;
use super::encoder::Encoder;
use super::grid::Grid;
use super::links::{END_OF_LINK, LinkId};
use crate::style::{Palette, Role};

/// A run of blanks this long is erased, not overwritten.
const LONG_BLANK_RUN: usize = 12;

/// Erasing to the end of the row takes this many bytes, so fewer stale cells are overwritten.
const ERASE_BYTES: usize = 3;
/// A gap this short costs no more to print again than to jump.
const SHORT_GAP: usize = 3;

pub(super) struct RowDiff<'a> {
    encoder: &'a mut Encoder,
    palette: &'a Palette,
    grid: &'a Grid,
    y: usize,
    old: &'a [Cell],
    new: &'a [Cell],
    /// The cell that the pen was last set for, unless erasing would change that pen. Its kin need no look at the palette.
    pen_cell: Option<Cell>,
}

/// Rows leave out the blanks at their end.
fn cell_at(row: &[Cell], x: usize) -> Cell {
    row.get(x).copied().unwrap_or(Cell::BLANK)
}

impl<'a> RowDiff<'a> {
    pub fn new(
        encoder: &'a mut Encoder,
        palette: &'a Palette,
        grid: &'a Grid,
        y: usize,
        old: &'a CellRow,
        new: &'a CellRow,
    ) -> Self {
        Self {
            encoder,
            palette,
            grid,
            y,
            old: old.cells(),
            new: new.cells(),
            pen_cell: None,
        }
    }

    fn is_blank(&self, cell: Cell) -> bool {
        cell == Cell::BLANK || (cell.is_space() && !self.shows_on_space(cell))
    }

    fn shows_on_space(&self, cell: Cell) -> bool {
        !self.has_pen_for(cell) && self.palette.style(cell.ink()).shows_on_space()
    }

    fn has_pen_for(&self, cell: Cell) -> bool {
        self.pen_cell.is_some_and(|known| known.is_kin_of(cell))
    }

    /// The first of these columns in which the rows have different cells.
    fn first_change(&self, mut columns: Range<usize>) -> Option<usize> {
        columns.find(|x| cell_at(self.old, *x) != cell_at(self.new, *x))
    }

    fn used(&self, row: &[Cell]) -> usize {
        row.iter()
            .rposition(|cell| !self.is_blank(*cell))
            .map_or(0, |last| last + 1)
    }

    pub fn patch(&mut self) {
        let used = self.used(self.new);
        if Cell::any_doubtful(self.old) || Cell::any_doubtful(self.new) {
            self.repaint(&self.new[..used]);
        } else {
            self.send_changes(used);
        }
        self.set_link(None);
    }

    fn send_changes(&mut self, used: usize) {
        let old_used = self.used(self.old);
        let erases = old_used > used + ERASE_BYTES;
        let end = if erases { used } else { used.max(old_used) };
        let mut x = 0;
        while let Some(changed) = self.first_change(x..end) {
            let cell = cell_at(self.new, changed);
            x = if cell.is_tail() {
                changed + 1
            } else if self.is_blank(cell) {
                self.clear_run(changed..end)
            } else {
                self.reach(changed);
                self.print_run(changed..end)
            };
        }
        if erases {
            self.reach(used);
            self.erase_rest();
        }
    }

    /// Clears what is stale under the blanks that `columns` start with. Returns the column after those.
    fn clear_run(&mut self, columns: Range<usize>) -> usize {
        let is_inked = |x: &usize| !self.is_blank(cell_at(self.new, *x));
        let end = columns.clone().find(is_inked).unwrap_or(columns.end);
        let mut stale = (columns.start..end).filter(|x| self.was_inked(*x));
        let Some(first) = stale.next() else {
            return end;
        };
        let stale = first..stale.next_back().unwrap_or(first) + 1;
        if stale.len() >= LONG_BLANK_RUN && self.can_erase_cells() {
            self.reach(first);
            self.encoder.ready_to_erase();
            self.encoder.csi(stale.len(), b'X');
            return end;
        }
        for x in stale {
            if self.was_inked(x) {
                self.reach(x);
                self.print(x);
            }
        }
        end
    }

    fn was_inked(&self, x: usize) -> bool {
        !self.is_blank(cell_at(self.old, x))
    }

    fn can_erase_cells(&self) -> bool {
        matches!(self.encoder.tier, Tier::Vt220 | Tier::Linux | Tier::Xterm)
    }

    /// Terminals disagree on the width of some clusters, so no cell of such a row is known to be where it should.
    ///
    /// Running text is sent as `cat` would send it, and may come out narrower than its cells. The column is set anew
    /// where things have to line up: at a border, and behind a gap.
    fn repaint(&mut self, cells: &[Cell]) {
        self.encoder.stop_wrapping();
        self.encoder.move_to(0, self.y);
        self.erase_rest();
        let mut is_adrift = false;
        for (x, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_tail()) {
            let starts_gap = self.is_blank(*cell) && self.is_blank(cell_at(cells, x + 1));
            if is_adrift && (starts_gap || cell.ink().role == Role::Border) {
                self.encoder.col = None;
                is_adrift = false;
            }
            if is_adrift {
                self.print(x);
            } else if !self.is_blank(*cell) {
                self.reach(x);
                self.print(x);
            }
            is_adrift |= cell.is_doubtful();
            if cell.may_spill() && x + cell.width() < self.grid.size().cols {
                self.encoder.col = None;
                self.encoder.move_to(x + cell.width(), self.y);
                self.erase_rest();
                is_adrift = false;
            }
        }
        if is_adrift {
            self.encoder.col = None;
        }
    }

    #[inline]
    fn set_link(&mut self, link: Option<LinkId>) {
        if link != self.encoder.link && self.encoder.tier >= Tier::Xterm {
            self.change_link(link);
        }
    }

    fn change_link(&mut self, link: Option<LinkId>) {
        self.encoder.link = link;
        match link {
            Some(link) => self.grid.write_link_start(link, &mut self.encoder.out),
            None => self.encoder.raw(END_OF_LINK),
        }
    }

    fn erase_rest(&mut self) {
        self.encoder.ready_to_erase();
        self.encoder.raw("\x1b[K");
    }

    /// Gets the cursor to column `x`.
    #[inline]
    fn reach(&mut self, x: usize) {
        if self.encoder.row != Some(self.y) || self.encoder.col != Some(x) {
            self.travel(x);
        }
    }

    /// Reprints a short gap where that beats a jump.
    fn travel(&mut self, x: usize) {
        let starts_from_edge = x < SHORT_GAP
            && !self.encoder.prefers_absolute
            && self.is_cheap_to_reprint(0..x)
            && self.encoder.way_across(x).cost > x + 1;
        if starts_from_edge {
            self.encoder.move_to(0, self.y);
        }
        if self.encoder.row == Some(self.y)
            && let Some(col) = self.encoder.col
            && (col..=col + SHORT_GAP).contains(&x)
            && self.is_cheap_to_reprint(col..x)
        {
            for skipped in col..x {
                self.print(skipped);
            }
        } else {
            self.encoder.move_to(x, self.y);
        }
    }

    /// Whether each cell is one byte in the present pen.
    fn is_cheap_to_reprint(&self, gap: Range<usize>) -> bool {
        let pen = self.encoder.pen;
        gap.map(|x| cell_at(self.new, x)).all(|cell| {
            if self.is_blank(cell) {
                !pen.shows_on_space()
            } else {
                cell.as_ascii().is_some()
                    && (self.has_pen_for(cell) || self.palette.style(cell.ink()) == pen)
            }
        })
    }

    /// Prints the first cell, and those behind it that have changed too and need the same pen.
    /// Returns the column after them.
    fn print_run(&mut self, columns: Range<usize>) -> usize {
        let first = cell_at(self.new, columns.start);
        self.print(columns.start);
        let mut x = columns.start + first.width();
        if first.is_space() {
            return x;
        }
        // The last column needs the care that `print` takes.
        let end = columns
            .end
            .min(self.grid.size().cols.saturating_sub(first.width()));
        let Self { grid, old, new, .. } = *self;
        let out = &mut self.encoder.out;
        while x < end
            && let Some(&cell) = new.get(x)
            && cell.is_kin_of(first)
            && cell != cell_at(old, x)
            && !cell.is_space()
        {
            grid.write_glyph(cell, out);
            x += first.width();
        }
        self.encoder.col = (x < self.grid.size().cols).then_some(x);
        x
    }

    fn print(&mut self, x: usize) {
        let cell = cell_at(self.new, x);
        if self.is_blank(cell) {
            self.encoder.ready_to_erase();
        } else if !self.has_pen_for(cell) {
            let style = self.palette.style(cell.ink());
            self.encoder.set_pen(style);
            self.pen_cell = (!style.shows_on_space()).then_some(cell);
        }
        self.set_link(cell.link());
        let next = x + cell.width();
        self.encoder.col = (next < self.grid.size().cols).then_some(next);
        // Some of the oldest terminals wrap as soon as the last column is written.
        if self.encoder.col.is_none() && self.encoder.tier < Tier::Vt220 {
            self.encoder.stop_wrapping();
        }
        self.grid.write_glyph(cell, &mut self.encoder.out);
    }
}
