//! A dialog's line to a form that another process asks: the inbox's and the popup's side of the socket.

use std::io;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::wire::{Call, Said};
use super::{Card, Keeper, News, Store};
use crate::dialog::{Drafts, Features};
use crate::form::{Form, Outcome, Response};

/// An asker that has been stopped reads the answer when it goes on, so there is no need to wait longer.
const PATIENCE: Duration = Duration::from_secs(3);
const LAST_DRAFTS: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct FormClient {
    pub card: Card,
    pub form: Arc<Form>,
    pub features: Features,
    pub time_left: Option<Duration>,
    /// `None` asks the writing thread to say when all before it has gone out.
    calls: mpsc::Sender<Option<Call>>,
    sent: Mutex<Receiver<()>>,
    ended: Mutex<Receiver<Response>>,
}

impl FormClient {
    /// Returns the drafts so far too.
    pub fn open(
        store: &Store,
        id: &str,
        is_popup: bool,
        news: impl Fn(News) + Send + 'static,
    ) -> io::Result<(Self, Option<Drafts>)> {
        let mut line = store.call(id, &Call::Attach { is_popup }, None)?;
        let Said::Attached {
            card,
            notes,
            switch_kind,
            drafts,
            left_ms,
        } = line.receive()?
        else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let (form, writer) = (Arc::new(line.receive_form()?), line.duplicate()?);
        let ((calls, queue), (flushed, sent), (end, ended)) = (
            mpsc::channel::<Option<Call>>(),
            mpsc::channel(),
            mpsc::channel(),
        );
        std::thread::Builder::new().spawn(move || {
            for call in queue {
                call.map_or_else(
                    || flushed.send(()).unwrap_or(()),
                    |call| drop(writer.send(&call)),
                );
            }
            drop(writer.stream().shutdown(std::net::Shutdown::Both));
        })?;
        std::thread::Builder::new().spawn(move || {
            let response = if let Ok(Said::Ended(response)) = line.receive() {
                *response
            } else {
                Response::aborted(None)
            };
            drop(end.send(response.clone()));
            news(News::Ended(response.into()));
        })?;
        let (features, time_left) = (
            Features {
                notes,
                switch_kind,
                transcript: false,
            },
            left_ms.map(Duration::from_millis),
        );
        Ok((
            Self {
                card: *card,
                form,
                features,
                time_left,
                calls,
                sent: Mutex::new(sent),
                ended: Mutex::new(ended),
            },
            drafts,
        ))
    }
}

fn receive<T>(receiver: &Mutex<Receiver<T>>, patience: Duration) -> Option<T> {
    receiver.lock().ok()?.recv_timeout(patience).ok()
}

impl Keeper for FormClient {
    fn save(&self, drafts: Drafts) {
        drop(self.calls.send(Some(Call::Save(drafts))));
    }

    fn touch(&self, away: bool) {
        drop(self.calls.send(Some(Call::Touch { away })));
    }

    /// Only the person ends a form from here. If this terminal is lost, the form stays open with its drafts.
    fn settle(&self, response: Response) -> Response {
        if let Some(ended) = receive(&self.ended, Duration::ZERO) {
            return ended;
        }
        if response.outcome.has_answers() || response.outcome == Outcome::Cancelled {
            drop(self.calls.send(Some(Call::Finish(response.clone().into()))));
            return receive(&self.ended, PATIENCE).unwrap_or(response);
        }
        drop(self.calls.send(None));
        receive(&self.sent, LAST_DRAFTS);
        response
    }
}
