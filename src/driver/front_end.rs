//! What the loop and a front end say to each other.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::content::Prefill;
use super::mailbox::Message;
use super::open_form::owner::Settled;
use super::workers::previewer::PreviewJob;
use crate::answers::{Drafts, Field, Response};
use crate::config::{Config, Toggle};
use crate::form::{Deadline, Form};
use crate::input::{Backlog, Handover};
use crate::render::Size;
use crate::view::CodeJob;

/// One way to show a form. It does no I/O and reads no clock: bytes and the time go in, and bytes come out.
pub trait FrontEnd {
    /// The form, which has grown if options were streamed in. `None` for a screen that shows none.
    fn form(&self) -> Option<&Arc<Form>>;

    /// How many bytes may be read next. Keys behind the form's last one have to stay in the terminal.
    fn bytes_wanted(&self, _now: Instant) -> usize {
        usize::MAX
    }

    /// Takes bytes from the port, however they are split.
    fn receive(&mut self, bytes: &[u8], now: Instant);

    fn update(&mut self, update: Update, now: Instant);

    /// Acts on what has come in, up to the next thing that only the loop can do.
    fn next_request(&mut self, now: Instant) -> Option<Request>;

    /// Appends what is due to `output`. `is_port_busy` says that earlier bytes have not been written yet.
    /// Returns when it has more to do, if nothing else happens.
    fn draw(&mut self, output: &mut Vec<u8>, is_port_busy: bool, now: Instant) -> Option<Instant>;

    /// What has been entered, if that has changed since the last call.
    fn changed_drafts(&mut self) -> Option<Drafts>;

    /// Appends the last bytes before another program gets the port.
    fn leave(&mut self, _leaving: Leaving<'_>, _output: &mut Vec<u8>, _now: Instant) {}

    /// After `leave`: until when input is still due that the next program must not get.
    fn input_due_until(&self, _now: Instant) -> Option<Instant> {
        None
    }

    /// After `leave`: what the bytes are that wait in the terminal.
    fn judge_straggler(&mut self, _waiting: usize, _now: Instant) -> Straggler {
        Straggler::Ours
    }

    /// After all that: what the next command has to know. `None` unless a key has ended the form.
    fn handover(&self, _now: Instant) -> Option<Handover> {
        None
    }
}

/// Input that comes once a form has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Straggler {
    /// A reply or the rest of a paste, to be read and dropped.
    Ours,
    /// They belong to the next program.
    Keys,
    UnclearUntil(Instant),
}

/// What has happened outside the front end.
#[derive(Debug)]
pub enum Update {
    /// It comes before the first `draw`.
    Prefill(Box<Prefill>),
    /// It comes before the first bytes, and they come before the first `draw`.
    Opened(Backlog),
    /// The person is at the terminal, and needs no bell. It comes before the first `draw`.
    Attended,
    Deadline(Deadline),
    Mail(Message),
    /// `None` on a line that reports no size.
    Resized(Option<Size>),
    /// The process was stopped without warning, and the shell has had the terminal.
    Continued,
    /// The port is back after `Leaving::ForNow`.
    Returned,
    /// The text from the person's own editor, or why there is none.
    Edited(Result<String, String>),
    /// The settings after a change, or why it could not be saved.
    Settings(Result<Box<Config>, String>),
}

/// What a front end needs the loop to do.
#[derive(Debug)]
pub enum Request {
    /// The person has done something, so the deadline waits and drafts are due.
    Active,
    /// The person has gone off to an editor that the host runs, or is back.
    #[cfg(feature = "hosts")]
    Away(bool),
    Finish(Box<Response>),
    /// Stop the loop without a result. A form stays open, for another front end or screen.
    Close,
    /// Answered with `Update::Edited`.
    Edit {
        field: Field,
        text: String,
    },
    Suspend,
    /// Answered with `Update::Resized`.
    Repaint,
    /// Answered with `Update::Settings`.
    ChangeSetting(Box<Config>, Toggle),
    FindPaths(String),
    /// Answered with `Message::Transcript`, if there is a newer one to be had.
    FetchTranscript,
    Highlight(Vec<CodeJob>),
    /// End the preview command that runs, and start this one. Answered with `Message::Preview`.
    Preview(Option<PreviewJob>),
    /// Answered with `Message::Attached`.
    CheckLogin,
    /// Write past the multiplexer, to its client's terminal.
    WriteBeyond {
        terminal: PathBuf,
        text: String,
    },
    /// These bytes would now put the terminal back, should the process crash.
    Rescue(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Leaving<'a> {
    /// For the shell or an editor.
    ForNow,
    /// With the form's end, if it has come to one.
    ForGood(Option<&'a Settled>),
}
