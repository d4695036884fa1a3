//! What has changed since an earlier round, and where that round's notes belong now.

use std::ops::Range;

use super::align::aligned;
use super::compare::{Replacement, replacements};
use super::diff::LineKind;
use super::text::Work;
use crate::form::{Round, RoundNote};

/// Where more have changed, looking for rewordings would hold the first frame up.
const MOST_ALIGNED_LINES: usize = 2000;

#[derive(Debug)]
pub struct Changes {
    pub earlier: Work,
    /// Ascending.
    replacements: Vec<Replacement>,
    /// In reading order. A note on the whole comes first.
    pub notes: Vec<EarlierNote>,
}

#[derive(Debug)]
pub struct EarlierNote {
    pub text: String,
    /// Those that stand in the place of its own now. `None` for the note on the whole.
    pub lines: Option<Range<usize>>,
    pub has_changed: bool,
    /// Nothing stands in the place of its lines, so `lines` is the one behind them.
    pub is_orphaned: bool,
    /// Its own, in the earlier text.
    earlier_lines: Range<usize>,
}

/// What makes a line the same in two rounds. Numbers and hashes in a diff's headers don't.
fn identities(work: &Work) -> impl Iterator<Item = (&str, &str)> {
    (0..work.line_count()).map(|line| {
        let path = work.file_at(line).map_or("", |file| &file.path);
        match work.kind_at(line) {
            LineKind::FileHeader => (path, "diff"),
            LineKind::HunkHeader => (path, "@@"),
            _ => (path, work.line(line)),
        }
    })
}

/// Whether it is worth telling that this line has come or gone.
fn matters(work: &Work, line: usize) -> bool {
    match work.kind_at(line) {
        LineKind::Text => !work.is_blank(line),
        LineKind::FileHeader => work.is_searched(line),
        kind => kind.is_change(),
    }
}

/// What a note on these lines is about: a whole file for its name, and whole paragraphs in a document.
fn concerned(work: &Work, mut lines: Range<usize>) -> impl Iterator<Item = usize> {
    if work.kind_at(lines.start) == LineKind::FileHeader {
        lines = work.section_of(lines.start);
    }
    while work.continues_paragraph(lines.end) {
        lines.end += 1;
    }
    lines.filter(|line| {
        !matches!(
            work.kind_at(*line),
            LineKind::FileHeader | LineKind::HunkHeader
        )
    })
}

impl Changes {
    pub fn new(round: &Round, work: &Work) -> Self {
        let earlier = Work::new(work.kind, None, &round.text);
        let mut replacements = replacements(identities(&earlier), identities(work));
        let replaced: usize = replacements.iter().map(|change| change.before.len()).sum();
        if replaced <= MOST_ALIGNED_LINES {
            let align = |change| aligned(change, |line| earlier.line(line), |line| work.line(line));
            replacements = replacements.into_iter().flat_map(align).collect();
        }
        let mut changes = Self {
            replacements,
            earlier,
            notes: Vec::new(),
        };
        let on_whole = round.note.iter().map(|note| EarlierNote {
            text: note.clone(),
            lines: None,
            has_changed: false,
            is_orphaned: false,
            earlier_lines: 0..0,
        });
        let on_lines = round
            .line_notes
            .iter()
            .map(|note| changes.place(note, work));
        changes.notes = on_whole.chain(on_lines).collect();
        changes
    }

    fn place(&self, note: &RoundNote, work: &Work) -> EarlierNote {
        let count = self.earlier.line_count();
        let first = note.lines.start.min(count - 1);
        let last = note.lines.end.clamp(first + 1, count) - 1;
        let start = self.successor(first).min(work.line_count() - 1);
        let end = self.successor(last).clamp(start, work.line_count() - 1) + 1;
        let path = self.earlier.file_at(first).map(|file| &file.path);
        let is_in_same_file = path == work.file_at(start).map(|file| &file.path);
        let is_orphaned = !is_in_same_file || (first..=last).all(|line| self.is_dropped(line));
        let lines = work.within_section(start..end);
        let was = concerned(&self.earlier, first..last + 1).map(|line| self.earlier.line(line));
        let is = concerned(work, lines.clone()).map(|line| work.line(line));
        let behind = self.successor(last);
        EarlierNote {
            text: note.note.clone(),
            has_changed: !was.eq(is),
            lines: Some(if is_orphaned {
                behind..behind + 1
            } else {
                lines
            }),
            is_orphaned,
            earlier_lines: first..last + 1,
        }
    }

    /// Whether nothing stands in the place of an earlier line.
    fn is_dropped(&self, earlier: usize) -> bool {
        let index = self
            .replacements
            .partition_point(|change| change.before.end <= earlier);
        let change = self.replacements.get(index);
        change.is_some_and(|change| change.before.contains(&earlier) && change.after.is_empty())
    }

    /// A note whose lines have gone, with what it was about, since no line of the work says so any more.
    pub fn retold(&self, note: &EarlierNote) -> String {
        let lines = note.earlier_lines.clone();
        let place = self.earlier.place(lines.clone()).in_words();
        let mut text = format!("On {place} of the last version, which has gone:\n");
        for line in self.earlier.quote(lines).lines() {
            text.push_str(&format!("> {line}\n"));
        }
        text + &note.text
    }

    /// The line that stands in the place of an earlier one.
    fn successor(&self, earlier: usize) -> usize {
        let begun = self
            .replacements
            .partition_point(|change| change.before.start <= earlier);
        let Some(change) = self.replacements[..begun].last() else {
            return earlier;
        };
        if earlier >= change.before.end {
            return change.after.end + (earlier - change.before.end);
        }
        let offset = earlier - change.before.start;
        change.after.start + offset.min(change.after.len().saturating_sub(1))
    }

    fn replacement_with(&self, line: usize) -> Option<&Replacement> {
        let index = self
            .replacements
            .partition_point(|change| change.after.end <= line);
        self.replacements
            .get(index)
            .filter(|change| change.after.contains(&line))
    }

    pub fn is_new(&self, work: &Work, line: usize) -> bool {
        self.replacement_with(line).is_some() && matters(work, line)
    }

    /// Each earlier line that has gone, with the line of the work that it stood before.
    /// A paragraph is drawn as one, so what it has lost stands before all of it.
    pub fn gone(&self, work: &Work) -> impl Iterator<Item = (usize, usize)> {
        let with_places = |change: &Replacement| {
            let mut place = change.after.start;
            while work.continues_paragraph(place) {
                place -= 1;
            }
            change.before.clone().map(move |line| (line, place))
        };
        let all = self.replacements.iter().flat_map(with_places);
        all.filter(|(line, _)| matters(&self.earlier, *line))
    }

    /// What some lines of the work were before, with any others that were replaced together with them.
    pub fn text_before(&self, lines: Range<usize>) -> &str {
        let start = match self.replacement_with(lines.start) {
            Some(change) => change.before.start,
            None => self.unchanged_before(lines.start),
        };
        let end = match self.replacement_with(lines.end - 1) {
            Some(change) => change.before.end,
            None => self.unchanged_before(lines.end - 1) + 1,
        };
        self.earlier.lines.span(start..end)
    }

    fn unchanged_before(&self, line: usize) -> usize {
        let ended = self
            .replacements
            .partition_point(|change| change.after.end <= line);
        match self.replacements[..ended].last() {
            Some(change) => change.before.end + (line - change.after.end),
            None => line,
        }
    }

    /// What has taken the place of an earlier line that has gone.
    pub fn text_after<'a>(&self, work: &'a Work, earlier: usize) -> &'a str {
        let index = self
            .replacements
            .partition_point(|change| change.before.end <= earlier);
        let change = self.replacements.get(index);
        change.map_or("", |change| work.lines.span(change.after.clone()))
    }
}
