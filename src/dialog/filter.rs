//! Finds the options that hold all words of a query, in slices so that no key waits for it.

use memchr::memmem::Finder;

use super::Editor;
use crate::form::{Choice, Likeness, Options};
use crate::input::Key;

/// The work in one slice, as bytes searched: about a millisecond's worth.
const SLICE: usize = 1 << 20;
/// What looking at an option costs beside its bytes.
const OVERHEAD: usize = 32;
/// How many times more a byte costs when case is folded beyond ASCII.
const UNICODE_COST: usize = 8;

#[derive(Debug, Default)]
pub struct Filter {
    pub query: Editor,
    words: Vec<Finder<'static>>,
    /// Smart case: a query without a capital matches any case.
    ignores_case: bool,
    is_ascii: bool,
    matches: Vec<u32>,
    /// How many options have been looked at.
    scanned: usize,
    /// A buffer for the text of the option that is being looked at.
    folded: Vec<u8>,
    opening: Opening,
    /// The query with the character that opened the filter before it, since a path starts with the filter's key.
    with_opening: Option<String>,
    /// The position of the focus among the rows that are left.
    focus: usize,
    claim: FocusClaim,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Opening {
    #[default]
    Command,
    Shortcut(char),
    Typing,
}

/// Why the focus is where it is. A greater claim takes it from a lesser one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum FocusClaim {
    #[default]
    FirstMatch,
    EqualLabel(Likeness),
    EqualWithOpening(Likeness),
    Moved,
}

impl Filter {
    pub fn opened_by(key: Key) -> Self {
        Self {
            opening: key.text().map_or(Opening::Command, Opening::Shortcut),
            ..Self::default()
        }
    }

    pub fn begun_with(text: &str) -> Self {
        Self {
            query: Editor::with_text(text),
            opening: Opening::Typing,
            ..Self::default()
        }
    }

    pub fn was_begun_by_typing(&self) -> bool {
        self.opening == Opening::Typing
    }

    pub fn focus(&self) -> usize {
        self.focus
    }

    pub fn move_focus(&mut self, position: usize) {
        self.focus = position;
        self.claim = FocusClaim::Moved;
    }

    /// Starts afresh if the query's words have changed.
    pub fn refresh(&mut self) {
        let query = self.query.text();
        let words = query.split_whitespace().map(str::as_bytes);
        if words.eq(self.words.iter().map(Finder::needle)) {
            return;
        }
        self.words = query
            .split_whitespace()
            .map(|word| Finder::new(word).into_owned())
            .collect();
        self.ignores_case = !query.contains(char::is_uppercase);
        self.is_ascii = query.is_ascii();
        self.with_opening = match self.opening {
            Opening::Shortcut(letter) => Some(format!("{letter}{query}")),
            Opening::Command | Opening::Typing => None,
        };
        self.matches.clear();
        self.scanned = 0;
        self.focus = 0;
        self.claim = FocusClaim::FirstMatch;
    }

    /// Ascending option indexes; `None` while the query has no word.
    pub fn matches(&self) -> Option<&[u32]> {
        (!self.words.is_empty()).then_some(&self.matches)
    }

    pub fn is_done(&self, options: &Options) -> bool {
        self.words.is_empty() || self.scanned == options.len()
    }

    pub fn scan_slice(&mut self, options: &Options) {
        let cost_of_byte = if self.is_ascii { 1 } else { UNICODE_COST };
        let mut work = 0;
        while work < SLICE && !self.is_done(options) {
            let choice = options.get(self.scanned);
            work += OVERHEAD + (choice.label.len() + choice.description.len()) * cost_of_byte;
            let holds_all_words = self.holds_all_words(choice);
            // Smart case must not hide a label that was typed in capitals.
            let may_be_equal = holds_all_words || !self.ignores_case;
            let claim = if may_be_equal {
                self.claim_of(choice)
            } else {
                FocusClaim::FirstMatch
            };
            if claim > self.claim {
                self.focus = self.matches.len();
                self.claim = claim;
            }
            if holds_all_words || claim > FocusClaim::FirstMatch {
                self.matches.push(self.scanned as u32);
            }
            self.scanned += 1;
        }
    }

    fn claim_of(&self, choice: Choice<'_>) -> FocusClaim {
        if let Some(typed) = &self.with_opening
            && let Some(likeness) = choice.likeness(typed)
        {
            return FocusClaim::EqualWithOpening(likeness);
        }
        choice
            .likeness(self.query.text())
            .map_or(FocusClaim::FirstMatch, FocusClaim::EqualLabel)
    }

    /// Scans until no later label could take the focus.
    pub fn settle_focus(&mut self, options: &Options) {
        let best = match &self.with_opening {
            Some(typed) if options.may_have_label(typed) => {
                FocusClaim::EqualWithOpening(Likeness::Exact)
            }
            _ if options.may_have_label(self.query.text()) => {
                FocusClaim::EqualLabel(Likeness::Exact)
            }
            _ => FocusClaim::FirstMatch,
        };
        while self.claim < best && !self.is_done(options) {
            self.scan_slice(options);
        }
    }

    /// Scans until this many matches are known, or all of them.
    pub fn scan_for(&mut self, options: &Options, wanted: usize) {
        while self.matches.len() < wanted && !self.is_done(options) {
            self.scan_slice(options);
        }
    }

    pub fn scan_all(&mut self, options: &Options) {
        while !self.is_done(options) {
            self.scan_slice(options);
        }
    }

    fn holds_all_words(&mut self, choice: Choice<'_>) -> bool {
        self.folded.clear();
        self.folded.extend_from_slice(choice.label);
        if !choice.description.is_empty() {
            self.folded.push(b'\n');
            self.folded.extend_from_slice(choice.description);
        }
        if self.ignores_case && (self.is_ascii || self.folded.is_ascii()) {
            self.folded.make_ascii_lowercase();
        } else if self.ignores_case {
            self.folded = String::from_utf8_lossy(&self.folded)
                .to_lowercase()
                .into_bytes();
        }
        self.words
            .iter()
            .all(|word| word.find(&self.folded).is_some())
    }
}
