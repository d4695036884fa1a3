//! The page with all notes and the verdict. It is one list, so all of it can be reached on any screen.

use super::rows::shortened_path;
use super::subject::{Subject, line_notes};
use super::verdict::{VerdictPage, VerdictRow, letter_of, rows};
use crate::answers::{Field, Target};
use crate::config::Context;
use crate::dialog::form::{FieldPainter, FormState, Mode, text_columns};
use crate::form::{LineRange, Verdict};
use crate::input::Action;
use crate::render::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, clean_head, one_line, source_line, width};
use crate::view::{Brush, Canvas, Footer, Hint, Item, ListWindow, Status, range_words};
use crate::work::{LineKind, is_edits_diff};

/// On a lower screen, no empty rows part the items.
const LEAST_ROWS_FOR_GAPS: usize = 12;
const MOST_TEXT_ROWS: usize = 8;

struct VerdictPainter<'a> {
    brush: Brush<'a>,
    subject: &'a Subject,
    state: &'a FormState,
    field: FieldPainter<'a>,
    size: Size,
}

impl VerdictPage {
    /// Returns its footer, and the columns that the note's editor has for its text.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        [body, footer]: [Rect; 2],
        subject: &Subject,
        field: FieldPainter<'_>,
    ) -> (Footer, usize) {
        let state = field.state;
        let painter = VerdictPainter {
            brush: canvas.brush,
            subject,
            state,
            field,
            size: Size {
                cols: body.cols,
                rows: body.rows,
            },
        };
        let is_editing = state.mode == Mode::Edit(Target::FormNote);
        let rows = rows(state);
        let wanted = if is_editing {
            Some(VerdictRow::Note)
        } else {
            self.pointer
        };
        let focus = rows
            .iter()
            .position(|row| Some(*row) == wanted)
            .unwrap_or(rows.len() - 1);
        let build =
            |at: usize| painter.item(rows[at], !is_editing && self.pointer == Some(rows[at]));
        let window = ListWindow::new(rows.len(), focus, self.measures.top, body.rows, build);
        self.measures = canvas.window(&window, body, self.pointer.is_some());
        let footer = Footer {
            area: footer,
            hints: if is_editing {
                field.hints(Target::FormNote)
            } else {
                self.hints(state)
            },
            status: Status::with_arrow(
                canvas
                    .brush
                    .glyphs
                    .more(window.more_above, window.more_below),
            ),
        };
        (
            footer,
            text_columns(body.cols, painter.note_lead(false).width()),
        )
    }

    fn hints(&self, state: &FormState) -> Vec<Hint> {
        let hint = |action, word| Hint::new(Context::Review, action, word);
        let mut hints = vec![match self.pointer {
            None => hint(Action::Down, "hint.choose"),
            Some(VerdictRow::Verdict(_)) => hint(Action::Confirm, "hint.send"),
            Some(VerdictRow::Title) => hint(Action::Confirm, "hint.read"),
            Some(_) => hint(Action::Confirm, "hint.change"),
        }];
        hints.push(hint(Action::Cancel, "hint.back").rank(1));
        hints.extend(state.later_hint());
        hints
    }
}

impl VerdictPainter<'_> {
    fn item(&self, row: VerdictRow, has_pointer: bool) -> Item {
        let mut item = match row {
            VerdictRow::Title => self.title(has_pointer),
            VerdictRow::LineNote(range) => self.line_note(range, has_pointer),
            VerdictRow::Edits => self.edits(has_pointer),
            VerdictRow::Note => self.note(has_pointer),
            VerdictRow::Verdict(verdict) => return self.verdict(verdict, has_pointer),
        };
        if self.size.rows >= LEAST_ROWS_FOR_GAPS {
            item.lines.push(Line::default());
        }
        item
    }

    /// The room for a text, which is larger under the pointer.
    fn text_size(&self, has_pointer: bool) -> Size {
        let rows = if has_pointer {
            self.size.rows.saturating_sub(2)
        } else {
            (self.size.rows / 3).min(MOST_TEXT_ROWS)
        };
        Size {
            rows: rows.max(1),
            ..self.size
        }
    }

    fn add(&self, item: &mut Item, lead: Line, text: &str, ink: impl Into<Ink>, has_pointer: bool) {
        item.add_text(
            lead,
            text,
            ink.into(),
            self.text_size(has_pointer),
            self.brush.glyphs,
        );
    }

    fn note_lead(&self, has_pointer: bool) -> Line {
        let mut lead = self.brush.pointer(has_pointer);
        lead.append(&self.brush.note_lead(0));
        lead
    }

    fn title(&self, has_pointer: bool) -> Item {
        let form = &self.state.form;
        let indent = || self.brush.pointer(false);
        let mut item = Item::default();
        if let Some(banner) = &self.state.banner {
            self.add(&mut item, indent(), banner, Role::Note, has_pointer);
        }
        let title = form
            .title
            .as_deref()
            .unwrap_or(self.brush.locale.text("verdict.question"));
        self.add(
            &mut item,
            self.brush.pointer(has_pointer),
            title,
            Role::Title,
            has_pointer,
        );
        let is_sent = |text: &str| {
            let mut notes = line_notes(self.state).map(|(_, note)| note);
            notes.any(|note| note.contains(text))
                || self
                    .state
                    .sheet
                    .note
                    .as_ref()
                    .is_some_and(|note| note.contains(text))
        };
        let unsent = self
            .subject
            .earlier_notes()
            .iter()
            .filter(|note| !is_sent(&note.text))
            .count();
        if unsent > 0 {
            let words = self.brush.locale.count("round.not_sent", unsent);
            self.add(&mut item, indent(), &words, Role::Muted, has_pointer);
        }
        item
    }

    /// Such as `src/main.rs:3-5`, or in a document `lines 3-5`.
    fn place_words(&self, range: LineRange, cols: usize) -> String {
        let place = self.subject.work.place(range.indexes());
        match (place.side.and(place.path), &place.numbers) {
            (Some(path), _) => {
                let numbers = place
                    .numbers_in_words()
                    .map(|numbers| format!(":{numbers}"))
                    .unwrap_or_default();
                shortened_path(self.brush, path, cols.saturating_sub(width(&numbers))) + &numbers
            }
            (None, Some(numbers)) => {
                range_words(self.brush.locale, *numbers.start(), *numbers.end())
            }
            (None, None) => String::new(),
        }
    }

    fn line_note(&self, range: LineRange, has_pointer: bool) -> Item {
        let work = &self.subject.work;
        let lead = self.brush.pointer(has_pointer);
        let place = self.place_words(range, self.size.cols.saturating_sub(lead.width()));
        let mut words = Line::styled(&place, self.brush.focus_ink(has_pointer, Role::Key));
        let mut quoted = range.indexes().filter(|line| !work.is_blank(*line));
        if let Some(first) = quoted
            .next()
            .filter(|line| work.kind_at(*line) != LineKind::FileHeader)
        {
            words.pad(2);
            words.push(
                &one_line(&clean_head(work.line(first), self.size.cols)),
                Role::Muted,
            );
        }
        let mut item = Item::default();
        item.add_cut(lead, &words, self.size.cols, self.brush.glyphs);
        let note = self
            .state
            .sheet
            .text_of(Field::at(0, Target::LineNote(range)));
        self.add(
            &mut item,
            self.note_lead(false),
            note,
            Role::Note,
            has_pointer,
        );
        item
    }

    fn edits(&self, has_pointer: bool) -> Item {
        let mut item = Item::default();
        let ink = self.brush.focus_ink(has_pointer, Role::Key);
        self.add(
            &mut item,
            self.brush.pointer(has_pointer),
            self.brush.locale.text("verdict.edits"),
            ink,
            false,
        );
        let diff = self.state.sheet.text_of(Field::at(0, Target::QuestionNote));
        let header_lines = if is_edits_diff(diff) { 2 } else { 0 };
        let mut changed = diff
            .lines()
            .skip(header_lines)
            .filter(|line| !line.starts_with([' ', '@']));
        for line in changed.by_ref().take(self.text_size(has_pointer).rows) {
            let role = if line.starts_with('-') {
                Role::Deleted
            } else {
                Role::Inserted
            };
            let text = source_line(&clean_head(line, self.size.cols)).restyled(|_| role.into());
            item.add_cut(
                self.brush.pointer(false),
                &text,
                self.size.cols,
                self.brush.glyphs,
            );
        }
        if changed.next().is_some() {
            item.lines.push(
                self.brush
                    .pointer(false)
                    .then(self.brush.glyphs.ellipsis, Role::Muted),
            );
        }
        item
    }

    fn note(&self, has_pointer: bool) -> Item {
        let mut item = Item::default();
        let lead = self.note_lead(has_pointer);
        match &self.state.sheet.note {
            _ if self.state.mode == Mode::Edit(Target::FormNote) => {
                let size = Size {
                    rows: self.size.rows.div_ceil(2),
                    ..self.size
                };
                self.field
                    .add_field(&mut item, lead, Target::FormNote, size);
            }
            Some(note) => self.add(&mut item, lead, note, Role::Note, has_pointer),
            None => self.add(
                &mut item,
                lead,
                self.brush.locale.text("verdict.note"),
                Role::Muted,
                has_pointer,
            ),
        }
        item
    }

    fn verdict(&self, verdict: Verdict, has_pointer: bool) -> Item {
        let mut lead = self.brush.pointer(has_pointer);
        match letter_of(verdict) {
            Some(letter) => lead.push(&letter.to_string(), Role::Key),
            None => lead.push(self.brush.glyphs.down, Role::Key),
        }
        lead.pad(1);
        let label = self
            .brush
            .locale
            .text(verdict.label_key(&self.state.form.verdicts()));
        let mut item = Item::default();
        let ink = self.brush.focus_ink(has_pointer, Role::Text);
        item.add_text(lead, label, ink, self.size, self.brush.glyphs);
        item
    }
}
