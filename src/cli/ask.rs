//! `ask`, `check` and `demo`, and what every command that asks has in common.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use super::args::{Asking, Input};
use super::output::{print_invalid, print_json, print_result, warn};
use crate::config::{Config, Overrides};
use crate::dialect::{self, Dialect, Reading, native};
use crate::dialog::{Drafts, Features};
use crate::driver::{Ask, Completed};
use crate::form::{Form, Issue, Response, limits};
use crate::route;
use crate::store::StoreOptions;

const DEMO: &str = include_str!("demo.json");

fn read(input: &Input) -> Result<Form, Vec<Issue>> {
    let refuse = |code: &str, message: String| vec![Issue::new("", code, message)];
    let read = |from: &mut dyn io::Read| {
        dialect::read_as(
            from,
            input.shape.dialect.unwrap_or_default(),
            input.shape.strict,
        )
    };
    let Reading { form, warnings } =
        match input.form.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                let mut file = File::open(path).map_err(|error| {
                    refuse("unreadable", format!("{}: {error}", path.display()))
                })?;
                if file
                    .metadata()
                    .is_ok_and(|metadata| metadata.len() > limits::INPUT_BYTES)
                {
                    return Err(vec![dialect::too_large()]);
                }
                read(&mut file)?
            }
            None if input.form.is_none() && io::stdin().is_terminal() => {
                return Err(refuse(
                    "usage",
                    "no form was given: name a file, or pipe one in; `asktty demo` shows one"
                        .to_owned(),
                ));
            }
            None => read(&mut io::stdin().lock())?,
        };
    warn(&warnings);
    Ok(form)
}

pub fn check(input: &Input) -> u8 {
    let dialect = input.shape.dialect.unwrap_or_default();
    read(input).map_or_else(
        |issues| print_invalid(dialect, issues),
        |form| print_json(0, &native::form_shape(&form)),
    )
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

pub fn ask(input: &Input, asking: &Asking) -> u8 {
    ask_and_print(
        read(input),
        StoreOptions {
            dialect: input.shape.dialect.unwrap_or_default(),
            ..StoreOptions::default()
        },
        None,
        asking,
    )
}

pub fn demo(asking: &Asking) -> u8 {
    ask_and_print(
        dialect::read(&mut DEMO.as_bytes()).map(|reading| reading.form),
        StoreOptions::default(),
        None,
        asking,
    )
}

pub fn ask_and_print(
    form: Result<Form, Vec<Issue>>,
    store_options: StoreOptions,
    drafts: Option<(Drafts, &'static str)>,
    asking: &Asking,
) -> u8 {
    let (dialect, store_options) = (
        store_options.dialect,
        StoreOptions {
            is_kept: !asking.flags.no_store,
            ..store_options
        },
    );
    let ask = form
        .map_err(|issues| Response::invalid(issues).into())
        .and_then(|form| prepare(Arc::new(form), asking));
    match ask.map(|ask| {
        deliver(
            Ask {
                features: Features::for_dialect(dialect),
                drafts,
                ..ask
            },
            Some(store_options),
            asking,
        )
    }) {
        Ok(asked) => print_result(dialect, &asked.form, &asked.response),
        Err(response) => print_result(dialect, &Form::default(), &response),
    }
}

pub fn prepare(form: Arc<Form>, asking: &Asking) -> Result<Ask, Box<Response>> {
    let ask = asking
        .flags
        .options()
        .prepare(form)
        .map_err(|error| Response::unavailable(error.to_string()))?;
    warn(&ask.config.warnings);
    Ok(ask)
}

pub fn deliver(ask: Ask, store_options: Option<StoreOptions>, asking: &Asking) -> Completed {
    let options = asking.flags.options();
    let store_options = store_options.map(|store_options| StoreOptions {
        transcript: options.store_options.transcript,
        ..store_options
    });
    let (asked, warning) = route::deliver(ask, asking.via, store_options, options.popup);
    warn(warning.as_slice());
    asked
}
