//! Where an open form's drafts and its end go.

use std::path::PathBuf;

use crate::dialog::Drafts;
use crate::store::{FormClient, FormServer, Store};

#[derive(Debug)]
pub enum Storage {
    /// The form is neither on the channel nor in the journal.
    Nowhere,
    /// This process asks the form.
    Server(FormServer),
    /// Another process asks it, and this one shows it.
    Client(Box<FormClient>, Store),
}

impl Storage {
    pub fn save(&self, drafts: Drafts) {
        match self {
            Self::Nowhere => {}
            Self::Server(server) => server.save(drafts),
            Self::Client(client, _) => client.save(drafts),
        }
    }

    /// Tells the form's other screens that someone is at this one, or away in their editor.
    pub fn touch(&self, is_away: bool) {
        match self {
            Self::Nowhere => {}
            Self::Server(server) => server.touch(),
            Self::Client(client, _) => client.touch(is_away),
        }
    }

    /// The form's folder in the journal, if it is kept.
    pub fn record_folder(&self) -> Option<PathBuf> {
        let (store, id) = match self {
            Self::Nowhere => return None,
            Self::Server(server) => (server.store(), server.id()),
            Self::Client(client, store) => (store, client.card.id.as_str()),
        };
        Some(store.record_folder(id)).filter(|folder| folder.is_dir())
    }
}
