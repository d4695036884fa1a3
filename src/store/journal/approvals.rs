//! The approval of a plan, on its way from one run of a hook to the next. `approvals/HASH.json` holds a session's.

use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::record::read;
use crate::store::disk::files;
use crate::store::disk::root::Store;
use crate::store::schema::VERSION;

const APPROVALS: &str = "approvals";
const KEPT_FOR: Duration = Duration::from_secs(30 * 86_400);

#[derive(Clone, Serialize, Deserialize)]
pub struct PlanApproval {
    pub plan: String,
    pub accepts_edits: bool,
    /// In words for the model.
    pub notes: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredApproval {
    version: u32,
    approval: PlanApproval,
}

fn file_name(session: &str) -> String {
    format!("{:032x}.json", xxh3_128(session.as_bytes()))
}

impl Store {
    pub fn keep_approval(&self, session: &str, approval: &PlanApproval) -> io::Result<()> {
        let folder = self.folder(APPROVALS)?;
        for name in self.names_in(APPROVALS) {
            let path = folder.join(name);
            if files::age(&path) > Some(KEPT_FOR) {
                files::discard(&path);
            }
        }
        let stored = StoredApproval {
            version: VERSION,
            approval: approval.clone(),
        };
        files::write_whole(&folder, &file_name(session), &stored)
    }

    /// It counts only for whoever removes it, so it counts once.
    pub fn take_approval(&self, session: &str) -> Option<PlanApproval> {
        let folder = self.root().join(APPROVALS);
        let file = file_name(session);
        let stored = read::<StoredApproval>(&folder, &file);
        fs::remove_file(folder.join(file)).ok()?;
        Some(stored.ok()??.approval)
    }
}
