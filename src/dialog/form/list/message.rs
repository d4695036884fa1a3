//! A text that only waits for Enter, as `message` shows it. Whatever would move in a list scrolls it.

use super::choosing::ListOutcome;
use super::state::List;
use crate::config::Context;
use crate::dialog::form::state::FormState;
use crate::input::{Action, Key};
use crate::view::scroll_for;

impl List {
    pub(super) fn press_at_message(&mut self, state: &mut FormState, key: Key) -> ListOutcome {
        let action = match state.basics.action(Context::List, key) {
            Some(Action::Toggle) => Action::PageDown,
            Some(action @ (Action::Confirm | Action::Cancel | Action::Read)) => {
                return self.act(state, action, key);
            }
            Some(action) => action,
            None => return ListOutcome::Stay,
        };
        if let Some(scroll) = scroll_for(action, &self.measures.prompt.viewport) {
            self.place_mut(state).prompt_scroll = Some(scroll);
        }
        ListOutcome::Stay
    }
}
