//! The forms that this server has opened.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::elicitation::Elicitation;
use crate::answers::{Outcome, Response};
use crate::form::Form;
use crate::route::{AskOptions, BackgroundForm, Destination, ask_in_background};
use crate::store::{descriptor_limit, lock};

/// A form that is sent again later than this is a new question, which an earlier answer must not settle.
const LATEST_RETRY: Duration = Duration::from_secs(60);

/// An open form holds five descriptors, and needs more to be shown, answered and stored.
const DESCRIPTORS_PER_FORM: usize = 8;

/// A form from when it opens until no call can ask for its response any more.
pub struct AskedForm {
    pub id: String,
    pub form: Arc<Form>,
    /// It holds a file descriptor, so it goes as soon as the form has ended.
    background: Mutex<Option<BackgroundForm>>,
    response: watch::Receiver<Option<Response>>,
    /// When the last call for it returned `pending`, if no call waits for it now.
    pending_since: Mutex<Option<Instant>>,
    is_delivered: AtomicBool,
    /// Between the rounds of an elicitation that the client drives.
    pub elicitation: Mutex<Option<Elicitation>>,
}

impl AskedForm {
    /// Of racing ends, the first wins.
    pub fn propose(&self, response: Response) {
        if let Some(background) = &*lock(&self.background) {
            background.propose(response);
        }
    }

    pub fn withdraw(&self) {
        self.propose(Response {
            reason: Some("the host withdrew it".to_owned()),
            ..Response::aborted(None)
        });
    }

    pub fn has_ended(&self) -> bool {
        self.response.borrow().is_some()
    }

    /// Returns once the form has ended, and that is stored.
    pub async fn ended(&self) {
        // An error means that the form's thread has died, which ends the form too.
        let _ = self.response.clone().wait_for(Option::is_some).await;
    }

    pub async fn response(&self) -> Response {
        self.ended().await;
        let response = self.response.borrow().clone();
        response.unwrap_or_else(|| Response::aborted(None))
    }

    pub fn mark_awaited(&self) {
        *lock(&self.pending_since) = None;
    }

    pub fn mark_pending(&self) {
        *lock(&self.pending_since) = Some(Instant::now());
    }

    pub fn mark_delivered(&self) {
        self.is_delivered.store(true, Ordering::SeqCst);
    }

    fn is_retried_by(&self, form: &Form) -> bool {
        let Some(pending_since) = *lock(&self.pending_since) else {
            return false;
        };
        let is_in_time = !self.has_ended() || pending_since.elapsed() < LATEST_RETRY;
        is_in_time && asks_the_same(&self.form, form)
    }

    /// Its response has been delivered, or it was withdrawn and no call is to come back for it.
    fn can_be_forgotten(&self) -> bool {
        let outcome = self.response.borrow().as_ref().map(|end| end.outcome);
        let is_withdrawn = outcome == Some(Outcome::Aborted) && lock(&self.pending_since).is_none();
        is_withdrawn || self.is_delivered.load(Ordering::SeqCst)
    }
}

/// A named review that has ended meanwhile is the earlier round of its own retry, so that round doesn't count.
fn asks_the_same(one: &Form, other: &Form) -> bool {
    match (&one.review, &other.review) {
        (Some(first), Some(second)) => {
            (&one.title, &one.intro, &first.path, &first.name)
                == (&other.title, &other.intro, &second.path, &second.name)
        }
        _ => one == other,
    }
}

pub struct Forms {
    pub options: AskOptions,
    by_id: Mutex<HashMap<String, Arc<AskedForm>>>,
    is_closed: AtomicBool,
}

impl Forms {
    pub fn new(options: AskOptions) -> Self {
        Self {
            options,
            by_id: Mutex::default(),
            is_closed: AtomicBool::new(false),
        }
    }

    pub fn get(&self, id: &str) -> Option<Arc<AskedForm>> {
        lock(&self.by_id).get(id).cloned()
    }

    /// A model that gets `pending` may send its form again, where it should have called `wait_for_answer`.
    pub fn find_retried(&self, form: &Form) -> Option<Arc<AskedForm>> {
        let by_id = lock(&self.by_id);
        let retried = by_id.values().find(|served| served.is_retried_by(form));
        retried.cloned()
    }

    /// Puts a form on the channel, and asks it at a destination. With none, showing it is up to the caller.
    pub fn open(
        &self,
        form: Arc<Form>,
        destination: Option<Destination>,
        asker: Option<String>,
    ) -> Result<Arc<AskedForm>, Box<Response>> {
        let mut by_id = lock(&self.by_id);
        if self.is_closed.load(Ordering::SeqCst) {
            return Err(Response::aborted(None).into());
        }
        let most = descriptor_limit() / DESCRIPTORS_PER_FORM;
        if by_id.values().filter(|form| !form.has_ended()).count() >= most {
            let reason = format!(
                "{most} forms are open, which is this server's limit; ask again when one has been answered"
            );
            return Err(Response::unavailable(reason).into());
        }
        let mut options = self.options.clone();
        options.store_options.asker = asker;
        let (sender, receiver) = watch::channel(None);
        let background = ask_in_background(form.clone(), destination, options, move |response| {
            sender.send_replace(Some(response));
        })?;
        let served = Arc::new(AskedForm {
            id: background.id.clone(),
            form,
            background: Mutex::new(Some(background)),
            response: receiver,
            pending_since: Mutex::default(),
            is_delivered: AtomicBool::new(false),
            elicitation: Mutex::default(),
        });
        tokio::spawn(release_when_ended(served.clone()));
        by_id.retain(|_, earlier| !earlier.can_be_forgotten());
        by_id.insert(served.id.clone(), served.clone());
        Ok(served)
    }

    /// Withdraws every open form, and waits until that is stored. No form opens after this.
    pub async fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        let all: Vec<Arc<AskedForm>> = lock(&self.by_id).values().cloned().collect();
        for served in &all {
            served.withdraw();
        }
        for served in &all {
            served.ended().await;
        }
    }
}

async fn release_when_ended(served: Arc<AskedForm>) {
    served.ended().await;
    *lock(&served.background) = None;
}
