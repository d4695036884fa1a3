//! Text from a form is data: nothing in it may steer a terminal.

use std::borrow::Cow;
use std::iter::Peekable;
use std::str::Chars;

use super::width::{clusters, is_unwanted_format, plain_prefix};

fn needs_cleaning(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || is_unwanted_format(letter)
        || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// Drops escape sequences, control characters and bidi controls. Line breaks and tabs stay.
pub fn clean(text: &str) -> Cow<'_, str> {
    let rest = &text[plain_prefix(text, text.len()).len()..];
    if rest.bytes().all(|byte| matches!(byte, 0x20..0x7f | b'\n'))
        || !rest.chars().any(needs_cleaning)
    {
        return Cow::Borrowed(text);
    }
    let mut cleaned = String::with_capacity(text.len());
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\x1b' => skip_sequence(&mut letters),
            '\u{2028}' | '\u{2029}' => cleaned.push('\n'),
            _ if needs_cleaning(letter) => {}
            _ => cleaned.push(letter),
        }
    }
    Cow::Owned(cleaned)
}

/// Skips what follows an escape character.
fn skip_sequence(letters: &mut Peekable<Chars<'_>>) {
    match letters.peek() {
        Some('[') => {
            letters.next();
            skip_while(letters, |letter| matches!(letter, ' '..='?'));
            letters.next_if(|letter| matches!(letter, '@'..='~'));
        }
        Some(']' | 'P' | '_' | '^') => {
            // A string that never ends must not hide the text behind it.
            let end = letters.clone().find(|letter| letter.is_control());
            if matches!(end, Some('\x07' | '\x1b')) {
                skip_while(letters, |letter| !letter.is_control());
            }
        }
        _ => {
            skip_while(letters, |letter| matches!(letter, '!'..='/'));
            letters.next_if(|letter| matches!(letter, '0'..='~'));
        }
    }
}

fn skip_while(letters: &mut Peekable<Chars<'_>>, is_skipped: impl Fn(&char) -> bool) {
    while letters.next_if(&is_skipped).is_some() {}
}

/// As `clean`, for no more of the text than `cells` cells could show, so that the cost is the screen's.
pub fn clean_head(text: &str, cells: usize) -> Cow<'_, str> {
    let mut end = text.len().min(cells.saturating_mul(16).saturating_add(256));
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    clean(&text[..end])
}

/// Bytes that aren't UTF-8 are spelled out, as `\xE9`, so that two file names that differ look different.
pub fn spelled_out(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            text.push_str(&format!("\\x{byte:02X}"));
        }
    }
    Cow::Owned(text)
}

/// The same for about the first `most` bytes.
pub fn spelled_out_head(bytes: &[u8], most: usize) -> Cow<'_, str> {
    let is_inside_letter = |at: usize| bytes.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let end = (most..most.saturating_add(4)).find(|at| !is_inside_letter(*at));
    spelled_out(&bytes[..end.unwrap_or(most).min(bytes.len())])
}

/// Replaces each tab by spaces up to the next of a terminal's tab stops.
pub fn expand_tabs(text: &str) -> Cow<'_, str> {
    const TAB_STOP: usize = 8;
    if !text.contains('\t') {
        return Cow::Borrowed(text);
    }
    let mut expanded = String::new();
    let mut column = 0;
    for cluster in clusters(text) {
        if cluster.text == "\t" {
            let spaces = TAB_STOP - column % TAB_STOP;
            expanded.extend(std::iter::repeat_n(' ', spaces));
            column += spaces;
        } else {
            expanded.push_str(cluster.text);
            column = if cluster.text == "\n" {
                0
            } else {
                column + cluster.width
            };
        }
    }
    Cow::Owned(expanded)
}

/// As `clean`, with every run of white space as one space.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    for word in clean(text).split_whitespace() {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// Terminals paste line ends as CR, and editors may save them as CR LF.
pub fn normalize_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Pasted or received text as it could have been typed: with lines and tabs, and no other control characters.
pub fn as_typed(text: &str) -> String {
    let mut text = normalize_newlines(text);
    text.retain(|letter| !letter.is_control() || matches!(letter, '\n' | '\t'));
    text
}

/// Full-width letters, digits and signs as their ASCII twins.
pub fn narrow(text: &str) -> String {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    };
    text.chars().map(narrow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sequences_go_and_text_stays() {
        assert_eq!(
            clean("\x1b[1;31mred\x1b[0m \x1b]0;title\x07a\u{202e}b\u{9b}\r\n\tc"),
            "red ab\n\tc"
        );
        assert_eq!(clean("\x1b]8;;http://x\x1b\\link\x1b(B"), "link");
        assert_eq!(clean("a\x1b]0;never ends"), "a]0;never ends");
    }
}
