//! Keys and clicks on the page with the work.

use std::ops::Range;

use super::pager::Move;
use super::state::WorkReader;
use crate::answers::{Field, Target};
use crate::dialog::form::FormState;
use crate::dialog::review::outline::{Entry, place_of};
use crate::dialog::review::subject::{Subject, line_notes};
use crate::form::{LineRange, WorkKind};
use crate::input::{Action, Mouse};
use crate::view::{Direction, WHEEL_ROWS};
use crate::work::Side;

/// How many more unchanged lines one key shows on each side.
const EXPANSION: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReaderOutcome {
    Stay,
    Note(LineRange),
    Files,
    Verdict,
    EditOutside,
    Cancel,
}

/// The one among `sorted` that comes next after `own`.
fn neighbour<T: Ord + Copy>(sorted: &[T], own: T, direction: Direction) -> Option<T> {
    match direction {
        Direction::Back => sorted.iter().copied().rfind(|other| *other < own),
        Direction::Forward => sorted.iter().copied().find(|other| *other > own),
    }
}

/// As `neighbour`, where the last is followed by the first.
fn neighbour_around<T: Ord + Copy>(sorted: &[T], own: T, direction: Direction) -> Option<T> {
    let other_end = match direction {
        Direction::Back => sorted.last(),
        Direction::Forward => sorted.first(),
    };
    neighbour(sorted, own, direction).or(other_end.copied())
}

impl WorkReader {
    pub fn act(
        &mut self,
        subject: &Subject,
        state: &mut FormState,
        action: Action,
    ) -> ReaderOutcome {
        use Direction::{Back, Forward};
        match action {
            Action::Close if self.anchor.is_some() => self.anchor = None,
            Action::Close if !self.search.shown.is_empty() => {
                self.search.earlier = std::mem::take(&mut self.search.shown);
                self.search.found = None;
            }
            Action::Close => return ReaderOutcome::Cancel,
            Action::Verdict if self.anchor.is_none() => return ReaderOutcome::Verdict,
            Action::LineNote | Action::Verdict => return self.note_lines(subject, state),
            Action::SelectLines => self.toggle_selection(state),
            Action::Files if subject.has_files() => return ReaderOutcome::Files,
            Action::ExternalEditor if !subject.is_diff() => return ReaderOutcome::EditOutside,
            Action::Left => self.move_sideways(Back),
            Action::Right => self.move_sideways(Forward),
            Action::Search => self.open_search(subject),
            Action::NextMatch => self.repeat_search(subject, state, Forward),
            Action::PreviousMatch => self.repeat_search(subject, state, Back),
            Action::NextHeading => self.go_to_landmark(subject, state, Forward),
            Action::PreviousHeading => self.go_to_landmark(subject, state, Back),
            Action::NextPreview => self.go_to_change(subject, state, Forward),
            Action::PreviousPreview => self.go_to_change(subject, state, Back),
            Action::NextFile => self.step_file(subject, state, Forward),
            Action::PreviousFile => self.step_file(subject, state, Back),
            Action::NextNote => self.go_to_note(subject, state, Forward),
            Action::PreviousNote => self.go_to_note(subject, state, Back),
            Action::Viewed => self.mark_viewed(subject, state),
            Action::Expand => self.expand(subject, state),
            Action::SendAgain => self.send_again(subject, state),
            Action::Source => self.switch_view(subject),
            Action::Wrap => {
                self.pans = !self.pans;
                self.pan = 0;
                self.wanted = Some(Move::Show);
            }
            _ => self.scroll(action),
        }
        ReaderOutcome::Stay
    }

    pub fn scroll(&mut self, action: Action) {
        // One row is under a file's name, and one stays in sight.
        let page = self.measures.rows.saturating_sub(2).max(1);
        let half = self.measures.rows.div_ceil(2).min(page);
        let wanted = match action {
            Action::Up => Move::Step(Direction::Back),
            Action::Down => Move::Step(Direction::Forward),
            Action::ScrollUp => Move::Scroll(Direction::Back, half),
            Action::ScrollDown => Move::Scroll(Direction::Forward, half),
            Action::PageUp => Move::Scroll(Direction::Back, page),
            Action::PageDown => Move::Scroll(Direction::Forward, page),
            Action::First => Move::End(Direction::Back),
            Action::Last => Move::End(Direction::Forward),
            _ => return,
        };
        self.begin(wanted);
    }

    fn begin(&mut self, wanted: Move) {
        self.search.found = None;
        self.wanted = Some(wanted);
    }

    pub fn wheel(&mut self, direction: Direction) {
        self.begin(Move::Scroll(direction, WHEEL_ROWS));
    }

    pub fn click(&mut self, mouse: Mouse) {
        if let Some((entry, side)) = self.measures.regions.under(mouse) {
            self.pager.pointer = entry;
            self.side = side;
            self.begin(Move::Show);
        }
    }

    /// The pointer changes sides before anything pans right, and after all has panned back.
    fn move_sideways(&mut self, direction: Direction) {
        let columns = self.measures.pan;
        match direction {
            Direction::Forward if self.is_side_by_side && self.side == Side::Old => {
                self.side = Side::New;
            }
            Direction::Back if self.is_side_by_side && columns.offset == 0 => self.side = Side::Old,
            _ => self.pan = columns.moved(direction, columns.half_page()),
        }
    }

    fn switch_view(&mut self, subject: &Subject) {
        match subject.work.kind {
            WorkKind::Markdown => self.shows_source = !self.shows_source,
            WorkKind::Diff => self.wants_side_by_side = Some(!self.is_side_by_side),
            WorkKind::Source => {}
        }
        self.pan = 0;
        self.wanted = Some(Move::Show);
    }

    fn pointed_lines(&self, state: &mut FormState) -> Option<Range<usize>> {
        let lines = self.measures.pointed_lines.clone();
        if lines.is_empty() {
            state.basics.say("notice.earlier_line", "");
            return None;
        }
        Some(lines)
    }

    fn toggle_selection(&mut self, state: &mut FormState) {
        self.anchor = match self.anchor {
            Some(_) => None,
            None => self.pointed_lines(state),
        };
    }

    /// The selection, or else the note that the pointer's lines have, or else those lines.
    pub fn note_lines(&mut self, subject: &Subject, state: &mut FormState) -> ReaderOutcome {
        let range = if let Some(selection) = self.selection(subject) {
            self.anchor = None;
            LineRange::of_work(selection)
        } else if let Some(lines) = self.pointed_lines(state) {
            let pointed = LineRange::of_work(lines);
            state.note_at(pointed).unwrap_or(pointed)
        } else {
            return ReaderOutcome::Stay;
        };
        self.unfold(subject, state, range.indexes());
        ReaderOutcome::Note(range)
    }

    /// An editor stands under the last of its lines, so that one must show.
    pub fn unfold(&mut self, subject: &Subject, state: &FormState, lines: Range<usize>) {
        if subject.is_diff() {
            self.folding.peeked = Some(lines.end - 1);
            self.folding.opened.push(lines);
            self.renew_outline(subject, state);
        }
    }

    fn go_to_landmark(&mut self, subject: &Subject, state: &mut FormState, direction: Direction) {
        let landmarks = self.outline.landmarks(subject);
        match (
            neighbour(&landmarks, self.pager.pointer, direction),
            direction,
        ) {
            (Some(entry), _) => {
                self.pager.pointer = entry;
                self.side = Side::New;
                // A hunk has its header and three unchanged lines above its first change.
                let above = if subject.is_diff() { 5 } else { 0 };
                self.begin(Move::Place(above.min(self.measures.rows.div_ceil(3))));
            }
            (None, Direction::Forward) => state.basics.say("notice.no_heading_below", ""),
            (None, Direction::Back) => state.basics.say("notice.no_heading_above", ""),
        }
    }

    /// Without an earlier round, the changes are a diff's hunks.
    fn go_to_change(&mut self, subject: &Subject, state: &mut FormState, direction: Direction) {
        if subject.changes.is_none() {
            return self.go_to_landmark(subject, state, direction);
        }
        // A change may begin within a paragraph, whose pointer is on its first line.
        let own = match (direction, self.measures.pointed_lines.clone().next_back()) {
            (Direction::Forward, Some(last)) => self.outline.entry_of(last).max(self.pager.pointer),
            _ => self.pager.pointer,
        };
        match neighbour_around(&self.changes(subject), own, direction) {
            Some(entry) => {
                self.pager.pointer = entry;
                self.begin(Move::Bring);
            }
            None => state.basics.say("round.same", ""),
        }
    }

    fn step_file(&mut self, subject: &Subject, state: &mut FormState, direction: Direction) {
        let files = subject.work.files();
        let line = self.line();
        let begun = files.partition_point(|file| file.lines.start <= line);
        let next = match direction {
            Direction::Forward => Some(begun).filter(|next| *next < files.len()),
            Direction::Back => subject
                .work
                .file_index(line)
                .unwrap_or(begun)
                .checked_sub(1),
        };
        match (next, direction) {
            (Some(file), _) => self.go_to_file(subject, file),
            (None, Direction::Back) if begun > 0 => self.go_to_file(subject, 0),
            (None, _) => state.basics.say("notice.no_file", ""),
        }
    }

    /// Earlier notes count too. A note's place is the line that it stands behind or on, and its rank there.
    fn go_to_note(&mut self, subject: &Subject, state: &mut FormState, direction: Direction) {
        let earlier = subject.earlier_notes();
        let of_earlier = |index: usize| (place_of(&earlier[index]), Some(index));
        let of_line = |line: usize| (line + 1, None);
        let mut places: Vec<(usize, Option<usize>)> = (0..earlier.len()).map(of_earlier).collect();
        places.extend(line_notes(state).map(|(range, _)| of_line(range.indexes().start)));
        places.sort_unstable();
        let last_pointed = self.measures.pointed_lines.clone().next_back();
        let own = match (self.pointed_entry(), direction, last_pointed) {
            (Entry::EarlierNote(index), ..) => of_earlier(*index),
            (Entry::Gone { .. }, ..) => (self.line(), None),
            (_, Direction::Forward, Some(last)) => of_line(last),
            _ => of_line(self.line()),
        };
        let Some((behind, index)) = neighbour_around(&places, own, direction) else {
            return state.basics.say("notice.no_notes", "");
        };
        self.go_to_line(subject, state, behind.saturating_sub(1));
        if let Some(index) = index {
            let mut entries = self.outline.entries.iter();
            let entry = entries.position(|entry| *entry == Entry::EarlierNote(index));
            self.pager.pointer = entry.unwrap_or(self.pager.pointer);
        }
    }

    pub fn toggle_viewed(&mut self, subject: &Subject, state: &mut FormState, file: usize) {
        if !state.sheet.viewed.remove(&file) {
            state.sheet.viewed.insert(file);
        }
        state.changes.record_edit();
        self.folding.peeked = None;
        self.anchor = None;
        self.renew_outline(subject, state);
        self.go_to_file(subject, file);
    }

    /// Folding a file leads on to the next one that isn't viewed.
    fn mark_viewed(&mut self, subject: &Subject, state: &mut FormState) {
        let Some(file) = subject.work.file_index(self.line()) else {
            return;
        };
        self.toggle_viewed(subject, state, file);
        let viewed = &state.sheet.viewed;
        let mut later = file + 1..subject.work.files().len();
        if viewed.contains(&file)
            && let Some(next) = later.find(|next| !viewed.contains(next))
        {
            self.go_to_file(subject, next);
            self.wanted = Some(Move::Place(1));
        }
    }

    /// Shows more unchanged lines above and below the pointer's hunk.
    fn expand(&mut self, subject: &Subject, state: &mut FormState) {
        let (above, below) = self.outline.entries.split_at(self.pager.pointer + 1);
        let is_edge =
            |entry: &&Entry| matches!(entry, Entry::File { .. } | Entry::Hunk(_) | Entry::Gap(_));
        let mut more = Vec::new();
        if let Some(Entry::Gap(gap)) = above.iter().rfind(is_edge) {
            more.push(gap.end.saturating_sub(EXPANSION).max(gap.start)..gap.end);
        }
        match below.iter().find(is_edge) {
            // Under a file's header, the gap lies above the first hunk.
            Some(Entry::Gap(gap))
                if matches!(self.pointed_entry(), Entry::File { .. })
                    && matches!(below[0], Entry::Gap(_)) =>
            {
                more.push(gap.end.saturating_sub(EXPANSION).max(gap.start)..gap.end);
            }
            Some(Entry::Gap(gap)) => more.push(gap.start..gap.end.min(gap.start + EXPANSION)),
            _ => {}
        }
        if more.is_empty() {
            return state.basics.say("notice.no_more_lines", "");
        }
        self.folding.opened.extend(more);
        self.renew_outline(subject, state);
    }

    /// Makes the earlier note at the pointer one of this round's.
    fn send_again(&mut self, subject: &Subject, state: &mut FormState) {
        let notes = subject.earlier_notes();
        let pointed = &self.measures.pointed_lines;
        let is_on_pointed =
            |lines: &Range<usize>| lines.start < pointed.end && pointed.start < lines.end;
        let note = match *self.pointed_entry() {
            Entry::EarlierNote(index) => notes.get(index),
            _ => notes
                .iter()
                .filter(|note| !note.is_orphaned)
                .find(|note| note.lines.as_ref().is_some_and(is_on_pointed)),
        };
        let Some(note) = note else {
            return state.basics.say("notice.no_earlier_note", "");
        };
        let on_lines = |lines: Range<usize>| Target::LineNote(LineRange::of_work(lines));
        let (target, text) = match (&note.lines, &subject.changes) {
            (Some(_), Some(changes)) if note.is_orphaned => {
                (Target::FormNote, changes.retold(note))
            }
            (Some(lines), _) => (on_lines(lines.clone()), note.text.clone()),
            (None, _) => (Target::FormNote, note.text.clone()),
        };
        let field = Field::at(0, target);
        if !state.sheet.text_of(field).contains(&text) {
            state.sheet.append(field, &text);
            state.changes.record_edit();
        }
        state.basics.say("notice.sent_again", "");
        self.wanted = Some(Move::Show);
    }
}
