//! `list`, `show`, `answer`, `cancel`, `wait`, `watch` and `inbox`: the answer channel.

use std::io::{self, Read};
use std::os::fd::AsFd;
use std::time::Duration;

use super::args::Looks;
use super::output::{
    INVALID, about_form, complain, explain, print, print_json, print_result, warn,
};
use crate::config::Config;
use crate::dialect::{self, Dialect, native};
use crate::driver::{Mailbox, Message};
use crate::form::{Form, Issue, Outcome, Response, limits};
use crate::route::inbox;
use crate::store::{Call, Said, Store, Watch, is_timeout};
use crate::terminal::{Interest, Signals};

pub const NO_SUCH_FORM: u8 = 1;

/// Runs a command on the store, and says why if that fails.
pub fn on_store(id: Option<&str>, run: impl FnOnce(&Store) -> io::Result<u8>) -> u8 {
    Store::locate()
        .and_then(|store| run(&store))
        .unwrap_or_else(|error| {
            complain(about_form(id, &error));
            NO_SUCH_FORM
        })
}

pub fn list(store: &Store) -> io::Result<u8> {
    let (cards, problems) = store.open_cards();
    warn(&problems);
    Ok(print(0, |out| {
        cards
            .iter()
            .try_for_each(|card| dialect::write_line(out, &card.listing()))
    }))
}

pub fn show(store: &Store, id: &str) -> io::Result<u8> {
    // The asker may be suspended, or may write its record and end while it is being asked.
    let stored = || store.record(id)?.form();
    let form = stored()
        .or_else(|_| store.call(id, &Call::Show, None)?.receive_form())
        .or_else(|_| stored())?;
    Ok(print_json(0, &native::form_shape(&form)))
}

/// `reply` is a file, the JSON itself, or nothing for stdin.
pub fn answer(store: &Store, id: &str, reply: Option<&str>) -> io::Result<u8> {
    let mut bytes = Vec::new();
    let read = match reply.filter(|reply| *reply != "-") {
        Some(json) if json.trim_start().starts_with('{') => json.as_bytes().read_to_end(&mut bytes),
        Some(path) => std::fs::File::open(path)
            .and_then(|file| file.take(limits::INPUT_BYTES + 1).read_to_end(&mut bytes)),
        None => io::stdin()
            .take(limits::INPUT_BYTES + 1)
            .read_to_end(&mut bytes),
    };
    match read
        .map_err(|error| format!("the reply could not be read: {error}"))
        .and_then(|_| dialect::read_object(&bytes))
    {
        Ok(reply) => propose(store, id, &Call::Answer(reply)),
        Err(problem) if store.is_open(id) => {
            Ok(refuse(vec![Issue::new("", "invalid_reply", problem)]))
        }
        Err(_) => Err(io::Error::other("there is no such open form")),
    }
}

fn refuse(issues: Vec<Issue>) -> u8 {
    let reason = Some("The reply was not taken, and the form stays open".to_owned());
    print_result(
        Dialect::Native,
        &Form::default(),
        &Response {
            reason,
            ..Response::invalid(issues)
        },
    )
}

pub fn propose(store: &Store, id: &str, call: &Call) -> io::Result<u8> {
    match store.call(id, call, None)?.receive() {
        Ok(Said::Taken) => Ok(0),
        Ok(Said::Unfit(issues)) => Ok(refuse(issues)),
        _ => Err(io::Error::other(
            "it is no longer open, and this was not taken",
        )),
    }
}

pub fn wait(store: &Store, id: &str, timeout_ms: Option<u64>) -> io::Result<u8> {
    let with_id = |response: Response| Response {
        id: Some(id.to_owned()),
        ..response
    };
    match store
        .call(id, &Call::Wait, timeout_ms.map(Duration::from_millis))
        .and_then(|mut line| line.receive())
    {
        Ok(Said::Result { status, result, .. }) => return Ok(print_json(status, &result)),
        Err(error) if is_timeout(&error) => {
            return Ok(print_result(
                Dialect::Native,
                &Form::default(),
                &with_id(Response::bare(Outcome::Pending)),
            ));
        }
        _ => {}
    }
    let record = store.record(id)?;
    let (dialect, ending) = (record.card.dialect, record.ending()?);
    let response = ending
        .as_ref()
        .map_or(Ok(with_id(Response::aborted(None))), |ending| {
            ending.response()
        })?;
    if let Some(ending) = ending.filter(|_| dialect == Dialect::Native) {
        return Ok(print_json(response.exit_status(), &ending.result));
    }
    let form = record.form()?;
    let is_sound = !response.outcome.has_answers()
        || crate::dialog::Sheet::from_response(&response).suits(&form);
    is_sound
        .then(|| print_result(dialect, &form, &response))
        .ok_or_else(|| io::Error::other("its result doesn't match its form"))
}

pub fn watch(store: &Store) -> io::Result<u8> {
    let (mut signals, failed) = (Signals::new()?, Mailbox::new()?);
    let sender = failed.sender();
    let _watcher = Watch::new(store, false)?.follow(store.clone(), move |card, outcome| {
        let mut event =
            serde_json::json!({"event": if outcome.is_some() { "closed" } else { "opened" }});
        card.listing()
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(key, value)| event[key] = value.clone());
        outcome
            .into_iter()
            .for_each(|outcome| event["outcome"] = outcome.into());
        if print_json(0, &event) != 0 {
            sender.send(Message::Ended(Response::aborted(None).into()));
        }
    })?;
    loop {
        let [_, has_failed] = crate::terminal::wait(
            [
                (signals.as_fd(), Interest::Read),
                (failed.as_fd(), Interest::Read),
            ],
            None,
        )?;
        match signals.ending() {
            Some(signal) => return Ok(Response::aborted(Some(signal)).exit_status()),
            None if has_failed => return Ok(super::output::NOT_WRITTEN),
            None => {}
        }
    }
}

pub fn inbox(looks: &Looks, plain: bool) -> u8 {
    let config = Config::load(looks.overrides());
    warn(&config.warnings);
    let display = if plain {
        crate::route::Display::Lines
    } else {
        crate::route::Display::Dialog
    };
    let ended = Store::locate()
        .and_then(|store| inbox::inbox(&store, looks.overrides(), &config.locale, display));
    let response = ended.unwrap_or_else(|error| {
        Response::unavailable(format!(
            "the inbox needs a terminal and a state folder: {error}"
        ))
    });
    explain(&response);
    response.exit_status()
}

/// The exit status says only whether the form could be shown.
pub fn popup(store: &Store, id: &str, looks: &Looks) -> io::Result<u8> {
    let response = inbox::popup(store, id, Config::load(looks.overrides()))?;
    Ok(if response.outcome == Outcome::Unavailable {
        INVALID
    } else {
        0
    })
}
