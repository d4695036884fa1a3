//! Letters in a list: a shortcut when pressed alone, and typing when they make a word.
//!
//! A shortcut acts at once. If the next letters show that it was the start of a word, it is undone.
//! Take `n`, which opens a note, followed by `o`:
//!
//! - If the `o` comes at once, the note is closed again and "no" is typed in the list.
//! - If it comes after a pause, it is the first letter of the note.
//! - If it comes after a pause but a label starts with "no", the letters are typed in the list
//!   provisionally. Should they leave the label, they are replayed as a shortcut and a note.

use super::list::Activation;
use super::word::{Backup, Letter, Meaning, Word};
use super::{Dialog, Entry, Filter, Mode, Row, Target};
use crate::config::Context;
use crate::form::{Kind, Options};
use crate::input::{Action, Code, Key, KeyUse, Receiver, Stroke};

/// The notice for letters on a Review that takes no note.
pub(super) const NO_TEXT_HERE: &str = "notice.no_text_here";

fn typed(letter: char) -> Key {
    Key::plain(Code::Char(letter))
}

impl Dialog {
    pub(super) fn press_letter(&mut self, character: char, stroke: &Stroke) {
        let letter = Letter::new(character, self.meaning(character), stroke);
        let Some(word) = self.recent.word.take() else {
            self.first_letter(letter);
            return;
        };
        if word.is_provisional {
            self.go_on_spelling(word, character);
        } else if self.filter.is_some() && word.letters.chars().count() == 1 {
            // The filter's key was meant as such, and the filter knows that a label may start with it.
            self.route_key(typed(character));
        } else if matches!(
            letter.meaning,
            Meaning::Move | Meaning::Shortcut | Meaning::Unoffered
        ) {
            self.shortcut_after_shortcut(word, letter);
        } else {
            self.text_after_shortcut(word, letter);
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

    /// Whether the key is a shortcut that this question doesn't offer.
    ///
    /// Alone, such a letter does nothing, as on any other question. Where a label starts with it, it is typing.
    pub(super) fn is_idle_shortcut(&self, key: Key) -> bool {
        let is_unoffered = self.context() == Context::List
            && self.action(Context::List, key).is_some()
            && self.offered_action(key).is_none();
        if !is_unoffered {
            return false;
        }
        match (key.text(), self.options()) {
            (Some(letter), Some(options)) => !options.may_have_label_starting(letter),
            _ => true,
        }
    }

    /// A letter that follows no shortcut. If it is one itself, it may turn out to begin a word.
    fn first_letter(&mut self, letter: Letter) {
        let key = typed(letter.character);
        let may_begin_word = !matches!(letter.meaning, Meaning::Text | Meaning::Nothing)
            && letter.character != ' '
            && self.mode == Mode::Browse
            && !self.collapsed
            && self.key_use(key) != KeyUse::Picks;
        if may_begin_word {
            self.press_shortcut(Word::new(letter, self.place()), letter);
        } else {
            self.route_key(key);
        }
    }

    /// Lets a shortcut act, in a way that `undo_word` can take back.
    fn press_shortcut(&mut self, mut word: Word, letter: Letter) {
        if letter.meaning != Meaning::Move && word.backup.is_none() {
            word.backup = Some(match self.current() {
                Some((_, entry)) => Backup::Entry(Box::new(entry.clone())),
                None => Backup::FormNote(Box::new(self.sheet.note.clone())),
            });
        }
        word.letters.push(letter.character);
        word.last = letter;
        let tab = self.tab();
        self.route_key(typed(letter.character));
        // What follows the key that opens the reader's search is meant for that.
        if self.tab() == tab && !self.is_in_search_field() {
            self.recent.word = Some(word);
        }
    }

    /// The letter acts as its shortcut either way. The question is only which word it belongs to.
    fn shortcut_after_shortcut(&mut self, mut word: Word, letter: Letter) {
        if self.spells_label(&mut word, letter.character) || word.may_take_shortcut(letter) {
            self.press_shortcut(word, letter);
            return;
        }
        self.first_letter(letter);
        if let Some(fresh) = &mut self.recent.word {
            fresh.is_navigation = word.is_navigating_with(letter);
        }
    }

    /// The letter either shows that the shortcuts before it were typing, or stands alone.
    fn text_after_shortcut(&mut self, mut word: Word, letter: Letter) {
        let spells_label = self.spells_label(&mut word, letter.character);
        let is_in_time =
            self.filter.is_none() && word.is_typing_by_pace(letter, self.is_pace_telling);
        if !is_in_time && !spells_label {
            self.first_letter(letter);
            return;
        }
        word.letters.push(letter.character);
        self.undo_word(&word);
        self.start_typing(&word.letters);
        if !is_in_time && letter.meaning == Meaning::Text {
            word.is_provisional = true;
            self.recent.word = Some(word);
        }
    }

    /// The next letter of a provisional word.
    fn go_on_spelling(&mut self, mut word: Word, letter: char) {
        if self.spells_label(&mut word, letter) {
            word.letters.push(letter);
            self.recent.word = Some(word);
        } else if letter.is_alphanumeric() || self.named_option(&word.letters).is_none() {
            // It was no label, so the first letter was meant as a shortcut.
            self.undo_word(&word);
            for earlier in word.letters.chars() {
                self.route_key(typed(earlier));
            }
        }
        self.route_key(typed(letter));
    }

    fn options(&self) -> Option<&Options> {
        self.question().map(|question| &question.options)
    }

    /// Whether a label starts with the word and `next`.
    fn spells_label(&self, word: &mut Word, next: char) -> bool {
        match self.options() {
            Some(options) => word.narrow_labels(next, options),
            None => false,
        }
    }

    /// The same for the open word and a key that has not been pressed yet.
    fn would_spell_label(&self, next: char) -> bool {
        match (&self.recent.word, self.options()) {
            (Some(word), Some(options)) => word.label_with(next, options).is_some(),
            _ => false,
        }
    }

    /// The option that these letters stand for, by its label or as yes or no.
    fn named_option(&self, letters: &str) -> Option<usize> {
        let question = self.question()?;
        if let Some(index) = question.options.find_label(letters) {
            return Some(index);
        }
        let initial: char = letters.parse().ok()?;
        question.option_for_initial(initial)
    }

    fn undo_word(&mut self, word: &Word) {
        self.leave_editor();
        self.reader.forget_seek();
        self.filter = None;
        self.notice = None;
        self.recent.moved_by_letter = false;
        *self.tabs.place_mut() = word.place;
        match &word.backup {
            Some(Backup::Entry(entry)) => *self.entry_mut() = Entry::clone(entry),
            Some(Backup::FormNote(note)) => self.sheet.note.clone_from(note),
            None => {}
        }
        self.changes.revision += 1;
    }

    /// Ends the word at a key that is no letter. Returns true if that key has been used up.
    ///
    /// A label may consist of shortcuts alone, such as `C` or `jk`. Enter behind it then brings the focus there.
    pub(super) fn end_word(&mut self, key: Key) -> bool {
        let Some(word) = self.recent.word.take() else {
            return false;
        };
        let confirms = self.action(Context::List, key) == Some(Action::Confirm);
        if !confirms || word.is_provisional {
            return false;
        }
        if let Some(index) = self.named_option(&word.letters) {
            let had_focus = self.focused() == Some(Row::Option(index));
            self.undo_word(&word);
            self.focus(Row::Option(index));
            return !had_focus;
        }
        if word.last.meaning == Meaning::Unoffered {
            // The person typed something, and did not ask for the option that happens to have the focus.
            self.undo_word(&word);
            self.start_typing(&word.letters);
            return true;
        }
        false
    }

    /// Puts text where it belongs when no editor is open: in an answer of one's own, the filter, or Review's note.
    pub(super) fn start_typing(&mut self, text: &str) {
        match self.question() {
            Some(question) if question.takes_text() => self.type_own_answer(text),
            Some(_) => {
                self.filter = Some(Filter::begun_with(text));
                self.refilter();
            }
            None => self.type_on_review(text),
        }
    }

    fn type_own_answer(&mut self, text: &str) {
        let draft_length = self.entry_mut().own.text().len();
        self.open_editor(Target::Own);
        self.edit(Target::Own, |editor| {
            editor.apply_unwrapped(Action::Last);
            for letter in text.chars() {
                editor.type_letter(letter);
            }
        });
        self.editing.typed_from = Some(draft_length);
        self.follow_completion(text.chars().next_back());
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
        let words = entry.own.text().get(self.editing.typed_from?..)?;
        question.options.find_label(words)
    }

    /// Takes those words for that option.
    pub(super) fn accept_typed_option(&mut self, index: usize) {
        let start = self.editing.typed_from.take().unwrap_or(0);
        self.edit(Target::Own, |editor| editor.truncate(start));
        self.leave_editor();
        self.focus(Row::Option(index));
        let entry = &self.sheet.entries[self.tab()];
        if entry.kind == Kind::Single || !entry.ticks.contains(index) {
            self.activate(Activation::GoOn, Key::plain(Code::Enter));
        }
    }

    fn use_of_letter_in_list(&self, letter: char) -> KeyUse {
        let meaning = self.meaning(letter);
        let is_text = matches!(meaning, Meaning::Text | Meaning::Nothing) && letter != ' ';
        let may_be_in_label = letter == ' ' || letter.is_numeric();
        if is_text || (may_be_in_label && self.would_spell_label(letter)) {
            KeyUse::StartsTyping
        } else if meaning == Meaning::Digit && self.kind() == Some(Kind::Single) {
            KeyUse::Picks
        } else {
            KeyUse::Shortcut
        }
    }
}

impl Receiver for Dialog {
    fn key_use(&self, key: Key) -> KeyUse {
        if self.is_in_search_field() {
            return KeyUse::Typed;
        }
        if self.is_covered() || self.queue.is_some() {
            return KeyUse::Shortcut;
        }
        if matches!(self.mode, Mode::Edit(_)) {
            return KeyUse::Typed;
        }
        match (&self.filter, key.text()) {
            (Some(filter), _) if filter.was_begun_by_typing() => KeyUse::Typed,
            (None, Some(letter)) => self.use_of_letter_in_list(letter),
            _ => KeyUse::Shortcut,
        }
    }

    fn shows_early_text(&self) -> bool {
        matches!(self.mode, Mode::Edit(target) if !self.is_secret(target))
    }
}
