//! The hints that a question's list offers.

use super::draw_row::ListPainter;
use super::state::QuestionMeasures;
use crate::answers::Row;
use crate::config::Context;
use crate::form::Kind;
use crate::input::Action;
use crate::view::{Hint, Status};

const MOST_HINTS: usize = 13;

fn list_hint(action: Action, word: &'static str) -> Hint {
    Hint::new(Context::List, action, word)
}

impl ListPainter<'_> {
    pub fn hints(&self, status: &Status, measures: &QuestionMeasures) -> Vec<Hint> {
        if self.rows.list.filter.is_some() {
            return self.filter_hints();
        }
        let list_scrolls = status.arrow.is_some();
        let mut hints = Vec::with_capacity(MOST_HINTS);
        // A multi's keys are the least obvious.
        let is_multi = self.state.kind() == Some(Kind::Multi) && !self.brush.is_narrow();
        if self.state.is_for_script() {
            hints.extend(self.script_hints());
        } else {
            hints.push(self.row_hint().rank(if is_multi { 0 } else { 2 }));
        }
        if is_multi && list_scrolls {
            hints.push(list_hint(Action::ToggleAll, "hint.all").rank(5));
        }
        hints.extend(self.next_tab_hint(list_scrolls));
        if list_scrolls && self.rows.option_count() > 9 {
            hints.push(list_hint(Action::Filter, "hint.filter").rank(3));
        }
        if self.state.features.notes {
            hints.push(list_hint(Action::OptionNote, "hint.note").rank(6));
        }
        // Where bytes are saved, hints don't follow the focus.
        if measures.prompt.viewport.is_clipped() && !list_scrolls {
            hints.push(list_hint(Action::PageDown, "hint.scroll").rank(3));
        } else if measures
            .preview
            .unwrap_or(measures.prompt)
            .viewport
            .is_clipped()
            && !self.brush.is_frugal
        {
            hints.push(list_hint(Action::ScrollDown, "hint.scroll").rank(7));
        }
        let has_hidden_intro = self.state.tab() > 0 && self.state.form.intro.is_some();
        if status.has_more_to_read || self.brush.is_frugal {
            hints.push(list_hint(Action::Read, "hint.read").rank(1));
        } else if has_hidden_intro || status.hides_title {
            hints.push(list_hint(Action::Read, "hint.read").rank(4));
        }
        hints.extend(self.state.later_hint());
        hints.push(Hint::HIDE.rank(4));
        if self.state.is_for_script() {
            hints.push(list_hint(Action::Cancel, "hint.cancel").rank(2));
            hints.push(Hint::KEYS.rank(3));
        } else {
            hints.push(list_hint(Action::Cancel, "hint.cancel").rank(8));
            hints.push(Hint::KEYS);
        }
        hints
    }

    /// The keys that answer a script's question.
    fn script_hints(&self) -> Vec<Hint> {
        if self.state.is_message() {
            return vec![list_hint(Action::Confirm, "hint.go_on")];
        }
        if self.state.kind() == Some(Kind::Multi) {
            let tick = list_hint(self.ticking_action(), "hint.tick").rank(1);
            return vec![tick, list_hint(Action::Confirm, "hint.done")];
        }
        let mut hints = vec![self.row_hint()];
        if self.state.is_yes_or_no() && self.state.is_lone_question() {
            hints.push(list_hint(Action::NextTab, "hint.switch").rank(1));
        }
        hints
    }

    fn filter_hints(&self) -> Vec<Hint> {
        let clear = list_hint(Action::Cancel, "hint.clear").rank(2);
        if self.rows.focused().is_none() {
            return vec![clear];
        }
        if self.state.kind() != Some(Kind::Multi) {
            return vec![list_hint(Action::Confirm, "hint.choose").rank(1), clear];
        }
        let (ticks, ends) = if self.state.is_for_script() {
            (Action::NextTab, Action::Confirm)
        } else {
            (Action::Confirm, Action::NextTab)
        };
        let tick = list_hint(ticks, "hint.tick").rank(1);
        let all = list_hint(Action::ToggleAll, "hint.all").rank(3);
        vec![tick, all, clear, list_hint(ends, "hint.done")]
    }

    /// What the focused row does.
    fn row_hint(&self) -> Hint {
        let row = if self.brush.is_frugal {
            None
        } else {
            self.rows.focused()
        };
        match (self.state.kind(), row) {
            (Some(Kind::Text), _) | (_, Some(Row::Own)) => list_hint(Action::Confirm, "hint.edit"),
            (_, Some(Row::Next)) => list_hint(Action::Confirm, "hint.go_on"),
            (Some(Kind::Multi), _) => list_hint(self.ticking_action(), "hint.tick"),
            _ => list_hint(Action::Confirm, "hint.choose"),
        }
    }

    /// Confirming ticks too, and may have been given the toggle's keys.
    fn ticking_action(&self) -> Action {
        let keys = &self.brush.config.settings.keys;
        if keys.keys(Context::List, Action::Toggle).is_empty() {
            Action::Confirm
        } else {
            Action::Toggle
        }
    }

    /// Enter doesn't leave a form's multi, so there the key that does is the last hint to go.
    fn next_tab_hint(&self, list_scrolls: bool) -> Option<Hint> {
        let is_multi = self.state.kind() == Some(Kind::Multi) && !self.state.is_for_script();
        if self.state.has_tab_bar() {
            let rank = match (is_multi, list_scrolls) {
                (true, true) => 0,
                (true, false) => 3,
                (false, _) => 5,
            };
            Some(list_hint(Action::NextTab, "hint.next").rank(rank))
        } else if self.state.sheet.has_notes() {
            Some(list_hint(Action::NextTab, "hint.elaborate"))
        } else if is_multi {
            Some(list_hint(Action::NextTab, "hint.done"))
        } else {
            None
        }
    }
}
