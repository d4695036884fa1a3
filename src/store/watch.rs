//! Hearing of forms as they open, without polling: each watcher has a datagram socket that askers ring.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::calls::Waited;
use super::files;
use super::root::Store;
use super::schema::Card;
use crate::form::{Outcome, new_id};

const INBOX: &str = "inbox-";
const WATCHER: &str = "watch-";
/// How long a watcher that has stalled may hold up an asker.
const STALL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug)]
pub enum WatcherKind {
    /// It shows the forms that it hears of, so `--via auto` can count on it.
    Inbox,
    Observer,
}

#[derive(Clone, Copy, Debug)]
pub enum FormEvent {
    Opened,
    Closed(Outcome),
}

#[derive(Debug)]
pub struct Watch {
    socket: UnixDatagram,
    path: PathBuf,
}

impl Watch {
    pub fn new(store: &Store, kind: WatcherKind) -> io::Result<Self> {
        let prefix = match kind {
            WatcherKind::Inbox => INBOX,
            WatcherKind::Observer => WATCHER,
        };
        let path = store.folder("watchers")?.join(socket_name(prefix));
        let socket = files::at_socket(&path, UnixDatagram::bind)?;
        Ok(Self { socket, path })
    }

    /// Calls `report` from other threads, for the forms that are open now too.
    /// The watcher is known to askers until the guard is dropped.
    pub fn follow(
        self,
        store: Store,
        report: impl Fn(&Card, FormEvent) + Send + Sync + 'static,
    ) -> io::Result<Following> {
        let guard = Following(self.path.clone());
        let report = Arc::new(report);
        std::thread::Builder::new().spawn(move || {
            let mut seen = HashSet::new();
            let mut announced = None;
            loop {
                // A watcher that fell behind has missed announcements, so it looks at the store too.
                let mut cards = store.open_cards().cards;
                cards.extend(announced);
                for card in cards {
                    // A resumed form has its old id, and a new time.
                    let is_new = seen.insert((card.id.clone(), card.created.clone()));
                    if !is_new {
                        continue;
                    }
                    report(&card, FormEvent::Opened);
                    let store = store.clone();
                    let report = report.clone();
                    // Without a thread this form's closing goes untold, and other forms are still followed.
                    let _ = std::thread::Builder::new().spawn(move || {
                        report(&card, FormEvent::Closed(wait_for_outcome(&store, &card.id)));
                    });
                }
                announced = self.next_announcement();
            }
        })?;
        Ok(guard)
    }

    /// `None` is a ring without a card.
    fn next_announcement(&self) -> Option<Card> {
        let mut bytes = [0; 8192];
        let length = self.socket.recv(&mut bytes).ok()?;
        serde_json::from_slice(&bytes[..length]).ok()
    }
}

fn socket_name(prefix: &str) -> String {
    format!("{prefix}{}", new_id())
}

/// A form that has left no result has lost its asker.
fn wait_for_outcome(store: &Store, id: &str) -> Outcome {
    if let Ok(Waited::Ended { outcome, .. }) = store.wait(id, None) {
        return outcome;
    }
    match store.record(id).and_then(|record| record.outcome()) {
        Ok(Some(outcome)) => outcome,
        _ => Outcome::Aborted,
    }
}

#[derive(Debug)]
pub struct Following(PathBuf);

impl Following {
    /// While `away` runs, askers don't count on this watcher to be an inbox.
    pub fn step_out(&self, away: impl FnOnce()) {
        let plain = self.0.with_file_name(socket_name(WATCHER));
        // Under either name it hears of every form, so a failure costs only the hint to `--via auto`.
        let _ = fs::rename(&self.0, &plain);
        away();
        let _ = fs::rename(&plain, &self.0);
    }

    /// For a guard that another thread holds until the process ends.
    pub fn withdraw(&self) {
        files::discard(&self.0);
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        self.withdraw();
    }
}

/// The socket of a dead watcher is cleared away.
fn connect_to_watcher(path: &Path) -> Option<UnixDatagram> {
    let socket = UnixDatagram::unbound().ok()?;
    if let Err(error) = files::at_socket(path, |path| socket.connect(path)) {
        if error.kind() == io::ErrorKind::ConnectionRefused {
            files::discard(path);
        }
        return None;
    }
    Some(socket)
}

fn ring(watcher: &UnixDatagram, card: &Card) -> io::Result<()> {
    watcher.set_write_timeout(Some(STALL))?;
    if watcher.send(&serde_json::to_vec(card)?).is_err() {
        // A card too long for a datagram still has to wake the watcher.
        watcher.send(b"?")?;
    }
    Ok(())
}

impl Store {
    fn watcher_sockets(&self, prefix: &str) -> Vec<PathBuf> {
        let folder = self.root().join("watchers");
        files::names_in(&folder)
            .iter()
            .filter(|name| name.starts_with(prefix))
            .map(|name| folder.join(name))
            .collect()
    }

    pub fn has_inbox(&self) -> bool {
        self.watcher_sockets(INBOX)
            .iter()
            .any(|path| connect_to_watcher(path).is_some())
    }

    pub(super) fn announce(&self, card: &Card) {
        for path in self.watcher_sockets("") {
            if let Some(watcher) = connect_to_watcher(&path) {
                // A watcher that has stalled looks at the store when it goes on.
                let _ = ring(&watcher, card);
            }
        }
    }
}
