//! Reads a diff line by line. It never fails: what it doesn't know stays text.

use super::model::{Diff, DiffLine, File, FileChange, LineKind};
use super::names::{NO_FILE, git_names, name, path_of};
use crate::work::lines::Lines;

const GIT_HEADER: &str = "diff --git ";
const MERGE_HEADER: &str = "diff --cc ";
/// What `git format-patch` and people put behind a diff.
const MAIL_RULES: [&str; 3] = ["-- ", "--", "---"];

/// The lines that a hunk has in one of its two files.
#[derive(Clone, Copy)]
struct Span {
    next: u32,
    left: u32,
}

impl Span {
    /// Reads `12,3`, or `12` for one line.
    fn parse(text: &str) -> Option<Self> {
        let (start, count) = text.split_once(',').unwrap_or((text, "1"));
        Some(Self {
            next: start.parse().ok()?,
            left: count.parse().ok()?,
        })
    }

    fn advance(&mut self) {
        self.next = self.next.saturating_add(1);
        self.left = self.left.saturating_sub(1);
    }
}

/// The old span and the new one of a line such as `@@ -1,2 +1,3 @@ fn main()`.
fn hunk_header(line: &str) -> Option<(Span, Span)> {
    let (spans, _) = line.strip_prefix("@@ -")?.split_once(" @@")?;
    let (old, new) = spans.split_once(" +")?;
    Some((Span::parse(old)?, Span::parse(new)?))
}

/// The names in a line such as `Binary files a and b differ`.
fn binary_names(line: &str) -> Option<(&str, &str)> {
    let both = line.strip_prefix("Binary files ")?;
    both.strip_suffix(" differ")?.split_once(" and ")
}

fn has_names(lines: &Lines, at: usize) -> bool {
    lines.get(at).starts_with("--- ")
        && lines.get(at + 1).starts_with("+++ ")
        && lines.get(at + 2).starts_with("@@")
}

pub fn starts_file(lines: &Lines, at: usize) -> bool {
    let line = lines.get(at);
    line.starts_with(GIT_HEADER)
        || line.starts_with(MERGE_HEADER)
        || has_names(lines, at)
        || (line.starts_with("diff ") && has_names(lines, at + 1))
        || binary_names(line).is_some()
}

pub fn parse(lines: &Lines) -> Diff {
    let mut parser = Parser {
        lines,
        parsed: Vec::with_capacity(lines.count()),
    };
    let mut files = Vec::new();
    while !parser.is_at_end() {
        if starts_file(lines, parser.at()) {
            files.push(parser.file());
        } else {
            parser.take(LineKind::Text);
        }
    }
    Diff {
        lines: parser.parsed,
        files,
    }
}

struct Parser<'a> {
    lines: &'a Lines,
    parsed: Vec<DiffLine>,
}

impl<'a> Parser<'a> {
    fn at(&self) -> usize {
        self.parsed.len()
    }

    fn is_at_end(&self) -> bool {
        self.at() >= self.lines.count()
    }

    fn line(&self) -> &'a str {
        self.lines.get(self.at())
    }

    /// For a line that is in neither file.
    fn take(&mut self, kind: LineKind) -> &'a str {
        let line = self.line();
        self.parsed.push(DiffLine {
            kind,
            old: 0,
            new: 0,
        });
        line
    }

    fn file(&mut self) -> File {
        let start = self.at();
        let mut file = File::default();
        if self.line().starts_with(GIT_HEADER) {
            self.git_header(&mut file);
        } else if self.line().starts_with(MERGE_HEADER) {
            self.merge(&mut file);
        } else if let Some((old, new)) = binary_names(self.line()) {
            file.path = path_of(&name(old), &name(new));
            file.is_binary = true;
            self.take(LineKind::FileHeader);
        } else if self.line().starts_with("diff ") {
            self.take(LineKind::FileHeader);
        }
        if !file.is_binary && has_names(self.lines, self.at()) {
            self.names(&mut file);
        }
        while let Some((old, new)) = hunk_header(self.line()) {
            self.hunk(&mut file, old, new);
        }
        file.lines = start..self.at();
        file.has_mixed_line_ends = self.has_mixed_line_ends(&file);
        file
    }

    /// A merge's lines have a column of signs for each parent, so they stay text.
    fn merge(&mut self, file: &mut File) {
        file.path = name(&self.take(LineKind::FileHeader)[MERGE_HEADER.len()..]);
        let is_its_own = |line: &str| line.starts_with([' ', '+', '-', '@', '\\']);
        while self.line().starts_with("index ") || is_its_own(self.line()) {
            self.take(LineKind::Text);
        }
    }

    fn git_header(&mut self, file: &mut File) {
        let first = self.take(LineKind::FileHeader);
        let (old, new) = git_names(&first[GIT_HEADER.len()..]);
        file.path = path_of(&old, &new);
        while read_detail(self.line(), file) {
            self.take(LineKind::FileHeader);
        }
        if binary_names(self.line()).is_some() {
            file.is_binary = true;
            self.take(LineKind::FileHeader);
        } else if self.line() == "GIT binary patch" {
            file.is_binary = true;
            self.take(LineKind::FileHeader);
            self.binary_data();
        }
    }

    /// Each block of it ends with an empty line.
    fn binary_data(&mut self) {
        while self.line().starts_with("literal ") || self.line().starts_with("delta ") {
            self.take(LineKind::FileHeader);
            while !self.line().is_empty() && !self.line().contains(' ') {
                self.take(LineKind::FileHeader);
            }
            if self.line().is_empty() && !self.is_at_end() {
                self.take(LineKind::FileHeader);
            }
        }
    }

    /// The lines with `---` and `+++`.
    fn names(&mut self, file: &mut File) {
        let old = name(&self.take(LineKind::FileHeader)[4..]);
        let new = name(&self.take(LineKind::FileHeader)[4..]);
        if old == NO_FILE {
            file.change = FileChange::Added;
        } else if new == NO_FILE {
            file.change = FileChange::Deleted;
        }
        if file.path.is_empty() || file.change == FileChange::Modified {
            file.path = path_of(&old, &new);
        }
    }

    fn hunk(&mut self, file: &mut File, mut old: Span, mut new: Span) {
        let mut kind = Some(LineKind::HunkHeader);
        while let Some(this) = kind {
            self.parsed.push(DiffLine {
                kind: this,
                old: old.next,
                new: new.next,
            });
            if matches!(this, LineKind::Context | LineKind::Removed) {
                old.advance();
            }
            if matches!(this, LineKind::Context | LineKind::Added) {
                new.advance();
            }
            file.added += usize::from(this == LineKind::Added);
            file.removed += usize::from(this == LineKind::Removed);
            kind = self.kind_in_hunk(old, new);
        }
    }

    /// `None` if the hunk has ended. A model that writes a diff often miscounts, so counts only settle what is in doubt.
    fn kind_in_hunk(&self, old: Span, new: Span) -> Option<LineKind> {
        let line = self.line();
        let is_last_change = old.left == 1 && new.left == 1;
        if self.is_at_end() || (has_names(self.lines, self.at()) && !is_last_change) {
            return None;
        }
        match line.bytes().next() {
            Some(b'\\') => Some(LineKind::Remark),
            Some(b'-') if old.left == 0 && MAIL_RULES.contains(&line) => None,
            Some(b'-') => Some(LineKind::Removed),
            Some(b'+') => Some(LineKind::Added),
            Some(b' ') => Some(LineKind::Context),
            // Mail and editors take the space off an empty line.
            None if old.left > 0 && new.left > 0 => Some(LineKind::Context),
            _ => None,
        }
    }

    fn has_mixed_line_ends(&self, file: &File) -> bool {
        let own = file.lines.clone();
        let mut ends = own
            .filter(|line| self.parsed[*line].kind.is_in_file())
            .map(|line| self.lines.ends_in_cr(line));
        let first = ends.next();
        ends.any(|other| Some(other) != first)
    }
}

/// Returns false for a line that is none of git's, behind `diff --git`.
fn read_detail(line: &str, file: &mut File) -> bool {
    let behind = |start: &str| line.strip_prefix(start);
    if let Some(mode) = behind("old mode ") {
        file.old_mode = Some(mode.to_owned());
    } else if let Some(mode) = behind("new mode ") {
        file.new_mode = Some(mode.to_owned());
    } else if let Some(mode) = behind("new file mode ") {
        file.change = FileChange::Added;
        file.new_mode = Some(mode.to_owned());
    } else if line.starts_with("deleted file mode ") {
        file.change = FileChange::Deleted;
    } else if let Some(old) = behind("rename from ") {
        file.change = FileChange::Renamed(name(old));
    } else if let Some(old) = behind("copy from ") {
        file.change = FileChange::Copied(name(old));
    } else if let Some(new) = behind("rename to ").or(behind("copy to ")) {
        file.path = name(new);
    } else {
        let others = ["index ", "similarity index ", "dissimilarity index "];
        return others.iter().any(|start| line.starts_with(start));
    }
    true
}
