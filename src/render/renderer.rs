//! Keeps a copy of what the terminal shows, and produces the bytes that turn it into a new frame.

use std::ops::RangeInclusive;

use super::capabilities::{Capabilities, Tier};
use super::cell_row::CellRow;
use super::encoder::Encoder;
use super::geometry::Size;
use super::grid::Grid;
use super::modes;
use super::pieces::{Allowance, Coverage, Piece};
use super::reflow::{Resizing, Strays};
use super::row_diff::RowDiff;
use super::scroll::best_shift;
use crate::style::{Palette, Style};

/// A frame larger than this is marked as one update, for terminals that can then show it all at once.
const LARGE_FRAME: usize = 600;
/// A shift is looked for only with this many changed rows between the first and the last.
const FEWEST_BETWEEN: usize = 2;
const ERASE_BELOW: &str = "\x1b[J";
const ERASE_SCREEN: &str = "\x1b[H\x1b[J";
/// The same from the first column. Erasing below from the top left corner makes tmux save the screen to its history.
const ERASE_FROM_EDGE: &str = "\x1b[K\x1b[C\x1b[J\r";

#[derive(Clone, Debug)]
pub struct Renderer {
    capabilities: Capabilities,
    palette: Palette,
    encoder: Encoder,
    screen: Size,
    shown: Vec<CellRow>,
    /// The size of the frame on screen; no rows when there is none.
    size: Size,
    alternate: bool,
    cursor_shown: bool,
    mouse: bool,
    /// Whether the main screen's cursor is known to be on a row of its own.
    on_fresh_line: bool,
    /// Changes whenever the frame may have moved, which outdates any cursor report on its way.
    placement: u64,
    strays: Strays,
    /// Another program may write, so the cursor rests where that will show.
    is_watched: bool,
    /// Another resize may overtake the frames that are on their way.
    is_being_resized: bool,
    /// The row on which the screen shows the pointer.
    focus_row: Option<usize>,
    /// No frame has been complete since the screen was last erased.
    is_fresh: bool,
}

/// What it takes to work the frame's place out from a cursor report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bearing {
    /// Changes whenever the frame may have moved.
    pub placement: u64,
    /// The cursor's row within the frame.
    pub row: usize,
}

/// Where on the screen a frame left the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RestingPlace {
    placement: u64,
    col: usize,
    /// Within the frame.
    row: usize,
}

/// A blank cell with a blank rest of the row behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpareCell {
    pub col: usize,
    /// From the cursor's row.
    rows_down: isize,
}

impl SpareCell {
    /// The bytes that go there, have `inner` act, erase what it printed, and come back.
    pub fn visit(self, inner: &str) -> String {
        let vertical = match self.rows_down {
            0 => String::new(),
            down @ 1.. => format!("\x1b[{down}B"),
            up => format!("\x1b[{}A", -up),
        };
        let across = match self.col {
            0 => "\r".to_owned(),
            col => format!("\r\x1b[{col}C"),
        };
        let plain = modes::PLAIN_PEN;
        format!("\x1b7{plain}{vertical}{across}{inner}{across}\x1b[K\x1b8")
    }
}

impl Renderer {
    pub fn new(capabilities: Capabilities, palette: &Palette, screen: Size) -> Self {
        Self {
            capabilities,
            palette: palette.degraded(capabilities.depth, capabilities.attrs()),
            encoder: Encoder::new(capabilities.tier),
            screen,
            shown: Vec::new(),
            size: Size::default(),
            alternate: false,
            cursor_shown: true,
            mouse: false,
            on_fresh_line: false,
            placement: 0,
            strays: Strays::default(),
            is_watched: false,
            is_being_resized: false,
            focus_row: None,
            is_fresh: true,
        }
    }

    /// The bytes produced so far. The caller takes them out.
    pub fn output(&mut self) -> &mut Vec<u8> {
        &mut self.encoder.out
    }

    pub fn set_palette(&mut self, palette: &Palette) {
        let palette = palette.degraded(self.capabilities.depth, self.capabilities.attrs());
        if palette != self.palette {
            self.palette = palette;
            self.erase();
        }
    }

    /// Turns on the modes that a dialog needs.
    pub fn open(&mut self) {
        self.encoder.raw(&modes::opening(self.capabilities.tier));
    }

    /// Removes the frame, leaves `record` in its place, and puts every mode back.
    pub fn close(&mut self, record: Option<&Grid>) {
        self.erase();
        self.switch_screen(false);
        if let Some(record) = record {
            self.print(record);
        }
        self.set_mouse(false);
        self.encoder.raw(&modes::closing(self.capabilities.tier));
        self.cursor_shown = true;
        self.on_fresh_line = false;
    }

    /// Leaves rows on the screen for good, with the cursor under them.
    pub fn print(&mut self, rows: &Grid) {
        let Some(last) = rows.size().rows.checked_sub(1) else {
            return;
        };
        self.render(rows, false);
        self.encoder.move_to(0, last);
        self.encoder.set_pen(Style::default());
        self.encoder.raw("\n");
        self.forget_frame();
    }

    /// What puts the terminal back from its present state, for when no more code can run than a panic hook.
    pub fn rescue(&self) -> String {
        let tier = self.capabilities.tier;
        let mut sequences = if self.alternate {
            modes::leave_alternate_screen(tier)
        } else {
            format!("\r{ERASE_BELOW}")
        };
        if self.mouse {
            sequences.push_str(modes::MOUSE_OFF);
        }
        sequences + &modes::closing(tier)
    }

    pub fn set_mouse(&mut self, on: bool) {
        if self.capabilities.tier < Tier::Linux || self.mouse == on {
            return;
        }
        self.mouse = on;
        self.encoder.raw(if on {
            modes::MOUSE_ON
        } else {
            modes::MOUSE_OFF
        });
        self.placement += 1;
    }

    pub fn resize(&mut self, screen: Size) {
        let is_rewrapped = self.capabilities.reflows && !self.alternate && self.size.rows > 0;
        if is_rewrapped && let Some(cursor_row) = self.encoder.row {
            let resizing = Resizing {
                widths: self.shown.iter().map(|row| row.cells().len()).collect(),
                cursor_col: self.encoder.col.unwrap_or(0),
                cursor_row,
                origin: self.encoder.origin,
                old_cols: self.screen.cols,
                new_cols: screen.cols,
            };
            self.encoder.row = Some(self.strays.reflow(&resizing));
        }
        self.screen = screen;
        self.erase();
    }

    /// Takes the frame off the screen, so that the next one is painted whole.
    pub fn erase(&mut self) {
        if self.size.rows == 0 {
            return;
        }
        self.encoder.set_pen(Style::default());
        self.encoder.col = None;
        if self.alternate {
            self.encoder.row = None;
        }
        self.encoder.move_to(0, 0);
        if self.screen.rows > 1 && !self.alternate {
            self.encoder.raw(ERASE_FROM_EDGE);
        } else {
            self.encoder.raw(ERASE_BELOW);
        }
        self.forget_frame();
    }

    fn forget_frame(&mut self) {
        self.size = Size::default();
        self.shown.clear();
        self.encoder.row = Some(0);
        self.encoder.origin = self.alternate.then_some(0);
        self.placement += 1;
    }

    /// The screen row of the frame's top row, where it is known.
    pub fn origin(&self) -> Option<usize> {
        self.encoder.origin
    }

    /// What `locate` needs to make sense of a cursor report that is asked for now.
    pub fn bearing(&self) -> Bearing {
        Bearing {
            placement: self.placement,
            row: self.encoder.row.unwrap_or(0),
        }
    }

    pub fn locate(&mut self, bearing: Bearing, screen_row: usize) {
        if bearing.placement == self.placement && !self.alternate {
            let lowest = self.screen.rows.saturating_sub(self.size.rows);
            self.encoder.origin = screen_row
                .checked_sub(bearing.row)
                .map(|origin| origin.min(lowest));
            self.strays.locate(self.encoder.origin);
        }
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
    }

    pub fn set_being_resized(&mut self, is_being_resized: bool) {
        self.is_being_resized = is_being_resized;
    }

    /// A place behind the end of a row, where a letter can be printed and erased again. `None` if all rows are full.
    pub fn spare_cell(&self) -> Option<SpareCell> {
        let cursor_row = self.encoder.row?;
        let rows = self.shown.iter().map(|row| row.cells().len()).enumerate();
        let (row, col) = rows.min_by_key(|(_, used)| *used)?;
        let rows_down = row as isize - cursor_row as isize;
        (col + 2 < self.size.cols).then_some(SpareCell { col, rows_down })
    }

    /// `None` while there is no frame, or the cursor's place is not known.
    pub fn resting_place(&self) -> Option<RestingPlace> {
        let place = RestingPlace {
            placement: self.placement,
            col: self.encoder.col?,
            row: self.encoder.row?,
        };
        (self.size.rows > 0).then_some(place)
    }

    /// Takes a report of where the cursor was, when it should have been resting at `place`.
    pub fn was_disturbed(&self, place: RestingPlace, screen_col: usize, screen_row: usize) -> bool {
        let expected = self.encoder.origin.map(|top| (place.col, top + place.row));
        place.placement == self.placement
            && expected.is_some_and(|expected| expected != (screen_col, screen_row))
    }

    /// Erases the whole screen, where there is no telling what has become of the frame.
    pub fn start_over(&mut self) {
        self.encoder.pen = Style::default();
        self.encoder.raw(modes::PLAIN_PEN);
        self.encoder.raw(ERASE_SCREEN);
        self.encoder.col = Some(0);
        self.forget_frame();
        self.encoder.origin = Some(0);
    }

    /// Takes the same report. If another program had moved it, the frame and what was written over it are erased, and this returns true.
    pub fn repair(&mut self, place: RestingPlace, screen_col: usize, screen_row: usize) -> bool {
        let Some(origin) = self.encoder.origin else {
            return false;
        };
        if !self.was_disturbed(place, screen_col, screen_row) {
            return false;
        }
        // From the last row it may have scrolled the screen, and the frame's rows with it.
        let may_have_scrolled = screen_row + 1 >= self.screen.rows;
        let top = if may_have_scrolled {
            origin.saturating_sub(self.size.rows)
        } else {
            origin
        };
        self.encoder.origin = Some(top);
        self.encoder.row = None;
        self.encoder.pen = Style::default();
        self.encoder.raw(modes::PLAIN_PEN);
        self.erase();
        true
    }

    /// Appends the difference to `grid` to the output. An unchanged frame adds nothing.
    pub fn render(&mut self, grid: &Grid, alternate: bool) {
        let start = self.encoder.out.len();
        self.begin_frame(grid, alternate);
        self.paint(grid);
        self.is_fresh = false;
        self.end_frame(grid, start);
    }

    /// Appends the part of that difference that matters most.
    pub fn render_piece(&mut self, grid: &Grid, alternate: bool, allowance: Allowance) -> Coverage {
        let start = self.encoder.out.len();
        self.begin_frame(grid, alternate);
        let mut piece = Piece {
            encoder: &mut self.encoder,
            palette: &self.palette,
            grid,
            shown: &mut self.shown,
            start,
            has_painted: false,
        };
        let progress = piece.paint(allowance, self.focus_row);
        self.is_fresh &= progress == Coverage::Partial;
        self.end_frame(grid, start);
        progress
    }

    /// Makes room for the frame, and moves the rows that have only shifted.
    fn begin_frame(&mut self, grid: &Grid, alternate: bool) {
        if grid.size().cols != self.size.cols || alternate != self.alternate {
            self.erase();
            self.switch_screen(alternate);
        }
        if grid.cursor.is_none() {
            self.show_cursor(false);
        }
        self.is_fresh |= self.size.rows == 0;
        self.set_size(grid.size());
        // While a window is being dragged, it may be narrower already than we have heard.
        if self.is_fresh {
            self.encoder.stop_wrapping();
        }
        self.share_equal_rows(grid.rows());
        self.look_for_shift(grid.rows());
    }

    /// `start` is where the frame's bytes begin in the output.
    fn end_frame(&mut self, grid: &Grid, start: usize) {
        self.focus_row = grid.focus.map(|(_, y)| y);
        self.rest_cursor(grid);
        self.encoder.resume_wrapping();
        if self.capabilities.tier == Tier::Xterm && self.encoder.out.len() - start > LARGE_FRAME {
            self.encoder
                .out
                .splice(start..start, modes::BEGIN_UPDATE.bytes());
            self.encoder.raw(modes::END_UPDATE);
        }
    }

    fn switch_screen(&mut self, alternate: bool) {
        if self.alternate == alternate {
            return;
        }
        self.alternate = alternate;
        let sequences = if alternate {
            modes::enter_alternate_screen(self.capabilities.tier)
        } else {
            modes::leave_alternate_screen(self.capabilities.tier)
        };
        self.encoder.set_pen(Style::default());
        self.encoder.raw(&sequences);
        self.encoder.col = alternate.then_some(0);
        self.encoder.prefers_absolute = alternate;
        self.forget_frame();
    }

    fn set_size(&mut self, size: Size) {
        let had = self.size.rows;
        if size.rows < had {
            self.encoder.move_to(0, size.rows);
            self.encoder.ready_to_erase();
            self.encoder.raw(ERASE_BELOW);
        } else if size.rows > had && !self.alternate {
            if had == 0 {
                self.start_on_fresh_line();
            }
            // Line feeds make room, and scroll the screen where there is none.
            self.encoder.move_to(0, had.saturating_sub(1));
            self.encoder.ready_to_erase();
            self.encoder.raw(&"\n".repeat(size.rows - had.max(1)));
            self.encoder.row = Some(size.rows - 1);
            self.encoder.origin = self
                .encoder
                .origin
                .map(|origin| origin.min(self.screen.rows.saturating_sub(size.rows)));
        }
        self.shown.resize(size.rows, CellRow::default());
        self.size = size;
    }

    /// A row's worth of spaces wraps only if the cursor was not in the first column, which spares an unfinished line.
    fn start_on_fresh_line(&mut self) {
        if self.on_fresh_line {
            return;
        }
        self.on_fresh_line = true;
        self.encoder.raw(modes::WRAP_ON);
        self.encoder.raw(&" ".repeat(self.screen.cols));
        self.encoder.raw("\r");
        self.encoder.raw(ERASE_FROM_EDGE);
        self.encoder.col = Some(0);
    }

    /// A row that was drawn again as it was is compared here, and needs no second look.
    fn share_equal_rows(&mut self, wanted: &[CellRow]) {
        for (shown, wanted) in self.shown.iter_mut().zip(wanted) {
            if !shown.is_shared_with(wanted) && shown == wanted {
                shown.clone_from(wanted);
            }
        }
    }

    fn look_for_shift(&mut self, wanted: &[CellRow]) {
        let is_changed = |y: &usize| !self.shown[*y].is_shared_with(&wanted[*y]);
        let mut changed = (0..wanted.len()).filter(is_changed);
        if let Some(first) = changed.next()
            && let Some(last) = changed.next_back()
            && changed.take(FEWEST_BETWEEN).count() == FEWEST_BETWEEN
        {
            self.shift_rows(wanted, first..=last);
        }
    }

    fn paint(&mut self, grid: &Grid) {
        for (y, (shown, wanted)) in self.shown.iter_mut().zip(grid.rows()).enumerate() {
            if shown.is_shared_with(wanted) {
                continue;
            }
            if shown != wanted {
                RowDiff::new(&mut self.encoder, &self.palette, grid, y, shown, wanted).patch();
            }
            shown.clone_from(wanted);
        }
    }

    /// Has the terminal move the rows that it shows already, where that pays.
    fn shift_rows(&mut self, wanted: &[CellRow], changed: RangeInclusive<usize>) {
        let Some(origin) = self.encoder.origin else {
            return;
        };
        let Some(shift) = best_shift(&self.shown, wanted, changed) else {
            return;
        };
        // Rows that leave the top of the main screen would be kept as history.
        if self.alternate || origin + shift.top > 0 {
            self.encoder.scroll(origin, shift);
            shift.apply(&mut self.shown);
            self.focus_row = self.focus_row.and_then(|y| shift.moved(y));
        }
    }

    fn rest_cursor(&mut self, grid: &Grid) {
        if let Some((x, y)) = grid.cursor.or_else(|| self.idle_cursor(grid)) {
            self.encoder
                .move_to(x.min(self.size.cols - 1), y.min(self.size.rows - 1));
        } else if self.encoder.row.is_none() {
            self.encoder.move_to(0, 0);
        }
        self.show_cursor(grid.cursor.is_some());
    }

    /// Where the cursor rests while nothing is being typed, if that matters. Screen readers follow it, even hidden.
    fn idle_cursor(&self, grid: &Grid) -> Option<(usize, usize)> {
        let focus_row = grid.focus.map(|(_, y)| y);
        if self.capabilities.tier < Tier::Vt220 && focus_row.is_some() {
            grid.focus
        } else if self.is_being_resized {
            // From the top left corner, the frame can be erased whatever became of its rows.
            Some((0, 0))
        } else if self.is_watched {
            // A program that ends its output with a carriage return would leave it in the first column.
            Some((1, focus_row.unwrap_or(0)))
        } else if self.capabilities.reflows && !self.alternate {
            // In the first column it stays on its row, whatever a resize makes of that.
            Some((0, focus_row.unwrap_or(0)))
        } else if focus_row == self.encoder.row {
            None
        } else {
            focus_row.map(|y| (0, y))
        }
    }

    fn show_cursor(&mut self, shown: bool) {
        if self.capabilities.tier < Tier::Vt220 || self.cursor_shown == shown {
            return;
        }
        self.cursor_shown = shown;
        self.encoder.raw(if shown {
            modes::SHOW_CURSOR
        } else {
            modes::HIDE_CURSOR
        });
    }
}
