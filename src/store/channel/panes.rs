//! The folder `panes/`: the socket on which a new pane calls its asker, and the locks by which panes take turns.

use std::fs::File;
use std::io;
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

use super::connection::{Connection, wait_until_readable};
use crate::form::new_id;
use crate::store::disk::root::Store;
use crate::store::disk::{file_lock, files};

const PANES: &str = "panes";

/// Dropping it removes it, so a pane that comes too late closes at once.
pub struct PaneSocket {
    listener: UnixListener,
    path: PathBuf,
}

impl PaneSocket {
    pub fn listen(store: &Store) -> io::Result<Self> {
        let path = store.folder(PANES)?.join(format!("{}.sock", new_id()));
        let listener = files::at_socket(&path, UnixListener::bind)?;
        Ok(Self { listener, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn accept_within(&self, time: Duration) -> io::Result<Option<Connection>> {
        match wait_until_readable(&self.listener, time) {
            Ok(()) => Connection::accepted(self.listener.accept()?.0).map(Some),
            Err(error) if error.kind() == io::ErrorKind::TimedOut => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Drop for PaneSocket {
    fn drop(&mut self) {
        files::discard(&self.path);
    }
}

/// The right to show a question in one spot, until it is dropped.
pub struct Turn {
    _locked: File,
    path: PathBuf,
}

impl Turn {
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        Self::take(path.to_owned(), file_lock::lock)
    }

    fn take(path: PathBuf, lock: fn(&File) -> io::Result<()>) -> io::Result<Self> {
        let file = files::create(&path)?;
        lock(&file)?;
        Ok(Self {
            _locked: file,
            path,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Store {
    /// `None` while another has it.
    pub fn try_turn(&self, spot: &str) -> io::Result<Option<Turn>> {
        let name = format!("{:016x}.turn", xxh3_64(spot.as_bytes()));
        match Turn::take(self.folder(PANES)?.join(name), file_lock::try_lock) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(None),
            taken => taken.map(Some),
        }
    }

    pub fn is_turn_taken(&self, spot: &str) -> bool {
        matches!(self.try_turn(spot), Ok(None))
    }

    /// Removes what no pane has used for a month.
    pub(in crate::store) fn prune_panes(&self) {
        const KEPT_FOR: Duration = Duration::from_secs(30 * 86_400);
        for name in self.names_in(PANES) {
            let path = self.root().join(PANES).join(name);
            if files::age(&path) > Some(KEPT_FOR) {
                files::discard(&path);
            }
        }
    }
}
