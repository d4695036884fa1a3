//! `drafts.json`: ticks, texts and notes, and where the person was.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::version::damaged;
use crate::dialog::{Drafts, Editor, Entry, Position, Row, Sheet, Target};
use crate::form::{Form, Kind, LineNote};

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
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct StoredSheet {
    entries: Vec<StoredEntry>,
    note: String,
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

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredTarget {
    Own,
    OptionNote(usize),
    QuestionNote,
    FormNote,
}

impl StoredTarget {
    /// `None` for a line note, whose editor is not reopened. Earlier releases would refuse a name for it.
    fn new(target: Target) -> Option<Self> {
        match target {
            Target::Own => Some(Self::Own),
            Target::OptionNote(index) => Some(Self::OptionNote(index)),
            Target::QuestionNote => Some(Self::QuestionNote),
            Target::FormNote => Some(Self::FormNote),
            Target::LineNote(_) => None,
        }
    }

    fn to_target(self) -> Target {
        match self {
            Self::Own => Target::Own,
            Self::OptionNote(index) => Target::OptionNote(index),
            Self::QuestionNote => Target::QuestionNote,
            Self::FormNote => Target::FormNote,
        }
    }
}

impl StoredDrafts {
    pub fn new(drafts: &Drafts) -> Self {
        let sheet = drafts.sheet();
        let position = drafts.position();
        Self {
            sheet: StoredSheet {
                entries: sheet.entries.iter().map(StoredEntry::new).collect(),
                note: sheet.note.text().to_owned(),
            },
            tab: position.tab,
            focus: position.focus.map(StoredRow),
            editing: position.editing.and_then(StoredTarget::new),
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
            note: Editor::with_text(&self.sheet.note),
        };
        if !sheet.suits(form) {
            return Err(damaged("drafts.json", "it doesn't match the form"));
        }
        let position = Position {
            tab: self.tab,
            focus: self.focus.as_ref().map(|row| row.0),
            editing: self.editing.map(StoredTarget::to_target),
        };
        Ok(Drafts::new(form, &sheet, position))
    }
}

impl StoredEntry {
    fn new(entry: &Entry) -> Self {
        Self {
            kind: entry.kind,
            ticks: entry.ticks.iter().collect(),
            none_of_these: entry.none_of_these,
            committed: entry.committed,
            was_decided: entry.was_decided,
            own: entry.own.text().to_owned(),
            note: entry.note.text().to_owned(),
            option_notes: entry
                .notes()
                .map(|(index, note)| (index, note.to_owned()))
                .collect(),
            line_notes: entry.listed_line_notes(),
        }
    }

    fn to_entry(&self) -> Entry {
        Entry {
            kind: self.kind,
            ticks: self.ticks.iter().copied().collect(),
            none_of_these: self.none_of_these,
            committed: self.committed,
            was_decided: self.was_decided,
            own: Editor::with_text(&self.own),
            note: Editor::with_text(&self.note),
            option_notes: self
                .option_notes
                .iter()
                .map(|(index, note)| (*index, Editor::with_text(note)))
                .collect(),
            line_notes: Entry::line_note_editors(&self.line_notes),
        }
    }
}
