//! A text, and where its lines start.

use std::ops::Range;

#[derive(Debug)]
pub struct Lines {
    text: String,
    /// With the text's length at the end.
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: &str) -> Self {
        let mut starts = vec![0];
        starts.extend(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1));
        if !text.ends_with('\n') {
            starts.push(text.len());
        }
        Self {
            text: text.to_owned(),
            starts,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// One at least.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// These lines with their line ends.
    pub fn span(&self, lines: Range<usize>) -> &str {
        let start_of = |line: usize| self.starts[line.min(self.count())];
        &self.text[start_of(lines.start)..start_of(lines.end.max(lines.start))]
    }

    /// Counted from 0, and without its LF or CR LF. Beyond the last one, it is empty.
    pub fn get(&self, line: usize) -> &str {
        let whole = self.span(line..line + 1);
        let bare = whole.strip_suffix('\n').unwrap_or(whole);
        bare.strip_suffix('\r').unwrap_or(bare)
    }

    pub fn ends_in_cr(&self, line: usize) -> bool {
        self.span(line..line + 1).ends_with("\r\n")
    }
}
