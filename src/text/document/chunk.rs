//! Cuts a long text into chunks that can be parsed one without the other.
//!
//! Only the chunks on screen are parsed, each together with whatever was open at the cut: the fence of a code block, or
//! the header of a table.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

use super::source::{Part, PartFormat};
use crate::style::{Ink, Style};
use crate::text::blocks::block::{Block, Body, Prose};
use crate::text::blocks::code::{CodeBlock, CodeKind, source_line};
use crate::text::blocks::fence::Fence;
use crate::text::blocks::mockup::is_delimiter_row;
use crate::text::blocks::presentation::Presentation;
use crate::text::inline::inline_markdown;
use crate::text::markdown;
use crate::text::markdown::{Resume, TextStyle};
use crate::text::plain::clean::clean;
use crate::text::plain::escaped::{escaped_lines, repaired};
use crate::text::plain::glyphs::Glyphs;
use crate::text::plain::limits::LONGEST_UNCUT;
use crate::text::styled::ansi::{colored_line, style_after};
use crate::text::styled::line::Line;

/// A chunk is at least this long, and at most twice as long.
const SHORTEST_CHUNK: usize = 8 << 10;
/// How many line ends are looked at for a good place to cut.
const MOST_CANDIDATES: usize = 64;

/// What is open at the start of a chunk. The ranges are bytes of the whole text.
#[derive(Clone, Debug, Default)]
enum OpenBlock {
    #[default]
    Nothing,
    /// The line that opened a code block.
    Fence(Range<usize>),
    /// The header and the delimiter row.
    Table(Range<usize>),
    /// The colours in force in a program's output.
    Style(Style),
}

#[derive(Clone, Debug, Default)]
pub struct Chunk {
    pub bytes: Range<usize>,
    /// The source line that it starts in, counted from 0.
    first_line: usize,
    open: OpenBlock,
}

/// The chunks of one part, as far as they have been asked for. Finding them is far quicker than parsing them.
#[derive(Debug, Default)]
pub struct Chunks {
    found: Vec<Chunk>,
}

impl Chunks {
    /// `None` past the last one. An empty text has one chunk.
    pub fn get(&mut self, part: &Part<'_>, index: usize) -> Option<&Chunk> {
        while self.found.len() <= index {
            let chunk = match self.found.last() {
                None => Chunk::first(&part.text),
                Some(last) => last.next(part)?,
            };
            self.found.push(chunk);
        }
        self.found.get(index)
    }

    /// The index of the chunk in which a source line starts. `hint` is taken if it starts in that line.
    pub fn index_of_line(&mut self, part: &Part<'_>, line: usize, hint: usize) -> usize {
        if self
            .get(part, hint)
            .is_some_and(|chunk| chunk.first_line == line)
        {
            return hint;
        }
        let mut index = 0;
        while let Some(next) = self.get(part, index + 1)
            && (next.first_line < line || (next.first_line == line && !next.starts_mid_line(part)))
        {
            index += 1;
        }
        index
    }

    pub fn last_index(&mut self, part: &Part<'_>) -> usize {
        while self.get(part, self.found.len()).is_some() {}
        self.found.len() - 1
    }
}

impl Chunk {
    pub fn whole(text: &[u8]) -> Self {
        Self {
            bytes: 0..text.len(),
            ..Self::default()
        }
    }

    pub fn first(text: &[u8]) -> Self {
        if text.len() <= LONGEST_UNCUT {
            return Self::whole(text);
        }
        Self {
            bytes: 0..cut_after(text, 0),
            ..Self::default()
        }
    }

    pub fn next(&self, part: &Part<'_>) -> Option<Self> {
        let text = &*part.text;
        let start = self.bytes.end;
        if start >= text.len() {
            return None;
        }
        let open = match part.format {
            PartFormat::Markdown => self.open_at_end(text),
            PartFormat::Colored => {
                OpenBlock::Style(style_after(self.style(), &text[self.bytes.clone()]))
            }
            PartFormat::Inline | PartFormat::Plain { .. } | PartFormat::Rule => OpenBlock::Nothing,
        };
        Some(Self {
            bytes: start..cut_after(text, start),
            first_line: self.first_line + memchr_iter(b'\n', &text[self.bytes.clone()]).count(),
            open,
        })
    }

    fn style(&self) -> Style {
        match self.open {
            OpenBlock::Style(style) => style,
            OpenBlock::Nothing | OpenBlock::Fence(_) | OpenBlock::Table(_) => Style::default(),
        }
    }

    fn open_at_end(&self, text: &[u8]) -> OpenBlock {
        if let Some(opener) = self.fence_at_end(text) {
            OpenBlock::Fence(opener)
        } else if let Some(header) = self.table_at_end(text) {
            OpenBlock::Table(header)
        } else {
            OpenBlock::Nothing
        }
    }

    fn fence_at_end(&self, text: &[u8]) -> Option<Range<usize>> {
        let mut opener = match &self.open {
            OpenBlock::Fence(opener) => Some(opener.clone()),
            OpenBlock::Nothing | OpenBlock::Table(_) | OpenBlock::Style(_) => None,
        };
        let own = &text[self.bytes.clone()];
        if memmem::find(own, b"```").is_none() && memmem::find(own, b"~~~").is_none() {
            return opener;
        }
        let mut open = opener.clone().and_then(|line| Fence::of(&text[line]));
        let mut start = self.bytes.start;
        let mut lines = own.split(|byte| *byte == b'\n');
        if !starts_line(text, start) {
            start += lines.next()?.len() + 1;
        }
        for line in lines {
            match open {
                Some(fence) if fence.is_closed_by(line) => open = None,
                Some(_) => {}
                None => {
                    open = Fence::of(line);
                    opener = Some(start..start + line.len());
                }
            }
            start += line.len() + 1;
        }
        open.and(opener)
    }

    fn table_at_end(&self, text: &[u8]) -> Option<Range<usize>> {
        let own = text[self.bytes.clone()].strip_suffix(b"\n")?;
        let following = &text[self.bytes.end..text.len().min(self.bytes.end + SHORTEST_CHUNK)];
        let next_line = following.split(|byte| *byte == b'\n').next()?;
        if !next_line.contains(&b'|') {
            return None;
        }
        let carried = match &self.open {
            OpenBlock::Table(header) => Some(header.clone()),
            OpenBlock::Nothing | OpenBlock::Fence(_) | OpenBlock::Style(_) => None,
        };
        if memchr(b'-', own).is_none() && !may_have_empty_line(&text[self.bytes.clone()]) {
            return carried;
        }
        // The first delimiter row is the header's. Later ones only part the rows.
        let mut header = None;
        let mut end = self.bytes.end;
        let mut delimiter_end = None;
        for line in own.rsplit(|byte| *byte == b'\n') {
            if line.trim_ascii().is_empty() {
                return header;
            }
            let start = end - line.len() - 1;
            if let Some(delimiter_end) = delimiter_end {
                header = Some(start..delimiter_end);
            }
            delimiter_end = is_delimiter_row(line).then_some(end);
            end = start;
        }
        carried.or(header)
    }

    pub fn parse(
        &self,
        part: &Part<'_>,
        presentation: Presentation,
        glyphs: &'static Glyphs,
    ) -> Vec<Block> {
        let text = text_at(part, &self.bytes);
        let mut blocks = match &part.format {
            PartFormat::Markdown if presentation.is_source() => self.as_source(&text, part, glyphs),
            PartFormat::Markdown if part.reflows => {
                markdown::reflowed(self.parse_markdown(&text, part, glyphs))
            }
            PartFormat::Markdown => self.parse_markdown(&text, part, glyphs),
            PartFormat::Colored if presentation.is_source() => {
                self.as_code(text.lines().map(source_line))
            }
            PartFormat::Colored => {
                let mut style = self.style();
                let line = |line: &str| colored_line(line.as_bytes(), &mut style, part.ink);
                self.as_code(text.lines().map(line))
            }
            PartFormat::Inline => {
                let text = text.strip_suffix('\n').unwrap_or(&text);
                let line = match presentation {
                    Presentation::Source => Line::styled(&clean(text), part.ink),
                    _ => inline_markdown(text, part.ink),
                };
                let prose = Prose::plain(line, self.first_line);
                vec![Block::new(Body::Prose(prose), self.first_line)]
            }
            PartFormat::Plain { before, after } => {
                let mut line = Line::default();
                if self.bytes.start == 0 {
                    line.push(before, part.ink);
                }
                if self.bytes.end >= part.text.len() {
                    line.push(&clean(&text), part.ink);
                    line.append(after);
                } else {
                    line.push(&clean(text.strip_suffix('\n').unwrap_or(&text)), part.ink);
                }
                vec![Block::new(
                    Body::Prose(Prose::plain(line, self.first_line)),
                    self.first_line,
                )]
            }
            PartFormat::Rule => vec![Block::new(Body::Rule, 0)],
        };
        // The source has its own empty lines.
        let continues_source = presentation.is_source() && self.bytes.start > 0;
        if !blocks.is_empty() && !continues_source && self.has_gap_above(part) {
            blocks.insert(
                0,
                Block::new(Body::Prose(Prose::default()), self.first_line),
            );
        }
        blocks
    }

    fn parse_markdown(&self, text: &str, part: &Part<'_>, glyphs: &'static Glyphs) -> Vec<Block> {
        let resume = match &self.open {
            OpenBlock::Fence(opener) => Resume::Code(text_at(part, opener)),
            OpenBlock::Table(header) => Resume::Table(text_at(part, header)),
            OpenBlock::Nothing if self.starts_mid_line(part) => Resume::Line,
            OpenBlock::Nothing | OpenBlock::Style(_) => Resume::Nothing,
        };
        let (text, is_all_code) = if self.is_whole(part) {
            let text = repaired(text);
            let is_all_code = is_all_code(text.as_bytes());
            (text, is_all_code)
        } else {
            (text.into(), is_all_code(&part.text))
        };
        let style = TextStyle {
            ink: part.ink,
            glyphs,
            sets_code_off: !is_all_code,
        };
        markdown::parse(&text, &resume, self.first_line, style)
    }

    fn as_code(&self, lines: impl Iterator<Item = Line>) -> Vec<Block> {
        let code = CodeBlock {
            kind: CodeKind::Code,
            language: None,
            lines: lines.collect(),
        };
        vec![Block::new(Body::Code(code), self.first_line)]
    }

    fn as_source(&self, text: &str, part: &Part<'_>, glyphs: &'static Glyphs) -> Vec<Block> {
        if text.is_empty() {
            return Vec::new();
        }
        let lines = escaped_lines(&part.text).unwrap_or_else(|| text.lines().collect());
        let code = CodeBlock {
            kind: CodeKind::Code,
            language: None,
            lines: lines.into_iter().map(source_line).collect(),
        };
        let mut block = Block::new(Body::Code(code), self.first_line);
        for rendered in self.parse_markdown(text, part, glyphs) {
            block.landmarks.extend(rendered.landmarks);
        }
        vec![block]
    }

    fn is_whole(&self, part: &Part<'_>) -> bool {
        self.bytes.len() == part.text.len()
    }

    pub fn starts_mid_line(&self, part: &Part<'_>) -> bool {
        !starts_line(&part.text, self.bytes.start)
    }

    fn has_gap_above(&self, part: &Part<'_>) -> bool {
        if self.bytes.start == 0 {
            return part.has_gap_above;
        }
        let before = part.text.get(..self.bytes.start).unwrap_or_default();
        match (&part.format, &self.open) {
            (PartFormat::Markdown, OpenBlock::Nothing) => {
                EMPTY_LINES.iter().any(|end| before.ends_with(end))
            }
            (PartFormat::Markdown, OpenBlock::Table(_)) => true,
            _ => false,
        }
    }

    /// Stands in for a chunk that shows nothing. A row for each KiB keeps a screenful from needing many chunks.
    pub fn filler(&self) -> Block {
        let breaks = "\n".repeat(self.bytes.len() >> 10);
        let prose = Prose::plain(Line::styled(&breaks, Ink::PLAIN), self.first_line);
        Block::new(Body::Prose(prose), self.first_line)
    }
}

/// Whether a text is one fenced block. Of a long text only the first line is read.
fn is_all_code(text: &[u8]) -> bool {
    let head = &text[..text.len().min(LONGEST_UNCUT)];
    let mut lines = head.trim_ascii().split(|byte| *byte == b'\n');
    let Some(fence) = lines.next().and_then(Fence::of) else {
        return false;
    };
    lines.next_back();
    text.len() > LONGEST_UNCUT || !lines.any(|line| fence.is_closed_by(line))
}

fn text_at<'a>(part: &'a Part<'_>, bytes: &Range<usize>) -> std::borrow::Cow<'a, str> {
    // A transcript's file may have shrunk since it was cut.
    String::from_utf8_lossy(part.text.get(bytes.clone()).unwrap_or_default())
}

/// Whether any line starts with white space. It has no early exit, so that it compiles to vector instructions.
fn may_have_empty_line(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let starts_blank = text.first().is_some_and(u8::is_ascii_whitespace);
    pairs.fold(starts_blank, |found, (before, byte)| {
        found | ((*before == b'\n') & (*byte <= b' '))
    })
}

fn starts_line(text: &[u8], at: usize) -> bool {
    at == 0 || text.get(at - 1) == Some(&b'\n')
}

const EMPTY_LINES: [&[u8]; 2] = [b"\n\n", b"\n\r\n"];

/// Where the chunk that begins at `start` ends: between blocks if it can, or else between lines, words or letters.
fn cut_after(text: &[u8], start: usize) -> usize {
    let earliest = start + SHORTEST_CHUNK;
    if text.len() <= earliest + SHORTEST_CHUNK {
        return text.len();
    }
    let room = &text[earliest..earliest + SHORTEST_CHUNK];
    let cut = EMPTY_LINES
        .iter()
        .find_map(|empty_line| unindented_after(room, empty_line))
        .or_else(|| unindented_after(room, b"\n"))
        .or_else(|| Some(memchr(b'\n', room)? + 1))
        .or_else(|| Some(memchr(b' ', room)? + 1))
        .or_else(|| room.iter().position(|byte| !is_utf8_continuation(*byte)));
    earliest + cut.unwrap_or(0)
}

/// The first line behind `end` that is not indented. An indented one may belong to a list item above it.
fn unindented_after(room: &[u8], end: &[u8]) -> Option<usize> {
    memmem::find_iter(room, end)
        .take(MOST_CANDIDATES)
        .map(|at| at + end.len())
        .find(|at| {
            room.get(*at)
                .is_some_and(|byte| !byte.is_ascii_whitespace())
        })
}

pub fn is_utf8_continuation(byte: u8) -> bool {
    (0x80..0xc0).contains(&byte)
}
