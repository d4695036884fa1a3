//! The headings of a document, and what stands for them in code.

use super::diff::LineKind;
use super::text::Work;
use crate::form::WorkKind;
use crate::text::Fence;

/// As git has it: a line that starts with a name, and so most often a definition.
fn starts_definition(line: &str) -> bool {
    line.starts_with(|letter: char| letter.is_alphabetic() || letter == '_' || letter == '$')
}

fn has_hashes(line: &str) -> bool {
    let words = line.trim_start_matches('#');
    (1..=6).contains(&(line.len() - words.len())) && words.starts_with([' ', '\t'])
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
                None if has_hashes(line) || self.is_underlined(at) => headings.push(at),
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

    /// The heading above a line, or the definition that it stands in.
    pub fn heading_above(&self, line: usize) -> Option<&str> {
        if self.kind == WorkKind::Diff {
            return self.definition_above(line);
        }
        let heading = self.headings().into_iter().rfind(|at| *at < line)?;
        Some(self.line(heading).trim())
    }

    /// The nearest one in its hunk, or else the one that the hunk's header names.
    fn definition_above(&self, line: usize) -> Option<&str> {
        for above in (0..line).rev() {
            match self.kind_at(above) {
                LineKind::HunkHeader => return self.hunk_heading(above),
                LineKind::Text | LineKind::FileHeader => return None,
                LineKind::Context | LineKind::Added if self.is_definition(above) => {
                    return Some(self.content(above).trim());
                }
                _ => {}
            }
        }
        None
    }

    fn is_definition(&self, line: usize) -> bool {
        let is_markdown = |path: &str| path.ends_with(".md");
        if self
            .file_at(line)
            .is_some_and(|file| is_markdown(&file.path))
        {
            has_hashes(self.content(line))
        } else {
            starts_definition(self.content(line))
        }
    }

    /// The words behind the numbers in a hunk's header.
    fn hunk_heading(&self, line: usize) -> Option<&str> {
        let (_, heading) = self.line(line).split_once(" @@ ")?;
        Some(heading.trim()).filter(|heading| !heading.is_empty())
    }
}
