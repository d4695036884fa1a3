//! Keys in a question's list.

use super::choosing::{Activation, ListOutcome};
use super::state::List;
use crate::answers::{Row, Target};
use crate::config::Context;
use crate::dialog::form::state::{FormState, Mode};
use crate::form::Kind;
use crate::input::{Action, Key, Mouse};
use crate::text::Viewport;
use crate::view::{Direction, WHEEL_ROWS, points_into, scroll_by, scroll_for, scroll_half_page};

impl List {
    pub fn press(&mut self, state: &mut FormState, key: Key) -> ListOutcome {
        if state.is_message() {
            self.press_at_message(state, key)
        } else if state.is_yes_or_no() {
            self.press_at_yes_or_no(state, key)
        } else if self.filter.is_some() {
            self.press_in_filter(state, key)
        } else {
            self.press_among_rows(state, key)
        }
    }

    pub(super) fn press_among_rows(&mut self, state: &mut FormState, key: Key) -> ListOutcome {
        let action = state.offered_action(Context::List, key);
        let edits_own_answer = self.rows(state).edits_own_answer(key, action);
        self.moved_by_letter =
            key.text().is_some() && matches!(action, Some(Action::Up | Action::Down));
        if edits_own_answer {
            ListOutcome::TypeInOwnAnswer
        } else if let Some(index) = self.rows(state).initial_of(key) {
            self.focus(state, Row::Option(index));
            ListOutcome::Stay
        } else if let Some(index) = self.rows(state).numbered_option(key) {
            self.press_digit(state, index, key)
        } else if let Some(action) = action {
            self.act(state, action, key)
        } else {
            key.text().map_or(ListOutcome::Stay, ListOutcome::Type)
        }
    }

    fn press_digit(&mut self, state: &mut FormState, index: usize, key: Key) -> ListOutcome {
        self.focus(state, Row::Option(index));
        if !self.measures.rows.visible.contains(&index) {
            return ListOutcome::Stay;
        }
        if !state.is_for_script() {
            self.follows_digit = true;
            return self.activate(state, Activation::GoOn, key);
        }
        if state.kind() == Some(Kind::Multi) {
            self.toggle(state, index);
        }
        ListOutcome::Stay
    }

    pub(super) fn act(&mut self, state: &mut FormState, action: Action, key: Key) -> ListOutcome {
        if state.is_for_script()
            && let Some(outcome) = self.act_for_script(state, action, key)
        {
            return outcome;
        }
        match action {
            Action::Confirm => self.activate(state, Activation::GoOn, key),
            Action::Toggle => self.activate(state, Activation::Stay, key),
            Action::NextTab => ListOutcome::StepTab(Direction::Forward),
            Action::PreviousTab => ListOutcome::StepTab(Direction::Back),
            Action::OptionNote if state.features.notes => match self.rows(state).focused() {
                Some(Row::Option(index)) => ListOutcome::Edit(Target::OptionNote(index)),
                _ => ListOutcome::Edit(Target::QuestionNote),
            },
            Action::QuestionNote if state.features.notes => ListOutcome::Edit(Target::QuestionNote),
            Action::Read => ListOutcome::Read,
            Action::Cancel if self.filter.is_none() => ListOutcome::Cancel,
            _ => {
                self.act_in_place(state, action, key);
                ListOutcome::Stay
            }
        }
    }

    fn act_in_place(&mut self, state: &mut FormState, action: Action, key: Key) {
        let has_options = state.has_options();
        let shows_whole_list = self.measures.rows.visible.len() >= self.rows(state).row_count();
        match action {
            Action::ToggleAll if state.kind() == Some(Kind::Multi) => self.toggle_all(state),
            Action::ScrollDown => self.scroll(state, Direction::Forward),
            Action::ScrollUp => self.scroll(state, Direction::Back),
            Action::Down if !has_options => self.scroll_prompt(state, Direction::Forward),
            Action::Up if !has_options => self.scroll_prompt(state, Direction::Back),
            Action::PageDown | Action::PageUp if shows_whole_list => self.turn_page(state, action),
            Action::Filter if has_options => self.open_filter(state, key),
            Action::SwitchKind if state.can_switch_kind() => self.switch_kind(state, key),
            Action::Cancel => self.close_filter(state),
            _ => self.move_focus(state, action),
        }
    }

    /// Turns a page of the prompt, or else of the preview. Where both show whole, the focus moves.
    fn turn_page(&mut self, state: &FormState, action: Action) {
        let prompt = self.measures.prompt.viewport;
        let preview = self.measures.preview.map(|preview| preview.viewport);
        let preview = preview.filter(Viewport::is_clipped);
        if prompt.is_clipped() {
            self.place_mut(state).prompt_scroll = scroll_for(action, &prompt);
        } else if let Some(scroll) = preview.and_then(|preview| scroll_for(action, &preview)) {
            self.place_mut(state).preview_scroll = scroll;
        } else {
            self.move_focus(state, action);
        }
    }

    /// Scrolls the preview if there is one, and otherwise the prompt.
    fn scroll(&mut self, state: &FormState, direction: Direction) {
        if let Some(preview) = self.measures.preview {
            self.place_mut(state).preview_scroll = scroll_half_page(direction, &preview.viewport);
        } else {
            self.scroll_prompt(state, direction);
        }
    }

    pub fn scroll_prompt(&mut self, state: &FormState, direction: Direction) {
        let prompt = self.measures.prompt.viewport;
        self.place_mut(state).prompt_scroll = Some(scroll_half_page(direction, &prompt));
    }

    /// It scrolls the text that the mouse is over, and otherwise moves the focus.
    pub fn wheel(&mut self, state: &FormState, direction: Direction, mouse: Mouse) {
        let prompt = self.measures.prompt;
        if let Some(preview) = self.measures.preview
            && points_into(mouse, preview.area)
        {
            let scroll = scroll_by(WHEEL_ROWS, direction, &preview.viewport);
            self.place_mut(state).preview_scroll = scroll;
        } else if points_into(mouse, prompt.area) || matches!(state.mode, Mode::Edit(_)) {
            let scroll = scroll_by(WHEEL_ROWS, direction, &prompt.viewport);
            self.place_mut(state).prompt_scroll = Some(scroll);
        } else if !self.rows(state).is_at_end_of_list(direction) {
            self.move_focus(state, direction.step());
        }
    }
}
