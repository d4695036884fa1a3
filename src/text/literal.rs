//! Where Markdown would eat part of a glob, a path or a name. The person must read what they are asked to approve.

use std::ops::Range;

/// How many bytes are looked at to judge one mark. Emphasis nests, so reading all that it spans would be quadratic.
const REACH: usize = 255;

/// Whether the marks around this span of emphasis belong to the text, as in `__init__.py` or `src/*/cache/*`.
pub(super) fn is_literal_emphasis(source: &str, span: Range<usize>, marks: usize) -> bool {
    let Some(whole) = source.get(span.clone()) else {
        return false;
    };
    let Some(inner) = whole.get(marks..whole.len().saturating_sub(marks)) else {
        return false;
    };
    let head = &inner.as_bytes()[..inner.len().min(REACH)];
    let is_single_tilde = whole.starts_with('~') && !whole.starts_with("~~");
    is_single_tilde
        || touches_a_word(&source[..span.start], &source[span.end..])
        || is_field(head)
        || is_path(inner, head, marks)
        || (whole.starts_with("__") && is_identifier(head))
}

fn touches_a_word(before: &str, after: &str) -> bool {
    let is_word = |letter: char| letter.is_ascii_alphanumeric();
    let after_dot = after.strip_prefix('.').unwrap_or(after);
    before.ends_with(is_word)
        || before.ends_with(['/', '\\', '.'])
        || after_dot.starts_with(is_word)
        || after.starts_with('/')
}

/// Blanks and masks in a form's fields, as in `[____] [****]`.
fn is_field(head: &[u8]) -> bool {
    let behind_marks = head.iter().find(|byte| !matches!(byte, b'_' | b'*'));
    matches!(behind_marks, Some(b']' | b')' | b'}' | b'|'))
}

fn is_path(inner: &str, head: &[u8], marks: usize) -> bool {
    let starts_as_path = inner.starts_with(['.', '/']);
    if marks == 1 {
        starts_as_path || (inner.ends_with(['/', '.']) && !head.contains(&b' '))
    } else {
        starts_as_path && inner.ends_with('/')
    }
}

fn is_identifier(head: &[u8]) -> bool {
    head.iter()
        .all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
}

/// Whether the backslash before byte `at` belongs to the text, as in `C:\Users\me\.ssh` or `\d+\.\d+`.
pub(super) fn is_literal_backslash(source: &str, at: usize) -> bool {
    let bytes = source.as_bytes();
    let is_needed_in_markdown = bytes
        .get(at)
        .is_some_and(|escaped| b"*_`[]#|<>~-+!&".contains(escaped));
    if !is_needed_in_markdown {
        return true;
    }
    let is_in_word = |byte: &&u8| !byte.is_ascii_whitespace();
    let before = bytes[..at]
        .iter()
        .rev()
        .take(REACH)
        .take_while(is_in_word)
        .count();
    let after = bytes[at..]
        .iter()
        .take(REACH)
        .take_while(is_in_word)
        .count();
    let word = &bytes[at - before..at + after];
    word.windows(2)
        .any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphanumeric())
}

/// Escapes a line's start where it would vanish as a link definition, or turn `>= 5` into a quote.
pub(super) fn guard_line(line: &str, out: &mut String) {
    let text = line.trim_start_matches(' ');
    let indent = &line[..line.len() - text.len()];
    let is_definition = text.starts_with('[')
        && text
            .find(']')
            .is_some_and(|end| text[end..].starts_with("]:"));
    let is_code = indent.len() >= 4;
    out.push_str(indent);
    if !is_code && (is_definition || text.starts_with(">=")) {
        out.push('\\');
    }
    out.push_str(text);
}

/// Escapes the pipes of a table row that would cost it a cell: those in code, and those past the last column.
pub(super) fn guard_row(row: &str, columns: usize, out: &mut String) {
    let row = row.trim_end();
    let has_paired_ticks = row.matches('`').count().is_multiple_of(2);
    let start = row.len() - row.trim_start_matches([' ', '\t', '>']).len();
    let mut is_in_code = false;
    let mut cells = 1;
    for (at, letter) in row.char_indices() {
        if letter == '`' && has_paired_ticks {
            is_in_code = !is_in_code;
        }
        let is_inner = at > start && at + 1 < row.len();
        if letter == '|' && is_inner && !row[..at].ends_with('\\') {
            if is_in_code || cells >= columns {
                out.push('\\');
            } else {
                cells += 1;
            }
        }
        out.push(letter);
    }
}
