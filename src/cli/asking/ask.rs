//! `ask`, `check` and `demo`, and what every command that asks has in common.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::ahead::{AheadFlags, answer_for_caller};
use super::shell;
use crate::answers::{Features, Response, Sheet};
use crate::cli::args::flags::{AskArgs, DialectFlags};
use crate::cli::output::{complain, print_invalid, print_json, print_result, warn};
use crate::config::{Config, Overrides};
use crate::dialect::{Dialect, ReadOptions, Reading, native};
use crate::driver::{Completed, Content, OpenForm, Origin, Prefill};
use crate::form::{Audience, Form, Issue, Recipient, limits};
use crate::store::{StoreOptions, asker_name};
use crate::terminal::Signals;
use crate::text::one_line;
use crate::{dialect, route};

const DEMO: &str = include_str!("demo.json");

pub const FORM_EXAMPLE: &str = "\
A form:
  {\"title\": \"Storage\", \"questions\": [
    {\"id\": \"db\", \"prompt\": \"Which database?\", \"options\": [
      {\"label\": \"SQLite\", \"description\": \"One file.\", \"recommended\": true}, \"PostgreSQL\"]},
    {\"prompt\": \"Name it\", \"kind\": \"text\"}]}

Examples:
  asktty check form.json
  asktty ask --timeout 300 < form.json | jq -r .summary
  answers=$(asktty ask --output sh form.json) || exit; eval \"$answers\"; echo \"$ask_db\"";

#[derive(Debug, Args)]
pub struct Ask {
    #[command(flatten)]
    pub input: FormInput,
    /// For a caller that can't discuss: no notes or own words, and only a full answer
    #[arg(long)]
    pub script: bool,
    /// How to print the result
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "json")]
    pub output: Output,
    #[command(flatten)]
    pub args: AskArgs,
    #[command(flatten)]
    pub ahead: AheadFlags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    /// One line of JSON
    #[default]
    Json,
    /// An assignment per question, for `eval`; implies --script
    Sh,
}

#[derive(Debug, Args)]
pub struct FormInput {
    /// A JSON file; stdin when absent or -
    pub form: Option<PathBuf>,
    #[command(flatten)]
    pub dialect_flags: DialectFlags,
}

fn read_form(input: &FormInput, audience: Audience) -> Result<Form, Vec<Issue>> {
    let mut source = open_input(input).map_err(|issue| vec![issue])?;
    let options = ReadOptions {
        dialect: input.dialect_flags.dialect.unwrap_or_default(),
        is_strict: input.dialect_flags.strict,
        audience,
    };
    let Reading { form, warnings } = dialect::read_as(&mut source, options)?;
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
    match read_form(input, Audience::Model) {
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

/// A form that is ready to be asked.
struct Prepared {
    form: Form,
    /// The answers that were given ahead.
    given: Option<Sheet>,
}

fn prepare(ask: &Ask, audience: Audience) -> Result<Prepared, Vec<Issue>> {
    let is_form_on_stdin = ask.input.form.as_ref().is_none_or(|path| path == "-");
    if is_form_on_stdin && ask.ahead.reads_stdin() {
        let message = "the form is on stdin already; name a file for one of the two";
        return Err(vec![Issue::new("--answers", "usage", message)]);
    }
    let form = read_form(&ask.input, audience)?;
    if ask.output == Output::Sh {
        shell::check_form(&form)?;
    }
    let given = ask.ahead.sheet(&form)?;
    Ok(Prepared { form, given })
}

pub fn ask(ask: &Ask) -> u8 {
    let dialect = ask.input.dialect_flags.dialect.unwrap_or_default();
    let audience = if ask.script || ask.ahead.no_input || ask.output == Output::Sh {
        Audience::Script
    } else {
        Audience::Model
    };
    let Prepared { form, given } = match prepare(ask, audience) {
        Ok(prepared) => prepared,
        Err(issues) => {
            let no_form = Form {
                audience,
                ..Form::default()
            };
            return print_as(ask.output, dialect, &no_form, &Response::invalid(issues));
        }
    };
    if ask.ahead.no_input {
        let response = answer_for_caller(&form, given).unwrap_or_else(Response::invalid);
        return print_as(ask.output, dialect, &form, &response);
    }
    let asking = Asking {
        store_options: StoreOptions {
            dialect,
            ..StoreOptions::default()
        },
        prefill: given.map(|sheet| Prefill::new(sheet, Origin::Caller)),
        earlier_asker: None,
        output: ask.output,
    };
    ask_and_print(form, asking, &ask.args)
}

fn print_as(output: Output, dialect: Dialect, form: &Form, response: &Response) -> u8 {
    match output {
        Output::Json => print_result(dialect, form, response),
        Output::Sh => shell::print_assignments(form, response),
    }
}

pub fn demo(args: &AskArgs) -> u8 {
    match dialect::read(&mut DEMO.as_bytes()) {
        Ok(reading) => ask_and_print(reading.form, Asking::default(), args),
        Err(issues) => print_invalid(Dialect::Native, issues),
    }
}

/// What a command knows of the form that it asks. The flags add the rest.
#[derive(Default)]
pub struct Asking {
    pub store_options: StoreOptions,
    pub prefill: Option<Prefill>,
    /// Who asked a stored form before, and has stopped waiting.
    pub earlier_asker: Option<String>,
    pub output: Output,
}

pub fn reader_of_stdout() -> Recipient {
    if io::stdout().is_terminal() {
        return Recipient::Terminal;
    }
    Recipient::Program(asker_name(None))
}

pub fn ask_and_print(form: Form, asking: Asking, args: &AskArgs) -> u8 {
    let output = asking.output;
    let dialect = asking.store_options.dialect;
    ask_form(form, asking, args, |form, response| {
        print_as(output, dialect, form, response)
    })
}

/// `print` returns the exit status.
pub fn ask_form(
    mut form: Form,
    asking: Asking,
    args: &AskArgs,
    print: impl FnOnce(&Form, &Response) -> u8,
) -> u8 {
    let Asking {
        store_options,
        prefill,
        earlier_asker,
        ..
    } = asking;
    let dialect = store_options.dialect;
    let features = match form.audience {
        Audience::Model => dialect.features(),
        Audience::Script => Features::FOR_SCRIPT,
    };
    form.send_secrets_to(reader_of_stdout);
    let options = args.flags.options();
    let mut content = Content {
        features,
        ..options.content_for(Arc::new(form))
    };
    warn(&content.config.warnings);
    let unheard = earlier_asker.map(|asker| {
        let asker = one_line(&asker);
        let locale = &content.config.locale;
        locale.fill("history.unheard", &[("asker", &asker)])
    });
    content.banner.clone_from(&unheard);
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
    print(&completed.form, &completed.response)
}
