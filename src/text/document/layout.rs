//! Blocks to rows, at one width.

use std::ops::Range;

use super::chunk::Chunk;
use super::row::{ChunkId, TextPosition, TextRow};
use super::source::Part;
use crate::style::{Ink, Role};
use crate::text::blocks::block::{Block, Body, Prose, memory_of, source_line_at};
use crate::text::blocks::body_row::BodyRow;
use crate::text::blocks::presentation::Presentation;
use crate::text::plain::glyphs::Glyphs;
use crate::text::plain::width::{fit, width};
use crate::text::plain::wrap::wrap;
use crate::text::styled::line::Line;

/// Rows at one width. Those that keep their shape may be wider.
#[derive(Debug, Default)]
pub struct Layout {
    pub rows: Vec<TextRow>,
    pub widest: usize,
}

impl Layout {
    /// All of a part, a chunk at a time, for where there is no screen to limit it.
    pub fn of_chunks(
        part: &Part<'_>,
        columns: usize,
        glyphs: &'static Glyphs,
    ) -> impl Iterator<Item = Self> {
        let chunks =
            std::iter::successors(Some(Chunk::first(&part.text)), |chunk| chunk.next(part));
        chunks.enumerate().map(move |(index, chunk)| {
            let mut layout = Self::default();
            let id = ChunkId { part: 0, index };
            let blocks = chunk.parse(part, Presentation::Wrapped, glyphs);
            layout.add(id, &blocks, columns, Presentation::Wrapped, glyphs);
            if chunk.starts_mid_line(part) {
                layout.mark_continued();
            }
            layout
        })
    }

    /// All of a part in one piece, which costs time and memory by its length.
    pub fn uncut(part: &Part<'_>, columns: usize, glyphs: &'static Glyphs) -> Self {
        let chunk = Chunk::whole(&part.text);
        let mut layout = Self::default();
        let blocks = chunk.parse(part, Presentation::Wrapped, glyphs);
        layout.add(
            ChunkId::default(),
            &blocks,
            columns,
            Presentation::Wrapped,
            glyphs,
        );
        layout
    }

    pub(in crate::text) fn add(
        &mut self,
        chunk: ChunkId,
        blocks: &[Block],
        columns: usize,
        presentation: Presentation,
        glyphs: &Glyphs,
    ) {
        for (index, block) in blocks.iter().enumerate() {
            // Nesting deeper than the screen can show is flattened.
            let flat =
                (block.indent.width() > (columns / 2).max(4)).then(|| flattened(block, columns));
            let (mut margin, indent) = match &flat {
                Some(flat) => (&flat.lead, &flat.indent),
                None => (&block.lead, &block.indent),
            };
            let body = flat.as_ref().and_then(|flat| flat.body.as_ref());
            let body = body.unwrap_or(&block.body);
            let room = columns.saturating_sub(indent.width()).max(1);
            for row in body_rows(body, block.source_line, room, presentation, glyphs) {
                let is_landmark =
                    row.offset == 0 && block.landmarks.binary_search(&row.source_line).is_ok();
                let pinned_columns = match row.pinned_columns {
                    0 => 0,
                    pinned => indent.width() + pinned,
                };
                let mut line = row.line;
                if !indent.is_empty() {
                    let body = std::mem::replace(&mut line, margin.clone());
                    line.append(&body);
                    margin = indent;
                }
                self.widest = self.widest.max(width(line.text().trim_end()));
                self.rows.push(TextRow {
                    line,
                    position: TextPosition {
                        chunk,
                        block: index,
                        item: row.item,
                        offset: row.offset,
                    },
                    source_line: row.source_line,
                    last_source_line: block.joined_until.unwrap_or(row.source_line),
                    is_continuation: row.is_continuation,
                    is_landmark,
                    pinned_columns,
                });
            }
        }
    }

    /// For a chunk that starts in the middle of a line.
    pub(in crate::text) fn mark_continued(&mut self) {
        if let Some(first) = self.rows.first_mut() {
            first.is_continuation = true;
        }
    }

    /// The row that holds `position`.
    pub(in crate::text) fn index_of(&self, position: TextPosition) -> usize {
        let count = self.rows.partition_point(|row| row.position <= position);
        count.saturating_sub(1)
    }

    pub(in crate::text) fn memory(&self) -> usize {
        let lines: usize = self.rows.iter().map(|row| memory_of(&row.line)).sum();
        lines + self.rows.capacity() * size_of::<TextRow>()
    }
}

struct Flattened {
    lead: Line,
    indent: Line,
    /// In place of the block's own.
    body: Option<Body>,
}

/// A block without its indent. Marks that are still too wide for a margin become part of its prose.
fn flattened(block: &Block, columns: usize) -> Flattened {
    let marks = block.lead.text().trim();
    let fitting = fit(marks, columns / 4);
    let margin = |marks: &str| Line::styled(marks, Role::Muted).then(" ", Ink::PLAIN);
    let (lead, body) = match &block.body {
        Body::Prose(prose) if fitting.len() < marks.len() => {
            let prose = prose.behind(margin(marks));
            (Line::default(), Some(Body::Prose(prose)))
        }
        _ => (margin(fitting), None),
    };
    Flattened {
        indent: Line::spaces(lead.width()),
        lead,
        body,
    }
}

fn body_rows(
    body: &Body,
    first_line: usize,
    room: usize,
    presentation: Presentation,
    glyphs: &Glyphs,
) -> Vec<BodyRow> {
    match body {
        Body::Prose(prose) => prose_rows(prose, first_line, room),
        Body::Code(code) => code.lay_out(first_line, room, presentation, glyphs),
        Body::Table(table) => table.lay_out(room, presentation, glyphs),
        Body::Rule => {
            let rule = Line::styled(&glyphs.horizontal.repeat(room), Role::Border);
            let mut row = BodyRow::new(rule, 0, 0, first_line);
            row.pinned_columns = room;
            vec![row]
        }
    }
}

fn prose_rows(prose: &Prose, first_line: usize, room: usize) -> Vec<BodyRow> {
    let text = prose.text.text();
    let row = |bytes: Range<usize>| {
        let start = bytes.start;
        let end = start + text[bytes].trim_end_matches(' ').len();
        let mut line = Line::default();
        line.append_part(&prose.text, start..end);
        BodyRow {
            line,
            item: 0,
            offset: start,
            source_line: source_line_at(&prose.line_starts, start).unwrap_or(first_line),
            is_continuation: start > 0 && !text[..start].ends_with('\n'),
            // Prose fits, so it stays readable while something beside it is panned.
            pinned_columns: room,
        }
    };
    wrap(text, room).map(row).collect()
}
