//! The asker's hold on an open form: it lists the form, journals it, and hears the channel.

use std::io;
use std::os::unix::net::UnixListener;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::accept::accept_calls;
use super::name::asker_name;
use super::served_form::{Beginning, Lifecycle, ServedForm, StoreOptions};
use crate::answers::{Drafts, Features, Response};
use crate::dialect::native;
use crate::form::{Deadline, Form, new_id};
use crate::store::channel::news::News;
use crate::store::disk::files;
use crate::store::disk::root::Store;
use crate::store::mutex::lock;
use crate::store::queue::summary::FormKey;
use crate::store::queue::watchers::Ring;
use crate::store::schema;
use crate::store::schema::machine::Machine;
use crate::store::schema::pane::AskerPane;
use crate::store::schema::{Card, VERSION};

#[derive(Clone)]
pub struct FormServer(Arc<ServedForm>);

impl std::fmt::Debug for FormServer {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "FormServer({})", self.0.id)
    }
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
        let fingerprint = native::fingerprint(&form);
        let origin = find_origin(&store, &form, &fingerprint, &store_options)?;
        let served = ServedForm::new(store, form, features, store_options, origin, Box::new(news));
        let server = Self(Arc::new(served));
        let served = server.0.clone();
        std::thread::Builder::new().spawn(move || {
            publish(&served, fingerprint);
            while served.own_drafts.wait_until_due() {
                served.flush_own_drafts();
            }
        })?;
        Ok(server)
    }

    pub fn id(&self) -> &str {
        &self.0.id
    }

    pub fn asker(&self) -> String {
        asker_name(self.0.options.asker.clone())
    }

    pub fn store(&self) -> &Store {
        &self.0.store
    }

    /// What the asker's own screen starts from, or has last saved.
    pub fn drafts(&self) -> Option<Drafts> {
        self.0.own_drafts.newest()
    }

    /// Lets dialogs elsewhere show the countdown.
    pub fn set_deadline(&self, deadline: Deadline) {
        *lock(&self.0.deadline) = deadline;
    }

    /// Waits until the form is on the channel, or can't be.
    pub fn is_listed(&self) -> bool {
        *self.0.is_listed.wait()
    }

    /// Whether a popup or a pane has ever shown the form.
    pub fn has_popup_attached(&self) -> bool {
        self.0.has_popup_attached.load(Ordering::SeqCst)
    }

    pub fn has_ended(&self) -> bool {
        self.0.has_ended()
    }

    pub fn trouble(&self) -> Option<&String> {
        self.0.trouble.get()
    }

    pub fn save(&self, drafts: Drafts) {
        self.0.own_drafts.push(drafts);
    }

    /// Keeps the countdown true that other screens are told of.
    pub fn touch(&self) {
        lock(&self.0.deadline).key_pressed(Instant::now());
    }

    /// Whether `resume` would find the drafts.
    pub fn is_resumable(&self) -> bool {
        self.0.options.is_kept && self.trouble().is_none()
    }

    /// Proposes how the form ends. Returns how it does: of racing ends, the first.
    /// By then the last drafts, or the answers that replace them, are durable.
    pub fn settle(&self, response: Response) -> Response {
        let ended = self.0.end(response, None);
        // An end from elsewhere may have come before the last drafts.
        self.0.flush_own_drafts();
        ended
    }
}

fn find_origin(
    store: &Store,
    form: &Form,
    fingerprint: &str,
    options: &StoreOptions,
) -> io::Result<Beginning> {
    let fresh = Beginning {
        id: new_id(),
        claim: None,
        drafts: None,
    };
    if options.is_kept && options.revises.is_none() {
        store.renew_old_markers();
    }
    let earlier = match &options.resumes {
        Some(id) => Some(store.record(id)?),
        None if options.is_kept && options.revises.is_none() => {
            store.newest_interrupted(Some(fingerprint))
        }
        None => None,
    };
    let Some(earlier) = earlier else {
        return Ok(fresh);
    };
    let claim = match store.claim(&earlier.card.id) {
        Ok(claim) => Some(claim),
        // The claim is tried again when the form is listed, and a failure is reported then.
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => None,
        Err(error) if options.resumes.is_some() => return Err(error),
        // Another asker of the same form was quicker.
        Err(_) => return Ok(fresh),
    };
    Ok(Beginning {
        // Drafts that can't be read must not keep the form from being asked.
        drafts: earlier.drafts(form).unwrap_or(None),
        id: earlier.card.id,
        claim,
    })
}

/// Puts the form on the channel and in the journal.
fn publish(served: &Arc<ServedForm>, fingerprint: String) {
    let mut lifecycle = lock(&served.lifecycle);
    let card = Arc::new(make_card(served, fingerprint));
    let listed = list(served, &mut lifecycle, &card);
    if let Err(error) = &listed {
        served.report(error);
    }
    served.is_listed.get_or_init(|| listed.is_ok());
    if !served.options.is_kept {
        return;
    }
    let journal = served.begin_journal(&mut lifecycle, &card);
    // Screens wait for the lock, and need not wait for the drive.
    drop(lifecycle);
    if let Err(error) = journal.and_then(|journal| journal.sync_opening()) {
        served.report(&error);
    }
    // The next form tries again.
    let _ = served.store.prune(served.options.keep_days);
}

fn list(served: &Arc<ServedForm>, lifecycle: &mut Lifecycle, card: &Arc<Card>) -> io::Result<()> {
    let store = &served.store;
    let claim = match &mut lifecycle.claim {
        Some(claim) => claim,
        unclaimed => unclaimed.insert(store.claim(&served.id)?),
    };
    let listener = files::at_socket(&store.open_paths(&served.id).socket, UnixListener::bind)?;
    std::thread::Builder::new().spawn({
        let served = served.clone();
        let card = card.clone();
        move || accept_calls(&listener, &served, &card)
    })?;
    claim.publish(card)?;
    lifecycle.listed_as = Some(FormKey::of(card));
    store
        .watchers()
        .ring(&Ring::Opened(Box::new(Card::clone(card))));
    Ok(())
}

fn make_card(served: &ServedForm, fingerprint: String) -> Card {
    let options = served.options.clone();
    Card {
        version: VERSION,
        id: served.id.clone(),
        title: served.form.caption(),
        created: schema::now(),
        asker: asker_name(options.asker),
        folder: schema::this_folder(),
        dialect: options.dialect,
        fingerprint,
        revises: options.revises,
        // JSON has no way to hold a path that is not UTF-8.
        transcript: options.transcript.filter(|path| path.to_str().is_some()),
        pane: AskerPane::here(),
        machine: Machine::this().cloned(),
        is_review: served.form.review.is_some(),
    }
}
