//! Which words of a text another one lacks.

use std::ops::Range;

use super::compare::replacements;
use crate::text::width;

/// Longer texts are not compared, so that no frame waits.
const MOST_BYTES: usize = 3000;

/// What is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tokens {
    /// For prose, whose marks and line breaks differ with its formatting.
    Words,
    /// Also signs and spaces.
    All,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Word,
    Space,
    /// A sign, or a letter of a script that has no spaces.
    Single,
}

fn class_of(letter: char) -> Class {
    let is_wide = !letter.is_ascii() && width(letter.encode_utf8(&mut [0; 4])) > 1;
    if letter.is_whitespace() {
        Class::Space
    } else if letter.is_ascii_punctuation() && letter != '_' || is_wide {
        Class::Single
    } else {
        Class::Word
    }
}

fn split(text: &str, wanted: Tokens) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut before = Class::Single;
    for (at, letter) in text.char_indices() {
        let class = class_of(letter);
        let end = at + letter.len_utf8();
        match tokens.last_mut() {
            Some(last) if class == before && class != Class::Single => last.end = end,
            _ => tokens.push(at..end),
        }
        before = class;
    }
    if wanted == Tokens::Words {
        tokens.retain(|token| text[token.clone()].contains(char::is_alphanumeric));
    }
    tokens
}

/// The bytes of `text` that differ from `other`, ascending. `None` if the two have too little in common.
pub fn changed_words(text: &str, other: &str, wanted: Tokens) -> Option<Vec<Range<usize>>> {
    if text.len().max(other.len()) > MOST_BYTES {
        return None;
    }
    let own = split(text, wanted);
    let theirs = split(other, wanted);
    let differences = replacements(
        theirs.iter().map(|token| &other[token.clone()]),
        own.iter().map(|token| &text[token.clone()]),
    );
    let mut changed: Vec<Range<usize>> = Vec::new();
    for tokens in differences
        .iter()
        .map(|difference| &own[difference.after.clone()])
    {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            continue;
        };
        match changed.last_mut() {
            Some(before) if text[before.end..first.start].trim().is_empty() => {
                before.end = last.end;
            }
            _ => changed.push(first.start..last.end),
        }
    }
    let ink = |text: &str| text.bytes().filter(|byte| *byte != b' ').count();
    let differing: usize = changed.iter().map(|bytes| ink(&text[bytes.clone()])).sum();
    let kept = ink(text) - differing;
    // With most of both texts changed, the few words that they share are chance.
    (kept * 2 >= ink(text).min(ink(other)).max(1)).then_some(changed)
}
