//! The mark that a command leaves for the next one on its terminal, good for a few seconds.
//!
//! It lies outside the store, since `confirm` keeps nothing there and must work on a read-only system too.
//! Without a mark the next command locks at a waiting Enter, so no failure here is worth a word.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::disk::files;
use crate::config::variable;
use crate::input::Handover;

const VERSION: u32 = 1;
const LIFETIME: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
struct StoredMark {
    version: u32,
    handover: Handover,
}

/// The place of one terminal's mark.
#[derive(Debug)]
pub struct Mark {
    folder: PathBuf,
    path: PathBuf,
}

fn age_of(path: &Path) -> Option<Duration> {
    // A file's time can be a moment ahead of the clock.
    Some(files::modified(path)?.elapsed().unwrap_or_default())
}

impl Mark {
    pub fn of_terminal(name: &str) -> Self {
        let base = variable("XDG_RUNTIME_DIR").map(PathBuf::from);
        // After `su`, the variable may name another user's folder.
        let base =
            base.filter(|base| rustix::fs::access(base, rustix::fs::Access::WRITE_OK).is_ok());
        let user = rustix::process::geteuid().as_raw();
        let folder = base
            .unwrap_or_else(std::env::temp_dir)
            .join(format!("asktty-marks-{user}"));
        Self {
            path: folder.join(name),
            folder,
        }
    }

    /// A mark serves one command.
    pub fn take(&self) -> Option<Handover> {
        let age = age_of(&self.path)?;
        files::make_private_folder(&self.folder).ok()?;
        let bytes = fs::read(&self.path).ok()?;
        fs::remove_file(&self.path).ok()?;
        let StoredMark {
            version,
            mut handover,
        } = serde_json::from_slice(&bytes).ok()?;
        handover.age = age;
        handover.replies.patience = handover.replies.patience.saturating_sub(age);
        (version == VERSION && age < LIFETIME).then_some(handover)
    }

    pub fn leave(&self, handover: Handover) -> io::Result<()> {
        files::make_private_folder(&self.folder)?;
        self.remove_stale_marks();
        let mark = StoredMark {
            version: VERSION,
            handover,
        };
        fs::write(&self.path, serde_json::to_vec(&mark)?)
    }

    fn remove_stale_marks(&self) {
        for name in files::names_in(&self.folder) {
            let path = self.folder.join(name);
            if age_of(&path).is_some_and(|age| age >= LIFETIME) {
                // Another command may have removed it first.
                let _ = fs::remove_file(path);
            }
        }
    }
}
