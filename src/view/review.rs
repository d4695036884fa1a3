//! The Review tab: every answer, the blanks by name, and the ways to end.
//!
//! It is laid out as a question is. The answers take the prompt's rows, the blanks the note's, and the endings the list's.

use super::Painter;
use super::answer::TEXT_ROWS;
use super::field::text_columns;
use super::footer::Status;
use super::hints::Hint;
use super::layout::PageRows;
use super::window::{Item, Window};
use crate::config::Context;
use crate::dialog::{Anchor, Ending, Hit, Mode, ReviewRow, Target};
use crate::input::Action;
use crate::screen::{Rect, Size};
use crate::style::Role;
use crate::text::{Line, width};

/// On a page of fewer rows that can't hold everything, only one ending shows at a time.
const LOW_PAGE: usize = 9;

impl Painter<'_> {
    fn review_needs(&mut self) -> PageRows {
        let size = Size {
            cols: self.cols() - self.margin(),
            ..self.space.size
        };
        let count = self.dialog.reviewed_count();
        let answers = if count > size.rows {
            self.more_rows_than_fit()
        } else {
            let name_cols = self.name_cols();
            let height = |position| self.review_item(position, name_cols, size).lines.len();
            (0..count).map(height).sum()
        };
        let endings = if self.is_editing_form_note() {
            self.note_field(Target::FormNote, size).lines.len().max(3)
        } else {
            self.dialog.endings().len()
        };
        PageRows {
            prompt: answers,
            gap: 1,
            note: 1,
            list: endings,
            foot_gap: 1,
            footer: 1,
            ..self.header_needs()
        }
    }

    fn is_editing_form_note(&self) -> bool {
        self.dialog.mode() == Mode::Edit(Target::FormNote)
    }

    fn is_focus_on_answers(&self) -> bool {
        self.dialog.review_position() < self.dialog.reviewed_count()
    }

    /// A form of one question usually ends without Review, which then adds nothing to its height.
    pub(super) fn review_rows(&mut self) -> usize {
        if self.has_tab_bar() || self.dialog.is_on_review() {
            self.review_needs().total()
        } else {
            0
        }
    }

    pub(super) fn review(&mut self) {
        let mut area = self.grid.area();
        let blanks = self.blanks();
        let notice = self.notice_lines();
        let mut needs = self.review_needs();
        needs.note = usize::from(blanks.is_some());
        let is_cramped = area.rows < LOW_PAGE.min(needs.total() - needs.foot_gap);
        if is_cramped && !self.is_editing_form_note() {
            needs.list = 1;
        }
        let mut rows = self.share_rows(needs, &notice);
        // The part that has the focus must be on screen.
        if rows.prompt == 0 && self.is_focus_on_answers() {
            std::mem::swap(&mut rows.prompt, &mut rows.list);
        }
        self.header(&rows, &mut area);

        let mut body = Rect {
            x: self.margin(),
            cols: self.cols() - self.margin(),
            ..area
        };
        let answers_area = body.split_top(rows.prompt);
        body.split_top(rows.gap);
        let blanks_area = body.split_top(rows.note);
        let endings_area = body.split_top(rows.list);
        body.split_top(rows.foot_gap);
        let footer_area = Rect {
            y: body.y,
            rows: body.rows,
            ..area
        };

        let window = self.answers(answers_area, needs.prompt);
        if let Some(blanks) = blanks
            && blanks_area.rows > 0
        {
            self.put_cut(
                blanks_area,
                &Line::styled(&blanks, Role::Warning),
                self.glyphs.ellipsis,
            );
        }
        self.endings(endings_area);
        let hides_endings = endings_area.rows < self.dialog.endings().len();
        let arrow = self
            .glyphs
            .more(window.more_above, window.more_below || hides_endings);
        let hints = self.review_hints(&window);
        self.footer(footer_area, &notice, &hints, &Status::with_arrow(arrow));
    }

    /// Draws the answers, which would take `needed_rows` in full.
    fn answers(&mut self, area: Rect, needed_rows: usize) -> Window {
        let count = self.dialog.reviewed_count();
        let top = self.dialog.place().top;
        let has_focus = self.is_focus_on_answers();
        // While the focus is on the endings, the window stays where it is.
        let focus = if has_focus {
            self.dialog.review_position()
        } else {
            top.item.min(count - 1)
        };
        let item_rows = if needed_rows <= area.rows {
            area.rows
        } else {
            area.rows.div_ceil(2).min(2 * TEXT_ROWS)
        };
        let size = Size {
            cols: area.cols,
            rows: item_rows.max(1),
        };
        let name_cols = self.name_cols();
        let build = |position| self.review_item(position, name_cols, size);
        let window = Window::new(count, focus, top, area.rows, build);
        self.measures.visible = self.window(&window, area, has_focus);
        self.measures.list_top = window.top;
        window
    }

    fn review_hints(&self, answers: &Window) -> Vec<Hint> {
        if self.is_editing_form_note() {
            return self.editor_hints(Context::Note);
        }
        let hint = |action, word| Hint::new(Context::Review, action, word);
        let confirm = if self.is_focus_on_answers() {
            "hint.change"
        } else {
            "hint.confirm"
        };
        let mut hints = vec![
            hint(Action::Confirm, confirm).rank(1),
            hint(Action::PreviousTab, "hint.back").rank(4),
        ];
        if self.dialog.features().notes {
            hints.push(hint(Action::FormNote, "hint.note").rank(3));
        }
        if answers.focus_is_cut() {
            hints.push(hint(Action::Read, "hint.read").rank(2));
        } else if self.dialog.form().intro.is_some() {
            hints.push(hint(Action::Read, "hint.read").rank(4));
        }
        hints.extend(self.later_hint());
        hints.push(Hint::HIDE.rank(5));
        hints.push(Hint::KEYS);
        hints
    }

    /// Names the required questions that are blank.
    fn blanks(&self) -> Option<String> {
        let questions = &self.dialog.form().questions;
        let entries = &self.dialog.sheet().entries;
        let most_on_a_row = self.cols() / 3 + 1;
        let names: Vec<String> = self
            .dialog
            .applying()
            .iter()
            .copied()
            .filter(|tab| questions[*tab].required && !entries[*tab].is_answered())
            .take(most_on_a_row)
            .map(|tab| self.shorten(&self.review_name(tab), 24))
            .collect();
        if names.is_empty() {
            return None;
        }
        Some(
            self.locale
                .fill("review.blanks", &[("names", &names.join(", "))]),
        )
    }

    /// The ways to end, or in their place the open editor of the form's note.
    fn endings(&mut self, area: Rect) {
        let focus = self
            .dialog
            .review_position()
            .checked_sub(self.dialog.reviewed_count());
        let window = if self.is_editing_form_note() {
            self.measures.editor_columns = text_columns(area.cols, 2);
            let size = Size {
                cols: area.cols,
                rows: area.rows,
            };
            Window::single(area.rows, || self.note_field(Target::FormNote, size))
        } else {
            let endings = self.dialog.endings();
            let build = |at: usize| self.ending(endings[at], focus == Some(at));
            Window::new(
                endings.len(),
                focus.unwrap_or(0),
                Anchor::default(),
                area.rows,
                build,
            )
        };
        self.window(&window, area, focus.is_some());
    }

    fn ending(&self, ending: Ending, is_focused: bool) -> Item {
        let key = match ending {
            Ending::Submit => "review.submit",
            Ending::Elaborate => "review.elaborate",
            Ending::Cancel => "review.cancel",
        };
        let about = if ending == Ending::Elaborate {
            self.locale.text("review.elaborate_about")
        } else {
            ""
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
        let mut item = Item::clickable(Hit::Review(ReviewRow::End(ending)));
        item.lines.push(line);
        item
    }
}
