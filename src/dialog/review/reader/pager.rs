//! Which rows are on screen, and which entry has the pointer. A key only names its move, since only a frame knows heights.

use crate::view::Direction;

/// The entries, as far as scrolling cares. An entry may have no rows.
pub trait Heights {
    fn count(&self) -> usize;

    fn height(&mut self, entry: usize) -> usize;

    /// Whether the pointer can rest on it.
    fn is_stop(&mut self, entry: usize) -> bool;
}

/// A row of an entry. Behind the last entry is the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub entry: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// To the next stop, or by a row within an entry that is partly off screen.
    Step(Direction),
    /// The pointer keeps its row of the screen.
    Scroll(Direction, usize),
    End(Direction),
    /// Scroll no more than it takes to show the pointer's entry.
    Show,
    /// The same if it is on screen, and otherwise put it a third of the way down.
    Bring,
    /// Put it this far below the top.
    Place(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pager {
    pub top: Spot,
    pub pointer: usize,
}

/// The entries, and the room that they have.
pub struct Page<'a> {
    pub entries: &'a mut dyn Heights,
    pub rows: usize,
    /// The rows that stay between the pointer and an edge.
    pub margin: usize,
    /// A step beyond the edge turns a whole page.
    pub turns_pages: bool,
}

impl Spot {
    pub fn start_of(entry: usize) -> Self {
        Self { entry, row: 0 }
    }
}

impl Page<'_> {
    /// It stops at the end. What comes back is a row that exists, or else that end.
    pub fn below(&mut self, mut spot: Spot, rows: usize) -> Spot {
        spot.row += rows;
        while spot.entry < self.entries.count() {
            let height = self.entries.height(spot.entry);
            if spot.row < height {
                return spot;
            }
            spot.row -= height;
            spot.entry += 1;
        }
        Spot::start_of(self.entries.count())
    }

    pub fn above(&mut self, mut spot: Spot, rows: usize) -> Spot {
        while spot.row < rows && spot.entry > 0 {
            spot.entry -= 1;
            spot.row += self.entries.height(spot.entry);
        }
        spot.row = spot.row.saturating_sub(rows);
        self.below(spot, 0)
    }

    /// The first row below the screen.
    pub fn bottom(&mut self, top: Spot) -> Spot {
        self.below(top, self.rows)
    }

    fn next_stop(&mut self, entry: usize, direction: Direction) -> Option<usize> {
        let count = self.entries.count();
        let is_stop = |entry: &usize| self.entries.is_stop(*entry);
        match direction {
            Direction::Back => (0..entry).rfind(is_stop),
            Direction::Forward => (entry + 1..count).find(is_stop),
        }
    }

    /// An entry without rows is a later line of the paragraph above it.
    fn nearest_stop(&mut self, entry: usize) -> usize {
        let entry = entry.min(self.entries.count() - 1);
        if self.entries.is_stop(entry) {
            return entry;
        }
        let [first, second] = match self.entries.height(entry) {
            0 => [Direction::Back, Direction::Forward],
            _ => [Direction::Forward, Direction::Back],
        };
        let stop = self.next_stop(entry, first);
        stop.or_else(|| self.next_stop(entry, second))
            .unwrap_or(entry)
    }
}

impl Pager {
    pub fn apply(&mut self, page: &mut Page<'_>, wanted: Option<Move>) {
        match wanted {
            Some(Move::Step(direction)) => self.step(page, direction),
            Some(Move::Scroll(direction, rows)) => self.scroll(page, direction, rows),
            Some(Move::End(direction)) => self.go_to_end(page, direction),
            Some(Move::Show) => self.show_pointer(page),
            Some(Move::Bring) if self.is_pointer_on_screen(page) => self.show_pointer(page),
            Some(Move::Bring) => self.place_pointer(page, page.rows / 3),
            Some(Move::Place(row)) => self.place_pointer(page, row),
            None => {}
        }
        self.fill_screen(page);
    }

    fn is_pointer_on_screen(&self, page: &mut Page<'_>) -> bool {
        (self.top.entry..page.bottom(self.top).entry).contains(&self.pointer)
    }

    fn place_pointer(&mut self, page: &mut Page<'_>, row: usize) {
        self.pointer = page.nearest_stop(self.pointer);
        self.top = page.above(Spot::start_of(self.pointer), row);
    }

    fn fill_screen(&mut self, page: &mut Page<'_>) {
        let bottom = page.bottom(self.top);
        self.top = page.above(bottom, page.rows);
    }

    /// Of what is taller than the screen, the start matters most.
    pub fn show(&mut self, page: &mut Page<'_>, start: Spot, end: Spot) {
        let bottom = page.below(end, page.margin);
        let highest = page.above(bottom, page.rows);
        let lowest = page.above(start, page.margin);
        self.top = self.top.max(highest).min(lowest);
    }

    fn show_pointer(&mut self, page: &mut Page<'_>) {
        self.pointer = page.nearest_stop(self.pointer);
        self.show(
            page,
            Spot::start_of(self.pointer),
            Spot::start_of(self.pointer + 1),
        );
    }

    fn nudge(&mut self, page: &mut Page<'_>, direction: Direction, rows: usize) {
        self.top = match direction {
            Direction::Back => page.above(self.top, rows),
            Direction::Forward => page.below(self.top, rows),
        };
    }

    fn step(&mut self, page: &mut Page<'_>, direction: Direction) {
        let is_cut_off = match direction {
            Direction::Back => {
                page.above(Spot::start_of(self.pointer), page.margin.min(1)) < self.top
            }
            Direction::Forward => page.bottom(self.top).entry <= self.pointer,
        };
        let next = if is_cut_off {
            None
        } else {
            page.next_stop(self.pointer, direction)
        };
        let Some(next) = next else {
            return self.nudge(page, direction, 1);
        };
        let top = self.top;
        self.pointer = next;
        self.show_pointer(page);
        if direction == Direction::Back {
            // Going up, the end of what is taller than the screen comes first.
            let end = page.above(Spot::start_of(next + 1), page.rows);
            self.top = self.top.max(end);
        }
        if page.turns_pages && self.top != top {
            self.nudge(page, direction, page.rows);
            self.show_pointer(page);
        }
    }

    fn scroll(&mut self, page: &mut Page<'_>, direction: Direction, rows: usize) {
        let top = self.top;
        let mut on_screen = 0..page.rows;
        let is_pointer = |row: &usize| page.below(top, *row).entry >= self.pointer;
        let row = on_screen.find(is_pointer).unwrap_or(0);
        self.nudge(page, direction, rows);
        self.fill_screen(page);
        if self.top == top {
            return self.go_to_end(page, direction);
        }
        let wanted = page.below(self.top, row.max(page.margin)).entry;
        self.pointer = page.nearest_stop(wanted);
        if Spot::start_of(self.pointer) >= page.bottom(self.top) {
            self.pointer = page
                .next_stop(self.pointer, Direction::Back)
                .unwrap_or(wanted);
        }
    }

    fn go_to_end(&mut self, page: &mut Page<'_>, direction: Direction) {
        let entry = match direction {
            Direction::Back => 0,
            Direction::Forward => page.entries.count(),
        };
        self.top = Spot::start_of(entry);
        self.pointer = page.nearest_stop(entry);
    }
}
