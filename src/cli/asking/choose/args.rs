//! The command line of `choose`.

use std::ffi::OsString;

use clap::Args;

use super::placeholder::preview_command;
use crate::cli::args::flags::AskArgs;
use crate::cli::asking::prompt::PromptArgs;

use crate::form::PreviewCommand;

pub const CHOOSE_EXAMPLE: &str = "\
Examples:
  target=$(asktty choose 'Deploy to?' staging production) || exit
  find . -name '*.log' -print0 | asktty choose -0 --multi 'Remove which?' | xargs -0 -r rm
  git log --format='%h %s' | asktty choose --delimiter ' ' --preview 'git show --color {}' 'Which commit?'";

#[derive(Debug, Args)]
pub struct Choose {
    #[command(flatten)]
    pub prompt: PromptArgs,
    /// The options; without any, one per line of stdin
    #[arg(value_name = "OPTION", allow_negative_numbers = true)]
    pub options: Vec<OsString>,
    /// Let several be ticked
    #[arg(long)]
    pub multi: bool,
    /// Let the person type an answer of their own
    #[arg(long)]
    pub allow_text: bool,
    /// Start with this option chosen; repeat it with --multi
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    pub default: Vec<OsString>,
    /// Start with this text in the filter
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub query: Option<String>,
    /// Leave the filter's matches in the list's order
    #[arg(long)]
    pub no_sort: bool,
    /// Ask nobody if only one option matches --query, and print that one
    #[arg(long = "select-1")]
    pub select_one: bool,
    /// Ask nobody if no option matches --query, and exit with 1
    #[arg(long = "exit-0")]
    pub exit_zero: bool,
    /// Show what this shell command prints for the focused option; {} is its value, and {1}, {2..}, {q}, {n} and {+} are as in fzf
    #[arg(long, value_name = "COMMAND", value_parser = preview_command)]
    pub preview: Option<PreviewCommand>,
    /// Read and write items that end with NUL, in place of lines
    #[arg(short = '0', long)]
    pub null: bool,
    /// Split each option at its first D, into the value to print and the label to show; \t is a tab
    #[arg(long, value_name = "D", value_parser = delimiter, allow_hyphen_values = true)]
    pub delimiter: Option<String>,
    /// Draw value and label as two columns
    #[arg(long, requires = "delimiter")]
    pub show_values: bool,
    /// Keep the first N lines above the list, as its heading
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(..=1000))]
    pub header_lines: u16,
    /// Show the options' colours, and print the values without them
    #[arg(long)]
    pub ansi: bool,
    /// Cut long options to one row
    #[arg(long)]
    pub no_wrap: bool,
    /// Print the result as JSON, and offer notes
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub ask: AskArgs,
}

impl Choose {
    /// Options may be negative numbers, so clap takes a `-0` behind the prompt for one. Alone, it is the flag.
    pub fn with_late_null_flag(mut self) -> Self {
        if self.options == ["-0"] {
            self.options.clear();
            self.null = true;
        }
        self
    }
}

fn delimiter(written: &str) -> Result<String, &'static str> {
    if written.is_empty() {
        return Err("wanted at least one character");
    }
    Ok(written.replace("\\t", "\t"))
}
