//! The asker's hold on an open form: it journals the drafts, hears the channel, and lets exactly one end win.

use std::io;
use std::os::unix::net::UnixListener;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::card::Claim;
use super::journal::Journal;
use super::wire::Line;
use super::{Card, Keeper, News, Store, VERSION, files, server};
use crate::dialect::Dialect;
use crate::dialog::{Deadline, Drafts, Features};
use crate::form::{Form, Response};

/// How a form is to be kept.
#[derive(Clone, Debug, Default)]
pub struct StoreOptions {
    /// False leaves the form on the channel, and out of the journal.
    pub is_kept: bool,
    pub dialect: Dialect,
    pub asker: Option<String>,
    pub transcript: Option<PathBuf>,
    pub revises: Option<String>,
    /// The id of a stored form that is being asked again.
    pub resumes: Option<String>,
    pub keep_days: u16,
}

#[derive(Default)]
pub(super) struct Live {
    pub drafts: Option<Drafts>,
    is_unsaved: bool,
    pub deadline: Deadline,
    /// Set once the end is durable.
    pub ended: Option<Response>,
    /// Those who are to be told of the end.
    pub listeners: Vec<(server::Listener, Line)>,
    pub popup_came: bool,
}

/// What the disk is being written with. Whoever holds it may take their time, for no key waits on it.
#[derive(Default)]
struct Desk {
    claim: Option<Claim>,
    journal: Option<Journal>,
}

pub(super) struct Shared {
    store: Store,
    pub form: Arc<Form>,
    pub features: Features,
    store_options: StoreOptions,
    id: String,
    fingerprint: String,
    pub card: OnceLock<Card>,
    desk: Mutex<Desk>,
    live: Mutex<Live>,
    changed: Condvar,
    /// Whether the form got onto the channel, once that is known.
    is_listed: OnceLock<bool>,
    trouble: OnceLock<String>,
    pub is_closing: AtomicBool,
    pub news: Box<dyn Fn(News) + Send + Sync>,
}

#[derive(Clone)]
pub struct FormServer(pub(super) Arc<Shared>);

impl std::fmt::Debug for FormServer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "FormServer({})", self.0.id)
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The name of the program that started this one.
fn parent_name() -> String {
    let parent = std::os::unix::process::parent_id().to_string();
    let by_ps = |_| {
        std::process::Command::new("ps")
            .args(["-o", "comm=", "-p", &parent])
            .output()
            .map(|output| output.stdout)
    };
    String::from_utf8_lossy(
        &std::fs::read(format!("/proc/{parent}/comm"))
            .or_else(by_ps)
            .unwrap_or_default(),
    )
    .into_owned()
}

impl FormServer {
    /// Returns at once: the disk is written on a thread. The same form, if it was interrupted, is taken up with its drafts.
    /// It fails only if the form to resume is open elsewhere.
    pub fn open(
        store: Store,
        form: Arc<Form>,
        features: Features,
        store_options: StoreOptions,
        news: impl Fn(News) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let fingerprint = crate::dialect::native::fingerprint(&form);
        let earlier = match &store_options.resumes {
            Some(id) => Some(store.record(id)?),
            None if store_options.is_kept && store_options.revises.is_none() => {
                store.newest_interrupted(Some(&fingerprint))
            }
            None => None,
        };
        let (claim, earlier) = match earlier.as_ref().map(|record| store.claim(&record.card.id)) {
            Some(Err(error))
                if store_options.resumes.is_some()
                    && error.kind() == io::ErrorKind::AlreadyExists =>
            {
                return Err(error);
            }
            Some(Err(error)) if error.kind() == io::ErrorKind::AlreadyExists => (None, None),
            claim => (claim.and_then(Result::ok), earlier),
        };
        let drafts = earlier.as_ref().and_then(|record| record.drafts().ok()?);
        let shared = Arc::new(Shared {
            id: earlier.map_or_else(crate::form::new_id, |record| record.card.id),
            store,
            form,
            features,
            store_options,
            fingerprint,
            card: OnceLock::new(),
            desk: Mutex::new(Desk {
                claim,
                journal: None,
            }),
            live: Mutex::new(Live {
                drafts,
                ..Live::default()
            }),
            changed: Condvar::new(),
            is_listed: OnceLock::new(),
            trouble: OnceLock::new(),
            is_closing: AtomicBool::new(false),
            news: Box::new(news),
        });
        let keeper = shared.clone();
        std::thread::Builder::new().spawn(move || keeper.keep())?;
        Ok(Self(shared))
    }

    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    pub fn drafts(&self) -> Option<Drafts> {
        self.0.live().drafts.clone()
    }

    /// Lets dialogs elsewhere show the countdown.
    pub fn set_deadline(&self, deadline: Deadline) {
        self.0.live().deadline = deadline;
    }

    /// Waits until the form is on the channel, or can't be.
    pub fn is_listed(&self) -> bool {
        *self.0.is_listed.wait()
    }

    /// Whether a tmux popup has ever shown the form.
    pub fn popup_came(&self) -> bool {
        self.0.live().popup_came
    }

    pub fn has_ended(&self) -> bool {
        self.0.is_closing.load(Ordering::SeqCst)
    }

    pub fn trouble(&self) -> Option<&String> {
        self.0.trouble.get()
    }
}

impl Keeper for FormServer {
    fn save(&self, drafts: Drafts) {
        self.0.save(drafts);
    }

    fn touch(&self, _away: bool) {
        self.0.live().deadline.key_pressed(Instant::now());
    }

    fn is_resumable(&self) -> bool {
        self.0.store_options.is_kept && self.trouble().is_none()
    }

    fn settle(&self, response: Response) -> Response {
        self.0.settle(response, |_| {})
    }
}

impl Shared {
    pub fn live(&self) -> MutexGuard<'_, Live> {
        lock(&self.live)
    }

    fn report(&self, done: io::Result<()>) {
        if let Err(error) = done {
            let message = format!(
                "the store in {} can't be written, so this form may not be kept: {error}",
                self.store.root.display()
            );
            if self.trouble.set(message.clone()).is_ok() {
                (self.news)(News::Trouble(message));
            }
        }
    }

    fn keep(self: Arc<Self>) {
        let mut desk = lock(&self.desk);
        let card = self.card.get_or_init(|| self.make_card());
        let listed = self.list(&mut desk, card);
        let is_listed = listed.is_ok();
        self.report(listed);
        self.is_listed.get_or_init(|| is_listed);
        if self.store_options.is_kept {
            self.report(
                Journal::begin(&self.store, card, &self.form)
                    .map(|journal| desk.journal = Some(journal)),
            );
        }
        drop(desk);
        self.store.prune(if self.store_options.is_kept {
            self.store_options.keep_days
        } else {
            0
        });
        while self
            .changed
            .wait_while(self.live(), |live| !live.is_unsaved && live.ended.is_none())
            .is_ok_and(|live| live.ended.is_none())
        {
            self.write_drafts(&lock(&self.desk));
        }
    }

    fn make_card(&self) -> Card {
        let asker = self
            .store_options
            .asker
            .clone()
            .or_else(|| crate::config::variable("ASKTTY_ASKER"))
            .unwrap_or_else(parent_name);
        Card {
            version: VERSION,
            id: self.id.clone(),
            title: self.form.caption(),
            created: files::now(),
            asker: crate::text::fit(&crate::text::one_line(&asker), 60).to_owned(),
            folder: super::card::this_folder(),
            dialect: self.store_options.dialect,
            fingerprint: self.fingerprint.clone(),
            revises: self.store_options.revises.clone(),
            transcript: self
                .store_options
                .transcript
                .clone()
                .filter(|path| path.to_str().is_some()),
        }
    }

    fn list(self: &Arc<Self>, desk: &mut Desk, card: &Card) -> io::Result<()> {
        let claim = desk
            .claim
            .take()
            .map_or_else(|| self.store.claim(&self.id), Ok)?;
        let claim = desk.claim.insert(claim);
        let (listener, shared) = (
            files::at_socket(&claim.socket(), |path| UnixListener::bind(path))?,
            self.clone(),
        );
        std::thread::Builder::new().spawn(move || server::serve(&listener, &shared))?;
        claim.publish(card)?;
        self.store.announce(card);
        Ok(())
    }

    pub fn save(&self, drafts: Drafts) {
        let mut live = self.live();
        (live.drafts, live.is_unsaved) = (Some(drafts), true);
        self.changed.notify_all();
    }

    fn write_drafts(&self, desk: &Desk) {
        let mut live = self.live();
        let drafts = std::mem::take(&mut live.is_unsaved)
            .then(|| live.drafts.clone())
            .flatten();
        drop(live);
        desk.journal
            .as_ref()
            .zip(drafts)
            .into_iter()
            .for_each(|(journal, drafts)| self.report(journal.save(drafts)));
    }

    /// `tell` hears whether the proposal won, after it is durable and before the asker can learn of it and exit.
    pub fn settle(&self, proposed: Response, tell: impl FnOnce(bool)) -> Response {
        self.is_listed.wait();
        let mut desk = lock(&self.desk);
        if let Some(ended) = self.live().ended.clone() {
            tell(false);
            return ended;
        }
        let response = Response {
            id: Some(self.id.clone()),
            revises: self.store_options.revises.clone(),
            ..proposed
        };
        if !response.outcome.has_answers() {
            self.write_drafts(&desk);
        }
        desk.journal
            .take()
            .into_iter()
            .for_each(|journal| self.report(journal.end(&self.form, &response)));
        self.is_closing.store(true, Ordering::SeqCst);
        // A last call lets the thread that accepts them see that it is over.
        let last_call = desk.claim.as_ref().map(|claim| {
            files::at_socket(&claim.socket(), |path| {
                std::os::unix::net::UnixStream::connect(path)
            })
        });
        drop((last_call, desk.claim.take()));
        tell(true);
        let listeners = {
            let mut live = self.live();
            live.ended = Some(response.clone());
            std::mem::take(&mut live.listeners)
        };
        self.changed.notify_all();
        listeners
            .into_iter()
            .for_each(|(listener, line)| server::tell_end(self, listener, &line, &response));
        response
    }
}
