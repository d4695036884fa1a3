//! Draws a box. It has no border and no background, which are most of what whiptail sends.

use super::draw_list::{ListPainter, ListShown};
use super::layout::{BoxAreas, BoxRows};
use super::passage::Passage;
use super::request::{BoxRequest, ListKind};
use super::state::{Body, Button, OpenBox, Part, Target};
use crate::config::Context;
use crate::dialog::editor::Editor;
use crate::input::{Action, Code, Key};
use crate::render::{Rect, Size};
use crate::style::Role;
use crate::text::{Line, clusters, width};
use crate::view::{Brush, Canvas, Footer, Hint, HintText, Regions, Status};

/// What whiptail's border and its margins take of a box's width.
const BORDER_COLS: usize = 4;
/// A text wraps here, unless the script has asked for a wider box.
const WIDEST_PROSE: usize = 76;
/// Enough for a field, a bar or the hints.
const NARROWEST_BOX: usize = 36;
const BUTTON_GAP: usize = 2;
const MOST_FIELD_ROWS: usize = 4;

fn title_line(title: &str, margin: usize) -> Line {
    let padding = " ".repeat(margin);
    Line::styled(&format!("{padding}{title}{padding}"), Role::ActiveTab)
}

/// All of an infobox, which stays on screen as any other output does.
pub fn infobox_lines(request: &BoxRequest, cols: usize) -> Vec<Line> {
    let title = Line::styled(&request.title, Role::Title);
    let text = Line::styled(request.text.trim_end(), Role::Text);
    let backtitle = Line::styled(&request.backtitle, Role::Muted);
    let parts = [backtitle, title, text];
    let filled = parts.iter().filter(|part| !part.is_empty());
    filled.flat_map(|part| part.wrapped(cols)).collect()
}

fn hint<'a>(brush: Brush<'a>, key: Key, word: &'static str) -> HintText<'a> {
    Hint::new(Context::List, Action::Confirm, word).worded(brush, key)
}

fn buttons_width(buttons: &[Button]) -> usize {
    let widths = buttons.iter().map(|button| width(&button.label) + 2);
    widths.sum::<usize>() + BUTTON_GAP * buttons.len().saturating_sub(1)
}

/// The room for a field's text: behind the pointer, and before a last column for the cursor.
fn field_cols(brush: Brush<'_>, cols: usize) -> usize {
    cols.saturating_sub(brush.pointer(false).width() + 1).max(1)
}

fn draw_field(canvas: &mut Canvas<'_>, area: Rect, editor: &Editor, has_focus: bool) {
    let pointer = canvas.brush.pointer(true);
    let pointer = if has_focus {
        pointer
    } else {
        pointer.restyled(|_| Role::Muted.into())
    };
    let x = canvas
        .grid
        .put_line(area.x, area.y, area.right(), &pointer, 0);
    let excerpt = editor.excerpt(field_cols(canvas.brush, area.cols), area.rows);
    for (y, row) in (area.y..).zip(&excerpt.rows) {
        canvas.grid.put(x, y, area.right(), row, Role::Text);
    }
    if has_focus {
        canvas.grid.cursor = Some((x + excerpt.cursor_col, area.y + excerpt.cursor_row));
    }
}

/// A mark for each letter of a secret, with the cursor in the same place.
fn masked(brush: Brush<'_>, editor: &Editor) -> Editor {
    let mut masked = Editor::with_text(&brush.mask(editor.text(), usize::MAX));
    let behind_cursor = &editor.text()[editor.before_cursor().len()..];
    for _ in clusters(behind_cursor) {
        masked.apply_unwrapped(Action::Left);
    }
    masked
}

fn draw_gauge(canvas: &mut Canvas<'_>, mut area: Rect, percent: usize) {
    let number = Line::styled(&format!("{percent:>3}%"), Role::Text);
    canvas.put_at_right(&mut area, &number);
    let done = Rect {
        cols: area.cols * percent / 100,
        ..area
    };
    canvas
        .grid
        .fill(area, canvas.brush.glyphs.horizontal, Role::Border);
    canvas.grid.fill(done, canvas.brush.glyphs.bar, Role::Key);
}

/// A gauge reads no keys, so its text can't be scrolled.
fn mark_as_cut(canvas: &mut Canvas<'_>, text: Rect) {
    let mut last_row = Rect {
        y: text.y + text.rows.saturating_sub(1),
        rows: 1,
        ..text
    };
    let ellipsis = Line::styled(canvas.brush.glyphs.ellipsis, Role::Muted);
    canvas.put_at_right(&mut last_row, &ellipsis);
}

fn draw_reader(canvas: &mut Canvas<'_>, reader: &mut Passage) {
    let page = canvas.full_page(1);
    reader.draw(canvas.grid, page.body);
    let footer = Footer {
        area: page.footer,
        hints: Vec::new(),
        status: Status::with_position(canvas.brush.scroll_position(reader.extent)),
    };
    if let Some(area) = canvas.put_status(&footer, &[]) {
        let back = hint(canvas.brush, Key::plain(Code::Esc), "hint.back");
        let row = canvas.hint_row(area, &[back]);
        canvas.put_hint_row(area, &row);
    }
}

impl OpenBox {
    pub(super) fn draw(&mut self, canvas: &mut Canvas<'_>, notice: &[Line]) {
        self.regions = Regions::default();
        if let Some(reader) = &mut self.reader {
            return draw_reader(canvas, reader);
        }
        let brush = canvas.brush;
        let space = brush.space;
        let cols = self.cols(brush);
        let needs = self.needs(brush, cols, notice.len());
        let is_filtering = self.list().is_some_and(|list| list.filtering.is_some());
        let rows = needs.within(space.size.rows, self.focus, is_filtering);
        let size = Size {
            cols,
            rows: rows.total().max(self.taken.rows).clamp(1, space.size.rows),
        };
        self.taken = size;
        let areas = rows.place(self.start_frame(canvas, size));

        self.draw_titles(canvas, &areas);
        self.text.draw(canvas.grid, areas.text);
        if self.buttons.is_empty() && self.text.extent.is_clipped() {
            mark_as_cut(canvas, areas.text);
        }
        if self.focus == Part::Text {
            canvas.grid.focus = Some((areas.text.x, areas.text.y));
        }
        let shown = self.draw_body(canvas, areas.body);
        self.draw_buttons(canvas, areas.buttons);
        if notice.is_empty() {
            self.draw_footer(canvas, &areas, shown);
        } else {
            let across = canvas.grid.area().inset(brush.margin());
            let area = Rect {
                y: areas.footer.y,
                rows: areas.footer.rows,
                ..across
            };
            canvas.grid.put_lines(area, notice, 0);
        }
    }

    fn list_painter<'a>(&'a self, brush: Brush<'a>) -> Option<ListPainter<'a>> {
        Some(ListPainter {
            brush,
            list: self.list()?,
            has_focus: self.focus == Part::Body,
        })
    }

    /// The script's width is the least. The box grows where that would wrap or cut what the screen has room for.
    fn cols(&self, brush: Brush<'_>) -> usize {
        let painter = self.list_painter(brush);
        let wanted = [
            self.wanted_cols.unwrap_or(0).saturating_sub(BORDER_COLS),
            self.text.widest().min(WIDEST_PROSE),
            title_line(&self.title, brush.margin()).width(),
            width(&self.backtitle),
            painter.map_or(0, |painter| painter.wanted_cols()),
            buttons_width(&self.buttons),
            self.taken.cols,
        ];
        let cols = wanted.into_iter().fold(NARROWEST_BOX, usize::max);
        cols.min(brush.inner_cols())
    }

    fn needs(&mut self, brush: Brush<'_>, cols: usize, notice_rows: usize) -> BoxRows {
        let body = match &self.body {
            Body::Nothing => 0,
            Body::Gauge { .. } => 1,
            Body::Field { editor, .. } => {
                let excerpt = editor.excerpt(field_cols(brush, cols), MOST_FIELD_ROWS);
                excerpt.rows.len()
            }
            Body::List(_) => {
                let painter = self.list_painter(brush);
                painter.map_or(0, |painter| painter.wanted_rows(cols))
            }
        };
        let has_buttons = usize::from(!self.buttons.is_empty());
        BoxRows {
            backtitle: usize::from(!self.backtitle.is_empty()),
            title: usize::from(!self.title.is_empty()),
            text: self.text.wrap_to(cols),
            body,
            buttons: has_buttons,
            footer: notice_rows.max(has_buttons),
            gap: 1,
        }
    }

    /// Returns the box's place: under the cursor if it fits there, or else in the middle of a screen of its own.
    fn start_frame(&self, canvas: &mut Canvas<'_>, size: Size) -> Rect {
        let space = canvas.brush.space;
        let top_left = Rect {
            x: canvas.brush.margin(),
            y: 0,
            cols: size.cols,
            rows: size.rows,
        };
        if size.rows <= space.inline_rows {
            canvas.start(size.rows);
            return top_left;
        }
        canvas.start(space.size.rows);
        if self.is_top_left {
            return top_left;
        }
        Rect {
            x: (space.size.cols - size.cols) / 2,
            y: (space.size.rows - size.rows) / 2,
            ..top_left
        }
    }

    fn draw_titles(&self, canvas: &mut Canvas<'_>, areas: &BoxAreas) {
        let ellipsis = canvas.brush.glyphs.ellipsis;
        if areas.backtitle.rows > 0 {
            let line = Line::styled(&self.backtitle, Role::Muted);
            canvas.put_cut(areas.backtitle, &line, ellipsis);
        }
        if areas.title.rows > 0 {
            let line = title_line(&self.title, canvas.brush.margin());
            canvas.put_cut(areas.title, &line, ellipsis);
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas<'_>, area: Rect) -> ListShown {
        let has_focus = self.focus == Part::Body;
        match &mut self.body {
            _ if area.rows == 0 => {}
            Body::Nothing => {}
            Body::Gauge { percent } => draw_gauge(canvas, area, *percent),
            Body::Field { editor, is_secret } => {
                self.regions.add(area, Target::Part(Part::Body));
                if *is_secret {
                    draw_field(canvas, area, &masked(canvas.brush, editor), has_focus);
                } else {
                    draw_field(canvas, area, editor, has_focus);
                }
            }
            Body::List(list) => {
                let painter = ListPainter {
                    brush: canvas.brush,
                    list,
                    has_focus,
                };
                let shown = painter.draw(canvas.grid, area, &mut self.regions);
                list.top = shown.top;
                return shown;
            }
        }
        ListShown::default()
    }

    fn draw_buttons(&mut self, canvas: &mut Canvas<'_>, area: Rect) {
        if area.rows == 0 {
            return;
        }
        let is_crowded = buttons_width(&self.buttons) > area.cols;
        let gap = if is_crowded { 0 } else { BUTTON_GAP };
        let mut x = area.x;
        for (number, button) in self.buttons.iter().enumerate() {
            let later = &self.buttons[number + 1..];
            let kept = buttons_width(later).min(area.cols / 2);
            let room = area.right().saturating_sub(x + kept + 2);
            let label = canvas.brush.shorten(&button.label, room);
            let role = if button.part == self.focus {
                canvas.grid.focus = Some((x, area.y));
                Role::ActiveTab
            } else {
                Role::Text
            };
            let place = canvas.put_tab(area, x, &Line::styled(&format!("<{label}>"), role));
            self.regions.add(place, Target::Part(button.part));
            x = (place.right() + gap).min(area.right());
        }
    }

    /// Whether the reader would show more.
    fn is_cut(&self, brush: Brush<'_>, areas: &BoxAreas, shown: ListShown) -> bool {
        let hides = |text_cols: usize, area: Rect| text_cols > area.cols * area.rows;
        let title_cols = match self.title.as_str() {
            "" => 0,
            title => width(title) + brush.margin(),
        };
        self.text.extent.is_clipped()
            || shown.is_cut
            || hides(title_cols, areas.title)
            || hides(width(&self.backtitle), areas.backtitle)
            || hides(buttons_width(&self.buttons), areas.buttons)
    }

    /// It names only the keys that somebody who knows whiptail's look could miss.
    fn draw_footer(&self, canvas: &mut Canvas<'_>, areas: &BoxAreas, shown: ListShown) {
        let mut area = areas.footer;
        if area.rows == 0 {
            return;
        }
        let brush = canvas.brush;
        let list_arrow = brush.glyphs.more(shown.top > 0, shown.has_more_below);
        let arrow = match self.focus {
            Part::Text => brush.arrow(self.text.extent),
            _ => list_arrow.or(brush.arrow(self.text.extent)),
        };
        if let Some(arrow) = arrow {
            canvas.put_at_right(&mut area, &Line::styled(arrow, Role::Key));
        }
        if let Some(filter) = self.list().and_then(|list| list.filter()) {
            filter.draw(canvas, area, 0);
            return;
        }
        let mut hints = Vec::new();
        if self.focus == Part::Text {
            hints.push(hint(brush, Key::plain(Code::Tab), "hint.next"));
        }
        if self.is_cut(brush, areas, shown) {
            hints.push(hint(brush, Key::ctrl('r'), "hint.read"));
        }
        if self.list().is_some_and(|list| list.kind != ListKind::Menu) {
            hints.push(hint(brush, Key::plain(Code::Char(' ')), "hint.tick"));
        }
        if list_arrow.is_some() {
            hints.push(hint(brush, Key::plain(Code::Char('/')), "hint.filter"));
        }
        if brush.config.settings.footer_hints {
            let row = canvas.hint_row(area, &hints);
            canvas.put_hint_row(area, &row);
        }
    }
}
