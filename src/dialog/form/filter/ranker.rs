//! Gives each option its rank for a query.

use std::cmp::Reverse;

use super::letter_set::LetterSet;
use super::matches::Rank;
use super::scorer::Scorer;
use super::terms::Terms;
use crate::form::{Choice, Likeness};
use crate::text::Folder;

/// A text that a label may equal.
#[derive(Debug)]
pub struct Phrase {
    pub typed: String,
    pub folded: String,
}

impl Phrase {
    fn new(typed: String) -> Self {
        let mut folded = Vec::new();
        Folder::default().fold(typed.trim().as_bytes(), &mut folded);
        let folded = String::from_utf8_lossy(&folded).into_owned();
        Self { typed, folded }
    }

    fn likeness(&self, choice: Choice<'_>, folded_label: &[u8]) -> Option<Likeness> {
        let rest = folded_label
            .trim_ascii()
            .strip_prefix(self.folded.as_bytes())?;
        let likeness = choice.likeness(&self.typed);
        likeness.or(rest.is_empty().then_some(Likeness::AnyCase))
    }
}

#[derive(Debug)]
pub struct Ranker {
    pub query: Phrase,
    with_opening: Option<Phrase>,
    pub terms: Terms,
    required_letters: LetterSet,
    is_sorted: bool,
}

impl Ranker {
    /// `None` if the query has no word. `opening` is the key that opened the filter.
    pub fn new(query: &str, opening: Option<char>, keeps_order: bool) -> Option<Self> {
        let phrase = Phrase::new(query.to_owned());
        if phrase.folded.trim().is_empty() {
            return None;
        }
        let terms = Terms::parse(&phrase.folded);
        let has_score = terms.wanted().next().is_some();
        Some(Self {
            query: phrase,
            with_opening: opening.map(|key| Phrase::new(format!("{key}{query}"))),
            is_sorted: has_score && !keeps_order,
            required_letters: terms.required_letters(),
            terms,
        })
    }

    /// Whether all that the terms of `earlier` have ruled out stays so.
    pub fn narrows(&self, earlier: &Self) -> bool {
        self.terms.is_plain
            && earlier.terms.is_plain
            && self.query.folded.starts_with(&earlier.query.folded)
    }

    /// If not, its text has no rank.
    pub fn could_match(&self, choice: Choice<'_>) -> bool {
        let in_label = LetterSet::possible_in(choice.label);
        let in_description = LetterSet::possible_in(choice.description);
        in_label
            .with(in_description)
            .includes(self.required_letters)
    }

    /// An equal label matches whatever its marks would mean as terms. The option stays loaded in the scorer.
    pub fn rank_by_text(&self, scorer: &mut Scorer, choice: Choice<'_>) -> Option<Rank> {
        scorer.load(choice);
        let with_opening = self.with_opening.as_ref();
        match with_opening.and_then(|phrase| phrase.likeness(choice, &scorer.label)) {
            Some(Likeness::Exact) => return Some(Rank::ExactWithOpening),
            Some(Likeness::AnyCase) => return Some(Rank::EqualWithOpening),
            None => {}
        }
        match self.query.likeness(choice, &scorer.label) {
            Some(Likeness::Exact) => return Some(Rank::Exact),
            Some(Likeness::AnyCase) => return Some(Rank::Equal),
            None => {}
        }
        let score = scorer.score(&self.terms, choice.label)?;
        if !self.is_sorted {
            return Some(Rank::Unsorted);
        }
        Some(Rank::Scored {
            score: Reverse(u16::try_from(score).unwrap_or(u16::MAX)),
            length: u8::try_from(scorer.label.len()).unwrap_or(u8::MAX),
        })
    }

    pub fn rank_by_value(&self, choice: Choice<'_>) -> Option<Rank> {
        if choice.value.is_empty() {
            return None;
        }
        Some(
            match Choice::labelled(choice.value).likeness(&self.query.typed)? {
                Likeness::Exact => Rank::ExactValue,
                Likeness::AnyCase => Rank::EqualValue,
            },
        )
    }
}
