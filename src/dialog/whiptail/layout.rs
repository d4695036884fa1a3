//! How a box shares the rows that there are.

use super::state::Part;
use crate::render::Rect;

/// A screen of so many rows has blank ones between the parts, even if the text has to scroll for it.
const ROOMY_ROWS: usize = 16;
/// So many of a list's rows come before more of the text.
const FIRST_BODY_ROWS: usize = 3;

/// How many rows each part has.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoxRows {
    pub backtitle: usize,
    pub title: usize,
    pub text: usize,
    pub body: usize,
    pub buttons: usize,
    pub footer: usize,
    /// Between two parts.
    pub gap: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct BoxAreas {
    pub backtitle: Rect,
    pub title: Rect,
    pub text: Rect,
    pub body: Rect,
    pub buttons: Rect,
    pub footer: Rect,
}

/// The rows that have not been given out.
struct Spare(usize);

impl Spare {
    fn give(&mut self, has: &mut usize, wanted: usize) {
        let more = wanted.saturating_sub(*has).min(self.0);
        *has += more;
        self.0 -= more;
    }
}

impl BoxRows {
    fn gap_count(&self) -> usize {
        let parts = [self.title, self.text, self.body, self.buttons];
        let shown = parts.iter().filter(|rows| **rows > 0).count();
        shown.saturating_sub(1)
    }

    pub fn total(&self) -> usize {
        let parts = self.title + self.text + self.body + self.buttons;
        self.backtitle + parts + self.gap * self.gap_count() + self.footer
    }

    /// What each part gets of `height`. Whatever is being typed at or pointed to is the last to go.
    pub fn within(self, height: usize, focus: Part, is_filtering: bool) -> Self {
        let mut got = Self::default();
        let mut spare = Spare(height);
        if is_filtering {
            spare.give(&mut got.footer, 1);
        }
        if matches!(focus, Part::Accept | Part::Decline) {
            spare.give(&mut got.buttons, 1);
        }
        spare.give(&mut got.body, self.body.min(1));
        spare.give(&mut got.text, self.text.min(1));
        spare.give(&mut got.buttons, self.buttons);
        spare.give(&mut got.footer, self.footer);
        spare.give(&mut got.title, self.title);
        if height >= ROOMY_ROWS {
            got.add_looks(&self, &mut spare);
        }
        spare.give(&mut got.body, self.body.min(FIRST_BODY_ROWS));
        let half = got.text + spare.0.div_ceil(2);
        spare.give(&mut got.text, self.text.min(half));
        spare.give(&mut got.body, self.body);
        spare.give(&mut got.text, self.text);
        got.add_looks(&self, &mut spare);
        got
    }

    fn add_looks(&mut self, wanted: &Self, spare: &mut Spare) {
        spare.give(&mut self.backtitle, wanted.backtitle);
        if self.gap == 0 && spare.0 >= self.gap_count() {
            self.gap = 1;
            spare.0 -= self.gap_count();
        }
    }

    pub fn place(&self, mut area: Rect) -> BoxAreas {
        let backtitle = area.split_top(self.backtitle);
        let mut is_first = true;
        let mut next = |rows: usize| {
            if rows > 0 && !std::mem::take(&mut is_first) {
                area.split_top(self.gap);
            }
            area.split_top(rows)
        };
        BoxAreas {
            backtitle,
            title: next(self.title),
            text: next(self.text),
            body: next(self.body),
            buttons: next(self.buttons),
            footer: area.split_top(self.footer),
        }
    }
}
