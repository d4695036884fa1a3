//! `list`, `show`, `answer`, `cancel`, `wait`, `watch` and `inbox`: the answer channel.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use serde::Serialize;

use crate::answers::{Outcome, Response, Sheet, Via, signal_status};
use crate::cli::args::commands::InboxArgs;
use crate::cli::args::flags::DisplayFlags;
use crate::cli::output::{
    NOT_WRITTEN, about_form, complain, explain, print, print_json, print_result, warn,
};
use crate::config::Config;
use crate::dialect;
use crate::dialect::{Dialect, native};
use crate::form::{Form, Issue, limits};
use crate::route::inbox::InboxOptions;
use crate::route::{Display, PopupEnd, inbox};
use crate::store::{Card, FormEvent, Store, Verdict, Waited, Watch, WatcherKind};
use crate::terminal::{Interest, Signals};

pub const NO_SUCH_FORM: u8 = 1;

/// What `list` prints of a form.
#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    title: &'a str,
    created: &'a str,
    asker: &'a str,
    folder: &'a str,
}

impl<'a> Listed<'a> {
    fn new(card: &'a Card) -> Self {
        Self {
            id: &card.id,
            title: &card.title,
            created: &card.created,
            asker: &card.asker,
            folder: &card.folder,
        }
    }
}

#[derive(Serialize)]
struct WatchEvent<'a> {
    event: &'static str,
    #[serde(flatten)]
    form: Listed<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<Outcome>,
}

impl<'a> WatchEvent<'a> {
    fn new(card: &'a Card, event: FormEvent) -> Self {
        let form = Listed::new(card);
        match event {
            FormEvent::Opened => Self {
                event: "opened",
                form,
                outcome: None,
            },
            FormEvent::Closed(outcome) => Self {
                event: "closed",
                form,
                outcome: Some(outcome),
            },
        }
    }
}

/// Runs a command on the store, and says why if that fails.
pub fn on_store(id: Option<&str>, run: impl FnOnce(&Store) -> io::Result<u8>) -> u8 {
    let error = match Store::locate().and_then(|store| run(&store)) {
        Ok(status) => return status,
        Err(error) => error,
    };
    complain(about_form(id, &error));
    if is_asker_suspended(&error) {
        Outcome::Pending.exit_status()
    } else {
        NO_SUCH_FORM
    }
}

fn is_asker_suspended(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::TimedOut
}

pub fn list(store: &Store) -> io::Result<u8> {
    let open = store.open_cards();
    warn(&open.problems);
    Ok(print(0, |out| {
        for card in &open.cards {
            dialect::write_line(out, &Listed::new(card))?;
        }
        Ok(())
    }))
}

pub fn count(store: &Store) -> io::Result<u8> {
    let open = store.open_cards();
    warn(&open.problems);
    Ok(print(0, |out| writeln!(out, "{}", open.cards.len())))
}

pub fn show(store: &Store, id: &str) -> io::Result<u8> {
    let stored = || store.record(id)?.form();
    let form = match stored().or_else(|_| store.open_form(id)) {
        Ok(form) => form,
        Err(error) if is_asker_suspended(&error) => return Err(error),
        // The asker may have written its record and ended while it was being asked.
        Err(_) => stored()?,
    };
    Ok(print_json(0, &native::form_shape(&form)))
}

/// `source` is a file, the JSON itself, or nothing for stdin.
pub fn answer(store: &Store, id: &str, source: Option<&str>) -> io::Result<u8> {
    let reply = read_source(source)
        .map_err(|error| format!("the reply could not be read: {error}"))
        .and_then(|bytes| dialect::read_raw_object(&bytes));
    match reply {
        Ok(reply) => status_of(store.answer(id, reply)?),
        Err(problem) if store.is_open(id) => {
            Ok(refuse(vec![Issue::new("", "invalid_reply", problem)]))
        }
        Err(_) => Err(io::Error::other("there is no such open form")),
    }
}

fn read_source(source: Option<&str>) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = match source {
        None | Some("-") => Box::new(io::stdin()),
        Some(json) if json.trim_start().starts_with('{') => Box::new(json.as_bytes()),
        Some(path) => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    input
        .take(limits::INPUT_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn cancel(store: &Store, id: &str) -> io::Result<u8> {
    status_of(store.cancel(id)?)
}

fn status_of(verdict: Verdict) -> io::Result<u8> {
    match verdict {
        Verdict::Taken => Ok(0),
        Verdict::Unfit(issues) => Ok(refuse(issues)),
        Verdict::TooLate => Err(io::Error::other(
            "it is no longer open, and this was not taken",
        )),
    }
}

fn refuse(issues: Vec<Issue>) -> u8 {
    let mut response = Response::invalid(issues);
    response.reason = Some("The reply was not taken, and the form stays open".to_owned());
    print_result(Dialect::Native, &Form::default(), &response)
}

pub fn wait(store: &Store, id: &str, timeout_ms: Option<u64>) -> io::Result<u8> {
    match store.wait(id, timeout_ms.map(Duration::from_millis))? {
        Waited::Ended { status, result, .. } => Ok(print_json(status, &result)),
        Waited::StillOpen => {
            let mut pending = Response::bare(Outcome::Pending);
            pending.id = Some(id.to_owned());
            Ok(print_result(Dialect::Native, &Form::default(), &pending))
        }
        Waited::NotOpen => print_stored_result(store, id),
    }
}

fn print_stored_result(store: &Store, id: &str) -> io::Result<u8> {
    let record = store.record(id)?;
    let dialect = record.card.dialect;
    let Some(stored) = record.result()? else {
        let mut killed = Response::aborted(None);
        killed.id = Some(id.to_owned());
        return Ok(print_result(dialect, &record.form()?, &killed));
    };
    let response = stored.response()?;
    if dialect == Dialect::Native && !record.card.is_review {
        return Ok(print_json(response.exit_status(), &stored.result));
    }
    drop(stored);
    let form = record.form()?;
    if response.outcome.has_answers() && !Sheet::from_response(&response).suits(&form) {
        return Err(io::Error::other("its result doesn't match its form"));
    }
    Ok(print_result(dialect, &form, &response))
}

pub fn watch(store: &Store) -> io::Result<u8> {
    let mut signals = Signals::new()?;
    // The watcher's thread shuts `alarm` when stdout has failed, which makes `failure` readable.
    let (alarm, failure) = UnixStream::pair()?;
    let watch = Watch::new(store, WatcherKind::Observer)?;
    let _following = watch.follow(move |card, event| {
        if print_json(0, &WatchEvent::new(card, event)) != 0 {
            // An earlier event may have shut it.
            let _ = alarm.shutdown(std::net::Shutdown::Write);
        }
    })?;
    loop {
        let watched = [
            (signals.as_fd(), Interest::Read),
            (failure.as_fd(), Interest::Read),
        ];
        let [_, has_failed] = crate::terminal::wait(watched, None)?;
        if let Some(signal) = signals.ending() {
            return Ok(signal_status(signal));
        }
        if has_failed {
            return Ok(NOT_WRITTEN);
        }
    }
}

pub fn inbox(args: InboxArgs) -> u8 {
    let overrides = args.display_flags.overrides();
    warn(&Config::load(overrides.clone()).warnings);
    let options = InboxOptions {
        overrides,
        display: if args.via == "plain" {
            Display::Lines
        } else {
            Display::Dialog
        },
        id: args.id,
        remotes: args.remotes.targets(),
    };
    let response = match Store::locate().and_then(|store| inbox::inbox(&store, options)) {
        Ok(response) => response,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            complain(error);
            return NO_SUCH_FORM;
        }
        Err(error) => Response::unavailable(format!(
            "the inbox needs a terminal and a state folder: {error}"
        )),
    };
    explain(&response);
    response.exit_status()
}

pub fn popup(
    store: &Store,
    id: &str,
    is_outside_tmux: bool,
    display_flags: &DisplayFlags,
) -> io::Result<u8> {
    let via = if is_outside_tmux {
        Via::Pane
    } else {
        Via::Tmux
    };
    let visit = inbox::popup(store, id, Config::load(display_flags.overrides()), via)?;
    Ok(PopupEnd::status(&visit))
}
