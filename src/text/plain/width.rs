//! Text as the clusters that a terminal puts in cells.
//!
//! Some terminals give a cluster one or two cells, and others add up its letters. A cluster gets the larger number
//! here, so that no terminal runs out of room and drops letters.

use std::cell::Cell;

use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Tabs have one width everywhere, so that a wrapped row measures the same wherever it starts.
pub const TAB_WIDTH: usize = 4;

/// No script needs more cells for one cluster.
pub const WIDEST_CLUSTER: usize = 15;
const JOINER: char = '\u{200d}';

/// How many cells a terminal gives to letters whose width Unicode leaves open, such as `→`, `…` and `Ж`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ambiguous {
    Narrow,
    Wide,
}

thread_local! {
    // Every measure of text depends on it, and one process may serve several terminals.
    static AMBIGUOUS: Cell<Ambiguous> = const { Cell::new(Ambiguous::Narrow) };
}

impl Ambiguous {
    /// From now on, this thread measures text so.
    pub fn apply(self) {
        AMBIGUOUS.set(self);
    }

    pub fn current() -> Self {
        AMBIGUOUS.get()
    }
}

/// Terminals disagree on which letters are ambiguous, so all that may be get the room. The library knows only the symbols.
fn table_width(letter: char) -> usize {
    let width = letter.width().unwrap_or(0);
    if width != 1 || Ambiguous::current() == Ambiguous::Narrow {
        return width;
    }
    let may_be_wide = matches!(letter, '\u{a1}'..='\u{45f}' | '\u{2070}'..='\u{218f}');
    if may_be_wide {
        2
    } else {
        letter.width_cjk().unwrap_or(1)
    }
}

/// One grapheme. A width of 0 means that it is never sent to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster<'a> {
    pub text: &'a str,
    pub width: usize,
}

impl Cluster<'_> {
    /// Whether terminals disagree on how far this moves the cursor.
    pub fn is_doubtful(&self) -> bool {
        let is_doubtful_letter = |letter: char| {
            let is_young_symbol = self.width == 2
                && matches!(letter, '\u{2000}'..'\u{2e80}' | '\u{4dc0}'..='\u{4dff}');
            is_young_symbol || matches!(letter, '\u{fe0f}' | JOINER | '\u{10000}'..'\u{20000}')
        };
        let first = self.text.chars().next();
        let is_as_wide_as_base = first.and_then(UnicodeWidthChar::width) == Some(self.width);
        !is_as_wide_as_base || self.text.chars().any(is_doubtful_letter)
    }

    /// Whether a terminal may need more cells than the cluster has. Those that don't join emoji do.
    pub fn may_spill(&self) -> bool {
        self.width > 1 && self.text.contains(JOINER)
    }

    /// The letters that are safe to send.
    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.text
            .chars()
            .filter(|letter| !is_unwanted_format(*letter))
            .take(32)
    }
}

pub fn clusters(text: &str) -> impl Iterator<Item = Cluster<'_>> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let cluster = first_cluster(rest)?;
        rest = &rest[cluster.text.len()..];
        Some(cluster)
    })
}

#[inline]
fn first_cluster(text: &str) -> Option<Cluster<'_>> {
    let bytes = text.as_bytes();
    let width = match *bytes.first()? {
        b'\t' => TAB_WIDTH,
        ..0x20 | 0x7f => 0,
        0x20..0x7f if bytes.get(1).is_none_or(u8::is_ascii) => 1,
        _ => return first_grapheme(text),
    };
    Some(Cluster {
        text: &text[..1],
        width,
    })
}

fn first_grapheme(text: &str) -> Option<Cluster<'_>> {
    let mut letters = text.chars();
    let first = letters.next()?;
    if stands_alone(first) && letters.next().is_none_or(stands_alone) {
        return Some(Cluster {
            text: &text[..first.len_utf8()],
            width: table_width(first),
        });
    }
    let grapheme = text.graphemes(true).next()?;
    Some(Cluster {
        text: grapheme,
        width: grapheme_width(grapheme),
    })
}

/// Two such letters are never one cluster. That spares most text the segmentation rules, which are slow.
fn stands_alone(letter: char) -> bool {
    matches!(letter,
        ' '..='~' | '\u{a0}'..='\u{ac}' | '\u{ae}'..='\u{2ff}' // Latin
        | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}' // Greek, Cyrillic
        | '\u{2010}'..='\u{2027}' | '\u{2190}'..='\u{2bff}' // Punctuation, arrows, borders, symbols
        | '\u{3000}'..='\u{3029}' | '\u{3041}'..='\u{3096}' | '\u{30a0}'..='\u{30ff}' // Kana
        | '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}') // Han, Hangul
}

fn grapheme_width(grapheme: &str) -> usize {
    let mut by_letters = 0;
    let mut follows_joiner = false;
    for letter in grapheme.chars() {
        let width = letter_width(letter);
        let is_joined_emoji = follows_joiner && matches!(letter, '\u{2000}'..);
        if !is_joined_emoji {
            by_letters += width;
        }
        follows_joiner = letter == JOINER;
    }
    if by_letters == 0 {
        return 0;
    }
    let as_one = grapheme.trim_end_matches('\u{fe0e}').width().min(2);
    by_letters.max(as_one).min(WIDEST_CLUSTER)
}

/// As the C library has it, which unlike unicode-width gives a cell to every vowel sign that takes room.
fn letter_width(letter: char) -> usize {
    if is_unwanted_format(letter) || matches!(letter, '\u{2028}' | '\u{2029}') {
        return 0;
    }
    let width = table_width(letter);
    let takes_room = || {
        matches!(
            letter.general_category(),
            GeneralCategory::SpacingMark | GeneralCategory::ModifierLetter
        )
    };
    if width == 0 && takes_room() { 1 } else { width }
}

/// The start of `text` in which each byte is one cell, up to `most` of them.
pub fn plain_prefix(text: &str, most: usize) -> &str {
    let bytes = text.as_bytes();
    let head = &bytes[..bytes.len().min(most)];
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~');
    // Without an early exit, a block is checked at once.
    let is_all_plain =
        |block: &&[u8; 16]| block.iter().fold(true, |all, byte| all & is_plain(byte));
    let (blocks, _) = head.as_chunks();
    let mut end = blocks.iter().take_while(is_all_plain).count() * 16;
    end += head[end..].iter().take_while(|byte| is_plain(byte)).count();
    // A combining mark may follow, and belong to the last letter.
    if bytes.get(end).is_some_and(|next| !next.is_ascii()) {
        end = end.saturating_sub(1);
    }
    &text[..end]
}

pub fn width(text: &str) -> usize {
    let plain = plain_prefix(text, text.len()).len();
    let rest = &text[plain..];
    let by_clusters = || clusters(rest).map(|cluster| cluster.width).sum();
    plain + width_by_letters(rest).unwrap_or_else(by_clusters)
}

/// `None` unless every letter is a cluster of its own.
fn width_by_letters(text: &str) -> Option<usize> {
    let alone = |letter| stands_alone(letter).then(|| table_width(letter));
    text.chars().map(alone).sum()
}

/// The longest start of `text` that fits in `columns`.
pub fn fit(text: &str, columns: usize) -> &str {
    let mut end = plain_prefix(text, columns).len();
    let mut used = end;
    for cluster in clusters(&text[end..]) {
        used += cluster.width;
        if used > columns {
            break;
        }
        end += cluster.text.len();
    }
    &text[..end]
}

/// Bidi controls reorder the screen, and terminals disagree on the width of the others.
pub fn is_unwanted_format(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        | '\u{fe0e}' | '\u{feff}')
}

/// The end of a long path or command, which is what tells it from others.
pub fn tail(text: &str, cols: usize) -> String {
    const CUT: &str = "...";
    let mut excess = width(text).saturating_sub(cols);
    if excess == 0 {
        return text.to_owned();
    }
    excess += CUT.len();
    let mut kept = CUT.to_owned();
    for cluster in clusters(text) {
        if excess == 0 {
            kept.push_str(cluster.text);
        }
        excess = excess.saturating_sub(cluster.width);
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_that_stand_alone_do_so_by_the_full_rules() {
        for letter in ('\0'..='\u{ffff}').filter(|letter| stands_alone(*letter)) {
            let text = format!("a{letter}{letter}가{letter}a");
            assert_eq!(text.graphemes(true).count(), 6, "{letter:?}");
            let width = grapheme_width(&letter.to_string());
            assert_eq!(letter.width(), Some(width), "{letter:?}");
        }
    }
}
