//! Shows forms that other processes ask: one in a popup, or all of them in turn in the inbox.

use std::collections::HashSet;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::here::{Display, ask_here};
use super::popup::pane_text;
use crate::config::{Config, Locale, Overrides};
use crate::driver::{Completed, Delivery, Mailbox, Message, OpenForm, Sender, Transcript};
use crate::form::{Outcome, Response, Via};
use crate::store::{Card, Following, Store, Watch, WatcherKind, lock};
use crate::terminal::{Interest, Signals, StopScope, TtyHandle, wait_any};
use crate::text::one_line;

/// Nothing tells when a suspended asker goes on.
const TRY_AGAIN: Duration = Duration::from_secs(5);

pub fn popup(store: &Store, id: &str, config: Config) -> io::Result<Completed> {
    let (open, mut content) = OpenForm::attach(store, id, config, Via::Tmux)?;
    if content.transcript.is_none() {
        content.transcript = pane_text().map(Transcript::of_text);
    }
    Ok(ask_here(open, content, Display::Dialog, Some(Via::Tmux)))
}

/// Who asks, from which folder, and how many more wait.
fn banner(store: &Store, locale: &Locale, card: &Card) -> String {
    let home = crate::config::home();
    let folder = match home.and_then(|home| Path::new(&card.folder).strip_prefix(home).ok()) {
        Some(within_home) => format!("~/{}", within_home.display()),
        None => card.folder.clone(),
    };
    let mut banner = locale.fill("inbox.from", &[("asker", &card.asker), ("folder", &folder)]);
    let others = store
        .open_cards()
        .cards
        .iter()
        .filter(|other| other.id != card.id)
        .count();
    if others > 0 {
        banner.push_str(&format!(" ({})", locale.count("inbox.more", others)));
    }
    one_line(&banner)
}

/// Whom to tell when a form opens or closes.
#[derive(Clone)]
enum Listener {
    Idle(Sender),
    Dialog(Box<Card>, Sender),
}

struct Inbox<'a> {
    store: &'a Store,
    overrides: Overrides,
    display: Display,
    signals: Signals,
    /// Wakes the inbox while it shows no form.
    bell: Mailbox,
    listener: Arc<Mutex<Listener>>,
    watcher: Following,
    /// When the forms were created whose askers don't respond. A resumed form has its id again, but a new time.
    passed_over: HashSet<String>,
}

/// Asks forms as they arrive, oldest first, until a signal or the loss of the terminal. Returns that ending.
pub fn inbox(
    store: &Store,
    overrides: Overrides,
    locale: &Locale,
    display: Display,
) -> io::Result<Response> {
    let mut tty = TtyHandle::find(overrides.tty.as_deref())?;
    let mut inbox = Inbox::open(store, overrides, locale, display)?;
    let mut has_said_that_it_waits = false;
    loop {
        let cards = store.open_cards().cards;
        if let Some(card) = cards
            .iter()
            .find(|card| !inbox.passed_over.contains(&card.created))
        {
            let Some(completed) = inbox.ask(card) else {
                continue;
            };
            has_said_that_it_waits = false;
            let is_screen_gone = completed.delivery == Some(Delivery::LeftOpen)
                && completed.response.signal.is_some();
            if is_screen_gone || completed.response.outcome == Outcome::Unavailable {
                return Ok(completed.response);
            }
        } else {
            if !has_said_that_it_waits {
                writeln!(tty, "{}", locale.text("inbox.waiting"))?;
                has_said_that_it_waits = true;
            }
            let retry_at = (!cards.is_empty()).then(|| Instant::now() + TRY_AGAIN);
            if let Some(signal) = inbox.idle(&tty, retry_at)? {
                return Ok(Response::aborted(Some(signal)));
            }
        }
    }
}

impl<'a> Inbox<'a> {
    fn open(
        store: &'a Store,
        overrides: Overrides,
        locale: &Locale,
        display: Display,
    ) -> io::Result<Self> {
        let signals = Signals::new()?;
        let bell = Mailbox::new()?;
        let listener = Arc::new(Mutex::new(Listener::Idle(bell.sender())));
        let report = {
            let listener = listener.clone();
            let store = store.clone();
            let locale = locale.clone();
            move || {
                let current = lock(&listener).clone();
                match current {
                    // Any mail wakes an idle inbox, which never reads it.
                    Listener::Idle(bell) => bell.send(Message::Banner(String::new())),
                    Listener::Dialog(card, dialog) => {
                        dialog.send(Message::Banner(banner(&store, &locale, &card)))
                    }
                };
            }
        };
        let watcher =
            Watch::new(store, WatcherKind::Inbox)?.follow(store.clone(), move |_, _| report())?;
        Ok(Self {
            store,
            overrides,
            display,
            signals,
            bell,
            listener,
            watcher,
            passed_over: HashSet::new(),
        })
    }

    /// `None` if its asker doesn't respond.
    fn ask(&mut self, card: &Card) -> Option<Completed> {
        // The person may have changed a setting during the last form.
        let config = Config::load(self.overrides.clone());
        let Ok((open, mut content)) = OpenForm::attach(self.store, &card.id, config, Via::Inbox)
        else {
            self.passed_over.insert(card.created.clone());
            return None;
        };
        *lock(&self.listener) = Listener::Dialog(Box::new(card.clone()), open.sender());
        content.banner = Some(banner(self.store, &content.config.locale, card));
        let completed = ask_here(open, content, self.display, Some(Via::Inbox));
        *lock(&self.listener) = Listener::Idle(self.bell.sender());
        // The dialog has dealt with the signals so far.
        self.signals.pending();
        if !matches!(completed.delivery, Some(Delivery::Confirmed(_))) {
            self.passed_over.insert(card.created.clone());
        }
        Some(completed)
    }

    /// Sleeps until a form opens or closes. Returns the signal that ends the inbox, if one has come.
    fn idle(&mut self, tty: &TtyHandle, until: Option<Instant>) -> io::Result<Option<i32>> {
        let signals = Some((self.signals.as_fd(), Interest::Read));
        let bell = Some((self.bell.as_fd(), Interest::Read));
        let hang_up = (!tty.is_controlling()).then(|| (tty.as_fd(), Interest::HangUp));
        let [_, _, has_hung_up] = wait_any([signals, bell, hang_up], until)?;
        if has_hung_up {
            return Ok(Some(libc::SIGHUP));
        }
        self.bell.take();
        self.passed_over.clear();
        let stop = || {
            self.watcher
                .step_out(|| Signals::stop(StopScope::ThisProcess));
        };
        Ok(self.signals.ending_with(stop))
    }
}
