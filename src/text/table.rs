//! Markdown tables: columns share the width, and cells wrap.

use pulldown_cmark::Alignment;

use super::row::BodyRow;
use super::{Glyphs, Line};
use crate::style::Role;

/// A column is squeezed no further than this; a table that still doesn't fit pans.
const NARROWEST_COLUMN: usize = 8;
/// The widest column of a table that pans.
const WIDEST_PANNING_COLUMN: usize = 24;
const GUTTER: usize = 3;

#[derive(Debug)]
pub(super) struct Table {
    pub alignments: Vec<Alignment>,
    /// The first row is the header.
    pub rows: Vec<TableRow>,
}

#[derive(Debug)]
pub(super) struct TableRow {
    pub cells: Vec<Line>,
    pub source_line: usize,
}

/// The lines of each cell in a row.
type WrappedRow = Vec<Vec<Line>>;

/// Whether a grid of so many cells would be nearly all padding, and cost far more than the text that it holds.
pub(super) fn is_mostly_padding(cells: usize, bytes: usize) -> bool {
    cells > 256 + 4 * bytes
}

impl Table {
    pub fn lay_out(&self, columns: usize, glyphs: &Glyphs) -> Vec<BodyRow> {
        let widths = self.column_widths(columns);
        let wrapped: Vec<WrappedRow> = self.rows.iter().map(|row| row.wrapped(&widths)).collect();
        let grid_lines: usize = wrapped.iter().map(height).sum();
        let cells = self.rows.iter().flat_map(|row| &row.cells);
        let bytes = cells.map(|cell| cell.text().len() + 1).sum();
        let is_grid = !is_mostly_padding(grid_lines * widths.len(), bytes);

        let gutter = format!(" {} ", glyphs.vertical);
        let mut rows = Vec::new();
        for (item, (row, cells)) in self.rows.iter().zip(&wrapped).enumerate() {
            let mut lines: Vec<Line> = if is_grid {
                let line = |depth| self.grid_line(cells, depth, &widths, &gutter);
                (0..height(cells)).map(line).collect()
            } else {
                row.joined(&gutter).wrapped(columns).collect()
            };
            let text_lines = lines.len();
            if is_grid && item == 0 {
                lines.push(header_rule(&widths, glyphs));
            }
            for (offset, line) in lines.into_iter().enumerate() {
                let is_rule = offset == text_lines;
                rows.push(BodyRow {
                    line,
                    item,
                    offset,
                    source_line: row.source_line,
                    is_continuation: offset > 0 && !is_rule,
                });
            }
        }
        rows
    }

    fn column_widths(&self, columns: usize) -> Vec<usize> {
        let mut natural = vec![1; self.alignments.len()];
        for row in &self.rows {
            for (width, cell) in natural.iter_mut().zip(&row.cells) {
                *width = cell.width().max(*width);
            }
        }
        let room = columns.saturating_sub(GUTTER * natural.len().saturating_sub(1));
        let fits = |cap: &usize| natural.iter().map(|width| *width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST_COLUMN..=room).rev().find(fits);
        let cap = cap.unwrap_or(WIDEST_PANNING_COLUMN);
        natural.iter().map(|width| cap.min(*width)).collect()
    }

    /// The line at `depth` of each cell, side by side.
    fn grid_line(&self, cells: &WrappedRow, depth: usize, widths: &[usize], gutter: &str) -> Line {
        let mut line = Line::default();
        for (column, cell) in cells.iter().enumerate() {
            if column > 0 {
                line.push(gutter, Role::Border);
            }
            let Some(text) = cell.get(depth) else {
                line.pad(widths[column]);
                continue;
            };
            let spare = widths[column].saturating_sub(text.width());
            let before = match self.alignments[column] {
                Alignment::Right => spare,
                Alignment::Center => spare / 2,
                Alignment::Left | Alignment::None => 0,
            };
            line.pad(before);
            line.append(text);
            line.pad(spare - before);
        }
        line
    }
}

impl TableRow {
    fn wrapped(&self, widths: &[usize]) -> WrappedRow {
        let cells = self.cells.iter().zip(widths);
        cells
            .map(|(cell, width)| cell.wrapped(*width).collect())
            .collect()
    }

    /// The cells one after the other, with no padding.
    fn joined(&self, gutter: &str) -> Line {
        let mut line = Line::default();
        for (column, cell) in self.cells.iter().enumerate() {
            if column > 0 {
                line.push(gutter, Role::Border);
            }
            line.append(cell);
        }
        line
    }
}

fn height(row: &WrappedRow) -> usize {
    row.iter().map(Vec::len).max().unwrap_or(0)
}

fn header_rule(widths: &[usize], glyphs: &Glyphs) -> Line {
    let rules: Vec<String> = widths
        .iter()
        .map(|width| glyphs.horizontal.repeat(*width))
        .collect();
    let crossing = [glyphs.horizontal, glyphs.cross, glyphs.horizontal].concat();
    Line::styled(&rules.join(&crossing), Role::Border)
}
