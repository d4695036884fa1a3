//! The asker's side of a form's socket. Whatever comes in is untrusted, and passes the same check as the dialog's answers.

use std::io;
use std::os::unix::net::UnixListener;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::ticket::Shared;
use super::wire::{Call, Line, STALL, Said};
use super::{News, VERSION};
use crate::dialect::{native, read_reply};
use crate::dialog::Sheet;
use crate::form::{Outcome, Response, Via};

#[derive(Clone, Copy)]
pub(super) enum Listener {
    Waiter,
    Dialog,
}

pub(super) fn serve(listener: &UnixListener, shared: &Arc<Shared>) {
    for stream in listener
        .incoming()
        .map_while(Result::ok)
        .take_while(|_| !shared.is_closing.load(Ordering::SeqCst))
    {
        let shared = shared.clone();
        drop(std::thread::Builder::new().spawn(move || take_call(&shared, Line::new(stream))));
    }
}

fn take_call(shared: &Shared, mut line: Line) -> io::Result<()> {
    line.stream().set_write_timeout(Some(STALL))?;
    line.send(&Said::Hello { version: VERSION })?;
    let proposed = match line.receive()? {
        Call::Show => return line.send(&native::stored_shape(&shared.form, false)),
        Call::Wait => return listen(shared, Listener::Waiter, &line),
        Call::Attach { is_popup } => return attend(shared, line, is_popup),
        Call::Cancel => Response::bare(Outcome::Cancelled),
        Call::Answer(reply) => match read_reply(
            &reply,
            &shared.form,
            shared.features.notes,
            shared.features.switch_kind,
        ) {
            Ok(response) => response,
            Err(issues) => return line.send(&Said::Unfit(issues)),
        },
        Call::Save(_) | Call::Touch { .. } | Call::Finish(_) => return Ok(()),
    };
    end(
        shared,
        Response {
            via: Some(Via::Channel),
            ..proposed
        },
        |won| drop(line.send(if won { &Said::Taken } else { &Said::TooLate })),
    );
    Ok(())
}

fn end(shared: &Shared, proposed: Response, tell: impl FnOnce(bool)) {
    (shared.news)(News::Ended(shared.settle(proposed, tell).into()));
}

fn listen(shared: &Shared, listener: Listener, line: &Line) -> io::Result<()> {
    let mut live = shared.live();
    if let Some(response) = live.ended.clone() {
        tell_end(shared, listener, line, &response)
    } else {
        // A bridge may ask again and again with a timeout, and those that have hung up must not pile up.
        live.listeners
            .retain(|(_, line)| rustix::io::write(line.stream(), b"").is_ok());
        live.listeners.push((listener, line.duplicate()?));
    }
    Ok(())
}

/// Only the asker gets the secrets.
pub(super) fn tell_end(shared: &Shared, listener: Listener, line: &Line, response: &Response) {
    let (response, dialect) = (
        response.redacted(&shared.form),
        shared
            .card
            .get()
            .map(|card| card.dialect)
            .unwrap_or_default(),
    );
    drop(line.send(&match listener {
        Listener::Dialog => Said::Ended(response.into()),
        Listener::Waiter => {
            let result =
                serde_json::to_value(dialect.result(&shared.form, &response)).unwrap_or_default();
            Said::Result {
                outcome: response.outcome.name(),
                status: response.exit_status(),
                result,
            }
        }
    }));
}

/// Serves a dialog in another process, until the form ends or that dialog goes.
fn attend(shared: &Shared, mut line: Line, is_popup: bool) -> io::Result<()> {
    let (drafts, due) = {
        let mut live = shared.live();
        live.popup_came |= is_popup;
        (live.drafts.clone(), live.deadline.due())
    };
    let (card, left_ms) = (
        shared.card.wait().clone().into(),
        due.map(|due| due.saturating_duration_since(Instant::now()).as_millis() as u64),
    );
    line.send(&Said::Attached {
        card,
        notes: shared.features.notes,
        switch_kind: shared.features.switch_kind,
        drafts,
        left_ms,
    })?;
    line.send(&native::stored_shape(&shared.form, true))?;
    listen(shared, Listener::Dialog, &line)?;
    let mut is_away = false;
    while let Ok(call) = line.receive() {
        match call {
            Call::Save(drafts) if drafts.sheet().suits(&shared.form) => {
                shared.save(crate::dialog::Drafts::new(
                    &shared.form,
                    drafts.sheet(),
                    drafts.position(),
                ));
            }
            Call::Touch { away } => {
                is_away = away;
                shared.live().deadline.key_pressed(Instant::now());
                (shared.news)(News::Touched { away });
            }
            Call::Finish(response) => checked(shared, &response)
                .into_iter()
                .for_each(|response| end(shared, response, |_| {})),
            _ => {}
        }
    }
    if is_away {
        (shared.news)(News::Touched { away: false });
    }
    Ok(())
}

fn checked(shared: &Shared, response: &Response) -> Option<Response> {
    let sheet = Sheet::from_response(response);
    let checked = match response.outcome {
        Outcome::Cancelled => Response::bare(Outcome::Cancelled),
        outcome if outcome.has_answers() && sheet.suits(&shared.form) => sheet
            .response(&shared.form, outcome == Outcome::Elaborate)
            .ok()?,
        _ => return None,
    };
    Some(Response {
        via: response.via,
        ..checked
    })
}
