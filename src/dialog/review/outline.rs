//! What there is to show, as a list of entries. An entry is laid out only when it is near the screen.

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::subject::Subject;
use crate::work::{EarlierNote, File, FileChange, LineKind, Work};

/// A longer line is several entries, so that no frame has to lay all of it out.
pub const PIECE_BYTES: usize = 8000;

/// Lines are those of the work's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A file's header. It stands for these lines, which are all of a folded file.
    File {
        index: usize,
        lines: Range<usize>,
    },
    Hunk(usize),
    /// Unchanged lines that are left out.
    Gap(Range<usize>),
    Line {
        line: usize,
        piece: usize,
    },
    /// Side by side. An unchanged line is on both sides.
    Pair {
        old: Option<usize>,
        new: Option<usize>,
    },
    /// A line of the earlier round's text.
    Gone {
        line: usize,
        piece: usize,
    },
    /// By its index.
    EarlierNote(usize),
}

impl Entry {
    pub fn covers(&self, wanted: usize) -> bool {
        match self {
            Self::File { lines, .. } | Self::Gap(lines) => lines.contains(&wanted),
            Self::Hunk(line) | Self::Line { line, .. } => *line == wanted,
            Self::Pair { old, new } => [*old, *new].contains(&Some(wanted)),
            Self::Gone { .. } | Self::EarlierNote(_) => false,
        }
    }

    fn shows(&self, is_wanted: impl Fn(usize) -> bool) -> bool {
        match *self {
            Self::Line { line, .. } => is_wanted(line),
            Self::Pair { old, new } => old.into_iter().chain(new).any(is_wanted),
            _ => false,
        }
    }
}

/// The line that an earlier note stands before.
pub fn place_of(note: &EarlierNote) -> usize {
    match &note.lines {
        None => 0,
        Some(lines) if note.is_orphaned => lines.start,
        Some(lines) => lines.end,
    }
}

/// How a diff is to be shown.
pub struct Shape {
    pub folded_files: BTreeSet<usize>,
    pub hidden_lines: Vec<bool>,
    pub is_side_by_side: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub entries: Vec<Entry>,
    /// For each entry, the line that it begins at or stands before. They never descend.
    places: Vec<usize>,
}

impl Outline {
    pub fn new(subject: &Subject, shape: &Shape) -> Self {
        let mut builder = Builder {
            work: &subject.work,
            shape,
            inserts: inserts_of(subject),
            outline: Self::default(),
        };
        let mut line = 0;
        for (index, file) in subject.work.files().iter().enumerate() {
            builder.add_lines(line..file.lines.start);
            builder.add_file(index, file);
            line = file.lines.end;
        }
        builder.add_lines(line..subject.work.line_count());
        builder.add_inserts_up_to(usize::MAX);
        builder.outline
    }

    pub fn place(&self, entry: usize) -> usize {
        self.places[entry]
    }

    /// The first entry that shows a line or stands for it.
    pub fn entry_of(&self, line: usize) -> usize {
        let begun = self.places.partition_point(|place| *place <= line);
        let entries = &self.entries[..begun];
        match entries.iter().rposition(|entry| entry.covers(line)) {
            Some(last) => match entries[last] {
                Entry::Line { piece, .. } => last - piece,
                _ => last,
            },
            None => begun.min(self.entries.len() - 1),
        }
    }

    /// The entry that takes the place of one in an earlier outline.
    pub fn successor(&self, earlier: &Self, entry: usize) -> usize {
        let place = earlier.places[entry];
        let first = self.places.partition_point(|other| *other < place);
        let mut alike = (first..self.entries.len()).take_while(|at| self.places[*at] == place);
        let same = alike.find(|at| self.entries[*at] == earlier.entries[entry]);
        same.unwrap_or_else(|| self.entry_of(place))
    }

    /// The first changed line of each hunk, or the headings of a document.
    pub fn landmarks(&self, subject: &Subject) -> Vec<usize> {
        let mut landmarks: Vec<usize> = subject
            .headings
            .iter()
            .map(|line| self.entry_of(*line))
            .collect();
        let mut is_due = false;
        for (index, entry) in self.entries.iter().enumerate() {
            if matches!(entry, Entry::File { .. } | Entry::Hunk(_) | Entry::Gap(_)) {
                is_due = true;
            } else if is_due && entry.shows(|line| subject.work.kind_at(line).is_change()) {
                landmarks.push(index);
                is_due = false;
            }
        }
        landmarks
    }

    /// The first entry of each change since the earlier round. Blank lines and notes don't part one.
    pub fn changes(&self, subject: &Subject) -> Vec<usize> {
        let mut starts = Vec::new();
        let mut is_in_change = false;
        for (index, entry) in self.entries.iter().enumerate() {
            let is_changed = match entry {
                Entry::Gone { .. } => true,
                Entry::EarlierNote(_) => continue,
                Entry::Line { line, .. } if subject.work.is_blank(*line) => continue,
                Entry::File { lines, .. } => lines.clone().any(|line| subject.is_new(line)),
                _ => entry.shows(|line| subject.is_new(line)),
            };
            if is_changed && !is_in_change {
                starts.push(index);
            }
            is_in_change = is_changed;
        }
        starts
    }
}

fn pieces(text: &str) -> Range<usize> {
    0..text.len().div_ceil(PIECE_BYTES).max(1)
}

/// What the earlier round adds, each with the line that it stands before.
fn inserts_of(subject: &Subject) -> VecDeque<(usize, Entry)> {
    let Some(changes) = &subject.changes else {
        return VecDeque::new();
    };
    let notes = |are_orphaned: bool| {
        let numbered = changes.notes.iter().enumerate();
        let wanted = numbered.filter(move |(_, note)| note.is_orphaned == are_orphaned);
        wanted.map(|(index, note)| (place_of(note), Entry::EarlierNote(index)))
    };
    // A note follows its lines, whether those are still there or have gone.
    let mut inserts: Vec<(usize, Entry)> = notes(false).collect();
    for (line, place) in changes.gone(&subject.work) {
        let all = pieces(changes.earlier.content(line));
        inserts.extend(all.map(|piece| (place, Entry::Gone { line, piece })));
    }
    inserts.extend(notes(true));
    inserts.sort_by_key(|(place, _)| *place);
    inserts.into()
}

struct Builder<'a> {
    work: &'a Work,
    shape: &'a Shape,
    inserts: VecDeque<(usize, Entry)>,
    outline: Outline,
}

impl Builder<'_> {
    fn push(&mut self, place: usize, entry: Entry) {
        let before = self.outline.places.last().copied().unwrap_or(0);
        self.outline.places.push(place.max(before));
        self.outline.entries.push(entry);
    }

    fn add_inserts_up_to(&mut self, line: usize) {
        while self
            .inserts
            .front()
            .is_some_and(|(place, _)| *place <= line)
            && let Some((place, entry)) = self.inserts.pop_front()
        {
            self.push(place.min(self.work.line_count() - 1), entry);
        }
    }

    /// Those that stand before any of `lines`, ahead of their turn.
    fn add_inserts_within(&mut self, lines: Range<usize>, place: usize) {
        let start = self.inserts.partition_point(|(own, _)| *own < lines.start);
        let end = self.inserts.partition_point(|(own, _)| *own < lines.end);
        let due: Vec<(usize, Entry)> = self.inserts.drain(start..end.max(start)).collect();
        for (_, entry) in due {
            self.push(place, entry);
        }
    }

    fn add(&mut self, line: usize, entry: Entry) {
        self.add_inserts_up_to(line);
        self.push(line, entry);
    }

    fn add_lines(&mut self, lines: Range<usize>) {
        for line in lines {
            for piece in pieces(self.work.content(line)) {
                self.add(line, Entry::Line { line, piece });
            }
        }
    }

    /// Where the lines from `start` on end that are all alike.
    fn run_end(&self, start: usize, end: usize, is_alike: impl Fn(usize) -> bool) -> usize {
        (start..end).find(|line| !is_alike(*line)).unwrap_or(end)
    }

    fn add_file(&mut self, index: usize, file: &File) {
        let Range { start, end } = file.lines;
        if self.shape.folded_files.contains(&index) {
            self.add(
                start,
                Entry::File {
                    index,
                    lines: start..end,
                },
            );
            self.inserts.retain(|(place, _)| *place >= end);
            return;
        }
        let mut line = self.run_end(start, end, |line| {
            self.work.kind_at(line) == LineKind::FileHeader
        });
        self.add(
            start,
            Entry::File {
                index,
                lines: start..line,
            },
        );
        let has_two_sides = !matches!(file.change, FileChange::Added | FileChange::Deleted);
        while line < end {
            line = self.add_next(line, end, self.shape.is_side_by_side && has_two_sides);
        }
    }

    fn is_hidden(&self, line: usize) -> bool {
        self.shape.hidden_lines.get(line) == Some(&true)
    }

    /// Returns the line behind those that it has taken.
    fn add_next(&mut self, line: usize, end: usize, is_side_by_side: bool) -> usize {
        match self.work.kind_at(line) {
            _ if self.is_hidden(line) => {
                let gap_end = self.run_end(line, end, |line| self.is_hidden(line));
                self.add(line, Entry::Gap(line..gap_end));
                return gap_end;
            }
            // The gap says where the hunk begins.
            LineKind::HunkHeader if self.is_hidden(line + 1) => {}
            LineKind::HunkHeader => self.add(line, Entry::Hunk(line)),
            LineKind::Context if is_side_by_side => self.add_pairs(line..line + 1, line..line + 1),
            LineKind::Removed | LineKind::Added if is_side_by_side => {
                let is_of = |kind: LineKind, line: usize| {
                    [kind, LineKind::Remark].contains(&self.work.kind_at(line))
                };
                let middle = self.run_end(line, end, |line| is_of(LineKind::Removed, line));
                let change_end = self.run_end(middle, end, |line| is_of(LineKind::Added, line));
                self.add_pairs(line..middle, middle..change_end);
                return change_end;
            }
            _ => self.add_lines(line..line + 1),
        }
        line + 1
    }

    fn add_pairs(&mut self, mut old: Range<usize>, mut new: Range<usize>) {
        let all = old.start..new.end;
        let first_new = new.start + 1;
        if all
            .clone()
            .any(|line| self.work.line(line).len() > PIECE_BYTES)
        {
            return self.add_lines(all);
        }
        loop {
            let old = old.next();
            let new = new.next();
            let Some(first) = old.or(new) else {
                return;
            };
            self.add_inserts_up_to(first);
            // What stands before a line on the right can't wait for all of the left.
            if let Some(new) = new {
                self.add_inserts_within(first_new..new + 1, first);
            }
            self.push(first, Entry::Pair { old, new });
        }
    }
}
