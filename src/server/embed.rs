//! `asktty embed`: one form, shown on a host's own screen, over JSON lines on stdio.

use std::io::{self, Write};
use std::ops::ControlFlow::{self, Break, Continue};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Map, Value, json};

use crate::config::Config;
use crate::dialect::{self, Dialect, native};
use crate::dialog::{Features, Sheet};
use crate::driver::{self, Completed, Content, FrontEnd, OpenForm, Port, Prefill, Subject, notify};
use crate::form::{Form, Issue, Recipient, Response, Via};
use crate::frontend::embed::{
    EmbeddedScreen, EmbeddedSteps, FromHost, HostLines, Open, Shown, VERSION, write_line,
};
use crate::screen::Capabilities;
use crate::store::{Store, StoreOptions, asker_name};
use crate::terminal::{Interest, Signals, wait_any};

/// Returns the exit status.
pub fn serve() -> io::Result<u8> {
    let mut lines = HostLines::default();
    let mut signals = Signals::new()?;
    let open = match await_open(&mut lines, &mut signals)? {
        Continue(open) => open,
        Break(status) => return Ok(status),
    };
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
            Ok(form) => ask(Arc::new(form), &open, lines)?,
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
            Some(FromHost::Describe(open)) => {
                let dialect = if open.pi.is_some() {
                    None
                } else {
                    Some(open.dialect)
                };
                send(&description(&open.config(), dialect));
                return Ok(Break(0));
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
                if signals.ending().is_some() || (has_input && port.read(&mut bytes).is_err()) {
                    return Ok(withdrawn);
                }
                lines.feed(&bytes);
            }
        }
    }
}

/// Without a dialect, the one that the settings name for pi.
pub fn description(config: &Config, dialect: Option<Dialect>) -> Value {
    let settings = &config.settings;
    json!({
        "type": "description",
        "version": VERSION,
        "tool": settings.tool.definition(dialect.unwrap_or(settings.pi.dialect)),
        "native_schema": Dialect::Native.definition().input_schema,
        "pi": settings.pi,
        "warnings": config.warnings,
    })
}

fn read_form(open: &Open) -> Result<Form, Vec<Issue>> {
    let reading = dialect::read_as(&mut open.form.to_string().as_bytes(), open.dialect.into())?;
    for warning in &reading.warnings {
        send(&json!({"type": "warning", "message": warning.to_string()}));
    }
    let mut form = reading.form;
    form.send_secrets_to(|| recipient(open));
    // One of pi's tools says only that there is a deadline, and leaves its length to the settings.
    if form.timeout_ms.is_none() && open.pi.is_some() && open.form["timeout"] == true {
        form.timeout_ms = crate::config::pi9_timeout_ms();
    }
    Ok(form)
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
    let subject = Subject::Settings(open.config(), open.typist());
    let mut screen = EmbeddedScreen::new(
        subject,
        open,
        lines,
        Capabilities::from_environment(),
        Instant::now(),
    );
    Ok(run(open_form, &mut screen))
}

fn ask(form: Arc<Form>, open: &Open, lines: HostLines) -> io::Result<Completed> {
    let content = Content {
        features: Features::for_dialect(open.dialect),
        typist: open.typist(),
        ..Content::new(form, open.config())
    };
    let earlier = open
        .revise
        .as_ref()
        .and_then(|result| native::response_of(result).ok());
    let earlier = earlier.filter(|earlier| Sheet::from_response(earlier).suits(&content.form));
    let prefill = earlier
        .as_ref()
        .map(|earlier| Prefill::revised(Sheet::from_response(earlier)));
    let mut open_form = OpenForm::new(&content, prefill)?;
    open_form.listen_for_signals()?;
    let options = StoreOptions {
        is_kept: !open.no_store,
        dialect: open.dialect,
        asker: open.asker.clone(),
        revises: earlier.and_then(|earlier| earlier.id),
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
    send(
        &json!({"type": "result", "result": native::result_shape(form, response), "dialects": dialects}),
    );
}
