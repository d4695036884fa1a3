//! Asking without a terminal of our own: the form goes on the channel, and this process waits for its end.

use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Instant;

use super::{Popup, Route};
use crate::driver::{Ask, Asked, Message, notify};
use crate::form::{Outcome, Response};
use crate::store::{Filing, Keeper, Store, Ticket};
use crate::terminal::{Interest, Signals, wait};

/// A form that is on the channel.
pub struct Open {
    pub ticket: Ticket,
    route: Route,
    signals: Signals,
    /// A store that stands in for a broken one, and what was wrong with that.
    makeshift: Option<(PathBuf, String)>,
}

pub fn open(ask: &mut Ask, route: Route, filing: Filing) -> Result<Open, Box<Response>> {
    let unavailable = |reason: String| Box::new(Response::unavailable(reason));
    while ask.streaming {
        wait([(ask.mailbox.as_fd(), Interest::Read)], None).map_err(|error| unavailable(error.to_string()))?;
        ask.collect_mail()?;
    }
    let signals = Signals::new().map_err(|error| unavailable(error.to_string()))?;
    let mut list = |store: std::io::Result<Store>, filing: Filing| {
        let ticket = store.and_then(|store| super::file(ask, store, filing)).map_err(|error| error.to_string())?;
        if ticket.is_listed() {
            return Ok(ticket);
        }
        ticket.settle(Response::bare(Outcome::Unavailable));
        Err(ticket.trouble().cloned().unwrap_or_default())
    };
    match list(Store::locate(), filing.clone()) {
        Ok(ticket) => Ok(Open { ticket, route, signals, makeshift: None }),
        // A popup is told where the socket is, so any folder will do for it. An inbox has to find it.
        Err(trouble) if route == Route::Tmux && filing.resumes.is_none() => {
            let folder = std::env::temp_dir().join(format!("asktty-{}", crate::form::new_id()));
            let ticket =
                list(Ok(Store::at(folder.clone())), Filing { is_kept: false, ..filing }).map_err(unavailable)?;
            Ok(Open { ticket, route, signals, makeshift: Some((folder, trouble)) })
        }
        Err(trouble) => Err(unavailable(trouble)),
    }
}

impl Open {
    /// Returns the end, and any warning.
    pub fn wait(mut self, mut ask: Ask, popup: Popup) -> (Asked, Option<String>) {
        notify::run_command(&ask.config.settings, &ask.form);
        if self.route == Route::Tmux {
            popup.show(self.ticket.clone(), ask.mailbox.sender());
        }
        let proposed = self.wait_for_end(&mut ask);
        let asked = Asked { form: ask.form, response: self.ticket.settle(proposed) };
        self.makeshift.iter().for_each(|(folder, _)| drop(std::fs::remove_dir_all(folder)));
        (asked, self.makeshift.map(|(_, trouble)| trouble).or(self.ticket.trouble().cloned()))
    }

    fn wait_for_end(&mut self, ask: &mut Ask) -> Response {
        let mut deadline = ask.deadline(Instant::now());
        loop {
            let waited = wait(
                [(self.signals.as_fd(), Interest::Read), (ask.mailbox.as_fd(), Interest::Read)],
                deadline.fires_at(),
            );
            for message in ask.mailbox.take() {
                match message {
                    Message::Ended(response) => return *response,
                    Message::Touched { away } => deadline.touched(away, Instant::now()),
                    _ => {}
                }
            }
            match self.signals.ending() {
                None if deadline.has_passed(Instant::now()) => return Response::bare(Outcome::TimedOut),
                None if waited.is_ok() => {}
                signal => return Response::aborted(signal),
            }
        }
    }
}
