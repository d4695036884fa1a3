//! A list's entries, with tags and items in two columns.

use super::list::EntryList;
use super::request::ListKind;
use super::state::Target;
use crate::render::{Grid, Rect};
use crate::style::{Ink, Role};
use crate::text::{Line, width, wrap};
use crate::view::{Brush, Regions};

const COLUMN_GAP: usize = 2;
/// Where items would have less than this, each stands under its tag.
const NARROWEST_ITEM: usize = 12;
/// whiptail's page can be one entry on a screen that has room for more.
const FEWEST_ENTRIES: usize = 6;

#[derive(Clone, Copy)]
pub struct ListPainter<'a> {
    pub brush: Brush<'a>,
    pub list: &'a EntryList,
    pub has_focus: bool,
}

/// What a list has on screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListShown {
    pub top: usize,
    pub has_more_below: bool,
    /// The entry at the pointer is taller than the list.
    pub is_cut: bool,
}

impl ListPainter<'_> {
    fn lead(&self, is_marked: bool, is_pointed: bool) -> Line {
        let mut lead = self.brush.pointer(is_pointed);
        if !self.has_focus {
            lead = lead.restyled(|_| Role::Muted.into());
        }
        let mark = match (self.list.kind, is_marked) {
            (ListKind::Menu, _) => return lead,
            (ListKind::Checklist, true) => "[x]",
            (ListKind::Checklist, false) => "[ ]",
            (ListKind::Radiolist, true) => self.brush.glyphs.radio_on,
            (ListKind::Radiolist, false) => self.brush.glyphs.radio_off,
        };
        lead.push(mark, if is_marked { Role::Chosen } else { Role::Text });
        lead.then(" ", Role::Text)
    }

    fn gap(&self) -> usize {
        let has_both = self.list.widest_tag > 0 && self.list.widest_item > 0;
        if has_both { COLUMN_GAP } else { 0 }
    }

    /// The width at which no entry wraps.
    pub fn wanted_cols(&self) -> usize {
        self.lead(false, false).width() + self.list.widest_tag + self.gap() + self.list.widest_item
    }

    /// A longer tag gets a row of its own.
    fn tag_cols(&self, room: usize) -> usize {
        let list = self.list;
        let beside_items = room.saturating_sub(self.gap() + list.widest_item);
        let cols = list.widest_tag.min(beside_items.max(room / 3));
        if room < cols + self.gap() + list.widest_item.min(NARROWEST_ITEM) {
            0
        } else {
            cols
        }
    }

    fn wrapped(&self, text: &str, ink: Ink, cols: usize, most: usize) -> Vec<Line> {
        if text.is_empty() {
            return Vec::new();
        }
        if let Some(filter) = self.list.filter() {
            let marked = filter.marked(Line::styled(text, ink));
            return marked.wrapped(cols).take(most).collect();
        }
        let rows = wrap(text, cols).take(most);
        rows.map(|row| Line::styled(text[row].trim_end(), ink))
            .collect()
    }

    /// At least one line, and not many more than `most`.
    fn lines(&self, index: usize, cols: usize, most: usize) -> Vec<Line> {
        let entry = &self.list.entries[index];
        let is_pointed = self.list.focused() == Some(index);
        let lead = self.lead(entry.is_marked, is_pointed);
        let room = cols.saturating_sub(lead.width()).max(1);
        let ink = self
            .brush
            .focus_ink(is_pointed && self.has_focus, Role::Text);
        let tag_cols = self.tag_cols(room);
        let indent = (tag_cols + self.gap()).min(room - 1);
        let mut rows = self.wrapped(&entry.tag, ink, room, most);
        let mut beside_tag = match width(&entry.tag) {
            tag_width if tag_width <= tag_cols => rows.pop(),
            _ => None,
        };
        for item_row in self.wrapped(&entry.item, ink, room - indent, most) {
            let mut row = beside_tag.take().unwrap_or_default();
            row.push(&" ".repeat(indent.saturating_sub(row.width())), ink);
            row.append(&item_row);
            rows.push(row);
        }
        rows.extend(beside_tag);
        let under_lead = Line::spaces(lead.width());
        let mut lines = vec![lead];
        for (number, row) in rows.iter().enumerate() {
            if number > 0 {
                lines.push(under_lead.clone());
            }
            lines[number].append(row);
        }
        lines
    }

    /// Enough for the entries of whiptail's first page, whatever the filter lists.
    pub fn wanted_rows(&self, cols: usize) -> usize {
        let most = self.brush.more_rows_than_fit();
        let page = self.list.page.max(FEWEST_ENTRIES);
        let count = self.list.entries.len().min(page).min(most);
        if self.wanted_cols() <= cols {
            return count;
        }
        let heights = (0..count).map(|index| self.lines(index, cols, most).len());
        heights.sum()
    }

    fn lines_at(&self, position: usize, area: Rect) -> Option<Vec<Line>> {
        let index = self.list.index_at(position)?;
        Some(self.lines(index, area.cols, area.rows + 1))
    }

    /// The first of the entries that end with this one and fit.
    fn top_above(&self, last: usize, area: Rect) -> usize {
        let mut rows = 0;
        for position in (0..=last).rev() {
            rows += self.lines_at(position, area).map_or(0, |lines| lines.len());
            if rows > area.rows {
                return last.min(position + 1);
            }
        }
        0
    }

    pub fn draw(&self, grid: &mut Grid, area: Rect, regions: &mut Regions<Target>) -> ListShown {
        let list = self.list;
        if area.rows == 0 {
            return ListShown::default();
        }
        if list.count() == 0 {
            let words = self.brush.locale.text("list.no_match");
            grid.put(area.x, area.y, area.right(), words, Role::Muted);
            return ListShown::default();
        }
        let last_top = self.top_above(list.count() - 1, area);
        let first_top = self.top_above(list.position, area);
        let mut shown = ListShown {
            top: list.top.min(last_top).clamp(first_top, list.position),
            ..ListShown::default()
        };
        let mut left = area;
        for position in shown.top.. {
            let Some(lines) = self.lines_at(position, area) else {
                break;
            };
            let place = left.split_top(lines.len());
            grid.put_lines(place, &lines, 0);
            regions.add(place, Target::Entry(position));
            if position == list.position && self.has_focus {
                grid.focus = Some((place.x, place.y));
            }
            if place.rows < lines.len() {
                shown.has_more_below = position > list.position || position + 1 < list.count();
                shown.is_cut = position == list.position;
                break;
            }
        }
        shown
    }
}
