//! The lines of one thing in a list, wrapped and cut to its room.

use std::sync::OnceLock;

use super::memo::RowCount;
use crate::render::{CellRow, Grid, Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{
    Glyphs, Line, clean_head, expand_tabs, fit, inline_markdown, may_have_inline_marks,
    plain_prefix, width, wrap,
};

const LEAST_PARSED_CELLS: usize = 256;

/// Where the text cursor is in an item.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub col: usize,
    pub line: usize,
}

#[derive(Debug, Default)]
pub struct Item {
    pub lines: Vec<Line>,
    pub cursor: Option<Cursor>,
    /// Some of its text is only in the reader.
    pub is_cut: bool,

    /// The lines as they were first drawn. An item always stands in the same columns.
    cells: OnceLock<Vec<CellRow>>,
}

impl RowCount for Item {
    fn row_count(&self) -> usize {
        self.lines.len()
    }
}

impl Item {
    pub fn cells(&self, grid: &mut Grid, area: Rect) -> &[CellRow] {
        self.cells.get_or_init(|| {
            let prepare = |line| grid.prepare_row(area.x, area.right(), line);
            self.lines.iter().map(prepare).collect()
        })
    }

    /// Adds untrusted text, wrapped and cut to `size`: the first row behind `lead`, the others indented to match.
    pub fn add_text(&mut self, lead: Line, text: &str, ink: Ink, size: Size, glyphs: &Glyphs) {
        if size.rows == 0 {
            self.is_cut = true;
            return;
        }
        let indent = lead.width();
        let room = size.cols.saturating_sub(indent).max(1);
        let is_plain_row = |text: &str| plain_prefix(text, room).len() == text.len();
        // Most labels are one short row, with nothing to clean or to wrap.
        if is_plain_row(text) {
            self.lines
                .push(lead.then(trim_keeping_indent(text, room), ink));
            return;
        }
        let text = clean_head(text, room * size.rows);
        let text = expand_tabs(&text);
        let text = trim_keeping_indent(&text, room);
        if is_plain_row(text) {
            self.lines.push(lead.then(text, ink));
            return;
        }
        self.add_wrapped(lead, &Line::styled(text, ink), ink, size, glyphs);
    }

    /// As `add_text`, with inline code, emphasis and links.
    pub fn add_inline_markdown(
        &mut self,
        lead: Line,
        text: &str,
        ink: Ink,
        size: Size,
        glyphs: &Glyphs,
    ) {
        if size.rows == 0 || !may_have_inline_marks(text) {
            self.add_text(lead, text, ink, size, glyphs);
            return;
        }
        let room = size.cols.saturating_sub(lead.width()).max(1);
        // A link must have its whole target, also where little of it shows.
        let text = clean_head(text, (room * size.rows).max(LEAST_PARSED_CELLS));
        let text = expand_tabs(&text);
        let styled = inline_markdown(trim_keeping_indent(&text, room), ink);
        self.add_wrapped(lead, &styled, ink, size, glyphs);
    }

    /// As `add_text`, for safe text that has its inks already.
    pub fn add_styled(&mut self, lead: Line, styled: &Line, size: Size, glyphs: &Glyphs) {
        let room = size.cols.saturating_sub(lead.width()).max(1);
        self.add_wrapped(
            lead,
            &trimmed(styled, room),
            Role::Muted.into(),
            size,
            glyphs,
        );
    }

    /// Adds one row, which is cut at the edge and not behind a word.
    pub fn add_cut(&mut self, mut lead: Line, styled: &Line, cols: usize, glyphs: &Glyphs) {
        let room = cols.saturating_sub(lead.width()).max(1);
        let styled = trimmed(styled, room);
        let text = styled.text();
        let first_line = text.split('\n').next().unwrap_or(text);
        if fit(first_line, room).len() == text.len() {
            lead.append(&styled);
        } else {
            let shown = fit(
                first_line,
                room.saturating_sub(width(glyphs.ellipsis)).max(1),
            );
            lead.append_part(&styled, 0..shown.len());
            lead.push(glyphs.ellipsis, Role::Muted);
            self.is_cut = true;
        }
        self.lines.push(lead);
    }

    /// `ink` is that of the ellipsis.
    fn add_wrapped(&mut self, lead: Line, styled: &Line, ink: Ink, size: Size, glyphs: &Glyphs) {
        let text = styled.text();
        let indent = lead.width();
        let room = size.cols.saturating_sub(indent).max(1);
        let mut rows = wrap(text, room).peekable();
        let mut lead = Some(lead);
        for count in 1..=size.rows {
            let Some(row) = rows.next() else { break };
            let mut line = lead.take().unwrap_or_else(|| Line::spaces(indent));
            let is_cut = count == size.rows && rows.peek().is_some();
            let mut shown = &text[row.clone()];
            if is_cut {
                shown = fit(shown, room.saturating_sub(width(glyphs.ellipsis)).max(1));
            }
            line.append_part(styled, row.start..row.start + shown.trim_end().len());
            if is_cut {
                line.push(glyphs.ellipsis, ink);
                self.is_cut = true;
            }
            self.lines.push(line);
        }
    }

    /// Puts a mark behind the last line or on a row of its own, if the item then still fits in `size`.
    pub fn add_mark(&mut self, mark: &str, role: Role, indent: usize, size: Size) {
        if let Some(last) = self.lines.last_mut()
            && last.width() + 1 + width(mark) <= size.cols
        {
            last.pad(1);
            last.push(mark, role);
        } else if self.lines.len() < size.rows {
            let indent = indent.min(size.cols.saturating_sub(width(mark)));
            self.lines.push(Line::spaces(indent).then(mark, role));
        } else {
            self.is_cut = true;
        }
    }
}

fn trimmed(styled: &Line, room: usize) -> Line {
    let end = styled.text().trim_end().len();
    let start = end - trim_keeping_indent(styled.text(), room).len();
    let mut line = Line::default();
    line.append_part(styled, start..end);
    line
}

/// An indent may say where a line stands in a tree. It goes only if it would take most of the room.
fn trim_keeping_indent(text: &str, room: usize) -> &str {
    let text = text.trim_end();
    let trimmed = text.trim_start();
    let indent = &text[..text.len() - trimmed.len()];
    if indent.len() <= room / 2 && indent.bytes().all(|byte| byte == b' ') {
        text
    } else {
        trimmed
    }
}
