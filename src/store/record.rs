//! Reading the journal: a form's folder, with its card, form, drafts and result.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::files;
use super::root::{Store, is_id};
use super::schema::{self, Card, DraftsJson, OutcomeOnly, ResultJson, StoredForm};
use crate::dialog::Drafts;
use crate::form::{Form, Outcome};

pub(super) const CARD: &str = "card.json";
pub(super) const FORM: &str = "form.json";
pub(super) const DRAFTS: &str = "drafts.json";
pub(super) const RESULT: &str = "result.json";

#[derive(Debug)]
pub struct Record {
    pub card: Card,
    pub(super) folder: PathBuf,
}

/// A record that has a result. The result itself may be large, and stays on the disk until it is asked for.
#[derive(Debug)]
pub struct EndedRecord {
    pub record: Record,
    pub outcome: Outcome,
    ended: String,
}

fn read<T: DeserializeOwned>(folder: &Path, name: &str) -> io::Result<Option<T>> {
    match files::read_if_present(&folder.join(name))? {
        Some(bytes) => schema::parse(name, &bytes).map(Some),
        None => Ok(None),
    }
}

pub(super) fn read_outcome(folder: &Path) -> io::Result<Option<Outcome>> {
    let stored: Option<ResultJson<OutcomeOnly>> = read(folder, RESULT)?;
    Ok(stored.map(|stored| stored.result.outcome))
}

pub(super) fn parse_drafts(bytes: &[u8], form: &Form) -> io::Result<Drafts> {
    let stored: DraftsJson = schema::parse(DRAFTS, bytes)?;
    stored.drafts.to_drafts(form)
}

impl Record {
    pub fn form(&self) -> io::Result<Form> {
        StoredForm::parse(&fs::read(self.folder.join(FORM))?)
    }

    pub fn drafts(&self, form: &Form) -> io::Result<Option<Drafts>> {
        match files::read_if_present(&self.folder.join(DRAFTS))? {
            Some(bytes) => parse_drafts(&bytes, form).map(Some),
            None => Ok(None),
        }
    }

    pub fn result(&self) -> io::Result<Option<ResultJson>> {
        let mut stored: Option<ResultJson> = read(&self.folder, RESULT)?;
        if let Some(stored) = &mut stored {
            stored.add_missing_line_notes()?;
        }
        Ok(stored)
    }

    /// `None` for a form that is open, or whose asker was killed.
    pub fn outcome(&self) -> io::Result<Option<Outcome>> {
        read_outcome(&self.folder)
    }
}

impl Store {
    pub fn record(&self, id: &str) -> io::Result<Record> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such form");
        if !is_id(id) {
            return Err(missing());
        }
        let folder = self.record_folder(id);
        let mut card: Card = read(&folder, CARD)?.ok_or_else(missing)?;
        // The folder's name has been checked, and what the card says has not.
        id.clone_into(&mut card.id);
        Ok(Record { card, folder })
    }

    /// Every record that has a result, oldest first, and why any others can't be read.
    pub fn ended(&self) -> (Vec<EndedRecord>, Vec<String>) {
        let mut records = Vec::new();
        let mut problems = Vec::new();
        for id in self.names_in("forms") {
            match self.ended_record(&id) {
                Ok(record) => records.extend(record),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => problems.push(format!("form {id}: {error}")),
            }
        }
        records.sort_by(|one, other| one.ended.cmp(&other.ended));
        (records, problems)
    }

    fn ended_record(&self, id: &str) -> io::Result<Option<EndedRecord>> {
        let record = self.record(id)?;
        let stored: Option<ResultJson<OutcomeOnly>> = read(&record.folder, RESULT)?;
        Ok(stored.map(|stored| EndedRecord {
            record,
            outcome: stored.result.outcome,
            ended: stored.ended,
        }))
    }
}
