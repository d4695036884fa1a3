//! Events in, and which part gets each.
//!
//! A key goes from `handle` to `press`, which looks at it in the light of the keys before it, and never of the time.
//! In a form with notes a letter then takes a detour through `word`, since it may be part of a label. In the end
//! `route_key` hands the key to what is on screen.

use std::time::Instant;

use super::parts::{BeforeEscape, FormScreen};
use crate::answers::Target;
use crate::config::Context;
use crate::dialog::basics::Basics;
use crate::dialog::form::review::numbered_ending;
use crate::dialog::form::state::Mode;
use crate::dialog::help::{Help, HelpOutcome, HelpTab};
use crate::dialog::notice::{Armed, Notice};
use crate::dialog::screen::Screen;
use crate::form::Kind;
use crate::input::{Action, Code, Event, Key};
use crate::view::{Space, View};

impl Screen for FormScreen {
    fn basics(&self) -> &Basics {
        &self.state.basics
    }

    fn basics_mut(&mut self) -> &mut Basics {
        &mut self.state.basics
    }

    fn handle(&mut self, event: &Event) {
        let revision = self.state.changes.revision;
        self.apply(event);
        // A script's text question is always in its editor, so that Esc has one meaning there.
        let is_scripts_text = self.state.is_for_script() && self.state.kind() == Some(Kind::Text);
        if is_scripts_text && self.state.mode == Mode::Browse {
            self.open_editor(Target::Own);
        }
        if self.state.changes.revision != revision && self.state.form.has_follow_ups() {
            self.update_tabs();
        }
    }

    fn draw(&mut self, view: &mut View, space: Space, now: Instant) {
        self.draw_frame(view, space, now);
    }

    fn changes_at(&self, view: &View, now: Instant) -> Option<Instant> {
        self.state.countdown_changes_at(view, now)
    }
}

impl FormScreen {
    fn apply(&mut self, event: &Event) {
        match event {
            Event::Warning(warning) => self.state.basics.say(warning.locale_key(), ""),
            Event::Unescape => self.undo_escape(),
            Event::Key(key) => self.press(*key),
            Event::Repeat(key) if self.may_repeat(*key) => self.press(*key),
            Event::Repeat(_) | Event::Reply(_) => {}
            Event::Paste(text) => {
                let line_ends = std::mem::take(&mut self.recent.withheld_line_ends);
                self.state.basics.begin_input();
                self.forget_last_key();
                self.recent.word = None;
                self.paste(&(line_ends + text));
            }
            Event::Mouse(mouse) => {
                self.state.basics.begin_input();
                self.forget_last_key();
                self.recent.word = None;
                self.list.spelling = None;
                if self.state.basics.config.settings.mouse {
                    self.mouse(*mouse);
                }
            }
        }
    }

    /// Drops what lasts only until the person does the next thing.
    fn forget_last_key(&mut self) {
        self.list.begin_input();
        self.recent.before_escape = None;
        self.recent.withheld_line_ends.clear();
    }

    fn press(&mut self, key: Key) {
        let context = self.context();
        let key = self.state.basics.begin_key(context, key);
        let ends_digit = key.is_line_end() && self.list.follows_digit && !self.state.is_on_review();
        self.forget_last_key();
        if ends_digit {
            // What the digit had to say, such as that no more can be ticked, matters more.
            let asks_again = Notice::Armed(Armed::BehindDigit, Key::plain(Code::Enter));
            let basics = &mut self.state.basics;
            basics.notice = basics.notice_before.take().or(Some(asks_again));
        } else if self.state.is_for_script() {
            self.route_key(key);
        } else if let Some(letter) = key.text() {
            self.press_letter(letter);
        } else {
            let is_used_up = self.end_word(key);
            if !is_used_up {
                self.route_key(key);
            }
        }
    }

    fn may_repeat(&self, key: Key) -> bool {
        let basics = &self.state.basics;
        let context = self.context();
        let key = basics.keys().resolve(context, key);
        let is_numbered = self.rows().numbered_option(key).is_some()
            || (self.state.is_on_review() && numbered_ending(self.state.features, key).is_some());
        let answers_by_number = is_numbered && basics.action(context, key).is_none();
        self.is_text(key) || (basics.may_repeat(context, key) && !answers_by_number)
    }

    fn is_text(&self, key: Key) -> bool {
        key.text().is_some() && self.is_typing()
    }

    /// Hands a key to the part that is on screen.
    pub(super) fn route_key(&mut self, key: Key) {
        if key == Key::plain(Code::Esc) {
            self.remember_before_escape();
        }
        if let Some(action) = self.state.basics.action(Context::Global, key)
            && !self.is_text(key)
            && !self.state.is_only_a_letter(Context::Global, key)
        {
            self.global_action(action);
            return;
        }
        match self.state.mode {
            _ if self.state.basics.is_collapsed => {
                if self.state.press_while_collapsed(key) {
                    self.cancel(key);
                }
            }
            Mode::Browse if self.state.is_on_review() => {
                let outcome = self.review.press(&mut self.state, key);
                self.follow_review(outcome, key);
            }
            Mode::Browse => {
                let outcome = self.list.press(&mut self.state, key);
                self.follow_list(outcome, key);
            }
            Mode::Edit(target) => self.press_in_editor(target, key),
            Mode::Read if self.is_in_search_field() => {
                self.reader.press_in_search(&mut self.state.basics, key);
            }
            Mode::Read => {
                if let Some(action) = self.state.basics.action(Context::Reader, key) {
                    self.act_in_reader(action);
                }
            }
            Mode::Help => {
                if self.help.press(&mut self.state.basics, key) == HelpOutcome::Closed {
                    self.state.mode = self.way_back.from_help;
                }
            }
        }
    }

    pub(super) fn act_in_reader(&mut self, action: Action) {
        let outcome = self.reader.act(&mut self.state, &self.list, action);
        self.follow_reader(outcome);
    }

    fn global_action(&mut self, action: Action) {
        let state = &mut self.state;
        match action {
            Action::Collapse => state.toggle_collapsed(),
            Action::Settings if state.basics.is_collapsed => {}
            Action::Settings if state.mode == Mode::Help => state.mode = self.way_back.from_help,
            Action::Settings => self.open_help(),
            _ => state.basics.global_action(action, state.features),
        }
    }

    fn open_help(&mut self) {
        self.reader.forget_seek();
        self.way_back.from_help = if self.state.is_reading() {
            self.state.mode
        } else {
            Mode::Browse
        };
        self.help = Help::at(HelpTab::KEYS);
        self.state.mode = Mode::Help;
    }

    fn remember_before_escape(&mut self) {
        self.recent.before_escape = Some(BeforeEscape {
            tab: self.state.tab(),
            mode: self.state.mode,
            reader_mode: self.reader.mode,
            is_collapsed: self.state.basics.is_collapsed,
            notice: self.state.basics.notice_before.clone(),
            completion: self.fields.completion.clone(),
        });
    }

    fn undo_escape(&mut self) {
        let Some(before) = self.recent.before_escape.take() else {
            return;
        };
        if let Mode::Edit(Target::LineNote(range)) = before.mode
            && before.tab != self.state.tab()
        {
            self.revise_line_note(before.tab, range);
        }
        self.state.mode = before.mode;
        self.reader.mode = before.reader_mode;
        self.state.basics.is_collapsed = before.is_collapsed;
        self.state.basics.notice = before.notice;
        self.fields.completion = before.completion;
        self.list.reopen_filter();
    }
}
