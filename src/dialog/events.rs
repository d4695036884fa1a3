//! Events in: global keys, cancelling, pastes, and which part of the dialog gets the rest.

use std::time::{Duration, Instant};

use super::{Armed, BeforeEscape, Dialog, Effect, EnterKey, Mode, Row, Target};
use crate::config::{ConfirmCancel, Context};
use crate::form::{Kind, Outcome, Response};
use crate::input::{Action, Code, Event, Key, Stroke};

/// Many people end a digit with Enter. An Enter this soon behind one is not meant for what the digit led to.
const ENTER_OF_A_DIGIT: Duration = Duration::from_millis(600);
const LONGEST_PASTED_QUERY: usize = 1000;

impl Dialog {
    pub fn handle(&mut self, stroke: &Stroke) {
        if self.finished {
            return;
        }
        match &stroke.event {
            Event::Reply(_) => {}
            Event::Warning(warning) => self.say(warning.locale_key(), ""),
            Event::Unescape => {
                if let Some(before) = self.before_escape.take() {
                    self.undo_escape(before);
                }
            }
            Event::Key(key) => self.press(*key, stroke),
            Event::Repeat(key) if self.may_repeat(*key) => self.press(*key, stroke),
            Event::Repeat(_) => self.deadline.key_pressed(stroke.at),
            Event::Paste(text) => {
                let line_ends = std::mem::take(&mut self.withheld_line_ends);
                self.begin_input(stroke.at);
                self.word = None;
                self.paste(&(line_ends + text));
            }
            Event::Mouse(mouse) => {
                self.begin_input(stroke.at);
                self.word = None;
                if self.config.settings.mouse {
                    self.mouse(*mouse);
                }
            }
        }
    }

    /// Drops what lasts only until the person does the next thing.
    fn begin_input(&mut self, now: Instant) {
        self.before_escape = None;
        self.picked_at = None;
        self.withheld_line_ends.clear();
        self.last_notice = self.notice.take();
        self.deadline.key_pressed(now);
    }

    fn press(&mut self, key: Key, stroke: &Stroke) {
        let key = self.config.settings.keys.resolve(self.context(), key);
        let follows_digit = self
            .picked_at
            .is_some_and(|picked| stroke.at < picked + ENTER_OF_A_DIGIT);
        self.begin_input(stroke.at);
        if key == Key::plain(Code::Enter) {
            self.enter_key = EnterKey::CarriageReturn;
        } else if key.is_line_end() && self.enter_key == EnterKey::NotSeen {
            self.enter_key = EnterKey::LineFeed;
        }
        if let Some(letter) = key.text() {
            let picks = self.is_picking_key(key);
            self.letter(letter, stroke);
            if picks && self.is_pace_telling && !self.is_typing_in_list() {
                self.picked_at = Some(stroke.at);
            }
        } else if follows_digit && key.is_line_end() {
            self.word = None;
            self.notice = self.last_notice.take();
        } else if !self.end_word(key) {
            self.key(key);
        }
    }

    /// Whether words that were begun in a list are being typed.
    fn is_typing_in_list(&self) -> bool {
        self.filter.is_some() || (self.mode == Mode::Edit(Target::Own) && self.typed_from.is_some())
    }

    /// Holding a key down may move, scroll, type or delete, but never chooses, confirms or switches anything.
    fn may_repeat(&self, key: Key) -> bool {
        use Action::*;
        let key = self.config.settings.keys.resolve(self.context(), key);
        if key.text().is_some() && self.is_typing() {
            return true;
        }
        if self.action(Context::Global, key).is_some() {
            return false;
        }
        match self.action(self.context(), key) {
            Some(
                Confirm | Accept | Toggle | Cancel | Close | SwitchKind | ExternalEditor | Read,
            ) => false,
            Some(_) => true,
            None => !self.is_numbered_key(key),
        }
    }

    pub(super) fn action(&self, context: Context, key: Key) -> Option<Action> {
        self.config.settings.keys.action(context, key)
    }

    /// The action of a key in the present context, unless this question doesn't offer it.
    pub(super) fn offered_action(&self, key: Key) -> Option<Action> {
        let has_options = self
            .current()
            .is_some_and(|(question, _)| question.kind != Kind::Text);
        self.action(self.context(), key)
            .filter(|action| match action {
                Action::OptionNote | Action::QuestionNote | Action::FormNote => self.features.notes,
                Action::SwitchKind => self.can_switch_kind(),
                Action::Filter => has_options,
                _ => true,
            })
    }

    /// The keymap context that keys go to now.
    pub fn context(&self) -> Context {
        match self.mode {
            _ if self.collapsed => Context::Reader,
            Mode::Browse if self.current().is_some() => Context::List,
            Mode::Browse => Context::Review,
            Mode::Edit(Target::Own) => Context::Editor,
            Mode::Edit(_) => Context::Note,
            Mode::Read { .. } => Context::Reader,
            Mode::Keys { .. } | Mode::Settings { .. } => Context::Settings,
        }
    }

    /// Whether letters are text now, rather than shortcuts.
    pub fn is_typing(&self) -> bool {
        let on_own_row = || {
            self.focused() == Some(Row::Own)
                && self
                    .current()
                    .is_some_and(|(_, entry)| entry.kind != Kind::Text)
        };
        !self.collapsed
            && match self.mode {
                Mode::Edit(_) => true,
                Mode::Browse => self.filter.is_some() || on_own_row(),
                _ => false,
            }
    }

    pub(super) fn key(&mut self, key: Key) {
        if key == Key::plain(Code::Esc) {
            let Self {
                mode, collapsed, ..
            } = *self;
            let (notice, completion) = (self.last_notice.clone(), self.completion.clone());
            self.before_escape = Some(BeforeEscape {
                mode,
                collapsed,
                notice,
                filter: None,
                completion,
            });
        }
        let global = self
            .action(Context::Global, key)
            .filter(|_| key.text().is_none() || !self.is_typing());
        match (global, self.mode) {
            (Some(action), _) => self.global(action),
            _ if self.collapsed => self.collapsed_key(key),
            (_, Mode::Browse) if self.current().is_none() => self.review_key(key),
            (_, Mode::Browse) if self.filter.is_some() => self.filter_key(key),
            (_, Mode::Browse) => self.list_key(key),
            (_, Mode::Edit(target)) => self.editor_key(target, key),
            (_, Mode::Read { .. } | Mode::Keys { .. } | Mode::Settings { .. }) => {
                self.overlay_key(key);
            }
        }
    }

    fn global(&mut self, action: Action) {
        match (action, self.mode) {
            (Action::Dismiss, _) => self.finish(Response::bare(Outcome::Cancelled)),
            (Action::Collapse, _) => self.collapsed = !self.collapsed,
            (Action::Repaint, _) => self.effects.push(Effect::Repaint),
            (Action::Suspend, _) => self.effects.push(Effect::Suspend),
            (Action::Settings, _) if self.collapsed => {}
            (Action::Settings, Mode::Keys { .. } | Mode::Settings { .. }) => self.close_overlay(),
            (Action::Settings, _) => self.mode = Mode::Keys { offset: 0 },
            _ => {}
        }
    }

    fn collapsed_key(&mut self, key: Key) {
        match self
            .action(Context::Reader, key)
            .filter(|_| self.features.transcript)
        {
            Some(Action::Close) => self.collapsed = false,
            Some(action) => self.effects.push(Effect::Page(action)),
            None if self.action(Context::List, key) == Some(Action::Cancel) => self.cancel(key),
            None => {}
        }
    }

    pub(super) fn cancel(&mut self, key: Key) {
        let asks_twice = match self.config.settings.confirm_cancel {
            ConfirmCancel::Always => true,
            ConfirmCancel::Dirty => self.dirty,
            ConfirmCancel::Never => false,
        };
        if !asks_twice || self.confirmed(Armed::Cancel, key) {
            self.finish(Response::bare(Outcome::Cancelled));
        }
    }

    fn undo_escape(&mut self, before: BeforeEscape) {
        (self.mode, self.collapsed, self.notice) = (before.mode, before.collapsed, before.notice);
        self.completion = before.completion;
        self.filter = before.filter.or(self.filter.take());
    }

    fn paste(&mut self, text: &str) {
        let text = crate::text::as_typed(text);
        if self.collapsed || !matches!(self.mode, Mode::Browse | Mode::Edit(_)) {
            return self.say("notice.paste_ignored", "");
        }
        let Some(target) = self.paste_target(&text) else {
            let words =
                crate::text::one_line(&crate::text::clean_head(&text, LONGEST_PASTED_QUERY));
            let words = crate::text::fit(&words, LONGEST_PASTED_QUERY);
            let Some(filter) = &mut self.filter else {
                return self.start_typing(words);
            };
            filter.query.insert(words);
            return self.refilter();
        };
        // A token is often copied with its line end, which a mask would hide.
        let length = if self.is_secret(target) {
            text.trim_end_matches('\n').len()
        } else {
            text.len()
        };
        let (text, line_ends) = text.split_at(length);
        self.withheld_line_ends = line_ends.to_owned();
        let begins_in_list =
            self.mode == Mode::Browse && target == Target::Own && self.focused() != Some(Row::Own);
        self.open_editor(target);
        if begins_in_list {
            self.typed_from = self
                .editor(target)
                .map(|editor| editor.before_cursor().len());
        }
        self.edit(target, |editor| editor.insert(text));
        self.completion = None;
    }

    /// The editor that a paste goes to; `None` where it is treated as if it were typed.
    fn paste_target(&self, text: &str) -> Option<Target> {
        match (self.mode, self.current()) {
            (Mode::Edit(target), _) => Some(target),
            _ if self.filter.is_some() => None,
            (_, Some((question, _))) if question.takes_text() => Some(Target::Own),
            _ if !self.features.notes => None,
            (_, Some((question, _))) if question.options.find_label(text).is_some() => None,
            (_, Some(_)) => Some(Target::QuestionNote),
            (_, None) => Some(Target::FormNote),
        }
    }
}
