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
}

/// What makes a line the same in two rounds. Numbers and hashes in a diff's headers don't.
fn identities(work: &Work) -> impl Iterator<Item = (&str, &str)> {
    (0..work.line_count()).map(|line| {
        let path = work.file_at(line).map_or("", |file| &file.path);
        match work.kind_at(line) {
            LineKind::FileHeader => (path, "diff"),
            LineKind::HunkHeader => (path, "@@"),
            _ => (path, work.line(line).trim_end()),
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
        let is_touched =
            |change: &Replacement| change.before.start <= last && first < change.before.end;
        let is_dropped = |change: &Replacement| {
            change.after.is_empty() && change.before.start <= first && last < change.before.end
        };
        let start = self.successor(first).min(work.line_count() - 1);
        let end = self.successor(last).clamp(start, work.line_count() - 1) + 1;
        EarlierNote {
            text: note.note.clone(),
            lines: Some(work.within_section(start..end)),
            has_changed: self.replacements.iter().any(is_touched),
            is_orphaned: self.replacements.iter().any(is_dropped),
        }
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
    pub fn gone(&self) -> impl Iterator<Item = (usize, usize)> {
        let with_places = |change: &Replacement| {
            let place = change.after.start;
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
