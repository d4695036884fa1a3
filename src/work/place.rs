//! Where some lines of the work stand in their file, and the way back.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::diff::{File, LineKind};
use super::text::Work;
use crate::form::WorkKind;
use crate::text::clean;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Old,
    New,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    pub path: Option<&'a str>,
    /// `None` outside the files of a diff.
    pub side: Option<Side>,
    /// Counted from 1. `None` for a file as a whole.
    pub numbers: Option<RangeInclusive<usize>>,
}

impl Place<'_> {
    /// In English, such as `src/main.rs:3-5`, or `line 3` where there is no file.
    pub fn in_words(&self) -> String {
        let path = self.path.map(|path| clean(path).replace('\n', "\\n"));
        let words = match (path, self.numbers_in_words()) {
            (Some(path), Some(numbers)) => format!("{path}:{numbers}"),
            (None, Some(numbers)) if numbers.contains('-') => format!("lines {numbers}"),
            (None, Some(number)) => format!("line {number}"),
            (path, None) => format!("{} (the whole file)", path.unwrap_or_default()),
        };
        match self.side {
            Some(Side::Old) => format!("{words} (removed lines, numbered as in the old file)"),
            _ => words,
        }
    }

    /// Such as `3` or `3-5`.
    pub fn numbers_in_words(&self) -> Option<String> {
        let numbers = self.numbers.as_ref()?;
        Some(if numbers.start() == numbers.end() {
            numbers.start().to_string()
        } else {
            format!("{}-{}", numbers.start(), numbers.end())
        })
    }
}

impl Work {
    fn number_on(&self, side: Side, line: usize) -> Option<usize> {
        match side {
            Side::Old => self.old_number(line),
            Side::New => self.new_number(line),
        }
    }

    /// Those of the lines that are in the first one's section.
    pub fn within_section(&self, lines: Range<usize>) -> Range<usize> {
        lines.start..lines.end.min(self.section_of(lines.start).end)
    }

    /// Lines are on the old side if some of them are removed and none are added.
    pub fn place(&self, lines: Range<usize>) -> Place<'_> {
        let lines = self.within_section(lines);
        let Some(file) = self.file_at(lines.start) else {
            return Place {
                path: self.path.as_deref(),
                side: None,
                numbers: Some(lines.start + 1..=lines.end),
            };
        };
        let has = |kind: LineKind| lines.clone().any(|line| self.kind_at(line) == kind);
        let side = if has(LineKind::Removed) && !has(LineKind::Added) {
            Side::Old
        } else {
            Side::New
        };
        let mut numbers = lines.filter_map(|line| self.number_on(side, line));
        let first = numbers.next();
        Place {
            path: Some(&file.path),
            side: Some(side),
            numbers: first.map(|first| first..=numbers.next_back().unwrap_or(first)),
        }
    }

    /// The lines as their file has them.
    pub fn quote(&self, lines: Range<usize>) -> String {
        let side = self.place(lines.clone()).side;
        let is_quoted =
            |line: &usize| side.is_none_or(|side| self.number_on(side, *line).is_some());
        let quoted = self.within_section(lines).filter(is_quoted);
        let contents: Vec<&str> = quoted.map(|line| self.content(line)).collect();
        contents.join("\n")
    }

    /// The work's lines at a place, or why there are none.
    pub fn lines_at(&self, place: &Place<'_>) -> Result<Range<usize>, String> {
        let is_own_path = place.path.is_none() || place.path == self.path.as_deref();
        let is_in_text = self.kind != WorkKind::Diff || place.side.is_none();
        if is_own_path && is_in_text {
            return self.lines_of_text(place);
        }
        let path = place.path.ok_or("a note with a `side` needs a `path`")?;
        let mut files = self
            .files()
            .iter()
            .filter(|file| file.path == path)
            .peekable();
        if files.peek().is_none() {
            return Err(format!("the review has no file {path:?}"));
        }
        let found = files.find_map(|file| self.lines_of_file(file, place));
        let found =
            found.ok_or_else(|| format!("the diff doesn't show those lines of {path:?}"))?;
        if place.side == Some(Side::Old) && self.place(found.clone()).side != place.side {
            let why = "`side` is \"old\" only for removed lines, with no added ones between them";
            return Err(why.to_owned());
        }
        Ok(found)
    }

    fn lines_of_text(&self, place: &Place<'_>) -> Result<Range<usize>, String> {
        let numbers = place.numbers.as_ref().ok_or("a note needs `from`")?;
        let count = self.line_count();
        if numbers.is_empty() || *numbers.start() == 0 || *numbers.end() > count {
            return Err(format!("wanted lines within 1 to {count}"));
        }
        Ok(numbers.start() - 1..*numbers.end())
    }

    fn lines_of_file(&self, file: &File, place: &Place<'_>) -> Option<Range<usize>> {
        let Some(numbers) = &place.numbers else {
            return Some(file.lines.start..file.lines.start + 1);
        };
        let side = place.side.unwrap_or(Side::New);
        let find = |number: usize| {
            let mut lines = file.lines.clone();
            lines.find(|line| self.number_on(side, *line) == Some(number))
        };
        let lines = find(*numbers.start())?..find(*numbers.end())? + 1;
        (!lines.is_empty()).then_some(lines)
    }
}
