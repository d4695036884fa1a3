//! The forms that this server has opened.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::elicitation::Elicitation;
use crate::form::{Form, Response};
use crate::route::{AskOptions, BackgroundForm, Route, ask_in_background};
use crate::store::{StoreOptions, lock};

/// A form that is sent again later than this is a new question, which an earlier answer must not settle.
const LATEST_RETRY: Duration = Duration::from_secs(60);

pub struct Opened {
    pub id: String,
    pub form: Arc<Form>,
    background: BackgroundForm,
    ended: watch::Receiver<Option<Response>>,
    /// When the last call for it returned `pending`, if no call waits for it now.
    pub left_pending: Mutex<Option<Instant>>,
    pub is_delivered: AtomicBool,
    /// Between the rounds of an elicitation that the client drives.
    pub elicitation: Mutex<Option<Elicitation>>,
}

impl Opened {
    /// Of racing ends, the first wins.
    pub fn propose(&self, response: Response) {
        self.background.propose(response);
    }

    pub fn withdraw(&self) {
        self.propose(Response {
            reason: Some("the host withdrew it".to_owned()),
            ..Response::aborted(None)
        });
    }

    pub fn has_ended(&self) -> bool {
        self.ended.borrow().is_some()
    }

    /// The end, once it is durable.
    pub async fn end(&self) -> Response {
        let response = self
            .ended
            .clone()
            .wait_for(Option::is_some)
            .await
            .ok()
            .and_then(|ended| ended.clone());
        response.unwrap_or_else(|| Response::aborted(None))
    }
}

pub struct Forms {
    pub options: AskOptions,
    by_id: Mutex<HashMap<String, Arc<Opened>>>,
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

    pub fn get(&self, id: &str) -> Option<Arc<Opened>> {
        lock(&self.by_id).get(id).cloned()
    }

    /// A model that gets `pending` may send its form again, where it should have called `wait_for_answer`.
    pub fn left_pending(&self, form: &Form) -> Option<Arc<Opened>> {
        let is_it = |opened: &&Arc<Opened>| {
            let is_a_retry =
                |left: &mut Instant| !opened.has_ended() || left.elapsed() < LATEST_RETRY;
            *opened.form == *form && lock(&opened.left_pending).take_if(is_a_retry).is_some()
        };
        lock(&self.by_id).values().find(is_it).cloned()
    }

    /// Puts a form on the channel, and asks it by a route. With none, showing it is up to the caller.
    pub fn open(
        &self,
        form: Arc<Form>,
        route: Option<Route>,
        asker: Option<String>,
    ) -> Result<Arc<Opened>, Box<Response>> {
        let mut by_id = lock(&self.by_id);
        if self.is_closed.load(Ordering::SeqCst) {
            return Err(Response::aborted(None).into());
        }
        let options = AskOptions {
            store_options: StoreOptions {
                asker,
                ..self.options.store_options.clone()
            },
            ..self.options.clone()
        };
        let (end, ended) = watch::channel(None);
        let background = ask_in_background(form.clone(), route, options, move |response| {
            end.send_replace(Some(response));
        })?;
        let id = background.id.clone();
        let (left_pending, is_delivered, elicitation) = Default::default();
        let opened = Arc::new(Opened {
            id,
            form,
            background,
            ended,
            left_pending,
            is_delivered,
            elicitation,
        });
        by_id.retain(|_, earlier| !earlier.is_delivered.load(Ordering::SeqCst));
        by_id.insert(opened.id.clone(), opened.clone());
        Ok(opened)
    }

    /// Withdraws every open form, and waits until that is stored. No form opens after this.
    pub async fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        let all: Vec<Arc<Opened>> = lock(&self.by_id).values().cloned().collect();
        all.iter().for_each(|opened| opened.withdraw());
        for opened in all {
            opened.end().await;
        }
    }
}
