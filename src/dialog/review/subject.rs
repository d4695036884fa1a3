//! What is being reviewed. It doesn't change while the screen is open.

use std::ops::Range;

use crate::dialog::form::FormState;
use crate::form::{Form, LineRange, WorkKind};
use crate::work::{Changes, EarlierNote, Work};

#[derive(Debug)]
pub struct Subject {
    pub work: Work,
    /// Since the earlier round, if there is one.
    pub changes: Option<Changes>,
    pub has_spare_context: bool,
    /// Of the highest line number.
    pub digits: usize,
    pub headings: Vec<usize>,
}

impl Subject {
    pub fn of(form: &Form) -> Option<Self> {
        let review = form.review.as_ref()?;
        let work = Work::of(form)?;
        Some(Self {
            changes: review
                .earlier
                .as_ref()
                .map(|round| Changes::new(round, &work)),
            has_spare_context: review.has_spare_context,
            digits: work.highest_number().to_string().len(),
            headings: work.headings(),
            work,
        })
    }

    pub fn is_diff(&self) -> bool {
        self.work.kind == WorkKind::Diff
    }

    pub fn has_files(&self) -> bool {
        !self.work.files().is_empty()
    }

    pub fn is_new(&self, line: usize) -> bool {
        let changes = self.changes.as_ref();
        changes.is_some_and(|changes| changes.is_new(&self.work, line))
    }

    pub fn earlier_notes(&self) -> &[EarlierNote] {
        self.changes.as_ref().map_or(&[], |changes| &changes.notes)
    }
}

/// The notes on the work's lines, in reading order.
pub fn line_notes(state: &FormState) -> impl Iterator<Item = (LineRange, &str)> {
    let notes = state.sheet.entries[0].notes.on_lines.iter();
    notes.map(|(range, note)| (*range, note.as_str()))
}

/// How many of them begin in these lines.
pub fn notes_in(state: &FormState, lines: &Range<usize>) -> usize {
    let begins_there = |(range, _): &(LineRange, &str)| lines.contains(&range.indexes().start);
    line_notes(state).filter(begins_there).count()
}
