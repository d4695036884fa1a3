//! Asking without a terminal of our own: the form goes on the channel, and this process waits for its end.

use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Instant;

use super::Popup;
use crate::driver::{Ask, Completed, Message, notify};
use crate::form::{Outcome, Response};
use crate::store::{FormServer, Keeper, Store, StoreOptions};
use crate::terminal::{Interest, Signals, wait};

/// A form that is on the channel.
pub struct Open {
    pub ticket: FormServer,
    /// A store that stands in for a broken one, and what was wrong with that.
    makeshift: Option<(PathBuf, String)>,
}

/// Only a whole form can go on the channel.
pub fn await_options(ask: &mut Ask) -> Result<(), Box<Response>> {
    while ask.streaming {
        wait([(ask.mailbox.as_fd(), Interest::Read)], None)
            .map_err(|error| Response::unavailable(error.to_string()))?;
        ask.collect_mail()?;
    }
    Ok(())
}

pub fn open(
    ask: &mut Ask,
    is_for_inbox: bool,
    store_options: StoreOptions,
) -> Result<Open, Box<Response>> {
    let unavailable = |reason: String| Box::new(Response::unavailable(reason));
    let mut list = |store: std::io::Result<Store>, store_options: StoreOptions| {
        let ticket = store
            .and_then(|store| super::file(ask, store, store_options))
            .map_err(|error| error.to_string())?;
        if ticket.is_listed() {
            return Ok(ticket);
        }
        ticket.settle(Response::bare(Outcome::Unavailable));
        Err(ticket.trouble().cloned().unwrap_or_default())
    };
    match list(Store::locate(), store_options.clone()) {
        Ok(ticket) => Ok(Open {
            ticket,
            makeshift: None,
        }),
        // A popup is told where the socket is, so any folder will do for it. An inbox has to find it.
        Err(trouble) if !is_for_inbox && store_options.resumes.is_none() => {
            let folder = std::env::temp_dir().join(format!("asktty-{}", crate::form::new_id()));
            let ticket = list(
                Ok(Store::at(folder.clone())),
                StoreOptions {
                    is_kept: false,
                    ..store_options
                },
            )
            .map_err(unavailable)?;
            Ok(Open {
                ticket,
                makeshift: Some((folder, trouble)),
            })
        }
        Err(trouble) => Err(unavailable(trouble)),
    }
}

impl Open {
    /// Returns the end, and any warning. Without `signals`, they are the caller's to watch.
    pub fn wait(
        self,
        mut ask: Ask,
        popup: Option<Popup>,
        signals: Option<Signals>,
    ) -> (Completed, Option<String>) {
        notify::run_command(&ask.config.settings, &ask.form);
        popup
            .into_iter()
            .for_each(|popup| popup.show(self.ticket.clone(), ask.mailbox.sender()));
        let response = self.ticket.settle(wait_for_end(&mut ask, signals));
        (
            Completed {
                form: ask.form,
                response,
            },
            self.close(),
        )
    }

    /// Clears up after the form has ended, and returns any warning.
    pub fn close(self) -> Option<String> {
        self.makeshift
            .iter()
            .for_each(|(folder, _)| drop(std::fs::remove_dir_all(folder)));
        self.makeshift
            .map(|(_, trouble)| trouble)
            .or(self.ticket.trouble().cloned())
    }
}

fn wait_for_end(ask: &mut Ask, mut signals: Option<Signals>) -> Response {
    let mut deadline = ask.deadline(Instant::now());
    loop {
        let mail = (ask.mailbox.as_fd(), Interest::Read);
        let waited = match &signals {
            Some(signals) => wait(
                [mail, (signals.as_fd(), Interest::Read)],
                deadline.fires_at(),
            )
            .map(drop),
            None => wait([mail], deadline.fires_at()).map(drop),
        };
        for message in ask.mailbox.take() {
            match message {
                Message::Ended(response) => return *response,
                Message::Touched { away } => deadline.touched(away, Instant::now()),
                _ => {}
            }
        }
        match signals.as_mut().and_then(Signals::ending) {
            None if deadline.has_passed(Instant::now()) => {
                return Response::bare(Outcome::TimedOut);
            }
            None if waited.is_ok() => {}
            signal => return Response::aborted(signal),
        }
    }
}
