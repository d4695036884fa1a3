//! `whiptail`: its arguments in, its output and exit statuses out.
//!
//! Scripts read the answer from stderr, so nothing else is written there unless no box is shown.

mod args;
mod call;
mod gauge;
mod words;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use args::BoxName;
pub use args::{WHIPTAIL_HELP, Whiptail};
use call::Given;
use words::Reading;

use super::output::{complain, print, typed_bytes};
use crate::config::{Config, Overrides};
use crate::dialog::whiptail::{BoxAnswer, Ending};
use crate::driver::OpenForm;
use crate::route::whiptail::{BoxEnd, print_infobox, show_box};
use crate::terminal::{forbid_core_dumps, inherited_file};
use crate::trace;

/// Of the command, and of a link that stands for it.
pub const NAME: &str = "whiptail";

const DECLINED: u8 = 1;
const BAD_FLAG: u8 = 1;
const ESCAPED: u8 = 255;
const FAILED: u8 = 255;

/// This process's arguments. Under the link's name, they are those of `asktty whiptail`.
pub fn command_line() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let program = words.first().map(Path::new).and_then(Path::file_name);
    if program.is_some_and(|program| program == NAME) {
        words.splice(..1, ["asktty".into(), NAME.into()]);
    }
    words
}

pub fn refuse(error: &clap::Error) -> u8 {
    let text = error.to_string();
    let first_line = text.lines().next().unwrap_or("");
    complain(first_line.trim_start_matches("error: "));
    BAD_FLAG
}

pub fn run(args: &Whiptail) -> u8 {
    if args.version {
        let version = env!("CARGO_PKG_VERSION");
        return print(0, |out| writeln!(out, "{NAME} (asktty): {version}"));
    }
    ask(args).unwrap_or_else(|problem| {
        complain(format_args!("{NAME}: {problem}"));
        FAILED
    })
}

fn ask(args: &Whiptail) -> Result<u8, String> {
    let descriptor = args.flags.output_fd;
    let about_output = |error: io::Error| format!("--output-fd {descriptor}: {error}");
    let about_terminal = |error: io::Error| format!("no terminal could be opened: {error}");
    let mut output = inherited_file(descriptor).map_err(about_output)?;
    let call = call::read(args)?;
    let config = Config::load(Overrides::default());
    if call.name == BoxName::Info {
        // It asks nothing, so a script that runs without a terminal goes on.
        let shown = print_infobox(&call.request, config);
        let text = call.request.text.trim_end();
        return Ok(shown.map_or_else(|_| print(0, |out| writeln!(out, "{text}")), |()| 0));
    }
    if call.name == BoxName::Password {
        forbid_core_dumps();
        trace::begin_screen(true);
    }
    let open = OpenForm::without_form().map_err(|error| error.to_string())?;
    if call.name == BoxName::Gauge {
        gauge::follow_stdin(open.sender()).map_err(|error| error.to_string())?;
    }
    let screen = match show_box(open, call.request, config).map_err(about_terminal)? {
        BoxEnd::Closed(screen) => screen,
        BoxEnd::Aborted(response) => return Ok(response.exit_status()),
    };
    match screen.shown.ending() {
        Some(Ending::Declined) => return Ok(DECLINED),
        Some(Ending::Escaped) => return Ok(ESCAPED),
        Some(Ending::Accepted) | None => {}
    }
    let answer = match screen.shown.answer() {
        BoxAnswer::Nothing => Vec::new(),
        BoxAnswer::Text(text) => text_bytes(text, &call.given),
        BoxAnswer::Entries(indexes) => {
            let tags: Vec<&[u8]> = indexes.iter().map(|at| call.given.tags[*at]).collect();
            tag_bytes(&tags, call.name, args.flags.separate_output)
        }
    };
    output.write_all(&answer).map_err(about_output)?;
    Ok(0)
}

fn text_bytes(text: &str, given: &Given<'_>) -> Vec<u8> {
    let initial = Reading::of_locale().decoded(given.initial);
    match text.strip_prefix(initial.as_ref()) {
        Some(added) => [given.initial, &typed_bytes(added)].concat(),
        None => typed_bytes(text).into_owned(),
    }
}

fn tag_bytes(tags: &[&[u8]], name: BoxName, is_separate: bool) -> Vec<u8> {
    if name != BoxName::Checklist {
        return tags.concat();
    }
    if is_separate {
        return tags
            .iter()
            .flat_map(|tag| [tag, &b"\n"[..]].concat())
            .collect();
    }
    let quote = |tag: &&[u8]| [b"\"", *tag, b"\""].concat();
    let quoted: Vec<Vec<u8>> = tags.iter().map(quote).collect();
    quoted.join(&b' ')
}
