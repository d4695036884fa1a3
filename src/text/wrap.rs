//! Lazy word wrapping: a row costs its own length, whatever follows it.

use std::ops::Range;

use super::clusters;

/// Punctuation that Chinese and Japanese never put at the start of a row.
const CLINGING: &str = "、。，．！？：；）」』】》ー";

/// The row that starts at byte `start`: its bytes, and where the next row starts, if there is one.
pub fn row_at(text: &str, start: usize, columns: usize) -> (Range<usize>, Option<usize>) {
    let mut used = 0;
    let mut at = start;
    let mut last_break = None;
    let mut follows_break = false;
    let mut follows_letter = false;
    let mut has_word = false;
    for cluster in clusters(&text[start..]) {
        if cluster.text == "\n" {
            return (start..at, Some(at + 1));
        }
        let is_space = matches!(cluster.text, " " | "\t");
        let is_wide = cluster.width == 2;
        let clings = is_space || (is_wide && CLINGING.contains(cluster.text));
        if has_word && !clings && (follows_break || is_wide) {
            last_break = Some(at);
        }
        if used + cluster.width > columns && at > start {
            if cluster.text == " " {
                return (start..at, Some(at + 1));
            }
            let end = last_break.unwrap_or(at);
            return (start..end, Some(end));
        }
        follows_break =
            is_space || is_wide || (follows_letter && matches!(cluster.text, "-" | "/"));
        follows_letter = cluster.text.starts_with(char::is_alphanumeric);
        has_word |= !is_space;
        used += cluster.width;
        at += cluster.text.len();
    }
    (start..at, None)
}

/// The rows of `text`. Empty text has one empty row.
pub fn wrap(text: &str, columns: usize) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (row, following) = row_at(text, next?, columns);
        next = following;
        Some(row)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, columns: usize) -> Vec<&str> {
        wrap(text, columns)
            .map(|row| text[row].trim_end())
            .collect()
    }

    #[test]
    fn breaks_between_words_and_inside_those_too_long() {
        assert_eq!(
            rows("one two three\n\nabcdefghij", 7),
            ["one two", "three", "", "abcdefg", "hij"]
        );
        assert_eq!(
            rows("src/view/list.rs --lean", 10),
            ["src/view/", "list.rs", "--lean"]
        );
    }

    #[test]
    fn breaks_cjk_anywhere_but_before_punctuation() {
        assert_eq!(rows("数据库。表格", 6), ["数据", "库。表", "格"]);
        assert_eq!(rows("界界", 1), ["界", "界"]);
    }
}
