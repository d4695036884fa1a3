//! A run of letters that began with a shortcut, and the rules for when it is a word after all.

use std::time::{Duration, Instant};

use super::{Editor, Entry, Place};
use crate::form::Options;
use crate::input::Stroke;

/// A letter this soon behind a shortcut was typed without a look at what the shortcut did.
const IN_ONE_GO: Duration = Duration::from_millis(400);
/// A letter that would otherwise do nothing may take this long.
const IN_ONE_WORD: Duration = Duration::from_secs(1);
/// More shortcuts than this in a row spell nothing, unless they spell a label.
const MOST_SHORTCUTS: usize = 3;

/// What a letter would do now, if it were not part of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Move,
    Shortcut,
    /// A shortcut for something that this question doesn't offer.
    Unoffered,
    /// It picks or ticks by position.
    Digit,
    /// It goes to the note, the filter or the row of one's own that a shortcut has led to.
    Text,
    Nothing,
}

/// A letter as it was pressed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letter {
    pub character: char,
    pub meaning: Meaning,
    at: Instant,
    /// It came in one read with other keys.
    is_batched: bool,
}

impl Letter {
    pub fn new(character: char, meaning: Meaning, stroke: &Stroke) -> Self {
        Self {
            character,
            meaning,
            at: stroke.at,
            is_batched: stroke.is_batched,
        }
    }
}

/// What a shortcut may change in a tab's answer, as it was before.
#[derive(Debug)]
pub(super) enum Backup {
    Entry(Box<Entry>),
    FormNote(Box<Editor>),
}

/// Letters that began with a shortcut, and what is needed to undo them.
#[derive(Debug)]
pub(super) struct Word {
    pub letters: String,
    /// Where the person was before the first letter.
    pub place: Place,
    /// Taken before the first letter that does more than move.
    pub backup: Option<Backup>,
    /// The last letter that acted as a shortcut.
    pub last: Letter,
    began_batched: bool,
    /// Its first letter was one of a series of moves, so only a label makes it a word.
    pub is_navigation: bool,
    /// It is being read as typing only because it starts a label, and may yet prove to be a shortcut and a note.
    pub is_provisional: bool,
    /// No label before this one starts with the letters.
    first_candidate: usize,
}

impl Word {
    /// A word that `first` is about to begin.
    pub fn new(first: Letter, place: Place) -> Self {
        Self {
            letters: String::new(),
            place,
            backup: None,
            last: first,
            began_batched: first.is_batched,
            is_navigation: false,
            is_provisional: false,
            first_candidate: 0,
        }
    }

    fn pause_before(&self, next: Letter) -> Duration {
        next.at.saturating_duration_since(self.last.at)
    }

    fn moves_again(&self, next: Letter) -> bool {
        next.meaning == Meaning::Move && self.last.meaning == Meaning::Move
    }

    /// Whether `next` goes on with a series of moves, such as `jjj`.
    pub fn is_navigating_with(&self, next: Letter) -> bool {
        self.moves_again(next) && self.pause_before(next) < IN_ONE_WORD
    }

    /// Whether `next`, itself a shortcut, may be one more letter of a word.
    pub fn may_take_shortcut(&self, next: Letter) -> bool {
        next.character.is_alphabetic()
            && self.pause_before(next) < IN_ONE_GO
            && self.letters.len() < MOST_SHORTCUTS
            && !self.moves_again(next)
            && !self.is_navigation
    }

    /// Whether `next`, which is no shortcut, came soon enough to show that the letters are typing.
    pub fn is_typing_by_pace(&self, next: Letter, is_pace_telling: bool) -> bool {
        if self.is_navigation || next.character == ' ' {
            return false;
        }
        let pause = self.pause_before(next);
        let is_in_one_go = is_pace_telling && pause < IN_ONE_GO;
        match (self.last.meaning, next.meaning) {
            // Digits in a row tick options.
            (Meaning::Digit, Meaning::Digit) => false,
            // A digit starts only what comes in one go with it, as "1. First" does.
            (Meaning::Digit, _) => is_in_one_go,
            (Meaning::Unoffered, Meaning::Nothing) => true,
            (_, Meaning::Nothing) => pause < IN_ONE_WORD,
            // A script sends a shortcut, waits for its frame, and then sends a whole text.
            (_, Meaning::Text) if next.is_batched && !self.began_batched => false,
            _ => is_in_one_go,
        }
    }

    /// The first label that starts with the letters and `next`.
    pub fn label_with(&self, next: char, options: &Options) -> Option<usize> {
        let start = format!("{}{next}", self.letters);
        options.find_label_start(&start, self.first_candidate)
    }

    /// Whether there is such a label. The labels before it are not searched again.
    pub fn narrow_labels(&mut self, next: char, options: &Options) -> bool {
        let found = self.label_with(next, options);
        self.first_candidate = found.unwrap_or(options.len());
        found.is_some()
    }
}
