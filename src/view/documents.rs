//! Markdown is parsed once, and wrapped once per width.

use std::collections::HashMap;
use std::rc::Rc;

use crate::text::{Document, Glyphs, Layout, Line};

/// More than any screen has options, so that measuring a list never evicts its own previews.
const MOST_CACHED: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Which {
    Title,
    Intro,
    Prompt(usize),
    Preview(usize, usize),
    Reader,
}

/// A code block that is on screen, still plain.
#[derive(Debug)]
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
    laid: Option<(usize, Rc<Layout>)>,
    was_shown: bool,
}

#[derive(Debug)]
pub struct Documents {
    glyphs: &'static Glyphs,
    cached: HashMap<Which, Cached>,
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

    pub(super) fn laid(
        &mut self,
        which: Which,
        columns: usize,
        parse: impl FnOnce(&'static Glyphs) -> Document,
    ) -> Rc<Layout> {
        if self.cached.len() >= MOST_CACHED {
            self.cached.retain(|known, _| {
                *known == which || !matches!(known, Which::Preview(..) | Which::Prompt(_))
            });
        }
        let cached = self.cached.entry(which).or_insert_with(|| {
            self.made += 1;
            Cached {
                id: self.made,
                document: parse(self.glyphs),
                laid: None,
                was_shown: false,
            }
        });
        cached.laid.take_if(|laid| laid.0 != columns);
        cached
            .laid
            .get_or_insert_with(|| (columns, Rc::new(cached.document.lay_out(columns))))
            .1
            .clone()
    }

    /// Only what has really been on screen is worth highlighting.
    pub(super) fn mark_shown(&mut self, which: Which) {
        if let Some(cached) = self
            .cached
            .get_mut(&which)
            .filter(|cached| !cached.was_shown)
        {
            cached.was_shown = true;
            self.jobs.extend(
                cached
                    .document
                    .code_blocks()
                    .map(|(block, language, lines)| CodeJob {
                        document: cached.id,
                        block,
                        language: language.to_owned(),
                        lines: lines.to_vec(),
                    }),
            );
        }
    }

    pub(super) fn close_reader(&mut self) {
        self.cached.remove(&Which::Reader);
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
            cached.laid = None;
        }
    }
}
