//! What is remembered from one key to the next.

use std::time::{Duration, Instant};

use super::word::Word;
use super::{Completion, Filter, Mode, Notice};
use crate::input::{Code, Key};

/// Many people end a digit with Enter. An Enter this soon behind one is not meant for what the digit led to.
const ENTER_OF_A_DIGIT: Duration = Duration::from_millis(600);

/// What the last keys left behind, and which may change the meaning of the next one.
#[derive(Debug, Default)]
pub(super) struct RecentInput {
    /// The notice that was on screen when the key that is being handled came.
    pub notice: Option<Notice>,
    /// When that key arrived.
    pub input_at: Option<Instant>,
    pub before_escape: Option<BeforeEscape>,
    /// When a digit last chose or ticked, if no key has come since.
    pub picked_at: Option<Instant>,
    /// They closed a piece of a pasted secret, and belong to it only if another piece follows.
    pub withheld_line_ends: String,
    /// Letters that began with a shortcut.
    pub word: Option<Word>,
    /// The focus came to its row by a letter such as `j`, so such letters go on moving.
    pub moved_by_letter: bool,
}

impl RecentInput {
    /// Drops what lasts for one key only. `notice` is the one that the new key finds on screen.
    pub fn advance(&mut self, notice: Option<Notice>) {
        self.notice = notice;
        self.before_escape = None;
        self.picked_at = None;
        self.withheld_line_ends.clear();
    }

    pub fn has_just_picked(&self, now: Instant) -> bool {
        self.picked_at
            .is_some_and(|picked| now < picked + ENTER_OF_A_DIGIT)
    }
}

/// What an Esc changed, kept in case it was only the head of a late arrow key.
#[derive(Debug)]
pub(super) struct BeforeEscape {
    pub tab: usize,
    pub mode: Mode,
    pub collapsed: bool,
    pub notice: Option<Notice>,
    /// The filter, if the Esc closed it. It is moved here then, being too large to copy beforehand.
    pub filter: Option<Filter>,
    pub completion: Option<Completion>,
}

/// What the person's client sends for Enter, as far as it has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum EnterKey {
    NotSeen,
    LineFeed,
    CarriageReturn,
}

impl EnterKey {
    pub fn learn_from(&mut self, key: Key) {
        if key == Key::plain(Code::Enter) {
            *self = Self::CarriageReturn;
        } else if key.is_line_end() && *self == Self::NotSeen {
            *self = Self::LineFeed;
        }
    }
}
