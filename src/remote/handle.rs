//! A remote as the inbox holds it. Only the calls that say so wait for the link.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::backup::write_backups;
use super::held_form::{HeldForm, RemoteEnd};
use super::link::keep_connected;
use super::shared::SharedRemote;
use super::state::{Delivered, LinkState, Readiness, ended_elsewhere};
use super::target::RemoteTarget;
use crate::answers::{Drafts, Outcome, Response};
use crate::config::Config;
use crate::driver::{Content, OpenForm, RemoteAsker};
use crate::store::{FormKey, Store, Summary};

/// The command has been ended by then, if need be with signals.
const CLOSING: Duration = Duration::from_secs(3);

#[derive(Debug)]
pub struct Remote(Arc<SharedRemote>);

impl Remote {
    /// Connects in the background. `on_change` is called from other threads.
    pub fn start(
        target: RemoteTarget,
        store: &Store,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let shared = Arc::new(SharedRemote::new(
            target,
            store.clone(),
            Box::new(on_change),
        ));
        for work in [keep_connected, write_backups] {
            let shared = shared.clone();
            std::thread::Builder::new().spawn(move || work(&shared))?;
        }
        Ok(Self(shared))
    }

    pub fn target(&self) -> &RemoteTarget {
        &self.0.target
    }

    pub fn link(&self) -> LinkState {
        self.0.lock().state.link.clone()
    }

    /// While the link is down, those that were open when it was last up.
    pub fn forms(&self) -> Vec<(Summary, Readiness)> {
        self.0.lock().state.forms()
    }

    /// Has a form fetched, which makes it `Ready`.
    pub fn load(&self, key: &FormKey) {
        self.0.change(|control| control.state.load(key));
    }

    /// Waits, while the link is up, until the form that is being fetched has come.
    pub fn wait_until_loaded(&self, timeout: Duration) {
        drop(self.0.wait_until(Some(timeout), |control| {
            !control.state.has_load() || control.state.link != LinkState::Connected
        }));
    }

    pub fn refresh(&self) {
        self.0.change(|control| control.state.refresh());
    }

    /// For a form that is `Ready`.
    pub fn attach(&self, key: &FormKey, config: Config) -> io::Result<(OpenForm, Content)> {
        OpenForm::attach_remote(config, |screen| {
            let attached = self.0.change(|control| control.state.show(key, screen));
            let attached = attached.ok_or(io::ErrorKind::NotFound)?;
            let shown = ShownForm {
                shared: self.0.clone(),
                key: key.clone(),
            };
            Ok((attached, Box::new(shown)))
        })
    }

    pub fn has_delivered(&self) -> bool {
        !self.0.lock().state.delivered.is_empty()
    }

    pub fn take_delivered(&self) -> Vec<Delivered> {
        std::mem::take(&mut self.0.lock().state.delivered)
    }

    /// Waits, while the link is up, until all that the person has entered has arrived.
    pub fn wait_until_settled(&self, timeout: Duration) {
        drop(self.0.wait_until(Some(timeout), |control| {
            control.state.is_settled() || control.state.link != LinkState::Connected
        }));
    }

    /// Connects at once, and lets the command prompt. The terminal is the command's while the link is `Connecting`.
    pub fn log_in(&self) {
        self.0.change(|control| {
            if control.state.link != LinkState::Connected {
                control.state.link = LinkState::Connecting;
                control.wants_login = true;
                control.hang_up();
            }
        });
    }

    pub fn give_up_login(&self) {
        self.0.change(|control| control.hang_up());
    }

    pub fn hang_up(&self) {
        self.0.change(|control| {
            control.is_closed = true;
            control.state.give_up();
            control.hang_up();
        });
    }

    /// After `hang_up`: waits until the command has ended, and the drafts that didn't arrive are on the disk.
    pub fn wait_until_closed(&self) {
        drop(self.0.wait_until(Some(CLOSING), |control| {
            let is_backed_up = control.state.is_backed_up() && !control.is_writing_backups;
            is_backed_up && control.streams.is_none()
        }));
    }
}

/// A form of this remote, for as long as it is on screen.
#[derive(Debug)]
struct ShownForm {
    shared: Arc<SharedRemote>,
    key: FormKey,
}

impl ShownForm {
    fn change<T>(&self, change: impl FnOnce(&mut HeldForm) -> T) -> Option<T> {
        self.shared
            .change(|control| control.state.held_mut(&self.key).map(change))
    }
}

impl RemoteAsker for ShownForm {
    fn save(&self, drafts: Drafts) {
        self.change(|held| held.save(drafts));
        self.shared
            .change(|control| control.state.back_up(&self.key));
    }

    fn touch(&self, is_away: bool) {
        self.change(|held| held.touch(is_away, Instant::now()));
    }

    fn find_paths(&self, query: String) {
        self.change(|held| held.find_paths(query));
    }

    fn fetch_transcript(&self) {
        self.change(HeldForm::fetch_transcript);
    }

    fn settle(&self, response: Response) -> Response {
        let is_chosen = response.outcome.has_answers() || response.outcome == Outcome::Cancelled;
        let ended = self.change(|held| {
            if is_chosen && held.ended.is_none() {
                held.finish(response.clone());
            }
            held.ended.map(RemoteEnd::outcome)
        });
        match ended.flatten() {
            // A signal must still close the inbox.
            Some(outcome) if response.signal.is_none() => ended_elsewhere(&self.key, outcome),
            _ => response,
        }
    }

    fn earlier_end(&self) -> Option<Response> {
        let outcome = self.change(|held| held.ended.map(RemoteEnd::outcome))??;
        Some(ended_elsewhere(&self.key, outcome))
    }
}

impl Drop for ShownForm {
    fn drop(&mut self) {
        self.shared
            .change(|control| control.state.leave_screen(&self.key));
    }
}
