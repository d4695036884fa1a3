//! A parsed text, and its rows at a given width.

use super::table::Table;
use super::{Glyphs, Line, clean};
use crate::style::{Ink, Role};

#[derive(Clone, Debug)]
pub(super) enum Body {
    Prose(Line),
    /// Code and mock-ups keep their shape: they pan, and never wrap.
    Fixed {
        language: Option<String>,
        lines: Vec<Line>,
    },
    Table(Table),
    Rule,
}

#[derive(Clone, Debug)]
pub(super) struct Block {
    /// What quotes and lists put before the first row, and before the others.
    pub lead: Line,
    pub indent: Line,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Document {
    pub(super) blocks: Vec<Block>,
    pub(super) glyphs: &'static Glyphs,
}

/// A document at one width. Rows that keep their shape may be wider.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub rows: Vec<Line>,
    pub widest: usize,
}

impl Document {
    pub fn empty(glyphs: &'static Glyphs) -> Self {
        Self {
            blocks: Vec::new(),
            glyphs,
        }
    }

    pub fn plain(text: &str, glyphs: &'static Glyphs) -> Self {
        let mut document = Self::empty(glyphs);
        document.push_prose(Line::styled(&clean(text), Ink::PLAIN));
        document
    }

    pub fn push_prose(&mut self, line: Line) {
        self.push(Body::Prose(line));
    }

    fn push(&mut self, body: Body) {
        self.blocks.push(Block {
            lead: Line::default(),
            indent: Line::default(),
            body,
        });
    }

    pub fn push_rule(&mut self) {
        self.push(Body::Rule);
    }

    /// Adds another document, with an empty row between the two.
    pub fn append(&mut self, other: Self) {
        if !self.blocks.is_empty() && !other.blocks.is_empty() {
            self.push_prose(Line::default());
        }
        self.blocks.extend(other.blocks);
    }

    /// The code blocks that name a language: index, language, and lines.
    pub fn code_blocks(&self) -> impl Iterator<Item = (usize, &str, &[Line])> {
        self.blocks
            .iter()
            .enumerate()
            .filter_map(|(index, block)| match &block.body {
                Body::Fixed {
                    language: Some(language),
                    lines,
                } => Some((index, language.as_str(), lines.as_slice())),
                _ => None,
            })
    }

    /// Replaces lines of a code block, from line `first` on, with their highlighted twins.
    pub fn paint(&mut self, block: usize, first: usize, painted: Vec<Line>) {
        if let Some(Block {
            body: Body::Fixed { lines, .. },
            ..
        }) = self.blocks.get_mut(block)
        {
            lines
                .iter_mut()
                .skip(first)
                .zip(painted)
                .for_each(|(line, twin)| *line = twin);
        }
    }

    pub fn lay_out(&self, columns: usize) -> Layout {
        let mut rows = Vec::new();
        for block in &self.blocks {
            // Nesting deeper than the screen can show is flattened.
            let flatten = block.indent.width() > (columns / 2).max(4);
            let (lead, indent) = if flatten {
                let mark = block.lead.text().split_whitespace().last().unwrap_or(" ");
                let lead =
                    Line::styled(super::fit(mark, columns / 4), Role::Muted).then(" ", Ink::PLAIN);
                let indent = Line::styled(&" ".repeat(lead.width()), Ink::PLAIN);
                (lead, indent)
            } else {
                (block.lead.clone(), block.indent.clone())
            };
            let room = columns.saturating_sub(indent.width()).max(1);
            let body: Vec<Line> = match &block.body {
                Body::Prose(line) => line.wrapped(room).collect(),
                Body::Fixed { lines, .. } => lines.clone(),
                Body::Table(table) => table.lay_out(room, self.glyphs),
                Body::Rule => vec![Line::styled(
                    &self.glyphs.horizontal.repeat(room),
                    Role::Border,
                )],
            };
            if indent.is_empty() {
                rows.extend(body);
                continue;
            }
            rows.extend(body.iter().enumerate().map(|(index, line)| {
                let mut row = if index == 0 {
                    lead.clone()
                } else {
                    indent.clone()
                };
                row.append(line);
                row
            }));
        }
        let widest = rows
            .iter()
            .map(|row| super::width(row.text().trim_end()))
            .max()
            .unwrap_or(0);
        Layout { rows, widest }
    }
}
