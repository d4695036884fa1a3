//! Notes on lines, from the reader: selecting a range, and opening and closing its editor.

use super::reader::{ReaderMode, ReaderScroll};
use super::{Dialog, Mode, ReviewRow, Row, Target};
use crate::form::{LineRange, Passage};

impl Dialog {
    /// The notes on a passage that aren't blank, in reading order.
    pub fn line_notes(&self, passage: Passage) -> impl Iterator<Item = (LineRange, &str)> {
        let entry = self.entry_for(passage);
        let notes = entry
            .into_iter()
            .flat_map(|entry| entry.filled_line_notes());
        notes.filter(move |(range, _)| range.passage == passage)
    }

    /// The lines at which the selection was begun, while there is one.
    pub fn selection_anchor(&self) -> Option<LineRange> {
        match self.mode {
            Mode::Read(ReaderMode::Select(anchor)) => Some(anchor),
            _ => None,
        }
    }

    /// What is selected when the cursor is on `cursor`. `None` there means that the cursor is off screen.
    pub fn selection_to(&self, cursor: Option<LineRange>) -> Option<LineRange> {
        let anchor = self.selection_anchor()?;
        let end = cursor.or(self.reader.cursor_lines).unwrap_or(anchor);
        Some(anchor.reaching(end))
    }

    pub(super) fn selection(&self) -> Option<LineRange> {
        self.selection_to(None)
    }

    /// The note that the lines under the cursor have. Of several, it is the one on the fewest lines.
    pub fn note_at(&self, lines: LineRange) -> Option<LineRange> {
        let ranges = self.line_notes(lines.passage).map(|(range, _)| range);
        ranges
            .filter(|range| range.overlaps(lines))
            .min_by_key(|range| range.to - range.from)
    }

    fn lines_under_cursor(&self) -> Option<LineRange> {
        self.reader_frame()?.cursor_row()?.lines
    }

    pub(super) fn toggle_selection(&mut self) {
        if self.selection_anchor().is_some() {
            self.mode = Mode::Read(ReaderMode::Scroll);
        } else if let Some(lines) = self.lines_under_cursor() {
            self.mode = Mode::Read(ReaderMode::Select(lines));
        } else {
            self.say("notice.no_line", "");
        }
    }

    pub(super) fn open_line_note(&mut self) {
        let under_cursor = self
            .lines_under_cursor()
            .map(|lines| self.note_at(lines).unwrap_or(lines));
        // Drafts with a note on lines that the form doesn't have would be refused.
        let is_in_form = |range: &LineRange| {
            let question = range.passage.carrier(self.tab());
            range.check(&self.form, question).is_ok()
        };
        match self.selection().or(under_cursor).filter(is_in_form) {
            Some(range) => self.open_editor(Target::LineNote(range)),
            None => self.say("notice.no_line", ""),
        }
    }

    /// Opens a note that Review lists, at its lines in the reader of its question.
    pub(super) fn revise_line_note(&mut self, tab: usize, range: LineRange) {
        self.open_tab(tab);
        self.open_reader();
        self.reader.place_before_revision = Some(self.place());
        if let Passage::Preview(option) = range.passage {
            self.focus(Row::Option(option));
        }
        self.reader.scroll = ReaderScroll::Lines(range);
        self.open_editor(Target::LineNote(range));
    }

    /// Goes back to where the note was opened: the reader, or Review.
    pub(super) fn close_line_note(&mut self, range: LineRange) {
        let Some(place) = self.reader.place_before_revision else {
            self.mode = Mode::Read(ReaderMode::Scroll);
            self.list_answer_rows();
            return;
        };
        let tab = self.tab();
        *self.tabs.place_mut() = place;
        self.open_tab(self.form.questions.len());
        let is_kept = self.sheet.entries[tab].line_notes[&range]
            .filled()
            .is_some();
        self.tabs.review_focus = if is_kept {
            ReviewRow::LineNote(tab, range)
        } else {
            ReviewRow::Answer(tab)
        };
    }
}
