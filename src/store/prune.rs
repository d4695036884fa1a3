//! Removing old records.

use std::fs;
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::files;
use super::record::{CARD, RESULT};
use super::root::Store;
use crate::form::Outcome;

const DAY: Duration = Duration::from_secs(86_400);

/// `None` for a file that is not there.
fn age(path: &Path) -> Option<Duration> {
    Some(files::modified(path)?.elapsed().unwrap_or_default())
}

impl Store {
    /// Removes finished records that are older than `keep_days`. It looks once a day at most.
    pub(super) fn prune(&self, keep_days: u16) -> io::Result<()> {
        let stamp = self.root().join("pruned");
        if keep_days == 0 || age(&stamp).is_some_and(|age| age <= DAY) {
            return Ok(());
        }
        for id in self.names_in("forms") {
            let result = self.record_folder(&id).join(RESULT);
            let is_old = age(&result).is_some_and(|age| age > DAY * keep_days.into());
            if is_old && !self.is_open(&id) {
                // A record that can't be read may be a newer asktty's, and is left alone.
                let _ = self.remove_if_finished(&id);
            }
        }
        files::create(&stamp)?.set_modified(SystemTime::now())
    }

    fn remove_if_finished(&self, id: &str) -> io::Result<()> {
        let record = self.record(id)?;
        if matches!(record.outcome()?, None | Some(Outcome::Aborted)) {
            return Ok(());
        }
        // Without its card the record is gone, even if the process ends before the rest is.
        fs::remove_file(record.folder.join(CARD))?;
        fs::remove_dir_all(&record.folder)
    }
}
