//! The Review tab, and the three ways to end a form from it.

use super::list::moved;
use super::{Armed, Dialog, Mode, Notice, Target};
use crate::config::Context;
use crate::form::{Misfit, Outcome, Response};
use crate::input::{Action, Key};

/// Numbered by their digit keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Submit = 1,
    Elaborate,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewRow {
    Answer(usize),
    Note,
    End(Ending),
}

impl Dialog {
    pub fn review_focus(&self) -> ReviewRow {
        self.review_focus
    }

    pub fn endings(&self) -> &'static [Ending] {
        if self.offers.notes {
            &[Ending::Submit, Ending::Elaborate, Ending::Cancel]
        } else {
            &[Ending::Submit, Ending::Cancel]
        }
    }

    /// How many rows stand above the endings: the answers, and the form's note if there is one.
    pub fn reviewed_count(&self) -> usize {
        self.form.questions.len() + usize::from(self.sheet.note.filled().is_some())
    }

    pub fn review_row(&self, position: usize) -> ReviewRow {
        match position.checked_sub(self.reviewed_count()) {
            Some(beyond) => ReviewRow::End(self.endings()[beyond]),
            None if position < self.form.questions.len() => ReviewRow::Answer(position),
            None => ReviewRow::Note,
        }
    }

    pub fn review_position(&self) -> usize {
        match self.review_focus {
            ReviewRow::Answer(index) => index,
            ReviewRow::Note => self.form.questions.len(),
            ReviewRow::End(ending) => {
                self.reviewed_count() + self.endings().iter().position(|known| *known == ending).unwrap_or(0)
            }
        }
    }

    pub(super) fn review_key(&mut self, key: Key) {
        if let Some(&ending) = self.endings().iter().find(|ending| key.digit() == Some(**ending as usize)) {
            self.review_focus = ReviewRow::End(ending);
            if !self.config.settings.double_press_review || self.confirmed(Armed::Ending(ending), key) {
                self.end(ending);
            }
            return;
        }
        match self.action(Context::Review, key) {
            Some(Action::Confirm) => self.open_review_row(),
            Some(action @ (Action::NextTab | Action::PreviousTab)) => self.step_tab(action == Action::NextTab),
            Some(Action::FormNote) if self.offers.notes => self.open_editor(Target::FormNote),
            Some(Action::Read) => self.mode = Mode::Read { offset: 0, pan: 0 },
            Some(Action::Cancel) => self.cancel(key),
            Some(action) => self.move_in_review(action),
            None => {}
        }
    }

    pub(super) fn move_in_review(&mut self, action: Action) {
        let (submit, page) = (self.reviewed_count(), self.measures.visible.len().max(1));
        if let Some(position) = moved(action, self.review_position(), submit + self.endings().len(), submit, page) {
            self.review_focus = self.review_row(position);
        }
    }

    pub(super) fn open_review_row(&mut self) {
        match self.review_focus {
            ReviewRow::Answer(index) => self.open_tab(index),
            ReviewRow::Note => self.open_editor(Target::FormNote),
            ReviewRow::End(ending) => self.end(ending),
        }
    }

    /// An answer that doesn't fit is shown again, with the reason, rather than sent or dropped.
    pub(super) fn end(&mut self, ending: Ending) {
        if ending == Ending::Cancel {
            return self.finish(Response::bare(Outcome::Cancelled));
        }
        match self.sheet.response(&self.form, ending == Ending::Elaborate) {
            Ok(response) => self.finish(response),
            Err((question, misfit)) => {
                self.open_tab(question);
                if !matches!(misfit, Misfit::TooFew(_) | Misfit::TooMany(_))
                    && self.form.questions[question].takes_text()
                {
                    self.open_editor(Target::Own);
                }
                self.notice = Some(Notice::Misfit(misfit));
            }
        }
    }
}
