//! A question's list: the room that it needs, and the rows that are on screen.

use super::draw_row::{ListPainter, RowSlot, decode_head};
use crate::answers::{Row, Target};
use crate::dialog::form::field::text_columns;
use crate::dialog::form::filter::Filter;
use crate::dialog::form::state::Mode;
use crate::form::Kind;
use crate::render::{Rect, Size};
use crate::style::{Attrs, Ink, Role};
use crate::text::{Line, fit, width};
use crate::view::{Anchor, Canvas, Item, ListMeasures, ListWindow, Status, Thrift};

/// With this many rows, a list that scrolls still shows every description.
const ROOMY_LIST: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Descriptions {
    Shown,
    Hidden,
}

/// The most rows that an option's description may take.
struct DescriptionRows {
    focused: usize,
    others: usize,
}

pub const HEADER_INK: Ink = Ink::PLAIN.with(Attrs::BOLD).with(Attrs::DIM);

impl ListPainter<'_> {
    pub fn list_header_rows(&self, tab: usize) -> usize {
        self.state.form.questions[tab].list.header.len()
    }

    /// Takes the top of `area`, but leaves the options at least half. Returns whether any of the header is cut off.
    fn list_header(&self, canvas: &mut Canvas<'_>, area: &mut Rect) -> bool {
        let tab = self.state.tab();
        let header = &self.state.form.questions[tab].list.header;
        if header.is_empty() {
            return false;
        }
        let size = Size {
            cols: area.cols,
            rows: area.rows,
        };
        let place = area.split_top(header.len().min(area.rows / 2));
        let indent = self.lead(tab, Row::Own, false).width();
        let mut item = Item::default();
        for line in &header[..place.rows] {
            let styled = |bytes: &[u8]| self.styled_label(tab, bytes, HEADER_INK, size);
            let mut lead = Line::spaces(indent);
            let label = self.move_value_to_lead(&mut lead, line.as_bytes(), tab, size, styled);
            item.add_cut(lead, &styled(label), size.cols, self.brush.glyphs);
        }
        canvas.grid.put_lines(place, &item.lines, 0);
        item.is_cut || place.rows < header.len()
    }

    /// The rows of a question, whatever the filter; `None` if the screen could not hold them.
    fn all_rows(&self, tab: usize) -> Option<impl Iterator<Item = Row>> {
        let question = &self.state.form.questions[tab];
        let count = question.options.len();
        if count > self.brush.space.size.rows {
            return None;
        }
        let own = question.takes_text().then_some(Row::Own);
        let is_multi = self.state.sheet.entries[tab].kind() == Kind::Multi;
        let next = (is_multi && !self.state.is_for_script()).then_some(Row::Next);
        Some((0..count).map(Row::Option).chain(own).chain(next))
    }

    pub fn list_rows(&self, tab: usize, cols: usize, descriptions: Descriptions) -> usize {
        let size = Size {
            cols,
            ..self.brush.space.size
        };
        if self.is_open(tab, Target::QuestionNote) {
            return self
                .field
                .note_field(Target::QuestionNote, size)
                .lines
                .len();
        }
        let Some(all) = self.all_rows(tab) else {
            return self.brush.more_rows_than_fit();
        };
        let description_rows = match descriptions {
            Descriptions::Shown => size.rows,
            Descriptions::Hidden => 0,
        };
        let slot = RowSlot {
            tab,
            is_focused: false,
            size,
            description_rows,
        };
        let mut total = 0;
        for row in all {
            total += self.row_item(row, slot).lines.len();
            if total > size.rows {
                return self.brush.more_rows_than_fit();
            }
        }
        total.max(1)
    }

    /// The columns that the list would need so that nothing wraps.
    pub fn list_width(&self, tab: usize) -> usize {
        let Some(all) = self.all_rows(tab) else {
            return self.brush.cols();
        };
        let mut widest = 0;
        for row in all {
            if let Row::Option(index) = row {
                widest = widest.max(self.option_width(tab, index));
            }
        }
        widest + self.lead(tab, Row::Own, false).width()
    }

    fn option_width(&self, tab: usize, index: usize) -> usize {
        let question = &self.state.form.questions[tab];
        let choice = question.options.get(index);
        let one_row = Size {
            cols: self.brush.cols(),
            rows: 1,
        };
        let measure = |bytes: &[u8]| width(fit(&decode_head(bytes, one_row), one_row.cols));
        let mut label = measure(choice.label);
        if question.recommends(index) {
            label += 1 + width(self.brush.locale.text("row.recommended"));
        }
        label.max(measure(choice.description))
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, mut area: Rect) -> (ListMeasures, Status) {
        let header_is_cut = self.list_header(canvas, &mut area);
        let (measures, mut status) = self.list_window(canvas, area);
        status.has_more_to_read |= header_is_cut;
        (measures, status)
    }

    fn list_window(&self, canvas: &mut Canvas<'_>, area: Rect) -> (ListMeasures, Status) {
        let tab = self.state.tab();
        let size = Size {
            cols: area.cols,
            rows: area.rows,
        };

        if self.state.mode == Mode::Edit(Target::QuestionNote) {
            let window = ListWindow::single(size.rows, || {
                self.field.note_field(Target::QuestionNote, size)
            });
            canvas.window(&window, area, true);
            let measures = ListMeasures {
                top: self.rows.list.place(self.state).top,
                ..ListMeasures::default()
            };
            return (measures, Status::default());
        }
        let descriptions = self.description_rows(tab, size);
        let focus = self.rows.focus_position();
        let count = self.rows.row_count();
        let build = |position| {
            let is_focused = position == focus;
            let description_rows = if is_focused {
                descriptions.focused
            } else {
                descriptions.others
            };
            let row = self.rows.row(position).unwrap_or(Row::Next);
            self.row_item(
                row,
                RowSlot {
                    tab,
                    is_focused,
                    size,
                    description_rows,
                },
            )
        };
        let top = self.rows.list.place(self.state).top;
        let mut window = ListWindow::new(count, focus, top, size.rows, build);
        if self.brush.thrift == Thrift::HeldKey && window.top != top {
            // The focus goes to the far edge, so that the next keys move only the pointer.
            let item = if window.top > top {
                focus
            } else {
                focus.saturating_sub(size.rows)
            };
            window = ListWindow::new(count, focus, Anchor { item, line: 0 }, size.rows, build);
        }
        let measures = canvas.window(&window, area, true);

        if count == 0 {
            let key = if self.may_get_more_options() {
                "list.waiting"
            } else {
                "list.no_match"
            };
            canvas.grid.put(
                area.x,
                area.y,
                area.right(),
                self.brush.locale.text(key),
                Role::Muted,
            );
        }
        let arrow = self.brush.glyphs.more(window.more_above, window.more_below);
        let status = Status {
            arrow,
            position: self.list_position(arrow.is_some()),
            has_more_to_read: window.focus_is_cut(),
            hides_title: false,
        };
        (measures, status)
    }

    /// When rows run short only the focused option keeps its description, and only in part.
    fn description_rows(&self, tab: usize, size: Size) -> DescriptionRows {
        let for_all = |rows| DescriptionRows {
            focused: rows,
            others: rows,
        };
        if self.list_rows(tab, size.cols, Descriptions::Shown) <= size.rows {
            for_all(size.rows)
        } else if size.rows >= ROOMY_LIST {
            for_all(size.rows / 3)
        } else if self.brush.lean {
            for_all(0)
        } else {
            let labels = self.list_rows(tab, size.cols, Descriptions::Hidden);
            let spare = size.rows.saturating_sub(labels);
            DescriptionRows {
                focused: spare.max(size.rows / 3),
                others: 0,
            }
        }
    }

    /// Of a list that is too short for every description, the rows that stay empty wherever the focus is.
    pub fn unused_list_rows(&self, tab: usize, size: Size) -> usize {
        if size.rows >= ROOMY_LIST {
            return 0;
        }
        let Some(all) = self.all_rows(tab) else {
            return 0;
        };
        let height = |row, description_rows| {
            let slot = RowSlot {
                tab,
                is_focused: false,
                size: Size {
                    cols: size.cols,
                    ..self.brush.space.size
                },
                description_rows,
            };
            self.row_item(row, slot).lines.len()
        };
        let mut labels = 0;
        let mut longest_description = 0;
        for row in all {
            let label = height(row, 0);
            let description = height(row, self.brush.space.size.rows).saturating_sub(label);
            labels += label;
            longest_description = longest_description.max(description);
        }
        size.rows.saturating_sub(labels + longest_description)
    }

    fn may_get_more_options(&self) -> bool {
        self.state.is_streaming() || self.rows.has_work()
    }

    /// Such as `3 ticked · 12/1000`.
    fn list_position(&self, scrolls: bool) -> String {
        let place = self.place_among_options(scrolls);
        let ticked = match self.state.current() {
            Some((_, entry)) if entry.kind() == Kind::Multi => entry.selection().len(),
            _ => 0,
        };
        let may_hide_ticks = scrolls || self.rows.list.filter.is_some();
        if ticked == 0 || !may_hide_ticks || self.brush.cols() < 50 {
            return place;
        }
        let ticked = self.brush.locale.count("list.ticked", ticked);
        if place.is_empty() {
            return ticked;
        }
        format!("{ticked} {} {place}", self.brush.glyphs.separator)
    }

    /// Such as `12/1000`, or how many match the filter. Empty where that would tell nothing.
    fn place_among_options(&self, scrolls: bool) -> String {
        let count = self.rows.option_count();
        let plus = if self.may_get_more_options() { "+" } else { "" };
        let is_filtered = self.rows.list.filter.is_some();
        let is_fuzzy = self.rows.list.filter.as_ref().is_some_and(Filter::is_fuzzy);
        if is_filtered && self.brush.is_narrow() {
            let about = if is_fuzzy { "~" } else { "" };
            format!("{about}{count}{plus}")
        } else if is_fuzzy {
            self.brush.locale.count("list.similar", count) + plus
        } else if is_filtered {
            self.brush.locale.count("list.matches", count) + plus
        } else if (scrolls || self.state.is_streaming())
            && count > 0
            && self.brush.is_adorned()
            && !self.brush.is_narrow()
        {
            let number = count.min(self.rows.focus_position() + 1);
            format!("{number}/{count}{plus}")
        } else {
            String::new()
        }
    }

    /// The columns that an open editor wraps at.
    pub fn field_columns(&self, target: Target, cols: usize) -> usize {
        let own = || self.lead(self.state.tab(), Row::Own, true).width();
        let lead = match target {
            Target::Own => own(),
            Target::OptionNote(_) if !self.brush.is_narrow() => own() + 2,
            _ => 2,
        };
        text_columns(cols, lead)
    }
}
