//! Syntax colours for the work's lines. They come from another thread, so a line is plain at first.

use std::ops::Range;
use std::path::Path;

use crate::dialog::review::outline::PIECE_BYTES;
use crate::form::WorkKind;
use crate::style::Ink;
use crate::text::{Line, source_line};
use crate::view::Documents;
use crate::work::{LineKind, Work};

/// So many lines are highlighted together, so that a jump into a long file needn't wait for all above it.
const SNIPPET_LINES: usize = 1000;

fn language_of(work: &Work, line: usize) -> Option<&str> {
    let path = match work.kind {
        WorkKind::Markdown => return Some("md"),
        WorkKind::Source => work.path.as_deref()?,
        WorkKind::Diff if work.kind_at(line).is_in_file() => &work.file_at(line)?.path,
        WorkKind::Diff => return None,
    };
    let path = Path::new(path);
    path.extension().or(path.file_name())?.to_str()
}

/// It stays within a hunk, since whatever was open at the end of one may have been closed before the next.
fn snippet_of(work: &Work, line: usize) -> Range<usize> {
    let first = line - line % SNIPPET_LINES;
    let last = (first + SNIPPET_LINES).min(work.line_count());
    if work.kind != WorkKind::Diff {
        return first..last;
    }
    let is_outside =
        |line: &usize| !work.kind_at(*line).is_in_file() && work.kind_at(*line) != LineKind::Remark;
    let start = (first..line)
        .rfind(is_outside)
        .map_or(first, |above| above + 1);
    start..(line..last).find(is_outside).unwrap_or(last)
}

/// Only the new file's lines are code that holds together. The others stand as empty lines.
fn code_of(work: &Work, lines: Range<usize>) -> String {
    let mut code = String::new();
    for line in lines {
        let content = work.content(line);
        if work.new_number(line).is_some() && content.len() <= PIECE_BYTES {
            code.push_str(source_line(content).text());
        }
        code.push('\n');
    }
    code
}

/// A line with hidden letters spelled out stays as it is, so that those stand out.
pub fn coloured(work: &Work, line: usize, plain: Line, documents: &mut Documents) -> Line {
    let Some(language) = language_of(work, line) else {
        return plain;
    };
    let lines = snippet_of(work, line);
    let painted = documents.snippet(lines.start, language, || code_of(work, lines.clone()));
    let is_ordinary = plain.spans().all(|(_, ink)| ink == Ink::PLAIN);
    match painted.get(line - lines.start) {
        Some(twin) if is_ordinary && twin.text() == plain.text() => twin.clone(),
        _ => plain,
    }
}
