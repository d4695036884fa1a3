//! The Review tab: every answer, the blanks by name, and the ways to end.

use super::Painter;
use super::footer::Status;
use super::layout::{ENDLESS, Rows};
use super::window::{Item, Window};
use super::words::{answer_words, error_words};
use crate::config::Context;
use crate::dialog::{Anchor, Ending, Hit, Mode, ReviewRow, Target};
use crate::input::Action;
use crate::screen::Rect;
use crate::style::{Attrs, Ink, Role};
use crate::text::{Line, clean_head, one_line, width};

/// No one text takes more rows than this, so that a long answer can't hide the later ones.
const TEXT_ROWS: usize = 4;

impl Painter<'_> {
    /// What an answer goes by: its header, unless that was made up.
    fn review_name(&self, position: usize) -> String {
        let Some(question) = self.dialog.form().questions.get(position) else {
            return self.locale.text("review.note").to_owned();
        };
        let is_made_up = question.header == format!("Q{}", position + 1);
        one_line(&clean_head(
            if is_made_up {
                &question.prompt
            } else {
                &question.header
            },
            self.cols(),
        ))
    }

    /// The width of the column of names; `None` where names stand above their answers.
    fn name_cols(&self) -> Option<usize> {
        let (count, most) = (self.dialog.reviewed_count(), self.cols() * 2 / 5);
        let widest = if count <= self.space.size.rows {
            (0..count)
                .map(|position| width(&self.review_name(position)))
                .max()
                .unwrap_or(0)
        } else {
            most * 2 / 3
        };
        (!self.is_narrow() && (widest <= most || self.cols() >= 60)).then_some(widest.min(most))
    }

    fn review_item(
        &self,
        position: usize,
        name_cols: Option<usize>,
        cols: usize,
        rows: usize,
    ) -> Item {
        let (row, sheet, ellipsis) = (
            self.dialog.review_row(position),
            self.dialog.sheet(),
            self.glyphs.ellipsis,
        );
        let (is_focused, entry) = (
            row == self.dialog.review_focus(),
            sheet.entries.get(position),
        );
        let mut item = Item {
            hit: Some(Hit::Review(row)),
            ..Item::default()
        };
        let mut lead = self.pointer(is_focused);
        match entry.zip(self.dialog.form().questions.get(position)) {
            Some((entry, question)) if !entry.is_sound(question) => lead.push("?", Role::Warning),
            Some((entry, question)) if entry.is_defaulted(question) => {
                lead.push(self.glyphs.defaulted, Role::Muted);
            }
            Some(_) => lead.push(self.glyphs.answered, Role::Chosen),
            None => lead.push(self.glyphs.note, Role::Note),
        }
        lead.pad(1);
        let start = lead.width();
        let name = self.shorten(
            &self.review_name(position),
            name_cols.unwrap_or(cols.saturating_sub(start)),
        );
        let is_beside = name_cols.is_some() || rows == 1;
        let ink = if is_focused && !self.lean {
            Role::Focus.into()
        } else {
            Ink::PLAIN.with(Attrs::BOLD)
        };
        lead.push(
            &if name_cols.is_none() && rows == 1 {
                self.shorten(&name, cols / 3)
            } else {
                name
            },
            ink,
        );
        let indent = if is_beside {
            name_cols.map_or(lead.width() + 1, |name_cols| start + name_cols + 2)
        } else {
            start
        };
        lead.pad(indent.saturating_sub(lead.width()));
        let mut lead = Some(lead);
        item.lines.extend(lead.take_if(|_| !is_beside));
        let room = cols.saturating_sub(indent).max(1);
        let mut add = |text: &str, role: Role| {
            let size = (cols, rows.saturating_sub(item.lines.len()).min(TEXT_ROWS));
            item.add_text(
                lead.take().unwrap_or_else(|| Line::spaces(indent)),
                text,
                role.into(),
                size,
                ellipsis,
            );
        };
        let Some((question, entry)) = self.dialog.form().questions.get(position).zip(entry) else {
            add(sheet.note.text(), Role::Note);
            return item;
        };
        let words = answer_words(self.locale, question, entry, room * 2);
        if entry.is_defaulted(question) && entry.check(question).is_ok() {
            let answer = match entry.text() {
                Some(text) if question.secret => self.mask(text, room.min(8)),
                Some(text) => clean_head(text, room * TEXT_ROWS).into_owned(),
                None => words.clone(),
            };
            add(
                &self.locale.fill("answer.default", &[("answer", &answer)]),
                Role::Muted,
            );
        } else {
            if !words.is_empty() {
                add(
                    &words,
                    if entry.is_answered() {
                        Role::Text
                    } else if question.required {
                        Role::Warning
                    } else {
                        Role::Muted
                    },
                );
            }
            match (entry.own.filled(), entry.text().is_some()) {
                (Some(text), true) if question.secret => {
                    add(&self.mask(text, room.min(8)), Role::Text);
                }
                (Some(text), true) => add(text, Role::Text),
                (Some(_), false) => add(self.locale.text("review.draft"), Role::Muted),
                (None, _) => {}
            }
        }
        entry
            .check(question)
            .err()
            .iter()
            .for_each(|error| add(&error_words(self.locale, error), Role::Error));
        let mark = self.glyphs.note;
        entry.note.filled().iter().for_each(|note| {
            add(
                &format!("{mark} {}", clean_head(note, room * TEXT_ROWS)),
                Role::Note,
            );
        });
        for (index, note) in entry.notes().take(rows + 1) {
            let label = self.shorten(&one_line(&question.options.get(index).label()), room / 2);
            add(
                &format!("{mark} {label}: {}", clean_head(note, room * TEXT_ROWS)),
                Role::Note,
            );
        }
        item
    }

    fn review_needs(&mut self) -> Rows {
        let (cols, rows, count) = (
            self.cols() - self.margin(),
            self.space.size.rows,
            self.dialog.reviewed_count(),
        );
        let name_cols = self.name_cols();
        let measure = |position| {
            self.review_item(position, name_cols, cols, rows)
                .lines
                .len()
        };
        let answers = if count > rows {
            ENDLESS
        } else {
            (0..count).map(measure).sum()
        };
        let endings = match self.dialog.mode() {
            Mode::Edit(Target::FormNote) => self
                .note_field(Target::FormNote, cols, rows)
                .lines
                .len()
                .max(3),
            _ => self.dialog.endings().len(),
        };
        // The answers take the prompt's place, and the endings the list's.
        Rows {
            prompt: answers,
            gap: 1,
            note: 1,
            list: endings,
            foot_gap: 1,
            footer: 1,
            ..self.header_needs()
        }
    }

    pub(super) fn review_rows(&mut self) -> usize {
        let is_side_trip =
            self.dialog.form().questions.len() == 1 && self.dialog.current().is_some();
        if is_side_trip {
            0
        } else {
            self.review_needs().total()
        }
    }

    pub(super) fn review(&mut self) {
        let (dialog, mut area) = (self.dialog, self.grid.area());
        let (blanks, mut needs) = (self.blanks(), self.review_needs());
        let (count, position, is_editing) = (
            dialog.reviewed_count(),
            dialog.review_position(),
            dialog.mode() != Mode::Browse,
        );
        needs.note = usize::from(blanks.is_some());
        if area.rows < 9.min(needs.total() - needs.foot_gap) && !is_editing {
            needs.list = 1;
        }
        let (mut rows, notice) = self.share_rows(needs);
        if rows.prompt == 0 && position < count {
            std::mem::swap(&mut rows.prompt, &mut rows.list);
        }
        self.header(&rows, &mut area);
        let body = |area: Rect| Rect {
            x: self.margin(),
            cols: self.cols() - self.margin(),
            ..area
        };
        let [answers, _, blank_row, endings, _] =
            [rows.prompt, rows.gap, rows.note, rows.list, rows.foot_gap]
                .map(|rows| body(area.split_top(rows)));
        let (name_cols, top) = (self.name_cols(), dialog.place().top);
        let focus = if position < count {
            position
        } else {
            top.item.min(count - 1)
        };
        let item_rows = if needs.prompt <= answers.rows {
            answers.rows
        } else {
            answers.rows.div_ceil(2).min(2 * TEXT_ROWS)
        };
        let window = Window::new(count, focus, top, answers.rows, |at| {
            self.review_item(at, name_cols, answers.cols, item_rows.max(1))
        });
        self.measures.visible = self.window(&window, answers, position < count);
        self.measures.list_top = window.top;
        if let Some(blanks) = blanks.filter(|_| blank_row.rows > 0) {
            self.put_cut(
                blank_row,
                &Line::styled(&blanks, Role::Warning),
                self.glyphs.ellipsis,
            );
        }
        self.endings(endings, position.checked_sub(count));
        let review = Context::Review;
        let hints = if is_editing {
            self.editor_hints(Context::Note)
        } else {
            self.hints(&[
                (
                    true,
                    review,
                    Action::Confirm,
                    if position < count {
                        "hint.change"
                    } else {
                        "hint.confirm"
                    },
                    1,
                ),
                (true, review, Action::PreviousTab, "hint.back", 4),
                (
                    dialog.features().notes,
                    review,
                    Action::FormNote,
                    "hint.note",
                    3,
                ),
                (window.focus_is_cut(), review, Action::Read, "hint.read", 2),
                (true, Context::Global, Action::Collapse, "hint.hide", 5),
                (true, Context::Global, Action::Settings, "hint.keys", 0),
            ])
        };
        let arrow = self.glyphs.more(
            window.more_above,
            window.more_below || endings.rows < dialog.endings().len(),
        );
        self.footer(
            area,
            &notice,
            &hints,
            Status {
                arrow,
                ..Status::default()
            },
        );
    }

    /// Names the required questions that are blank.
    fn blanks(&self) -> Option<String> {
        let pairs = self
            .dialog
            .form()
            .questions
            .iter()
            .zip(&self.dialog.sheet().entries);
        let blank = pairs
            .enumerate()
            .filter(|(_, (question, entry))| question.required && !entry.is_answered());
        let names: Vec<String> = blank
            .take(self.cols() / 3 + 1)
            .map(|(position, _)| self.shorten(&self.review_name(position), 24))
            .collect();
        (!names.is_empty()).then(|| {
            self.locale
                .fill("review.blanks", &[("names", &names.join(", "))])
        })
    }

    fn endings(&mut self, area: Rect, focus: Option<usize>) {
        let endings = self.dialog.endings();
        let window = if self.dialog.mode() == Mode::Edit(Target::FormNote) {
            self.measures.editor_columns = super::field::text_columns(area.cols, 2);
            Window::new(1, 0, Anchor::default(), area.rows, |_| {
                self.note_field(Target::FormNote, area.cols, area.rows)
            })
        } else {
            Window::new(
                endings.len(),
                focus.unwrap_or(0),
                Anchor::default(),
                area.rows,
                |at| self.ending(endings[at], focus == Some(at)),
            )
        };
        self.window(&window, area, focus.is_some());
    }

    fn ending(&self, ending: Ending, is_focused: bool) -> Item {
        let (key, about) = match ending {
            Ending::Submit => ("review.submit", ""),
            Ending::Elaborate => (
                "review.elaborate",
                self.locale.text("review.elaborate_about"),
            ),
            Ending::Cancel => ("review.cancel", ""),
        };
        let mut line = self.pointer(is_focused);
        // Without Elaborate the numbers would have a gap.
        if self.cols() >= 10 && self.dialog.features().notes {
            line.push(&format!("{} ", ending as usize), Role::Muted);
        }
        line.push(
            self.locale.text(key),
            self.focus_ink(is_focused, Role::Text),
        );
        if line.width() + 3 + width(about) < self.cols() {
            line.pad(2);
            line.push(about, Role::Muted);
        }
        Item {
            lines: vec![line],
            hit: Some(Hit::Review(ReviewRow::End(ending))),
            ..Item::default()
        }
    }
}
