//! The title and the tab bar.

use std::rc::Rc;

use super::Painter;
use super::documents::Which;
use super::layout::Rows;
use crate::dialog::Hit;
use crate::screen::Rect;
use crate::style::{Ink, Role};
use crate::text::{Document, Layout, Line, clean_head, fit, one_line, width};

/// Between two tabs.
const GAP: usize = 1;

impl Painter<'_> {
    fn title(&mut self) -> Option<Rc<Layout>> {
        let form = self.dialog.form();
        // With one question there is no tab bar, so a header of its own stands in for a title.
        let header = form
            .questions
            .first()
            .map(|question| question.header.as_str());
        let title = form
            .title
            .as_deref()
            .or(header.filter(|header| form.questions.len() == 1 && *header != "Q1"))?;
        let parse = |glyphs| {
            Document::markdown(
                &one_line(&clean_head(title, 500)),
                Role::Title.into(),
                glyphs,
            )
        };
        Some(self.documents.laid(Which::Title, 1000, parse))
    }

    fn has_tab_bar(&self) -> bool {
        self.dialog.form().questions.len() > 1
    }

    /// A header row is `tabs`, also when it holds only the title. `title` is a second row, above it.
    pub(super) fn header_needs(&mut self) -> Rows {
        let title = self.title().map(|title| title.widest);
        let tabs = usize::from(self.has_tab_bar() || title.is_some());
        let apart =
            self.has_tab_bar() && title.is_some_and(|title| self.bar_width(title + 2).is_none());
        Rows {
            banner: self.banner(2).len(),
            title: usize::from(apart),
            tabs,
            rule: tabs,
            ..Rows::default()
        }
    }

    fn banner(&self, rows: usize) -> Vec<Line> {
        let (mut item, size) = (
            super::window::Item::default(),
            (self.cols() - 2 * self.margin(), rows),
        );
        self.dialog.banner.iter().for_each(|text| {
            item.add_text(
                Line::default(),
                text,
                Role::Note.into(),
                size,
                self.glyphs.ellipsis,
            );
        });
        item.lines
    }

    /// The width of all tabs, if they fit beside `taken` columns.
    fn bar_width(&self, taken: usize) -> Option<usize> {
        let room = self.cols().checked_sub(2 * self.margin() + taken)? + GAP;
        let fits = |used: usize, tab: usize| {
            Some(used + self.tab_label(tab).width() + GAP).filter(|used| *used <= room)
        };
        Some((0..=self.dialog.form().questions.len()).try_fold(0, fits)? - GAP)
    }

    fn tab_label(&self, tab: usize) -> Line {
        let (name, mark) = match self.dialog.form().questions.get(tab) {
            Some(question) => {
                let entry = &self.dialog.sheet().entries[tab];
                let mark = if !entry.is_sound(question) {
                    self.glyphs.separator
                } else if entry.is_defaulted(question) {
                    self.glyphs.defaulted
                } else {
                    self.glyphs.answered
                };
                (clean_head(&question.header, 40), Some(mark))
            }
            None => (self.locale.text("tab.review").into(), None),
        };
        let mark = mark.map(|mark| if mark == "|" { "-" } else { mark });
        self.tab_chip(
            &self.shorten(
                &one_line(&name),
                (self.cols().saturating_sub(8)).clamp(1, 28),
            ),
            mark,
            tab == self.dialog.tab(),
        )
    }

    pub(super) fn tab_chip(&self, name: &str, mark: Option<&str>, is_active: bool) -> Line {
        let ink = |idle: Role| Ink::from(if is_active { Role::ActiveTab } else { idle });
        let mut chip = Line::styled(" ", ink(Role::Text));
        if let Some(mark) = mark {
            chip.push(
                mark,
                ink(if mark == self.glyphs.answered {
                    Role::Chosen
                } else {
                    Role::Muted
                }),
            );
            chip.push(" ", ink(Role::Text));
        }
        chip.then(name, ink(Role::Text)).then(" ", ink(Role::Text))
    }

    pub(super) fn shorten(&self, text: &str, columns: usize) -> String {
        match fit(text, columns) {
            whole if whole.len() == text.len() => whole.to_owned(),
            _ => [
                fit(
                    text,
                    columns.saturating_sub(width(self.glyphs.ellipsis)).max(1),
                ),
                self.glyphs.ellipsis,
            ]
            .concat(),
        }
    }

    /// Draws the header rows, and takes them off `area`.
    pub(super) fn header(&mut self, rows: &Rows, area: &mut Rect) {
        let banner = self.banner(rows.banner);
        self.grid
            .put_lines(area.split_top(rows.banner).inset(self.margin()), &banner, 0);
        let [title_row, mut bar, rule] = [rows.title, rows.tabs, rows.rule]
            .map(|rows| area.split_top(rows).inset(self.margin()));
        if let Some(title) = self.title() {
            let beside = self
                .bar_width(title.widest + 2)
                .filter(|_| self.has_tab_bar());
            let place = if beside.is_some() || !self.has_tab_bar() {
                bar
            } else {
                title_row
            };
            title
                .rows
                .iter()
                .take(place.rows)
                .for_each(|line| self.put_cut(place, line, self.glyphs.ellipsis));
            if let Some(width) = beside {
                bar = Rect {
                    x: bar.right() - width,
                    cols: width,
                    ..bar
                };
            }
        }
        if self.has_tab_bar() && bar.rows > 0 {
            self.tab_bar(bar);
        }
        self.rule(rule);
    }

    pub(super) fn rule(&mut self, area: Rect) {
        if area.rows > 0 && !self.lean {
            self.grid.fill(
                area.x,
                area.y,
                area.right(),
                self.glyphs.horizontal,
                Role::Border,
            );
        }
    }

    /// Draws one line, with `mark` at its end if it doesn't fit.
    pub(super) fn put_cut(&mut self, area: Rect, line: &Line, mark: &str) {
        self.grid.put_line(area.x, area.y, area.right(), line, 0);
        let text = line.text().trim_end();
        if fit(text, area.cols).len() < text.len() && area.cols > width(mark) {
            self.grid.put(
                area.right() - width(mark),
                area.y,
                area.right(),
                mark,
                Role::Muted,
            );
        }
    }

    /// Shows the active tab, and as many of its neighbours as fit.
    fn tab_bar(&mut self, area: Rect) {
        let (active, count) = (self.dialog.tab(), self.dialog.form().questions.len() + 1);
        let scrolls = self.bar_width(0).is_none() && area.cols > 8;
        let room = area.inset(usize::from(scrolls));
        let mut shown = std::collections::VecDeque::from([(active, self.tab_label(active))]);
        let (mut used, mut grew) = (shown[0].1.width(), true);
        while std::mem::take(&mut grew) {
            let (before, after) = (
                shown[0].0.checked_sub(1),
                Some(shown[shown.len() - 1].0 + 1).filter(|tab| *tab < count),
            );
            for tab in [after, before].into_iter().flatten() {
                let label = self.tab_label(tab);
                if used + GAP + label.width() <= room.cols {
                    (used, grew) = (used + GAP + label.width(), true);
                    shown.insert(if tab < active { 0 } else { shown.len() }, (tab, label));
                }
            }
        }
        let mut x = room.x;
        for (tab, label) in &shown {
            let end = self.grid.put_line(x, area.y, room.right(), label, 0);
            self.measures.hits.push((
                Rect {
                    x,
                    cols: end - x,
                    ..area
                },
                Hit::Tab(*tab),
            ));
            x = end + GAP;
        }
        if scrolls && shown[0].0 > 0 {
            self.grid
                .put(area.x, area.y, area.right(), self.glyphs.left, Role::Key);
        }
        if scrolls && shown[shown.len() - 1].0 + 1 < count {
            self.grid.put(
                room.right(),
                area.y,
                area.right(),
                self.glyphs.right,
                Role::Key,
            );
        }
    }
}
