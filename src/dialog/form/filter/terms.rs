//! A query in fzf's syntax: `word`, `'exact`, `^start`, `end$`, `!not` and `a | b`.

use memchr::memmem::Finder;

use super::letter_set::LetterSet;

/// The matcher counts a term's score in 16 bits, so a longer one is looked for as it stands.
const LONGEST_FUZZY: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// Its letters stand in their order, perhaps with others between them.
    Fuzzy,
    Exact,
    Start,
    End,
    Whole,
}

#[derive(Debug)]
pub struct Term {
    pub kind: TermKind,
    pub is_negated: bool,
    /// Folded, and without its marks. It is not empty.
    pub text: String,
    pub letters: Vec<char>,
    finder: Finder<'static>,
}

/// An option has to satisfy one term of each group.
#[derive(Debug)]
pub struct Terms {
    pub groups: Vec<Vec<Term>>,
    /// The query's words with all their marks.
    words: Vec<Finder<'static>>,
    /// The query is only words to be matched fuzzily, so a longer one can only match less.
    pub is_plain: bool,
}

impl Term {
    /// `None` for marks that no word follows yet.
    fn parse(word: &str) -> Option<Self> {
        let (is_negated, word) = strip_mark(word, '!');
        let (is_quoted, word) = strip_mark(word, '\'');
        let (has_start, word) = if is_quoted {
            (false, word)
        } else {
            strip_mark(word, '^')
        };
        let (has_end, text) = match word.strip_suffix('$') {
            Some(before) if !before.is_empty() => (true, before),
            _ => (false, word),
        };
        let kind = match (has_start, has_end) {
            (true, true) => TermKind::Whole,
            (true, false) => TermKind::Start,
            (false, true) => TermKind::End,
            // What is negated is exact, and there a quote makes it fuzzy.
            (false, false) if is_quoted != is_negated => TermKind::Exact,
            (false, false) if text.len() > LONGEST_FUZZY => TermKind::Exact,
            (false, false) => TermKind::Fuzzy,
        };
        (!text.is_empty()).then(|| Self {
            kind,
            is_negated,
            text: text.to_owned(),
            letters: text.chars().take(LONGEST_FUZZY).collect(),
            finder: Finder::new(text).into_owned(),
        })
    }

    /// Where the term stands in one piece in a folded text, and in the place that its kind asks for.
    pub fn find_in(&self, folded: &[u8]) -> Option<usize> {
        let text = self.text.as_bytes();
        let start = || folded.len() - folded.trim_ascii_start().len();
        match self.kind {
            TermKind::Fuzzy | TermKind::Exact => self.finder.find(folded),
            TermKind::Start => folded.trim_ascii_start().starts_with(text).then(start),
            TermKind::End => Some(folded.trim_ascii_end().strip_suffix(text)?.len()),
            TermKind::Whole => (folded.trim_ascii() == text).then(start),
        }
    }

    /// A description is prose, in which most letters could be found in any order. So there a word counts only whole.
    pub fn is_in_description(&self, folded: &[u8]) -> bool {
        let has_no_place = matches!(self.kind, TermKind::Fuzzy | TermKind::Exact);
        has_no_place && !folded.is_empty() && self.finder.find(folded).is_some()
    }
}

fn strip_mark(word: &str, mark: char) -> (bool, &str) {
    match word.strip_prefix(mark) {
        Some(rest) => (true, rest),
        None => (false, word),
    }
}

/// Spaces part the words, except behind a backslash.
fn words_of(folded: &str) -> Vec<String> {
    // Folding has left no tab in it.
    let joined = folded.replace("\\ ", "\t");
    let words = joined.split(' ').filter(|word| !word.is_empty());
    words.map(|word| word.replace('\t', " ")).collect()
}

impl Terms {
    pub fn parse(folded: &str) -> Self {
        let words = words_of(folded);
        let mut groups: Vec<Vec<Term>> = Vec::new();
        let mut follows_bar = false;
        for word in &words {
            if word == "|" && !groups.is_empty() && !follows_bar {
                follows_bar = true;
                continue;
            }
            let Some(term) = Term::parse(word) else {
                continue;
            };
            match groups.last_mut() {
                Some(group) if follows_bar => group.push(term),
                _ => groups.push(vec![term]),
            }
            follows_bar = false;
        }
        let is_plain_word = |(group, word): (&Vec<Term>, &String)| matches!(&group[..], [term] if term.text == *word && !word.ends_with(['\\', '$']));
        Self {
            is_plain: groups.len() == words.len() && groups.iter().zip(&words).all(is_plain_word),
            words: words
                .iter()
                .map(|word| Finder::new(word).into_owned())
                .collect(),
            groups,
        }
    }

    /// Whether a label and its description hold all the words as they were typed.
    pub fn stand_in(&self, label: &[u8], description: &[u8]) -> bool {
        let mut words = self.words.iter();
        words.all(|word| word.find(label).is_some() || word.find(description).is_some())
    }

    /// The letters that every match has.
    pub fn required_letters(&self) -> LetterSet {
        let mut letters = LetterSet::default();
        for group in &self.groups {
            if let [term] = &group[..]
                && !term.is_negated
            {
                letters = letters.with(LetterSet::certain_in(&term.text));
            }
        }
        letters
    }

    /// Those that an option is to have, rather than to lack.
    pub fn wanted(&self) -> impl Iterator<Item = &Term> {
        self.groups.iter().flatten().filter(|term| !term.is_negated)
    }
}
