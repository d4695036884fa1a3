//! `confirm` and `input`: one question for a shell script, which is not stored.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};
use serde_json::Number;

use super::ask::reader_of_stdout;
use super::interrupt;
use super::prompt::{PromptArgs, PromptStyle, numbered_question};
use crate::answers::{Features, Outcome, Response};
use crate::cli::args::flags::AskArgs;
use crate::cli::output::{explain, print, typed_bytes, warn};
use crate::config::Locale;
use crate::driver::{Completed, OpenForm};
use crate::form::{Choice, Form, Format, Issue, Kind, Options, Pattern, Question, Rules};
use crate::route;
use crate::text::{as_typed, clean};

pub const CONFIRM_HELP: &str = "\
Example:
  asktty confirm 'Erase the disk?' && erase

Exit status: 0 Yes, 1 No, 2 invalid, 3 nowhere to ask, 124 timed out, 130 cancelled";

pub const INPUT_HELP: &str = "\
Examples:
  name=$(asktty input 'Host name?' --format hostname --default router) || exit
  password=$(asktty input 'New password?' --secret --twice --min-length 8) || exit";

/// In the order of their options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum YesNo {
    Yes,
    No,
}

#[derive(Debug, Args)]
pub struct Confirm {
    #[command(flatten)]
    prompt: PromptArgs,
    /// Where the focus starts
    #[arg(long, value_enum, ignore_case = true, default_value = "no")]
    default: YesNo,
    /// What to call Yes
    #[arg(long, value_name = "LABEL", value_parser = NonEmptyStringValueParser::new())]
    yes: Option<String>,
    /// What to call No
    #[arg(long, value_name = "LABEL", value_parser = NonEmptyStringValueParser::new())]
    no: Option<String>,
    #[command(flatten)]
    ask: AskArgs,
}

#[derive(Debug, Args)]
pub struct Input {
    #[command(flatten)]
    prompt: PromptArgs,
    /// The text to start with
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    default: Option<String>,
    /// What the empty field shows
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    placeholder: Option<String>,
    /// Mask the text
    #[arg(long)]
    secret: bool,
    /// Have it typed a second time, and take it only if both are the same
    #[arg(long)]
    twice: bool,
    /// Allow several lines
    #[arg(long)]
    multiline: bool,
    /// What kind of text is accepted
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// A regular expression that the text must match somewhere
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<String>,
    /// At least this many characters; 1 refuses a blank
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// At most this many characters
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// A number, and at least this one
    #[arg(long, value_name = "NUMBER", value_parser = number, allow_negative_numbers = true)]
    min: Option<Number>,
    /// A number, and at most this one
    #[arg(long, value_name = "NUMBER", value_parser = number, allow_negative_numbers = true)]
    max: Option<Number>,
    #[command(flatten)]
    ask: AskArgs,
}

fn number(written: &str) -> Result<Number, &'static str> {
    Format::Number.number(written).ok_or("wanted a number")
}

pub fn confirm(confirm: &Confirm) -> u8 {
    let response = ask(&confirm.ask, &confirm.prompt.style, |locale| {
        let mut question = confirm.prompt.question();
        question.options = yes_and_no(confirm, locale);
        question.rules.format = Some(Format::Boolean);
        question.default_options = vec![confirm.default as usize];
        vec![question]
    });
    if response.outcome != Outcome::Submitted {
        return response.exit_status();
    }
    let is_yes = response.answers[0].is_selected(YesNo::Yes as usize);
    if is_yes { 0 } else { 1 }
}

/// `y`, `yes`, `n` and `no` work in every language, so a translated label shows its English word too.
fn yes_and_no(confirm: &Confirm, locale: &Locale) -> Options {
    let mut options = Options::default();
    for (given, key, value) in [
        (&confirm.yes, "row.yes", "yes"),
        (&confirm.no, "row.no", "no"),
    ] {
        let word = locale.text(key);
        let label = match given {
            Some(label) => label.clone(),
            None if word.eq_ignore_ascii_case(value) => word.to_owned(),
            None => format!("{word} ({value})"),
        };
        options.push(Choice {
            value: value.as_bytes(),
            ..Choice::labelled(label.as_bytes())
        });
    }
    options
}

pub fn input(input: &Input) -> u8 {
    let response = match input.rules() {
        Ok(rules) => ask(&input.ask, &input.prompt.style, |locale| {
            input.questions(rules, locale)
        }),
        Err(issue) => {
            let response = Response::invalid(vec![issue]);
            explain(&response);
            response
        }
    };
    if response.outcome != Outcome::Submitted {
        return response.exit_status();
    }
    let text = response.answers[0].text().unwrap_or("");
    print(0, |out| write_text(out, text))
}

fn write_text(out: &mut dyn Write, text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() {
        out.write_all(&typed_bytes(&clean(text)))?;
    } else {
        out.write_all(&typed_bytes(text))?;
    }
    writeln!(out)
}

impl Input {
    fn rules(&self) -> Result<Rules, Issue> {
        if let Some(least) = self.min_length
            && let Some(most) = self.max_length
            && least > most
        {
            let message = format!("found {least}, which no answer can meet; wanted at most {most}");
            return Err(Issue::new("--min-length", "impossible_rule", message));
        }
        let pattern = self.pattern.clone().map(Pattern::new);
        if let Some(problem) = pattern.as_ref().and_then(Pattern::problem) {
            warn(&[format!(
                "--pattern: not checked, and shown only as a hint: {problem}"
            )]);
        }
        Ok(Rules {
            format: self.format_for_bounds()?,
            minimum: self.min.clone(),
            maximum: self.max.clone(),
            pattern,
            min_length: self.min_length,
            max_length: self.max_length,
            is_single_line: !self.multiline,
            ..Rules::default()
        })
    }

    /// A bound calls for a number.
    fn format_for_bounds(&self) -> Result<Option<Format>, Issue> {
        if let (Some(least), Some(most)) = (&self.min, &self.max)
            && least.as_f64() > most.as_f64()
        {
            let message = format!("found {least}, which no answer can meet; wanted at most {most}");
            return Err(Issue::new("--min", "impossible_rule", message));
        }
        match self.format {
            _ if self.min.is_none() && self.max.is_none() => Ok(self.format),
            None => Ok(Some(Format::Number)),
            Some(Format::Number | Format::Integer) => Ok(self.format),
            Some(_) => {
                let message = "--min and --max need the format number or integer";
                Err(Issue::new("", "usage", message))
            }
        }
    }

    fn questions(&self, rules: Rules, locale: &Locale) -> Vec<Question> {
        let given = |text: &Option<String>| {
            text.as_deref()
                .filter(|text| !text.is_empty())
                .map(as_typed)
        };
        let text_question = |question| Question {
            kind: Kind::Text,
            allow_text: true,
            secret: self.secret,
            ..question
        };
        let mut questions = vec![Question {
            default_text: given(&self.default),
            placeholder: given(&self.placeholder),
            required: rules.check_text("").is_err(),
            rules,
            ..text_question(self.prompt.question())
        }];
        if self.twice {
            let mut again = text_question(numbered_question(2, locale.text("input.again")));
            again.required = false;
            again.repeats_previous = true;
            again.rules.is_single_line = !self.multiline;
            questions.push(again);
        }
        questions
    }
}

/// Says on stderr why nobody was asked, if so.
pub fn ask(
    args: &AskArgs,
    style: &PromptStyle,
    questions: impl FnOnce(&Locale) -> Vec<Question>,
) -> Response {
    let options = args.flags.options();
    let mut content = options.content_for(Arc::default());
    warn(&content.config.warnings);
    let mut form = Form {
        title: style.title(),
        questions: questions(&content.config.locale),
        ..Form::default()
    };
    form.make_for_script();
    form.send_secrets_to(reader_of_stdout);
    content.form = Arc::new(form);
    content.features = Features::FOR_SCRIPT;
    let completed = match OpenForm::new(&content, None) {
        Ok(open) => route::deliver(open, content, args.via, None, options.popup),
        Err(error) => Completed::unasked(content.form, Response::unavailable(error.to_string())),
    };
    explain(&completed.response);
    interrupt::pass_on(&completed.response, args);
    completed.response
}
