//! A frame: rows of cells, and where the cursor is.

use std::iter::repeat_n;
use std::ops::Range;

use super::cell::{Cell, ClusterTable};
use super::cell_row::{CellRow, OpenRow};
use super::geometry::{Rect, Size};
use super::links::{LinkId, LinkTable};
use crate::style::Ink;
use crate::text::{Cluster, Line, clusters, plain_prefix, width};

#[derive(Debug, Default)]
pub struct Grid {
    size: Size,
    rows: Vec<CellRow>,
    /// It outlives a frame, so that equal cells stay equal.
    table: ClusterTable,
    links: LinkTable,
    /// Links cost bytes, which a slow link can't spare.
    pub omits_links: bool,
    /// Column and row of the text cursor, while something is being typed.
    pub cursor: Option<(usize, usize)>,
    /// Column and row of the focus, where a cursor that can't be hidden rests.
    pub focus: Option<(usize, usize)>,
    details: Vec<Rect>,
}

impl Grid {
    pub fn reset(&mut self, size: Size) {
        self.size = size;
        self.rows.clear();
        self.rows.resize(size.rows, CellRow::default());
        self.cursor = None;
        self.focus = None;
        self.details.clear();
    }

    /// On a slow link, this area is painted after the rest.
    pub fn mark_detail(&mut self, area: Rect) {
        self.details.push(area);
    }

    pub(super) fn is_detail(&self, x: usize, y: usize) -> bool {
        self.details.iter().any(|area| area.contains(x, y))
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn area(&self) -> Rect {
        Rect {
            x: 0,
            y: 0,
            cols: self.size.cols,
            rows: self.size.rows,
        }
    }

    pub fn rows(&self) -> &[CellRow] {
        &self.rows
    }

    #[inline]
    pub(super) fn write_glyph(&self, cell: Cell, out: &mut Vec<u8>) {
        self.table.write(cell, out);
    }

    pub(super) fn write_link_start(&self, link: LinkId, out: &mut Vec<u8>) {
        self.links.write_start(link, out);
    }

    /// `None` below the last row.
    fn writer(&mut self, y: usize, right: usize) -> Option<RowWriter<'_>> {
        Some(RowWriter {
            row: self.rows.get_mut(y)?.edit(),
            table: &mut self.table,
            links: (!self.omits_links).then_some(&mut self.links),
            right: right.min(self.size.cols),
        })
    }

    /// Draws text from column `x`, up to column `right`. Returns the column after it.
    ///
    /// Control characters have no width, and so never get into a cell.
    pub fn put(
        &mut self,
        x: usize,
        y: usize,
        right: usize,
        text: &str,
        ink: impl Into<Ink>,
    ) -> usize {
        match self.writer(y, right) {
            Some(mut writer) => writer.text(x, text, ink.into()),
            None => x.max(right),
        }
    }

    /// Draws a line without its first `pan` columns.
    pub fn put_line(&mut self, x: usize, y: usize, right: usize, line: &Line, pan: usize) -> usize {
        if line.is_empty() {
            return x;
        }
        match self.writer(y, right) {
            Some(mut writer) => writer.line(x, line, pan),
            None => x.max(right),
        }
    }

    /// Draws a line in the first row of `area`. Its first `pinned` columns stay when the rest is panned.
    pub fn put_line_panned(&mut self, area: Rect, line: &Line, pan: usize, pinned: usize) {
        let pinned = if pan == 0 { 0 } else { pinned.min(area.cols) };
        let x = area.x + pinned;
        if pinned > 0 {
            self.put_line(area.x, area.y, x, line, 0);
        }
        self.put_line(x, area.y, area.right(), line, pan + pinned);
    }

    /// Draws as many lines as `area` has rows.
    pub fn put_lines(&mut self, area: Rect, lines: &[Line], pan: usize) {
        for (y, line) in (area.y..area.y + area.rows).zip(lines) {
            self.put_line(area.x, y, area.right(), line, pan);
        }
    }

    /// Draws one narrow glyph in every cell of `area`.
    pub fn fill(&mut self, area: Rect, glyph: &str, ink: impl Into<Ink>) {
        let cluster = Cluster {
            text: glyph,
            width: 1,
        };
        let cell = self.table.cell(cluster, ink.into());
        let count = area.right().min(self.size.cols).saturating_sub(area.x);
        for row in self.rows.iter_mut().skip(area.y).take(area.rows) {
            row.edit().put(area.x, repeat_n(cell, count));
        }
    }

    /// Draws a line on a row of its own, for `put_row` to use in any number of this grid's frames.
    pub fn prepare_row(&mut self, x: usize, right: usize, line: &Line) -> CellRow {
        // Hardly any text has more cells than bytes.
        let mut row = CellRow::with_capacity(right.min(x + line.text().len()));
        let mut writer = RowWriter {
            row: row.edit(),
            table: &mut self.table,
            links: (!self.omits_links).then_some(&mut self.links),
            right: right.min(self.size.cols),
        };
        writer.line(x, line, 0);
        drop(writer);
        row
    }

    /// Draws a row whose content starts at column `x`. Where nothing else is drawn, no cell is touched.
    pub fn put_row(&mut self, x: usize, y: usize, row: &CellRow) {
        let Some(target) = self.rows.get_mut(y) else {
            return;
        };
        if target.is_untouched() {
            target.clone_from(row);
        } else if let Some(cells) = row.cells().get(x..) {
            target.edit().put(x, cells.iter().copied());
        }
    }

    /// Puts back a whole row of one of this grid's earlier frames.
    pub fn set_row(&mut self, y: usize, row: &CellRow) {
        self.rows[y].clone_from(row);
    }

    /// A row as runs of text, for a host with a screen of its own. Blanks at the row's end are left out.
    pub fn line(&self, y: usize, columns: Range<usize>) -> Line {
        let cells = self.rows[y].cells();
        let end = if columns.end < self.size.cols {
            columns.end
        } else {
            cells.len()
        };
        let mut line = Line::default();
        let mut glyph = Vec::new();
        for x in columns.start..end {
            let cell = cells.get(x).copied().unwrap_or(Cell::BLANK);
            if !cell.is_tail() {
                glyph.clear();
                self.write_glyph(cell, &mut glyph);
                line.push(&String::from_utf8_lossy(&glyph), cell.ink());
            }
        }
        line
    }
}

/// Draws on one row, up to column `right`. Each method returns the column after what it drew.
struct RowWriter<'a> {
    row: OpenRow<'a>,
    table: &'a mut ClusterTable,
    links: Option<&'a mut LinkTable>,
    right: usize,
}

impl RowWriter<'_> {
    fn text(&mut self, mut x: usize, mut text: &str, ink: Ink) -> usize {
        while x < self.right {
            let plain = plain_prefix(text, self.right - x);
            let cells = plain.bytes().map(|byte| Cell::ascii(byte, ink));
            self.row.put(x, cells);
            x += plain.len();
            text = &text[plain.len()..];

            let Some(cluster) = clusters(text).next() else {
                break;
            };
            if x + cluster.width > self.right {
                return self.right;
            }
            self.cluster(x, cluster, ink);
            x += cluster.width;
            text = &text[cluster.text.len()..];
        }
        x
    }

    fn cluster(&mut self, x: usize, cluster: Cluster<'_>, ink: Ink) {
        if cluster.text == "\t" {
            let spaces = repeat_n(Cell::ascii(b' ', ink), cluster.width);
            self.row.put(x, spaces);
        } else if cluster.width > 0 {
            self.row.put_cluster(x, self.table.cell(cluster, ink));
        }
    }

    fn line(&mut self, x: usize, line: &Line, pan: usize) -> usize {
        let end = self.spans(x, line, pan);
        let Some(links) = &mut self.links else {
            return end;
        };
        let mut measured = 0;
        let mut columns = 0;
        let mut column_of = |byte: usize| {
            columns += width(&line.text()[measured..byte]);
            measured = byte;
            (x + columns.saturating_sub(pan)).min(end)
        };
        for link in line.links() {
            let start = column_of(link.bytes.start);
            if start == end {
                break;
            }
            let count = column_of(link.bytes.end) - start;
            if let Some(id) = links.id(&link.target) {
                self.row.link(start..start + count, id);
            }
        }
        end
    }

    fn spans(&mut self, mut x: usize, line: &Line, mut pan: usize) -> usize {
        for (mut text, ink) in line.spans() {
            while pan > 0
                && let Some(cluster) = clusters(text).next()
            {
                text = &text[cluster.text.len()..];
                x += cluster.width.saturating_sub(pan);
                pan = pan.saturating_sub(cluster.width);
            }
            x = self.text(x, text, ink);
            if x >= self.right {
                break;
            }
        }
        x
    }
}
