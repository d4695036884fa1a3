//! Markdown is parsed once, and wrapped once per width.

use std::collections::HashMap;
use std::rc::Rc;

use crate::text::{Document, Glyphs, Layout, Line};

/// More than any screen has options, so that measuring a list never evicts its own previews.
const MOST_CACHED: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum DocumentKey {
    Title,
    Intro,
    Prompt(usize),
    Preview { tab: usize, option: usize },
    Reader,
}

/// A code block that is on screen, still plain.
#[derive(Debug)]
#[cfg_attr(
    not(feature = "highlight"),
    allow(dead_code, reason = "only the highlighter reads it")
)]
pub struct CodeJob {
    pub document: u64,
    pub block: usize,
    pub language: String,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
struct Cached {
    id: u64,
    document: Document,
    /// The document as wrapped to `columns`.
    layout: Option<Rc<Layout>>,
    columns: usize,
    was_shown: bool,
}

#[derive(Debug)]
pub struct Documents {
    glyphs: &'static Glyphs,
    cached: HashMap<DocumentKey, Cached>,
    /// How many documents have been parsed, which numbers them.
    made: u64,
    jobs: Vec<CodeJob>,
}

impl Documents {
    pub(super) fn new(glyphs: &'static Glyphs) -> Self {
        Self {
            glyphs,
            cached: HashMap::new(),
            made: 0,
            jobs: Vec::new(),
        }
    }

    pub(super) fn layout(
        &mut self,
        key: DocumentKey,
        columns: usize,
        parse: impl FnOnce(&'static Glyphs) -> Document,
    ) -> Rc<Layout> {
        if self.cached.len() >= MOST_CACHED {
            self.cached.retain(|known, _| {
                *known == key
                    || !matches!(known, DocumentKey::Preview { .. } | DocumentKey::Prompt(_))
            });
        }
        let cached = self.cached.entry(key).or_insert_with(|| {
            self.made += 1;
            Cached {
                id: self.made,
                document: parse(self.glyphs),
                layout: None,
                columns,
                was_shown: false,
            }
        });
        if cached.columns != columns {
            cached.columns = columns;
            cached.layout = None;
        }
        let layout = cached
            .layout
            .get_or_insert_with(|| Rc::new(cached.document.lay_out(columns)));
        Rc::clone(layout)
    }

    /// Only what has really been on screen is worth highlighting.
    pub(super) fn mark_shown(&mut self, key: DocumentKey) {
        let Some(cached) = self.cached.get_mut(&key) else {
            return;
        };
        if cached.was_shown {
            return;
        }
        cached.was_shown = true;
        for (block, language, lines) in cached.document.code_blocks() {
            self.jobs.push(CodeJob {
                document: cached.id,
                block,
                language: language.to_owned(),
                lines: lines.to_vec(),
            });
        }
    }

    pub(super) fn close_reader(&mut self) {
        self.cached.remove(&DocumentKey::Reader);
    }

    pub fn take_jobs(&mut self) -> Vec<CodeJob> {
        std::mem::take(&mut self.jobs)
    }

    pub fn paint(&mut self, document: u64, block: usize, first: usize, lines: Vec<Line>) {
        if let Some(cached) = self
            .cached
            .values_mut()
            .find(|cached| cached.id == document)
        {
            cached.document.paint(block, first, lines);
            cached.layout = None;
        }
    }
}
