//! The documents that have been shown lately, so that each is parsed once and wrapped once per width.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::snippets::Snippets;
use crate::render::Size;
use crate::text::{
    Bookmark, CodeId, CodeToHighlight, Document, Glyphs, Layout, Line, Markup, Part, Presentation,
    Scroll, Seek, SeekOutcome, Source, TextPosition, Window,
};

/// The documents used longest ago are dropped to stay within this.
const MOST_MEMORY: usize = 12 << 20;
/// What each document counts for at least, which keeps their number small enough to search.
const LEAST_MEMORY: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DocumentKey {
    /// A tab's prompt, with the intro above the first.
    Prompt(usize),
    /// The question that ends a tab's prompt.
    Closing(usize),
    Preview {
        tab: usize,
        option: usize,
    },
    CommandOutput(OutputVersion),
    Reader,
    /// An option that the reader shows beside the focused one.
    Beside(usize),
}

/// Equal for equal outputs of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OutputVersion {
    pub run: u64,
    pub length: usize,
    pub has_ended: bool,
}

/// Tells a document from those that had its key before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentId(u64);

/// A code block that is on screen, still plain.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "highlight"),
    allow(dead_code, reason = "only the highlighter reads it")
)]
pub struct CodeJob {
    pub document: DocumentId,
    pub code: CodeToHighlight,
}

/// Some lines of a code block, highlighted.
#[derive(Debug)]
pub struct PaintedCode {
    pub document: DocumentId,
    pub code: CodeId,
    pub first_line: usize,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
struct Cached {
    id: DocumentId,
    document: Document,
    /// What it counts for in `Documents::memory`.
    memory: usize,
    last_used: u64,
}

#[derive(Debug)]
pub struct Documents {
    glyphs: &'static Glyphs,
    title: Option<Arc<Layout>>,
    /// How the reader lays its texts out, while it is open.
    reader: Option<Presentation>,
    cached: BTreeMap<DocumentKey, Cached>,
    memory: usize,
    /// Counts the uses of documents.
    clock: u64,
    jobs: Vec<CodeJob>,
    paint_count: u64,
    snippets: Snippets<DocumentId>,
}

impl Documents {
    pub fn new(glyphs: &'static Glyphs) -> Self {
        Self {
            glyphs,
            title: None,
            reader: None,
            cached: BTreeMap::new(),
            memory: 0,
            clock: 0,
            jobs: Vec::new(),
            paint_count: 0,
            snippets: Snippets::new(),
        }
    }

    /// The form's title, which is short and never changes.
    pub fn title(
        &mut self,
        columns: usize,
        markup: Markup,
        text: impl FnOnce() -> String,
    ) -> Arc<Layout> {
        let layout = self.title.get_or_insert_with(|| {
            let part = Part::title(markup, text().into_bytes());
            Arc::new(Layout::uncut(&part, columns, self.glyphs))
        });
        Arc::clone(layout)
    }

    /// How many rows a text has at `room`'s width, counted no further than its height.
    pub fn height(&mut self, key: DocumentKey, source: &dyn Source, room: Size) -> usize {
        self.with_document(key, source, |cached, _| {
            cached.document.height(source, room.cols, room.rows)
        })
    }

    /// The rows to draw. Code among them is queued for highlighting.
    pub fn window(
        &mut self,
        key: DocumentKey,
        source: &dyn Source,
        scroll: Scroll,
        room: Size,
    ) -> Window {
        self.shown(key, source, |document| {
            document.window(source, scroll, room.cols, room.rows)
        })
    }

    /// The rows of one line of the reader's text.
    pub fn rows_of_line(
        &mut self,
        source: &dyn Source,
        presentation: Presentation,
        line: usize,
        cols: usize,
    ) -> Window {
        if self.reader != Some(presentation) {
            self.open_reader(presentation);
        }
        self.shown(DocumentKey::Reader, source, |document| {
            document.rows_of_line(source, line, cols)
        })
    }

    /// The lines of some code, as far as they have been highlighted. Each of `text`'s ends with a line break.
    pub fn snippet(
        &mut self,
        key: usize,
        language: &str,
        text: impl FnOnce() -> String,
    ) -> &[Line] {
        if self.snippets.get(key).is_none() {
            self.clock += 1;
            let document = DocumentId(self.clock);
            self.snippets.expect(key, document);
            let code = CodeToHighlight {
                id: CodeId::default(),
                language: language.to_owned(),
                text: text(),
            };
            self.jobs.push(CodeJob { document, code });
        }
        self.snippets.get(key).unwrap_or_default()
    }

    fn shown(
        &mut self,
        key: DocumentKey,
        source: &dyn Source,
        rows: impl FnOnce(&mut Document) -> Window,
    ) -> Window {
        self.with_document(key, source, |cached, jobs| {
            let window = rows(&mut cached.document);
            for code in cached.document.newly_shown_code(&window) {
                let document = cached.id;
                jobs.push(CodeJob { document, code });
            }
            window
        })
    }

    /// Lends out a document, and then accounts for the memory that it has taken.
    fn with_document<T>(
        &mut self,
        key: DocumentKey,
        source: &dyn Source,
        use_it: impl FnOnce(&mut Cached, &mut Vec<CodeJob>) -> T,
    ) -> T {
        self.clock += 1;
        let presentation = match (key, self.reader) {
            (DocumentKey::Reader | DocumentKey::Beside(_), Some(presentation)) => presentation,
            _ => Presentation::default(),
        };
        let cached = self.cached.entry(key).or_insert_with(|| Cached {
            id: DocumentId(self.clock),
            document: Document::new(source, self.glyphs).presented(presentation),
            memory: 0,
            last_used: 0,
        });
        cached.last_used = self.clock;
        let result = use_it(cached, &mut self.jobs);
        self.memory -= cached.memory;
        cached.memory = cached.document.memory().max(LEAST_MEMORY);
        self.memory += cached.memory;
        self.evict();
        result
    }

    fn evict(&mut self) {
        /// A prompt and a preview are on screen together, however large they are.
        const ALWAYS_KEPT: usize = 2;
        while self.memory > MOST_MEMORY && self.cached.len() > ALWAYS_KEPT {
            let oldest = self
                .cached
                .iter()
                .min_by_key(|(_, cached)| cached.last_used);
            if let Some((&key, _)) = oldest {
                self.remove(key);
            }
        }
    }

    fn remove(&mut self, key: DocumentKey) {
        if let Some(cached) = self.cached.remove(&key) {
            self.memory -= cached.memory;
        }
    }

    /// Drops what the reader showed before.
    pub fn open_reader(&mut self, presentation: Presentation) {
        self.close_reader();
        self.reader = Some(presentation);
    }

    pub fn is_reader_open(&self) -> bool {
        self.reader.is_some()
    }

    pub fn seek_in_reader(&mut self, source: &dyn Source, seek: &mut Seek) -> SeekOutcome {
        self.with_document(DocumentKey::Reader, source, |cached, _| {
            cached.document.seek(source, seek)
        })
    }

    pub fn position_in_reader(
        &mut self,
        source: &dyn Source,
        bookmark: Bookmark,
        cols: usize,
    ) -> TextPosition {
        self.with_document(DocumentKey::Reader, source, |cached, _| {
            cached.document.set_columns(cols);
            cached.document.position_of(source, bookmark)
        })
    }

    pub fn close_reader(&mut self) {
        if self.reader.take().is_none() {
            return;
        }
        let is_readers =
            |key: &DocumentKey| matches!(key, DocumentKey::Reader | DocumentKey::Beside(_));
        let keys: Vec<DocumentKey> = self.cached.keys().copied().filter(is_readers).collect();
        for key in keys {
            self.remove(key);
        }
    }

    pub fn take_jobs(&mut self) -> Vec<CodeJob> {
        std::mem::take(&mut self.jobs)
    }

    /// It grows whenever highlighting may have changed the look of a text.
    pub fn paint_count(&self) -> u64 {
        self.paint_count
    }

    pub fn paint(&mut self, painted: PaintedCode) {
        self.paint_count += 1;
        if let Some(lines) = self.snippets.lines_mut(painted.document) {
            return lines.extend(painted.lines);
        }
        let mut documents = self.cached.values_mut();
        if let Some(cached) = documents.find(|cached| cached.id == painted.document) {
            cached
                .document
                .paint(painted.code, painted.first_line, painted.lines);
        }
    }
}
