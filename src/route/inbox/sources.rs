//! Where the inbox's forms come from: this machine's store, and each remote.

use std::io;
use std::time::Duration;

use crate::answers::Via;
use crate::config::Config;
use crate::driver::{Content, OpenForm};
use crate::remote::{LinkState, Readiness, Remote, RemoteTarget};
use crate::store::{OpenForms, Store, Summary, WatcherKind};
use crate::terminal::host_name;
use crate::text::{one_line, tail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FormSource {
    Local,
    /// By its place among the remotes.
    Remote(usize),
}

#[derive(Clone, Debug)]
pub struct QueuedForm {
    /// No form of another source has the same.
    pub row: String,
    pub source: FormSource,
    pub summary: Summary,
    pub stage: Readiness,
}

impl QueuedForm {
    fn new(source: FormSource, summary: Summary, stage: Readiness) -> Self {
        Self {
            row: format!("{source:?} {:?}", summary.key),
            source,
            summary,
            stage,
        }
    }

    pub fn can_be_opened(&self) -> bool {
        let is_on_its_way = matches!(
            self.stage,
            Readiness::Listed | Readiness::Loading | Readiness::Ready
        );
        is_on_its_way && !self.summary.is_suspended
    }
}

pub struct NamedRemote {
    pub name: String,
    pub remote: Remote,
}

pub struct Sources {
    pub store: Store,
    pub local: OpenForms,
    pub remotes: Vec<NamedRemote>,
    host: String,
}

impl Sources {
    /// `on_change` is called from other threads.
    pub fn open(
        store: &Store,
        targets: &[RemoteTarget],
        on_change: impl Fn() + Clone + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let mut sources = Self {
            store: store.clone(),
            local: OpenForms::follow(store, WatcherKind::Inbox, on_change.clone())?,
            remotes: Vec::new(),
            host: one_line(&host_name()),
        };
        store.prune_in_transit();
        if cfg!(feature = "remote") {
            for target in targets {
                let name = sources.unused_name(&target.name());
                let remote = Remote::start(target.clone(), store, on_change.clone())?;
                sources.remotes.push(NamedRemote { name, remote });
            }
        }
        Ok(sources)
    }

    /// No two sources may look alike.
    fn unused_name(&self, wanted: &str) -> String {
        let wanted = tail(wanted, 32);
        let mut name = wanted.clone();
        let mut number = 1;
        while name == self.host || self.remotes.iter().any(|other| other.name == name) {
            number += 1;
            name = format!("{wanted} #{number}");
        }
        name
    }

    pub fn host(&self, source: FormSource) -> &str {
        match source {
            FormSource::Local => &self.host,
            FormSource::Remote(index) => &self.remotes[index].name,
        }
    }

    pub fn remote(&self, source: FormSource) -> Option<&Remote> {
        match source {
            FormSource::Local => None,
            FormSource::Remote(index) => Some(&self.remotes[index].remote),
        }
    }

    pub fn each_remote(&self) -> impl Iterator<Item = &Remote> {
        self.remotes.iter().map(|named| &named.remote)
    }

    pub fn is_connecting(&self) -> bool {
        self.each_remote()
            .any(|remote| remote.link() == LinkState::Connecting)
    }

    /// Oldest first.
    pub fn forms(&self) -> Vec<QueuedForm> {
        let mut forms = Vec::new();
        for form in self.local.listed() {
            let stage = if form.is_in_doubt() {
                Readiness::Loading
            } else {
                Readiness::Ready
            };
            forms.push(QueuedForm::new(FormSource::Local, form.summary, stage));
        }
        for (index, remote) in self.each_remote().enumerate() {
            for (summary, stage) in remote.forms() {
                forms.push(QueuedForm::new(FormSource::Remote(index), summary, stage));
            }
        }
        forms.sort_by_key(|form| form.summary.since);
        forms
    }

    pub fn undelivered(&self) -> usize {
        let forms = self.forms();
        forms
            .iter()
            .filter(|form| form.stage == Readiness::Sending)
            .count()
    }

    pub fn load(&self, form: &QueuedForm) {
        if let Some(remote) = self.remote(form.source) {
            remote.load(&form.summary.key);
        }
    }

    /// Has the askers asked how far their forms are answered.
    pub fn refresh(&self) {
        self.local.refresh();
        for remote in self.each_remote() {
            remote.refresh();
        }
    }

    pub fn attach(&self, form: &QueuedForm, config: Config) -> io::Result<(OpenForm, Content)> {
        let key = &form.summary.key;
        match self.remote(form.source) {
            Some(remote) => remote.attach(key, config),
            None => OpenForm::attach(&self.store, &key.id, config, Via::Inbox),
        }
    }

    /// Gives each link that is up this long to carry what the person has entered.
    pub fn wait_until_settled(&self, timeout: Duration) {
        for remote in self.each_remote() {
            remote.wait_until_settled(timeout);
        }
    }

    /// Every form stays open.
    pub fn close(&self) {
        self.local.watcher().withdraw();
        for remote in self.each_remote() {
            remote.hang_up();
        }
        for remote in self.each_remote() {
            remote.wait_until_closed();
        }
    }
}
