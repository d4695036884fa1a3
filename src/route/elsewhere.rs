//! Asking without a terminal of our own: the form goes on the channel, and this process waits for its end.

use std::io;

use tempfile::TempDir;

use super::choice::Destination;
use super::place::{Start, keep_panes};
use super::popup::Popup;
use super::stderr::warn;
use crate::driver::{self, Completed, Content, OpenForm, Port};
use crate::frontend::{Awaited, Waiting};
use crate::store::{FormServer, Store, StoreOptions};

/// A form's place on the channel. Dropping it reports any trouble with the store, so keep it until the form has ended.
pub struct Listing {
    pub server: FormServer,
    temporary_store: Option<TemporaryStore>,
}

/// A store that stands in for a broken one.
struct TemporaryStore {
    _folder: TempDir,
    trouble: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some(temporary_store) = &self.temporary_store {
            warn(&[&temporary_store.trouble]);
        } else if let Some(trouble) = self.server.trouble() {
            warn(&[trouble]);
        }
    }
}

/// Returns once the form is on the channel, or says why it can't be.
pub fn put_on_channel(
    open: &mut OpenForm,
    content: &Content,
    destination: Option<&Destination>,
    options: StoreOptions,
) -> Result<Listing, String> {
    let trouble = match serve_from(Store::locate(), open, content, options.clone()) {
        Ok(server) => {
            return Ok(Listing {
                server,
                temporary_store: None,
            });
        }
        Err(trouble) => trouble,
    };
    if destination.is_some_and(Destination::needs_usual_store) || options.resumes.is_some() {
        return Err(trouble);
    }
    let folder = TempDir::with_prefix("asktty-").map_err(|error| error.to_string())?;
    let store = Store::at(folder.path().to_owned());
    let server = serve_from(
        Ok(store),
        open,
        content,
        StoreOptions {
            is_kept: false,
            ..options
        },
    )?;
    Ok(Listing {
        server,
        temporary_store: Some(TemporaryStore {
            _folder: folder,
            trouble,
        }),
    })
}

fn serve_from(
    store: io::Result<Store>,
    open: &mut OpenForm,
    content: &Content,
    options: StoreOptions,
) -> Result<FormServer, String> {
    let server = store
        .and_then(|store| open.put_in(store, content, options))
        .map_err(|error| error.to_string())?;
    if server.is_listed() {
        return Ok(server);
    }
    open.take_out_of_store();
    Err(server.trouble().cloned().unwrap_or_default())
}

pub fn wait_for_end(
    open: OpenForm,
    mut content: Content,
    listing: &Listing,
    destination: Option<Destination>,
    popup: Popup,
) -> Completed {
    let start = match destination {
        Some(Destination::Pane(place)) => Some(Start::Now(place)),
        Some(Destination::InboxThenPane(kind)) => Some(Start::AfterInbox(kind)),
        Some(Destination::Inbox | Destination::Here(_)) | None => None,
    };
    if cfg!(feature = "inbox")
        && let Some(start) = start
    {
        let server = listing.server.clone();
        keep_panes(start, popup, &content, server, open.sender());
    }
    driver::ask(
        open,
        &mut Waiting::new(&mut content, Awaited::End),
        Port::Absent,
        None,
    )
}
