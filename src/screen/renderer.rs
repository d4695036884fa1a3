//! Keeps a copy of what the terminal shows, and produces the bytes that turn it into a new frame.

use super::cell::Cell;
use super::encoder::Encoder;
use super::reflow::Strays;
use super::row_diff::RowDiff;
use super::scroll::best_shift;
use super::{Capabilities, Grid, Size, Tier};
use crate::style::{Palette, Style};

/// A frame larger than this is marked as one update, for terminals that can then show it all at once.
const LARGE_FRAME: usize = 600;
/// Ask for distinct codes for keys such as Shift+Enter, and for each key's place on a US layout.
/// Each screen has its own stack of these.
const PUSH_KEYBOARD: &str = "\x1b[>5u";
const POP_KEYBOARD: &str = "\x1b[<u";

#[derive(Clone, Debug)]
pub struct Renderer {
    capabilities: Capabilities,
    palette: Palette,
    encoder: Encoder,
    screen: Size,
    shown: Vec<Cell>,
    /// The size of the frame on screen; no rows when there is none.
    size: Size,
    alternate: bool,
    cursor_shown: bool,
    mouse: bool,
    /// Whether the main screen's cursor is known to be on a row of its own.
    on_fresh_line: bool,
    /// Changes whenever the frame may have moved, which outdates any cursor report on its way.
    placement: u64,
    changed: Vec<usize>,
    strays: Strays,
    /// Another program may write, so the cursor rests where that will show.
    is_watched: bool,
}

/// Where on the screen a frame left the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RestingPlace {
    placement: u64,
    col: usize,
    /// Within the frame.
    row: usize,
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
            changed: Vec::new(),
            strays: Strays::default(),
            is_watched: false,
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
        self.encoder.raw("\x1b[m\x1b[?7l");
        if self.capabilities.tier >= Tier::Linux {
            self.encoder.raw("\x1b[?2004h");
        }
        if self.capabilities.tier == Tier::Xterm {
            self.encoder.raw(PUSH_KEYBOARD);
            self.encoder.raw("\x1b[>4;2m");
        }
    }

    /// Removes the frame, leaves `record` in its place, and puts every mode back.
    pub fn close(&mut self, record: Option<&Grid>) {
        self.erase();
        self.switch_screen(false);
        if let Some(record) = record.filter(|record| record.size().rows > 0) {
            self.render(record, false);
            self.encoder.move_to(0, record.size().rows - 1);
            self.encoder.set_pen(Style::default());
            self.encoder.raw("\n");
            self.forget_frame();
        }
        self.set_mouse(false);
        self.encoder.raw(&Self::modes_off(self.capabilities));
        (self.cursor_shown, self.on_fresh_line) = (true, false);
    }

    fn modes_off(capabilities: Capabilities) -> String {
        let from = |tier: Tier, sequence: &'static str| {
            if capabilities.tier >= tier {
                sequence
            } else {
                ""
            }
        };
        let keyboard = [
            from(Tier::Xterm, POP_KEYBOARD),
            from(Tier::Xterm, "\x1b[>4m"),
        ]
        .concat();
        [
            &keyboard,
            from(Tier::Linux, "\x1b[?2004l"),
            "\x1b[m\x1b[?7h",
            from(Tier::Vt220, "\x1b[?25h"),
        ]
        .concat()
    }

    /// What puts the terminal back from its present state, for when no more code can run than a panic hook.
    pub fn rescue(&self) -> String {
        let leave = if self.alternate {
            "\x1b[<u\x1b[?1049l"
        } else {
            "\r\x1b[J"
        };
        let leave = if self.capabilities.tier == Tier::Xterm {
            leave
        } else {
            leave.trim_start_matches(POP_KEYBOARD)
        };
        [
            leave,
            if self.mouse {
                "\x1b[?1000l\x1b[?1006l"
            } else {
                ""
            },
            &Self::modes_off(self.capabilities),
        ]
        .concat()
    }

    pub fn set_mouse(&mut self, on: bool) {
        if self.capabilities.tier >= Tier::Linux && std::mem::replace(&mut self.mouse, on) != on {
            self.encoder.raw(if on {
                "\x1b[?1000h\x1b[?1006h"
            } else {
                "\x1b[?1000l\x1b[?1006l"
            });
            self.placement += 1;
        }
    }

    pub fn resize(&mut self, screen: Size) {
        if let Some(row) = self
            .encoder
            .row
            .filter(|_| self.capabilities.reflows && !self.alternate && self.size.rows > 0)
        {
            let used = |row: &[Cell]| {
                row.iter()
                    .rposition(|cell| *cell != Cell::BLANK)
                    .map_or(0, |last| last + 1)
            };
            let widths: Vec<usize> = self.shown.chunks(self.size.cols).map(used).collect();
            let (cursor, cols) = (
                (self.encoder.col.unwrap_or(0), row),
                (self.screen.cols, screen.cols),
            );
            self.encoder.row = Some(
                self.strays
                    .reflow(&widths, cursor, self.encoder.origin, cols),
            );
        }
        self.screen = screen;
        self.erase();
    }

    /// Takes the frame off the screen, so that the next one is painted whole.
    pub fn erase(&mut self) {
        if self.size.rows > 0 {
            self.encoder.set_pen(Style::default());
            self.encoder.col = None;
            if self.alternate {
                self.encoder.row = None;
            }
            self.encoder.move_to(0, 0);
            // Erasing below from the top left corner makes tmux save the screen to its history.
            self.encoder
                .raw(if self.screen.rows > 1 && !self.alternate {
                    "\x1b[K\x1b[C\x1b[J\r"
                } else {
                    "\x1b[J"
                });
            self.forget_frame();
        }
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
    pub fn bearing(&self) -> (u64, usize) {
        (self.placement, self.encoder.row.unwrap_or(0))
    }

    pub fn locate(&mut self, (placement, frame_row): (u64, usize), screen_row: usize) {
        if placement == self.placement && !self.alternate {
            let lowest = self.screen.rows.saturating_sub(self.size.rows);
            self.encoder.origin = screen_row
                .checked_sub(frame_row)
                .map(|origin| origin.min(lowest));
            self.strays.locate(self.encoder.origin);
        }
    }

    pub fn set_watched(&mut self, is_watched: bool) {
        self.is_watched = is_watched;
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
    /// If another program had moved it, the frame and what was written over it are erased, and this returns true.
    pub fn repair(&mut self, place: RestingPlace, screen_col: usize, screen_row: usize) -> bool {
        let Some(origin) = self.encoder.origin else {
            return false;
        };
        if place.placement != self.placement
            || (screen_col, screen_row) == (place.col, origin + place.row)
        {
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
        self.encoder.raw("\x1b[m");
        self.erase();
        true
    }

    /// Appends the difference to `grid` to the output. An unchanged frame adds nothing.
    pub fn render(&mut self, grid: &Grid, alternate: bool) {
        let start = self.encoder.out.len();
        if grid.size().cols != self.size.cols || alternate != self.alternate {
            self.erase();
            self.switch_screen(alternate);
        }
        if grid.cursor.is_none() {
            self.show_cursor(false);
        }
        self.set_size(grid.size());
        self.paint(grid);
        self.rest_cursor(grid);
        if self.capabilities.tier == Tier::Xterm && self.encoder.out.len() - start > LARGE_FRAME {
            self.encoder.out.splice(start..start, *b"\x1b[?2026h");
            self.encoder.raw("\x1b[?2026l");
        }
    }

    fn switch_screen(&mut self, alternate: bool) {
        if std::mem::replace(&mut self.alternate, alternate) == alternate {
            return;
        }
        let keyboard = |sequence: &'static str| {
            if self.capabilities.tier == Tier::Xterm {
                sequence
            } else {
                ""
            }
        };
        let sequences = if alternate {
            ["\x1b[?1049h\x1b[H\x1b[J", keyboard(PUSH_KEYBOARD)]
        } else {
            [keyboard(POP_KEYBOARD), "\x1b[?1049l"]
        };
        self.encoder.set_pen(Style::default());
        self.encoder.raw(&sequences.concat());
        self.encoder.col = alternate.then_some(0);
        self.encoder.prefers_absolute = alternate;
        self.forget_frame();
    }

    fn set_size(&mut self, size: Size) {
        let had = self.size.rows;
        if size.rows < had {
            self.encoder.move_to(0, size.rows);
            self.encoder.ready_to_erase();
            self.encoder.raw("\x1b[J");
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
        self.shown.resize(size.cols * size.rows, Cell::BLANK);
        self.size = size;
    }

    /// A row's worth of spaces wraps only if the cursor was not in the first column, which spares an unfinished line.
    fn start_on_fresh_line(&mut self) {
        if !std::mem::replace(&mut self.on_fresh_line, true) {
            self.encoder.raw(&format!(
                "\x1b[?7h{}\r\x1b[?7l\x1b[K\x1b[C\x1b[J\r",
                " ".repeat(self.screen.cols)
            ));
            self.encoder.col = Some(0);
        }
    }

    fn paint(&mut self, grid: &Grid) {
        let Size { cols, rows } = self.size;
        self.changed.clear();
        self.changed.extend(
            (0..rows).filter(|y| !Cell::same(&self.shown[y * cols..][..cols], grid.row(*y))),
        );
        if let Some(origin) = self.encoder.origin.filter(|_| self.changed.len() > 3)
            && let Some(shift) = best_shift(&self.shown, grid, &self.changed)
            // Rows that leave the top of the main screen would be kept as history.
            && (self.alternate || origin + shift.top > 0)
        {
            self.encoder
                .scroll(origin, shift.top, shift.bottom, shift.up, shift.count);
            shift.apply(&mut self.shown, cols);
            self.changed.extend(shift.top..=shift.bottom);
            self.changed.sort_unstable();
            self.changed.dedup();
        }
        for &y in &self.changed {
            let old = &mut self.shown[y * cols..][..cols];
            if !Cell::same(old, grid.row(y)) {
                RowDiff {
                    encoder: &mut self.encoder,
                    palette: &self.palette,
                    grid,
                    y,
                }
                .patch(old);
                old.copy_from_slice(grid.row(y));
            }
        }
    }

    fn rest_cursor(&mut self, grid: &Grid) {
        // From the top left corner, the frame can be erased after a resize whatever became of its rows.
        let idle = match () {
            // A program that ends its output with a carriage return would leave it in the first column.
            () if self.is_watched && self.capabilities.tier >= Tier::Vt220 => Some((1, 0)),
            () if self.capabilities.tier < Tier::Vt220 => grid.focus,
            () if self.capabilities.reflows && !self.alternate => Some((0, 0)),
            () => None,
        };
        let lost = self.encoder.row.is_none().then_some((0, 0));
        if let Some((x, y)) = grid.cursor.or(idle).or(lost) {
            self.encoder
                .move_to(x.min(self.size.cols - 1), y.min(self.size.rows - 1));
        }
        self.show_cursor(grid.cursor.is_some());
    }

    fn show_cursor(&mut self, shown: bool) {
        if self.capabilities.tier >= Tier::Vt220
            && std::mem::replace(&mut self.cursor_shown, shown) != shown
        {
            self.encoder
                .raw(if shown { "\x1b[?25h" } else { "\x1b[?25l" });
        }
    }
}
