//! Where the person is in the work, and how they have chosen to see it.

use std::ops::Range;

use super::haystack::Haystack;
use super::layout::Blocks;
use super::pager::{Move, Pager, Spot};
use crate::dialog::editor::Editor;
use crate::dialog::form::FormState;
use crate::dialog::review::folding::Folding;
use crate::dialog::review::outline::{Entry, Outline, Shape};
use crate::dialog::review::subject::{Subject, line_notes};
use crate::view::{Extent, Regions};
use crate::work::{LineKind, Side};

#[derive(Debug)]
pub struct WorkReader {
    pub(super) outline: Outline,
    pub(super) folding: Folding,
    pub(super) pager: Pager,
    /// What the next frame has to do.
    pub(super) wanted: Option<Move>,
    /// The pointer's, where two stand beside each other.
    pub(super) side: Side,
    pub(super) is_side_by_side: bool,
    /// The person's choice, which outranks the screen's width.
    pub(super) wants_side_by_side: Option<bool>,
    pub(super) shows_source: bool,
    pub(super) pans: bool,
    /// The first column on screen.
    pub(super) pan: usize,
    /// The lines at which a selection was begun.
    pub anchor: Option<Range<usize>>,
    /// False while the list of files has them.
    pub has_keys: bool,
    pub search: Search,
    pub(super) blocks: Blocks,
    pub(super) measures: Measures,
}

#[derive(Debug, Default)]
pub struct Search {
    pub is_open: bool,
    pub(super) field: Editor,
    /// The words of the search before, which an empty field stands for.
    pub(super) earlier: String,
    /// What is highlighted.
    pub(super) shown: String,
    /// The line that the pointer was on when the field opened.
    pub(super) origin: usize,
    pub(super) haystack: Option<Haystack>,
    /// Where the search has led, until the person moves.
    pub(super) found: Option<Match>,
}

#[derive(Clone, Debug)]
pub(super) struct Match {
    pub offset: usize,
    pub tally: Option<String>,
    /// A frame has scrolled and panned to it.
    pub was_shown: bool,
}

/// How the page stood in the last frame.
#[derive(Debug, Default)]
pub(super) struct Measures {
    pub rows: usize,
    pub cols: usize,
    /// The first row below the screen.
    pub bottom: Spot,
    pub pan: Extent,
    /// Those that a note at the pointer would be on. There may be none.
    pub pointed_lines: Range<usize>,
    pub regions: Regions<(usize, Side)>,
}

impl WorkReader {
    /// It opens at the first change since the earlier round.
    pub fn new(subject: &Subject, state: &FormState) -> Self {
        let mut reader = Self {
            outline: Outline::default(),
            folding: Folding::default(),
            pager: Pager::default(),
            wanted: Some(Move::Show),
            side: Side::New,
            is_side_by_side: false,
            wants_side_by_side: None,
            shows_source: false,
            pans: false,
            pan: 0,
            anchor: None,
            has_keys: true,
            search: Search::default(),
            blocks: Blocks::default(),
            measures: Measures::default(),
        };
        reader.outline = reader.new_outline(subject, state);
        if let Some(first) = reader.changes(subject).first() {
            reader.pager.pointer = *first;
            reader.wanted = Some(Move::Bring);
        }
        reader
    }

    fn new_outline(&self, subject: &Subject, state: &FormState) -> Outline {
        let mut hidden_lines = self.folding.hidden_lines(subject);
        for (range, _) in line_notes(state) {
            if let Some(noted) = hidden_lines.get_mut(range.indexes()) {
                noted.fill(false);
            }
        }
        let shape = Shape {
            folded_files: self.folding.folded_files(subject, &state.sheet.viewed),
            hidden_lines,
            is_side_by_side: self.is_side_by_side,
        };
        Outline::new(subject, &shape)
    }

    /// Due when something has been folded or unfolded. The pointer and the top stay on their lines.
    pub fn renew_outline(&mut self, subject: &Subject, state: &FormState) {
        let outline = self.new_outline(subject, state);
        self.pager.pointer = match self.pointed_line() {
            Some(line) => {
                self.turn_to(subject, line);
                outline.entry_of(line)
            }
            None => outline.successor(&self.outline, self.pager.pointer),
        };
        let top = self.pager.top.entry.min(self.outline.entries.len() - 1);
        self.pager.top = Spot::start_of(outline.successor(&self.outline, top));
        self.outline = outline;
        self.blocks = Blocks::default();
        self.wanted = self.wanted.or(Some(Move::Show));
    }

    /// Puts the pointer on the side that a line is on, unless that is on both.
    fn turn_to(&mut self, subject: &Subject, line: usize) {
        match subject.work.kind_at(line) {
            LineKind::Removed => self.side = Side::Old,
            LineKind::Added => self.side = Side::New,
            _ => {}
        }
    }

    pub(super) fn pointed_entry(&self) -> &Entry {
        &self.outline.entries[self.pager.pointer]
    }

    /// `None` on what is no line of the work.
    fn pointed_line(&self) -> Option<usize> {
        match *self.pointed_entry() {
            Entry::Line { line, piece: 0 } => Some(line),
            Entry::Pair { old, new } if self.side == Side::Old => old.or(new),
            Entry::Pair { old, new } => new.or(old),
            _ => None,
        }
    }

    /// The line that the pointer is on or near.
    pub fn line(&self) -> usize {
        let pointed = self.pointed_line();
        pointed.unwrap_or_else(|| self.outline.place(self.pager.pointer))
    }

    /// The file that the pointer is in, or else the next one or the last.
    pub fn file(&self, subject: &Subject) -> usize {
        let files = subject.work.files();
        let ended = files.partition_point(|file| file.lines.end <= self.line());
        ended.min(files.len().saturating_sub(1))
    }

    /// The entries at which the changes since the earlier round begin.
    pub fn changes(&self, subject: &Subject) -> Vec<usize> {
        match subject.changes {
            Some(_) => self.outline.changes(subject),
            None => Vec::new(),
        }
    }

    /// Puts the pointer on a line, and unfolds whatever hides it.
    pub fn go_to_line(&mut self, subject: &Subject, state: &FormState, line: usize) {
        let line = line.min(subject.work.line_count() - 1);
        let is_hidden = match self.outline.entries[self.outline.entry_of(line)] {
            Entry::File { .. } => subject.work.kind_at(line) != LineKind::FileHeader,
            Entry::Gap(_) => true,
            _ => false,
        };
        if is_hidden {
            self.folding.peeked = Some(line);
            self.renew_outline(subject, state);
        }
        self.turn_to(subject, line);
        self.pager.pointer = self.outline.entry_of(line);
        self.search.found = None;
        self.wanted = Some(Move::Bring);
    }

    /// Puts a file's header at the top.
    pub fn go_to_file(&mut self, subject: &Subject, file: usize) {
        self.pager.pointer = self
            .outline
            .entry_of(subject.work.files()[file].lines.start);
        self.search.found = None;
        self.wanted = Some(Move::Place(0));
    }

    /// What is selected now. It stays within the file in which it began.
    pub fn selection(&self, subject: &Subject) -> Option<Range<usize>> {
        let anchor = self.anchor.as_ref()?;
        let section = subject.work.section_of(anchor.start);
        let mut pointed = self.measures.pointed_lines.clone();
        if pointed.is_empty() {
            pointed = self.line()..self.line();
        }
        let start = anchor.start.min(pointed.start).max(section.start);
        Some(start..anchor.end.max(pointed.end).min(section.end))
    }
}
