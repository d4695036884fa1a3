//! Writing one form's record. Each file is replaced whole, so a crash leaves the one before, and touches no other record.

use std::fs;
use std::io;
use std::path::PathBuf;

use super::record::SavedDrafts;
use super::{Card, Ending, Store, VERSION, files};
use crate::dialect::native;
use crate::dialog::Drafts;
use crate::form::{Form, Outcome, Response};

#[derive(Debug)]
pub(super) struct Journal {
    folder: PathBuf,
    /// An empty file by which an unfinished form is found without looking through all the others.
    marker: PathBuf,
    is_new: bool,
}

impl Journal {
    /// Starts a record, or takes up the one that the form already has.
    pub fn begin(store: &Store, card: &Card, form: &Form) -> io::Result<Self> {
        let (forms, unfinished) = (store.folder("forms")?, store.folder("unfinished")?);
        let folder = files::private_folder(forms.join(&card.id))?;
        let is_new = !folder.join("card.json").exists();
        let journal = Self {
            marker: unfinished.join(&card.fingerprint).join(&card.id),
            folder,
            is_new,
        };
        journal
            .write_opening(card, form)
            .and_then(|()| {
                [forms, unfinished, store.root.clone()]
                    .iter()
                    .try_for_each(|folder| files::sync_folder(folder))
            })
            .inspect_err(|_| journal.withdraw())?;
        Ok(journal)
    }

    fn write_opening(&self, card: &Card, form: &Form) -> io::Result<()> {
        // The last twin to finish removes the group's folder, perhaps just now.
        let group = self.marker.with_file_name("");
        let mark = || {
            files::private_folder(group.clone())
                .and_then(|_| files::create(&self.marker))
                .and_then(|_| files::sync_folder(&group))
        };
        mark().or_else(|_| mark())?;
        if self.is_new {
            files::write_durably(
                &self.folder.join("form.json"),
                &native::stored_shape(form, false),
            )?;
        }
        drop(fs::remove_file(self.folder.join("result.json")));
        files::write_durably(&self.folder.join("card.json"), card)
    }

    pub fn save(&self, drafts: Drafts) -> io::Result<()> {
        files::write_durably(
            &self.folder.join("drafts.json"),
            &SavedDrafts {
                version: VERSION,
                drafts,
            },
        )
    }

    pub fn end(&self, form: &Form, response: &Response) -> io::Result<()> {
        if response.outcome == Outcome::Unavailable {
            self.withdraw();
            return Ok(());
        }
        let redacted = response.redacted(form);
        let ending = Ending {
            version: VERSION,
            ended: files::now(),
            signal: response.signal,
            result: native::result_shape(form, &redacted),
        };
        files::write_durably(&self.folder.join("result.json"), &ending)?;
        if response.outcome.has_answers() {
            drop(fs::remove_file(self.folder.join("drafts.json")));
        }
        if response.outcome != Outcome::Aborted {
            self.unmark();
        }
        Ok(())
    }

    fn unmark(&self) {
        drop(fs::remove_file(&self.marker));
        drop(fs::remove_dir(self.marker.with_file_name("")));
    }

    /// Leaves no trace of a form that nobody was shown.
    fn withdraw(&self) {
        if self.is_new {
            drop(fs::remove_dir_all(&self.folder));
            self.unmark();
        }
    }
}
