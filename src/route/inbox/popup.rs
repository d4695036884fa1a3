//! The one form in a pane or a popup.

use std::io;
use std::time::{Duration, Instant};

use super::words::{Others, banner};
use crate::answers::{Outcome, Via};
use crate::config::Config;
use crate::driver::{Message, OpenForm, Transcript, Visit};
use crate::route::here::{Display, show_here};
use crate::store::{AskerPane, Store, Summary, Watch, WatcherKind};
use crate::terminal::{Tty, TtyHandle, host_name, wait};

/// Longer than a held key takes to start repeating.
const PAUSE_AFTER_REVIEW: Duration = Duration::from_secs(1);
/// Time to notice that the review has gone.
const PAUSE_AFTER_SURPRISE: Duration = Duration::from_secs(3);

pub fn popup(store: &Store, id: &str, config: Config, via: Via) -> io::Result<Visit> {
    // Once a pane has attached, its asker counts the form as shown, and waits.
    TtyHandle::find(None)?;
    let (open, mut content) = OpenForm::attach(store, id, config, via)?;
    if via == Via::Tmux && content.transcript.is_none() {
        let text = AskerPane::here().and_then(|pane| pane.text());
        content.transcript = text.map(|text| Transcript::of_text(text.into_bytes()));
    }
    let cards = store.open_cards().cards;
    let summary = cards.iter().find(|card| card.id == id).map(Summary::of);
    let mut _following = None;
    if let Some(summary) = summary {
        let locale = content.config.locale.clone();
        let listed = store.clone();
        let words = move || {
            let cards = listed.open_cards().cards;
            let others = Others {
                waiting: cards
                    .iter()
                    .filter(|card| card.id != summary.key.id)
                    .count(),
                undelivered: 0,
            };
            banner(&locale, &host_name(), &summary, others)
        };
        content.banner = Some(words());
        let dialog = open.sender();
        let report = move |_: &_, _| {
            dialog.send(Message::Banner(words()));
        };
        // Without a watcher, the count stays as it was.
        _following = Watch::new(store, WatcherKind::Observer)
            .and_then(|watch| watch.follow(report))
            .ok();
    }
    let is_review = content.form.review.is_some();
    let visit = show_here(open, content, Display::Dialog, Some(via));
    if is_review && let Visit::Ended(completed) = &visit {
        let pause = match completed.response.outcome {
            Outcome::Aborted | Outcome::TimedOut => PAUSE_AFTER_SURPRISE,
            _ => PAUSE_AFTER_REVIEW,
        };
        // It fails only if the popup has been closed, and then no key comes here any more.
        let _ = discard_keys_until(pause);
    }
    Ok(visit)
}

/// Under the popup an agent may now show its own dialog for the plan, where an Enter that was meant for us would approve.
fn discard_keys_until(pause: Duration) -> io::Result<()> {
    let mut tty = Tty::open(None)?;
    let mut quiet_at = Instant::now() + pause;
    while Instant::now() < quiet_at {
        let [has_keys] = wait([tty.interest()], Some(quiet_at))?;
        if has_keys {
            tty.read(&mut Vec::new(), usize::MAX)?;
            quiet_at = Instant::now() + pause;
        }
    }
    Ok(())
}
