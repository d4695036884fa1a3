//! `choose`: one question for a shell script, whose options may still be arriving.

mod args;
mod items;
mod lines;
mod placeholder;
mod unasked;

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::Break;
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

pub use args::{CHOOSE_EXAMPLE, Choose};
use items::ItemReader;
use lines::{no_options, stream_in_background};

use super::interrupt;
use crate::answers::{Features, Response};
use crate::cli::output::{explain, print, print_result, typed_bytes, warn};
use crate::config::Config;
use crate::dialect::Dialect;
use crate::dialog::Supply;
use crate::driver::{Completed, Content, OpenForm};
use crate::form::{Form, Issue, Kind, ListSetup, PreviewCommand, Question, quote};
use crate::route;
use crate::route::{Caller, Destination, Route};
use crate::text::{clean, one_line, spelled_out};

const PREVIEW_NEEDS_TERMINAL: &str = "--preview runs its command only on this process's terminal";

pub fn choose(choose: &Choose) -> u8 {
    let Completed { form, response, .. } = match ask(choose) {
        Ok(completed) => completed,
        Err(error) => Completed::unasked(Arc::default(), Response::unavailable(error.to_string())),
    };
    if response.outcome.has_answers() {
        warn(&unknown_defaults(choose, &form.questions[0]));
    }
    if choose.json {
        return print_result(Dialect::Native, &form, &response);
    }
    explain(&response);
    interrupt::pass_on(&response, &choose.ask);
    print(response.exit_status(), |out| {
        write_values(out, &form, &response, choose)
    })
}

/// A default may be last time's answer, and gone by now. That is no reason not to ask.
fn unknown_defaults(choose: &Choose, question: &Question) -> Vec<String> {
    let defaults = choose.default.iter().map(|value| value.as_bytes());
    let mut unknown: BTreeSet<&[u8]> = defaults.filter(|value| !value.is_empty()).collect();
    for choice in question.options.iter() {
        if unknown.is_empty() {
            break;
        }
        unknown.remove(choice.value_bytes());
    }
    let warning = |value| {
        format!(
            "--default {} was not among the options",
            quote(&spelled_out(value))
        )
    };
    unknown.into_iter().map(warning).collect()
}

/// Byte for byte, unless they go to a terminal, which they must not steer.
fn write_values(
    out: &mut dyn Write,
    form: &Form,
    response: &Response,
    choose: &Choose,
) -> io::Result<()> {
    let is_terminal = io::stdout().is_terminal();
    let end = if choose.null && !is_terminal {
        b"\0"
    } else {
        b"\n"
    };
    for (question, answer) in response.pairs(form) {
        let chosen = answer
            .selected()
            .iter()
            .map(|index| question.options.get(*index).value_bytes());
        let typed = answer.text().map(typed_bytes);
        for value in chosen.chain(typed.as_deref()) {
            if is_terminal {
                out.write_all(clean(&String::from_utf8_lossy(value)).as_bytes())?;
            } else {
                out.write_all(value)?;
            }
            out.write_all(end)?;
        }
    }
    Ok(())
}

fn check_flags(choose: &Choose) -> Result<(), Issue> {
    let message = if choose.default.len() > 1 && !choose.multi {
        "several of --default need --multi".to_owned()
    } else if choose.preview.is_some() && choose.ask.via.is_elsewhere() {
        format!("{PREVIEW_NEEDS_TERMINAL}; use --via tty, plain or auto")
    } else {
        return Ok(());
    };
    Err(Issue::new("", "usage", message))
}

/// The question, with the options that were given as arguments.
fn question_of(choose: &Choose, is_streaming: bool) -> Result<Question, Issue> {
    check_flags(choose)?;
    let mut question = Question {
        kind: if choose.multi {
            Kind::Multi
        } else {
            Kind::Single
        },
        list: ListSetup {
            shows_colors: choose.ansi,
            cuts_labels: choose.no_wrap,
            is_piped: is_streaming,
            query: choose.query.as_deref().map(one_line).unwrap_or_default(),
            keeps_order: choose.no_sort,
            preview: choose.preview.clone().map(|command| PreviewCommand {
                delimiter: choose.delimiter.clone(),
                ..command
            }),
            ..ListSetup::default()
        },
        allow_text: choose.allow_text,
        has_plain_default: true,
        ..choose.prompt.question()
    };
    let mut items = ItemReader::new(choose);
    for option in &choose.options {
        items.add(option.as_bytes())?;
    }
    question.append(items.take_batch())?;
    if question.options.is_empty() && !is_streaming && !choose.allow_text && !choose.exit_zero {
        return Err(no_options());
    }
    Ok(question)
}

/// Whether `auto` leads to another process, which would have to run the command in surroundings of its own.
fn loses_preview(choose: &Choose) -> bool {
    if choose.preview.is_none() || choose.ask.via != Route::Auto {
        return false;
    }
    let config = Config::load(choose.ask.flags.display_flags.overrides());
    let destination = Route::Auto.destination(Caller::Script, &config);
    destination.is_ok_and(|destination| !matches!(destination, Destination::Here(_)))
}

fn ask(choose: &Choose) -> io::Result<Completed> {
    let is_streaming = choose.options.is_empty() && !io::stdin().is_terminal();
    let mut question = match question_of(choose, is_streaming) {
        Ok(question) => question,
        Err(issue) => {
            let response = Response::invalid(vec![issue]);
            return Ok(Completed::unasked(Arc::default(), response));
        }
    };
    if loses_preview(choose) {
        question.list.preview = None;
        warn(&[format!(
            "{PREVIEW_NEEDS_TERMINAL}; asking elsewhere without it"
        )]);
    }
    let mut form = Form {
        title: choose.prompt.style.title(),
        questions: vec![question],
        ..Form::default()
    };
    // Only the JSON has room for notes, or for another kind of answer.
    let features = if choose.json {
        Features::default()
    } else {
        form.make_for_script();
        Features::FOR_SCRIPT
    };
    let supply = if is_streaming {
        Supply::Growing
    } else {
        Supply::Complete
    };
    let options = choose.ask.flags.options();
    let mut content = Content {
        features,
        supply,
        ..options.content_for(Arc::new(form))
    };
    warn(&content.config.warnings);
    let mut open = OpenForm::new(&content, None)?;
    if is_streaming {
        stream_in_background(open.sender(), choose)?;
    }
    open.listen_for_signals()?;
    if let Break(response) = unasked::settle_unasked(choose, &mut open, &mut content) {
        return Ok(open.end_unasked(content.form, *response));
    }
    Ok(route::deliver(
        open,
        content,
        choose.ask.via,
        None,
        options.popup,
    ))
}
