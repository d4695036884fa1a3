//! `review`: a document, a source file or a diff, with notes on its lines and a verdict.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use super::ask::{Asking, ask_form};
use crate::answers::{Response, summary};
use crate::cli::args::flags::AskArgs;
use crate::cli::output::{explain, print, print_json};
use crate::config::Config;
use crate::dialect::review_result;
use crate::form::{Form, Issue};
use crate::route::review::{Baseline, ReviewRequest, WorkSource};

pub const REVIEW_HELP: &str = "\
Examples:
  asktty review plan.md
  git show | asktty review
  asktty review --git main --name login --json

c writes a note on a line, v starts a range, and Enter leads to the verdict.

Exit status: 0 approved, 1 changes requested, and otherwise as for `ask`";

#[derive(Debug, Args)]
pub struct Review {
    /// A Markdown document, a source file or a unified diff; stdin when absent or -
    file: Option<PathBuf>,
    /// Review the working tree's changes since REV, with untracked files
    #[arg(long, value_name = "REV", num_args = 0..=1, default_missing_value = "", conflicts_with = "file")]
    git: Option<String>,
    /// What to call it
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Show what has changed since the last finished review of this name in this folder
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Show what has changed since this version of the text
    #[arg(long, value_name = "FILE")]
    since: Option<PathBuf>,
    /// Print the result as JSON, and not as Markdown
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    args: AskArgs,
}

impl Review {
    fn source(&self) -> Result<WorkSource, Issue> {
        match (&self.git, &self.file) {
            (Some(revision), _) if revision.is_empty() => Ok(WorkSource::Git(None)),
            (Some(revision), _) => Ok(WorkSource::Git(Some(revision.clone()))),
            (None, Some(path)) if path.as_os_str() != "-" => Ok(WorkSource::File(path.clone())),
            (None, None) if io::stdin().is_terminal() => {
                let message = "there is nothing to review: name a file, pipe one in, or pass --git";
                Err(Issue::new("", "usage", message))
            }
            (None, _) => Ok(WorkSource::Stdin),
        }
    }

    fn form(&self) -> Result<Form, Issue> {
        let request = ReviewRequest {
            title: self.title.clone(),
            name: self.name.clone(),
            baseline: self
                .since
                .clone()
                .map_or(Baseline::LastRound, Baseline::File),
            ..ReviewRequest::new(self.source()?)
        };
        request.form(&Config::load(self.args.flags.options().overrides).locale)
    }

    fn print(&self, form: &Form, response: &Response) -> u8 {
        explain(response);
        let status = response.exit_status();
        if self.json {
            print_json(status, &review_result(form, response))
        } else if response.issues.is_empty() {
            print(status, |out| writeln!(out, "{}", summary(form, response)))
        } else {
            status
        }
    }
}

pub fn review(review: &Review) -> u8 {
    match review.form() {
        Ok(form) => ask_form(form, Asking::default(), &review.args, |form, response| {
            review.print(form, response)
        }),
        Err(issue) => {
            let mut response = Response::invalid(vec![issue]);
            response.reason = Some("Nobody was asked".to_owned());
            review.print(&Form::default(), &response)
        }
    }
}
