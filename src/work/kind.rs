//! Whether a text is a document, source or a diff.

use std::path::Path;

use super::diff::starts_file;
use super::lines::Lines;
use crate::form::WorkKind;
use crate::text::{Fence, without_escapes};

const MARKDOWN_ENDINGS: [&str; 4] = ["md", "markdown", "mdown", "mdx"];
const DIFF_ENDINGS: [&str; 3] = ["diff", "patch", "eml"];

/// A file's ending decides. Where that says nothing, a text that holds a file's header outside a fence is a diff.
pub fn kind_of(path: Option<&Path>, text: &str) -> WorkKind {
    let ending = path.and_then(Path::extension);
    let ending = ending.map(|ending| ending.to_string_lossy().to_lowercase());
    let lines = Lines::new(text);
    match ending.as_deref() {
        Some(ending) if MARKDOWN_ENDINGS.contains(&ending) => WorkKind::Markdown,
        Some(ending) if DIFF_ENDINGS.contains(&ending) => WorkKind::Diff,
        Some(_) if starts_file(&lines, 0) => WorkKind::Diff,
        Some(_) => WorkKind::Source,
        None if text.starts_with("#!") => WorkKind::Source,
        None if has_diff(&lines) => WorkKind::Diff,
        None if path.is_some() || is_command_of_diff(lines.get(0)) => WorkKind::Source,
        None => WorkKind::Markdown,
    }
}

/// Such as `3,4c3`, with which `diff` begins when it is not asked for a unified one.
fn is_command_of_diff(line: &str) -> bool {
    let is_numbers = |part: &str| part.split(',').all(|number| number.parse::<u32>().is_ok());
    let sides = line.split_once(['a', 'c', 'd']);
    sides.is_some_and(|(old, new)| is_numbers(old) && is_numbers(new))
}

fn has_diff(lines: &Lines) -> bool {
    let is_of_git_or_diff = |line: &str| {
        let hash = line.strip_prefix("commit ").and_then(|rest| rest.get(..7));
        hash.is_some_and(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit()))
            || line.starts_with("Only in ")
            || line.starts_with("@@ -")
    };
    if is_of_git_or_diff(lines.get(0)) {
        return true;
    }
    let mut fence: Option<Fence<'_>> = None;
    for at in 0..lines.count() {
        let line = lines.get(at).as_bytes();
        match fence {
            Some(open) if open.is_closed_by(line) => fence = None,
            Some(_) => {}
            None if starts_file(lines, at) => return true,
            None => fence = Fence::of(line),
        }
    }
    false
}

/// A diff whose own headers are coloured, without its colours. In any other text, escapes are part of the work.
pub fn without_diff_colours(bytes: Vec<u8>) -> Vec<u8> {
    let is_coloured_header = |line: &[u8]| {
        let headers: [&[u8]; 3] = [b"diff ", b"--- ", b"commit "];
        line.starts_with(b"\x1b[")
            && headers
                .iter()
                .any(|header| without_escapes(line).starts_with(header))
    };
    let has_escapes = memchr::memchr(0x1b, &bytes).is_some();
    if has_escapes && bytes.split(|byte| *byte == b'\n').any(is_coloured_header) {
        without_escapes(&bytes)
    } else {
        bytes
    }
}
