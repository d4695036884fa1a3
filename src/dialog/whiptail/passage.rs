//! A text that is shown as it is, wrapped and scrolled.

use std::ops::Range;

use crate::input::Action;
use crate::render::{Grid, Rect};
use crate::style::Role;
use crate::text::{width, wrap};
use crate::view::Extent;

#[derive(Debug, Default)]
pub struct Passage {
    text: String,
    widest: usize,
    /// What `rows` were wrapped to.
    cols: Option<usize>,
    rows: Vec<Range<usize>>,
    pub extent: Extent,
}

impl Passage {
    pub fn new(text: &str) -> Self {
        let text = text.trim_start_matches('\n').trim_end();
        let widths = text.lines().map(|line| width(line.trim_end()));
        Self {
            text: text.to_owned(),
            widest: widths.max().unwrap_or(0),
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The width of its longest line.
    pub fn widest(&self) -> usize {
        self.widest
    }

    /// Returns how many rows it has at this width.
    pub fn wrap_to(&mut self, cols: usize) -> usize {
        if self.cols != Some(cols) && !self.text.is_empty() {
            let top = self.rows.get(self.extent.offset).map_or(0, |row| row.start);
            self.cols = Some(cols);
            self.rows = wrap(&self.text, cols).collect();
            self.extent.offset = self.rows.partition_point(|row| row.start <= top) - 1;
        }
        self.rows.len()
    }

    pub fn scroll(&mut self, action: Action) {
        self.extent.offset = self.extent.scrolled(action);
    }

    pub fn draw(&mut self, grid: &mut Grid, area: Rect) {
        let total = self.wrap_to(area.cols);
        self.extent = Extent::new(self.extent.offset, area.rows, total);
        for (y, row) in (area.y..).zip(&self.rows[self.extent.range()]) {
            let text = self.text[row.clone()].trim_end();
            grid.put(area.x, y, area.right(), text, Role::Text);
        }
    }
}
