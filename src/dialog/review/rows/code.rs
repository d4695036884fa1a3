//! A line of source or of a diff: its numbers, its sign, its colours and its changed words.

use std::ops::Range;

use super::block::with_changes_marked;
use super::colours::coloured;
use super::maker::{Column, RowMaker};
use crate::dialog::review::outline::PIECE_BYTES;
use crate::style::{Attrs, Ink, Role};
use crate::text::{Line, TextRow, inline_markdown, row_at, source_line};
use crate::view::Documents;
use crate::work::{LineKind, Side, Tokens, Work, changed_words};

/// With fewer columns, a line has one number and not two.
const LEAST_COLS_FOR_BOTH_NUMBERS: usize = 70;
/// In a longer run of changed lines, nobody looks for a line's twin.
const LONGEST_PAIRED_RUN: usize = 200;

fn piece_of(text: &str, piece: usize) -> &str {
    let cut = |piece: usize| {
        let mut at = (piece * PIECE_BYTES).min(text.len());
        while !text.is_char_boundary(at) {
            at -= 1;
        }
        at
    };
    &text[cut(piece)..cut(piece + 1)]
}

fn sign_of(kind: LineKind) -> (&'static str, Role) {
    match kind {
        LineKind::Added => ("+", Role::Inserted),
        LineKind::Removed => ("-", Role::Deleted),
        _ => (" ", Role::Muted),
    }
}

/// The removed lines and the added ones of the change that a line is in.
fn change_around(work: &Work, line: usize) -> Option<(Range<usize>, Range<usize>)> {
    let is_in_change =
        |line: &usize| work.kind_at(*line).is_change() || work.kind_at(*line) == LineKind::Remark;
    let above = (0..line)
        .rev()
        .take(LONGEST_PAIRED_RUN)
        .take_while(is_in_change)
        .count();
    let below = (line..work.line_count())
        .take(LONGEST_PAIRED_RUN)
        .take_while(is_in_change)
        .count();
    let run_of = |kind: LineKind| {
        let mut lines = (line - above..line + below).filter(|line| work.kind_at(*line) == kind);
        let first = lines.next()?;
        Some(first..lines.next_back().unwrap_or(first) + 1)
    };
    Some((run_of(LineKind::Removed)?, run_of(LineKind::Added)?))
}

/// The bytes of a changed line that its twin lacks. The twin is as far from the start of its run, or else from the end.
fn changed_bytes(work: &Work, line: usize, text: &str) -> Option<Vec<Range<usize>>> {
    let (removed, added) = change_around(work, line)?;
    let (own, mut other) = if removed.contains(&line) {
        (removed, added)
    } else {
        (added, removed)
    };
    let from_start = other.clone().nth(line.checked_sub(own.start)?);
    let from_end = other.nth_back(own.end.checked_sub(line + 1)?);
    from_start.into_iter().chain(from_end).find_map(|twin| {
        let twin = source_line(piece_of(work.content(twin), 0));
        changed_words(text, twin.text(), Tokens::All)
    })
}

impl RowMaker<'_> {
    /// `side` is given where the two stand beside each other.
    pub(super) fn code(
        &self,
        line: usize,
        piece: usize,
        side: Option<Side>,
        documents: &mut Documents,
    ) -> Column {
        let work = &self.subject.work;
        let kind = work.kind_at(line);
        let (sign, role) = sign_of(kind);
        let content = piece_of(work.content(line), piece);
        let mut text = source_line(content);
        if kind != LineKind::Removed {
            text = coloured(work, line, text, documents);
        }
        if kind.is_change() || kind == LineKind::Remark {
            text = text.restyled(|ink| if ink == Ink::PLAIN { role.into() } else { ink });
        }
        if kind.is_change()
            && let Some(changed) = changed_bytes(work, line, text.text())
        {
            text = with_changes_marked(&text, &changed, role.into());
        }
        if self.subject.is_new(line) && !self.subject.is_diff() {
            text = self.with_new_words_marked(&text, line..line + 1, Tokens::All);
        }
        let is_last_piece = (piece + 1) * PIECE_BYTES >= work.content(line).len();
        if work.shows_cr(line) && is_last_piece {
            text.push("^M", Role::Warning);
        }

        let mark = self.round_mark(self.subject.is_new(line).then_some(LineKind::Added));
        let numbers = self.numbers(line, side);
        let lead = |numbers: &str| {
            let sign = if work.file_at(line).is_some() {
                sign
            } else {
                ""
            };
            mark.clone()
                .then(numbers, role)
                .then(sign, Ink::from(role).with(Attrs::BOLD))
        };
        let later_gutter =
            lead(&" ".repeat(numbers.len())).then(self.brush.glyphs.wrapped, Role::Muted);
        let first_gutter = if piece == 0 {
            lead(&numbers).then(" ", Ink::PLAIN)
        } else {
            later_gutter.clone()
        };
        let cols = if side.is_some() {
            self.look.half_cols()
        } else {
            self.look.cols
        };
        self.column(line..line + 1, text, [first_gutter, later_gutter], cols)
    }

    /// With a space behind them in a diff. A narrow screen has no room for any.
    fn numbers(&self, line: usize, side: Option<Side>) -> String {
        let work = &self.subject.work;
        let digits = self.subject.digits;
        let column = |number: Option<usize>| match number {
            Some(number) => format!("{number:>digits$}"),
            None => " ".repeat(digits),
        };
        let old = work.old_number(line);
        let new = work.new_number(line);
        match side {
            _ if self.brush.is_narrow() || self.shows_prose() => String::new(),
            _ if !self.subject.is_diff() => column(new),
            _ if work.file_at(line).is_none() => String::new(),
            Some(Side::Old) => column(old) + " ",
            Some(Side::New) => column(new) + " ",
            None if self.look.cols >= LEAST_COLS_FOR_BOTH_NUMBERS => {
                format!("{} {} ", column(old), column(new))
            }
            None => column(new.or(old)) + " ",
        }
    }

    /// The column that tells what has come or gone since the earlier round. A diff's own signs have taken `+` and `-`.
    pub(super) fn round_mark(&self, change: Option<LineKind>) -> Line {
        let (sign, role) = match change {
            _ if self.subject.changes.is_none() => return Line::default(),
            None => return Line::spaces(1),
            Some(LineKind::Added) if self.subject.is_diff() => ("*", Role::Warning),
            Some(_) if self.subject.is_diff() => ("x", Role::Warning),
            Some(kind) => sign_of(kind),
        };
        Line::styled(sign, Ink::from(role).with(Attrs::BOLD))
    }

    pub(super) fn with_new_words_marked(
        &self,
        text: &Line,
        lines: Range<usize>,
        tokens: Tokens,
    ) -> Line {
        let before = self
            .subject
            .changes
            .as_ref()
            .map(|changes| changes.text_before(lines));
        let changed = before.and_then(|before| changed_words(text.text(), before, tokens));
        with_changes_marked(text, &changed.unwrap_or_default(), Role::Inserted.into())
    }

    /// A line of the earlier round that has gone.
    pub(super) fn gone_line(&self, line: usize, piece: usize) -> Column {
        let mut text = Line::default();
        if let Some(changes) = &self.subject.changes {
            let content = match changes.earlier.file_at(line) {
                Some(file) if file.lines.start == line => &file.path,
                _ => piece_of(changes.earlier.content(line), piece),
            };
            let (sign, _) = sign_of(changes.earlier.kind_at(line));
            text = if self.subject.is_diff() {
                Line::styled(
                    &format!("{sign} {}", source_line(content).text()),
                    Ink::from(Role::Muted).with(Attrs::STRIKE),
                )
            } else {
                self.gone_words(content, changes.text_after(&self.subject.work, line))
            };
        }
        let mut gutter = self.round_mark(Some(LineKind::Removed));
        gutter.pad(self.gone_indent());
        self.column(0..0, text, [gutter.clone(), gutter], self.look.cols)
    }

    /// As wide as the numbers of the lines around it.
    fn gone_indent(&self) -> usize {
        match self.subject.work.files().first() {
            Some(file) => self.numbers(file.lines.start, None).len(),
            None => self.numbers(0, None).len() + 1,
        }
    }

    fn gone_words(&self, content: &str, successor: &str) -> Line {
        let (line, tokens) = if self.shows_prose() {
            (inline_markdown(content, Ink::PLAIN), Tokens::Words)
        } else {
            (source_line(content), Tokens::All)
        };
        let changed = changed_words(line.text(), successor, tokens).unwrap_or_default();
        let line = line.restyled(|_| Ink::from(Role::Deleted).with(Attrs::STRIKE));
        with_changes_marked(&line, &changed, Role::Deleted.into())
    }

    /// Later rows keep the line's indent, as far as there is room.
    fn column(&self, lines: Range<usize>, text: Line, gutters: [Line; 2], cols: usize) -> Column {
        let [first_gutter, mut later_gutter] = gutters;
        let room = cols.saturating_sub(first_gutter.width()).max(1);
        let indent = text.text().bytes().take_while(|byte| *byte == b' ');
        let hanging = indent.count().min(room / 4);
        later_gutter.pad(hanging);
        let rows = if self.look.pans {
            vec![TextRow::of(text, false)]
        } else {
            wrapped(&text, room, room - hanging)
        };
        Column {
            lines,
            rows,
            first_gutter,
            later_gutter,
        }
    }
}

fn wrapped(text: &Line, first_cols: usize, later_cols: usize) -> Vec<TextRow> {
    let mut rows = Vec::new();
    let mut next = Some(0);
    while let Some(start) = next.filter(|start| *start == 0 || *start < text.text().len()) {
        let cols = if start == 0 { first_cols } else { later_cols };
        let (bytes, following) = row_at(text.text(), start, cols);
        let mut row = Line::default();
        row.append_part(text, bytes);
        rows.push(TextRow::of(row, start > 0));
        next = following;
    }
    rows
}
