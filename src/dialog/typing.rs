//! Letters in a list: a shortcut when pressed alone, and typing when they make a word.
//!
//! A shortcut acts at once. If the next letters show that it was the start of a word, it is undone.

use std::time::{Duration, Instant};

use super::{Dialog, Editor, Entry, Filter, Mode, Place, Row, Target};
use crate::config::Context;
use crate::form::{Kind, Options};
use crate::input::{Action, Code, Key, KeyUse, Receiver, Stroke};

/// A letter this soon behind a shortcut was typed without a look at what the shortcut did.
const IN_ONE_GO: Duration = Duration::from_millis(400);
/// A letter that would otherwise do nothing may take this long.
const IN_ONE_WORD: Duration = Duration::from_secs(1);
/// More shortcuts than this in a row spell nothing, unless they spell a label.
const MOST_SHORTCUTS: usize = 3;

/// What a letter would do now, if it were not part of a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Meaning {
    Move,
    Shortcut,
    /// A shortcut for something that this question doesn't offer.
    Unoffered,
    /// It picks or ticks by position.
    Digit,
    /// It goes to the note, the filter or the row of one's own that a shortcut has led to.
    Text,
    Nothing,
}

/// Letters that began with a shortcut, and what is needed to undo them.
#[derive(Debug)]
pub(super) struct Word {
    letters: String,
    place: Place,
    /// Kept before the first letter that does more than move.
    entry: Option<Box<Entry>>,
    form_note: Option<Editor>,
    last_key: Instant,
    last_meaning: Meaning,
    was_batched: bool,
    /// Its first letter was one of a series of moves, so only a label makes it a word.
    is_navigation: bool,
    /// It is being read as typing only because it starts a label, and may yet prove to be a shortcut and a note.
    is_provisional: bool,
    /// No label before this one starts with the letters.
    first_candidate: usize,
}

impl Dialog {
    /// Handles a key that types `letter`.
    pub(super) fn letter(&mut self, letter: char, stroke: &Stroke) {
        let meaning = self.meaning(letter);
        match self.word.take() {
            Some(word) if word.is_provisional => self.go_on_spelling(word, letter),
            // The filter's key was meant as such, and the filter knows that a label may start with it.
            Some(word) if self.filter.is_some() && word.letters.chars().count() == 1 => {
                self.key(typed(letter));
            }
            Some(word) => self.go_on_with_word(word, letter, meaning, stroke),
            None => self.first_letter(letter, meaning, stroke),
        }
    }

    fn meaning(&self, letter: char) -> Meaning {
        let key = typed(letter);
        let action = self
            .action(Context::Global, key)
            .or_else(|| self.offered_action(key));
        if self.is_typing() && !self.keeps_moving(key) {
            Meaning::Text
        } else if self.initial_of(key).is_some()
            || matches!(action, Some(Action::Up | Action::Down))
        {
            Meaning::Move
        } else if self.mode == Mode::Browse && self.is_numbered_key(key) {
            Meaning::Digit
        } else if action.is_some() {
            Meaning::Shortcut
        } else if self.is_idle_shortcut(key) {
            Meaning::Unoffered
        } else {
            Meaning::Nothing
        }
    }

    /// Alone, such a letter does nothing, as on any other question. Where a label starts with it, it is typing.
    pub(super) fn is_idle_shortcut(&self, key: Key) -> bool {
        let starts_label = |options: &Options| {
            key.text()
                .is_some_and(|letter| options.may_have_label_starting(letter))
        };
        self.context() == Context::List
            && self.action(Context::List, key).is_some()
            && self.offered_action(key).is_none()
            && !self.options().is_some_and(starts_label)
    }

    fn first_letter(&mut self, letter: char, meaning: Meaning, stroke: &Stroke) {
        let is_shortcut = !matches!(meaning, Meaning::Text | Meaning::Nothing);
        let answers = self.key_use(typed(letter)) == KeyUse::Picks;
        if !is_shortcut || answers || letter == ' ' || self.mode != Mode::Browse || self.collapsed {
            return self.key(typed(letter));
        }
        let word = Word {
            letters: String::new(),
            place: self.place(),
            entry: None,
            form_note: None,
            last_key: stroke.at,
            last_meaning: meaning,
            was_batched: stroke.is_batched,
            is_navigation: false,
            is_provisional: false,
            first_candidate: 0,
        };
        self.press_shortcut(word, letter, meaning, stroke);
    }

    fn press_shortcut(&mut self, mut word: Word, letter: char, meaning: Meaning, stroke: &Stroke) {
        if meaning != Meaning::Move && word.entry.is_none() && word.form_note.is_none() {
            match self.sheet.entries.get(self.tab) {
                Some(entry) => word.entry = Some(Box::new(entry.clone())),
                None => word.form_note = Some(self.sheet.note.clone()),
            }
        }
        word.letters.push(letter);
        word.last_key = stroke.at;
        word.last_meaning = meaning;
        let tab = self.tab;
        self.key(typed(letter));
        if self.tab == tab {
            self.word = Some(word);
        }
    }

    fn go_on_with_word(&mut self, mut word: Word, letter: char, meaning: Meaning, stroke: &Stroke) {
        let pause = stroke.at.saturating_duration_since(word.last_key);
        let starts_label = self.starts_label(&mut word, letter);
        if matches!(
            meaning,
            Meaning::Move | Meaning::Shortcut | Meaning::Unoffered
        ) {
            let is_navigation = meaning == Meaning::Move && word.last_meaning == Meaning::Move;
            let may_be_word =
                letter.is_alphabetic() && pause < IN_ONE_GO && word.letters.len() < MOST_SHORTCUTS;
            if starts_label || (may_be_word && !is_navigation && !word.is_navigation) {
                return self.press_shortcut(word, letter, meaning, stroke);
            }
            self.first_letter(letter, meaning, stroke);
            if let Some(fresh) = &mut self.word {
                fresh.is_navigation = is_navigation && pause < IN_ONE_WORD;
            }
            return;
        }
        let is_ticking = meaning == Meaning::Digit && word.last_meaning == Meaning::Digit;
        // A script sends a shortcut, waits for its frame, and then sends a whole text.
        let is_scripted = meaning == Meaning::Text && stroke.is_batched && !word.was_batched;
        let is_in_time = match meaning {
            _ if word.is_navigation || is_ticking || letter == ' ' || self.filter.is_some() => {
                false
            }
            // A digit starts only what comes in one go with it, as "1. First" does.
            _ if word.last_meaning == Meaning::Digit => self.is_pace_telling && pause < IN_ONE_GO,
            Meaning::Nothing => pause < IN_ONE_WORD || word.last_meaning == Meaning::Unoffered,
            _ => self.is_pace_telling && pause < IN_ONE_GO && !is_scripted,
        };
        if !is_in_time && !starts_label {
            return self.first_letter(letter, meaning, stroke);
        }
        word.letters.push(letter);
        self.undo_word(&word);
        self.start_typing(&word.letters);
        if !is_in_time && meaning == Meaning::Text {
            word.is_provisional = true;
            self.word = Some(word);
        }
    }

    fn go_on_spelling(&mut self, mut word: Word, letter: char) {
        if self.starts_label(&mut word, letter) {
            word.letters.push(letter);
            self.word = Some(word);
        } else if letter.is_alphanumeric() || self.named_option(&word.letters).is_none() {
            self.undo_word(&word);
            for earlier in word.letters.chars() {
                self.key(typed(earlier));
            }
        }
        self.key(typed(letter));
    }

    fn options(&self) -> Option<&Options> {
        self.current().map(|(question, _)| &question.options)
    }

    fn continues_label(&self, next: char) -> bool {
        let (Some(word), Some(options)) = (&self.word, self.options()) else {
            return false;
        };
        options
            .find_label_start(&format!("{}{next}", word.letters), word.first_candidate)
            .is_some()
    }

    fn starts_label(&self, word: &mut Word, next: char) -> bool {
        let Some(options) = self.options() else {
            return false;
        };
        word.letters.push(next);
        let found = options.find_label_start(&word.letters, word.first_candidate);
        word.letters.pop();
        word.first_candidate = found.unwrap_or(options.len());
        found.is_some()
    }

    /// The option that these letters stand for, by its label or as yes or no.
    fn named_option(&self, letters: &str) -> Option<usize> {
        let (question, _) = self.current()?;
        let by_initial = || question.option_for_initial(letters.parse().ok()?);
        question.options.find_label(letters).or_else(by_initial)
    }

    fn undo_word(&mut self, word: &Word) {
        self.mode = Mode::Browse;
        self.filter = None;
        self.completion = None;
        self.notice = None;
        self.moved_by_letter = false;
        self.places[self.tab] = word.place;
        if let Some(entry) = &word.entry {
            self.sheet.entries[self.tab] = Entry::clone(entry);
        }
        if let Some(note) = &word.form_note {
            self.sheet.note = note.clone();
        }
        self.revision += 1;
    }

    /// Ends the word at a key that is no letter. Returns true if that key has been used up.
    ///
    /// A label may consist of shortcuts alone, such as `C` or `jk`. Enter behind it then brings the focus there.
    pub(super) fn end_word(&mut self, key: Key) -> bool {
        let Some(word) = self.word.take() else {
            return false;
        };
        let confirms = self.action(Context::List, key) == Some(Action::Confirm);
        if !confirms || word.is_provisional {
            return false;
        }
        let Some(index) = self.named_option(&word.letters) else {
            // The person typed something, and did not ask for the option that happens to have the focus.
            let was_typing = word.last_meaning == Meaning::Unoffered;
            if was_typing {
                self.undo_word(&word);
                self.start_typing(&word.letters);
            }
            return was_typing;
        };
        let had_focus = self.focused() == Some(Row::Option(index));
        self.undo_word(&word);
        self.focus(Row::Option(index));
        !had_focus
    }

    /// Puts text where it belongs when no editor is open: in an answer of one's own, the filter, or Review's note.
    pub(super) fn start_typing(&mut self, text: &str) {
        let Some((question, entry)) = self.current() else {
            return self.type_on_review(text);
        };
        if !question.takes_text() {
            self.filter = Some(Filter::begun_with(text));
            return self.refilter();
        }
        let draft_length = entry.own.text().len();
        self.open_editor(Target::Own);
        self.edit(Target::Own, |editor| {
            editor.apply(Action::Last, usize::MAX);
            text.chars().for_each(|letter| editor.type_letter(letter));
        });
        self.typed_from = Some(draft_length);
        self.follow_completion(text.ends_with('@'));
    }

    fn type_on_review(&mut self, text: &str) {
        if self.features.notes {
            self.open_editor(Target::FormNote);
            self.edit(Target::FormNote, |editor| editor.insert(text));
        } else if !text.chars().all(char::is_numeric) {
            self.say(NO_TEXT_HERE, "");
        }
    }

    /// The option that the words in the open editor name, if they were begun by typing in the list.
    pub(super) fn typed_option(&self) -> Option<usize> {
        let (question, entry) = self.current()?;
        question
            .options
            .find_label(entry.own.text().get(self.typed_from?..)?)
    }

    /// Takes those words for that option.
    pub(super) fn accept_typed_option(&mut self, index: usize) {
        let start = self.typed_from.take().unwrap_or(0);
        self.edit(Target::Own, |editor| {
            editor.replace(start..editor.text().len(), "");
        });
        self.mode = Mode::Browse;
        self.completion = None;
        self.focus(Row::Option(index));
        let entry = &self.sheet.entries[self.tab];
        if entry.kind == Kind::Single || !entry.ticks.contains(index) {
            self.activate(true, Key::plain(Code::Enter));
        }
    }
}

/// The notice for letters on a Review that takes no note.
pub(super) const NO_TEXT_HERE: &str = "notice.no_text_here";

fn typed(letter: char) -> Key {
    Key::plain(Code::Char(letter))
}

impl Receiver for Dialog {
    fn key_use(&self, key: Key) -> KeyUse {
        let is_browsing = self.mode == Mode::Browse && !self.collapsed;
        let is_editing = matches!(self.mode, Mode::Edit(_)) && !self.collapsed;
        let is_single = self
            .current()
            .is_some_and(|(_, entry)| entry.kind == Kind::Single);
        match (&self.filter, key.text()) {
            _ if is_editing => KeyUse::Typed,
            (Some(filter), _) if is_browsing && filter.was_begun_by_typing() => KeyUse::Typed,
            (None, Some(letter)) if is_browsing => match self.meaning(letter) {
                Meaning::Text | Meaning::Nothing if letter != ' ' => KeyUse::StartsTyping,
                _ if (letter == ' ' || letter.is_numeric()) && self.continues_label(letter) => {
                    KeyUse::StartsTyping
                }
                Meaning::Digit if is_single => KeyUse::Picks,
                _ => KeyUse::Shortcut,
            },
            _ => KeyUse::Shortcut,
        }
    }

    fn shows_early_text(&self) -> bool {
        matches!(self.mode, Mode::Edit(target) if !self.is_secret(target))
    }
}
