//! `drafts.json`: ticks, texts and notes, and where the person was.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::{Deserialize, Serialize};

use super::version::damaged;
use crate::answers::{
    Drafts, Entry, Notes, Position, Row, Selection, Sheet, Standing, Target, filled,
};
use crate::form::{Form, Kind, LineNote, LineRange};

#[derive(Debug, Serialize, Deserialize)]
pub struct DraftsJson {
    pub version: u32,
    pub drafts: StoredDrafts,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredDrafts {
    sheet: StoredSheet,
    tab: usize,
    focus: Option<StoredRow>,
    editing: Option<StoredTarget>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredSheet {
    entries: Vec<StoredEntry>,
    note: String,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    viewed: BTreeSet<usize>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredEntry {
    kind: Kind,
    ticks: Vec<usize>,
    none_of_these: bool,
    committed: bool,
    was_decided: bool,
    own: String,
    note: String,
    option_notes: BTreeMap<usize, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    line_notes: Vec<LineNote>,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredRow(#[serde(with = "RowName")] Row);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Row", rename_all = "snake_case")]
enum RowName {
    Option(usize),
    Own,
    Next,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredTarget(#[serde(with = "TargetName")] Target);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Target", rename_all = "snake_case")]
enum TargetName {
    Own,
    OptionNote(usize),
    QuestionNote,
    FormNote,
    LineNote(LineRange),
}

impl StoredDrafts {
    pub fn new(drafts: &Drafts) -> Self {
        let sheet = drafts.sheet();
        let position = drafts.position();
        Self {
            sheet: StoredSheet {
                entries: sheet.entries.iter().map(StoredEntry::new).collect(),
                note: sheet.note.clone().unwrap_or_default(),
                viewed: sheet.viewed.clone(),
            },
            tab: position.tab,
            focus: position.focus.map(StoredRow),
            editing: position.editing.map(StoredTarget),
            line: position.line,
        }
    }

    /// Whatever stands in the place of a secret is left out.
    pub fn to_drafts(&self, form: &Form) -> io::Result<Drafts> {
        let sheet = Sheet {
            entries: self
                .sheet
                .entries
                .iter()
                .map(StoredEntry::to_entry)
                .collect(),
            note: filled(&self.sheet.note).map(str::to_owned),
            viewed: self.sheet.viewed.clone(),
        };
        if !sheet.suits(form) {
            return Err(damaged("drafts.json", "it doesn't match the form"));
        }
        let position = Position {
            tab: self.tab,
            focus: self.focus.as_ref().map(|row| row.0),
            editing: self.editing.as_ref().map(|target| target.0),
            line: self.line,
        };
        Ok(Drafts::new(form, &sheet, position))
    }
}

impl StoredEntry {
    fn new(entry: &Entry) -> Self {
        Self {
            kind: entry.kind(),
            ticks: entry.selection().iter().collect(),
            none_of_these: entry.says_none_of_these(),
            committed: entry.is_settled(),
            was_decided: entry.standing() == Standing::Decided,
            own: entry.own().to_owned(),
            note: entry.notes.on_question.clone().unwrap_or_default(),
            option_notes: entry.notes.on_options.clone(),
            line_notes: entry.notes.listed_line_notes(),
        }
    }

    fn to_entry(&self) -> Entry {
        let selection = if self.none_of_these && self.kind == Kind::Multi && self.ticks.is_empty() {
            Selection::NoneOfThese
        } else {
            Selection::of(self.kind, self.ticks.iter().copied().collect())
        };
        let standing = if self.committed {
            Standing::Settled
        } else if self.was_decided {
            Standing::Decided
        } else {
            Standing::Undecided
        };
        let notes = Notes::new(
            Some(self.note.clone()),
            self.option_notes.clone(),
            self.line_notes.clone(),
        );
        Entry::restored(selection, self.own.clone(), standing, notes)
    }
}
