//! A dialog's state as it is saved, so that it can be reopened where it was left.

use serde::{Deserialize, Serialize};

use super::{Dialog, Mode, Row, Sheet, Target};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Drafts {
    pub sheet: Sheet,
    tab: usize,
    focus: Option<Row>,
    editing: Option<Target>,
}

impl From<Sheet> for Drafts {
    fn from(sheet: Sheet) -> Self {
        Self {
            sheet,
            ..Self::default()
        }
    }
}

impl Dialog {
    /// Everything entered so far, except secrets.
    pub fn drafts(&self) -> Drafts {
        let editing = if let Mode::Edit(target) = self.mode {
            Some(target)
        } else {
            None
        };
        Drafts {
            sheet: self.sheet.saved(&self.form),
            tab: self.tab,
            focus: self.focused(),
            editing,
        }
    }

    /// Returns false, and changes nothing, if the drafts can't belong to this form.
    pub fn restore(&mut self, drafts: Drafts) -> bool {
        if !drafts.sheet.suits(&self.form) {
            return false;
        }
        self.sheet = drafts.sheet;
        self.open_tab(drafts.tab);
        self.places[self.tab].focus = drafts.focus.filter(|row| self.position_of(*row).is_some());
        let is_reachable = |target: &Target| match target {
            Target::Own => self.focused() == Some(Row::Own),
            Target::OptionNote(index) => self.focused() == Some(Row::Option(*index)),
            Target::QuestionNote => self.current().is_some(),
            Target::FormNote => self.current().is_none(),
        };
        if let Some(target) = drafts.editing.filter(is_reachable) {
            self.open_editor(target);
        }
        self.dirty = true;
        true
    }
}
