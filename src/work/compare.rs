//! The difference between two texts.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use super::diff::starts_file;
use super::lines::Lines;

/// Some things of an earlier list, and those that stand in their place. One of the two may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

pub fn replacements<T: Eq + Hash + Default>(
    before: impl Iterator<Item = T>,
    after: impl Iterator<Item = T>,
) -> Vec<Replacement> {
    let mut input = InternedInput::default();
    input.update_before(before);
    input.update_after(after);
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_no_heuristic(&input);
    let indexes = |range: Range<u32>| range.start as usize..range.end as usize;
    diff.hunks()
        .map(|hunk| Replacement {
            before: indexes(hunk.before),
            after: indexes(hunk.after),
        })
        .collect()
}

/// What the person has changed in a document, as a unified diff. `None` if they have changed no more than line ends.
pub fn edits_as_diff(path: &str, original: &str, edited: &str) -> Option<String> {
    let with_line_feeds =
        |text: &str| -> String { text.lines().flat_map(|line| [line, "\n"]).collect() };
    let original = with_line_feeds(original);
    let edited = with_line_feeds(edited);
    if original == edited {
        return None;
    }
    let input = InternedInput::new(original.as_str(), edited.as_str());
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    let printer = BasicLineDiffPrinter(&input.interner);
    let hunks = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input);
    Some(format!("--- {path}\n+++ {path}\n{hunks}"))
}

pub fn is_edits_diff(text: &str) -> bool {
    starts_file(&Lines::new(text), 0)
}
