//! What has been parsed and laid out of a text, which is little more than has been shown.
//!
//! A short text is laid out whole, so its rows can be counted. A long one is walked a chunk at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chunk::{Chunk, Chunks};
use super::layout::Layout;
use super::row::{ChunkId, TextPosition};
use super::source::Source;
use super::window::{Scroll, ScrollProgress, Slice, Viewport, Window};
use crate::text::blocks::block::{Block, Body};
use crate::text::blocks::presentation::Presentation;
use crate::text::plain::glyphs::Glyphs;
use crate::text::plain::limits::LONGEST_UNCUT;
use crate::text::styled::line::Line;

/// The chunks used longest ago are dropped to stay within this.
const MOST_MEMORY: usize = 8 << 20;
/// What each chunk counts for at least, which keeps their number small enough to search.
const LEAST_CHUNK_MEMORY: usize = 4 << 10;
/// What each part counts for at least, in deciding whether a text is short.
const LEAST_PART_BYTES: usize = 16;

/// Names a code block within its document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CodeId {
    chunk: ChunkId,
    block: usize,
}

/// A code block that names its language.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "highlight"),
    allow(dead_code, reason = "only the highlighter reads it")
)]
pub struct CodeToHighlight {
    pub id: CodeId,
    pub language: String,
    /// Each line ends with a line break.
    pub text: String,
}

#[derive(Debug)]
struct Parsed {
    chunk: Chunk,
    blocks: Vec<Block>,
    starts_mid_line: bool,
    ends_part: bool,
    /// Stays `None` in a short document, which has one layout for all its chunks.
    layout: Option<Arc<Layout>>,
    memory: usize,
    last_used: u64,
    was_shown: bool,
}

/// A row of a long document, at the present width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct RowCursor {
    chunk: ChunkId,
    row: usize,
}

/// Each call must be given the source that the document was made for.
#[derive(Debug)]
pub struct Document {
    glyphs: &'static Glyphs,
    is_short: bool,
    columns: usize,
    presentation: Presentation,
    /// The layout of a short document.
    whole: Option<Arc<Layout>>,
    /// Where the parts that are too long for one chunk are cut.
    cuts: BTreeMap<usize, Chunks>,
    parsed: BTreeMap<ChunkId, Parsed>,
    /// Whether there may be chunks that have not been on screen.
    has_unshown: bool,
    memory: usize,
    /// Counts the uses of chunks.
    clock: u64,
}

impl Document {
    pub fn new(source: &dyn Source, glyphs: &'static Glyphs) -> Self {
        Self {
            glyphs,
            is_short: is_short(source),
            columns: 0,
            presentation: Presentation::default(),
            whole: None,
            cuts: BTreeMap::new(),
            parsed: BTreeMap::new(),
            has_unshown: true,
            memory: 0,
            clock: 0,
        }
    }

    /// About how many bytes the document holds.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// For a document that has not been shown yet.
    pub fn presented(self, presentation: Presentation) -> Self {
        Self {
            presentation,
            ..self
        }
    }

    /// Whether a document of this text would be laid out whole.
    pub fn is_short_text(source: &dyn Source) -> bool {
        is_short(source)
    }

    pub(in crate::text) fn is_short(&self) -> bool {
        self.is_short
    }

    pub(in crate::text) fn glyphs(&self) -> &'static Glyphs {
        self.glyphs
    }

    /// The layout that holds a chunk's rows.
    pub(in crate::text) fn layout_of(
        &mut self,
        source: &dyn Source,
        chunk: ChunkId,
    ) -> Arc<Layout> {
        if self.is_short {
            self.whole(source)
        } else {
            self.layout(source, chunk)
        }
    }

    /// The layout of the next chunk, if this one ends in the middle of a line.
    pub(in crate::text) fn rest_of_cut_line(
        &mut self,
        source: &dyn Source,
        id: ChunkId,
    ) -> Option<Arc<Layout>> {
        let parsed = self.parse(source, id);
        if parsed.ends_part
            || source.part(id.part).text.get(parsed.chunk.bytes.end - 1) == Some(&b'\n')
        {
            return None;
        }
        let next = self.chunk_after(source, id)?;
        Some(self.layout(source, next))
    }

    pub(in crate::text) fn chunk_bytes(&mut self, source: &dyn Source, id: ChunkId) -> usize {
        self.parse(source, id).chunk.bytes.len()
    }

    /// The chunk of `near`'s part in which a source line starts.
    pub(in crate::text) fn chunk_with_line(
        &mut self,
        source: &dyn Source,
        near: ChunkId,
        line: usize,
    ) -> ChunkId {
        let part = source.part(near.part);
        let index = if part.text.len() <= LONGEST_UNCUT {
            0
        } else {
            let chunks = self.cuts.entry(near.part).or_default();
            chunks.index_of_line(&part, line, near.index)
        };
        ChunkId { index, ..near }
    }

    /// How many rows the text has, counted no further than `most`.
    pub fn height(&mut self, source: &dyn Source, columns: usize, most: usize) -> usize {
        if self.is_short {
            self.set_columns(columns);
            return self.whole(source).rows.len().min(most);
        }
        let window = self.window(source, Scroll::default(), columns, most);
        window.viewport.rows
    }

    pub fn window(
        &mut self,
        source: &dyn Source,
        scroll: Scroll,
        columns: usize,
        rows: usize,
    ) -> Window {
        self.set_columns(columns);
        if self.is_short {
            self.window_on_whole(source, scroll, rows)
        } else {
            self.window_on_chunks(source, scroll, rows)
        }
    }

    /// The rows that come from one source line of the first part, as far as they are in one chunk.
    pub fn rows_of_line(&mut self, source: &dyn Source, line: usize, columns: usize) -> Window {
        self.set_columns(columns);
        let chunk = self.chunk_with_line(source, ChunkId::default(), line);
        let layout = self.layout_of(source, chunk);
        let start = layout.rows.partition_point(|row| row.source_line < line);
        let end = layout.rows.partition_point(|row| row.source_line <= line);
        let rows = start..end.max(start);
        Window {
            viewport: Viewport::default(),
            slices: vec![Slice { layout, rows }],
        }
    }

    /// The code that has come into view with `window`. Each block is handed out once.
    pub fn newly_shown_code(&mut self, window: &Window) -> Vec<CodeToHighlight> {
        let mut code = Vec::new();
        if !self.has_unshown {
            return code;
        }
        for slice in &window.slices {
            let (Some(first), Some(last)) = (slice.layout.rows.first(), slice.layout.rows.last())
            else {
                continue;
            };
            for (id, parsed) in self
                .parsed
                .range_mut(first.position.chunk..=last.position.chunk)
            {
                if !parsed.was_shown {
                    parsed.was_shown = true;
                    collect_code(*id, &parsed.blocks, &mut code);
                }
            }
        }
        self.has_unshown = !self.is_short;
        code
    }

    /// Replaces lines of a code block, from line `first` on, with their highlighted twins.
    pub fn paint(&mut self, code: CodeId, first: usize, painted: Vec<Line>) {
        let Some(parsed) = self.parsed.get_mut(&code.chunk) else {
            return;
        };
        let Some(Body::Code(block)) = parsed
            .blocks
            .get_mut(code.block)
            .map(|block| &mut block.body)
        else {
            return;
        };
        for (line, twin) in block.lines.iter_mut().skip(first).zip(painted) {
            // The block may have been replaced by its source meanwhile.
            if line.text() == twin.text() {
                *line = twin;
            }
        }
        parsed.layout = None;
        self.whole = None;
    }

    /// Lays the text out at this width from now on.
    pub fn set_columns(&mut self, columns: usize) {
        if self.columns == columns {
            return;
        }
        self.columns = columns;
        self.drop_layouts();
    }

    fn drop_layouts(&mut self) {
        self.whole = None;
        for parsed in self.parsed.values_mut() {
            parsed.layout = None;
        }
    }

    fn parse(&mut self, source: &dyn Source, id: ChunkId) -> &mut Parsed {
        self.parsed.entry(id).or_insert_with(|| {
            let part = source.part(id.part);
            let chunk = if part.text.len() <= LONGEST_UNCUT {
                Chunk::first(&part.text)
            } else {
                let chunks = self.cuts.entry(id.part).or_default();
                chunks.get(&part, id.index).cloned().unwrap_or_default()
            };
            Parsed {
                blocks: chunk.parse(&part, self.presentation, self.glyphs),
                starts_mid_line: chunk.starts_mid_line(&part),
                ends_part: chunk.bytes.is_empty() || chunk.bytes.end >= part.text.len(),
                chunk,
                layout: None,
                memory: 0,
                last_used: 0,
                was_shown: false,
            }
        })
    }

    fn whole(&mut self, source: &dyn Source) -> Arc<Layout> {
        if let Some(layout) = &self.whole {
            return Arc::clone(layout);
        }
        let presentation = self.presentation;
        let columns = self.columns;
        let glyphs = self.glyphs;
        let mut layout = Layout::default();
        let mut memory = 0;
        for part in 0..source.part_count() {
            let id = ChunkId { part, index: 0 };
            let columns = source.part(part).most_columns.unwrap_or(columns);
            let blocks = &self.parse(source, id).blocks;
            layout.add(id, blocks, columns, presentation, glyphs);
            memory += blocks.iter().map(Block::memory).sum::<usize>();
        }
        self.memory = memory + layout.memory();
        Arc::clone(self.whole.insert(Arc::new(layout)))
    }

    fn window_on_whole(&mut self, source: &dyn Source, scroll: Scroll, room: usize) -> Window {
        let layout = self.whole(source);
        let total = layout.rows.len();
        let wanted = match scroll {
            Scroll::At(position) => layout.index_of(position),
            Scroll::Above(position, rows) => layout.index_of(position).saturating_sub(rows),
            Scroll::Below(position, rows) => layout.index_of(position) + rows,
            Scroll::End => total,
        };
        let above = wanted.min(total.saturating_sub(room));
        let rows = above..total.min(above + room);
        Window {
            viewport: Viewport {
                top: layout
                    .rows
                    .get(above)
                    .map(|row| row.position)
                    .unwrap_or_default(),
                rows: rows.len(),
                has_more_above: above > 0,
                has_more_below: rows.end < total,
                progress: ScrollProgress::Rows { above, total },
            },
            slices: vec![Slice { layout, rows }],
        }
    }

    /// The rows of a chunk of a long document. There is at least one.
    fn layout(&mut self, source: &dyn Source, id: ChunkId) -> Arc<Layout> {
        self.clock += 1;
        let presentation = self.presentation;
        let columns = self.columns;
        let glyphs = self.glyphs;
        let clock = self.clock;
        let parsed = self.parse(source, id);
        parsed.last_used = clock;
        if let Some(layout) = &parsed.layout {
            return Arc::clone(layout);
        }
        let mut layout = Layout::default();
        layout.add(id, &parsed.blocks, columns, presentation, glyphs);
        if layout.rows.is_empty() {
            layout.add(id, &[parsed.chunk.filler()], columns, presentation, glyphs);
        }
        if parsed.starts_mid_line {
            layout.mark_continued();
        }
        let blocks: usize = parsed.blocks.iter().map(Block::memory).sum();
        let memory = LEAST_CHUNK_MEMORY + blocks + layout.memory();
        let earlier = std::mem::replace(&mut parsed.memory, memory);
        let layout = Arc::clone(parsed.layout.insert(Arc::new(layout)));
        self.memory = self.memory - earlier + memory;
        self.evict();
        layout
    }

    fn evict(&mut self) {
        /// A window may span two chunks and be measured by a third, however large they are.
        const ALWAYS_KEPT: usize = 3;
        while self.memory > MOST_MEMORY && self.parsed.len() > ALWAYS_KEPT {
            let oldest = self
                .parsed
                .iter()
                .min_by_key(|(_, parsed)| parsed.last_used);
            let Some((&id, parsed)) = oldest else {
                return;
            };
            self.memory -= parsed.memory;
            self.parsed.remove(&id);
        }
    }

    pub(in crate::text) fn chunk_after(
        &mut self,
        source: &dyn Source,
        id: ChunkId,
    ) -> Option<ChunkId> {
        if !self.parse(source, id).ends_part {
            let index = id.index + 1;
            return Some(ChunkId { index, ..id });
        }
        let part = id.part + 1;
        (part < source.part_count()).then_some(ChunkId { part, index: 0 })
    }

    pub(in crate::text) fn chunk_before(
        &mut self,
        source: &dyn Source,
        id: ChunkId,
    ) -> Option<ChunkId> {
        match id.index.checked_sub(1) {
            Some(index) => Some(ChunkId { index, ..id }),
            None => Some(self.last_chunk_of(source, id.part.checked_sub(1)?)),
        }
    }

    pub(in crate::text) fn last_chunk_of(&mut self, source: &dyn Source, part: usize) -> ChunkId {
        let text = source.part(part);
        let index = if text.text.len() <= LONGEST_UNCUT {
            0
        } else {
            self.cuts.entry(part).or_default().last_index(&text)
        };
        ChunkId { part, index }
    }

    fn locate(&mut self, source: &dyn Source, position: TextPosition) -> RowCursor {
        RowCursor {
            chunk: position.chunk,
            row: self.layout(source, position.chunk).index_of(position),
        }
    }

    /// Stops at the first row.
    fn up(&mut self, source: &dyn Source, mut cursor: RowCursor, rows: usize) -> RowCursor {
        while cursor.row < rows
            && let Some(chunk) = self.chunk_before(source, cursor.chunk)
        {
            cursor.chunk = chunk;
            cursor.row += self.layout(source, chunk).rows.len();
        }
        cursor.row = cursor.row.saturating_sub(rows);
        cursor
    }

    /// Stops at the last row.
    fn down(&mut self, source: &dyn Source, mut cursor: RowCursor, rows: usize) -> RowCursor {
        cursor.row += rows;
        loop {
            let height = self.layout(source, cursor.chunk).rows.len();
            if cursor.row < height {
                return cursor;
            }
            let Some(chunk) = self.chunk_after(source, cursor.chunk) else {
                cursor.row = height - 1;
                return cursor;
            };
            cursor.chunk = chunk;
            cursor.row -= height;
        }
    }

    fn cursor_for(&mut self, source: &dyn Source, scroll: Scroll) -> RowCursor {
        match scroll {
            Scroll::At(position) => self.locate(source, position),
            Scroll::Above(position, rows) => {
                let from = self.locate(source, position);
                self.up(source, from, rows)
            }
            Scroll::Below(position, rows) => {
                let from = self.locate(source, position);
                self.down(source, from, rows)
            }
            Scroll::End => {
                let chunk = self.last_chunk_of(source, source.part_count() - 1);
                let row = self.layout(source, chunk).rows.len() - 1;
                RowCursor { chunk, row }
            }
        }
    }

    fn window_on_chunks(&mut self, source: &dyn Source, scroll: Scroll, room: usize) -> Window {
        let top = self.cursor_for(source, scroll);
        let window = self.window_from(source, top, room);
        let missing = room - window.viewport.rows;
        if missing == 0 {
            return window;
        }
        let top = self.up(source, top, missing);
        self.window_from(source, top, room)
    }

    fn window_from(&mut self, source: &dyn Source, top: RowCursor, room: usize) -> Window {
        let first = self.layout(source, top.chunk);
        let percent = self.percent(source, top, first.rows.len());
        let mut slices = Vec::new();
        let mut shown = 0;
        let mut next = Some(top);
        while shown < room
            && let Some(RowCursor { chunk, row }) = next
        {
            let layout = self.layout(source, chunk);
            let rows = row..layout.rows.len().min(row + room - shown);
            shown += rows.len();
            next = if rows.end < layout.rows.len() {
                Some(RowCursor {
                    chunk,
                    row: rows.end,
                })
            } else {
                let following = self.chunk_after(source, chunk);
                following.map(|chunk| RowCursor { chunk, row: 0 })
            };
            slices.push(Slice { layout, rows });
        }
        let viewport = Viewport {
            top: first.rows[top.row].position,
            rows: shown,
            has_more_above: top != RowCursor::default(),
            has_more_below: next.is_some(),
            progress: ScrollProgress::Percent(if next.is_some() { percent } else { 100 }),
        };
        Window { viewport, slices }
    }

    /// The share of the text above a row of a chunk that is `height` rows tall.
    fn percent(&mut self, source: &dyn Source, cursor: RowCursor, height: usize) -> u64 {
        let bytes = &self.parse(source, cursor.chunk).chunk.bytes;
        let within_part = bytes.start + bytes.len() * cursor.row / height;
        let above = source.bytes_before(cursor.chunk.part) + within_part as u64;
        let total = source.bytes_before(source.part_count());
        (above * 100 / total.max(1)).min(99)
    }
}

fn is_short(source: &dyn Source) -> bool {
    let mut bytes = 0;
    for index in 0..source.part_count() {
        bytes += source.part(index).text.len().max(LEAST_PART_BYTES);
        if bytes > LONGEST_UNCUT {
            return false;
        }
    }
    true
}

fn collect_code(chunk: ChunkId, blocks: &[Block], found: &mut Vec<CodeToHighlight>) {
    for (index, block) in blocks.iter().enumerate() {
        if let Body::Code(code) = &block.body
            && let Some(language) = &code.language
        {
            found.push(CodeToHighlight {
                id: CodeId {
                    chunk,
                    block: index,
                },
                language: language.clone(),
                text: code
                    .lines
                    .iter()
                    .flat_map(|line| [line.text(), "\n"])
                    .collect(),
            });
        }
    }
}
