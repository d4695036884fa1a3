//! Searching and jumping in the reader. The dialog says what to seek, and the view, which has the rows, looks for it.

use std::collections::VecDeque;
use std::ops::Range;

use super::reader::{ReaderMode, ReaderScroll};
use super::reader_rows::LineCursor;
use super::{Dialog, Direction, Editor, Mode};
use crate::config::Context;
use crate::input::{Action, Key};
use crate::text::{Found, Goal, Position, Query, Scroll, Seek, SeekOutcome, Spot, Toward, fit};

/// Only so many columns of the field are looked for, since a match costs by its length.
const LONGEST_QUERY: usize = 256;
/// A match is panned into view unless at least so many columns of it show.
const LEAST_SHOWN_COLUMNS: usize = 8;

#[derive(Debug, Default)]
pub struct Search {
    pub field: Editor,
    /// The words of the search before, which an empty field stands for.
    pub earlier: String,
    /// What is highlighted.
    pub query: Option<Query>,
    /// Where the reader was when the field opened.
    origin: Origin,
}

#[derive(Clone, Debug, Default)]
struct Origin {
    scroll: ReaderScroll,
    pan: usize,
    cursor: LineCursor,
    shown: Range<Position>,
}

#[derive(Debug)]
pub(super) struct Seeking {
    seek: Seek,
    /// The rows that need no scrolling to.
    shown: Range<Position>,
    /// Jumps that were asked for meanwhile. They wait here, so that other keys need not.
    queued: VecDeque<Jump>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Jump {
    ToMatch(Direction),
    ToLandmark(Direction),
}

impl Search {
    /// What is searched for.
    pub fn words(&self) -> &str {
        self.field.filled().unwrap_or(&self.earlier)
    }

    /// An empty search, which can still repeat this one.
    pub(super) fn for_another_text(&self) -> Self {
        Self {
            earlier: self.words().to_owned(),
            ..Self::default()
        }
    }
}

fn query_for(words: &str) -> Option<Query> {
    Query::new(fit(words, LONGEST_QUERY))
}

impl Dialog {
    pub(super) fn is_in_search_field(&self) -> bool {
        self.mode == Mode::Read(ReaderMode::Search) && !self.collapsed
    }

    pub(super) fn open_search(&mut self) {
        let origin = Origin {
            scroll: self.reader.scroll,
            pan: self.reader.pan,
            cursor: self.reader.cursor,
            shown: self.shown_in_reader(),
        };
        self.reader.search = Search {
            origin,
            ..self.reader.search.for_another_text()
        };
        self.reader.forget_seek();
        self.mode = Mode::Read(ReaderMode::Search);
    }

    /// Without the last row, from which a match may wrap off the screen.
    fn shown_in_reader(&self) -> Range<Position> {
        let top = self.measures.reader.top;
        let last = self.reader_frame().and_then(|frame| frame.rows.last());
        top..last.map_or(top, |row| row.position)
    }

    pub(super) fn search_key(&mut self, key: Key) {
        let action = self.action(Context::Editor, key);
        let search = &mut self.reader.search;
        match (key.text(), action) {
            (Some(letter), _) => search.field.type_letter(letter),
            // Some clients send a line feed for Enter.
            (None, Some(Action::Accept | Action::Newline)) => return self.accept_search(),
            (None, Some(Action::Close)) => return self.cancel_search(),
            (None, Some(Action::DeleteBack)) if search.field.text().is_empty() => {
                return self.cancel_search();
            }
            (None, Some(Action::Up)) if search.field.text().is_empty() => {
                search.field.insert(&search.earlier);
            }
            (None, Some(action)) => search.field.apply_unwrapped(action),
            (None, None) => return,
        }
        self.search_as_typed();
    }

    pub(super) fn paste_into_search(&mut self, words: &str) {
        self.reader.search.field.insert(words);
        self.search_as_typed();
    }

    fn search_as_typed(&mut self) {
        self.search_from_origin(query_for(self.reader.search.field.text()));
    }

    /// Goes back to where the field was opened, and from there to the first match.
    fn search_from_origin(&mut self, query: Option<Query>) {
        let reader = &mut self.reader;
        let origin = reader.search.origin.clone();
        reader.forget_seek();
        reader.scroll = origin.scroll;
        reader.pan = origin.pan;
        reader.cursor = origin.cursor;
        reader.search.query.clone_from(&query);
        if let Some(query) = query {
            let from = Spot::start_of(origin.shown.start);
            reader.seeking = Some(Seeking {
                seek: Seek::new(Goal::Match(query), Toward::End, from),
                shown: origin.shown,
                queued: VecDeque::new(),
            });
        }
    }

    fn cancel_search(&mut self) {
        self.search_from_origin(None);
        self.mode = Mode::Read(ReaderMode::Scroll);
    }

    fn accept_search(&mut self) {
        self.mode = Mode::Read(ReaderMode::Scroll);
        if self.reader.search.query.is_none() {
            self.search_from_origin(query_for(self.reader.search.words()));
        } else if let Some(found) = self.reader.found {
            self.say_if_wrapped(found, Toward::End);
        } else if !self.is_seeking() {
            self.say_no_match();
        }
    }

    pub(super) fn jump(&mut self, jump: Jump) {
        match (&mut self.reader.seeking, jump) {
            (Some(seeking), _) => seeking.queued.push_back(jump),
            (None, Jump::ToMatch(direction)) => self.seek_match(direction),
            (None, Jump::ToLandmark(direction)) => self.seek_landmark(direction),
        }
    }

    fn seek_match(&mut self, direction: Direction) {
        let Some(query) = query_for(self.reader.search.words()) else {
            self.say("notice.no_search", "");
            return;
        };
        self.reader.search.query = Some(query.clone());
        let from = match (self.reader.found, direction) {
            (Some(found), Direction::Forward) => found.spot.just_after(),
            _ => self.reader_spot(),
        };
        self.begin_seek(Goal::Match(query), direction, from);
    }

    fn seek_landmark(&mut self, direction: Direction) {
        let from = match direction {
            Direction::Forward => self.reader_spot().just_after(),
            Direction::Back => self.reader_spot(),
        };
        self.begin_seek(Goal::Landmark, direction, from);
    }

    /// Where the person is in the text.
    fn reader_spot(&self) -> Spot {
        if let Some(found) = self.reader.found {
            return found.spot;
        }
        let cursor = self.reader_frame().and_then(|frame| frame.cursor_row());
        Spot::start_of(cursor.map_or(self.measures.reader.top, |row| row.position))
    }

    fn begin_seek(&mut self, goal: Goal, direction: Direction, from: Spot) {
        let toward = match direction {
            Direction::Back => Toward::Start,
            Direction::Forward => Toward::End,
        };
        self.reader.seeking = Some(Seeking {
            seek: Seek::new(goal, toward, from),
            shown: self.shown_in_reader(),
            queued: VecDeque::new(),
        });
    }

    pub fn is_seeking(&self) -> bool {
        self.reader.seeking.is_some()
    }

    /// Whether a key is meant for the line at which the seek that is under way will end.
    pub fn needs_finished_seek(&self, key: Key) -> bool {
        self.is_seeking()
            && self.context() == Context::Reader
            && matches!(
                self.offered_action(key),
                Some(Action::LineNote | Action::SelectLines)
            )
    }

    /// Has `step` take the seek further, and goes to what it finds.
    pub fn advance_seek(&mut self, step: impl FnOnce(&Self, &mut Seek) -> SeekOutcome) {
        let Some(mut seeking) = self.reader.seeking.take() else {
            return;
        };
        match step(self, &mut seeking.seek) {
            SeekOutcome::Unfinished => self.reader.seeking = Some(seeking),
            SeekOutcome::Found(found) => {
                self.go_to(found, &seeking);
                for jump in seeking.queued {
                    self.jump(jump);
                }
            }
            SeekOutcome::Nothing => self.say_nothing_found(&seeking.seek),
        }
    }

    fn go_to(&mut self, mut found: Found, seeking: &Seeking) {
        let row = found.spot.row;
        // Labels cover the first row of previews that stand beside each other.
        let has_labels = self
            .reader_frame()
            .is_some_and(|frame| !frame.beside.is_empty());
        if matches!(seeking.seek.goal, Goal::Landmark) {
            self.reader.scroll = ReaderScroll::To(Scroll::Above(row, usize::from(has_labels)));
            found.tally = None;
        } else {
            let is_covered = has_labels && row == seeking.shown.start;
            if is_covered || !seeking.shown.contains(&row) {
                let context = self.measures.reader.rows / 3;
                self.reader.scroll = ReaderScroll::To(Scroll::Above(row, context));
            }
            self.pan_to(found);
        }
        self.reader.cursor = LineCursor::At(row);
        self.reader.found = Some(found);
        if !self.is_in_search_field() {
            self.say_if_wrapped(found, seeking.seek.toward);
        }
    }

    fn pan_to(
        &mut self,
        Found {
            column, row_width, ..
        }: Found,
    ) {
        let room = self.reader_frame().map_or(0, |frame| frame.columns);
        let pan = self.reader.pan;
        if row_width <= room {
            self.reader.pan = 0;
        } else if column < pan || column + LEAST_SHOWN_COLUMNS > pan + room {
            self.reader.pan = column.saturating_sub(room / 2);
        }
    }

    fn say_if_wrapped(&mut self, found: Found, toward: Toward) {
        match toward {
            _ if !found.has_wrapped => {}
            Toward::End => self.say("notice.wrapped_to_top", ""),
            Toward::Start => self.say("notice.wrapped_to_end", ""),
        }
    }

    fn say_nothing_found(&mut self, seek: &Seek) {
        match (&seek.goal, seek.toward) {
            (Goal::Landmark, Toward::End) => self.say("notice.no_heading_below", ""),
            (Goal::Landmark, Toward::Start) => self.say("notice.no_heading_above", ""),
            // The field says so itself, and a notice would cover it.
            (Goal::Match(_), _) if self.is_in_search_field() => {}
            (Goal::Match(_), _) => self.say_no_match(),
        }
    }

    fn say_no_match(&mut self) {
        let words = self.reader.search.words().to_owned();
        self.say("notice.no_match", words);
    }
}
