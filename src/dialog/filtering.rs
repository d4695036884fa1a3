//! Keys while the filter is open: some edit its query, and the others act on the list.

use super::{Anchor, Dialog, Row};
use crate::config::Context;
use crate::input::{Action, Code, Key};

impl Dialog {
    pub(super) fn filter_key(&mut self, key: Key) {
        if let Some(action) = self.list_action_in_filter(key) {
            self.scan_ahead_of(action);
            self.list_action(action, key);
        } else {
            self.edit_query(key);
        }
    }

    /// What a key does to the list, unless the query has a better claim to it.
    fn list_action_in_filter(&self, key: Key) -> Option<Action> {
        // Ctrl+U also scrolls a preview, which comes first where there is one.
        let clears_query = self.action(Context::Editor, key) == Some(Action::Clear)
            && self.measures.preview.is_none();
        if key.text().is_some() || clears_query || matches!(key.code, Code::Left | Code::Right) {
            return None;
        }
        self.action(Context::List, key)
    }

    /// Scans so far that the action finds the matches as they will be in the end.
    fn scan_ahead_of(&mut self, action: Action) {
        let options = &self.form.questions[self.tab()].options;
        let Some(filter) = &mut self.filter else {
            return;
        };
        match action {
            Action::Cancel | Action::NextTab | Action::PreviousTab => {}
            Action::Last => filter.scan_all(options),
            _ => {
                filter.settle_focus(options);
                let focus = filter.focus();
                match action {
                    Action::Up if focus == 0 => filter.scan_all(options),
                    Action::PageDown => {
                        filter.scan_for(options, focus + self.measures.visible.len() + 1);
                    }
                    _ => filter.scan_for(options, focus + 2),
                }
            }
        }
    }

    fn edit_query(&mut self, key: Key) {
        let action = self.action(Context::Editor, key);
        let Some(filter) = &mut self.filter else {
            return;
        };
        match (key.text(), action) {
            (Some(letter), _) => filter.query.type_letter(letter),
            (None, Some(Action::DeleteBack)) if filter.query.text().is_empty() => {
                self.clear_filter();
                return;
            }
            (None, Some(Action::Newline) | None) => {}
            (None, Some(action)) => filter.query.apply_unwrapped(action),
        }
        if filter.was_begun_by_typing() && filter.query.text().is_empty() {
            self.clear_filter();
        } else {
            self.refilter();
        }
    }

    /// Starts looking for the query as it now is.
    pub(super) fn refilter(&mut self) {
        if let Some(filter) = &mut self.filter {
            filter.refresh();
        }
        self.work();
        let place = self.tabs.place_mut();
        place.top = Anchor::default();
        place.preview_offset = 0;
    }

    /// The focus stays on the option that had it.
    pub(super) fn clear_filter(&mut self) {
        if self.filter.is_none() {
            return;
        }
        if let Some(row @ Row::Option(_)) = self.focused() {
            self.tabs.place_mut().focus = Some(row);
        }
        let filter = self.filter.take();
        if let Some(before) = &mut self.recent.before_escape {
            before.filter = filter;
        }
    }

    /// Whether `work` has anything to do.
    pub fn has_work(&self) -> bool {
        match (&self.filter, self.question()) {
            (Some(filter), Some(question)) => !filter.is_done(&question.options),
            _ => false,
        }
    }

    /// Does one short slice of long work.
    pub fn work(&mut self) {
        if let Some(question) = self.form.questions.get(self.tab())
            && let Some(filter) = &mut self.filter
        {
            filter.scan_slice(&question.options);
        }
    }
}
