//! Results to stdout, and everything else to stderr.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::answers::{Outcome, Response};
use crate::dialect::Dialect;
use crate::form::{Form, Issue};
use crate::render::Capabilities;
pub use crate::route::{complain, warn};

/// `EX_IOERR`: an answer that was not delivered is a failure.
pub const NOT_WRITTEN: u8 = 74;
pub const INVALID: u8 = 2;

/// Returns `status`, unless stdout failed.
pub fn print(status: u8, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> u8 {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Ok(()) => status,
        Err(error) => {
            complain(format_args!("the result could not be written: {error}"));
            NOT_WRITTEN
        }
    }
}

/// Text as the bytes that were typed for it, which is how a script would `read` it.
pub fn typed_bytes(text: &str) -> Cow<'_, [u8]> {
    let charset = Capabilities::from_environment().charset;
    let encoded = charset.and_then(|charset| charset.encode(text));
    encoded.unwrap_or(Cow::Borrowed(text.as_bytes()))
}

pub fn print_json(status: u8, value: &impl Serialize) -> u8 {
    print(status, |out| crate::dialect::write_line(out, value))
}

pub fn about_form(id: Option<&str>, error: &io::Error) -> String {
    match id {
        Some(id) => format!("form {}: {error}", crate::form::quote(id)),
        None => error.to_string(),
    }
}

/// Says on stderr why nobody was asked.
pub fn explain(response: &Response) {
    for issue in &response.issues {
        complain(issue);
    }
    if response.outcome == Outcome::Unavailable
        && let Some(reason) = &response.reason
    {
        complain(reason);
    }
}

pub fn print_result(dialect: Dialect, form: &Form, response: &Response) -> u8 {
    explain(response);
    print_json(response.exit_status(), &dialect.result(form, response))
}

pub fn print_invalid(dialect: Dialect, issues: Vec<Issue>) -> u8 {
    print_result(dialect, &Form::default(), &Response::invalid(issues))
}

/// For a server or a pane that can't start.
pub fn unavailable(error: io::Error) -> u8 {
    complain(error);
    Outcome::Unavailable.exit_status()
}
