//! A screen's hold on a form that another process asks: the inbox's and the popup's side of the socket.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::calls::{BRIEF_GREETING, GREETING};
use super::connection::{Connection, Writer};
use super::news::News;
use super::protocol::{ClientMessage, ServerMessage};
use crate::answers::{Change, Drafts, Features, Outcome, Response, ShownIn, Via};
use crate::form::Form;
use crate::store::disk::root::Store;
use crate::store::journal::drafts_file::DraftsFile;
use crate::store::journal::drafts_queue::DraftsQueue;
use crate::store::mutex::lock;
use crate::store::schema::{Card, StoredDrafts, StoredForm};

/// An asker that has been stopped reads the answer when it goes on, so there is no need to wait longer.
const CONFIRMATION: Duration = Duration::from_secs(3);
const LAST_MESSAGES: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct FormClient {
    pub card: Card,
    pub form: Arc<Form>,
    pub features: Features,
    pub time_left: Option<Duration>,
    /// False for a form that is to leave nothing on the disk.
    pub is_kept: bool,
    outbox: Outbox,
    saver: SavingThread,
    ended: Mutex<Receiver<Response>>,
}

impl FormClient {
    /// Returns the drafts so far too.
    pub fn open(
        store: &Store,
        id: &str,
        via: Via,
        news: impl Fn(News) + Send + 'static,
    ) -> io::Result<(Self, Option<Drafts>)> {
        let is_popup = matches!(via, Via::Tmux | Via::Pane);
        let patience = if is_popup { GREETING } else { BRIEF_GREETING };
        let mut connection =
            store.call_within(patience, id, &ClientMessage::Attach { is_popup })?;
        // The asker may be stopped just behind its greeting.
        connection.set_read_timeout(Some(GREETING));
        let ServerMessage::Attached(setup) = connection.receive::<ServerMessage>()? else {
            return Err(io::ErrorKind::InvalidData.into());
        };
        let form = Arc::new(StoredForm::parse(&connection.receive_line()?)?);
        connection.set_read_timeout(None);
        // Drafts that don't fit must not keep the form from being shown.
        let drafts = setup.drafts.and_then(|sent| sent.to_drafts(&form).ok());
        let news: SharedNews = Arc::new(Mutex::new(news));
        let outbox = Outbox::start(connection.writer.clone())?;
        let file = setup
            .are_drafts_on_disk
            .then(|| DraftsFile::in_folder(store.record_folder(id)));
        let saver = SavingThread::start(DraftsSaver {
            queue: DraftsQueue::starting_from(drafts.clone()),
            file: Mutex::new(file),
            outbox: outbox.clone(),
            store: store.clone(),
            form: form.clone(),
            news: news.clone(),
        })?;
        let ended = listen_for_end(connection, store.clone(), setup.card.clone(), news)?;
        let client = Self {
            card: setup.card,
            form,
            features: Features {
                notes: setup.notes,
                switch_kind: setup.switch_kind,
                transcript: false,
                shown_in: if is_popup {
                    ShownIn::Popup
                } else {
                    ShownIn::Inbox
                },
            },
            time_left: setup.left_ms.map(Duration::from_millis),
            is_kept: setup.are_drafts_on_disk,
            outbox,
            saver,
            ended: Mutex::new(ended),
        };
        Ok((client, drafts))
    }

    pub fn save(&self, drafts: Drafts) {
        self.saver.0.queue.push(drafts);
    }

    /// Returns once what `save` was given is on the disk, or on its way to the asker.
    pub fn flush(&self) {
        self.saver.0.flush();
    }

    pub fn touch(&self, away: bool) {
        self.outbox.send(ClientMessage::Touch { away });
    }

    /// Only the person ends a form from here. If this terminal is lost, the form stays open with its drafts.
    /// An end that the asker has not confirmed has no `id`. It is `response` if the asker is silent, and `Aborted` if it has died.
    pub fn settle(&self, response: Response) -> Response {
        // Even answers are saved as drafts first, for the asker may be killed before it reads them.
        self.flush();
        let ended = lock(&self.ended);
        if let Ok(earlier) = ended.try_recv() {
            return earlier;
        }
        if response.outcome.has_answers() || response.outcome == Outcome::Cancelled {
            self.outbox
                .send(ClientMessage::Finish(response.clone().into()));
            return ended.recv_timeout(CONFIRMATION).unwrap_or(response);
        }
        self.outbox.wait_until_sent();
        response
    }

    /// Sends what is still due, and leaves the form open. If it has ended meanwhile, that end comes back.
    pub fn leave(&self) -> Option<Response> {
        self.flush();
        let earlier = lock(&self.ended).try_recv().ok();
        if earlier.is_none() {
            self.outbox.wait_until_sent();
        }
        earlier
    }
}

type SharedNews = Arc<Mutex<dyn Fn(News) + Send>>;

/// The connection dropping without a word is how the death of the asker shows.
fn listen_for_end(
    mut connection: Connection,
    store: Store,
    card: Card,
    news: SharedNews,
) -> io::Result<Receiver<Response>> {
    let (sender, ended) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let response = match connection.receive::<ServerMessage>() {
            Ok(ServerMessage::Ended(response)) => *response,
            _ => stored_end(&store, &card).unwrap_or_else(|| Response::aborted(None)),
        };
        // The screen may have gone first.
        let _ = sender.send(response.clone());
        lock(&news)(News::Ended(response.into()));
    })?;
    Ok(ended)
}

/// An asker may die between storing the end and telling of it.
fn stored_end(store: &Store, card: &Card) -> Option<Response> {
    let record = store.record(&card.id).ok()?;
    if record.card.created != card.created {
        return None;
    }
    record.result().ok()??.response().ok()
}

/// Sends on a thread, because an asker that is stopped reads nothing. It hangs up when the last clone is dropped.
#[derive(Clone, Debug)]
struct Outbox(Sender<Outgoing>);

enum Outgoing {
    Message(ClientMessage),
    /// Is dropped once all before it has gone out.
    Receipt(Sender<()>),
}

impl Outbox {
    fn start(asker: Writer) -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            for outgoing in queue {
                match outgoing {
                    Outgoing::Message(message) => {
                        // If the asker has gone, the listening thread says so.
                        let _ = asker.send(&message);
                    }
                    Outgoing::Receipt(receipt) => drop(receipt),
                }
            }
            asker.hang_up();
        })?;
        Ok(Self(sender))
    }

    fn send(&self, message: ClientMessage) {
        // The thread lives as long as any outbox does.
        let _ = self.0.send(Outgoing::Message(message));
    }

    fn wait_until_sent(&self) {
        let (receipt, sent) = mpsc::channel();
        if self.0.send(Outgoing::Receipt(receipt)).is_ok() {
            // Either way there is nothing more to do: it was sent, or the asker is stopped.
            let _ = sent.recv_timeout(LAST_MESSAGES);
        }
    }
}

struct DraftsSaver {
    queue: DraftsQueue,
    /// Without it the asker gets the drafts: the form is not kept, or the file can't be written.
    file: Mutex<Option<DraftsFile>>,
    outbox: Outbox,
    store: Store,
    form: Arc<Form>,
    news: SharedNews,
}

impl DraftsSaver {
    fn flush(&self) {
        if let Err(error) = self.queue.flush(|change| self.save(change)) {
            lock(&self.news)(News::Trouble(self.store.cannot_write(&error)));
        }
    }

    /// It fails once at most, and the drafts are with the asker even then.
    fn save(&self, change: Change<'_>) -> io::Result<()> {
        let mut file = lock(&self.file);
        let to_asker = || ClientMessage::Save(StoredDrafts::new(change.after));
        let Some(on_disk) = &*file else {
            self.outbox.send(to_asker());
            return Ok(());
        };
        let written = on_disk.apply(change, &self.form);
        if written.is_err() {
            *file = None;
            self.outbox
                .send(ClientMessage::Written(change.before.map(StoredDrafts::new)));
            self.outbox.send(to_asker());
        }
        written
    }
}

/// The thread ends when this is dropped.
struct SavingThread(Arc<DraftsSaver>);

impl SavingThread {
    fn start(saver: DraftsSaver) -> io::Result<Self> {
        let saver = Arc::new(saver);
        let thread = Self(saver.clone());
        std::thread::Builder::new().spawn(move || {
            while saver.queue.wait_until_due() {
                saver.flush();
            }
        })?;
        Ok(thread)
    }
}

impl Drop for SavingThread {
    fn drop(&mut self) {
        self.0.queue.close();
    }
}

impl std::fmt::Debug for SavingThread {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str("SavingThread")
    }
}
