//! The banner, the title and the tab bar.

use std::collections::VecDeque;
use std::sync::Arc;

use super::state::FormState;
use crate::render::{CellRow, Rect, Size};
use crate::style::Role;
use crate::text::{Layout, Line, clean_head, one_line};
use crate::view::{Brush, Canvas, Memo, PageRows, Regions, RowCount};

/// Between two tabs.
const GAP: usize = 1;
const LONGEST_TITLE: usize = 500;
const MOST_BANNER_ROWS: usize = 2;

/// A letter with a space on either side, and the gap.
const NARROWEST_TAB: usize = 3 + GAP;

/// All that the header's look depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
struct HeaderInputs {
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
pub struct DrawnHeader {
    rows: Vec<CellRow>,
    pub tabs: Regions<usize>,
}

impl RowCount for DrawnHeader {
    fn row_count(&self) -> usize {
        self.rows.len()
    }
}

/// All that a tab's look depends on.
#[derive(Debug, PartialEq, Eq, Hash)]
struct TabInputs {
    tab: usize,
    mark: Option<&'static str>,
    is_active: bool,
}

#[derive(Debug)]
struct TabLabel {
    line: Line,
    cols: usize,
}

impl RowCount for TabLabel {}

/// The neighbouring tabs that the bar has room for.
struct ShownTabs {
    /// A place among the dialog's tabs.
    first: usize,
    labels: VecDeque<Arc<TabLabel>>,
}

impl ShownTabs {
    fn end(&self) -> usize {
        self.first + self.labels.len()
    }
}

#[derive(Debug)]
pub struct HeaderMemos {
    /// By the banner.
    needs: Memo<Option<String>, PageRows>,
    headers: Memo<HeaderInputs, DrawnHeader>,
    labels: Memo<TabInputs, TabLabel>,
}

impl HeaderMemos {
    pub fn new(screen_rows: usize) -> Self {
        Self {
            needs: Memo::new(screen_rows),
            headers: Memo::new(screen_rows),
            labels: Memo::new(screen_rows),
        }
    }
}

pub struct HeaderPainter<'a> {
    pub brush: Brush<'a>,
    pub state: &'a FormState,
    pub memos: &'a HeaderMemos,
}

impl HeaderPainter<'_> {
    fn title(&self, canvas: &mut Canvas<'_>) -> Option<Arc<Layout>> {
        let form = &self.state.form;
        let title = match (&form.title, form.questions.as_slice()) {
            (Some(title), _) => title,
            // With one question there is no tab bar, so a header of its own stands in for a title.
            (None, [only]) => only.header.given()?,
            (None, _) => return None,
        };
        let text = || one_line(&clean_head(title, LONGEST_TITLE));
        // Wide enough that it is cut rather than wrapped.
        Some(
            canvas
                .documents
                .title(2 * LONGEST_TITLE, form.title_markup(), text),
        )
    }

    fn tab_count(&self) -> usize {
        self.state.tabs.shown().len()
    }

    fn tab_at(&self, slot: usize) -> usize {
        self.state.tabs.shown()[slot]
    }

    /// A header row is `tabs`, also when it holds only the title. `title` is a second row, above it.
    pub fn needs(&self, canvas: &mut Canvas<'_>) -> PageRows {
        let banner = self.state.banner.clone();
        *self
            .memos
            .needs
            .get_or(banner, || self.measure_header(canvas))
    }

    fn measure_header(&self, canvas: &mut Canvas<'_>) -> PageRows {
        let title = self.title(canvas);
        let tabs = usize::from(self.state.has_tab_bar() || title.is_some());
        let is_apart =
            self.state.has_tab_bar() && title.is_some_and(|title| !self.bar_fits_beside(&title));
        PageRows {
            banner: self.banner(MOST_BANNER_ROWS).len(),
            title: usize::from(is_apart),
            tabs,
            rule: tabs,
            ..PageRows::default()
        }
    }

    fn banner(&self, rows: usize) -> Vec<Line> {
        let Some(text) = &self.state.banner else {
            return Vec::new();
        };
        let size = Size {
            cols: self.brush.inner_cols(),
            rows,
        };
        self.brush.wrapped(Line::default(), text, Role::Note, size)
    }

    /// The width of these tabs, if they fit in `room` columns.
    fn width_of(&self, tabs: impl Iterator<Item = usize>, room: usize) -> Option<usize> {
        let mut used = 0;
        for tab in tabs {
            used += self.tab_label(tab).cols + GAP;
            if used > room + GAP {
                return None;
            }
        }
        Some(used - GAP)
    }

    /// The width of the bar, if it needs no scrolling.
    fn bar_width(&self) -> Option<usize> {
        let tabs = self.state.tabs.shown().iter().copied();
        self.width_of(tabs, self.brush.inner_cols())
    }

    /// Follow-ups that are hidden count too, so that the title stays put when they come.
    fn bar_fits_beside(&self, title: &Layout) -> bool {
        let all_tabs = 0..=self.state.form.questions.len();
        let room = self.brush.inner_cols().saturating_sub(title.widest + 2);
        self.width_of(all_tabs, room).is_some()
    }

    fn tab_label(&self, tab: usize) -> Arc<TabLabel> {
        let mark = self.tab_mark(tab);
        let is_active = tab == self.state.tab();
        let inputs = TabInputs {
            tab,
            mark,
            is_active,
        };
        self.memos.labels.get_or(inputs, || {
            let line = self.brush.tab_chip(&self.tab_name(tab), mark, is_active);
            TabLabel {
                cols: line.width(),
                line,
            }
        })
    }

    fn tab_name(&self, tab: usize) -> String {
        let name = match self.state.form.questions.get(tab) {
            Some(question) => one_line(&clean_head(question.header.as_str(), 40)),
            None => one_line(self.brush.locale.text("tab.review")),
        };
        self.brush
            .shorten(&name, self.brush.cols().saturating_sub(8).clamp(1, 28))
    }

    /// How far a question is answered. Review has no mark.
    fn tab_mark(&self, tab: usize) -> Option<&'static str> {
        let question = self.state.form.questions.get(tab)?;
        let entry = &self.state.sheet.entries[tab];
        let mark = if !entry.is_sound(question) {
            self.brush.glyphs.separator
        } else if entry.is_defaulted(question) {
            self.brush.glyphs.defaulted
        } else {
            self.brush.glyphs.answered
        };
        // ASCII's separator would read as a border between tabs.
        Some(if mark == "|" { "-" } else { mark })
    }

    /// Draws the header rows, which are the frame's first, and takes them off `area`.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        rows: &PageRows,
        area: &mut Rect,
    ) -> Arc<DrawnHeader> {
        let place = area.split_top(rows.banner + rows.title + rows.tabs + rows.rule);
        let header = self.memos.headers.get_or(self.header_inputs(rows), || {
            let tabs = self.draw_header(canvas, rows, place);
            DrawnHeader {
                rows: canvas.grid.rows()[..place.rows].to_vec(),
                tabs,
            }
        });
        for (y, row) in header.rows.iter().enumerate() {
            canvas.grid.set_row(y, row);
        }
        header
    }

    fn header_inputs(&self, rows: &PageRows) -> HeaderInputs {
        let slot = self.state.tabs.slot_of(self.state.tab());
        let reach = if self.state.has_tab_bar() {
            self.brush.cols() / NARROWEST_TAB
        } else {
            0
        };
        let near = slot.saturating_sub(reach)..self.tab_count().min(slot + reach + 1);
        let near = self.state.tabs.shown()[near].iter();
        HeaderInputs {
            rows: [rows.banner, rows.title, rows.tabs, rows.rule],
            banner: self.state.banner.clone(),
            slot,
            tab_count: self.tab_count(),
            marks: near.map(|&tab| (tab, self.tab_mark(tab))).collect(),
        }
    }

    fn draw_header(
        &self,
        canvas: &mut Canvas<'_>,
        rows: &PageRows,
        mut area: Rect,
    ) -> Regions<usize> {
        let banner_area = area.split_top(rows.banner).inset(self.brush.margin());
        let title_row = area.split_top(rows.title).inset(self.brush.margin());
        let mut bar = area.split_top(rows.tabs).inset(self.brush.margin());
        let rule = area.split_top(rows.rule).inset(self.brush.margin());
        let banner = self.banner(rows.banner);
        canvas.grid.put_lines(banner_area, &banner, 0);
        if let Some(title) = self.title(canvas) {
            if !self.state.has_tab_bar() {
                self.put_title(canvas, bar, &title);
            } else if self.bar_fits_beside(&title)
                && let Some(cols) = self.bar_width()
            {
                self.put_title(canvas, bar, &title);
                bar = Rect {
                    x: bar.right() - cols,
                    cols,
                    ..bar
                };
            } else {
                self.put_title(canvas, title_row, &title);
            }
        }
        canvas.rule(rule);
        if self.state.has_tab_bar() && bar.rows > 0 {
            self.tab_bar(canvas, bar)
        } else {
            Regions::default()
        }
    }

    fn put_title(&self, canvas: &mut Canvas<'_>, area: Rect, title: &Layout) {
        if area.rows > 0
            && let Some(row) = title.rows.first()
        {
            canvas.put_cut(area, &row.line, self.brush.glyphs.ellipsis);
        }
    }

    /// Draws which question of how many this is at the end of the bar, and takes its columns off.
    fn tab_counter(&self, canvas: &mut Canvas<'_>, bar: &mut Rect) {
        let count = self.state.applying().len();
        if self.brush.is_narrow() || self.state.is_on_review() {
            return;
        }
        let counter = format!("{}/{count}", self.state.tabs.slot_of(self.state.tab()) + 1);
        let x = bar.right() - counter.len();
        canvas
            .grid
            .put(x, bar.y, bar.right(), &counter, Role::Muted);
        bar.cols -= counter.len() + GAP;
    }

    fn tab_bar(&self, canvas: &mut Canvas<'_>, mut area: Rect) -> Regions<usize> {
        let scrolls = self.bar_width().is_none() && area.cols > 8;
        if scrolls {
            self.tab_counter(canvas, &mut area);
        }
        let room = area.inset(usize::from(scrolls));
        let shown = self.tabs_within(room.cols);
        let mut regions = Regions::default();
        let mut x = room.x;
        for (slot, label) in (shown.first..).zip(&shown.labels) {
            let place = canvas.put_tab(room, x, &label.line);
            regions.add(place, self.tab_at(slot));
            x = place.right() + GAP;
        }
        if scrolls && shown.first > 0 {
            canvas.grid.put(
                area.x,
                area.y,
                area.right(),
                self.brush.glyphs.left,
                Role::Key,
            );
        }
        if scrolls && shown.end() < self.tab_count() {
            canvas.grid.put(
                room.right(),
                area.y,
                area.right(),
                self.brush.glyphs.right,
                Role::Key,
            );
        }
        regions
    }

    /// The active tab, and as many of its neighbours as fit, taken from either side in turn.
    fn tabs_within(&self, cols: usize) -> ShownTabs {
        let active = self.tab_label(self.state.tab());
        let mut used = active.cols;
        let mut shown = ShownTabs {
            first: self.state.tabs.slot_of(self.state.tab()),
            labels: VecDeque::from([active]),
        };
        loop {
            let count = shown.labels.len();
            if shown.end() < self.tab_count() {
                let label = self.tab_label(self.tab_at(shown.end()));
                if used + GAP + label.cols <= cols {
                    used += GAP + label.cols;
                    shown.labels.push_back(label);
                }
            }
            if shown.first > 0 {
                let label = self.tab_label(self.tab_at(shown.first - 1));
                if used + GAP + label.cols <= cols {
                    used += GAP + label.cols;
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
