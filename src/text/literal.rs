//! Where Markdown would eat part of a glob, a path or a name. The person must read what they are asked to approve.

use std::ops::Range;

/// Whether the marks around this span of emphasis belong to the text, as in `__init__.py` or `src/*/cache/*`.
pub(super) fn is_literal_emphasis(source: &str, span: Range<usize>, marks: usize) -> bool {
    let (Some(whole), Some(inner)) = (
        source.get(span.clone()),
        source.get(span.start + marks..span.end.saturating_sub(marks)),
    ) else {
        return false;
    };
    let is_word = |letter: char| letter.is_ascii_alphanumeric();
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let is_dunder =
        whole.starts_with("__") && inner.chars().all(|letter| is_word(letter) || letter == '_');
    // Blanks and masks in a form's fields, as in `[____] [****]`.
    let is_field = inner
        .trim_start_matches(['_', '*'])
        .starts_with([']', ')', '}', '|']);
    is_dunder
        || is_field
        || (whole.starts_with('~') && !whole.starts_with("~~"))
        || before.ends_with(|letter| is_word(letter) || matches!(letter, '/' | '\\' | '.'))
        || after
            .strip_prefix('.')
            .unwrap_or(after)
            .starts_with(is_word)
        || after.starts_with('/')
        || (marks == 1
            && (inner.starts_with(['.', '/'])
                || inner.ends_with(['/', '.']) && !inner.contains(' ')))
        || (inner.starts_with(['.', '/']) && inner.ends_with('/'))
}

/// Whether the backslash before byte `at` belongs to the text, as in `C:\Users\me\.ssh` or `\d+\.\d+`.
pub(super) fn is_literal_backslash(source: &str, at: usize) -> bool {
    let bytes = source.as_bytes();
    let reach = |byte: &&u8| !byte.is_ascii_whitespace();
    let word = &bytes[at - bytes[..at].iter().rev().take(255).take_while(reach).count()
        ..at + bytes[at..].iter().take(255).take_while(reach).count()];
    let is_needed_in_markdown = bytes
        .get(at)
        .is_some_and(|escaped| b"*_`[]#|<>~-+!&".contains(escaped));
    !is_needed_in_markdown
        || word
            .windows(2)
            .any(|pair| pair[0] == b'\\' && pair[1].is_ascii_alphanumeric())
}

/// Escapes a line's start where it would vanish as a link definition, or turn `>= 5` into a quote.
pub(super) fn guard_line(line: &str, out: &mut String) {
    let text = line.trim_start_matches(' ');
    let is_definition = text.starts_with('[')
        && text
            .find(']')
            .is_some_and(|end| text[end..].starts_with("]:"));
    let is_code = line.len() - text.len() >= 4;
    out.extend([
        &line[..line.len() - text.len()],
        if !is_code && (is_definition || text.starts_with(">=")) {
            "\\"
        } else {
            ""
        },
        text,
    ]);
}

/// Escapes the pipes of a table row that would cost it a cell: those in code, and those past the last column.
pub(super) fn guard_row(row: &str, columns: usize, out: &mut String) {
    let (row, has_paired_ticks) = (row.trim_end(), row.matches('`').count().is_multiple_of(2));
    let (mut in_code, mut cells, mut last) = (false, 1, ' ');
    let start = row.len() - row.trim_start_matches([' ', '\t', '>']).len();
    for (at, letter) in row.char_indices() {
        in_code ^= letter == '`' && has_paired_ticks;
        if letter == '|' && last != '\\' && at > start && at + 1 < row.len() {
            if in_code || cells >= columns {
                out.push('\\');
            } else {
                cells += 1;
            }
        }
        out.push(letter);
        last = letter;
    }
}
