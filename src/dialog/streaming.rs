//! Options that arrive while the dialog is open.

use std::sync::Arc;

use super::Dialog;
use crate::form::{OptionBatch, Response};

impl Dialog {
    /// The first question's options have yet to arrive, through `append_options`.
    pub fn expect_more_options(&mut self) {
        self.streaming = true;
    }

    /// A default that comes this late never takes the focus, and never changes what the person has entered.
    pub fn append_options(&mut self, mut batch: OptionBatch, streaming: bool) {
        if self.changes.is_dirty || self.is_on_review() {
            batch.defaults.clear();
        }
        if !batch.defaults.is_empty() && self.filter.is_none() {
            self.tabs.place_mut().focus = self.focused();
        }
        let question = &mut Arc::make_mut(&mut self.form).questions[0];
        let known_defaults = question.default_options.len();
        if let Err(issue) = question.append(batch) {
            self.outbox.finish(Response::invalid(vec![issue]));
        }
        for index in &question.default_options[known_defaults..] {
            self.sheet.entries[0].ticks.set(*index, true);
        }
        self.streaming = streaming;
    }
}
