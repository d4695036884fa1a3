//! The last finished review of each name and folder. `rounds/HASH.json` names its record.

use std::io;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::record::{Record, read};
use crate::store::disk::files;
use crate::store::disk::root::Store;
use crate::store::schema::{VERSION, this_folder};

const ROUNDS: &str = "rounds";

#[derive(Serialize, Deserialize)]
struct LastRound {
    version: u32,
    id: String,
}

fn file_name(folder: &str, name: &str) -> String {
    let key = format!("{folder}\0{name}");
    format!("{:032x}.json", xxh3_128(key.as_bytes()))
}

impl Store {
    /// `None` if there has been none in this folder, or its record has been pruned.
    pub fn last_round(&self, name: &str) -> io::Result<Option<Record>> {
        self.round_in(&file_name(&this_folder(), name))
    }

    fn round_in(&self, file: &str) -> io::Result<Option<Record>> {
        let Some(last) = read::<LastRound>(&self.root().join(ROUNDS), file)? else {
            return Ok(None);
        };
        match self.read_card(&last.id) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            record => record.map(Some),
        }
    }

    pub(super) fn mark_last_round(&self, id: &str, name: &str) -> io::Result<()> {
        let last = LastRound {
            version: VERSION,
            id: id.to_owned(),
        };
        let file = file_name(&this_folder(), name);
        files::write_whole(&self.folder(ROUNDS)?, &file, &last)
    }

    /// The next review of this name follows none.
    #[cfg(feature = "hosts")]
    pub fn end_rounds(&self, name: &str) {
        let file = file_name(&this_folder(), name);
        files::discard(&self.root().join(ROUNDS).join(file));
    }

    pub(super) fn prune_rounds(&self) {
        for file in self.names_in(ROUNDS) {
            if matches!(self.round_in(&file), Ok(None)) {
                files::discard(&self.root().join(ROUNDS).join(file));
            }
        }
    }
}
