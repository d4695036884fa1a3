//! The banner, the title and the tab bar.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Painter;
use super::layout::PageRows;
use super::memo::Rows;
use crate::dialog::{Hit, Region};
use crate::screen::{CellRow, Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Layout, Line, clean_head, one_line};

/// Between two tabs.
const GAP: usize = 1;
const LONGEST_TITLE: usize = 500;
const MOST_BANNER_ROWS: usize = 2;

/// A letter with a space on either side, and the gap.
const NARROWEST_TAB: usize = 3 + GAP;

/// All that the header's look depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct HeaderInputs {
    /// Those of the banner, the title, the tabs and the rule.
    rows: [usize; 4],
    banner: Option<String>,
    slot: usize,
    tab_count: usize,
    /// The tabs that are near enough to show, with their marks.
    marks: Vec<(usize, Option<&'static str>)>,
}

/// The header as it was drawn.
#[derive(Debug)]
pub(super) struct Header {
    rows: Vec<CellRow>,
    regions: Vec<Region>,
}

impl Rows for PageRows {}

impl Rows for Header {
    fn row_count(&self) -> usize {
        self.rows.len()
    }
}

/// The neighbouring tabs that the bar has room for.
struct ShownTabs {
    /// A place among the dialog's tabs.
    first: usize,
    labels: VecDeque<Line>,
}

impl ShownTabs {
    fn end(&self) -> usize {
        self.first + self.labels.len()
    }
}

impl Painter<'_> {
    fn title(&mut self) -> Option<Arc<Layout>> {
        let form = self.dialog.form();
        let title = match (&form.title, form.questions.as_slice()) {
            (Some(title), _) => title,
            // With one question there is no tab bar, so a header of its own stands in for a title.
            (None, [only]) => only.header.given()?,
            (None, _) => return None,
        };
        let markdown = || one_line(&clean_head(title, LONGEST_TITLE));
        // Wide enough that it is cut rather than wrapped.
        Some(self.documents.title(2 * LONGEST_TITLE, markdown))
    }

    pub(super) fn has_tab_bar(&self) -> bool {
        let form = self.dialog.form();
        !form.questions.is_empty() && !form.is_one_question()
    }

    fn tab_count(&self) -> usize {
        self.dialog.shown_tabs().len()
    }

    fn tab_at(&self, slot: usize) -> usize {
        self.dialog.shown_tabs()[slot]
    }

    /// A header row is `tabs`, also when it holds only the title. `title` is a second row, above it.
    pub(super) fn header_needs(&mut self) -> PageRows {
        let banner = self.dialog.banner.clone();
        *self
            .memos
            .header_needs
            .get_or(banner, || self.measure_header())
    }

    fn measure_header(&mut self) -> PageRows {
        let title = self.title();
        let tabs = usize::from(self.has_tab_bar() || title.is_some());
        let is_apart =
            self.has_tab_bar() && title.is_some_and(|title| !self.bar_fits_beside(&title));
        PageRows {
            banner: self.banner(MOST_BANNER_ROWS).len(),
            title: usize::from(is_apart),
            tabs,
            rule: tabs,
            ..PageRows::default()
        }
    }

    fn banner(&self, rows: usize) -> Vec<Line> {
        let Some(text) = &self.dialog.banner else {
            return Vec::new();
        };
        let size = Size {
            cols: self.inner_cols(),
            rows,
        };
        self.wrapped(Line::default(), text, Role::Note, size)
    }

    /// The width of these tabs, if they fit in `room` columns.
    fn width_of(&self, tabs: impl Iterator<Item = usize>, room: usize) -> Option<usize> {
        let mut used = 0;
        for tab in tabs {
            used += self.tab_label(tab).width() + GAP;
            if used > room + GAP {
                return None;
            }
        }
        Some(used - GAP)
    }

    /// The width of the bar, if it needs no scrolling.
    fn bar_width(&self) -> Option<usize> {
        let tabs = self.dialog.shown_tabs().iter().copied();
        self.width_of(tabs, self.inner_cols())
    }

    /// Follow-ups that are hidden count too, so that the title stays put when they come.
    fn bar_fits_beside(&self, title: &Layout) -> bool {
        let all_tabs = 0..=self.dialog.form().questions.len();
        let room = self.inner_cols().saturating_sub(title.widest + 2);
        self.width_of(all_tabs, room).is_some()
    }

    fn tab_label(&self, tab: usize) -> Line {
        let name = match self.dialog.form().questions.get(tab) {
            Some(question) => one_line(&clean_head(question.header.as_str(), 40)),
            None => one_line(self.locale.text("tab.review")),
        };
        let name = self.shorten(&name, self.cols().saturating_sub(8).clamp(1, 28));
        self.tab_chip(&name, self.tab_mark(tab), tab == self.dialog.tab())
    }

    /// How far a question is answered. Review has no mark.
    fn tab_mark(&self, tab: usize) -> Option<&'static str> {
        let question = self.dialog.form().questions.get(tab)?;
        let entry = &self.dialog.sheet().entries[tab];
        let mark = if !entry.is_sound(question) {
            self.glyphs.separator
        } else if entry.is_defaulted(question) {
            self.glyphs.defaulted
        } else {
            self.glyphs.answered
        };
        // ASCII's separator would read as a border between tabs.
        Some(if mark == "|" { "-" } else { mark })
    }

    pub(super) fn tab_chip(&self, name: &str, mark: Option<&str>, is_active: bool) -> Line {
        let ink = |idle: Role| Ink::from(if is_active { Role::ActiveTab } else { idle });
        let mut chip = Line::styled(" ", ink(Role::Text));
        if let Some(mark) = mark {
            let role = if mark == self.glyphs.answered {
                Role::Chosen
            } else {
                Role::Muted
            };
            chip.push(mark, ink(role));
            chip.push(" ", ink(Role::Text));
        }
        chip.then(name, ink(Role::Text)).then(" ", ink(Role::Text))
    }

    /// Draws a tab at column `x` of the bar, where it can be clicked. Returns the column behind it.
    pub(super) fn put_tab(&mut self, bar: Rect, x: usize, tab: usize, chip: &Line) -> usize {
        let end = self.grid.put_line(x, bar.y, bar.right(), chip, 0);
        let area = Rect {
            x,
            cols: end - x,
            ..bar
        };
        self.measures.add_region(area, Hit::Tab(tab));
        end
    }

    /// Draws the header rows, which are the frame's first, and takes them off `area`.
    pub(super) fn header(&mut self, rows: &PageRows, area: &mut Rect) {
        let place = area.split_top(rows.banner + rows.title + rows.tabs + rows.rule);
        let header = self.memos.headers.get_or(self.header_inputs(rows), || {
            self.draw_header(rows, place);
            Header {
                rows: self.grid.rows()[..place.rows].to_vec(),
                regions: std::mem::take(&mut self.measures.regions),
            }
        });
        for (y, row) in header.rows.iter().enumerate() {
            self.grid.set_row(y, row);
        }
        self.measures.regions.extend(&header.regions);
    }

    fn header_inputs(&self, rows: &PageRows) -> HeaderInputs {
        let slot = self.dialog.tab_slot();
        let reach = if self.has_tab_bar() {
            self.cols() / NARROWEST_TAB
        } else {
            0
        };
        let near = slot.saturating_sub(reach)..self.tab_count().min(slot + reach + 1);
        let near = self.dialog.shown_tabs()[near].iter();
        HeaderInputs {
            rows: [rows.banner, rows.title, rows.tabs, rows.rule],
            banner: self.dialog.banner.clone(),
            slot,
            tab_count: self.tab_count(),
            marks: near.map(|&tab| (tab, self.tab_mark(tab))).collect(),
        }
    }

    fn draw_header(&mut self, rows: &PageRows, mut area: Rect) {
        let banner_area = area.split_top(rows.banner).inset(self.margin());
        let title_row = area.split_top(rows.title).inset(self.margin());
        let mut bar = area.split_top(rows.tabs).inset(self.margin());
        let rule = area.split_top(rows.rule).inset(self.margin());
        let banner = self.banner(rows.banner);
        self.grid.put_lines(banner_area, &banner, 0);
        if let Some(title) = self.title() {
            if !self.has_tab_bar() {
                self.put_title(bar, &title);
            } else if self.bar_fits_beside(&title)
                && let Some(cols) = self.bar_width()
            {
                self.put_title(bar, &title);
                bar = Rect {
                    x: bar.right() - cols,
                    cols,
                    ..bar
                };
            } else {
                self.put_title(title_row, &title);
            }
        }
        if self.has_tab_bar() && bar.rows > 0 {
            self.tab_bar(bar);
        }
        self.rule(rule);
    }

    fn put_title(&mut self, area: Rect, title: &Layout) {
        if area.rows > 0
            && let Some(row) = title.rows.first()
        {
            self.put_cut(area, &row.line, self.glyphs.ellipsis);
        }
    }

    /// Draws which question of how many this is at the end of the bar, and takes its columns off.
    fn tab_counter(&mut self, bar: &mut Rect) {
        let count = self.dialog.applying().len();
        if self.is_narrow() || self.dialog.is_on_review() {
            return;
        }
        let counter = format!("{}/{count}", self.dialog.tab_slot() + 1);
        let x = bar.right() - counter.len();
        self.grid.put(x, bar.y, bar.right(), &counter, Role::Muted);
        bar.cols -= counter.len() + GAP;
    }

    fn tab_bar(&mut self, mut area: Rect) {
        let scrolls = self.bar_width().is_none() && area.cols > 8;
        if scrolls {
            self.tab_counter(&mut area);
        }
        let room = area.inset(usize::from(scrolls));
        let shown = self.tabs_within(room.cols);
        let mut x = room.x;
        for (slot, label) in (shown.first..).zip(&shown.labels) {
            x = self.put_tab(room, x, self.tab_at(slot), label) + GAP;
        }
        if scrolls && shown.first > 0 {
            self.grid
                .put(area.x, area.y, area.right(), self.glyphs.left, Role::Key);
        }
        if scrolls && shown.end() < self.tab_count() {
            self.grid.put(
                room.right(),
                area.y,
                area.right(),
                self.glyphs.right,
                Role::Key,
            );
        }
    }

    /// The active tab, and as many of its neighbours as fit, taken from either side in turn.
    fn tabs_within(&self, cols: usize) -> ShownTabs {
        let active = self.tab_label(self.dialog.tab());
        let mut used = active.width();
        let mut shown = ShownTabs {
            first: self.dialog.tab_slot(),
            labels: VecDeque::from([active]),
        };
        loop {
            let count = shown.labels.len();
            if shown.end() < self.tab_count() {
                let label = self.tab_label(self.tab_at(shown.end()));
                if used + GAP + label.width() <= cols {
                    used += GAP + label.width();
                    shown.labels.push_back(label);
                }
            }
            if shown.first > 0 {
                let label = self.tab_label(self.tab_at(shown.first - 1));
                if used + GAP + label.width() <= cols {
                    used += GAP + label.width();
                    shown.labels.push_front(label);
                    shown.first -= 1;
                }
            }
            if shown.labels.len() == count {
                return shown;
            }
        }
    }
}
