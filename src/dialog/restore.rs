//! Saving a dialog's state, and starting from an earlier one.

use super::{Dialog, Drafts, Mode, Position, Row, Sheet, Target};

impl Dialog {
    /// Everything entered so far, except secrets.
    pub fn drafts(&self) -> Drafts {
        let editing = if let Mode::Edit(target) = self.mode {
            Some(target)
        } else {
            None
        };
        let position = Position {
            tab: self.tab,
            focus: self.focused(),
            editing,
        };
        Drafts::new(&self.form, &self.sheet, position)
    }

    /// Returns false, and changes nothing, if the drafts can't belong to this form.
    pub fn restore(&mut self, sheet: Sheet, position: Position) -> bool {
        if !sheet.suits(&self.form) {
            return false;
        }
        self.sheet = sheet;
        self.open_tab(position.tab);
        self.places[self.tab].focus = position
            .focus
            .filter(|row| self.position_of(*row).is_some());
        let is_reachable = |target: &Target| match target {
            Target::Own => self.focused() == Some(Row::Own),
            Target::OptionNote(index) => self.focused() == Some(Row::Option(*index)),
            Target::QuestionNote => self.current().is_some(),
            Target::FormNote => self.current().is_none(),
        };
        if let Some(target) = position.editing.filter(is_reachable) {
            self.open_editor(target);
        }
        self.dirty = true;
        true
    }
}
