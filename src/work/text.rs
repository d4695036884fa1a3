//! The work's lines. In a diff, each has a kind, a file, and its numbers in that.

use std::ops::Range;

use super::diff::{self, Diff, File, LineKind};
use super::lines::Lines;
use crate::form::{Form, WorkKind};

/// Its lines are those of the whole text, counted from 0.
#[derive(Debug)]
pub struct Work {
    pub kind: WorkKind,
    pub path: Option<String>,
    pub(super) lines: Lines,
    /// Empty unless the work is one.
    diff: Diff,
}

impl Work {
    pub fn new(kind: WorkKind, path: Option<String>, text: &str) -> Self {
        let lines = Lines::new(text);
        let diff = match kind {
            WorkKind::Diff => diff::parse(&lines),
            WorkKind::Markdown | WorkKind::Source => Diff::default(),
        };
        Self {
            kind,
            path,
            lines,
            diff,
        }
    }

    /// `None` unless the form is a review.
    pub fn of(form: &Form) -> Option<Self> {
        let review = form.review.as_ref()?;
        let text = form.intro.as_ref()?;
        Some(Self::new(review.kind, review.path.clone(), text))
    }

    pub fn text(&self) -> &str {
        self.lines.text()
    }

    pub fn line_count(&self) -> usize {
        self.lines.count()
    }

    /// As it is written, with a diff's sign.
    pub fn line(&self, line: usize) -> &str {
        self.lines.get(line)
    }

    /// Without a diff's sign.
    pub fn content(&self, line: usize) -> &str {
        let written = self.line(line);
        if self.kind_at(line).is_in_file() {
            written.get(1..).unwrap_or("")
        } else {
            written
        }
    }

    pub fn is_blank(&self, line: usize) -> bool {
        self.line(line).trim_start().is_empty()
    }

    /// Whether it is a later line of a paragraph or a list item.
    pub fn continues_paragraph(&self, line: usize) -> bool {
        let starts_with = |line: usize, is_wanted: fn(char) -> bool| {
            self.line(line).trim_start().starts_with(is_wanted)
        };
        self.kind == WorkKind::Markdown
            && line > 0
            && starts_with(line, char::is_alphabetic)
            && starts_with(line - 1, |letter| !matches!(letter, '#' | '`' | '|'))
    }

    pub fn kind_at(&self, line: usize) -> LineKind {
        let known = self.diff.lines.get(line);
        known.map_or(LineKind::Text, |line| line.kind)
    }

    /// Its number in the old file of a diff, if it is there.
    pub fn old_number(&self, line: usize) -> Option<usize> {
        let line = self.diff.lines.get(line)?;
        let is_old = matches!(line.kind, LineKind::Context | LineKind::Removed);
        is_old.then_some(line.old as usize)
    }

    /// Its number in the new file of a diff, or in a document.
    pub fn new_number(&self, line: usize) -> Option<usize> {
        if self.kind != WorkKind::Diff {
            return Some(line + 1);
        }
        let line = self.diff.lines.get(line)?;
        let is_new = matches!(line.kind, LineKind::Context | LineKind::Added);
        is_new.then_some(line.new as usize)
    }

    pub fn highest_number(&self) -> usize {
        let numbers = self.diff.lines.iter().map(|line| line.old.max(line.new));
        numbers
            .max()
            .map_or(self.line_count(), |most| most as usize)
    }

    pub fn files(&self) -> &[File] {
        &self.diff.files
    }

    /// The index of the file that a line belongs to.
    pub fn file_index(&self, line: usize) -> Option<usize> {
        let index = self.files().partition_point(|file| file.lines.end <= line);
        let file = self.files().get(index)?;
        file.lines.contains(&line).then_some(index)
    }

    pub fn file_at(&self, line: usize) -> Option<&File> {
        Some(&self.files()[self.file_index(line)?])
    }

    /// The lines of its file, or those between the files around it. No note reaches beyond them.
    pub fn section_of(&self, line: usize) -> Range<usize> {
        if let Some(file) = self.file_at(line) {
            return file.lines.clone();
        }
        let (before, after) = self
            .files()
            .split_at(self.files().partition_point(|file| file.lines.end <= line));
        let start = before.last().map_or(0, |file| file.lines.end);
        let end = after
            .first()
            .map_or(self.line_count(), |file| file.lines.start);
        start..end
    }

    /// A file's header counts by its first line, which has its name.
    pub fn is_searched(&self, line: usize) -> bool {
        self.kind_at(line) != LineKind::FileHeader
            || self
                .file_at(line)
                .is_some_and(|file| file.lines.start == line)
    }

    /// Whether it has a CR that other lines of its file lack.
    pub fn shows_cr(&self, line: usize) -> bool {
        self.lines.ends_in_cr(line)
            && self.kind_at(line).is_in_file()
            && self
                .file_at(line)
                .is_some_and(|file| file.has_mixed_line_ends)
    }
}
