//! Asking without a terminal of our own: the form goes on the channel, and this process waits for its end.

use std::io;

use tempfile::TempDir;

use super::choice::Route;
use super::popup::Popup;
use super::stderr::warn;
use crate::driver::{self, Completed, Content, OpenForm, Port};
use crate::frontend::{Awaited, Waiting};
use crate::store::{FormServer, Store, StoreOptions};

/// A form's place on the channel. Dropping it reports any trouble with the store, so keep it until the form has ended.
pub struct Listing {
    pub server: FormServer,
    makeshift: Option<Makeshift>,
}

/// A store that stands in for a broken one.
struct Makeshift {
    _folder: TempDir,
    trouble: String,
}

impl Drop for Listing {
    fn drop(&mut self) {
        let trouble = self.makeshift.as_ref().map(|makeshift| &makeshift.trouble);
        warn(trouble.or(self.server.trouble()).as_slice());
    }
}

/// Returns once the form is on the channel, or says why it can't be.
pub fn list(
    open: &mut OpenForm,
    content: &Content,
    route: Option<Route>,
    options: StoreOptions,
) -> Result<Listing, String> {
    let trouble = match list_in(Store::locate(), open, content, options.clone()) {
        Ok(server) => {
            return Ok(Listing {
                server,
                makeshift: None,
            });
        }
        Err(trouble) => trouble,
    };
    // A popup is told where the socket is, so any folder will do for it. An inbox has to find it.
    if route == Some(Route::Inbox) || options.resumes.is_some() {
        return Err(trouble);
    }
    let folder = TempDir::with_prefix("asktty-").map_err(|error| error.to_string())?;
    let store = Store::at(folder.path().to_owned());
    let server = list_in(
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
        makeshift: Some(Makeshift {
            _folder: folder,
            trouble,
        }),
    })
}

fn list_in(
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
    popup: Option<Popup>,
) -> Completed {
    if let Some(popup) = popup {
        popup.show(listing.server.clone(), open.sender());
    }
    driver::ask(
        open,
        &mut Waiting::new(&mut content, Awaited::End),
        Port::Absent,
        None,
    )
}
