//! A question's rows: options, the answer of one's own, and Next.

use super::Painter;
use super::footer::Status;
use super::layout::ENDLESS;
use super::window::{Item, Window};
use crate::dialog::{Anchor, Hit, Mode, Row, Target};
use crate::form::Kind;
use crate::screen::Rect;
use crate::style::{Ink, Role};
use crate::text::{Line, fit, width};

/// With this many rows, a list that scrolls still shows every description.
const ROOMY_LIST: usize = 9;
/// The rows of a draft that stay in view while browsing.
const DRAFT_ROWS: usize = 3;

/// How much room one item may take.
#[derive(Clone, Copy)]
struct Room {
    cols: usize,
    rows: usize,
    description_rows: usize,
}

/// Decodes no more of the bytes than the room could show.
fn head(bytes: &[u8], room: Room) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&bytes[..bytes.len().min(room.cols * room.rows * 16 + 512)])
}

impl Painter<'_> {
    /// The pointer and its gap. On the narrowest screens text matters more.
    pub(super) fn pointer(&self, is_focused: bool) -> Line {
        let mut lead = Line::default();
        if self.cols() > 1 {
            let ink = if is_focused && !self.lean {
                Role::Focus
            } else {
                Role::Text
            };
            lead.push(if is_focused { self.glyphs.pointer } else { " " }, ink);
            lead.pad(self.margin());
        }
        lead
    }

    pub(super) fn focus_ink(&self, is_focused: bool, idle: Role) -> Ink {
        if is_focused && !self.lean {
            Role::Focus
        } else {
            idle
        }
        .into()
    }

    pub(super) fn note_lead(&self, indent: usize) -> Line {
        Line::spaces(indent)
            .then(self.glyphs.note, Role::Note)
            .then(" ", Role::Text)
    }

    /// Pointer, digit and tick box.
    fn lead(&self, tab: usize, row: Row, is_focused: bool) -> Line {
        let (mut lead, entry) = (self.pointer(is_focused), &self.dialog.sheet().entries[tab]);
        if entry.kind == Kind::Text || self.cols() < 10 {
            return lead;
        }
        match row {
            _ if self.is_narrow() || !self.dialog.is_numbered(tab) => {}
            Row::Option(index @ 0..9) if self.dialog.filter().is_none() => {
                lead.push(&"123456789"[index..=index], Role::Muted);
                lead.pad(1);
            }
            _ => lead.pad(2),
        }
        let is_on = match row {
            Row::Option(index) => entry.ticks.contains(index),
            Row::Own => entry.text().is_some(),
            Row::Next => return lead,
        };
        let (on, off) = if entry.kind == Kind::Multi {
            ("[x]", "[ ]")
        } else {
            (self.glyphs.radio_on, self.glyphs.radio_off)
        };
        match is_on {
            true => lead.push(on, Role::Chosen),
            false if self.lean && entry.kind == Kind::Single => lead.pad(width(off)),
            false => lead.push(off, if self.lean { Role::Text } else { Role::Muted }),
        }
        lead.then(" ", Role::Text)
    }

    fn item(&self, tab: usize, row: Row, is_focused: bool, room: Room) -> Item {
        let mut item = Item {
            hit: Some(Hit::Row(row)),
            ..Item::default()
        };
        let lead = self.lead(tab, row, is_focused);
        let is_open =
            |target: Target| tab == self.dialog.tab() && self.dialog.mode() == Mode::Edit(target);
        match row {
            Row::Option(index) if is_open(Target::OptionNote(index)) => {
                let indent = if self.is_narrow() { 0 } else { lead.width() };
                if room.rows > 1 {
                    self.add_option(
                        &mut item,
                        tab,
                        index,
                        lead,
                        Room {
                            rows: room.rows.div_ceil(3),
                            description_rows: 0,
                            ..room
                        },
                    );
                }
                self.add_field(
                    &mut item,
                    self.note_lead(indent),
                    Target::OptionNote(index),
                    room.cols,
                    room.rows,
                );
            }
            Row::Option(index) => self.add_option(&mut item, tab, index, lead, room),
            Row::Own if is_open(Target::Own) => {
                self.add_field(&mut item, lead, Target::Own, room.cols, room.rows);
            }
            Row::Own => self.add_draft(&mut item, tab, lead, is_focused, room),
            Row::Next => {
                let entry = &self.dialog.sheet().entries[tab];
                let mut line = lead.then(
                    self.locale.text("row.next"),
                    self.focus_ink(is_focused, Role::Text),
                );
                if entry.none_of_these {
                    line.push(
                        &format!(" ({})", self.locale.text("answer.none")),
                        Role::Chosen,
                    );
                }
                item.lines.push(line);
            }
        }
        item
    }

    fn add_option(&self, item: &mut Item, tab: usize, index: usize, lead: Line, room: Room) {
        let (question, entry) = (
            &self.dialog.form().questions[tab],
            &self.dialog.sheet().entries[tab],
        );
        let (choice, indent, ellipsis) = (
            question.options.get(index),
            lead.width(),
            self.glyphs.ellipsis,
        );
        let is_focused = lead.text().starts_with(self.glyphs.pointer) || self.cols() == 1;
        let ink = self.focus_ink(is_focused, Role::Text);
        item.add_text(
            lead,
            &head(choice.label, room),
            ink,
            (room.cols, room.rows),
            ellipsis,
        );
        let note = entry
            .option_notes
            .get(&index)
            .and_then(|note| note.filled());
        if question.recommends(index) && !choice.label_recommends() {
            self.add_mark(
                item,
                self.locale.text("row.recommended"),
                Role::Recommended,
                indent,
                room,
            );
        }
        if self.dialog.mode() == Mode::Edit(Target::OptionNote(index)) && tab == self.dialog.tab() {
            return;
        }
        let spare = |item: &Item| room.rows - item.lines.len();
        if note.is_some() && (spare(item) == 0 || room.description_rows == 0) {
            self.add_mark(item, self.glyphs.note, Role::Note, indent, room);
        }
        if !choice.description.is_empty() {
            let rows = room
                .description_rows
                .min(spare(item).saturating_sub(usize::from(note.is_some())));
            item.add_text(
                Line::spaces(indent),
                &head(choice.description, room),
                Role::Muted.into(),
                (room.cols, rows),
                ellipsis,
            );
        }
        if let Some(note) = note {
            let rows = spare(item).min(room.description_rows).min(2);
            item.add_text(
                self.note_lead(indent),
                note,
                Role::Note.into(),
                (room.cols, rows),
                ellipsis,
            );
        }
    }

    /// Puts a mark behind the label, or on a row of its own.
    fn add_mark(&self, item: &mut Item, mark: &str, role: Role, indent: usize, room: Room) {
        let has_spare_row = item.lines.len() < room.rows;
        match item.lines.last_mut() {
            Some(last) if last.width() + 1 + width(mark) <= room.cols => {
                last.pad(1);
                last.push(mark, role);
            }
            _ if has_spare_row => item.lines.push(
                Line::spaces(indent.min(room.cols.saturating_sub(width(mark)))).then(mark, role),
            ),
            _ => item.is_cut = true,
        }
    }

    fn add_draft(&self, item: &mut Item, tab: usize, lead: Line, is_focused: bool, room: Room) {
        let (question, entry) = (
            &self.dialog.form().questions[tab],
            &self.dialog.sheet().entries[tab],
        );
        let size = (room.cols, room.rows.min(DRAFT_ROWS));
        let (text, idle) = match entry.own.filled() {
            Some(text) if question.secret => (self.mask(text, room.cols).into(), Role::Text),
            Some(text) => (
                std::borrow::Cow::from(text),
                if entry.text().is_some() {
                    Role::Text
                } else {
                    Role::Muted
                },
            ),
            None => (self.placeholder(tab).into(), Role::Muted),
        };
        item.add_text(
            lead,
            &text,
            self.focus_ink(is_focused, idle),
            size,
            self.glyphs.ellipsis,
        );
    }

    /// The rows of a question, whatever the filter; `None` if no screen could hold them.
    fn all_rows(&self, tab: usize) -> Option<impl Iterator<Item = Row>> {
        let question = &self.dialog.form().questions[tab];
        let own = question.takes_text().then_some(Row::Own);
        let next = (self.dialog.sheet().entries[tab].kind == Kind::Multi).then_some(Row::Next);
        let count = question.options.len();
        (count <= self.space.size.rows).then(|| (0..count).map(Row::Option).chain(own).chain(next))
    }

    pub(super) fn list_rows(&self, tab: usize, cols: usize, with_descriptions: bool) -> usize {
        let rows = self.space.size.rows;
        if tab == self.dialog.tab() && self.dialog.mode() == Mode::Edit(Target::QuestionNote) {
            return self
                .note_field(Target::QuestionNote, cols, rows)
                .lines
                .len();
        }
        let Some(all) = self.all_rows(tab) else {
            return ENDLESS;
        };
        let room = Room {
            cols,
            rows,
            description_rows: if with_descriptions { rows } else { 0 },
        };
        let mut total = 0;
        for row in all {
            total += self.item(tab, row, false, room).lines.len();
            if total > rows {
                return ENDLESS;
            }
        }
        total.max(1)
    }

    /// The columns that the list would need so that nothing wraps.
    pub(super) fn list_width(&self, tab: usize) -> usize {
        let (question, cols) = (&self.dialog.form().questions[tab], self.cols());
        let room = Room {
            cols,
            rows: 1,
            description_rows: 0,
        };
        let measure = |bytes: &[u8]| width(fit(&head(bytes, room), cols));
        let widths = self.all_rows(tab).map(|rows| {
            rows.map(|row| match row {
                Row::Option(index) => {
                    let mark = if question.recommends(index) {
                        1 + width(self.locale.text("row.recommended"))
                    } else {
                        0
                    };
                    let choice = question.options.get(index);
                    (measure(choice.label) + mark).max(measure(choice.description))
                }
                _ => 0,
            })
        });
        widths.and_then(Iterator::max).map_or(cols, |widest| {
            widest + self.lead(tab, Row::Own, false).width()
        })
    }

    pub(super) fn list(&mut self, area: Rect) -> Status {
        let (dialog, tab, Rect { cols, rows, .. }) = (self.dialog, self.dialog.tab(), area);
        self.measures.list_top = dialog.place().top;
        if let Mode::Edit(target) = dialog.mode() {
            self.measures.editor_columns = self.field_columns(target, cols);
        }
        if dialog.mode() == Mode::Edit(Target::QuestionNote) {
            let window = Window::new(1, 0, Anchor::default(), rows, |_| {
                self.note_field(Target::QuestionNote, cols, rows)
            });
            self.window(&window, area, true);
            return Status::default();
        }
        // When rows run short only the focused option keeps its description, and only in part.
        let (idle_rows, focused_rows) = match () {
            () if self.list_rows(tab, cols, true) <= rows => (rows, rows),
            () if rows >= ROOMY_LIST => (rows / 3, rows / 3),
            () if self.lean => (0, 0),
            () => (
                0,
                rows.saturating_sub(self.list_rows(tab, cols, false))
                    .max(rows / 3),
            ),
        };
        let (focus, count) = (dialog.focus_position(), dialog.row_count());
        let window = Window::new(count, focus, dialog.place().top, rows, |position| {
            let description_rows = if position == focus {
                focused_rows
            } else {
                idle_rows
            };
            let row = dialog.row(position).unwrap_or(Row::Next);
            self.item(
                tab,
                row,
                position == focus,
                Room {
                    cols,
                    rows,
                    description_rows,
                },
            )
        });
        self.measures.visible = self.window(&window, area, true);
        self.measures.list_top = window.top;
        if count == 0 {
            let key = if dialog.is_streaming() || dialog.has_work() {
                "list.waiting"
            } else {
                "list.no_match"
            };
            self.grid.put(
                area.x,
                area.y,
                area.right(),
                self.locale.text(key),
                Role::Muted,
            );
        }
        let arrow = self.glyphs.more(window.more_above, window.more_below);
        Status {
            arrow,
            position: self.list_position(arrow.is_some()),
            has_more_to_read: window.focus_is_cut(),
        }
    }

    /// Such as `3 ticked · 12/1000`.
    fn list_position(&self, scrolls: bool) -> String {
        let (dialog, mut parts) = (self.dialog, Vec::new());
        let (count, busy) = (
            dialog.option_count(),
            if dialog.is_streaming() || dialog.has_work() {
                "+"
            } else {
                ""
            },
        );
        let ticked = dialog
            .current()
            .filter(|(_, entry)| entry.kind == Kind::Multi)
            .map_or(0, |(_, entry)| entry.ticks.len());
        if ticked > 0 && (scrolls || dialog.filter().is_some()) && self.cols() >= 50 {
            parts.push(self.locale.count("list.ticked", ticked));
        }
        if dialog.filter().is_some() && self.is_narrow() {
            parts.push(format!("{count}{busy}"));
        } else if dialog.filter().is_some() {
            parts.push(self.locale.count("list.matches", count) + busy);
        } else if (scrolls || dialog.is_streaming()) && count > 0 && !self.lean && !self.is_narrow()
        {
            parts.push(format!(
                "{}/{count}{busy}",
                count.min(dialog.focus_position() + 1)
            ));
        }
        parts.join(&format!(" {} ", self.glyphs.separator))
    }

    /// The columns that an open editor wraps at.
    fn field_columns(&self, target: Target, cols: usize) -> usize {
        let own = self.lead(self.dialog.tab(), Row::Own, true).width();
        let lead = match target {
            Target::Own => own,
            Target::OptionNote(_) if !self.is_narrow() => own + 2,
            _ => 2,
        };
        super::field::text_columns(cols, lead)
    }
}
