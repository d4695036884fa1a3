//! Shows forms that other processes ask: one in a popup, or all of them in turn in the inbox.

use std::collections::HashSet;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::config::{Config, Locale};
use crate::driver::{Ask, Mailbox, Message, Sender, Transcript};
use crate::form::{Outcome, Response, Via};
use crate::store::{Card, FormClient, Store, Watch};
use crate::terminal::{Interest, Signals, Tty, wait};

/// Nothing tells when a suspended asker goes on.
const TRY_AGAIN: Duration = Duration::from_secs(5);

fn attach(store: &Store, id: &str, config: &Config, via: Via) -> io::Result<(Ask, Card)> {
    let mailbox = Mailbox::new()?;
    let (attachment, drafts) =
        FormClient::open(store, id, via == Via::Tmux, mailbox.sender().into_news())?;
    let (card, mut ask) = (
        attachment.card.clone(),
        Ask::new(attachment.form.clone(), config.clone())?,
    );
    // The asker runs the notification command, and `@` completes paths in the asker's folder.
    ask.config.settings.notify_command = None;
    drop(std::env::set_current_dir(&card.folder));
    let transcript = card
        .transcript
        .as_ref()
        .filter(|path| path.is_file())
        .and_then(|path| Transcript::open(path).ok());
    let drafts = drafts.map(|drafts| {
        (
            drafts,
            if card.revises.is_some() {
                "notice.revising"
            } else {
                "notice.restored"
            },
        )
    });
    let (features, time_left) = (attachment.features, Some(attachment.time_left));
    ask.typist = crate::input::Typist::Interrupted;
    Ok((
        Ask {
            mailbox,
            transcript,
            drafts,
            features,
            time_left,
            via,
            keeper: Some(Arc::new(attachment)),
            ..ask
        },
        card,
    ))
}

pub fn popup(store: &Store, id: &str, config: &Config) -> io::Result<Response> {
    let mut ask = attach(store, id, config, Via::Tmux)?.0;
    ask.transcript = ask
        .transcript
        .or_else(|| super::popup::pane_text().map(Transcript::of_text));
    Ok(super::ask_here(ask, false).response)
}

fn banner(locale: &Locale, card: &Card, others: usize) -> String {
    let home = crate::config::home().and_then(|home| {
        Some(
            std::path::Path::new(&card.folder)
                .strip_prefix(home)
                .ok()?
                .to_owned(),
        )
    });
    let folder = home.map_or(card.folder.clone(), |within| {
        format!("~/{}", within.display())
    });
    let from = locale.fill("inbox.from", &[("asker", &card.asker), ("folder", &folder)]);
    crate::text::one_line(&if others > 0 {
        format!("{from} ({})", locale.count("inbox.more", others))
    } else {
        from
    })
}

/// The dialog on screen, if there is one, and whom to wake when there is none.
struct Showing {
    card: Option<Card>,
    sender: Sender,
}

/// Asks forms as they arrive, oldest first, until a signal or the loss of the terminal. Returns that ending.
pub fn inbox(store: &Store, config: &Config, plain: bool) -> io::Result<Response> {
    let (mut tty, mut signals, mut idle) = (Tty::controlling()?, Signals::new()?, Mailbox::new()?);
    let showing = Arc::new(Mutex::new(Showing {
        card: None,
        sender: idle.sender(),
    }));
    let (shown, folder, locale) = (showing.clone(), store.clone(), config.locale.clone());
    let watcher = Watch::new(store, true)?.follow(store.clone(), move |_, _| {
        let Ok((card, sender)) = shown
            .lock()
            .map(|showing| (showing.card.clone(), showing.sender.clone()))
        else {
            return;
        };
        let others = |card: &Card| {
            folder
                .open_cards()
                .0
                .iter()
                .filter(|other| other.id != card.id)
                .count()
        };
        sender.send(Message::Banner(
            card.map(|card| banner(&locale, &card, others(&card)))
                .unwrap_or_default(),
        ));
    })?;
    let (mut unreachable, mut has_said_so) = (HashSet::new(), false);
    loop {
        let cards = store.open_cards().0;
        let Some(next) = cards
            .iter()
            .find(|card| !unreachable.contains(&card.created))
        else {
            if !std::mem::replace(&mut has_said_so, true) {
                writeln!(tty, "{}", config.locale.text("inbox.waiting"))?;
            }
            let until = (!cards.is_empty()).then(|| Instant::now() + TRY_AGAIN);
            wait(
                [
                    (signals.as_fd(), Interest::Read),
                    (idle.as_fd(), Interest::Read),
                ],
                until,
            )?;
            idle.take();
            unreachable.clear();
            match signals.ending_with(|| watcher.step_out(|| Signals::stop(false))) {
                Some(signal) => return Ok(Response::aborted(Some(signal))),
                None => continue,
            }
        };
        let Ok((mut ask, card)) = attach(store, &next.id, config, Via::Inbox) else {
            unreachable.insert(next.created.clone());
            continue;
        };
        let show = |card: Option<Card>, sender: Sender| {
            drop(
                showing
                    .lock()
                    .map(|mut showing| *showing = Showing { card, sender }),
            );
        };
        show(Some(card.clone()), ask.mailbox.sender());
        ask.banner = Some(banner(
            &config.locale,
            &card,
            store.open_cards().0.len().saturating_sub(1),
        ));
        let response = super::ask_here(ask, plain).response;
        show(None, idle.sender());
        // The dialog has dealt with the signals so far.
        signals.pending();
        has_said_so = false;
        // An asker that hasn't confirmed the end is suspended, and takes it when it goes on.
        unreachable.extend(response.id.is_none().then_some(card.created));
        if response.outcome == Outcome::Unavailable
            || (response.signal.is_some() && response.id.is_none())
        {
            return Ok(response);
        }
    }
}
