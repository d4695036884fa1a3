//! Events in, which part gets each, and what follows from its outcome.

use super::reader::ReaderOutcome;
use super::screen::{BeforeEscape, Page, ReviewScreen};
use super::verdict::{VerdictOutcome, VerdictRow};
use crate::answers::{Intent, Outcome, Response, Target};
use crate::config::{ConfirmCancel, Context};
use crate::dialog::form::{FieldOutcome, Mode};
use crate::dialog::help::{Help, HelpOutcome, HelpTab};
use crate::dialog::notice::Armed;
use crate::form::{LineRange, Verdict};
use crate::input::{Action, Code, Event, Key, Mouse, MouseKind};
use crate::text::{as_typed, clean_head, one_line};
use crate::view::Direction;

const LONGEST_PASTED_QUERY: usize = 1000;

/// What a pager's habits expect of a key that has no other use.
fn as_in_less(key: Key) -> Option<Action> {
    Some(match key.text() {
        Some('g') => Action::First,
        Some('G') => Action::Last,
        Some('u') => Action::ScrollUp,
        Some('d') => Action::ScrollDown,
        Some('b') => Action::PageUp,
        None if key == Key::ctrl('b') => Action::PageUp,
        None if key == Key::ctrl('f') => Action::PageDown,
        _ => return None,
    })
}

impl ReviewScreen {
    pub(super) fn apply(&mut self, event: &Event) {
        match event {
            Event::Warning(warning) => self.state.basics.say(warning.locale_key(), ""),
            Event::Unescape => self.undo_escape(),
            Event::Key(key) => self.press(*key),
            Event::Repeat(key)
                if self.is_text(*key) || self.state.basics.may_repeat(self.context(), *key) =>
            {
                self.press(*key);
            }
            Event::Repeat(_) | Event::Reply(_) => {}
            Event::Paste(text) => {
                self.state.basics.begin_input();
                self.paste(&as_typed(text));
            }
            Event::Mouse(mouse) => {
                self.state.basics.begin_input();
                if self.state.basics.config.settings.mouse {
                    self.mouse(*mouse);
                }
            }
        }
    }

    pub(super) fn is_typing(&self) -> bool {
        match self.context() {
            Context::Note | Context::Editor => true,
            Context::Review => self.verdict.has_letter(),
            _ => false,
        }
    }

    fn is_text(&self, key: Key) -> bool {
        key.text().is_some() && self.is_typing()
    }

    fn press(&mut self, key: Key) {
        let key = self.state.basics.begin_key(self.context(), key);
        self.before_escape = key.is_escape().then(|| self.before_escape());
        if let Some(action) = self.state.basics.action(Context::Global, key)
            && !self.is_text(key)
        {
            return self.global_action(action);
        }
        match (self.state.mode, self.page) {
            _ if self.state.basics.is_collapsed => {
                if self.state.press_while_collapsed(key) {
                    self.cancel(key);
                }
            }
            (Mode::Help, _) => {
                if self.help.press(&mut self.state.basics, key) == HelpOutcome::Closed {
                    self.state.mode = Mode::Read;
                }
            }
            (Mode::Edit(target), _) => self.press_in_editor(target, key),
            (_, Page::Verdict) => {
                let outcome = self.verdict.press(&mut self.state, key);
                self.follow_verdict(outcome);
            }
            (_, Page::Files { from }) => self.press_in_files(from, key),
            (_, Page::Work) if self.reader.search.is_open => {
                self.reader
                    .press_in_search(&self.subject, &mut self.state, key);
            }
            (_, Page::Work) => self.press_in_work(key),
        }
    }

    fn global_action(&mut self, action: Action) {
        match action {
            Action::Collapse => self.state.toggle_collapsed(),
            Action::Settings if self.state.basics.is_collapsed => {}
            Action::Settings if self.state.mode == Mode::Help => self.state.mode = Mode::Read,
            Action::Settings => {
                self.help = Help::at(HelpTab::KEYS);
                self.state.mode = Mode::Help;
            }
            _ => self.state.basics.global_action(action, self.state.features),
        }
    }

    fn press_in_work(&mut self, key: Key) {
        let basics = &self.state.basics;
        let Some(action) = basics.action(Context::Reader, key).or(as_in_less(key)) else {
            return;
        };
        // The keys that open a form's reader close it too. Here that would cancel the review.
        if action == Action::Close && basics.action(Context::List, key) == Some(Action::Read) {
            return;
        }
        match self.reader.act(&self.subject, &mut self.state, action) {
            ReaderOutcome::Stay => {}
            ReaderOutcome::Note(range) => self.open_line_note(range),
            ReaderOutcome::Files => {
                let from = self.reader.line();
                self.page = Page::Files { from };
            }
            ReaderOutcome::Verdict => {
                self.verdict.clear_pointer();
                self.page = Page::Verdict;
            }
            ReaderOutcome::EditOutside => self.edit_outside(),
            ReaderOutcome::Cancel => self.cancel(key),
        }
    }

    /// The diff follows the list's pointer.
    fn press_in_files(&mut self, from: usize, key: Key) {
        let current = self.reader.file(&self.subject);
        let is_space = key == Key::plain(Code::Char(' '));
        match self.state.basics.action(Context::Reader, key) {
            Some(Action::Verdict | Action::Files | Action::Right) => self.page = Page::Work,
            Some(Action::Close) => {
                self.page = Page::Work;
                if self.subject.work.file_index(from) != Some(current) {
                    self.reader.go_to_line(&self.subject, &self.state, from);
                }
            }
            Some(action) if action == Action::Viewed || is_space => {
                self.reader
                    .toggle_viewed(&self.subject, &mut self.state, current);
            }
            Some(action) => {
                if let Some(file) = self.files.moved(&self.subject, current, action) {
                    self.reader.go_to_file(&self.subject, file);
                }
            }
            None => {}
        }
    }

    fn open_editor(&mut self, target: Target) {
        self.fields.forget_outdated_editors(&self.state.sheet);
        self.fields.open(&mut self.state, target);
    }

    fn open_line_note(&mut self, range: LineRange) {
        self.behind_note = std::mem::replace(&mut self.page, Page::Work);
        self.open_editor(Target::LineNote(range));
    }

    fn close_editor(&mut self, target: Target) {
        self.state.mode = Mode::Read;
        self.fields.completion = None;
        self.verdict.clear_pointer();
        if target != Target::FormNote {
            self.page = self.behind_note;
        }
    }

    fn press_in_editor(&mut self, target: Target, key: Key) {
        let outcome = match self.arrow_out_of_note(target, key) {
            Some(direction) => FieldOutcome::MoveOut(direction),
            None => self.fields.press(&mut self.state, target, key),
        };
        match outcome {
            FieldOutcome::Close => self.close_editor(target),
            // Down and Enter are how people leave a field and submit, which must not approve.
            FieldOutcome::MoveOut(Direction::Forward) => self.close_editor(target),
            FieldOutcome::MoveOut(Direction::Back) => {
                self.close_editor(target);
                self.verdict.pointer = Some(VerdictRow::Note);
                self.verdict.step(&self.state, Direction::Back);
            }
            FieldOutcome::Scroll(direction) if self.page == Page::Work => {
                self.reader.scroll(direction.half_page());
            }
            _ => self.fields.follow_completion(&mut self.state, key.text()),
        }
    }

    /// Up in the first row of the note on the whole leaves it, and so does Down in the last.
    fn arrow_out_of_note(&self, target: Target, key: Key) -> Option<Direction> {
        if target != Target::FormNote || self.fields.shown_completion().is_some() {
            return None;
        }
        let editor = self.fields.editor(&self.state, target)?;
        let row = || editor.excerpt(self.fields.columns.max(1), 1);
        match self.state.basics.action(Context::Note, key)? {
            Action::Up if !row().more_above => Some(Direction::Back),
            Action::Down if !row().more_below => Some(Direction::Forward),
            _ => None,
        }
    }

    fn follow_verdict(&mut self, outcome: VerdictOutcome) {
        match outcome {
            VerdictOutcome::Stay => {}
            VerdictOutcome::Back | VerdictOutcome::Open(VerdictRow::Title) => {
                self.page = Page::Work;
            }
            VerdictOutcome::Open(VerdictRow::LineNote(range)) => {
                self.reader
                    .go_to_line(&self.subject, &self.state, range.indexes().start);
                self.reader
                    .unfold(&self.subject, &self.state, range.indexes());
                self.open_line_note(range);
            }
            VerdictOutcome::Open(VerdictRow::Edits) => self.edit_outside(),
            VerdictOutcome::Open(VerdictRow::Note) => self.open_editor(Target::FormNote),
            VerdictOutcome::Open(VerdictRow::Verdict(verdict)) => self.send(verdict),
            VerdictOutcome::Type(text) => self.add_to_note(Target::FormNote, &text),
        }
    }

    /// What the note holds already keeps its lines.
    fn add_to_note(&mut self, target: Target, text: &str) {
        self.open_editor(target);
        self.fields.edit(&mut self.state, target, |editor| {
            editor.apply_unwrapped(Action::Last);
            if !editor.text().is_empty() && !editor.text().ends_with('\n') {
                editor.insert("\n");
            }
            editor.insert(text);
        });
        self.fields
            .follow_completion(&mut self.state, text.chars().next_back());
    }

    fn paste(&mut self, text: &str) {
        match (self.state.mode, self.context()) {
            (Mode::Edit(target), Context::Note) => {
                self.fields.paste(&mut self.state, target, text, false);
            }
            (_, Context::Editor) => {
                let words = one_line(&clean_head(text, LONGEST_PASTED_QUERY));
                self.reader
                    .paste_into_search(&self.subject, &self.state, &words);
            }
            (_, Context::Review) => {
                let outcome = self.verdict.type_text(text);
                self.follow_verdict(outcome);
            }
            (Mode::Read, _) if self.page == Page::Work && !self.state.basics.is_collapsed => {
                if let ReaderOutcome::Note(range) =
                    self.reader.note_lines(&self.subject, &mut self.state)
                {
                    self.behind_note = Page::Work;
                    self.add_to_note(Target::LineNote(range), text);
                }
            }
            _ => self.state.basics.say("notice.paste_ignored", ""),
        }
    }

    fn mouse(&mut self, mouse: Mouse) {
        let direction = match mouse.kind {
            MouseKind::WheelUp => Some(Direction::Back),
            MouseKind::WheelDown => Some(Direction::Forward),
            MouseKind::Click => None,
        };
        match (self.context(), direction) {
            (_, Some(direction)) if self.state.basics.is_collapsed => {
                self.state.wheel_while_collapsed(direction);
            }
            _ if self.state.basics.is_collapsed => {}
            (Context::Settings, _) => self.help.mouse(&mut self.state.basics, mouse),
            (Context::Review, None) => {
                let outcome = self.verdict.click(&self.state, mouse);
                self.follow_verdict(outcome);
            }
            (Context::Review, Some(direction)) => self.verdict.wheel(&self.state, direction),
            (Context::Reader, None) => self.click_in_work(mouse),
            (Context::Reader | Context::Note, Some(direction)) => self.reader.wheel(direction),
            _ => {}
        }
    }

    fn click_in_work(&mut self, mouse: Mouse) {
        self.page = Page::Work;
        match self.files.file_under(mouse) {
            Some(file) => self.reader.go_to_file(&self.subject, file),
            None => self.reader.click(mouse),
        }
    }

    fn send(&mut self, verdict: Verdict) {
        let form = &self.state.form;
        let Some(option) = form
            .verdicts()
            .iter()
            .position(|offered| *offered == verdict)
        else {
            return;
        };
        // The drafts hold no verdict, so that none is taken up from them.
        let mut sheet = self.state.sheet.clone();
        sheet.entries[0].choose(option);
        let response = sheet.unchecked_response(form, Intent::Submit);
        self.state.basics.finish(response);
    }

    /// One stray letter must not end a review, so it takes two presses even before anything is written.
    fn cancel(&mut self, key: Key) {
        let basics = &mut self.state.basics;
        let asks_twice = basics.config.settings.confirm_cancel != ConfirmCancel::Never;
        if !asks_twice || basics.confirmed(Armed::Cancel, key) {
            basics.finish(Response::bare(Outcome::Cancelled));
        }
    }

    fn before_escape(&self) -> BeforeEscape {
        BeforeEscape {
            page: self.page,
            mode: self.state.mode,
            is_searching: self.reader.search.is_open,
            anchor: self.reader.anchor.clone(),
            notice: self.state.basics.notice_before.clone(),
        }
    }

    fn undo_escape(&mut self) {
        if let Some(before) = self.before_escape.take() {
            self.page = before.page;
            self.state.mode = before.mode;
            self.reader.search.is_open = before.is_searching;
            self.reader.anchor = before.anchor;
            self.state.basics.notice = before.notice;
        }
    }
}
