//! Parsed text, which is the same at every width.

use super::code::CodeBlock;
use super::table::Table;
use crate::text::styled::line::Line;

#[derive(Debug)]
pub struct Block {
    /// What quotes and lists put before the first row, and before the others.
    pub lead: Line,
    pub indent: Line,
    pub body: Body,
    /// The source line that the body starts in, counted from 0.
    pub source_line: usize,
    /// The last of the source lines that were joined into one paragraph.
    pub joined_until: Option<usize>,
    /// The source lines in it that start a heading or a hunk of a diff, in order.
    pub landmarks: Vec<usize>,
}

#[derive(Debug)]
pub enum Body {
    Prose(Prose),
    Code(CodeBlock),
    Table(Table),
    Rule,
}

/// Text that wraps. It may hold line breaks.
#[derive(Debug, Default)]
pub struct Prose {
    pub text: Line,
    /// Where the text of each source line after the block's first begins.
    pub line_starts: Vec<LineStart>,
}

#[derive(Clone, Copy, Debug)]
pub struct LineStart {
    pub byte: usize,
    pub source_line: usize,
}

/// The source line that `byte` lies in; `None` if it is before all of `starts`.
pub fn source_line_at(starts: &[LineStart], byte: usize) -> Option<usize> {
    let count = starts.partition_point(|start| start.byte <= byte);
    Some(starts[..count].last()?.source_line)
}

impl Prose {
    /// Text whose lines are those of the source.
    pub fn plain(text: Line, first_line: usize) -> Self {
        let line_starts = memchr::memchr_iter(b'\n', text.text().as_bytes())
            .zip(first_line + 1..)
            .map(|(end, source_line)| LineStart {
                byte: end + 1,
                source_line,
            })
            .collect();
        Self { text, line_starts }
    }

    /// The same, with `text` before its first line.
    pub fn behind(&self, mut text: Line) -> Self {
        let mut line_starts = self.line_starts.clone();
        for start in &mut line_starts {
            start.byte += text.text().len();
        }
        text.append(&self.text);
        Self { text, line_starts }
    }
}

impl Block {
    pub fn new(body: Body, source_line: usize) -> Self {
        Self {
            lead: Line::default(),
            indent: Line::default(),
            body,
            source_line,
            joined_until: None,
            landmarks: Vec::new(),
        }
    }

    /// About how much memory it takes.
    pub fn memory(&self) -> usize {
        let body = match &self.body {
            Body::Prose(prose) => memory_of(&prose.text) + size_of_val(&*prose.line_starts),
            Body::Code(code) => code.lines.iter().map(memory_of).sum(),
            Body::Table(table) => {
                let cells = table.rows.iter().flat_map(|row| &row.cells);
                cells
                    .map(|cell| 4 * size_of::<Line>() + memory_of(cell))
                    .sum()
            }
            Body::Rule => 0,
        };
        size_of::<Self>() + memory_of(&self.lead) + memory_of(&self.indent) + body
    }
}

/// About how much memory a line takes, with the spare room of its buffers.
pub fn memory_of(line: &Line) -> usize {
    const LEAST_BUFFERS: usize = 160;
    const PER_SPAN: usize = 32;
    if line.is_empty() {
        return size_of::<Line>();
    }
    size_of::<Line>() + LEAST_BUFFERS + 2 * line.text().len() + PER_SPAN * line.spans().count()
}
