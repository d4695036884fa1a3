//! A frame: cells, and where the cursor is.

use std::collections::HashMap;

use super::Size;
use super::cell::{Cell, Glyph};
use crate::style::Ink;
use crate::text::{Cluster, Line, clusters};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub cols: usize,
    pub rows: usize,
}

impl Rect {
    pub fn right(&self) -> usize {
        self.x + self.cols
    }

    pub fn contains(&self, x: usize, y: usize) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.y + self.rows).contains(&y)
    }

    /// Takes up to `rows` rows off the top.
    pub fn split_top(&mut self, rows: usize) -> Self {
        let top = Self {
            rows: rows.min(self.rows),
            ..*self
        };
        self.y += top.rows;
        self.rows -= top.rows;
        top
    }

    pub fn inset(&self, cols: usize) -> Self {
        Self {
            x: self.x + cols,
            cols: self.cols.saturating_sub(2 * cols),
            ..*self
        }
    }
}

#[derive(Debug, Default)]
pub struct Grid {
    size: Size,
    cells: Vec<Cell>,
    /// Clusters of several characters. They outlive a frame, so that equal cells stay equal.
    interned: Vec<String>,
    indexes: HashMap<String, usize>,
    /// Column and row of the text cursor, while something is being typed.
    pub cursor: Option<(usize, usize)>,
    /// Column and row of the focus, where a cursor that can't be hidden rests.
    pub focus: Option<(usize, usize)>,
}

impl Grid {
    pub fn reset(&mut self, size: Size) {
        self.size = size;
        self.cells.clear();
        self.cells.resize(size.cols * size.rows, Cell::BLANK);
        (self.cursor, self.focus) = (None, None);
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

    pub(super) fn row(&self, y: usize) -> &[Cell] {
        &self.cells[y * self.size.cols..][..self.size.cols]
    }

    pub(super) fn write_glyph(&self, cell: Cell, out: &mut Vec<u8>) {
        match cell.glyph() {
            Glyph::Letter(letter) if letter.is_ascii() => out.push(letter as u8),
            Glyph::Letter(letter) => {
                out.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
            }
            Glyph::Interned(index) => out.extend_from_slice(self.interned[index].as_bytes()),
        }
    }

    /// Draws text from column `x`, up to column `right`. Returns the column after it.
    ///
    /// Control characters have no width, and so never get into a cell.
    pub fn put(
        &mut self,
        mut x: usize,
        y: usize,
        right: usize,
        text: &str,
        ink: impl Into<Ink>,
    ) -> usize {
        let (ink, right) = (ink.into(), right.min(self.size.cols));
        if y >= self.size.rows || x >= right {
            return x.max(right);
        }
        let head = &text.as_bytes()[..text.len().min(right - x + 1)];
        if head.iter().all(|byte| (0x20..0x7f).contains(byte)) {
            let count = head.len().min(right - x);
            self.claim(x, y, count)
                .iter_mut()
                .zip(head)
                .for_each(|(cell, byte)| *cell = Cell::ascii(*byte, ink));
            return x + count;
        }
        for cluster in clusters(text).filter(|cluster| cluster.width > 0) {
            if x + cluster.width > right {
                return right;
            }
            let (head, rest) = match cluster.text {
                "\t" => (Cell::ascii(b' ', ink), Cell::ascii(b' ', ink)),
                _ => (self.cell_for(cluster, ink), Cell::TAIL),
            };
            let cells = self.claim(x, y, cluster.width);
            cells.fill(rest);
            cells[0] = head;
            x += cluster.width;
        }
        x
    }

    /// Draws a line without its first `pan` columns.
    pub fn put_line(
        &mut self,
        mut x: usize,
        y: usize,
        right: usize,
        line: &Line,
        mut pan: usize,
    ) -> usize {
        for (mut text, ink) in line.spans() {
            while pan > 0
                && let Some(cluster) = clusters(text).next()
            {
                text = &text[cluster.text.len()..];
                x += cluster.width.saturating_sub(pan);
                pan = pan.saturating_sub(cluster.width);
            }
            x = self.put(x, y, right, text, ink);
            if x >= right {
                break;
            }
        }
        x
    }

    /// Draws as many lines as `area` has rows.
    pub fn put_lines(&mut self, area: Rect, lines: &[Line], pan: usize) {
        for (y, line) in (area.y..area.y + area.rows).zip(lines) {
            self.put_line(area.x, y, area.right(), line, pan);
        }
    }

    /// Draws one narrow glyph over and over.
    pub fn fill(&mut self, x: usize, y: usize, right: usize, glyph: &str, ink: impl Into<Ink>) {
        let count = right.min(self.size.cols).saturating_sub(x);
        if y < self.size.rows && count > 0 {
            let cell = self.cell_for(
                Cluster {
                    text: glyph,
                    width: 1,
                },
                ink.into(),
            );
            self.claim(x, y, count).fill(cell);
        }
    }

    /// The cells to draw on. A wide character that they cut in half is blanked.
    fn claim(&mut self, x: usize, y: usize, count: usize) -> &mut [Cell] {
        let row = &mut self.cells[y * self.size.cols..][..self.size.cols];
        if count > 0 && row[x].is_tail() {
            row[x - 1] = Cell::BLANK;
        }
        if let Some(after) = row
            .get_mut(x + count)
            .filter(|after| count > 0 && after.is_tail())
        {
            *after = Cell::BLANK;
        }
        &mut row[x..x + count]
    }

    fn cell_for(&mut self, cluster: Cluster<'_>, ink: Ink) -> Cell {
        let mut letters = cluster.letters();
        let glyph = match (letters.next(), letters.next()) {
            (Some(letter), None) if letter.is_ascii() && cluster.width == 1 => {
                return Cell::ascii(letter as u8, ink);
            }
            (Some(letter), None) => Glyph::Letter(letter),
            _ => {
                let fresh = self.interned.len();
                Glyph::Interned(
                    *self
                        .indexes
                        .entry(cluster.letters().collect())
                        .or_insert_with_key(|text| {
                            self.interned.push(text.clone());
                            fresh
                        }),
                )
            }
        };
        Cell::new(glyph, ink, cluster.width == 2, cluster.is_doubtful())
    }

    /// A row as runs of text, for a host with a screen of its own. Blanks at its end are left out.
    pub fn line(&self, y: usize, columns: std::ops::Range<usize>) -> Line {
        let row = self.row(y);
        let used = if columns.end < row.len() {
            columns.end
        } else {
            row.iter()
                .rposition(|cell| *cell != Cell::BLANK)
                .map_or(0, |last| last + 1)
        };
        let (mut line, mut glyph) = (Line::default(), Vec::new());
        for cell in row
            .get(columns.start..used)
            .unwrap_or(&[])
            .iter()
            .filter(|cell| !cell.is_tail())
        {
            glyph.clear();
            self.write_glyph(*cell, &mut glyph);
            line.push(&String::from_utf8_lossy(&glyph), cell.ink());
        }
        line
    }
}
