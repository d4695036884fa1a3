//! The headings of a document, and what stands for them in code.

use super::diff::LineKind;
use super::text::Work;
use crate::form::WorkKind;
use crate::text::Fence;

/// As git has it: a line that starts with a name, and so most often a definition.
fn starts_definition(line: &str) -> bool {
    line.starts_with(|letter: char| letter.is_alphabetic() || letter == '_' || letter == '$')
}

/// How many `#` a heading starts with.
fn hashes(line: &str) -> Option<usize> {
    const MOST_INDENT: usize = 3;
    let marked = line.trim_start_matches(' ');
    let words = marked.trim_start_matches('#');
    let count = marked.len() - words.len();
    let is_heading = line.len() - marked.len() <= MOST_INDENT
        && (1..=6).contains(&count)
        && words.starts_with([' ', '\t']);
    is_heading.then_some(count)
}

fn is_underline(line: &str) -> bool {
    let line = line.trim_end();
    let is_run_of = |mark: char| line.trim_start_matches(mark).is_empty();
    line.len() >= 3 && (is_run_of('=') || is_run_of('-'))
}

impl Work {
    /// The lines that begin a section, ascending. A diff has hunks instead.
    pub fn headings(&self) -> Vec<usize> {
        match self.kind {
            WorkKind::Markdown => self.markdown_headings(),
            WorkKind::Source => (0..self.line_count())
                .filter(|line| starts_definition(self.line(*line)))
                .collect(),
            WorkKind::Diff => Vec::new(),
        }
    }

    fn markdown_headings(&self) -> Vec<usize> {
        let mut headings = Vec::new();
        let mut fence: Option<Fence<'_>> = None;
        for at in 0..self.line_count() {
            let line = self.line(at);
            match fence {
                Some(open) if open.is_closed_by(line.as_bytes()) => fence = None,
                Some(_) => {}
                None if hashes(line).is_some() || self.is_underlined(at) => headings.push(at),
                None => fence = Fence::of(line.as_bytes()),
            }
        }
        headings
    }

    fn is_underlined(&self, line: usize) -> bool {
        let starts_paragraph = line == 0 || self.is_blank(line - 1);
        starts_paragraph
            && self.line(line).starts_with(char::is_alphanumeric)
            && is_underline(self.line(line + 1))
    }

    /// The heading above a line, or the definition that it stands in. A heading stands under the next higher one.
    pub fn heading_above(&self, line: usize) -> Option<&str> {
        if self.kind == WorkKind::Diff {
            return self.definition_above(line);
        }
        let headings = self.headings();
        let own_level = headings.contains(&line).then(|| self.level(line));
        let is_above = |at: &usize| *at < line && own_level.is_none_or(|own| self.level(*at) < own);
        let heading = headings.into_iter().rfind(is_above)?;
        Some(self.line(heading).trim())
    }

    /// Of a heading, from 1 for the highest. All definitions are of one level.
    fn level(&self, heading: usize) -> usize {
        let is_underlined_with_dashes =
            self.kind == WorkKind::Markdown && self.line(heading + 1).starts_with('-');
        hashes(self.line(heading)).unwrap_or(1 + usize::from(is_underlined_with_dashes))
    }

    /// The nearest one in its hunk, or else the one that the hunk's header names.
    fn definition_above(&self, line: usize) -> Option<&str> {
        let is_markdown = self.file_at(line)?.path.ends_with(".md");
        let level = |text: &str| {
            if is_markdown {
                hashes(text)
            } else {
                starts_definition(text).then_some(1)
            }
        };
        let own_level = level(self.content(line));
        let is_above =
            |text: &&str| level(text).is_some_and(|level| own_level.is_none_or(|own| level < own));
        for above in (0..line).rev() {
            match self.kind_at(above) {
                LineKind::HunkHeader => return self.hunk_heading(above).filter(is_above),
                LineKind::Text | LineKind::FileHeader => return None,
                LineKind::Context | LineKind::Added if is_above(&self.content(above)) => {
                    return Some(self.content(above).trim());
                }
                _ => {}
            }
        }
        None
    }

    /// The words behind the numbers in a hunk's header.
    fn hunk_heading(&self, line: usize) -> Option<&str> {
        let (_, heading) = self.line(line).split_once(" @@ ")?;
        Some(heading.trim())
    }
}
