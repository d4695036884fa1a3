//! The asker's writing of one form's record. Each file is replaced whole, so a crash leaves the one before.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{fs, io};

use super::drafts_file::DraftsFile;
use super::index::{Index, IndexedEnd, Scope};
use super::interrupted::Marker;
use super::record::{CARD, FORM, RESULT};
use crate::answers::{Outcome, Response};
use crate::dialect::native;
use crate::form::Form;
use crate::store::disk::files;
use crate::store::disk::root::Store;
use crate::store::mutex::lock;
use crate::store::schema;
use crate::store::schema::{Card, ResultJson, StoredForm, VERSION};

#[derive(Debug)]
pub struct Journal {
    store: Store,
    id: String,
    folder: PathBuf,
    marker: Marker,
    is_new: bool,
    /// The folders that `begin` has changed, until they are synced.
    unsynced: Mutex<Vec<PathBuf>>,
}

impl Journal {
    /// Starts a record, or takes up the one that the form already has. It survives a power cut after `sync_opening`.
    pub fn begin(store: &Store, card: &Card, form: &Form) -> io::Result<Self> {
        let forms = store.folder("forms")?;
        let unfinished = store.folder("unfinished")?;
        let folder = store.record_folder(&card.id);
        files::make_private_folder(&folder)?;
        let marker = Marker::new(store, &card.fingerprint, &card.id);
        let changed = vec![
            marker.group.clone(),
            unfinished,
            folder.clone(),
            forms,
            store.root().to_owned(),
        ];
        let journal = Self {
            store: store.clone(),
            id: card.id.clone(),
            is_new: !folder.join(CARD).exists(),
            folder,
            marker,
            unsynced: Mutex::new(changed),
        };
        if let Err(error) = journal.write_opening(card, form) {
            journal.withdraw();
            return Err(error);
        }
        Ok(journal)
    }

    fn write_opening(&self, card: &Card, form: &Form) -> io::Result<()> {
        self.marker.set()?;
        if self.is_new {
            files::write_whole(&self.folder, FORM, &StoredForm::without_secrets(form))?;
        }
        files::discard(&self.folder.join(RESULT));
        files::write_whole(&self.folder, CARD, card)
    }

    /// Only the first call does anything, and a second waits for it.
    pub fn sync_opening(&self) -> io::Result<()> {
        let mut unsynced = lock(&self.unsynced);
        for folder in unsynced.drain(..) {
            files::sync_folder(&folder)?;
        }
        Ok(())
    }

    pub fn drafts_file(&self) -> DraftsFile {
        DraftsFile::in_folder(self.folder.clone())
    }

    pub fn end(&self, form: &Form, response: &Response) -> io::Result<()> {
        let synced = self.sync_opening();
        if response.outcome == Outcome::Unavailable {
            self.withdraw();
            return Ok(());
        }
        if let Err(error) = self.write_result(form, response) {
            // An answered form must not pass for an interrupted one. Any other keeps its drafts.
            if response.outcome.has_answers() && !self.folder.join(RESULT).is_file() {
                self.remove();
            }
            return Err(error);
        }
        if response.outcome != Outcome::Aborted {
            self.marker.clear();
        }
        if response.outcome.has_answers() {
            self.drafts_file().remove()?;
            if let Some(name) = form.review.as_ref().and_then(|review| review.name.as_ref()) {
                self.store.mark_last_round(&self.id, name)?;
            }
        }
        synced
    }

    fn write_result(&self, form: &Form, response: &Response) -> io::Result<()> {
        let redacted = response.redacted(form);
        let stored = ResultJson {
            version: VERSION,
            ended: schema::now(),
            signal: response.signal,
            result: native::result_shape(form, &redacted),
        };
        for scope in Scope::ALL {
            if scope.covers(response.outcome) {
                Index::new(&self.store, scope).add(&IndexedEnd::new(&self.id, &stored.ended));
            }
        }
        files::write_durably(&self.folder, RESULT, &stored)
    }

    /// Leaves no trace of a form that nobody was shown.
    fn withdraw(&self) {
        if self.is_new {
            self.remove();
        }
    }

    fn remove(&self) {
        self.marker.clear();
        // What can't be removed doesn't count, with neither a marker nor a result.
        let _ = fs::remove_dir_all(&self.folder);
    }
}
