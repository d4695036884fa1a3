//! The names of files in a diff's headers.

use crate::text::spelled_out;

pub const NO_FILE: &str = "/dev/null";

/// A name that may be in C's quotes. Otherwise it ends at a tab, behind which a time may stand.
pub fn name(written: &str) -> String {
    match unquoted(written) {
        Some((name, _)) => name,
        None => written.split('\t').next().unwrap_or(written).to_owned(),
    }
}

/// The name in quotes that `text` starts with, and the rest.
fn unquoted(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?.as_bytes();
    let mut bytes = Vec::new();
    loop {
        rest = match rest {
            [] => return None,
            [b'"', later @ ..] => {
                let name = spelled_out(&bytes).into_owned();
                return Some((name, &text[text.len() - later.len()..]));
            }
            [
                b'\\',
                high @ b'0'..=b'3',
                middle @ b'0'..=b'7',
                low @ b'0'..=b'7',
                later @ ..,
            ] => {
                bytes.push((high - b'0') * 64 + (middle - b'0') * 8 + (low - b'0'));
                later
            }
            [b'\\', letter, later @ ..] => {
                bytes.push(escaped(*letter));
                later
            }
            [byte, later @ ..] => {
                bytes.push(*byte);
                later
            }
        };
    }
}

fn escaped(letter: u8) -> u8 {
    match letter {
        b'a' => 7,
        b'b' => 8,
        b't' => b'\t',
        b'n' => b'\n',
        b'v' => 11,
        b'f' => 12,
        b'r' => b'\r',
        other => other,
    }
}

/// The two names behind `diff --git`. Where they differ and hold spaces, later lines of the header tell them again.
pub fn git_names(both: &str) -> (String, String) {
    if let Some((old, rest)) = unquoted(both) {
        return (old, name(rest.trim_start()));
    }
    let middle = both.len() / 2;
    let space = if both.ends_with('"') {
        both.find(" \"")
    } else if both.as_bytes().get(middle) == Some(&b' ') {
        Some(middle)
    } else {
        both.find(" b/").or_else(|| both.find(' '))
    };
    match space {
        Some(space) => (both[..space].to_owned(), name(&both[space + 1..])),
        None => (both.to_owned(), both.to_owned()),
    }
}

/// The path of a file with these two names, without git's `a/` and `b/` or whichever letters it has been set to use.
pub fn path_of(old: &str, new: &str) -> String {
    let path = if new == NO_FILE { old } else { new };
    let has_prefixes = match (prefix(old), prefix(new)) {
        (Some(old), Some(new)) => old != new,
        (Some(b'a'), None) => new == NO_FILE,
        (None, Some(b'b')) => old == NO_FILE,
        _ => false,
    };
    let start = if has_prefixes { 2 } else { 0 };
    path[start..].to_owned()
}

fn prefix(name: &str) -> Option<u8> {
    match name.as_bytes() {
        [letter, b'/', _, ..] if letter.is_ascii_alphanumeric() => Some(*letter),
        _ => None,
    }
}
