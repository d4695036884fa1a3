//! The bytes for cursor moves and pen changes. It remembers both, and takes the cheapest way.

use super::capabilities::Tier;
use super::links::LinkId;
use super::modes;
use super::scroll::{Heading, Shift};
use crate::style::{Attrs, Color, Style};

const BACKSPACE: u8 = 0x08;
/// The first SGR code for each kind of colour.
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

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
    /// It is closed again at the end of each row.
    pub link: Option<LinkId>,
    is_wrap_off: bool,
}

/// A way to a column of the cursor's row.
#[derive(Clone, Copy)]
pub(super) struct WayAcross {
    /// In bytes.
    pub cost: usize,
    /// `None` if it starts with a carriage return.
    from: Option<usize>,
}

fn push_number(out: &mut Vec<u8>, number: usize) {
    if number >= 100 {
        push_number(out, number / 100);
    }
    if number >= 10 {
        out.push(b'0' + (number / 10 % 10) as u8);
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

/// The length of a move that a control character can make, one cell at a time.
fn step_cost(count: usize) -> usize {
    csi_cost(count).min(count)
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
            link: None,
            is_wrap_off: false,
        }
    }

    pub fn raw(&mut self, bytes: &str) {
        self.out.extend_from_slice(bytes.as_bytes());
    }

    /// For text that might reach past the last column.
    pub fn stop_wrapping(&mut self) {
        if !self.is_wrap_off {
            self.is_wrap_off = true;
            self.raw(modes::WRAP_OFF);
        }
    }

    /// Autowrap is on between frames, since nobody can put it back once a connection is lost.
    pub fn resume_wrapping(&mut self) {
        if self.is_wrap_off {
            self.is_wrap_off = false;
            self.raw(modes::WRAP_ON);
        }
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

    pub fn way_across(&self, x: usize) -> WayAcross {
        let from_edge = WayAcross {
            cost: 1 + csi_cost(x),
            from: None,
        };
        let Some(col) = self.col else {
            return from_edge;
        };
        let cost = if x >= col {
            csi_cost(x - col)
        } else {
            step_cost(col - x)
        };
        if cost <= from_edge.cost {
            WayAcross {
                cost,
                from: Some(col),
            }
        } else {
            from_edge
        }
    }

    pub fn move_to(&mut self, x: usize, y: usize) {
        let across = self.way_across(x);
        match self.origin {
            Some(origin) if self.should_jump(x, y, origin, across) => self.jump(x, origin + y),
            _ => self.walk(x, y, across),
        }
        self.row = Some(y);
        self.col = Some(x);
    }

    fn should_jump(&self, x: usize, y: usize, origin: usize, across: WayAcross) -> bool {
        let Some(row) = self.row else {
            return true;
        };
        let down = if y >= row {
            step_cost(y - row)
        } else {
            csi_cost(row - y)
        };
        let column = if x > 0 { 1 + digits(x + 1) } else { 0 };
        let jump = 3 + digits(origin + y + 1) + column;
        self.prefers_absolute && jump < down + across.cost
    }

    fn jump(&mut self, x: usize, screen_row: usize) {
        self.raw("\x1b[");
        push_number(&mut self.out, screen_row + 1);
        if x > 0 {
            self.out.push(b';');
            push_number(&mut self.out, x + 1);
        }
        self.out.push(b'H');
    }

    fn walk(&mut self, x: usize, y: usize, across: WayAcross) {
        if across.from.is_none() {
            self.out.push(b'\r');
        }
        let row = self.row.unwrap_or(y);
        if y >= row {
            self.step(y - row, b'\n', b'B');
        } else {
            self.csi(row - y, b'A');
        }
        let col = across.from.unwrap_or(0);
        if x >= col {
            self.csi(x - col, b'C');
        } else {
            self.step(col - x, BACKSPACE, b'D');
        }
    }

    /// Shifts rows with a scroll region, which even a VT100 has.
    pub fn scroll(&mut self, origin: usize, shift: Shift) {
        self.ready_to_erase();
        self.raw("\x1b[");
        push_number(&mut self.out, origin + shift.top + 1);
        self.out.push(b';');
        push_number(&mut self.out, origin + shift.bottom + 1);
        self.out.push(b'r');
        self.row = None;
        let (edge, step) = match shift.heading {
            Heading::Up => (shift.bottom, "\n"),
            Heading::Down => (shift.top, "\x1bM"),
        };
        self.move_to(0, edge);
        for _ in 0..shift.count {
            self.raw(step);
        }
        // Ending the region sends the cursor to the screen's corner.
        self.raw("\x1b[r");
        self.row = (origin == 0).then_some(0);
        self.col = Some(0);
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

    /// Writes the style both from a reset and as a change, and keeps the shorter.
    fn change_pen(&mut self, style: Style) {
        let from = std::mem::replace(&mut self.pen, style);
        let start = self.out.len();
        write_style(&mut self.out, style);
        let only_adds = style.attrs.contains(from.attrs);
        // A VT100 can't turn one attribute off.
        if style == Style::default() || !(only_adds || self.tier >= Tier::Vt220) {
            return;
        }
        let middle = self.out.len();
        let mut change = Sgr::begin(&mut self.out);
        change.codes(from, style);
        change.end();
        if self.out.len() - middle < middle - start {
            self.out.drain(start..middle);
        } else {
            self.out.truncate(middle);
        }
    }
}

/// The sequence that sets `style`, whatever the pen was.
fn write_style(out: &mut Vec<u8>, style: Style) {
    let mut sgr = Sgr::begin(out);
    if style != Style::default() {
        sgr.code(0);
        sgr.codes(Style::default(), style);
    }
    sgr.end();
}

/// A sequence that sets the pen, while it is being written.
struct Sgr<'a> {
    out: &'a mut Vec<u8>,
    is_empty: bool,
}

impl<'a> Sgr<'a> {
    fn begin(out: &'a mut Vec<u8>) -> Self {
        out.extend_from_slice(b"\x1b[");
        Self {
            out,
            is_empty: true,
        }
    }

    fn end(self) {
        self.out.push(b'm');
    }

    fn code(&mut self, number: u8) {
        if !self.is_empty {
            self.out.push(b';');
        }
        self.is_empty = false;
        push_number(self.out, number.into());
    }

    /// The codes that turn one style into another.
    fn codes(&mut self, from: Style, to: Style) {
        let unwanted = from.attrs - to.attrs;
        let mut held = from.attrs;
        for (attrs, off) in OFF_CODES {
            if unwanted.intersects(attrs) {
                self.code(off);
                held -= attrs;
            }
        }
        let missing = to.attrs - held;
        for (attr, on) in ON_CODES {
            if missing.contains(attr) {
                self.code(on);
            }
        }
        if from.fg != to.fg {
            self.color(FOREGROUND, to.fg);
        }
        if from.bg != to.bg {
            self.color(BACKGROUND, to.bg);
        }
    }

    fn color(&mut self, base: u8, color: Color) {
        let codes: &[u8] = match color {
            Color::Default => &[base + 9],
            Color::Index(index @ 0..8) => &[base + index],
            Color::Index(index @ 8..16) => &[base + 52 + index],
            Color::Index(index) => &[base + 8, 5, index],
            Color::Rgb(red, green, blue) => &[base + 8, 2, red, green, blue],
        };
        for code in codes {
            self.code(*code);
        }
    }
}
