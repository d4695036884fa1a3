//! Text as the clusters that a terminal puts in cells.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::clean::is_unwanted_format;

/// Tabs have one width everywhere, so that a wrapped row measures the same wherever it starts.
pub const TAB_WIDTH: usize = 4;

/// One grapheme. A width of 0 means that it is never sent to a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster<'a> {
    pub text: &'a str,
    pub width: usize,
}

impl Cluster<'_> {
    /// Whether terminals disagree on how far this moves the cursor.
    pub fn is_doubtful(&self) -> bool {
        let by_letters: usize = self
            .text
            .chars()
            .map(|letter| letter.width().unwrap_or(0))
            .sum();
        by_letters != self.width
            || self.text.chars().any(|letter| {
                let young_symbol = self.width == 2
                    && matches!(letter, '\u{2000}'..'\u{2e80}' | '\u{4dc0}'..='\u{4dff}');
                young_symbol || matches!(letter, '\u{fe0f}' | '\u{200d}' | '\u{10000}'..'\u{20000}')
            })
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
        let bytes = rest.as_bytes();
        let first = *bytes.first()?;
        let (length, width) = match first {
            b'\t' => (1, TAB_WIDTH),
            ..0x20 | 0x7f => (1, 0),
            0x20..0x7f if bytes.get(1).is_none_or(u8::is_ascii) => (1, 1),
            _ => rest
                .graphemes(true)
                .next()
                .map(|grapheme| (grapheme.len(), grapheme_width(grapheme)))?,
        };
        let (text, tail) = rest.split_at(length);
        rest = tail;
        Some(Cluster { text, width })
    })
}

fn grapheme_width(grapheme: &str) -> usize {
    let first = grapheme.chars().next().unwrap_or('\0');
    let has_base = first.width().unwrap_or(0) > 0 && !is_unwanted_format(first);
    if !has_base || matches!(first, '\u{2028}' | '\u{2029}') {
        return 0;
    }
    grapheme.trim_end_matches('\u{fe0e}').width().clamp(1, 2)
}

pub fn width(text: &str) -> usize {
    if text.bytes().all(|byte| (0x20..0x7f).contains(&byte)) {
        return text.len();
    }
    clusters(text).map(|cluster| cluster.width).sum()
}

/// The longest start of `text` that fits in `columns`.
pub fn fit(text: &str, columns: usize) -> &str {
    let (mut used, mut end) = (0, 0);
    for cluster in clusters(text) {
        used += cluster.width;
        if used > columns {
            break;
        }
        end += cluster.text.len();
    }
    &text[..end]
}
