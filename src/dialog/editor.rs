//! A multi-line text editor that moves by grapheme, with undo. Its cost is the screen's, whatever the text's size.

use std::cell::RefCell;
use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use unicode_segmentation::GraphemeCursor;

use crate::input::Action;
use crate::text::{fit, row_at, width};

/// What undoes one edit: `range` becomes `text`.
#[derive(Clone, Debug)]
struct Patch {
    range: Range<usize>,
    text: String,
}

/// The wrapped rows, as far as anything has asked for them.
#[derive(Clone, Debug, Default)]
struct Rows {
    columns: usize,
    rows: Vec<Range<usize>>,
    next: Option<usize>,
    top: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Editor {
    text: String,
    cursor: usize,
    undo: Vec<Patch>,
    redo: Vec<Patch>,
    /// Whether more typing belongs to the last undo step.
    in_word: bool,
    killed: String,
    /// The column that Up and Down aim for.
    goal: Option<usize>,
    rows: RefCell<Rows>,
}

/// The part of an editor that is on screen.
pub struct Excerpt<'a> {
    pub rows: Vec<&'a str>,
    /// Column and row.
    pub cursor: (usize, usize),
    pub more_above: bool,
    pub more_below: bool,
}

impl Editor {
    pub fn with_text(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            cursor: text.len(),
            ..Self::default()
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn before_cursor(&self) -> &str {
        &self.text[..self.cursor]
    }

    /// The text, unless it is only white space.
    pub fn filled(&self) -> Option<&str> {
        (!self.text.trim_start().is_empty()).then_some(&self.text)
    }

    pub fn type_letter(&mut self, letter: char) {
        let continues = self.in_word;
        self.insert(letter.encode_utf8(&mut [0; 4]));
        if continues && let (Some(last), Some(word)) = (self.undo.pop(), self.undo.last_mut()) {
            word.range.end = last.range.end;
        }
        self.in_word = !letter.is_whitespace();
    }

    pub fn insert(&mut self, text: &str) {
        self.replace(self.cursor..self.cursor, text);
    }

    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        if self.text[range.clone()] != *text {
            let inverse = self.patch(&Patch {
                range,
                text: text.to_owned(),
            });
            self.undo.push(inverse);
            self.redo.clear();
        }
    }

    fn patch(&mut self, patch: &Patch) -> Patch {
        let start = patch.range.start;
        let inverse = Patch {
            range: start..start + patch.text.len(),
            text: self.text[patch.range.clone()].to_owned(),
        };
        self.text.replace_range(patch.range.clone(), &patch.text);
        (self.cursor, self.in_word, self.goal) = (inverse.range.end, false, None);
        // A shortened word may move up a row, so wrapping resumes a little before the edit.
        let rows = self.rows.get_mut();
        let kept = rows
            .rows
            .partition_point(|row| row.start <= start)
            .saturating_sub(3);
        rows.next = Some(rows.rows.get(kept).map_or(0, |row| row.start));
        rows.rows.truncate(kept);
        inverse
    }

    /// Carries out an editing action. `columns` is the width that Up and Down move in.
    pub fn apply(&mut self, action: Action, columns: usize) {
        let (cursor, goal) = (self.cursor, self.goal.take());
        self.in_word = false;
        match action {
            Action::Left => self.cursor = self.previous(cursor),
            Action::Right => self.cursor = self.next(cursor),
            Action::Up | Action::Down => {
                self.move_vertically(action == Action::Down, columns, goal);
            }
            Action::WordLeft => self.cursor = self.word_start(char::is_alphanumeric),
            Action::WordRight => self.cursor = self.word_end(),
            Action::LineStart => {
                self.cursor = self.before_cursor().rfind('\n').map_or(0, |at| at + 1);
            }
            Action::LineEnd => self.cursor = self.line_end(),
            Action::First => self.cursor = 0,
            Action::Last => self.cursor = self.text.len(),
            Action::Newline => self.insert("\n"),
            Action::DeleteBack => self.replace(self.previous(cursor)..cursor, ""),
            Action::DeleteForward => self.replace(cursor..self.next(cursor), ""),
            Action::DeleteWordBack => {
                self.kill(self.word_start(|letter| !letter.is_whitespace())..cursor);
            }
            Action::DeleteWordForward => self.kill(cursor..self.word_end()),
            Action::DeleteToEnd => self.kill(cursor..self.line_end().max(self.next(cursor))),
            Action::Clear => self.kill(0..self.text.len()),
            Action::Yank => self.insert(&self.killed.clone()),
            Action::Transpose => self.transpose(),
            Action::Undo => self.undo.pop().into_iter().for_each(|patch| {
                let inverse = self.patch(&patch);
                self.redo.push(inverse);
            }),
            Action::Redo => self.redo.pop().into_iter().for_each(|patch| {
                let inverse = self.patch(&patch);
                self.undo.push(inverse);
            }),
            _ => {}
        }
    }

    fn previous(&self, at: usize) -> usize {
        GraphemeCursor::new(at, self.text.len(), true)
            .prev_boundary(&self.text, 0)
            .ok()
            .flatten()
            .unwrap_or(0)
    }

    fn next(&self, at: usize) -> usize {
        GraphemeCursor::new(at, self.text.len(), true)
            .next_boundary(&self.text, 0)
            .ok()
            .flatten()
            .unwrap_or(at)
    }

    fn line_end(&self) -> usize {
        self.text[self.cursor..]
            .find('\n')
            .map_or(self.text.len(), |at| self.cursor + at)
    }

    fn word_start(&self, in_word: fn(char) -> bool) -> usize {
        let mut at = self.cursor;
        for wanted in [false, true] {
            while at > 0 && self.text[self.previous(at)..].starts_with(in_word) == wanted {
                at = self.previous(at);
            }
        }
        at
    }

    fn word_end(&self) -> usize {
        let mut at = self.cursor;
        for wanted in [false, true] {
            while at < self.text.len()
                && self.text[at..].starts_with(char::is_alphanumeric) == wanted
            {
                at = self.next(at);
            }
        }
        at
    }

    fn kill(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            self.killed = self.text[range.clone()].to_owned();
            self.replace(range, "");
        }
    }

    fn transpose(&mut self) {
        let middle = if self.cursor == self.line_end() {
            self.previous(self.cursor)
        } else {
            self.cursor
        };
        let (start, end) = (self.previous(middle), self.next(middle));
        self.replace(
            start..end,
            &[&self.text[middle..end], &self.text[start..middle]].concat(),
        );
    }

    /// Wraps as far as the cursor's row and `beyond` more. Returns the cursor's row.
    fn lay_out(&self, columns: usize, beyond: usize) -> usize {
        let mut laid = self.rows.borrow_mut();
        if laid.columns != columns {
            *laid = Rows {
                columns,
                rows: Vec::new(),
                next: Some(0),
                top: 0,
            };
        }
        loop {
            let is_enough = laid
                .rows
                .len()
                .checked_sub(beyond + 1)
                .is_some_and(|at| laid.rows[at].start > self.cursor);
            let Some(start) = laid.next.filter(|_| !is_enough) else {
                break;
            };
            let (row, next) = row_at(&self.text, start, columns);
            laid.rows.push(row);
            laid.next = next;
        }
        laid.rows.partition_point(|row| row.start <= self.cursor) - 1
    }

    fn move_vertically(&mut self, down: bool, columns: usize, goal: Option<usize>) {
        let at = self.lay_out(columns.max(1), 2);
        let rows = &self.rows.get_mut().rows;
        let goal = goal.unwrap_or_else(|| width(&self.text[rows[at].start..self.cursor]));
        let target = if down {
            Some(at + 1).filter(|below| *below < rows.len())
        } else {
            at.checked_sub(1)
        };
        let Some(target) = target else {
            self.cursor = if down { self.text.len() } else { 0 };
            return;
        };
        let (row, following) = (
            rows[target].clone(),
            rows.get(target + 1).map(|row| row.start),
        );
        self.cursor = row.start + fit(&self.text[row], goal).len();
        if following == Some(self.cursor) {
            self.cursor = self.previous(self.cursor);
        }
        self.goal = Some(goal);
    }

    /// Up to `height` rows around the cursor. The cursor may stand one column past `columns`.
    pub fn excerpt(&self, columns: usize, height: usize) -> Excerpt<'_> {
        let height = height.max(1);
        let at = self.lay_out(columns.max(1), height);
        let mut laid = self.rows.borrow_mut();
        let top = laid
            .top
            .min(laid.rows.len().saturating_sub(height))
            .clamp((at + 1).saturating_sub(height), at);
        laid.top = top;
        Excerpt {
            rows: laid
                .rows
                .iter()
                .skip(top)
                .take(height)
                .map(|row| &self.text[row.clone()])
                .collect(),
            cursor: (
                width(&self.text[laid.rows[at].start..self.cursor]),
                at - top,
            ),
            more_above: top > 0,
            more_below: laid.rows.len() > top + height,
        }
    }
}

impl Serialize for Editor {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}

impl<'de> Deserialize<'de> for Editor {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::with_text(&String::deserialize(deserializer)?))
    }
}
