//! `asktty embed`: one form, shown on a host's own screen, over JSON lines on stdio.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value, json};

use super::review_tool;
use crate::answers::{Outcome, Response, Sheet, Via};
use crate::config::{Config, LANGUAGES, Pi9Timeout};
use crate::dialect::{self, Dialect, native};
use crate::dialog::{OpenScreen, SettingsScreen};
use crate::driver::{
    self, Completed, Content, FrontEnd, OpenForm, Port, Prefill, Subject, Visit, notify,
};
use crate::form::{Form, Issue, OnInput, Recipient, new_id};
use crate::frontend::embed::{
    EmbeddedScreen, EmbeddedSteps, FromHost, HostLines, Open, Shown, VERSION, write_line,
};
use crate::render::Capabilities;
use crate::route::review::{Baseline, WorkSource};
use crate::store::{Record, Store, StoreOptions, asker_name};
use crate::terminal::{Interest, Signals, wait_any};

/// Returns the exit status.
pub fn serve() -> io::Result<u8> {
    let mut lines = HostLines::default();
    let mut signals = Signals::new()?;
    let mut open = match await_open(&mut lines, &mut signals)? {
        Continue(open) => open,
        Break(status) => return Ok(status),
    };
    if open.review.is_some() {
        // Another tool's dialect may have no notes.
        open.dialect = Dialect::Native;
    }
    let Completed {
        form, mut response, ..
    } = if open.version != VERSION {
        let message = format!(
            "found {}, and this asktty speaks version {VERSION}",
            open.version
        );
        invalid(vec![Issue::new("version", "usage", message)])
    } else if open.mode == Shown::Settings {
        show_settings(&open, lines)?
    } else {
        match read_form(&open) {
            Ok(form) => ask(form, &open, lines)?,
            Err(issues) => invalid(issues),
        }
    };
    if open.redact {
        response = response.redacted(&form);
    }
    send_result(&open, &form, &response);
    Ok(response.exit_status())
}

fn invalid(issues: Vec<Issue>) -> Completed {
    Completed::unasked(Arc::default(), Response::invalid(issues))
}

fn send(line: &Value) {
    let mut bytes = Vec::new();
    write_line(&mut bytes, line);
    // A host that has gone closes our stdin too, and that is where it is noticed.
    let _ = io::stdout().write_all(&bytes);
}

/// Reads up to the `open` line. If the host wants no form, the exit status comes back.
fn await_open(
    lines: &mut HostLines,
    signals: &mut Signals,
) -> io::Result<ControlFlow<u8, Box<Open>>> {
    let withdrawn = Break(Response::aborted(None).exit_status());
    let mut port = Port::Stdio(io::stdin());
    loop {
        let mut complaints = Vec::new();
        let line = lines.next_line(&mut complaints);
        port.write(&mut complaints)?;
        match line {
            Some(FromHost::Open(open)) => return Ok(Continue(open)),
            Some(FromHost::Abort) => return Ok(withdrawn),
            Some(FromHost::Describe(mut open)) => {
                if open.pi.is_some() {
                    // The settings name the dialect, and then the dialect has defaults of its own.
                    open.dialect = open.config().settings.pi.dialect;
                }
                send(&description(&open.config(), open.dialect));
                return Ok(Break(0));
            }
            Some(FromHost::SaveLanguage { language }) => {
                return Ok(Break(save_language(&language)));
            }
            Some(_) => send(
                &json!({"type": "error", "message": "the first line must be `open` or `describe`"}),
            ),
            None => {
                let [has_input, _] = wait_any(
                    [port.interest(), Some((signals.as_fd(), Interest::Read))],
                    None,
                )?;
                let mut bytes = Vec::new();
                if signals.ending().is_some()
                    || (has_input && port.read(&mut bytes, usize::MAX).is_err())
                {
                    return Ok(withdrawn);
                }
                lines.feed(&bytes);
            }
        }
    }
}

/// Returns the exit status.
fn save_language(tag: &str) -> u8 {
    match Open::default().config().save_language(tag) {
        Ok(()) => 0,
        Err(problem) => {
            send(&json!({"type": "error", "message": problem}));
            Response::invalid(Vec::new()).exit_status()
        }
    }
}

pub fn description(config: &Config, dialect: Dialect) -> Value {
    let settings = &config.settings;
    json!({
        "type": "description",
        "version": VERSION,
        "tool": settings.tool.definition(dialect),
        "review_tool": review_tool::definition(),
        "native_schema": Dialect::Native.definition().input_schema,
        "pi": settings.pi,
        "languages": LANGUAGES.map(|(tag, _)| tag),
        "warnings": config.warnings,
    })
}

/// Beside the tool's arguments, a host may give `git` and `until_approved`.
fn read_review(review: &Value, config: &Config) -> Result<Form, Issue> {
    let mut request = match review["git"].as_str() {
        Some(revision) => {
            let revision = (!revision.is_empty()).then(|| revision.to_owned());
            review_tool::request_for(WorkSource::Git(revision), review)?
        }
        None => review_tool::read_request(review)?,
    };
    if review["until_approved"] == true {
        request.baseline = Baseline::LastRoundUnlessApproved;
    }
    request.form(&config.locale)
}

fn read_form(open: &Open) -> Result<Form, Vec<Issue>> {
    if let Some(review) = &open.review {
        return read_review(review, &open.config()).map_err(|issue| vec![issue]);
    }
    let reading = dialect::read_as(&mut open.form.to_string().as_bytes(), open.dialect.into())?;
    for warning in &reading.warnings {
        send(&json!({"type": "warning", "message": warning.to_string()}));
    }
    let mut form = reading.form;
    form.send_secrets_to(|| recipient(open));
    Ok(form)
}

/// With `timeout: true`, one of pi's tools says only that there is a deadline, and leaves the rest to its settings.
fn settle_deadline(form: &mut Form, open: &Open, config: &Config) -> OnInput {
    if open.pi.is_none() || open.form["timeout"] != true {
        return OnInput::default();
    }
    let theirs = Pi9Timeout::load();
    form.timeout_ms = theirs.milliseconds.or(form.timeout_ms);
    if form.timeout_ms.is_none() && config.timeout(None).is_none() {
        form.timeout_ms = Some(Pi9Timeout::DEFAULT_MS);
    }
    theirs.on_input
}

/// What an earlier asking of a form has left to start from.
struct Earlier {
    prefill: Prefill,
    /// The id of the answered form that is being revised.
    revises: Option<String>,
}

/// The answers in a native result or, where the form ended without any, its drafts in the store.
fn earlier_of(result: &Value, form: &Form) -> Option<Earlier> {
    let response = native::response_of(result).ok()?;
    let earlier = if response.outcome.has_answers() {
        Earlier {
            prefill: Prefill::revised(Sheet::from_response(&response)),
            revises: response.id,
        }
    } else {
        let record = newest_record(&response.id?, form)?;
        Earlier {
            prefill: Prefill::restored(&record.drafts(form).ok()??),
            revises: record.card.revises,
        }
    };
    earlier.prefill.sheet.suits(form).then_some(earlier)
}

/// The record with this id, unless the form has been asked again since and was interrupted.
fn newest_record(id: &str, form: &Form) -> Option<Record> {
    let store = Store::locate().ok()?;
    let record = store.record(id).ok()?;
    let interrupted = store
        .newest_interrupted(Some(&native::fingerprint(form)))
        .filter(|interrupted| interrupted.card.created > record.card.created);
    Some(interrupted.unwrap_or(record))
}

fn recipient(open: &Open) -> Recipient {
    let host = asker_name(open.asker.clone());
    if open.redact {
        Recipient::WithheldFrom(host)
    } else if open.pi.is_some() {
        Recipient::Agent(host)
    } else {
        Recipient::Program(host)
    }
}

fn send_ready(id: Option<&str>, form: &Form, notification: &str) {
    let form = native::form_shape(form);
    send(
        &json!({"type": "ready", "version": VERSION, "id": id, "form": form, "notify": notification}),
    );
}

fn show_settings(open: &Open, lines: HostLines) -> io::Result<Completed> {
    let mut open_form = OpenForm::without_form()?;
    open_form.listen_for_signals()?;
    send_ready(None, &Form::default(), "");
    let settings = OpenScreen::Settings(Box::new(SettingsScreen::new(open.config())));
    let subject = Subject::Screen(settings, open.typist());
    let mut screen = EmbeddedScreen::new(
        subject,
        open,
        lines,
        Capabilities::from_environment(),
        Instant::now(),
    );
    let port = Port::Stdio(io::stdin());
    Ok(
        match driver::show(open_form, &mut screen, port, Some(Via::Host)) {
            Visit::Ended(completed) => completed,
            // The protocol ends every screen with a result.
            Visit::Closed => {
                let response = Response {
                    id: Some(new_id()),
                    via: Some(Via::Host),
                    ..Response::bare(Outcome::Submitted)
                };
                Completed::unasked(Arc::default(), response)
            }
        },
    )
}

fn ask(mut form: Form, open: &Open, lines: HostLines) -> io::Result<Completed> {
    let config = open.config();
    let on_input = settle_deadline(&mut form, open, &config);
    let content = Content {
        features: open.dialect.features(),
        typist: open.typist(),
        ..Content::new(Arc::new(form), config)
    };
    let earlier = open
        .revise
        .as_ref()
        .and_then(|result| earlier_of(result, &content.form));
    let revises = earlier.as_ref().and_then(|earlier| earlier.revises.clone());
    let mut open_form = OpenForm::new(&content, earlier.map(|earlier| earlier.prefill))?;
    open_form.set_on_input(on_input);
    open_form.listen_for_signals()?;
    let options = StoreOptions {
        is_kept: !open.no_store,
        dialect: open.dialect,
        asker: open.asker.clone(),
        revises,
        ..StoreOptions::default()
    };
    // Once the host has the id, it may answer through the channel at once. Without a store, the form is still asked.
    let id = match Store::locate().and_then(|store| open_form.put_in(store, &content, options)) {
        Ok(server) if server.is_listed() => Some(server.id().to_owned()),
        _ => None,
    };
    if open.mode == Shown::Steps {
        send_ready(id.as_deref(), &content.form, "");
        return Ok(run(
            open_form,
            &mut EmbeddedSteps::new(&content, open, lines),
        ));
    }
    let capabilities = Capabilities::from_environment();
    let notification = notify::sequences(&content.config.settings, &content.form, capabilities);
    send_ready(id.as_deref(), &content.form, &notification);
    let mut screen = EmbeddedScreen::new(
        Subject::Form(content),
        open,
        lines,
        capabilities,
        Instant::now(),
    );
    Ok(run(open_form, &mut screen))
}

fn run(open_form: OpenForm, front: &mut dyn FrontEnd) -> Completed {
    driver::ask(open_form, front, Port::Stdio(io::stdin()), Some(Via::Host))
}

fn send_result(open: &Open, form: &Form, response: &Response) {
    let mut dialects = Map::new();
    for dialect in [open.dialect].iter().chain(&open.also) {
        if *dialect != Dialect::Native
            && let Value::String(name) = json!(dialect)
        {
            dialects.insert(name, json!(dialect.result(form, response)));
        }
    }
    let result = native::result_shape(form, response);
    let mut line = json!({"type": "result", "result": result, "dialects": dialects});
    if open.review.is_some() {
        line["review"] = dialect::review_result(form, response);
    }
    send(&line);
}
