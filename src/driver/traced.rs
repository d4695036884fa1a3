//! What the loop tells the trace.

use std::time::Instant;

use crate::answers::{Outcome, Response, Via};
use crate::form::Form;
use crate::terminal::Signal;
use crate::trace;

pub(super) fn note_screen(form: Option<&Form>, via: Option<Via>) {
    if !trace::is_on() {
        return;
    }
    trace::note!(
        "screen",
        via = via.map_or("waiting", name_of_via),
        questions = form.map(|form| form.questions.len()),
    );
    trace::begin_screen(form.is_some_and(Form::has_secret));
}

/// Times a frame that has been drawn, until it is written.
pub(super) struct DrawnFrame {
    bytes: usize,
    began: Instant,
    drawn: Instant,
}

impl DrawnFrame {
    /// `None` if nothing was drawn, or the trace is off.
    pub fn of(output: &[u8], began: Instant) -> Option<Self> {
        let is_traced = trace::is_on() && !output.is_empty();
        is_traced.then(|| Self {
            bytes: output.len(),
            began,
            drawn: Instant::now(),
        })
    }

    pub fn note_written(self, is_port_busy: bool) {
        if trace::may_show_frame(self.began.elapsed()) {
            trace::note!(
                "frame",
                bytes = self.bytes,
                draw_ms = self.drawn - self.began,
                write_ms = self.drawn.elapsed(),
                blocked = is_port_busy.then_some(true),
            );
        }
    }
}

pub(super) fn note_signal(signal: &Signal) {
    match signal {
        Signal::End(number) => trace::note!("signal", kind = "end", number = *number),
        Signal::Resize => trace::note!("signal", kind = "resize"),
        Signal::Suspend => trace::note!("signal", kind = "suspend"),
        Signal::Continue => trace::note!("signal", kind = "continue"),
    }
}

pub(super) fn note_end(response: &Response, delivery: &'static str) {
    trace::note!(
        "end",
        outcome = name_of_outcome(response.outcome),
        via = response.via.map(name_of_via),
        signal = response.signal,
        delivery = delivery,
    );
}

fn name_of_outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Submitted => "submitted",
        Outcome::NeedsDiscussion => "needs_discussion",
        Outcome::Elaborate => "elaborate",
        Outcome::Invalid => "invalid",
        Outcome::Unavailable => "unavailable",
        Outcome::Pending => "pending",
        Outcome::TimedOut => "timed_out",
        Outcome::Cancelled => "cancelled",
        Outcome::Aborted => "aborted",
    }
}

fn name_of_via(via: Via) -> &'static str {
    match via {
        Via::Tty => "tty",
        Via::Plain => "plain",
        Via::Tmux => "tmux",
        Via::Pane => "pane",
        Via::Inbox => "inbox",
        Via::Channel => "channel",
        Via::Host => "host",
        Via::Caller => "caller",
    }
}
