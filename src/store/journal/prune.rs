//! Removing old records, and what killed processes have left behind.

use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{fs, io};

use super::drafts_file::DraftsFile;
use super::in_transit::UNSENT;
use super::index;
use super::index::{Index, Scope};
use super::interrupted::Marker;
use super::record::{CARD, DRAFTS, FORM, RESULT};
use crate::answers::Outcome;
use crate::store::disk::files;
use crate::store::disk::files::STAGED;
use crate::store::disk::root::{Store, is_id};

const DAY: Duration = Duration::from_secs(86_400);
/// No file takes this long to write.
const LONGEST_WRITE: Duration = Duration::from_secs(3600);

fn is_older(path: &Path, limit: Duration) -> bool {
    files::age(path).is_some_and(|age| age > limit)
}

/// For files whose writer can't be asked whether it lives.
fn discard_if_abandoned(path: &Path) {
    if path.to_string_lossy().ends_with(STAGED) && is_older(path, LONGEST_WRITE) {
        files::discard(path);
    }
}

impl Store {
    /// Removes leftovers, and finished records that are older than `keep_days`. It looks once a day at most.
    pub(in crate::store) fn prune(&self, keep_days: u16) -> io::Result<()> {
        let stamp = self.root().join("pruned");
        if files::age(&stamp).is_some_and(|age| age <= DAY) {
            return Ok(());
        }
        // Listing the open forms clears the cards of dead askers away.
        self.open_cards();
        for id in self.names_in("forms") {
            // A record that can't be read may be a newer asktty's, and is left alone.
            let _ = self.prune_record(&id, keep_days);
        }
        self.prune_markers();
        self.prune_rounds();
        self.prune_panes();
        for folder in [UNSENT, index::FOLDER] {
            for name in self.names_in(folder) {
                discard_if_abandoned(&self.root().join(folder).join(name));
            }
        }
        for scope in Scope::ALL {
            // There may be none, and a long one does no harm.
            let _ = Index::new(self, scope).shorten();
        }
        files::create(&stamp)?.set_modified(SystemTime::now())
    }

    /// On any machine. An asker has its card before it touches its record.
    fn may_be_asked(&self, id: &str) -> bool {
        !is_id(id) || self.open_paths(id).card.exists()
    }

    fn prune_record(&self, id: &str, keep_days: u16) -> io::Result<()> {
        let folder = self.record_folder(id);
        let names = files::names_in(&folder);
        let has_leftovers = !names
            .iter()
            .map(String::as_str)
            .all(|name| [CARD, FORM, RESULT].contains(&name));
        let has_card = names.iter().any(|name| name == CARD);
        let is_old = keep_days > 0 && is_older(&folder.join(RESULT), DAY * keep_days.into());
        let is_in_order = has_card && !has_leftovers && !is_old;
        if is_in_order || self.may_be_asked(id) {
            return Ok(());
        }
        if !folder.join(CARD).try_exists()? {
            return remove_without_card(&folder, &names);
        }
        let outcome = self.read_card(id)?.outcome()?;
        if is_old && is_finished(outcome) {
            // Without its card the record is gone, even if the process ends before the rest is.
            fs::remove_file(folder.join(CARD))?;
            return fs::remove_dir_all(&folder);
        }
        for name in names.iter().filter(|name| name.ends_with(STAGED)) {
            // Only drafts are written by others than the asker.
            if name.starts_with(DRAFTS) {
                discard_if_abandoned(&folder.join(name));
            } else {
                files::discard(&folder.join(name));
            }
        }
        if outcome.is_some_and(Outcome::has_answers) {
            DraftsFile::in_folder(folder).remove()?;
        }
        Ok(())
    }

    /// Clears those whose record is finished or gone.
    fn prune_markers(&self) {
        for group in self.names_in("unfinished") {
            for id in self.marked_ids(&group) {
                let is_spent = match self.read_card(&id) {
                    Ok(record) => record.outcome().is_ok_and(is_finished),
                    Err(error) => {
                        error.kind() == io::ErrorKind::NotFound && !self.record_folder(&id).exists()
                    }
                };
                if is_spent && !self.may_be_asked(&id) {
                    Marker::new(self, &group, &id).clear();
                }
            }
        }
    }
}

fn is_finished(outcome: Option<Outcome>) -> bool {
    outcome.is_some_and(|outcome| outcome != Outcome::Aborted)
}

/// Removes a record whose asker was killed as it began it. One that holds a person's words stays.
fn remove_without_card(folder: &Path, names: &[String]) -> io::Result<()> {
    let is_of_opening = |name: &String| name.starts_with(FORM) || name.starts_with(CARD);
    if names.iter().all(is_of_opening) {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}
