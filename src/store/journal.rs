//! The asker's writing of one form's record. Each file is replaced whole, so a crash leaves the one before.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::drafts_file::DraftsFile;
use super::files;
use super::interrupted::Marker;
use super::record::{CARD, FORM, RESULT};
use super::root::Store;
use super::schema::{self, Card, ResultJson, StoredForm, VERSION};
use crate::dialect::native;
use crate::form::{Form, Outcome, Response};

#[derive(Debug)]
pub struct Journal {
    folder: PathBuf,
    marker: Marker,
    is_new: bool,
}

impl Journal {
    /// Starts a record, or takes up the one that the form already has.
    pub fn begin(store: &Store, card: &Card, form: &Form) -> io::Result<Self> {
        let forms = store.folder("forms")?;
        let unfinished = store.folder("unfinished")?;
        let folder = store.record_folder(&card.id);
        files::make_private_folder(&folder)?;
        let journal = Self {
            is_new: !folder.join(CARD).exists(),
            marker: Marker::new(store, &card.fingerprint, &card.id),
            folder,
        };
        let written = journal.write_opening(card, form).and_then(|()| {
            files::sync_folder(&forms)?;
            files::sync_folder(&unfinished)?;
            files::sync_folder(store.root())
        });
        if let Err(error) = written {
            journal.withdraw();
            return Err(error);
        }
        Ok(journal)
    }

    fn write_opening(&self, card: &Card, form: &Form) -> io::Result<()> {
        self.marker.set()?;
        if self.is_new {
            files::write_durably(&self.folder, FORM, &StoredForm::without_secrets(form))?;
        }
        files::discard(&self.folder.join(RESULT));
        files::write_durably(&self.folder, CARD, card)
    }

    pub fn drafts_file(&self) -> DraftsFile {
        DraftsFile::in_folder(self.folder.clone())
    }

    pub fn end(&self, form: &Form, response: &Response) -> io::Result<()> {
        if response.outcome == Outcome::Unavailable {
            self.withdraw();
            return Ok(());
        }
        let redacted = response.redacted(form);
        let stored = ResultJson {
            version: VERSION,
            ended: schema::now(),
            signal: response.signal,
            result: native::result_shape(form, &redacted),
        };
        files::write_durably(&self.folder, RESULT, &stored)?;
        if response.outcome != Outcome::Aborted {
            self.marker.clear();
        }
        if response.outcome.has_answers() {
            self.drafts_file().remove()?;
        }
        Ok(())
    }

    /// Leaves no trace of a form that nobody was shown.
    fn withdraw(&self) {
        if self.is_new {
            // What can't be removed is only a form that seems to have been interrupted.
            let _ = fs::remove_dir_all(&self.folder);
            self.marker.clear();
        }
    }
}
