//! The keys of the page with all notes and the verdict.
//!
//! No verdict has the pointer at first. A lone `a` or `r`, or an arrow, puts it there, and only Enter sends. More letters
//! are the note on the whole, so neither a run of Enters nor a sentence approves anything.

use super::subject::line_notes;
use crate::config::Context;
use crate::dialog::form::FormState;
use crate::form::{LineRange, Verdict};
use crate::input::{Action, Code, Key, Mouse};
use crate::view::{Direction, ListMeasures};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictRow {
    Title,
    LineNote(LineRange),
    /// What the person has changed in their editor.
    Edits,
    Note,
    Verdict(Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VerdictOutcome {
    Stay,
    Open(VerdictRow),
    /// Into the note on the whole.
    Type(String),
    Back,
}

#[derive(Debug, Default)]
pub struct VerdictPage {
    pub pointer: Option<VerdictRow>,
    /// It has put the pointer on a verdict, and begins the note if another follows.
    letter: Option<char>,
    pub measures: ListMeasures,
}

/// The letter that puts the pointer on a verdict.
pub fn letter_of(verdict: Verdict) -> Option<char> {
    match verdict {
        Verdict::Approve => Some('a'),
        Verdict::RequestChanges => Some('r'),
        Verdict::ApproveAndAcceptEdits => None,
    }
}

pub fn rows(state: &FormState) -> Vec<VerdictRow> {
    let mut rows = vec![VerdictRow::Title];
    rows.extend(line_notes(state).map(|(range, _)| VerdictRow::LineNote(range)));
    if state.sheet.entries[0].notes.on_question.is_some() {
        rows.push(VerdictRow::Edits);
    }
    rows.push(VerdictRow::Note);
    let offered = state.form.verdicts();
    let in_order = [
        Verdict::Approve,
        Verdict::ApproveAndAcceptEdits,
        Verdict::RequestChanges,
    ];
    let shown = in_order
        .into_iter()
        .filter(|verdict| offered.contains(verdict));
    rows.extend(shown.map(VerdictRow::Verdict));
    rows
}

impl VerdictPage {
    pub fn clear_pointer(&mut self) {
        self.pointer = None;
        self.letter = None;
    }

    /// Whether the next letter would be part of the note.
    pub fn has_letter(&self) -> bool {
        self.letter.is_some()
    }

    pub fn press(&mut self, state: &mut FormState, key: Key) -> VerdictOutcome {
        if let Some(letter) = key.text() {
            return self.type_letter(letter);
        }
        if self.letter.take().is_some()
            && state.basics.action(Context::Editor, key) == Some(Action::DeleteBack)
        {
            self.pointer = None;
        }
        match (state.basics.action(Context::Review, key), self.pointer) {
            (Some(Action::Confirm), Some(row)) => return VerdictOutcome::Open(row),
            (Some(Action::Confirm), None) => state.basics.say("verdict.choose_first", ""),
            (Some(Action::Cancel | Action::Read), _) => return VerdictOutcome::Back,
            (Some(Action::Up), _) => self.step(state, Direction::Back),
            (Some(Action::Down), _) => self.step(state, Direction::Forward),
            (Some(Action::PreviousTab), _) if key.code == Code::Left => {
                self.step(state, Direction::Back);
            }
            (Some(Action::NextTab), _) if key.code == Code::Right => {
                self.step(state, Direction::Forward);
            }
            (Some(action), _) => self.turn_page(state, action),
            (None, _) => {}
        }
        VerdictOutcome::Stay
    }

    fn type_letter(&mut self, letter: char) -> VerdictOutcome {
        if self.letter.is_none() {
            let is_its =
                |verdict: &Verdict| letter_of(*verdict) == Some(letter.to_ascii_lowercase());
            if let Some(verdict) = Verdict::ALL.into_iter().find(is_its) {
                self.pointer = Some(VerdictRow::Verdict(verdict));
                self.letter = Some(letter);
                return VerdictOutcome::Stay;
            }
            if letter == ' ' {
                return VerdictOutcome::Stay;
            }
        }
        self.type_text(&letter.to_string())
    }

    pub fn type_text(&mut self, text: &str) -> VerdictOutcome {
        let mut typed: String = self.letter.into_iter().collect();
        typed.push_str(text);
        self.clear_pointer();
        VerdictOutcome::Type(typed)
    }

    /// From nowhere, Down leads to the first verdict and Up to the last.
    pub fn step(&mut self, state: &FormState, direction: Direction) {
        let rows = rows(state);
        let at = rows.iter().position(|row| Some(*row) == self.pointer);
        self.pointer = match (at, direction) {
            (Some(at), Direction::Back) => Some(rows[at.saturating_sub(1)]),
            (Some(at), Direction::Forward) => rows.get(at + 1).copied().or(self.pointer),
            (None, Direction::Back) => rows.last().copied(),
            (None, Direction::Forward) => rows
                .into_iter()
                .find(|row| matches!(row, VerdictRow::Verdict(_))),
        };
    }

    /// These keys move among the notes, and never to a verdict.
    fn turn_page(&mut self, state: &FormState, action: Action) {
        let rows = rows(state);
        let note = rows
            .iter()
            .position(|row| *row == VerdictRow::Note)
            .unwrap_or(0);
        let at = rows
            .iter()
            .position(|row| Some(*row) == self.pointer)
            .unwrap_or(note);
        let wanted = match action {
            Action::PageUp => at.saturating_sub(self.measures.page()),
            Action::PageDown => at + self.measures.page(),
            Action::First => 0,
            Action::Last => note,
            _ => return,
        };
        self.pointer = Some(rows[wanted.min(note)]);
    }

    /// As the keys that turn pages, it never leads to a verdict.
    pub fn wheel(&mut self, state: &FormState, direction: Direction) {
        self.letter = None;
        self.pointer = self.pointer.or(Some(VerdictRow::Note));
        self.step(state, direction);
        if matches!(self.pointer, Some(VerdictRow::Verdict(_))) {
            self.pointer = None;
        }
    }

    pub fn click(&mut self, state: &FormState, mouse: Mouse) -> VerdictOutcome {
        self.letter = None;
        let position = self.measures.items.under(mouse);
        match position.and_then(|position| rows(state).get(position).copied()) {
            // As in a list, a click chooses and a second one goes on.
            Some(row @ VerdictRow::Verdict(_)) if self.pointer != Some(row) => {
                self.pointer = Some(row);
                VerdictOutcome::Stay
            }
            Some(row) => {
                self.pointer = Some(row);
                VerdictOutcome::Open(row)
            }
            None => VerdictOutcome::Stay,
        }
    }
}
