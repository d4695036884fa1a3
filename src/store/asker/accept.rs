//! The asker's side of a form's socket. Whatever comes in is untrusted, and passes the same check as the dialog's answers.

use std::io;
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::served_form::ServedForm;
use super::subscribers::descriptor_limit;
use crate::answers::{Change, Drafts, Outcome, Response, Via, worked_out_anew};
use crate::dialect::read_any_reply;
use crate::store::channel::connection::Connection;
use crate::store::channel::news::News;
use crate::store::channel::protocol::{ClientMessage, ScreenSetup, ServerMessage};
use crate::store::mutex::lock;
use crate::store::queue::summary::AnswerCount;
use crate::store::schema::{Card, StoredDrafts, StoredForm, VERSION};

/// How long callers stay in the socket's queue while descriptors or threads are short.
const BACK_OFF: Duration = Duration::from_millis(10);
/// A caller that says nothing for this long gives its place up.
const SILENCE: Duration = Duration::from_secs(30);

/// Gives each caller a thread, until the form has ended. Calls get a quarter of the descriptors at most.
pub fn accept_calls(listener: &UnixListener, served: &Arc<ServedForm>, card: &Arc<Card>) {
    let most_calls = descriptor_limit() / 4;
    let mut calls: Vec<JoinHandle<io::Result<()>>> = Vec::new();
    while !served.has_ended() {
        calls.retain(|call| !call.is_finished());
        if calls.len() >= most_calls {
            std::thread::sleep(BACK_OFF);
            continue;
        }
        let call = listener.accept().and_then(|(stream, _)| {
            let served = served.clone();
            let card = card.clone();
            std::thread::Builder::new().spawn(move || take_call(&served, &card, stream))
        });
        match call {
            Ok(call) => calls.push(call),
            Err(_) => std::thread::sleep(BACK_OFF),
        }
    }
}

fn take_call(served: &ServedForm, card: &Card, stream: UnixStream) -> io::Result<()> {
    if served.has_ended() {
        return Ok(());
    }
    let mut connection = Connection::accepted(stream)?;
    let caller = connection.writer.clone();
    let hello: ServerMessage = ServerMessage::Hello { version: VERSION };
    caller.send(&hello)?;
    connection.set_read_timeout(Some(SILENCE));
    let mut proposed = match connection.receive()? {
        ClientMessage::Show => return caller.send(&StoredForm::without_secrets(&served.form)),
        ClientMessage::Progress => {
            let drafts = served.current_drafts().drafts;
            return caller.send(&AnswerCount::of(&served.form, drafts.as_ref()));
        }
        ClientMessage::Wait => return served.add_waiter(caller),
        ClientMessage::Attach { is_popup } => {
            served
                .has_popup_attached
                .fetch_or(is_popup, Ordering::SeqCst);
            return serve_screen(served, card, connection);
        }
        ClientMessage::Cancel => Response::bare(Outcome::Cancelled),
        ClientMessage::Answer(reply) => {
            match read_any_reply(reply.get(), &served.form, served.features) {
                Ok(response) => response,
                Err(issues) => return caller.send(&<ServerMessage>::Unfit(issues)),
            }
        }
        ClientMessage::Save(_)
        | ClientMessage::Written(_)
        | ClientMessage::Touch { .. }
        | ClientMessage::Finish(_) => {
            return Ok(());
        }
    };
    proposed.via = Some(Via::Channel);
    let ended = served.end(proposed, Some(&caller));
    (served.news)(News::Ended(ended.into()));
    Ok(())
}

/// Serves a dialog in another process, until that goes.
fn serve_screen(served: &ServedForm, card: &Card, mut connection: Connection) -> io::Result<()> {
    let current = served.current_drafts();
    let due = lock(&served.deadline).due();
    let setup = ScreenSetup {
        card: card.clone(),
        notes: served.features.notes,
        switch_kind: served.features.switch_kind,
        drafts: current.drafts.as_ref().map(StoredDrafts::new),
        are_drafts_on_disk: current.is_on_disk,
        left_ms: due.map(|due| due.saturating_duration_since(Instant::now()).as_millis() as u64),
    };
    let screen = connection.writer.clone();
    screen.send(&<ServerMessage>::Attached(setup.into()))?;
    screen.send(&StoredForm::with_secrets(&served.form))?;
    served.add_screen(screen)?;
    connection.set_read_timeout(None);

    let mut last_saved = current.drafts;
    let mut is_away = false;
    while let Ok(message) = connection.receive() {
        match message {
            ClientMessage::Save(drafts) => save_for_screen(served, &drafts, &mut last_saved),
            ClientMessage::Written(drafts) => {
                last_saved = drafts.and_then(|drafts| drafts.to_drafts(&served.form).ok());
            }
            ClientMessage::Touch { away } => {
                is_away = away;
                lock(&served.deadline).key_pressed(Instant::now());
                (served.news)(News::Touched { away });
            }
            ClientMessage::Finish(response) => {
                if let Some(response) = worked_out_anew(&served.form, &response) {
                    let ended = served.end(response, None);
                    (served.news)(News::Ended(ended.into()));
                }
            }
            _ => {}
        }
    }
    if is_away {
        (served.news)(News::Touched { away: false });
    }
    Ok(())
}

fn save_for_screen(served: &ServedForm, sent: &StoredDrafts, last_saved: &mut Option<Drafts>) {
    let Ok(drafts) = sent.to_drafts(&served.form) else {
        return;
    };
    let change = Change {
        before: last_saved.as_ref(),
        after: &drafts,
    };
    if let Err(error) = served.apply(change) {
        served.report(&error);
    }
    *last_saved = Some(drafts);
}
