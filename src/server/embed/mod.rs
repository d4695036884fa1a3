//! `asktty embed`: one form, shown on a host's own screen, over JSON lines on stdio.

mod protocol;
mod screen;
mod steps;

use std::collections::VecDeque;
use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Instant;

use protocol::{FromHost, Input, Open, Shown, VERSION, send};
use serde_json::{Map, Value, json};

use crate::dialect::{self, Dialect, native};
use crate::dialog::{Features, Sheet};
use crate::driver::{Ask, Completed, Mailbox, notify};
use crate::form::{Form, Issue, Response, Via};
use crate::store::{Store, StoreOptions};
use crate::terminal::{Interest, Signals, wait};

/// What the host says, and the signals that end us.
struct Host {
    input: Input,
    waiting: VecDeque<FromHost>,
    signals: Signals,
}

impl Host {
    /// Waits for the host, the mail or a moment. An error is the end of the form.
    fn wait(&mut self, mailbox: &Mailbox, until: Option<Instant>) -> Result<(), Box<Response>> {
        let (stdin, until) = (
            io::stdin(),
            if self.waiting.is_empty() {
                until
            } else {
                Some(Instant::now())
            },
        );
        let watched =
            [stdin.as_fd(), self.signals.as_fd(), mailbox.as_fd()].map(|fd| (fd, Interest::Read));
        let [has_input, has_signal, _] =
            wait(watched, until).map_err(|_| Response::aborted(None))?;
        if has_signal && let Some(signal) = self.signals.ending() {
            return Err(Response::aborted(Some(signal)).into());
        }
        if has_input {
            self.waiting
                .extend(self.input.read().unwrap_or_else(|| vec![FromHost::Abort]));
        }
        Ok(())
    }
}

/// Returns the exit status.
pub fn serve() -> io::Result<u8> {
    let (mut host, idle) = (
        Host {
            input: Input::default(),
            waiting: VecDeque::new(),
            signals: Signals::new()?,
        },
        Mailbox::new()?,
    );
    let open = loop {
        match host.waiting.pop_front() {
            None if host.wait(&idle, None).is_ok() => {}
            None | Some(FromHost::Abort) => return Ok(Response::aborted(None).exit_status()),
            Some(FromHost::Open(open)) => break open,
            Some(FromHost::Describe(open)) => {
                send(&description(
                    &open.config(),
                    Some(open.dialect).filter(|_| open.pi.is_none()),
                ));
                return Ok(0);
            }
            Some(_) => send(
                &json!({"type": "error", "message": "the first line must be `open` or `describe`"}),
            ),
        }
    };
    let Completed { form, mut response } = match read(&open) {
        Ok(form) => run(Arc::new(form), &open, &mut host)?,
        Err(issues) => Completed {
            form: Arc::default(),
            response: Response::invalid(issues),
        },
    };
    if open.redact {
        response = response.redacted(&form);
    }
    let named = |dialect: &Dialect| {
        (
            json!(dialect).as_str().unwrap_or("").to_owned(),
            json!(dialect.result(&form, &response)),
        )
    };
    let dialects: Map<String, Value> = [open.dialect]
        .iter()
        .chain(&open.also)
        .filter(|dialect| **dialect != Dialect::Native)
        .map(named)
        .collect();
    send(
        &json!({"type": "result", "result": native::result_shape(&form, &response), "dialects": dialects}),
    );
    Ok(response.exit_status())
}

/// Without a dialect, the one that the settings name for pi.
pub fn description(config: &crate::config::Config, dialect: Option<Dialect>) -> Value {
    let (settings, native_schema) = (&config.settings, Dialect::Native.definition().input_schema);
    let (tool, pi, warnings) = (
        settings
            .tool
            .definition(dialect.unwrap_or(settings.pi.dialect)),
        &settings.pi,
        &config.warnings,
    );
    json!({"type": "description", "version": VERSION, "tool": tool, "native_schema": native_schema, "pi": pi, "warnings": warnings})
}

fn read(open: &Open) -> Result<Form, Vec<Issue>> {
    if open.version != VERSION {
        return Err(vec![Issue::new(
            "version",
            "usage",
            format!(
                "found {}, and this asktty speaks version {VERSION}",
                open.version
            ),
        )]);
    } else if open.mode == Shown::Settings {
        return Ok(Form::default());
    }
    let reading = dialect::read_as(&mut open.form.to_string().as_bytes(), open.dialect, false)?;
    reading
        .warnings
        .iter()
        .for_each(|warning| send(&json!({"type": "warning", "message": warning.to_string()})));
    let flagged = || {
        crate::config::pi9_timeout_ms()
            .filter(|_| open.pi.is_some() && open.form["timeout"] == true)
    };
    Ok(Form {
        timeout_ms: reading.form.timeout_ms.or_else(flagged),
        ..reading.form
    })
}

fn run(form: Arc<Form>, open: &Open, host: &mut Host) -> io::Result<Completed> {
    let earlier = open
        .revise
        .as_ref()
        .and_then(|result| native::response_of(result).ok());
    let drafts = earlier
        .as_ref()
        .map(Sheet::from_response)
        .filter(|sheet| sheet.suits(&form))
        .map(|sheet| {
            (
                crate::dialog::Drafts::new(&form, &sheet, crate::dialog::Position::default()),
                "notice.revising",
            )
        });
    let mut ask = Ask {
        features: Features::for_dialect(open.dialect),
        via: Via::Host,
        typist: open.typist(),
        drafts,
        ..Ask::new(form.clone(), open.config())?
    };
    let mut id = None;
    if open.mode != Shown::Settings {
        let revises = earlier
            .filter(|_| ask.drafts.is_some())
            .and_then(|earlier| earlier.id);
        let store_options = StoreOptions {
            is_kept: !open.no_store,
            dialect: open.dialect,
            asker: open.asker.clone(),
            revises,
            ..StoreOptions::default()
        };
        // Once the host has the id, it may answer through the channel at once.
        let ticket = Store::locate()
            .and_then(|store| crate::route::file(&mut ask, store, store_options))
            .ok();
        id = ticket
            .filter(|ticket| ticket.is_listed())
            .map(|ticket| ticket.id().to_owned());
        notify::run_command(&ask.config.settings, &form);
    }
    let tier = crate::screen::Capabilities::from_environment().tier;
    let notify = if open.mode == Shown::Screen {
        notify::sequences(&ask.config.settings, &form, tier)
    } else {
        String::new()
    };
    send(
        &json!({"type": "ready", "version": VERSION, "id": id, "form": native::form_shape(&form), "notify": notify}),
    );
    let response = if open.mode == Shown::Steps {
        steps::run(ask, open, host)
    } else {
        screen::run(ask, open, host)
    };
    Ok(Completed { form, response })
}
