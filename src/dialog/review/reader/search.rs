//! Searching the work.

use super::haystack::Haystack;
use super::state::{Match, WorkReader};
use crate::config::Context;
use crate::dialog::editor::Editor;
use crate::dialog::form::FormState;
use crate::dialog::review::outline::{Entry, PIECE_BYTES};
use crate::dialog::review::subject::Subject;
use crate::input::{Action, Key};
use crate::text::fit;
use crate::view::Direction;

/// Only so many columns of the field are looked for, since a match costs by its length.
const LONGEST_QUERY: usize = 256;

impl WorkReader {
    pub(super) fn open_search(&mut self, subject: &Subject) {
        let origin = self.line();
        let search = &mut self.search;
        search
            .haystack
            .get_or_insert_with(|| Haystack::new(&subject.work));
        if !search.shown.is_empty() {
            search.earlier = std::mem::take(&mut search.shown);
        }
        search.field = Editor::default();
        search.origin = origin;
        search.found = None;
        search.is_open = true;
    }

    pub fn press_in_search(&mut self, subject: &Subject, state: &mut FormState, key: Key) {
        let action = state.basics.action(Context::Editor, key);
        let search = &mut self.search;
        let is_empty = search.field.text().is_empty();
        match (key.text(), action) {
            (Some(letter), _) => search.field.type_letter(letter),
            // Some clients send a line feed for Enter.
            (None, Some(Action::Accept | Action::Newline)) => {
                return self.accept_search(subject, state);
            }
            (None, Some(Action::Close)) => return self.cancel_search(subject, state),
            (None, Some(Action::DeleteBack)) if is_empty => {
                return self.cancel_search(subject, state);
            }
            (None, Some(Action::Up)) if is_empty => search.field.insert(&search.earlier),
            (None, Some(action)) => search.field.apply_unwrapped(action),
            (None, None) => return,
        }
        self.search_as_typed(subject, state);
    }

    pub fn paste_into_search(&mut self, subject: &Subject, state: &FormState, words: &str) {
        self.search.field.insert(words);
        self.search_as_typed(subject, state);
    }

    fn search_as_typed(&mut self, subject: &Subject, state: &FormState) {
        self.search.shown = fit(self.search.field.text(), LONGEST_QUERY).to_owned();
        self.go_to_line(subject, state, self.search.origin);
        self.go_to_match(subject, state, Direction::Forward);
    }

    fn cancel_search(&mut self, subject: &Subject, state: &FormState) {
        self.search.is_open = false;
        self.search.shown.clear();
        self.go_to_line(subject, state, self.search.origin);
    }

    fn accept_search(&mut self, subject: &Subject, state: &mut FormState) {
        self.search.is_open = false;
        if self.search.found.is_none() {
            self.repeat_search(subject, state, Direction::Forward);
        }
    }

    pub(super) fn repeat_search(
        &mut self,
        subject: &Subject,
        state: &mut FormState,
        direction: Direction,
    ) {
        if self.search.shown.is_empty() {
            self.search.shown = self.search.earlier.clone();
        }
        if self.search.shown.is_empty() {
            return state.basics.say("notice.no_search", "");
        }
        match (self.go_to_match(subject, state, direction), direction) {
            (SearchOutcome::Found, _) => {}
            (SearchOutcome::Wrapped, Direction::Forward) => {
                state.basics.say("notice.wrapped_to_top", "");
            }
            (SearchOutcome::Wrapped, Direction::Back) => {
                state.basics.say("notice.wrapped_to_end", "");
            }
            (SearchOutcome::Nothing, _) => state
                .basics
                .say("notice.no_match", self.search.shown.clone()),
        }
    }

    fn go_to_match(
        &mut self,
        subject: &Subject,
        state: &FormState,
        direction: Direction,
    ) -> SearchOutcome {
        let Some(haystack) = &self.search.haystack else {
            return SearchOutcome::Nothing;
        };
        let Some(needle) = haystack.needle(&self.search.shown) else {
            return SearchOutcome::Nothing;
        };
        let from = match (&self.search.found, direction) {
            (Some(found), Direction::Forward) => found.offset + 1,
            (Some(found), Direction::Back) => found.offset,
            (None, _) => haystack.start_of(self.line()),
        };
        let ahead = haystack.find(&needle, from, direction);
        let Some(offset) = ahead.or_else(|| haystack.find_around(&needle, direction)) else {
            return SearchOutcome::Nothing;
        };
        let line = haystack.line_at(offset);
        let piece = (offset - haystack.start_of(line)) / PIECE_BYTES;
        let tally = haystack.tally(&needle, offset);
        self.go_to_line(subject, state, line);
        if self.outline.entries.get(self.pager.pointer + piece)
            == Some(&Entry::Line { line, piece })
        {
            self.pager.pointer += piece;
        }
        self.search.found = Some(Match {
            offset,
            tally,
            was_shown: false,
        });
        if ahead.is_some() {
            SearchOutcome::Found
        } else {
            SearchOutcome::Wrapped
        }
    }
}

enum SearchOutcome {
    Found,
    /// At the other end of the work.
    Wrapped,
    Nothing,
}
