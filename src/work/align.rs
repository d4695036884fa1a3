//! Splits a run of replaced lines where one is the rewording of another, so that the two stand together.

use std::ops::Range;

use super::compare::Replacement;

/// A line's rewording is looked for among so many.
const REACH: usize = 30;

fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split(|letter: char| !letter.is_alphanumeric());
    parts.filter(|word| !word.is_empty()).take(100)
}

/// The share of their words that two lines have in common, in percent.
fn likeness(one: &[&str], other: &str) -> usize {
    let shared = words(other).filter(|word| one.contains(word)).count();
    shared * 100 / one.len().max(words(other).count()).max(1)
}

pub fn aligned<'a>(
    whole: Replacement,
    earlier_line: impl Fn(usize) -> &'a str,
    later_line: impl Fn(usize) -> &'a str,
) -> Vec<Replacement> {
    let mut parts = Vec::new();
    let mut push = |before: Range<usize>, after: Range<usize>| {
        if !before.is_empty() || !after.is_empty() {
            parts.push(Replacement { before, after });
        }
    };
    let mut rest = whole.clone();
    for earlier in whole.before {
        let own: Vec<&str> = words(earlier_line(earlier)).collect();
        let candidates = rest.after.clone().take(REACH).rev();
        let rated = candidates.map(|later| (later, likeness(&own, later_line(later))));
        if let Some((later, 50..)) = rated.max_by_key(|(_, likeness)| *likeness) {
            push(rest.before.start..earlier, rest.after.start..later);
            push(earlier..earlier + 1, later..later + 1);
            rest.before.start = earlier + 1;
            rest.after.start = later + 1;
        }
    }
    push(rest.before, rest.after);
    parts
}
