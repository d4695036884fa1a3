//! Reading the journal: a form's folder, with its card, form, drafts and result.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::{Card, Store, files, is_id};
use crate::dialect::{self, native};
use crate::dialog::Drafts;
use crate::form::{Form, Outcome, Response};

const DAY: Duration = Duration::from_secs(86_400);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SavedDrafts {
    pub version: u32,
    pub drafts: Drafts,
}

/// How a form ended. The result is as `ask` prints it, less its secrets.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ending<R = serde_json::Value> {
    pub(super) version: u32,
    pub ended: String,
    pub signal: Option<i32>,
    pub result: R,
}

impl Ending {
    pub fn response(&self) -> io::Result<Response> {
        Ok(Response {
            signal: self.signal,
            ..native::response_of(&self.result)?
        })
    }
}

#[derive(Debug)]
pub struct Record {
    pub card: Card,
    folder: PathBuf,
}

fn unless_missing<T>(read: io::Result<T>) -> io::Result<Option<T>> {
    read.map(Some).or_else(|error| {
        if error.kind() == io::ErrorKind::NotFound {
            Ok(None)
        } else {
            Err(error)
        }
    })
}

impl Record {
    pub fn form(&self) -> io::Result<Form> {
        dialect::read_stored(&mut File::open(self.folder.join("form.json"))?)
    }

    pub fn drafts(&self) -> io::Result<Option<Drafts>> {
        Ok(
            unless_missing(files::read::<SavedDrafts>(&self.folder.join("drafts.json")))?
                .map(|saved| saved.drafts),
        )
    }

    pub fn ending(&self) -> io::Result<Option<Ending>> {
        unless_missing(files::read(&self.folder.join("result.json")))
    }

    /// `None` for a form that is open, or whose asker was killed.
    pub fn outcome(&self) -> io::Result<Option<Outcome>> {
        self.ending()?
            .map(|ending| Ok(ending.response()?.outcome))
            .transpose()
    }

    fn is_unfinished(&self) -> bool {
        matches!(self.outcome(), Ok(None | Some(Outcome::Aborted)))
    }

    fn last_active(&self) -> Option<SystemTime> {
        fs::metadata(&self.folder)
            .and_then(|metadata| metadata.modified())
            .ok()
    }
}

impl Store {
    pub fn record(&self, id: &str) -> io::Result<Record> {
        let missing = || io::Error::new(io::ErrorKind::NotFound, "there is no such form");
        let folder = is_id(id)
            .then(|| self.root.join("forms").join(id))
            .ok_or_else(missing)?;
        let card = unless_missing(files::read(&folder.join("card.json")))?.ok_or_else(missing)?;
        Ok(Record {
            card: Card {
                id: id.to_owned(),
                ..card
            },
            folder,
        })
    }

    /// Every record that has an ending, oldest first, and why any others can't be read.
    pub fn ended(&self) -> (Vec<(Record, Ending)>, Vec<String>) {
        let (mut ended, mut problems) = (Vec::new(), Vec::new());
        for id in self.names_in("forms") {
            match self
                .record(&id)
                .and_then(|record| Ok(record.ending()?.map(|ending| (record, ending))))
            {
                Ok(pair) => ended.extend(pair),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => problems.push(format!("form {id}: {error}")),
            }
        }
        ended.sort_by(|one, other| one.1.ended.cmp(&other.1.ended));
        (ended, problems)
    }

    /// The newest form that was cut short: of all, or of those with this fingerprint that were asked from this folder.
    pub fn newest_interrupted(&self, fingerprint: Option<&str>) -> Option<Record> {
        let groups = fingerprint.map_or_else(
            || self.names_in("unfinished"),
            |fingerprint| vec![fingerprint.to_owned()],
        );
        let ids = groups
            .iter()
            .flat_map(|group| self.names_in(&format!("unfinished/{group}")));
        let records = ids
            .filter(|id| !self.is_open(id))
            .filter_map(|id| self.record(&id).ok());
        // The same words may mean something else in another project.
        let is_from_here = |record: &Record| {
            fingerprint.is_none() || record.card.folder == super::card::this_folder()
        };
        records
            .filter(Record::is_unfinished)
            .filter(is_from_here)
            .max_by_key(Record::last_active)
    }

    /// Removes finished records that are older than `keep_days`. It looks once a day at most.
    pub(super) fn prune(&self, keep_days: u16) {
        let is_older = |path: &PathBuf, age: Duration| {
            fs::metadata(path)
                .and_then(|metadata| metadata.modified())
                .ok()
                .map(|time| time.elapsed().is_ok_and(|elapsed| elapsed > age))
        };
        let stamp = self.root.join("pruned");
        if keep_days == 0 || is_older(&stamp, DAY) == Some(false) {
            return;
        }
        for record in self.names_in("forms").iter().filter_map(|id| {
            let is_old = is_older(
                &self.root.join("forms").join(id).join("result.json"),
                DAY * keep_days.into(),
            );
            is_old
                .filter(|is_old| *is_old && !self.is_open(id))
                .and_then(|_| self.record(id).ok())
        }) {
            // Without its card the record is gone, even if the process ends before the rest is.
            if record.outcome().is_ok()
                && !record.is_unfinished()
                && fs::remove_file(record.folder.join("card.json")).is_ok()
            {
                drop(fs::remove_dir_all(&record.folder));
            }
        }
        drop(files::create(&stamp).and_then(|file| file.set_modified(SystemTime::now())));
    }
}
