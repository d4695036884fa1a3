//! An open form's card. Its asker holds a lock on it, so a card that can be locked is a dead one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{Store, files, is_id};
use crate::dialect::Dialect;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub version: u32,
    pub id: String,
    pub title: String,
    /// RFC 3339 in UTC, so that it sorts as text.
    pub created: String,
    pub asker: String,
    pub folder: String,
    pub dialect: Dialect,
    /// Equal for equal forms.
    pub fingerprint: String,
    pub revises: Option<String>,
    pub transcript: Option<PathBuf>,
}

impl Card {
    /// What `list` and `watch` print.
    pub fn listing(&self) -> serde_json::Value {
        serde_json::json!({"id": self.id, "title": self.title, "created": self.created, "asker": self.asker, "folder": self.folder})
    }
}

/// The right to ask the form with this id. It ends when this is dropped, or the process dies.
#[derive(Debug)]
pub(super) struct Claim {
    file: File,
    path: PathBuf,
}

impl Claim {
    pub fn socket(&self) -> PathBuf {
        self.path.with_extension("sock")
    }

    /// Until then the card is empty, and not listed.
    pub fn publish(&self, card: &Card) -> io::Result<()> {
        (&self.file).write_all(&serde_json::to_vec(card)?)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        drop(fs::remove_file(self.socket()));
        drop(fs::remove_file(&self.path));
    }
}

impl Store {
    fn card_path(&self, id: &str) -> PathBuf {
        self.root.join(format!("open/{id}.json"))
    }

    pub(super) fn socket_path(&self, id: &str) -> Option<PathBuf> {
        is_id(id).then(|| self.card_path(id).with_extension("sock"))
    }

    pub fn is_open(&self, id: &str) -> bool {
        is_id(id)
            && File::open(self.card_path(id)).is_ok_and(|file| file.try_lock_shared().is_err())
    }

    /// Held while a card is made or cleared away, so that one just made is never taken for dead.
    fn turnstile(&self) -> io::Result<File> {
        let folder = File::open(self.folder("open")?)?;
        folder.lock().map(|()| folder)
    }

    /// Returns whether the id is free.
    fn clear_if_dead(&self, id: &str) -> bool {
        let is_dead = !self.is_open(id);
        if is_dead {
            drop(fs::remove_file(self.card_path(id).with_extension("sock")));
            drop(fs::remove_file(self.card_path(id)));
        }
        is_dead
    }

    pub(super) fn claim(&self, id: &str) -> io::Result<Claim> {
        let (_turnstile, path) = (self.turnstile()?, self.card_path(id));
        if !self.clear_if_dead(id) {
            return Err(io::Error::new(
                io::ErrorKind::AlreadyExists,
                "it is still open",
            ));
        }
        let file = files::create(&path)?;
        file.lock().map(|()| Claim { file, path })
    }

    /// The open forms, oldest first, and why any others can't be read.
    pub fn open_cards(&self) -> (Vec<Card>, Vec<String>) {
        let (mut cards, mut problems) = (Vec::<Card>::new(), Vec::new());
        for id in self
            .names_in("open")
            .iter()
            .filter_map(|name| name.strip_suffix(".json"))
            .filter(|id| is_id(id))
        {
            match (files::read(&self.card_path(id)), self.is_open(id)) {
                (Err(error), _) if error.kind() == io::ErrorKind::Unsupported => {
                    problems.push(format!("form {id}: {error}"));
                }
                (card, true) => cards.extend(card),
                (_, false) => drop(self.turnstile().map(|_held| self.clear_if_dead(id))),
            }
        }
        cards.sort_by(|one, other| one.created.cmp(&other.created));
        (cards, problems)
    }
}

pub(super) fn this_folder() -> String {
    std::env::current_dir()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
