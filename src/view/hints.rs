//! The footer's hints, and which of them fit.

use std::hash::{Hash, Hasher};

use super::brush::Brush;
use super::canvas::Canvas;
use crate::config::Context;
use crate::input::{Action, Key};
use crate::render::{CellRow, Rect};
use crate::style::Role;
use crate::text::{Line, width};

/// An action that is worth a hint. Its key comes from the keymap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub context: Context,
    pub action: Action,
    /// A key of the locale.
    word: &'static str,
    /// The lowest survive a narrow screen.
    rank: u8,
}

/// The action all but tells a hint from others, and is quicker to hash than its word.
impl Hash for Hint {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.action.hash(state);
    }
}

impl Hint {
    pub const KEYS: Self = Self::new(Context::Global, Action::Settings, "hint.keys");
    pub const HIDE: Self = Self::new(Context::Global, Action::Collapse, "hint.hide");
    pub const SHOW: Self = Self::new(Context::Global, Action::Collapse, "hint.show");

    /// A hint that is among the last to go.
    pub const fn new(context: Context, action: Action, word: &'static str) -> Self {
        Self {
            context,
            action,
            word,
            rank: 0,
        }
    }

    pub fn rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }

    /// The keys that would bring it about, the usual one first.
    pub fn keys<'a>(&self, brush: Brush<'a>) -> &'a [Key] {
        brush.config.settings.keys.keys(self.context, self.action)
    }

    pub fn worded<'a>(&self, brush: Brush<'a>, key: Key) -> HintText<'a> {
        HintText {
            key: key.to_string(),
            word: brush.locale.text(self.word),
            rank: self.rank,
        }
    }
}

/// A hint as it reads on screen.
pub struct HintText<'a> {
    key: String,
    word: &'a str,
    pub rank: u8,
}

impl HintText<'_> {
    pub fn width(&self) -> usize {
        width(&self.key) + 1 + width(self.word)
    }
}

impl Canvas<'_> {
    /// As many of the hints as fit, ready to be put in `area`.
    pub fn hint_row(&mut self, area: Rect, hints: &[HintText<'_>]) -> CellRow {
        let line = self.hint_line(hints, area.cols);
        self.grid.prepare_row(area.x, area.right(), &line)
    }

    pub fn put_hint_row(&mut self, area: Rect, row: &CellRow) {
        self.grid.put_row(area.x, area.y, row);
        self.grid.mark_detail(area);
    }

    fn hint_line(&self, hints: &[HintText<'_>], cols: usize) -> Line {
        let gap = if self.brush.is_narrow() {
            "  ".to_owned()
        } else {
            format!(" {} ", self.brush.glyphs.separator)
        };
        let key_role = if self.brush.lean {
            Role::Muted
        } else {
            Role::Key
        };
        let mut line = Line::default();
        for position in fitting(hints, cols, width(&gap)) {
            let hint = &hints[position];
            if !line.is_empty() {
                line.push(&gap, Role::Muted);
            }
            line.push(&hint.key, key_role);
            line.pad(1);
            line.push(hint.word, Role::Muted);
        }
        line
    }
}

/// The positions of the hints to show, ascending. The most useful one stays even if it is cut.
fn fitting(hints: &[HintText<'_>], cols: usize, gap: usize) -> Vec<usize> {
    let mut by_rank: Vec<usize> = (0..hints.len()).collect();
    by_rank.sort_by_key(|position| hints[*position].rank);
    let mut kept = Vec::with_capacity(hints.len());
    let mut room = cols + gap;
    for position in by_rank {
        let needed = hints[position].width() + gap;
        if needed <= room || kept.is_empty() {
            kept.push(position);
            room = room.saturating_sub(needed);
        }
    }
    kept.sort_unstable();
    kept
}
