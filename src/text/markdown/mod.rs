//! Markdown to blocks, a line at a time.
//!
//! A CommonMark parser reports what a text means, and drops what it took for marks. But a person approves commands
//! here, which are full of such marks. So each line is copied and styled, and only fences, rules and the borders of
//! tables are replaced. `inline` has the few marks that go within a line.

mod builder;
mod code_blocks;
mod margin;
mod prose;
mod reflow;
mod tables;

use std::borrow::Cow;

pub(super) use self::builder::TextStyle;
use self::builder::{Builder, SourceLine};
use self::code_blocks::Opener;
use self::margin::Margin;
pub(super) use self::reflow::reflowed;
use super::blocks::block::{Block, Body, Prose};
use super::blocks::code::MOCKUP;
use super::blocks::mockup::{delimiter_row, find_mockup, is_diff};
use super::inline::inline_markdown;
use super::plain::clean::clean;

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

/// `text` starts in source line `first_line`.
pub(super) fn parse(
    text: &str,
    resume: &Resume<'_>,
    first_line: usize,
    style: TextStyle,
) -> Vec<Block> {
    let carried = match resume {
        Resume::Code(lines) | Resume::Table(lines) => clean(lines),
        Resume::Nothing | Resume::Line => Cow::default(),
    };
    let cleaned = clean(text);
    let mut lines = Vec::new();
    if matches!(resume, Resume::Table(_)) {
        lines.extend(numbered(&carried, std::iter::repeat(first_line)));
    }
    lines.extend(numbered(&cleaned, line_numbers(text, first_line)));

    let mut builder = Builder {
        style,
        blocks: Vec::new(),
        wants_gap: false,
    };
    let rest = match resume {
        Resume::Nothing if first_line == 0 => builder.add_front_matter(&lines),
        Resume::Line => builder.resume_line(&lines),
        Resume::Code(_) => match Opener::of(&carried) {
            Some(opener) => builder.resume_fenced(&opener, &lines),
            None => &lines,
        },
        Resume::Nothing | Resume::Table(_) => &lines,
    };
    builder.add_lines(rest);
    builder.blocks
}

fn numbered(
    text: &str,
    numbers: impl Iterator<Item = usize>,
) -> impl Iterator<Item = SourceLine<'_>> {
    let lines = text.lines().zip(numbers);
    lines.map(|(text, number)| SourceLine { text, number })
}

/// The source line of each line of the cleaned text, in which Unicode's separators break lines too.
fn line_numbers(source: &str, first_line: usize) -> impl Iterator<Item = usize> {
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

impl SourceLine<'_> {
    fn is_in_paragraph(&self) -> bool {
        !self.text.trim_start().is_empty() && Opener::of(self.text).is_none()
    }
}

impl Builder {
    /// In the middle of a line, nothing starts a block. Returns the lines behind it.
    fn resume_line<'l, 't>(&mut self, lines: &'l [SourceLine<'t>]) -> &'l [SourceLine<'t>] {
        let Some((first, rest)) = lines.split_first() else {
            return lines;
        };
        let prose = Prose::plain(inline_markdown(first.text, self.style.ink), first.number);
        self.push(Margin::default(), Body::Prose(prose), first.number);
        rest
    }

    fn add_lines(&mut self, mut lines: &[SourceLine<'_>]) {
        while let Some(first) = lines.first() {
            if first.is_in_paragraph() {
                let length = lines.iter().take_while(|line| line.is_in_paragraph());
                let (paragraph, rest) = lines.split_at(length.count());
                self.add_paragraph(paragraph);
                lines = rest;
            } else if let Some(opener) = Opener::of(first.text) {
                lines = self.add_fenced(&opener, lines);
            } else {
                self.wants_gap = true;
                lines = &lines[1..];
            }
        }
    }

    /// Lines with no empty one between them, outside code.
    fn add_paragraph(&mut self, lines: &[SourceLine<'_>]) {
        let texts: Vec<&str> = lines.iter().map(|line| line.text).collect();
        if is_diff(&texts) {
            self.add_unfenced(lines, Some("diff"));
        } else if let Some(delimiter) = delimiter_row(&texts) {
            let rows = texts[delimiter..]
                .iter()
                .take_while(|row| row.contains('|'));
            let table = delimiter - 1..delimiter + rows.count();
            self.add_prose(&lines[..table.start]);
            self.add_table(&lines[table.clone()]);
            self.add_prose(&lines[table.end..]);
        } else if let Some(mockup) = find_mockup(&texts) {
            self.add_prose(&lines[..mockup.start]);
            self.add_unfenced(&lines[mockup.clone()], Some(MOCKUP));
            self.add_prose(&lines[mockup.end..]);
        } else {
            self.add_prose(lines);
        }
    }
}
