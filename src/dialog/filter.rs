//! Finds the options that hold all words of a query, in slices so that no key waits for it.

use memchr::memmem::Finder;

use super::Editor;
use crate::form::{Choice, Options};

/// The work in one slice, as bytes searched: about a millisecond's worth.
const SLICE: usize = 1 << 20;
/// What looking at an option costs beside its bytes.
const OVERHEAD: usize = 32;

#[derive(Debug, Default)]
pub struct Filter {
    pub query: Editor,
    words: Vec<Finder<'static>>,
    /// Smart case: a query without a capital matches any case.
    ignores_case: bool,
    is_ascii: bool,
    matches: Vec<u32>,
    scanned: usize,
    folded: Vec<u8>,
    /// The position of the focus among the rows that are left.
    pub(super) focus: usize,
}

impl Filter {
    /// Starts afresh if the query's words have changed.
    pub fn refresh(&mut self) {
        let query = self.query.text();
        if query.split_whitespace().map(str::as_bytes).ne(self.words.iter().map(Finder::needle)) {
            self.words = query.split_whitespace().map(|word| Finder::new(word).into_owned()).collect();
            self.ignores_case = !query.contains(char::is_uppercase);
            self.is_ascii = query.is_ascii();
            self.matches.clear();
            (self.scanned, self.focus) = (0, 0);
        }
    }

    /// Ascending option indexes; `None` while the query has no word.
    pub fn matches(&self) -> Option<&[u32]> {
        (!self.words.is_empty()).then_some(&self.matches)
    }

    pub fn is_done(&self, options: &Options) -> bool {
        self.words.is_empty() || self.scanned == options.len()
    }

    pub fn scan_slice(&mut self, options: &Options) {
        let mut work = 0;
        while work < SLICE && !self.is_done(options) {
            let choice = options.get(self.scanned);
            work += OVERHEAD + (choice.label.len() + choice.description.len()) * if self.is_ascii { 1 } else { 8 };
            if self.holds_all_words(choice) {
                self.matches.push(self.scanned as u32);
            }
            self.scanned += 1;
        }
    }

    /// Scans until this many matches are known, or all of them.
    pub fn scan_for(&mut self, options: &Options, wanted: usize) {
        while self.matches.len() < wanted && !self.is_done(options) {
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
            self.folded = String::from_utf8_lossy(&self.folded).to_lowercase().into_bytes();
        }
        self.words.iter().all(|word| word.find(&self.folded).is_some())
    }
}
