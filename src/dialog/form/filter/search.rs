//! Goes through the options in slices, so that no key waits for it. In a long list each core takes a part of a slice.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex};

use super::matches::{Matches, Rank};
use super::ranker::Ranker;
use super::scorer::Scorer;
use crate::form::Options;

/// One core's work in a slice, as bytes searched: about a millisecond's worth.
const SLICE: usize = 1 << 20;
/// What looking at an option costs beside its bytes.
const OVERHEAD: usize = 16;
/// How many times more a byte beyond ASCII costs.
const UNICODE_COST: usize = 8;
/// How many times less a byte costs of which only the letter is noted.
const LETTER_SET_SPEEDUP: usize = 4;
/// So many words of `ruled_out` are handed to a core at a time.
const BLOCK_WORDS: usize = 4;
const BLOCK: usize = 64 * BLOCK_WORDS;
/// For fewer options, a thread costs more than it saves.
const OPTIONS_PER_THREAD: usize = 1 << 14;

static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZero::get));

#[derive(Debug)]
pub struct OptionSearch {
    ranker: Ranker,
    matches: Matches,
    /// How many options have been looked at.
    scanned: usize,
    /// A bit for each option whose text doesn't match. A longer query need not look at those again.
    ruled_out: Vec<u64>,
    has_literal_match: bool,
    /// One for each thread so far. The first also marks letters, while the list is drawn.
    scorers: RefCell<Vec<Scorer>>,
}

/// What one block of options has brought.
struct Finds {
    first: usize,
    found: Vec<(Rank, u32)>,
    has_literal_match: bool,
    work: usize,
}

/// What the threads of one slice share.
struct Slice<'a> {
    ranker: &'a Ranker,
    options: &'a Options,
    /// The options before this one were in earlier slices.
    start: usize,
    has_literal_match: bool,
}

impl OptionSearch {
    /// `earlier` is the search that it replaces, in the same list.
    pub fn new(ranker: Ranker, earlier: Option<Self>) -> Self {
        let (ruled_out, scorers) = match earlier {
            Some(earlier) if ranker.narrows(&earlier.ranker) => {
                (earlier.ruled_out, earlier.scorers)
            }
            Some(earlier) => (Vec::new(), earlier.scorers),
            None => (Vec::new(), RefCell::new(vec![Scorer::default()])),
        };
        Self {
            ranker,
            matches: Matches::default(),
            scanned: 0,
            ruled_out,
            has_literal_match: false,
            scorers,
        }
    }

    /// Whether it is the search for this query.
    pub fn is_for(&self, query: &str) -> bool {
        self.ranker.query.typed.trim() == query.trim()
    }

    pub fn matches(&self) -> &Matches {
        &self.matches
    }

    pub fn has_exact_match(&self) -> bool {
        let exact = [Rank::ExactWithOpening, Rank::Exact, Rank::ExactValue];
        exact.into_iter().any(|rank| self.matches.has_rank(rank))
    }

    /// Whether an option holds the query's words as they were typed, or has the query for its value.
    pub fn has_literal_match(&self) -> bool {
        self.has_literal_match
    }

    /// Whether the matches are only like the query's words.
    pub fn is_fuzzy(&self) -> bool {
        self.ranker.terms.is_plain && !self.has_literal_match && !self.matches.is_empty()
    }

    /// Where the letters start that match, in a label as it is shown. Ascending.
    pub fn matched_letters(&self, shown: &str) -> Vec<usize> {
        self.scorers.borrow_mut()[0].matched_letters(&self.ranker.terms, shown)
    }

    pub fn is_done(&self, options: &Options) -> bool {
        self.scanned == options.len()
    }

    pub fn scan_slice(&mut self, options: &Options) {
        let left = options.len() - self.scanned;
        if left == 0 {
            return;
        }
        let threads = match left / OPTIONS_PER_THREAD {
            0 | 1 => 1,
            most => most.min(*CORES),
        };
        let scorers = self.scorers.get_mut();
        scorers.resize_with(scorers.len().max(threads), Scorer::default);
        self.ruled_out
            .resize(options.len().div_ceil(BLOCK) * BLOCK_WORDS, 0);
        let slice = Slice {
            ranker: &self.ranker,
            options,
            start: self.scanned,
            has_literal_match: self.has_literal_match,
        };
        let mut finds = slice.scan(&mut self.ruled_out, &mut scorers[..threads]);
        finds.sort_unstable_by_key(|block| block.first);
        if let Some(last) = finds.last() {
            self.scanned = options.len().min(last.first + BLOCK);
        }
        self.has_literal_match |= finds.iter().any(|block| block.has_literal_match);
        self.matches
            .extend(finds.into_iter().flat_map(|block| block.found));
    }
}

impl Slice<'_> {
    /// Each scorer gets a thread. They take blocks in turn, so those that are done leave no gap.
    fn scan(&self, ruled_out: &mut [u64], scorers: &mut [Scorer]) -> Vec<Finds> {
        let blocks = ruled_out.chunks_mut(BLOCK_WORDS).enumerate();
        let blocks = Mutex::new(blocks.skip(self.start / BLOCK));
        let most_work = SLICE * scorers.len();
        let work = AtomicUsize::new(0);
        let scan_blocks = |scorer: &mut Scorer| {
            let mut finds = Vec::new();
            while work.load(Ordering::Relaxed) < most_work
                && let Some((number, words)) = blocks.lock().ok().and_then(|mut rest| rest.next())
            {
                let block = self.scan_block(scorer, number * BLOCK, words);
                work.fetch_add(block.work, Ordering::Relaxed);
                finds.push(block);
            }
            finds
        };
        let Some((own, others)) = scorers.split_first_mut() else {
            return Vec::new();
        };
        std::thread::scope(|scope| {
            let start =
                |scorer| std::thread::Builder::new().spawn_scoped(scope, || scan_blocks(scorer));
            // Without a thread, the others do its share.
            let threads: Vec<_> = others.iter_mut().flat_map(start).collect();
            let mut finds = scan_blocks(own);
            for thread in threads {
                finds.extend(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            finds
        })
    }

    fn scan_block(&self, scorer: &mut Scorer, first: usize, ruled_out: &mut [u64]) -> Finds {
        let mut finds = Finds {
            first,
            found: Vec::new(),
            has_literal_match: self.has_literal_match,
            work: 0,
        };
        for index in first.max(self.start)..self.options.len().min(first + BLOCK) {
            let choice = self.options.get(index);
            let word = &mut ruled_out[(index - first) / 64];
            let bit = 1 << (index % 64);
            let mut by_text = None;
            if *word & bit == 0 {
                let bytes = choice.label.len() + choice.description.len();
                finds.work += bytes / LETTER_SET_SPEEDUP;
                if self.ranker.could_match(choice) {
                    by_text = self.ranker.rank_by_text(scorer, choice);
                    finds.work += self.cost(scorer, bytes, by_text.is_some());
                }
            }
            if by_text.is_none() {
                *word |= bit;
            }
            let by_value = self.ranker.rank_by_value(choice);
            finds.work += OVERHEAD;
            finds.has_literal_match = finds.has_literal_match
                || by_value.is_some()
                || (by_text.is_some()
                    && self
                        .ranker
                        .terms
                        .stand_in(&scorer.label, &scorer.description));
            if let Some(rank) = by_text.into_iter().chain(by_value).min() {
                finds.found.push((rank, index as u32));
            }
        }
        finds
    }

    /// Of the option that the scorer holds. Scoring a match goes through its label once for each letter of the query.
    fn cost(&self, scorer: &Scorer, bytes: usize, is_match: bool) -> usize {
        let is_plain =
            scorer.label.len() + scorer.description.len() == bytes && scorer.label.is_ascii();
        let folding = if is_plain {
            bytes
        } else {
            bytes * UNICODE_COST
        };
        let passes = if is_match {
            1 + self.ranker.query.folded.len()
        } else {
            0
        };
        OVERHEAD + folding + passes * scorer.label.len()
    }
}
