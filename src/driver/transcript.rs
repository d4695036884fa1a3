//! A pager's window on a transcript of any size. Only the chunks on screen are read.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::rc::Rc;

use crate::input::Action;
use crate::screen::Size;
use crate::style::Ink;
use crate::text::{Document, Glyphs, Layout};
use crate::view::Page;

const CHUNK: u64 = 32 << 10;
/// How far past its nominal start a chunk looks for a paragraph or line to begin at.
const LOOK_AHEAD: u64 = 4 << 10;
const MOST_CACHED: usize = 32;

#[derive(Debug)]
enum Source {
    File(File),
    /// A pipe can't be read at an offset, so it is read whole.
    Bytes(Vec<u8>),
}

#[derive(Debug)]
pub struct Transcript {
    source: Source,
    length: u64,
    is_markdown: bool,
    size: Size,
    glyphs: &'static Glyphs,
    chunks: HashMap<u64, Rc<Layout>>,
    /// The chunk and row at the top of the screen; `None` at the end.
    top: Option<(u64, usize)>,
    pan: usize,
}

impl Transcript {
    pub fn open(path: &Path) -> io::Result<Self> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        let (length, source) = match file.metadata()? {
            metadata if metadata.is_file() => (metadata.len(), Source::File(file)),
            _ => (
                (&mut file)
                    .take(crate::form::limits::INPUT_BYTES)
                    .read_to_end(&mut bytes)? as u64,
                Source::Bytes(bytes),
            ),
        };
        let is_markdown = path.extension().is_some_and(|end| {
            ["md", "markdown"]
                .iter()
                .any(|known| end.eq_ignore_ascii_case(known))
        });
        Ok(Self::new(source, length, is_markdown))
    }

    pub fn of_text(bytes: Vec<u8>) -> Self {
        let length = bytes.len() as u64;
        Self::new(Source::Bytes(bytes), length, false)
    }

    fn new(source: Source, length: u64, is_markdown: bool) -> Self {
        let (size, chunks) = (Size::default(), HashMap::new());
        Self {
            source,
            length,
            is_markdown,
            size,
            glyphs: &Glyphs::ASCII,
            chunks,
            top: None,
            pan: 0,
        }
    }

    fn read(&self, start: u64, end: u64) -> Vec<u8> {
        let (start, end) = (start.min(self.length), end.min(self.length));
        match &self.source {
            Source::Bytes(bytes) => bytes[start as usize..end as usize].to_vec(),
            Source::File(file) => {
                let mut bytes = vec![0; (end - start) as usize];
                let read = file.read_at(&mut bytes, start).unwrap_or(0);
                bytes.truncate(read);
                bytes
            }
        }
    }

    fn start_of(&self, chunk: u64) -> u64 {
        let ahead = self.read(
            chunk * CHUNK,
            chunk * CHUNK + if chunk == 0 { 0 } else { LOOK_AHEAD },
        );
        let paragraph = memchr::memmem::find(&ahead, b"\n\n").map(|at| at + 2);
        let line = || memchr::memchr(b'\n', &ahead).map(|at| at + 1);
        let letter = || ahead.iter().position(|byte| !(0x80..0xc0).contains(byte));
        chunk * CHUNK + paragraph.or_else(line).or_else(letter).unwrap_or(0) as u64
    }

    fn last_chunk(&self) -> u64 {
        self.length.saturating_sub(LOOK_AHEAD + 1) / CHUNK
    }

    fn chunk(&mut self, chunk: u64) -> Rc<Layout> {
        if let Some(laid) = self.chunks.get(&chunk) {
            return laid.clone();
        }
        let is_last = chunk == self.last_chunk();
        let bytes = self.read(
            self.start_of(chunk),
            if is_last {
                self.length
            } else {
                self.start_of(chunk + 1)
            },
        );
        let text = String::from_utf8_lossy(&bytes);
        let mut document = match (self.is_markdown, chunk > 0 && starts_in_fence(&text)) {
            (true, in_fence) => Document::markdown(
                &[if in_fence { "```\n" } else { "" }, &text].concat(),
                Ink::PLAIN,
                self.glyphs,
            ),
            (false, _) => Document::plain(text.strip_suffix('\n').unwrap_or(&text), self.glyphs),
        };
        if self.is_markdown && !is_last && text.ends_with("\n\n") {
            document.push_prose(crate::text::Line::default());
        }
        if self.chunks.len() >= MOST_CACHED {
            self.chunks.clear();
        }
        self.chunks
            .entry(chunk)
            .or_insert(Rc::new(document.lay_out(self.size.cols)))
            .clone()
    }

    fn back(&mut self, (mut chunk, mut row): (u64, usize), rows: usize) -> (u64, usize) {
        while row < rows && chunk > 0 {
            chunk -= 1;
            row += self.chunk(chunk).rows.len();
        }
        (chunk, row.saturating_sub(rows))
    }

    fn forward(&mut self, (mut chunk, row): (u64, usize), rows: usize) -> (u64, usize) {
        let mut row = row + rows;
        while chunk < self.last_chunk() && row >= self.chunk(chunk).rows.len() {
            row -= self.chunk(chunk).rows.len();
            chunk += 1;
        }
        (chunk, row)
    }

    fn last_top(&mut self) -> (u64, usize) {
        let end = (self.last_chunk(), self.chunk(self.last_chunk()).rows.len());
        self.back(end, self.size.rows)
    }

    pub(super) fn scroll(&mut self, action: Action) {
        let (last, Size { cols, rows }) = (self.last_top(), self.size);
        let top = self.top.unwrap_or(last);
        let step = match action {
            Action::PageUp | Action::PageDown => rows.saturating_sub(1).max(1),
            Action::ScrollUp | Action::ScrollDown => rows.div_ceil(2),
            _ => 1,
        };
        let widest = self
            .chunk(top.0)
            .widest
            .max(self.chunk((top.0 + 1).min(self.last_chunk())).widest);
        let moved = match action {
            Action::Up | Action::PageUp | Action::ScrollUp => self.back(top, step),
            Action::Down | Action::PageDown | Action::ScrollDown => self.forward(top, step),
            Action::First => (0, 0),
            Action::Last => last,
            Action::Left => return self.pan = self.pan.saturating_sub(cols.div_ceil(2)),
            Action::Right => {
                return self.pan = (self.pan + cols.div_ceil(2)).min(widest.saturating_sub(cols));
            }
            _ => top,
        };
        self.top = Some(moved).filter(|moved| *moved < last);
    }

    pub(super) fn page(&mut self, size: Size, glyphs: &'static Glyphs) -> Page {
        if size.cols != self.size.cols {
            self.chunks.clear();
            self.top = self
                .top
                .map(|(chunk, row)| (chunk, row * self.size.cols / size.cols));
        }
        (self.size, self.glyphs) = (size, glyphs);
        let last = self.last_top();
        let top = self.top.map_or(last, |top| self.forward(top, 0).min(last));
        let mut rows = Vec::new();
        for chunk in top.0..=self.last_chunk() {
            let (laid, skipped) = (self.chunk(chunk), if chunk == top.0 { top.1 } else { 0 });
            rows.extend(
                laid.rows
                    .iter()
                    .skip(skipped)
                    .take(size.rows - rows.len())
                    .cloned(),
            );
            if rows.len() == size.rows {
                break;
            }
        }
        let within =
            top.1 as u64 * CHUNK.min(self.length) / self.chunk(top.0).rows.len().max(1) as u64;
        let percent = if top == last {
            100
        } else {
            ((top.0 * CHUNK + within) * 100 / self.length.max(1)).min(99)
        };
        Page {
            rows,
            pan: self.pan,
            percent,
            more_above: top > (0, 0),
            more_below: top < last,
        }
    }
}

/// A chunk can't see the text before it. It starts inside a code block if its first fence must be a closing one.
fn starts_in_fence(text: &str) -> bool {
    let fences: Vec<&str> = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("```"))
        .collect();
    match fences
        .iter()
        .position(|info| !info.trim_matches('`').is_empty())
    {
        Some(first_opening) => first_opening % 2 == 1,
        None => fences.len() % 2 == 1,
    }
}
