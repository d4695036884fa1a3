//! A window on a list of items of any height. It builds only the items that it shows.

use std::collections::VecDeque;
use std::ops::Range;

use super::Painter;
use crate::dialog::{Anchor, Hit};
use crate::screen::Rect;
use crate::style::Ink;
use crate::text::{Line, clean_head, fit, wrap};

#[derive(Debug, Default)]
pub(super) struct Item {
    pub lines: Vec<Line>,
    /// Column and line of the text cursor.
    pub cursor: Option<(usize, usize)>,
    /// Some of its text is only in the reader.
    pub is_cut: bool,
    pub hit: Option<Hit>,
}

impl Item {
    /// Adds up to `most` wrapped rows of untrusted text: the first behind `lead`, the others indented to match.
    pub fn add_text(
        &mut self,
        lead: Line,
        text: &str,
        ink: Ink,
        size: (usize, usize),
        ellipsis: &str,
    ) {
        let (columns, most) = size;
        let indent = lead.width();
        let room = columns.saturating_sub(indent).max(1);
        let text = clean_head(text, room * most);
        let text = text.trim();
        let (mut rows, mut lead) = (wrap(text, room).peekable(), Some(lead));
        for count in 1..=most {
            let Some(row) = rows.next() else { break };
            let mut line = lead.take().unwrap_or_else(|| Line::spaces(indent));
            if count == most && rows.peek().is_some() {
                line.push(
                    fit(
                        &text[row],
                        room.saturating_sub(crate::text::width(ellipsis)).max(1),
                    )
                    .trim_end(),
                    ink,
                );
                line.push(ellipsis, ink);
                self.is_cut = true;
            } else {
                line.push(text[row].trim_end(), ink);
            }
            self.lines.push(line);
        }
        self.is_cut |= most == 0;
    }
}

pub(super) struct Window {
    items: VecDeque<Item>,
    pub top: Anchor,
    focus: usize,
    pub more_above: bool,
    pub more_below: bool,
}

impl Window {
    /// Stays as near to `top` as it can while the focused item is whole on screen.
    pub fn new(
        count: usize,
        focus: usize,
        top: Anchor,
        rows: usize,
        mut build: impl FnMut(usize) -> Item,
    ) -> Self {
        let mut top = if focus <= top.item || focus > top.item + rows {
            Anchor {
                item: focus,
                line: 0,
            }
        } else {
            top
        };
        let mut items: VecDeque<Item> = (top.item..count.min(focus + 1)).map(&mut build).collect();
        let mut height: usize = items.iter().map(|item| item.lines.len()).sum();
        top.line = top.line.min(
            items
                .front()
                .map_or(0, |item| item.lines.len().saturating_sub(1)),
        );
        top.line = top.line.max(height.saturating_sub(rows));
        while items.len() > 1 && top.line >= items[0].lines.len() {
            let gone = items.pop_front().map_or(0, |item| item.lines.len());
            (top.item, top.line, height) = (top.item + 1, top.line - gone, height - gone);
        }
        if top.item == focus {
            top.line = 0;
        }
        while height - top.line < rows && top.item + items.len() < count {
            items.push_back(build(top.item + items.len()));
            height += items.back().map_or(0, |item| item.lines.len());
        }
        // At the end of the list, earlier items fill what is left.
        while height < rows && top.item > 0 {
            top.item -= 1;
            items.push_front(build(top.item));
            height += items[0].lines.len();
            top.line = usize::MAX;
        }
        top.line = top.line.min(height.saturating_sub(rows));
        let more_below = top.item + items.len() < count || height - top.line > rows;
        Self {
            items,
            top,
            focus,
            more_above: top > Anchor::default(),
            more_below,
        }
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
            self.grid.put_lines(place, &item.lines[hidden..], 0);
            if let Some((x, line)) = item.cursor {
                self.grid.cursor = Some((place.x + x, place.y + line.saturating_sub(hidden)));
            }
            if has_focus && position == window.focus {
                self.grid.focus = Some((place.x, place.y));
            }
            self.measures.hits.extend(item.hit.map(|hit| (place, hit)));
        }
        first..end
    }
}
