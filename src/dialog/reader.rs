//! The reader, which shows in full what a page has to cut short: its state, and the keys that move in it.

use super::measures::scroll_for;
use super::reader_rows::{LineCursor, ReaderFrame};
use super::reader_search::{Jump, Search, Seeking};
use super::{Dialog, Direction, Measures, Mode, Place, Row, Target};
use crate::form::{LineRange, Passage, Question};
use crate::input::Action;
use crate::text::{Bookmark, Found, Position, Presentation, Progress, Scroll};

/// How many options Tab looks at for one that has a preview.
const MOST_SKIPPED_OPTIONS: usize = 10_000;

/// What the reader's keys do now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReaderMode {
    Scroll,
    /// The search field is open.
    Search,
    /// A range is being selected, from these lines to the cursor.
    Select(LineRange),
}

/// What is at the top of the reader.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReaderScroll {
    /// Where the view thinks that reading should start.
    #[default]
    Opening,
    To(Scroll),
    /// The label of the focused option.
    Option,
    Bookmark(Bookmark),
    /// The same line in the preview of the option that now has the focus.
    InPreview(Bookmark),
    Lines(LineRange),
}

#[derive(Debug, Default)]
pub struct Reader {
    pub scroll: ReaderScroll,
    /// The first column on screen.
    pub pan: usize,
    pub cursor: LineCursor,
    pub search: Search,
    /// Where the last search or jump led, until the person moves.
    pub found: Option<Found>,
    /// How the text is laid out when it is not the source.
    rendering: Presentation,
    shows_source: bool,
    /// The lines that the cursor was last seen on.
    pub(super) cursor_lines: Option<LineRange>,
    pub(super) seeking: Option<Seeking>,
    /// The tab as it was, if the reader is open only for a note that was picked on Review.
    pub(super) place_before_revision: Option<Place>,
}

impl Reader {
    pub fn presentation(&self) -> Presentation {
        match self.rendering {
            rendering if !self.shows_source => rendering,
            Presentation::Unwrapped => Presentation::UnwrappedSource,
            _ => Presentation::Source,
        }
    }

    /// Replaces moves by where they led in a frame.
    pub(super) fn settle(&mut self, measures: &Measures, mode: Mode) {
        let Some(frame) = &measures.reader_frame else {
            return;
        };
        if matches!(mode, Mode::Edit(_)) {
            // The text may have moved up for the editor, and the note will need that room too.
            self.scroll = ReaderScroll::To(Scroll::At(measures.reader.top));
        } else if let ReaderScroll::To(scroll) = &mut self.scroll {
            measures.reader.settle(scroll);
        }
        if let Some(row) = frame.cursor_row() {
            self.cursor = LineCursor::At(row.position);
            self.cursor_lines = row.lines;
        }
    }

    /// The person has moved by themselves, which ends a search or jump.
    pub(super) fn forget_seek(&mut self) {
        self.found = None;
        self.seeking = None;
    }
}

impl Dialog {
    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Whether the reader is open, perhaps with a note's editor in it.
    pub fn is_reading(&self) -> bool {
        matches!(self.mode, Mode::Read(_) | Mode::Edit(Target::LineNote(_)))
    }

    pub(super) fn open_reader(&mut self) {
        let scroll = match self.measures.scrolled_to {
            Some(lines) => ReaderScroll::Lines(lines),
            None => ReaderScroll::Opening,
        };
        self.reader = Reader {
            scroll,
            search: self.reader.search.for_another_text(),
            ..Reader::default()
        };
        self.mode = Mode::Read(ReaderMode::Scroll);
    }

    pub(super) fn reader_frame(&self) -> Option<&ReaderFrame> {
        self.measures.reader_frame.as_deref()
    }

    pub(super) fn reader_action(&mut self, action: Action) {
        let is_selecting = matches!(self.mode, Mode::Read(ReaderMode::Select(_)));
        match action {
            Action::Close if is_selecting => self.mode = Mode::Read(ReaderMode::Scroll),
            Action::Close => {
                self.reader.forget_seek();
                self.mode = Mode::Browse;
            }
            Action::Left => self.pan_reader(Direction::Back),
            Action::Right => self.pan_reader(Direction::Forward),
            Action::Up => self.step_in_reader(Direction::Back),
            Action::Down => self.step_in_reader(Direction::Forward),
            Action::Search => self.open_search(),
            Action::NextMatch => self.jump(Jump::ToMatch(Direction::Forward)),
            Action::PreviousMatch => self.jump(Jump::ToMatch(Direction::Back)),
            Action::NextHeading => self.jump(Jump::ToLandmark(Direction::Forward)),
            Action::PreviousHeading => self.jump(Jump::ToLandmark(Direction::Back)),
            Action::NextPreview => self.step_preview(Direction::Forward),
            Action::PreviousPreview => self.step_preview(Direction::Back),
            Action::Source => {
                self.keep_place_in_source();
                self.reader.shows_source = !self.reader.shows_source;
            }
            Action::Wrap => self.switch_wrapping(),
            Action::SelectLines if self.features.notes => self.toggle_selection(),
            Action::LineNote if self.features.notes => self.open_line_note(),
            _ => self.page_in_reader(action),
        }
    }

    fn pan_reader(&mut self, direction: Direction) {
        let columns = self.measures.pan;
        self.reader.pan = columns.moved(direction, columns.half_page());
    }

    /// Takes the cursor to the next line, and scrolls by a row. While selecting, the text stays until the cursor is at the edge.
    fn step_in_reader(&mut self, direction: Direction) {
        self.page_in_reader(direction.step());
        let Some(frame) = self.reader_frame() else {
            return;
        };
        if !self.features.notes {
            return;
        }
        let Some(row) = frame.cursor_row() else {
            return;
        };
        let next = frame.next_line(direction).map(|row| row.position);
        self.reader.cursor = match (next, direction) {
            (Some(position), _) => LineCursor::At(position),
            (None, Direction::Back) => LineCursor::Before(row.position),
            (None, Direction::Forward) => LineCursor::After(row.position),
        };
        if next.is_some() && self.selection().is_some() {
            self.reader.scroll = ReaderScroll::To(Scroll::At(self.measures.reader.top));
        }
    }

    /// The cursor keeps its row of the screen, or goes to the end once the text can scroll no further.
    fn page_in_reader(&mut self, action: Action) {
        let shown = self.measures.reader;
        let Some(scroll) = scroll_for(action, &shown) else {
            return;
        };
        self.reader.forget_seek();
        self.reader.scroll = ReaderScroll::To(scroll);
        self.reader.cursor = match scroll {
            _ if !self.features.notes => LineCursor::default(),
            Scroll::At(_) => LineCursor::default(),
            Scroll::Above(..) if !shown.has_more_above => LineCursor::default(),
            Scroll::End => LineCursor::Last,
            Scroll::Below(..) if !shown.has_more_below => LineCursor::Last,
            Scroll::Above(..) | Scroll::Below(..) => self.cursor_on_same_row(),
        };
    }

    /// Scrolls the text and leaves the cursor on its line, as long as that is on screen.
    pub(super) fn scroll_under_note(&mut self, action: Action) {
        if let Some(scroll) = scroll_for(action, &self.measures.reader) {
            self.reader.scroll = ReaderScroll::To(scroll);
        }
    }

    fn cursor_on_same_row(&self) -> LineCursor {
        let row = self.reader_frame().and_then(|frame| frame.cursor);
        LineCursor::OnRow(row.unwrap_or(0))
    }

    pub(super) fn click_in_reader(&mut self, row: usize) {
        self.reader.forget_seek();
        self.reader.cursor = LineCursor::OnRow(row);
    }

    /// Wraps everything where something is too wide, and otherwise nothing. The next press goes back.
    fn switch_wrapping(&mut self) {
        self.keep_place_in_source();
        self.reader.rendering = match self.reader.rendering {
            Presentation::Wrapped if self.measures.pan.is_clipped() => Presentation::AllWrapped,
            Presentation::Wrapped => Presentation::Unwrapped,
            Presentation::AllWrapped if self.reader.shows_source => Presentation::Unwrapped,
            _ => Presentation::Wrapped,
        };
    }

    /// For when the rows are about to be laid out in another way.
    fn keep_place_in_source(&mut self) {
        self.reader.forget_seek();
        self.reader.pan = 0;
        let Some(frame) = self.measures.reader_frame.as_deref() else {
            return;
        };
        if let Some(row) = frame.cursor_row() {
            self.reader.cursor = LineCursor::Bookmark(row.bookmark);
        }
        self.reader.scroll = match frame.rows.first() {
            Some(top) if self.measures.reader.has_more_above => {
                ReaderScroll::Bookmark(top.bookmark)
            }
            _ => ReaderScroll::To(Scroll::default()),
        };
    }

    fn step_preview(&mut self, direction: Direction) {
        let has_previews = self.question().is_some_and(Question::has_previews);
        if (has_previews || self.shows_option())
            && let Some(option) = self.neighbouring_preview(direction)
        {
            self.read_option(option);
        }
    }

    /// A mere description is no reason to lose one's place in a long prompt.
    fn shows_option(&self) -> bool {
        self.reader_frame().is_none_or(|frame| {
            let mut rows = frame.rows.iter();
            rows.any(|row| row.position.part() >= frame.option_part)
        })
    }

    /// The next option that has a preview. Without any, it is the next option, for its description.
    fn neighbouring_preview(&self, direction: Direction) -> Option<usize> {
        let options = &self.question()?.options;
        let count = self.option_count();
        let position = self.focus_position();
        let option_after = |steps: usize| {
            let at = match direction {
                Direction::Forward => (position.min(count - 1) + steps) % count,
                Direction::Back => (position.min(count) + count - steps) % count,
            };
            match self.row(at)? {
                Row::Option(option) => Some(option),
                Row::Own | Row::Next => None,
            }
        };
        let mut candidates = (1..=count.min(MOST_SKIPPED_OPTIONS)).filter_map(option_after);
        let is_other = |option: &usize| self.focused() != Some(Row::Option(*option));
        let nearest = candidates.clone().next();
        let with_preview = candidates.find(|option| !options.get(*option).preview.is_empty());
        with_preview.filter(is_other).or(nearest.filter(is_other))
    }

    /// Moves the list's focus, and with it the reader, to another option.
    pub(super) fn read_option(&mut self, option: usize) {
        self.reader.scroll = self.scroll_kept_for(option);
        self.reader.cursor = self.cursor_on_same_row();
        self.reader.forget_seek();
        if matches!(self.mode, Mode::Read(ReaderMode::Select(_))) {
            self.mode = Mode::Read(ReaderMode::Scroll);
        }
        self.focus(Row::Option(option));
    }

    fn scroll_kept_for(&self, option: usize) -> ReaderScroll {
        let Some(frame) = self.reader_frame() else {
            return ReaderScroll::Option;
        };
        let shown = self.measures.reader;
        if frame.beside.contains(&option)
            && let Progress::Rows { above, .. } = shown.progress
        {
            return ReaderScroll::To(Scroll::Below(Position::default(), above));
        }
        // The place outlasts a preview that is too short to have it.
        if let kept @ ReaderScroll::InPreview(_) = self.reader.scroll {
            return kept;
        }
        let is_in_option = |position: Position| position.part() >= frame.option_part;
        let shows_option = frame.rows.iter().any(|row| is_in_option(row.position));
        match frame.rows.first() {
            Some(top) if matches!(top.passage, Some(Passage::Preview(_))) => {
                ReaderScroll::InPreview(top.bookmark)
            }
            Some(top) if shows_option && !is_in_option(top.position) => {
                ReaderScroll::To(Scroll::At(top.position))
            }
            _ => ReaderScroll::Option,
        }
    }
}
