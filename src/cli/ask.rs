//! `ask`, `check` and `demo`, and what every command that asks has in common.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::sync::Arc;

use super::args::{Asking, Input, Route};
use super::output::{print_invalid, print_json, print_result, warn};
use crate::config::Config;
use crate::dialect::{self, Reading, native};
use crate::driver::{Ask, Asked, Transcript};
use crate::form::{Form, Issue, Response, limits};
use crate::host;

const DEMO: &str = include_str!("demo.json");

fn read(input: &Input) -> Result<Form, Vec<Issue>> {
    let refuse = |code: &str, message: String| vec![Issue::new("", code, message)];
    let Reading { form, warnings } = match input.form.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let mut file =
                File::open(path).map_err(|error| refuse("unreadable", format!("{}: {error}", path.display())))?;
            if file.metadata().is_ok_and(|metadata| metadata.len() > limits::INPUT_BYTES) {
                return Err(vec![dialect::too_large()]);
            }
            dialect::read(&mut file)?
        }
        None if input.form.is_none() && io::stdin().is_terminal() => {
            return Err(refuse(
                "usage",
                "no form was given: name a file, or pipe one in; `asktty demo` shows one".to_owned(),
            ));
        }
        None => dialect::read(&mut io::stdin().lock())?,
    };
    warn(&warnings);
    Ok(form)
}

pub fn check(input: &Input) -> u8 {
    read(input).map_or_else(print_invalid, |form| print_json(0, &native::form_shape(&form)))
}

pub fn ask(input: &Input, asking: &Asking) -> u8 {
    read(input).map_or_else(print_invalid, |form| ask_and_print(form, asking))
}

pub fn demo(asking: &Asking) -> u8 {
    dialect::read(&mut DEMO.as_bytes()).map_or_else(print_invalid, |reading| ask_and_print(reading.form, asking))
}

fn ask_and_print(form: Form, asking: &Asking) -> u8 {
    let asked = prepare(Arc::new(form), asking).map(|ask| deliver(ask, asking));
    asked.map_or_else(
        |response| print_result(&Form::default(), &response),
        |asked| print_result(&asked.form, &asked.response),
    )
}

/// A transcript that can't be read is a warning: the question matters more.
pub fn prepare(form: Arc<Form>, asking: &Asking) -> Result<Ask, Box<Response>> {
    let mut config = Config::load(asking.overrides());
    let transcript = asking.transcript.as_ref().and_then(|path| {
        Transcript::open(path)
            .map_err(|error| config.warnings.push(format!("--transcript {}: {error}", path.display())))
            .ok()
    });
    warn(&config.warnings);
    let ask = Ask::new(form, config).map_err(|error| Response::unavailable(error.to_string()))?;
    Ok(Ask { transcript, ..ask })
}

pub fn deliver(ask: Ask, asking: &Asking) -> Asked {
    host::ask_here(ask, asking.via == Route::Plain)
}
