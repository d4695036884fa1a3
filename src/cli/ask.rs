//! `ask`, `check` and `demo`, and what every command that asks has in common.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use super::args::{AskArgs, FormInput};
use super::output::{complain, print_invalid, print_json, print_result, warn};
use crate::config::{Config, Overrides};
use crate::dialect::{self, Dialect, Reading, native};
use crate::dialog::Features;
use crate::driver::{Completed, Content, OpenForm, Prefill};
use crate::form::{Form, Issue, Response, limits};
use crate::route;
use crate::store::StoreOptions;
use crate::terminal::Signals;
use crate::text::one_line;

const DEMO: &str = include_str!("demo.json");

fn read_form(input: &FormInput) -> Result<Form, Vec<Issue>> {
    let mut source = open_input(input).map_err(|issue| vec![issue])?;
    let dialect = input.dialect_flags.dialect.unwrap_or_default();
    let Reading { form, warnings } =
        dialect::read_as(&mut source, dialect, input.dialect_flags.strict)?;
    warn(&warnings);
    Ok(form)
}

fn open_input(input: &FormInput) -> Result<Box<dyn io::Read>, Issue> {
    match &input.form {
        None if io::stdin().is_terminal() => {
            let message = "no form was given: name a file, or pipe one in; `asktty demo` shows one";
            Err(Issue::new("", "usage", message))
        }
        Some(path) if path.as_os_str() != "-" => {
            let unreadable = |error: io::Error| {
                Issue::new("", "unreadable", format!("{}: {error}", path.display()))
            };
            let file = File::open(path).map_err(unreadable)?;
            if file
                .metadata()
                .is_ok_and(|metadata| metadata.len() > limits::INPUT_BYTES)
            {
                return Err(dialect::too_large());
            }
            Ok(Box::new(file))
        }
        _ => Ok(Box::new(io::stdin().lock())),
    }
}

pub fn check(input: &FormInput) -> u8 {
    match read_form(input) {
        Ok(form) => print_json(0, &native::form_shape(&form)),
        Err(issues) => print_invalid(input.dialect_flags.dialect.unwrap_or_default(), issues),
    }
}

pub fn schema(dialect: Dialect, parts: bool, file: Option<PathBuf>) -> u8 {
    let config = Config::load(Overrides {
        file,
        ..Overrides::default()
    });
    warn(&config.warnings);
    let definition = config.settings.tool.definition(dialect);
    if parts {
        print_json(0, &definition)
    } else {
        print_json(0, &definition.for_model())
    }
}

pub fn ask(input: &FormInput, args: &AskArgs) -> u8 {
    let store_options = StoreOptions {
        dialect: input.dialect_flags.dialect.unwrap_or_default(),
        ..StoreOptions::default()
    };
    ask_and_print(read_form(input), store_options, None, args)
}

pub fn demo(args: &AskArgs) -> u8 {
    let form = dialect::read(&mut DEMO.as_bytes()).map(|reading| reading.form);
    ask_and_print(form, StoreOptions::default(), None, args)
}

/// What a stored form brings with it when it is asked again.
pub struct Earlier {
    /// Who asked it then, and has stopped waiting.
    pub asker: String,
    pub answers: Option<Prefill>,
}

/// `store_options` says what the command knows of the form; the flags add the rest.
pub fn ask_and_print(
    form: Result<Form, Vec<Issue>>,
    store_options: StoreOptions,
    earlier: Option<Earlier>,
    args: &AskArgs,
) -> u8 {
    let dialect = store_options.dialect;
    let form = match form {
        Ok(form) => Arc::new(form),
        Err(issues) => return print_invalid(dialect, issues),
    };
    let options = args.flags.options();
    let mut content = Content {
        features: Features::for_dialect(dialect),
        ..options.content_for(form)
    };
    warn(&content.config.warnings);
    let unheard = earlier.as_ref().map(|earlier| {
        let asker = one_line(&earlier.asker);
        let locale = &content.config.locale;
        locale.fill("history.unheard", &[("asker", &asker)])
    });
    content.banner.clone_from(&unheard);
    let prefill = earlier.and_then(|earlier| earlier.answers);
    let store_options = StoreOptions {
        is_kept: options.store_options.is_kept,
        transcript: options.store_options.transcript,
        ..store_options
    };
    // The `timeout` command signals twice, and the second signal must not end the process between the form's end and its result.
    let _held_signals = Signals::new();
    let completed = match OpenForm::new(&content, prefill) {
        Ok(open) => route::deliver(open, content, args.via, Some(store_options), options.popup),
        Err(error) => Completed::unasked(content.form, Response::unavailable(error.to_string())),
    };
    if completed.response.outcome.has_answers()
        && let Some(unheard) = unheard
    {
        complain(unheard);
    }
    print_result(dialect, &completed.form, &completed.response)
}
