//! Hearing of forms as they open, without polling: each watcher has a datagram socket that askers ring.

use std::collections::HashSet;
use std::io;
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Call, Card, Said, Store, files};

const INBOX: &str = "inbox-";

fn socket_name(is_inbox: bool) -> String {
    format!(
        "{}{}",
        if is_inbox { INBOX } else { "watch-" },
        crate::form::new_id()
    )
}

#[derive(Debug)]
pub struct Watch {
    socket: UnixDatagram,
    path: PathBuf,
}

impl Watch {
    /// An inbox is a watcher that will ask what it hears of.
    pub fn new(store: &Store, is_inbox: bool) -> io::Result<Self> {
        let path = store.folder("watchers")?.join(socket_name(is_inbox));
        let socket = files::at_socket(&path, |path| UnixDatagram::bind(path))?;
        Ok(Self { socket, path })
    }

    /// Calls `report` from other threads: when a form is open, and with its outcome when it closes.
    /// The watcher is known to askers until the guard is dropped.
    pub fn follow(
        self,
        store: Store,
        report: impl Fn(&Card, Option<String>) + Send + Sync + 'static,
    ) -> io::Result<Following> {
        let (report, following) = (Arc::new(report), Following(self.path.clone()));
        let mut seen = HashSet::new();
        std::thread::Builder::new().spawn(move || {
            let mut announced = None;
            loop {
                // A watcher that fell behind has missed announcements, so it looks at the store too.
                for card in store
                    .open_cards()
                    .0
                    .into_iter()
                    .chain(announced)
                    .filter(|card| seen.insert(card.created.clone() + &card.id))
                {
                    let (store, report) = (store.clone(), report.clone());
                    report(&card, None);
                    drop(
                        std::thread::Builder::new()
                            .spawn(move || report(&card, Some(outcome(&store, &card.id)))),
                    );
                }
                let mut bytes = [0; 8192];
                announced = self
                    .socket
                    .recv(&mut bytes)
                    .ok()
                    .and_then(|length| serde_json::from_slice::<Card>(&bytes[..length]).ok());
            }
        })?;
        Ok(following)
    }
}

/// Waits for a form's end. The line dropping without a word is how the death of its asker shows.
fn outcome(store: &Store, id: &str) -> String {
    match store
        .call(id, &Call::Wait, None)
        .and_then(|mut line| line.receive())
    {
        Ok(Said::Result { outcome, .. }) => outcome,
        _ => store
            .record(id)
            .and_then(|record| record.outcome())
            .ok()
            .flatten()
            .unwrap_or(crate::form::Outcome::Aborted)
            .name(),
    }
}

pub struct Following(PathBuf);

impl Following {
    /// While `away` runs, askers don't count on this watcher to be an inbox.
    pub fn step_out(&self, away: impl FnOnce()) {
        let plain = self.0.with_file_name(socket_name(false));
        drop(std::fs::rename(&self.0, &plain));
        away();
        drop(std::fs::rename(&plain, &self.0));
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        drop(std::fs::remove_file(&self.0));
    }
}

impl Store {
    /// A line to each live watcher whose name starts so. The sockets of dead ones are cleared away.
    fn watchers(&self, prefix: &str) -> impl Iterator<Item = UnixDatagram> {
        self.names_in("watchers")
            .into_iter()
            .filter(move |name| name.starts_with(prefix))
            .filter_map(|name| {
                let (path, socket) = (
                    self.root.join("watchers").join(name),
                    UnixDatagram::unbound().ok()?,
                );
                let connected = files::at_socket(&path, |path| socket.connect(path));
                if connected
                    .as_ref()
                    .is_err_and(|error| error.kind() == io::ErrorKind::ConnectionRefused)
                {
                    drop(std::fs::remove_file(path));
                }
                connected.ok().map(|()| socket)
            })
    }

    pub fn has_inbox(&self) -> bool {
        self.watchers(INBOX).next().is_some()
    }

    pub(super) fn announce(&self, card: &Card) {
        let bytes = serde_json::to_vec(card).unwrap_or_default();
        for watcher in self.watchers("") {
            drop(watcher.set_write_timeout(Some(Duration::from_millis(50))));
            // A card too long for a datagram still has to wake the watcher.
            drop(watcher.send(&bytes).or_else(|_| watcher.send(b"?")));
        }
    }
}
