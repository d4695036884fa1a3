//! Events in: global keys, cancelling, pastes, and which part of the dialog gets the rest.

use std::time::Instant;

use super::{Armed, BeforeEscape, Dialog, Effect, Mode, Notice, Row, Target};
use crate::config::{ConfirmCancel, Context};
use crate::form::{Kind, Outcome, Response};
use crate::input::{Action, Code, Event, Key};

/// Text of this many keys in one read, where none is expected, is taken for a paste.
const SHORTEST_BARE_PASTE: usize = 4;

/// What a key stands for when it is part of a paste without brackets.
fn as_pasted(event: &Event) -> Option<char> {
    match event.key()? {
        key if key == Key::plain(Code::Enter) || key == Key::ctrl('j') => Some('\n'),
        key if key == Key::plain(Code::Tab) => Some('\t'),
        key => key.text(),
    }
}

impl Dialog {
    /// Handles the first of the events that arrived in one read. Returns how many of them that took.
    pub fn handle(&mut self, events: &[Event], now: Instant) -> usize {
        let Some(event) = events.first().filter(|_| !self.finished) else { return events.len() };
        if matches!(event, Event::Reply(_)) {
            return 1;
        }
        let before_escape = self.before_escape.take();
        if *event == Event::Unescape {
            before_escape.into_iter().for_each(|before| self.undo_escape(before));
            return 1;
        }
        self.deadline.key_pressed(now);
        self.last_notice = self.notice.take();
        if let Some(text) = self.bare_paste(events) {
            self.paste(&text);
            return text.chars().count();
        }
        match event {
            Event::Key(key) => self.key(*key),
            // Holding a key down may move or type, but never confirms anything.
            Event::Repeat(key) if self.may_repeat(*key) => self.key(*key),
            Event::Repeat(_) => self.notice = self.last_notice.take(),
            Event::Paste(text) => self.paste(text),
            Event::Mouse(mouse) if self.config.settings.mouse => self.mouse(*mouse),
            _ => {}
        }
        1
    }

    fn may_repeat(&self, key: Key) -> bool {
        let is_typing = self.is_typing() && key.text().is_some();
        let is_global = self.config.settings.keys.action(Context::Global, key).is_some();
        is_typing
            || !(is_global
                || key.digit().is_some()
                || matches!(key.code, Code::Enter | Code::Esc | Code::Char(' ' | 't')))
    }

    /// The text of a paste from a terminal that doesn't bracket them, as far as one can be told from typing.
    fn bare_paste(&self, events: &[Event]) -> Option<String> {
        let first = as_pasted(events.first()?)?;
        let is_paste = match self.mode {
            _ if self.collapsed || self.filter.is_some() => false,
            Mode::Edit(_) => matches!(first, '\n' | '\t'),
            Mode::Browse => {
                let key = events[0].key()?;
                let is_bound =
                    [Context::Global, self.context()].iter().any(|context| self.action(*context, key).is_some());
                !is_bound
                    && key.digit().is_none()
                    && events.iter().map_while(as_pasted).nth(SHORTEST_BARE_PASTE - 1).is_some()
            }
            _ => false,
        };
        let text: String = events.iter().take_while(|_| is_paste).map_while(as_pasted).collect();
        // In an editor, line ends with no text behind them are keys. Elsewhere they must not answer.
        let text = if self.mode == Mode::Browse { &text } else { text.trim_end_matches(['\n', '\t']) };
        (!text.is_empty()).then(|| text.to_owned())
    }

    pub(super) fn action(&self, context: Context, key: Key) -> Option<Action> {
        self.config.settings.keys.action(context, key)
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
        let on_own_row =
            || self.focused() == Some(Row::Own) && self.current().is_some_and(|(_, entry)| entry.kind != Kind::Text);
        !self.collapsed
            && match self.mode {
                Mode::Edit(_) => true,
                Mode::Browse => self.filter.is_some() || on_own_row(),
                _ => false,
            }
    }

    fn key(&mut self, key: Key) {
        if key == Key::plain(Code::Esc) {
            let Self { mode, collapsed, .. } = *self;
            let (notice, completion) = (self.last_notice.clone(), self.completion.clone());
            self.before_escape = Some(BeforeEscape { mode, collapsed, notice, filter: None, completion });
        }
        let global = self.action(Context::Global, key).filter(|_| key.text().is_none() || !self.is_typing());
        match (global, self.mode) {
            (Some(action), _) => self.global(action),
            _ if self.collapsed => self.collapsed_key(key),
            (_, Mode::Browse) if self.current().is_none() => self.review_key(key),
            (_, Mode::Browse) if self.filter.is_some() => self.filter_key(key),
            (_, Mode::Browse) => self.list_key(key),
            (_, Mode::Edit(target)) => self.editor_key(target, key),
            (_, Mode::Read { .. } | Mode::Keys { .. } | Mode::Settings { .. }) => self.overlay_key(key),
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
        match self.action(Context::Reader, key).filter(|_| self.offers.transcript) {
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
        if let Some(filter) = &mut self.filter {
            filter.query.insert(crate::text::fit(&crate::text::one_line(&text), 1000));
            return filter.refresh();
        }
        let target = match (self.mode, self.current()) {
            (Mode::Edit(target), _) => target,
            (_, Some((question, _))) if question.takes_text() => Target::Own,
            (_, Some(_)) if self.offers.notes => Target::QuestionNote,
            (_, None) if self.offers.notes => Target::FormNote,
            _ => return self.notice = Some(Notice::Misfit(crate::form::Misfit::TextRefused)),
        };
        // A token is often copied with its line end, which a mask would hide.
        let text = if self.is_secret(target) { text.trim_end_matches('\n') } else { &text };
        self.open_editor(target);
        self.edit(target, |editor| editor.insert(text));
        self.completion = None;
    }
}
