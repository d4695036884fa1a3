//! Markdown tables: columns share the width, and cells wrap.

use pulldown_cmark::Alignment;

use super::{Glyphs, Line};
use crate::style::Role;

/// A column is squeezed no further than this; a table that still doesn't fit pans.
const NARROWEST_COLUMN: usize = 8;
const GUTTER: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub alignments: Vec<Alignment>,
    /// The first row is the header.
    pub rows: Vec<Vec<Line>>,
}

impl Table {
    fn column_widths(&self, columns: usize) -> Vec<usize> {
        let natural: Vec<usize> = (0..self.alignments.len())
            .map(|column| {
                self.rows
                    .iter()
                    .filter_map(|row| row.get(column))
                    .map(Line::width)
                    .max()
                    .unwrap_or(0)
                    .max(1)
            })
            .collect();
        let room = columns.saturating_sub(GUTTER * natural.len().saturating_sub(1));
        let fits = |cap: &usize| natural.iter().map(|width| *width.min(cap)).sum::<usize>() <= room;
        let cap = (NARROWEST_COLUMN..=room)
            .rev()
            .find(fits)
            .unwrap_or(NARROWEST_COLUMN * 3);
        natural.iter().map(|width| cap.min(*width)).collect()
    }

    pub fn lay_out(&self, columns: usize, glyphs: &Glyphs) -> Vec<Line> {
        let widths = self.column_widths(columns);
        let gutter = format!(" {} ", glyphs.vertical);
        let mut lines = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let cells: Vec<Vec<Line>> = row
                .iter()
                .zip(&widths)
                .map(|(cell, width)| cell.wrapped(*width).collect())
                .collect();
            for depth in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let mut line = Line::default();
                for (column, cell) in cells.iter().enumerate() {
                    if column > 0 {
                        line.push(&gutter, Role::Border);
                    }
                    let spare =
                        widths[column].saturating_sub(cell.get(depth).map_or(0, Line::width));
                    let before = match self.alignments[column] {
                        Alignment::Right => spare,
                        Alignment::Center => spare / 2,
                        Alignment::Left | Alignment::None => 0,
                    };
                    line.pad(before);
                    cell.get(depth)
                        .into_iter()
                        .for_each(|part| line.append(part));
                    line.pad(spare - before);
                }
                lines.push(line);
            }
            if index == 0 {
                let rules: Vec<String> = widths
                    .iter()
                    .map(|width| glyphs.horizontal.repeat(*width))
                    .collect();
                let crossing = [glyphs.horizontal, glyphs.cross, glyphs.horizontal].concat();
                lines.push(Line::styled(&rules.join(&crossing), Role::Border));
            }
        }
        lines
    }
}
