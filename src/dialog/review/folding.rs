//! Which lines of a diff are out of sight: those of viewed files, and unchanged ones far from any change.

use std::collections::BTreeSet;
use std::ops::Range;

use super::subject::Subject;
use crate::work::LineKind;

/// The unchanged lines that show on each side of a change.
const CONTEXT: usize = 3;

#[derive(Debug, Default)]
pub struct Folding {
    /// Unchanged lines that the person has asked for, or written a note on.
    pub opened: Vec<Range<usize>>,
    /// A line that a search or a jump has led to. It shows, even in a viewed file.
    pub peeked: Option<usize>,
}

fn around(line: usize) -> Range<usize> {
    line.saturating_sub(CONTEXT)..line + CONTEXT + 1
}

impl Folding {
    /// The indexes of the files that show only their header.
    pub fn folded_files(&self, subject: &Subject, viewed: &BTreeSet<usize>) -> BTreeSet<usize> {
        let mut folded = viewed.clone();
        if let Some(file) = self.peeked.and_then(|line| subject.work.file_index(line)) {
            folded.remove(&file);
        }
        folded
    }

    /// For each line, whether it is an unchanged one that is left out. Empty if none can be.
    pub fn hidden_lines(&self, subject: &Subject) -> Vec<bool> {
        if !subject.has_spare_context {
            return Vec::new();
        }
        let work = &subject.work;
        let count = work.line_count();
        let mut hidden: Vec<bool> = (0..count)
            .map(|line| work.kind_at(line) == LineKind::Context)
            .collect();
        let changed = (0..count).filter(|line| work.kind_at(*line).is_change());
        let noted = subject
            .earlier_notes()
            .iter()
            .filter_map(|note| note.lines.clone());
        let shown = changed.chain(self.peeked).map(around).chain(noted);
        for lines in shown.chain(self.opened.iter().cloned()) {
            hidden[lines.start.min(count)..lines.end.min(count)].fill(false);
        }
        // A row that stands for one line saves nothing.
        for run in hidden.chunk_by_mut(|one, next| one == next) {
            if run.len() == 1 {
                run[0] = false;
            }
        }
        hidden
    }
}
