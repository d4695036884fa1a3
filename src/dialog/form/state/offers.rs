//! Which keys a question offers. A script's keeps the habits of whiptail, gum and fzf: letters type, and only Enter answers.

use super::shared::FormState;
use crate::config::Context;
use crate::form::{Audience, Format};
use crate::input::{Action, Key};
use crate::view::Hint;

const MOST_NUMBERED: usize = 9;

impl FormState {
    pub fn is_for_script(&self) -> bool {
        self.form.audience == Audience::Script
    }

    /// A script's only question has no tabs and no Review.
    pub fn is_lone_question(&self) -> bool {
        self.is_for_script() && self.form.is_one_question()
    }

    pub fn is_yes_or_no(&self) -> bool {
        self.is_for_script()
            && self.question().is_some_and(|question| {
                question.rules.format == Some(Format::Boolean)
                    && !question.takes_text()
                    && question.option_for_initial('n').is_some()
            })
    }

    pub fn is_message(&self) -> bool {
        self.question()
            .is_some_and(|question| question.list.is_message)
    }

    /// Whether a question's rows have numbers. A label that starts with a digit would be mistaken for one.
    pub fn is_numbered(&self, tab: usize) -> bool {
        let question = &self.form.questions[tab];
        if question.list.is_piped {
            return false;
        }
        if self.is_for_script() {
            // Every digit that a label or a value holds has to reach the filter.
            return question.options.len() <= MOST_NUMBERED && !question.options.holds_digit();
        }
        !question.options.has_label_starting_with_digit()
    }

    pub fn can_switch_kind(&self) -> bool {
        self.features.switch_kind
            && self
                .question()
                .is_some_and(|question| question.can_switch_kind())
    }

    /// Whether a key is a letter here, though the default keys make it a shortcut. One that the person has bound stays so.
    pub fn is_only_a_letter(&self, context: Context, key: Key) -> bool {
        let Some(letter) = key.text() else {
            return false;
        };
        if !self.is_for_script() || self.basics.keys().is_rebound(context, key) {
            return false;
        }
        match context {
            Context::List | Context::Review => letter.is_alphabetic(),
            // A label may start with `?`.
            Context::Global if self.is_in_list() => self
                .question()
                .is_some_and(|question| question.options.may_have_label_starting(letter)),
            _ => false,
        }
    }

    /// The action of a key, unless this question doesn't offer it.
    pub fn offered_action(&self, context: Context, key: Key) -> Option<Action> {
        let action = self.basics.action(context, key)?;
        let is_offered = match action {
            Action::OptionNote | Action::QuestionNote | Action::FormNote => self.features.notes,
            Action::LineNote | Action::SelectLines => self.features.notes,
            Action::SwitchKind => self.can_switch_kind(),
            Action::Filter => self.has_options() && !self.is_yes_or_no(),
            _ => true,
        };
        (is_offered && !self.is_only_a_letter(context, key)).then_some(action)
    }

    pub fn later_hint(&self) -> Option<Hint> {
        let hint = Hint::new(Context::Global, Action::Later, "hint.later").rank(2);
        self.features.offers_later().then_some(hint)
    }
}
