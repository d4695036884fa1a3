//! This machine's open forms, kept up to date by a thread, for an inbox or a relay.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::mutex::lock;
use super::root::Store;
use super::summary::{FormKey, Summary};
use super::watch::{Following, Watch, WatcherKind};

/// Nothing tells when a suspended asker goes on.
const CALL_AGAIN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    /// See which forms have opened and closed.
    List,
    /// Also ask each asker how far its form is answered.
    Refresh,
}

pub struct OpenForms {
    list: List,
    jobs: Sender<Job>,
    watcher: Arc<Following>,
}

#[derive(Clone)]
struct List {
    store: Store,
    /// Oldest first.
    summaries: Arc<Mutex<Vec<Summary>>>,
}

impl OpenForms {
    /// Returns with the forms that are open now. `on_change` is called from another thread.
    pub fn follow(
        store: &Store,
        kind: WatcherKind,
        on_change: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let watcher = Watch::new(store, kind)?.follow(store.clone(), {
            let jobs = jobs.clone();
            move |_, _| {
                // The thread lives as long as any sender does.
                let _ = jobs.send(Job::List);
            }
        })?;
        let list = List {
            store: store.clone(),
            summaries: Arc::default(),
        };
        list.read_cards();
        std::thread::Builder::new().spawn({
            let list = list.clone();
            move || list.keep_up(&queue, on_change)
        })?;
        Ok(Self {
            list,
            jobs,
            watcher: Arc::new(watcher),
        })
    }

    /// Oldest first.
    pub fn summaries(&self) -> Vec<Summary> {
        lock(&self.list.summaries).clone()
    }

    pub fn watcher(&self) -> &Arc<Following> {
        &self.watcher
    }

    pub fn refresh(&self) {
        self.start(Job::Refresh);
    }

    /// For a form that has ended, or whose asker didn't respond. It is not offered again until the asker does.
    pub fn pass_over(&self, key: &FormKey) {
        if self.list.store.is_open(&key.id) {
            self.list.change(key, |summary| summary.is_suspended = true);
        } else {
            lock(&self.list.summaries).retain(|summary| summary.key != *key);
        }
        self.start(Job::List);
    }

    fn start(&self, job: Job) {
        // The thread lives as long as any sender does.
        let _ = self.jobs.send(job);
    }
}

impl List {
    fn keep_up(&self, jobs: &Receiver<Job>, on_change: impl Fn()) {
        loop {
            let has_suspended = lock(&self.summaries).iter().any(|form| form.is_suspended);
            let next = if has_suspended {
                jobs.recv_timeout(CALL_AGAIN)
            } else {
                jobs.recv().map_err(RecvTimeoutError::from)
            };
            match next {
                Ok(job) => {
                    let pending: Vec<Job> = jobs.try_iter().chain([job]).collect();
                    self.read_cards();
                    if pending.contains(&Job::Refresh) {
                        self.call_askers(|summary| !summary.is_suspended);
                    }
                }
                Err(RecvTimeoutError::Timeout) => self.call_askers(|summary| summary.is_suspended),
                Err(RecvTimeoutError::Disconnected) => return,
            }
            on_change();
        }
    }

    fn read_cards(&self) {
        let cards = self.store.open_cards().cards;
        let keys: Vec<FormKey> = cards.iter().map(FormKey::of).collect();
        let mut opened = Vec::new();
        for (card, key) in cards.iter().zip(&keys) {
            let is_known = lock(&self.summaries).iter().any(|form| form.key == *key);
            if !is_known {
                opened.push(self.with_progress(Summary::of(card)));
            }
        }
        let mut summaries = lock(&self.summaries);
        summaries.retain(|summary| keys.contains(&summary.key));
        summaries.extend(opened);
        summaries.sort_by(|one, other| one.key.created.cmp(&other.key.created));
    }

    fn call_askers(&self, is_wanted: impl Fn(&Summary) -> bool) {
        let summaries = lock(&self.summaries).clone();
        for summary in summaries.into_iter().filter(is_wanted) {
            let key = summary.key.clone();
            let newer = self.with_progress(summary);
            self.change(&key, |summary| *summary = newer);
        }
    }

    fn with_progress(&self, mut summary: Summary) -> Summary {
        match self.store.progress(&summary.key.id) {
            Ok(progress) => {
                summary.progress = Some(progress);
                summary.is_suspended = false;
            }
            Err(error) => summary.is_suspended = error.kind() == io::ErrorKind::TimedOut,
        }
        summary
    }

    fn change(&self, key: &FormKey, change: impl FnOnce(&mut Summary)) {
        let mut summaries = lock(&self.summaries);
        if let Some(summary) = summaries.iter_mut().find(|summary| summary.key == *key) {
            change(summary);
        }
    }
}
