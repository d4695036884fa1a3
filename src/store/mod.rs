//! The journal and the answer channel. There is no daemon: whoever asks a form serves its socket and decides its end.

mod attachment;
mod card;
mod files;
mod journal;
mod record;
mod server;
mod ticket;
mod watch;
mod wire;

use std::io;
use std::path::{Path, PathBuf};

pub use attachment::FormClient;
pub use card::Card;
pub use record::{Ending, Record};
pub use ticket::{FormServer, StoreOptions, lock};
pub use watch::{Following, Watch};
pub use wire::{Call, Said, is_timeout};

use crate::dialog::Drafts;
use crate::form::Response;

/// The version of every stored file, and of what is said on a socket.
const VERSION: u32 = 1;

/// What a dialog hears of its form from elsewhere.
#[derive(Debug)]
pub enum News {
    Ended(Box<Response>),
    /// Someone is at the keys of another dialog for this form, or `away` in their editor.
    Touched {
        away: bool,
    },
    /// The store has failed, which is said once.
    Trouble(String),
}

/// Whoever keeps a form while a dialog shows it. No call but `settle` waits for anything.
pub trait Keeper: std::fmt::Debug + Send + Sync {
    fn save(&self, drafts: Drafts);

    fn touch(&self, _away: bool) {}

    /// Whether `resume` would find the drafts.
    fn is_resumable(&self) -> bool {
        false
    }

    /// Proposes how the form ends. Returns how it does: of racing ends, the first.
    fn settle(&self, response: Response) -> Response;
}

#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

/// Only such an id ever becomes part of a path.
fn is_id(text: &str) -> bool {
    (1..=32).contains(&text.len())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

impl Store {
    pub fn locate() -> io::Result<Self> {
        let root = crate::config::state_dir();
        root.map(Self::at).ok_or_else(|| {
            io::Error::other("none of ASKTTY_STATE_DIR, XDG_STATE_HOME and HOME is set")
        })
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A folder of the store, made if need be, that only this user can enter.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        files::private_folder(self.root.join(name))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.root.join(folder))
            .into_iter()
            .flatten()
            .flatten();
        entries
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect()
    }
}
