//! Where Markdown would eat part of a glob, a path or a name. The person must read what they are asked to approve.

use std::ops::Range;

/// How many bytes are looked at to judge one mark. Emphasis nests, so reading all that it spans would be quadratic.
const REACH: usize = 255;
/// To the parser it is a letter, which starts no block and may stand beside a mark. Cleaning drops it afterwards.
pub(super) const SOFT_HYPHEN: char = '\u{ad}';
/// Names that programs write between double underscores. Any other plain word there is bold.
const DUNDER_NAMES: &str = "abs add aenter aexit aiter all and anext annotations asm attribute author await bases bool \
    builtin builtins bytes cached call cause class closure code complex contains context copy debug deepcopy defaults del \
    delattr delete delitem dict dir dirname div doc enter eq exit file filename fixtures float floordiv format fspath func \
    future ge generated get getattr getattribute getitem getstate globals gt hash iadd import index init inline int invert \
    isub iter le len loader lt main matmul metaclass missing mocks mod module mro mul name ne neg new next or package path \
    pos pow proto pycache pypackages qualname radd reduce repr reversed rmul round rsub self set setattr setitem setstate \
    sizeof slots snapshots spec str sub subclasses table tablename test tests traceback truediv typename version volatile \
    weakref wrapped xor";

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
        || touches_a_word(source, span, inner, marks)
        || is_field(head)
        || is_path(inner, head, marks)
        || (whole.starts_with("__") && is_dunder_name(head))
}

fn touches_a_word(source: &str, span: Range<usize>, inner: &str, marks: usize) -> bool {
    let is_word = |letter: char| letter.is_ascii_alphanumeric();
    // A run of stars is several spans, one in the other, and all must be judged alike.
    let (before, after) = (&source[..span.start], &source[span.end..]);
    let pairs = before.bytes().rev().zip(after.bytes()).take(REACH);
    let outer_stars = pairs.take_while(|pair| *pair == (b'*', b'*')).count();
    let before = &before[..before.len() - outer_stars];
    let after = &after[outer_stars..];
    if before.ends_with(is_word) {
        return true;
    }
    // No glob has two stars before a word, so `**multi**threaded` is bold.
    let stars = source[span]
        .bytes()
        .take(2)
        .filter(|byte| *byte == b'*')
        .count();
    let text = if marks == 1 {
        inner.strip_prefix("**")
    } else {
        Some(inner)
    };
    if stars == 2 && text.is_some_and(|text| text.starts_with(char::is_alphanumeric)) {
        return false;
    }
    let after_dot = after.strip_prefix('.').unwrap_or(after);
    before.ends_with(['/', '\\', '.']) || after_dot.starts_with(is_word) || after.starts_with('/')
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

fn is_dunder_name(head: &[u8]) -> bool {
    let is_identifier = head
        .iter()
        .all(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
    let is_plain_word = head.iter().skip(1).all(u8::is_ascii_lowercase);
    is_identifier && (!is_plain_word || DUNDER_NAMES.split(' ').any(|name| name.as_bytes() == head))
}

/// The `](req)` of a link that is really a call, as in `routes[key](req)`.
pub(super) fn call_arguments(source: &str, link: Range<usize>) -> Option<&str> {
    let is_name =
        |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | ']' | ')');
    let written = &source[link.clone()];
    if !source[..link.start].ends_with(is_name) || !written.ends_with(')') {
        return None;
    }
    let arguments = &written[written.rfind("](")?..];
    (!arguments.contains(['/', ':', '#'])).then_some(arguments)
}

/// Whether the line break at byte `at` is a backslash that continues a command, or ends a path.
pub(super) fn is_literal_line_end(source: &str, at: usize) -> bool {
    let mut word = source[..at]
        .bytes()
        .rev()
        .take(REACH)
        .take_while(|byte| !byte.is_ascii_whitespace());
    source[at..].starts_with('\\')
        && (source[..at].ends_with(' ') || word.any(|byte| byte == b'\\'))
}

/// Whether the backslash before byte `at` belongs to the text, as in `C:\Users\me\.ssh` or `\d+\.\d+`.
pub(super) fn is_literal_backslash(source: &str, at: usize) -> bool {
    let bytes = source.as_bytes();
    let is_needed_in_markdown = bytes
        .get(at)
        .is_some_and(|escaped| b"*_`[]#|<>~-+!&".contains(escaped));
    // Cautious writers escape a sentence's punctuation, as in `Ready\?` or `1\.`.
    let ends_word = bytes
        .get(at)
        .is_some_and(|escaped| b".?:,)".contains(escaped))
        && bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace)
        && source[..at - 1].ends_with(char::is_alphanumeric);
    if !is_needed_in_markdown && !ends_word {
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
        .any(|pair| pair[0] == b'\\' && (pair[1].is_ascii_alphanumeric() || pair[1] == b'('))
}

/// Escapes a line's start where it would turn `>= 5` into a quote.
pub(super) fn guard_line(line: &str, out: &mut String) {
    let text = line.trim_start_matches(' ');
    let indent = &line[..line.len() - text.len()];
    let is_code = indent.len() >= 4;
    out.push_str(indent);
    if !is_code && text.starts_with(">=") {
        out.push('\\');
    }
    push_with_cjk_bold(text, out);
}

/// Lets `**注意：**此` be bold. CommonMark wants a space beside such punctuation, and Chinese and Japanese have none.
pub(super) fn push_with_cjk_bold(line: &str, out: &mut String) {
    if line.is_ascii() {
        out.push_str(line);
        return;
    }
    let needs_letter = |inside: Option<char>, outside: Option<char>| {
        let (Some(inside), Some(outside)) = (inside, outside) else {
            return false;
        };
        let is_punctuation = !inside.is_alphanumeric() && !inside.is_whitespace() && inside != '*';
        is_punctuation && outside.is_alphanumeric() && !(inside.is_ascii() && outside.is_ascii())
    };
    let mut rest = line;
    while let Some((before, opened)) = rest.split_once("**")
        && let Some((bold, after)) = opened.split_once("**")
    {
        out.extend([before, "**"]);
        if needs_letter(bold.chars().next(), before.chars().next_back()) {
            out.push(SOFT_HYPHEN);
        }
        out.push_str(bold);
        if needs_letter(bold.chars().next_back(), after.chars().next()) {
            out.push(SOFT_HYPHEN);
        }
        out.push_str("**");
        rest = after;
    }
    out.push_str(rest);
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
