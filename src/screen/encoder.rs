//! The bytes for cursor moves and pen changes. It remembers both, and takes the cheapest way.

use super::Tier;
use crate::style::{Attrs, Color, Style};

/// The SGR code that turns each attribute on.
const ON_CODES: [(Attrs, u8); 6] = [
    (Attrs::BOLD, 1),
    (Attrs::DIM, 2),
    (Attrs::ITALIC, 3),
    (Attrs::UNDERLINE, 4),
    (Attrs::REVERSE, 7),
    (Attrs::STRIKE, 9),
];

/// The SGR codes that turn attributes off. Bold and dim share theirs.
const OFF_CODES: [(Attrs, u8); 5] = [
    (Attrs::BOLD.union(Attrs::DIM), 22),
    (Attrs::ITALIC, 23),
    (Attrs::UNDERLINE, 24),
    (Attrs::REVERSE, 27),
    (Attrs::STRIKE, 29),
];

#[derive(Clone, Debug)]
pub(super) struct Encoder {
    pub out: Vec<u8>,
    pub tier: Tier,
    /// Relative to the frame's top row. Unknown after a scroll.
    pub row: Option<usize>,
    /// Unknown after the last column, and after a cluster of doubtful width.
    pub col: Option<usize>,
    /// The screen row of the frame's top row.
    pub origin: Option<usize>,
    /// Whether the origin is beyond doubt, as it is on the alternate screen.
    pub prefers_absolute: bool,
    pub pen: Style,
}

fn push_number(out: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The length of a sequence with one count, which is left out when it is 1.
fn csi_cost(count: usize) -> usize {
    match count {
        0 => 0,
        1 => 3,
        _ => 3 + digits(count),
    }
}

impl Encoder {
    pub fn new(tier: Tier) -> Self {
        Self {
            out: Vec::new(),
            tier,
            row: Some(0),
            col: None,
            origin: None,
            prefers_absolute: false,
            pen: Style::default(),
        }
    }

    pub fn raw(&mut self, bytes: &str) {
        self.out.extend_from_slice(bytes.as_bytes());
    }

    pub fn csi(&mut self, count: usize, last: u8) {
        if count > 0 {
            self.raw("\x1b[");
            if count > 1 {
                push_number(&mut self.out, count);
            }
            self.out.push(last);
        }
    }

    /// One control character `count` times, or the sequence, whichever is shorter.
    fn step(&mut self, count: usize, control: u8, last: u8) {
        if count <= csi_cost(count) {
            self.out.extend(std::iter::repeat_n(control, count));
        } else {
            self.csi(count, last);
        }
    }

    /// The cost of reaching a column, and whether that way starts with a carriage return.
    pub fn across_cost(&self, x: usize) -> (usize, bool) {
        let direct = self.col.map(|col| {
            if x >= col {
                csi_cost(x - col)
            } else {
                csi_cost(col - x).min(col - x)
            }
        });
        match (direct, 1 + csi_cost(x)) {
            (Some(direct), from_start) if direct <= from_start => (direct, false),
            (_, from_start) => (from_start, true),
        }
    }

    pub fn move_to(&mut self, x: usize, y: usize) {
        let (across, returns) = self.across_cost(x);
        let down = self.row.map(|row| {
            if y >= row {
                csi_cost(y - row).min(y - row)
            } else {
                csi_cost(row - y)
            }
        });
        let absolute = self.origin.filter(|origin| {
            let cost = 3 + digits(origin + y + 1) + if x > 0 { 1 + digits(x + 1) } else { 0 };
            down.is_none_or(|down| self.prefers_absolute && cost < down + across)
        });
        if let Some(origin) = absolute {
            self.raw("\x1b[");
            push_number(&mut self.out, origin + y + 1);
            if x > 0 {
                self.out.push(b';');
                push_number(&mut self.out, x + 1);
            }
            self.out.push(b'H');
        } else {
            let (row, mut col) = (self.row.unwrap_or(y), self.col.unwrap_or(0));
            if returns {
                self.out.push(b'\r');
                col = 0;
            }
            if y >= row {
                self.step(y - row, b'\n', b'B');
            } else {
                self.csi(row - y, b'A');
            }
            if x >= col {
                self.csi(x - col, b'C');
            } else {
                self.step(col - x, 0x08, b'D');
            }
        }
        (self.row, self.col) = (Some(y), Some(x));
    }

    /// Shifts rows `top..=bottom` up or down with a scroll region, which even a VT100 has.
    pub fn scroll(&mut self, origin: usize, top: usize, bottom: usize, up: bool, count: usize) {
        self.ready_to_erase();
        self.raw("\x1b[");
        push_number(&mut self.out, origin + top + 1);
        self.out.push(b';');
        push_number(&mut self.out, origin + bottom + 1);
        self.out.push(b'r');
        self.row = None;
        self.move_to(0, if up { bottom } else { top });
        (0..count).for_each(|_| self.raw(if up { "\n" } else { "\x1bM" }));
        self.raw("\x1b[r");
        (self.row, self.col) = ((origin == 0).then_some(0), Some(0));
    }

    /// Some terminals erase in the pen's colour, and some don't.
    pub fn ready_to_erase(&mut self) {
        if self.pen.shows_on_space() {
            self.set_pen(Style::default());
        }
    }

    #[inline]
    pub fn set_pen(&mut self, style: Style) {
        if style != self.pen {
            self.change_pen(style);
        }
    }

    fn change_pen(&mut self, style: Style) {
        let from = std::mem::replace(&mut self.pen, style);
        let start = self.out.len();
        write_style(&mut self.out, style);
        let only_adds = style.attrs.contains(from.attrs);
        if only_adds || self.tier >= Tier::Vt220 {
            let middle = self.out.len();
            write_change(&mut self.out, from, style, false);
            let change_is_shorter = self.out.len() - middle < middle - start;
            self.out.drain(if change_is_shorter {
                start..middle
            } else {
                middle..self.out.len()
            });
        }
    }
}

/// The sequence that sets `style`, whatever the pen was.
fn write_style(out: &mut Vec<u8>, style: Style) {
    write_change(out, Style::default(), style, style != Style::default());
}

fn write_change(out: &mut Vec<u8>, from: Style, to: Style, resets: bool) {
    out.extend_from_slice(b"\x1b[");
    let start = out.len();
    let mut code = |number: u8| {
        if out.len() > start {
            out.push(b';');
        }
        push_number(out, number.into());
    };
    if resets {
        code(0);
    }
    let unwanted = from.attrs - to.attrs;
    let mut held = from.attrs;
    for (attrs, off) in OFF_CODES {
        if unwanted.intersects(attrs) {
            code(off);
            held -= attrs;
        }
    }
    let missing = to.attrs - held;
    for (attr, on) in ON_CODES {
        if missing.contains(attr) {
            code(on);
        }
    }
    for (was, color, base) in [(from.fg, to.fg, 30), (from.bg, to.bg, 40)] {
        match color {
            _ if was == color => {}
            Color::Default => code(base + 9),
            Color::Index(index @ 0..8) => code(base + index),
            Color::Index(index @ 8..16) => code(base + 52 + index),
            Color::Index(index) => [base + 8, 5, index].into_iter().for_each(&mut code),
            Color::Rgb(r, g, b) => [base + 8, 2, r, g, b].into_iter().for_each(&mut code),
        }
    }
    out.push(b'm');
}
