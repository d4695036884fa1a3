//! Rewrites Markdown before it is parsed, so that the parser eats nothing and mock-ups keep their shape.

use std::borrow::Cow;
use std::ops::Range;

use super::block::{LineStart, source_line_at};
use super::clean;
use super::fence::{closes, fence_of, without_list_marks};
use super::literal::{SOFT_HYPHEN, guard_line, guard_row, push_with_cjk_bold};
use super::mockup::{
    cell_count, delimiter_row, find_mockup, has_both_signs, is_code, is_diff, is_rule_row,
};
use super::table::is_mostly_padding;

/// Longer than any run of tildes that a mock-up is likely to draw with.
pub(super) const FENCE: &str = "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~";
/// The language of the fence that is put around a mock-up.
pub(super) const MOCKUP: &str = "mockup";

/// What a text carries on with, when it was cut from a longer one.
pub(super) enum Resume<'a> {
    Nothing,
    /// A line of prose.
    Line,
    /// The code block that this line opened.
    Code(Cow<'a, str>),
    /// The table with this header and delimiter row.
    Table(Cow<'a, str>),
}

/// Text for the parser, which remembers the source line of each of its own.
#[derive(Default)]
pub(super) struct Prepared {
    pub text: String,
    line_starts: Vec<LineStart>,
    /// The source lines of paragraphs that the parser will see as several blocks, in order.
    kept_together: Vec<Range<usize>>,
}

/// Lines with no empty one between them, outside code.
#[derive(Default)]
struct Paragraph<'a> {
    lines: Vec<&'a str>,
    source_lines: Vec<usize>,
}

pub(super) fn prepare(source: &str, resume: &Resume<'_>, first_line: usize) -> Prepared {
    let mut text = match resume {
        Resume::Nothing => String::new(),
        Resume::Line => SOFT_HYPHEN.to_string(),
        Resume::Code(opener) => format!("{}\n", without_list_marks(&clean(opener))),
        Resume::Table(header) => clean(header).into_owned(),
    };
    let resumed_lines = std::iter::repeat_n(first_line, text.matches('\n').count());
    text.push_str(&clean(source));
    let source_lines = resumed_lines.chain(source_lines(source, first_line));

    let mut prepared = Prepared::default();
    let mut paragraph = Paragraph::default();
    let mut open_fence = None;
    let mut is_resumed_code = matches!(resume, Resume::Code(_));
    for (mut line, source_line) in text.lines().zip(source_lines) {
        if let Some(fence) = open_fence {
            if closes(line.as_bytes(), fence) {
                open_fence = None;
                if is_resumed_code {
                    line = without_list_marks(line);
                    is_resumed_code = false;
                }
            }
        } else {
            open_fence = fence_of(line.as_bytes());
            if open_fence.is_none() && !line.trim().is_empty() {
                paragraph.lines.push(line);
                paragraph.source_lines.push(source_line);
                continue;
            }
            prepared.add_paragraph(&paragraph);
            paragraph.lines.clear();
            paragraph.source_lines.clear();
        }
        prepared.start_line(source_line);
        prepared.text.push_str(line);
        prepared.text.push('\n');
    }
    prepared.add_paragraph(&paragraph);
    prepared
}

/// The source line of each line of the cleaned text, in which Unicode's separators break lines too.
fn source_lines(source: &str, first_line: usize) -> impl Iterator<Item = usize> {
    let breaks = source
        .chars()
        .filter(|letter| matches!(letter, '\n' | '\u{2028}' | '\u{2029}'));
    let mut line = first_line;
    let later_lines = breaks.map(move |letter| {
        line += usize::from(letter == '\n');
        line
    });
    std::iter::once(first_line).chain(later_lines)
}

impl Prepared {
    pub fn line_at(&self, byte: usize) -> usize {
        source_line_at(&self.line_starts, byte).unwrap_or(0)
    }

    fn paragraph_around(&self, source_line: usize) -> Option<&Range<usize>> {
        let index = self
            .kept_together
            .partition_point(|lines| lines.end <= source_line);
        self.kept_together
            .get(index)
            .filter(|lines| lines.start <= source_line)
    }

    /// Whether the line is beside a mock-up, or in a list of pros and cons.
    pub fn is_kept_together(&self, source_line: usize) -> bool {
        self.paragraph_around(source_line).is_some()
    }

    /// Whether no empty row may be put above the line.
    pub fn follows_closely(&self, source_line: usize) -> bool {
        self.paragraph_around(source_line)
            .is_some_and(|lines| lines.start < source_line)
    }

    fn keep_together(&mut self, paragraph: &Paragraph<'_>) {
        if let (Some(first), Some(last)) = (
            paragraph.source_lines.first(),
            paragraph.source_lines.last(),
        ) {
            self.kept_together.push(*first..last + 1);
        }
    }

    fn start_line(&mut self, source_line: usize) {
        let byte = self.text.len();
        self.line_starts.push(LineStart { byte, source_line });
    }

    fn add_paragraph(&mut self, paragraph: &Paragraph<'_>) {
        let lines = &paragraph.lines[..];
        let all = 0..lines.len();
        if lines.is_empty() {
            return;
        }
        if is_diff(lines) {
            self.add_fenced(paragraph, all, "diff");
        } else if let Some(delimiter) = delimiter_row(lines) {
            self.add_table(paragraph, delimiter);
        } else if is_code(lines) {
            self.add_fenced(paragraph, all, "");
        } else if let Some(mockup) = find_mockup(lines) {
            self.keep_together(paragraph);
            self.add_prose(paragraph, 0..mockup.start);
            self.add_fenced(paragraph, mockup.clone(), MOCKUP);
            self.add_prose(paragraph, mockup.end..lines.len());
        } else {
            if has_both_signs(lines) {
                self.keep_together(paragraph);
            }
            self.add_prose(paragraph, all);
        }
    }

    fn add_prose(&mut self, paragraph: &Paragraph<'_>, lines: Range<usize>) {
        for index in lines {
            self.start_line(paragraph.source_lines[index]);
            guard_line(paragraph.lines[index], &mut self.text);
            self.text.push('\n');
        }
    }

    fn add_fenced(&mut self, paragraph: &Paragraph<'_>, lines: Range<usize>, language: &str) {
        self.start_line(paragraph.source_lines[lines.start]);
        self.text.extend([FENCE, language, "\n"]);
        for index in lines {
            self.start_line(paragraph.source_lines[index]);
            self.text.extend([paragraph.lines[index], "\n"]);
        }
        self.text.extend([FENCE, "\n"]);
    }

    fn add_table(&mut self, paragraph: &Paragraph<'_>, delimiter: usize) {
        let lines = &paragraph.lines;
        let columns = cell_count(lines[delimiter]);
        let body = delimiter + 1..lines.len();
        // The parser would fill every short row with empty cells.
        let bytes: usize = lines.iter().map(|line| line.len()).sum();
        if is_mostly_padding(columns * body.len(), bytes / 4) {
            self.add_prose(paragraph, 0..delimiter - 1);
            self.add_fenced(paragraph, delimiter - 1..lines.len(), "");
            return;
        }
        self.add_prose(paragraph, 0..body.start);
        for index in body.filter(|index| !is_rule_row(lines[*index])) {
            self.start_line(paragraph.source_lines[index]);
            let mut row = String::new();
            push_with_cjk_bold(lines[index], &mut row);
            guard_row(&row, columns, &mut self.text);
            self.text.push('\n');
        }
    }
}
