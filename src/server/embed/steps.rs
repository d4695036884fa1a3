//! The embedded form as a series of small prompts, for a host that has no screen to lend.

use std::time::Instant;

use serde_json::json;

use super::Host;
use super::protocol::{FromHost, Open, send};
use crate::driver::{Ask, Steps, conclude};
use crate::form::{Outcome, Response};
use crate::screen::Size;

pub(super) fn run(mut ask: Ask, open: &Open, host: &mut Host) -> Response {
    let size = Size {
        cols: if open.cols == 0 { 500 } else { open.cols },
        rows: if open.rows == 0 { 50 } else { open.rows },
    };
    let mut steps = Steps::new(ask.form.clone(), &ask.config, ask.features, size);
    if let Some((drafts, notice)) = &ask.drafts {
        steps.restore(drafts.sheet().clone(), notice);
    }
    let mut deadline = ask.deadline(Instant::now());
    let show = |steps: &Steps| send(&json!({"type": "step", "step": steps.step()}));
    show(&steps);
    let response = loop {
        match host.waiting.pop_front() {
            Some(FromHost::Abort) => break Response::aborted(None),
            Some(FromHost::Reply { text }) => {
                deadline.key_pressed(Instant::now());
                if let Some(response) =
                    steps.reply(text.as_deref().map(crate::text::as_typed).as_deref())
                {
                    break response;
                }
                ask.keeper
                    .iter()
                    .for_each(|keeper| keeper.save(steps.drafts("")));
                show(&steps);
            }
            Some(_) => send(
                &json!({"type": "error", "message": "only `reply` and `abort` have a meaning in steps"}),
            ),
            None if deadline.has_passed(Instant::now()) => break Response::bare(Outcome::TimedOut),
            None => match host
                .wait(&ask.mailbox, deadline.fires_at())
                .and_then(|()| ask.collect_mail())
            {
                Ok(touched) => touched
                    .into_iter()
                    .for_each(|away| deadline.touched(away, Instant::now())),
                Err(response) => break *response,
            },
        }
    };
    conclude(response, ask.via, ask.keeper.as_deref())
}
