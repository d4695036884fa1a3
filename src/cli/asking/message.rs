//! `message`: a text for the person to read, which waits for Enter.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::one_line::ask;
use super::prompt::PromptStyle;
use crate::cli::args::flags::AskArgs;
use crate::cli::output::{INVALID, complain};
use crate::dialect::{decoded, from_windows_1252, needs_encodings};
use crate::form::Choice;

pub const MESSAGE_HELP: &str = "\
Examples:
  asktty message 'The router will now restart.'
  asktty message --title Licence --file /usr/share/common-licenses/GPL-3

Exit status: 0 Enter, 2 invalid, 3 nowhere to ask, 124 timed out, 130 cancelled";

#[derive(Debug, Args)]
pub struct Message {
    /// The text, which is shown character for character
    #[arg(required_unless_present = "file")]
    text: Option<String>,
    /// Show this file; - is stdin
    #[arg(long, conflicts_with = "text")]
    file: Option<PathBuf>,
    #[command(flatten)]
    style: PromptStyle,
    #[command(flatten)]
    ask: AskArgs,
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut input: Box<dyn Read> = if path.as_os_str() == "-" {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    decoded(&mut input)?.read_to_end(&mut bytes)?;
    if cfg!(not(feature = "encodings")) {
        return String::from_utf8(bytes).map_err(|_| needs_encodings());
    }
    Ok(from_windows_1252(&bytes))
}

pub fn message(message: &Message) -> u8 {
    let text = match &message.file {
        Some(path) => read_text(path).map_err(|error| format!("{}: {error}", path.display())),
        None => Ok(message.text.clone().unwrap_or_default()),
    };
    let text = match text {
        Ok(text) => text,
        Err(problem) => {
            complain(problem);
            return INVALID;
        }
    };
    let response = ask(&message.ask, &message.style, |locale| {
        let mut question = message.style.question(&text);
        let label = locale.text("row.ok");
        question.options.push(Choice::labelled(label.as_bytes()));
        question.default_options = vec![0];
        question.list.is_message = true;
        vec![question]
    });
    response.exit_status()
}
