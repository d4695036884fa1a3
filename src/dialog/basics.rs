//! What every screen has: the settings, a notice, and the effects that its host has yet to carry out.

use super::notice::{Armed, Notice};
use crate::answers::{Features, Field, Response};
use crate::config::{Config, Context, Keymap, Toggle};
use crate::form::ValidationError;
use crate::input::{Action, Code, Key};
use crate::text::Line;
use crate::view::Brush;

/// What a screen needs its host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Finish(Box<Response>),
    /// The screen is done, and has no result. A form stays open in its asker.
    Close,
    /// Let the person edit this text in their own editor, and report with `FormScreen::edited`.
    EditOutside(Field, String),
    /// Look for paths that match, and report with `FormScreen::offer_paths`.
    Complete(String),
    Change(Toggle),
    FetchTranscript,
    /// Move in the transcript.
    Page(Action),
    Repaint,
    Suspend,
}

#[derive(Debug)]
pub struct Basics {
    pub config: Config,
    pub notice: Option<Notice>,
    /// The notice that was on screen when the key that is being handled came.
    pub notice_before: Option<Notice>,
    pub is_collapsed: bool,
    enter_key: EnterKey,
    effects: Vec<Effect>,
    is_finished: bool,
}

/// What the person's client sends for Enter, as far as it has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EnterKey {
    NotSeen,
    LineFeed,
    CarriageReturn,
}

impl EnterKey {
    fn learn_from(&mut self, key: Key) {
        if key == Key::plain(Code::Enter) {
            *self = Self::CarriageReturn;
        } else if key.is_line_end() && *self == Self::NotSeen {
            *self = Self::LineFeed;
        }
    }
}

impl Basics {
    pub fn new(config: Config) -> Self {
        let first_warning = config.warnings.first().cloned();
        Self {
            config,
            notice: first_warning.map(|warning| Notice::Say("notice.warning", warning)),
            notice_before: None,
            is_collapsed: false,
            enter_key: EnterKey::NotSeen,
            effects: Vec::new(),
            is_finished: false,
        }
    }

    pub fn keys(&self) -> &Keymap {
        &self.config.settings.keys
    }

    pub fn action(&self, context: Context, key: Key) -> Option<Action> {
        self.keys().action(context, key)
    }

    /// The person has done something, so the notice goes.
    pub fn begin_input(&mut self) {
        self.notice_before = self.notice.take();
    }

    /// As `begin_input`, for a key. Returns it as the keymap knows it.
    pub fn begin_key(&mut self, context: Context, key: Key) -> Key {
        let key = self.keys().resolve(context, key);
        self.begin_input();
        self.enter_key.learn_from(key);
        key
    }

    /// Whether Enter has so far come only as a line feed, which in an editor starts a new line.
    pub fn lacks_enter(&self) -> bool {
        self.enter_key == EnterKey::LineFeed
    }

    /// Holding a key down may move, scroll or delete, but never chooses, confirms or switches anything.
    pub fn may_repeat(&self, context: Context, key: Key) -> bool {
        use Action::{Accept, Cancel, Close, Confirm, ExternalEditor, Read, SwitchKind, ToggleAll};
        let key = self.keys().resolve(context, key);
        match self.action(context, key) {
            _ if self.action(Context::Global, key).is_some() => false,
            Some(Confirm | Accept | Cancel | Close | SwitchKind | ExternalEditor | Read) => false,
            Some(Action::Toggle | ToggleAll | Action::Source | Action::Wrap) => false,
            Some(Action::LineNote | Action::SelectLines) => false,
            Some(Action::Verdict | Action::Files | Action::Viewed) => false,
            Some(_) | None => true,
        }
    }

    /// Carries out a global action, if it is one that means the same on every screen.
    pub fn global_action(&mut self, action: Action, features: Features) {
        match action {
            Action::Dismiss => self.finish(features.interruption()),
            Action::Later if features.offers_later() => self.close(),
            Action::Repaint => self.push(Effect::Repaint),
            Action::Suspend => self.push(Effect::Suspend),
            _ => {}
        }
    }

    pub fn say(&mut self, key: &'static str, detail: impl Into<String>) {
        self.notice = Some(Notice::Say(key, detail.into()));
    }

    pub fn refuse(&mut self, error: ValidationError) {
        self.notice = Some(Notice::Invalid(error));
    }

    /// Whether this is the second press. If it is the first, the person is told to press again.
    pub fn confirmed(&mut self, armed: Armed, key: Key) -> bool {
        let is_second =
            matches!(self.notice_before, Some(Notice::Armed(before, _)) if before == armed);
        if !is_second {
            self.notice = Some(Notice::Armed(armed, key));
        }
        is_second
    }

    pub fn notice_lines(&self, brush: Brush<'_>) -> Vec<Line> {
        match &self.notice {
            Some(notice) => notice.lines(brush, &notice.words(brush.locale)),
            None => Vec::new(),
        }
    }

    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn finish(&mut self, response: Response) {
        self.end_with(Effect::Finish(Box::new(response)));
    }

    pub fn close(&mut self) {
        self.end_with(Effect::Close);
    }

    /// A screen ends once, so only the first end counts.
    fn end_with(&mut self, effect: Effect) {
        if !self.is_finished {
            self.is_finished = true;
            self.push(effect);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
