//! A window on a list of items of any height. It builds only the items that it shows.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Painter;
use super::memo::Rows;
use crate::dialog::{Anchor, Hit};
use crate::screen::{CellRow, Grid, Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{
    Glyphs, Line, clean_head, expand_tabs, fit, inline_markdown, may_have_inline_marks,
    plain_prefix, width, wrap,
};

const LEAST_PARSED_CELLS: usize = 256;

/// Where the text cursor is in an item.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub col: usize,
    pub line: usize,
}

#[derive(Debug, Default)]
pub(super) struct Item {
    pub lines: Vec<Line>,
    pub cursor: Option<Cursor>,
    /// Some of its text is only in the reader.
    pub is_cut: bool,
    hit: Option<Hit>,
    /// The lines as they were first drawn. An item always stands in the same columns.
    cells: OnceLock<Vec<CellRow>>,
}

impl Rows for Item {
    fn row_count(&self) -> usize {
        self.lines.len()
    }
}

impl Item {
    pub fn clickable(hit: Hit) -> Self {
        Self {
            hit: Some(hit),
            ..Self::default()
        }
    }

    fn cells(&self, grid: &mut Grid, area: Rect) -> &[CellRow] {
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
        let text = clean_head(text, room * size.rows);
        let text = expand_tabs(&text);
        let text = trim_keeping_indent(&text, room);
        // Most labels are one short row, with nothing to wrap.
        if plain_prefix(text, room).len() == text.len() {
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

pub(super) struct Window {
    items: VecDeque<Arc<Item>>,
    pub top: Anchor,
    focus: usize,
    pub more_above: bool,
    pub more_below: bool,
}

impl Window {
    /// Stays as near to `top` as it can while the focused item is whole on screen.
    pub fn new<Built: Into<Arc<Item>>>(
        count: usize,
        focus: usize,
        top: Anchor,
        rows: usize,
        build: impl Fn(usize) -> Built,
    ) -> Self {
        let build = |position| build(position).into();
        let mut top = top;
        if focus <= top.item || focus > top.item + rows {
            top = Anchor {
                item: focus,
                line: 0,
            };
        }
        let mut items: VecDeque<Arc<Item>> = VecDeque::with_capacity(rows + 1);
        items.extend((top.item..count.min(focus + 1)).map(build));
        let mut height: usize = items.iter().map(|item| item.lines.len()).sum();

        // Scroll down until the focused item's last line shows, dropping the items that go off the top.
        let top_height = items.front().map_or(0, |item| item.lines.len());
        top.line = top.line.min(top_height.saturating_sub(1));
        top.line = top.line.max(height.saturating_sub(rows));
        while items.len() > 1 && top.line >= items[0].lines.len() {
            let gone = items[0].lines.len();
            items.pop_front();
            top.item += 1;
            top.line -= gone;
            height -= gone;
        }
        // Of an item that is taller than the window, the start matters most.
        if top.item == focus {
            top.line = 0;
        }

        // Later items fill the rest.
        while height - top.line < rows && top.item + items.len() < count {
            let item = build(top.item + items.len());
            height += item.lines.len();
            items.push_back(item);
        }
        // At the end of the list, earlier lines and items do.
        top.line = top.line.min(height.saturating_sub(rows));
        while height < rows && top.item > 0 {
            top.item -= 1;
            let item = build(top.item);
            height += item.lines.len();
            items.push_front(item);
            top.line = height.saturating_sub(rows);
        }

        let more_below = top.item + items.len() < count || height - top.line > rows;
        Self {
            items,
            top,
            focus,
            more_above: top > Anchor::default(),
            more_below,
        }
    }

    /// A window on one item, which has the focus.
    pub fn single(rows: usize, build: impl Fn() -> Item) -> Self {
        Self::new(1, 0, Anchor::default(), rows, |_| build())
    }

    /// The lines from the window's top to the end of its last item.
    pub fn height(&self) -> usize {
        let lines: usize = self.items.iter().map(|item| item.lines.len()).sum();
        lines - self.top.line
    }

    pub fn focus_is_cut(&self) -> bool {
        self.items
            .get(self.focus - self.top.item)
            .is_some_and(|item| item.is_cut)
    }
}

impl Painter<'_> {
    /// Returns the items whose first line is on screen.
    pub(super) fn window(
        &mut self,
        window: &Window,
        mut area: Rect,
        has_focus: bool,
    ) -> Range<usize> {
        let first = window.top.item + usize::from(window.top.line > 0);
        let mut end = first;
        self.measures.regions.reserve(window.items.len());
        for (position, item) in (window.top.item..).zip(&window.items) {
            let hidden = if position == window.top.item {
                window.top.line
            } else {
                0
            };
            let place = area.split_top(item.lines.len() - hidden);
            if place.rows == 0 {
                break;
            }
            end = position + 1;
            let rows = &item.cells(self.grid, place)[hidden..][..place.rows];
            for (y, row) in (place.y..).zip(rows) {
                self.grid.put_row(place.x, y, row);
            }
            if let Some(cursor) = item.cursor {
                let y = place.y + cursor.line.saturating_sub(hidden);
                self.grid.cursor = Some((place.x + cursor.col, y));
            }
            if has_focus && position == window.focus {
                self.grid.focus = Some((place.x, place.y));
            }
            if let Some(hit) = item.hit {
                self.measures.add_region(place, hit);
            }
        }
        first..end
    }
}
