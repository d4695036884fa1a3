//! A document's lines, formatted. All rows of a paragraph go with its first line, and the others have none.

use std::ops::Range;

use super::maker::{Column, RowMaker};
use crate::style::{Ink, Role};
use crate::text::{Line, Part, Presentation, TextRow};
use crate::view::Documents;
use crate::work::{LineKind, Tokens};

impl RowMaker<'_> {
    pub(super) fn formatted(&self, line: usize, documents: &mut Documents) -> Column {
        let work = &self.subject.work;
        let presentation = if self.look.pans {
            Presentation::Unwrapped
        } else {
            Presentation::Wrapped
        };
        let gutter_of = |change: Option<LineKind>| {
            let mut gutter = self.round_mark(change);
            gutter.pad(self.brush.margin());
            gutter
        };
        // The last column stays free, as the first does.
        let cols = self
            .look
            .cols
            .saturating_sub(gutter_of(None).width() + self.brush.margin());
        let source = Part::markdown(work.text().as_bytes(), Role::Text).reflowed();
        let window = documents.rows_of_line(&source, presentation, line, cols.max(1));
        // The gaps between blocks are the text's own blank lines here.
        let filled = window.rows().skip_while(|row| row.line.is_empty());
        let mut rows: Vec<TextRow> = filled.cloned().collect();
        if rows.is_empty() && work.is_blank(line) {
            rows.push(TextRow::of(Line::default(), false));
        }
        let last = rows.iter().map(|row| row.last_source_line).max();
        let lines = line..last.unwrap_or(line).max(line) + 1;
        let is_new = lines.clone().any(|line| self.subject.is_new(line));
        if is_new {
            self.mark_new_words(&mut rows, lines.clone());
        }
        let gutter = gutter_of(is_new.then_some(LineKind::Added));
        Column {
            lines,
            rows,
            first_gutter: gutter.clone(),
            later_gutter: gutter,
        }
    }

    fn mark_new_words(&self, rows: &mut [TextRow], lines: Range<usize>) {
        let mut whole = Line::default();
        for row in rows.iter() {
            whole.append(&row.line);
            whole.push("\n", Ink::PLAIN);
        }
        let marked = self.with_new_words_marked(&whole, lines, Tokens::Words);
        let mut start = 0;
        for row in rows {
            let end = start + row.line.text().len();
            // A row's indent is no part of any word.
            let words = end - row.line.text().trim_start().len();
            row.line = Line::default();
            row.line.append_part(&whole, start..words);
            row.line.append_part(&marked, words..end);
            start = end + 1;
        }
    }
}
