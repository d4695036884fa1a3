//! A line of styled text.

use std::ops::Range;
use std::sync::Arc;

use crate::style::Ink;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    text: String,
    /// Where each run of one ink ends.
    runs: Vec<(usize, Ink)>,
    links: Vec<LinkSpan>,
}

/// Bytes of a line that lead somewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LinkSpan {
    pub bytes: Range<usize>,
    pub target: Arc<str>,
}

impl Line {
    pub fn styled(text: &str, ink: impl Into<Ink>) -> Self {
        Self::default().then(text, ink)
    }

    pub fn spaces(columns: usize) -> Self {
        let mut line = Self::default();
        line.pad(columns);
        line
    }

    pub fn then(mut self, text: &str, ink: impl Into<Ink>) -> Self {
        self.push(text, ink);
        self
    }

    pub fn push(&mut self, text: &str, ink: impl Into<Ink>) {
        if text.is_empty() {
            return;
        }
        if self.text.capacity() == 0 {
            // Most lines are built from a few short pieces, and this spares them growing again and again.
            self.text = String::with_capacity(text.len().max(64));
            self.runs = Vec::with_capacity(4);
        }
        let ink = ink.into();
        self.text.push_str(text);
        match self.runs.last_mut() {
            Some((end, last)) if *last == ink => *end = self.text.len(),
            _ => self.runs.push((self.text.len(), ink)),
        }
    }

    /// Adds text that a terminal may make clickable. The screen refuses targets that aren't safe to open.
    pub fn push_link(&mut self, text: &str, ink: impl Into<Ink>, target: &Arc<str>) {
        let start = self.text.len();
        self.push(text, ink);
        self.links.push(LinkSpan {
            bytes: start..self.text.len(),
            target: Arc::clone(target),
        });
    }

    /// In their order. They don't overlap.
    pub fn links(&self) -> &[LinkSpan] {
        &self.links
    }

    pub fn pad(&mut self, columns: usize) {
        const SPACES: &str = "                ";
        let mut left = columns;
        while left > 0 {
            let count = left.min(SPACES.len());
            self.push(&SPACES[..count], Ink::PLAIN);
            left -= count;
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.append_part(other, 0..other.text.len());
    }

    pub fn append_part(&mut self, other: &Self, part: Range<usize>) {
        let first = other
            .links
            .partition_point(|link| link.bytes.end <= part.start);
        for link in &other.links[first..] {
            if link.bytes.start >= part.end {
                break;
            }
            let here = |at: usize| self.text.len() + at.clamp(part.start, part.end) - part.start;
            self.links.push(LinkSpan {
                bytes: here(link.bytes.start)..here(link.bytes.end),
                target: Arc::clone(&link.target),
            });
        }
        let mut start = part.start;
        for &(end, ink) in &other.runs[other.runs.partition_point(|run| run.0 <= part.start)..] {
            if start >= part.end {
                break;
            }
            self.push(&other.text[start..end.min(part.end)], ink);
            start = end;
        }
    }

    /// The same text, with each ink changed.
    pub fn restyled(&self, change: impl Fn(Ink) -> Ink) -> Self {
        let mut line = self.clone();
        for run in &mut line.runs {
            run.1 = change(run.1);
        }
        line
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn width(&self) -> usize {
        crate::text::plain::width::width(&self.text)
    }

    pub fn spans(&self) -> impl Iterator<Item = (&str, Ink)> {
        let mut start = 0;
        self.runs.iter().map(move |&(end, ink)| {
            let text = &self.text[start..end];
            start = end;
            (text, ink)
        })
    }

    pub fn wrapped(&self, columns: usize) -> impl Iterator<Item = Self> {
        crate::text::plain::wrap::wrap(&self.text, columns).map(|row| {
            let mut line = Self::default();
            line.append_part(
                self,
                row.start..row.start + self.text[row].trim_end_matches(' ').len(),
            );
            line
        })
    }
}
