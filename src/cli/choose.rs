//! `choose`: one question for a shell script, whose options may still be arriving.

use std::io::{self, IsTerminal, Write};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;

use super::args::Choose;
use super::lines::{no_options, stream_in_background};
use super::output::{explain, print, print_result, warn};
use crate::dialect::Dialect;
use crate::dialog::Features;
use crate::driver::{Completed, Content, OpenForm};
use crate::form::{Choice, Form, Header, Kind, Options, Question, Response};
use crate::route;
use crate::text::clean;

pub fn choose(choose: &Choose) -> u8 {
    let Completed { form, response, .. } = match ask(choose) {
        Ok(completed) => completed,
        Err(error) => Completed::unasked(Arc::default(), Response::unavailable(error.to_string())),
    };
    if choose.json {
        return print_result(Dialect::Native, &form, &response);
    }
    explain(&response);
    print(response.exit_status(), |out| {
        write_values(out, &form, &response)
    })
}

/// Byte for byte, unless they go to a terminal, which they must not steer.
fn write_values(out: &mut dyn Write, form: &Form, response: &Response) -> io::Result<()> {
    let is_terminal = io::stdout().is_terminal();
    for (question, answer) in response.pairs(form) {
        let chosen = answer
            .selected
            .iter()
            .map(|index| question.options.get(*index).value_bytes());
        for value in chosen.chain(answer.text.as_deref().map(str::as_bytes)) {
            if is_terminal {
                out.write_all(clean(&String::from_utf8_lossy(value)).as_bytes())?;
            } else {
                out.write_all(value)?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

fn question_of(choose: &Choose) -> Question {
    let mut options = Options::default();
    for option in choose.options.iter().filter(|option| !option.is_empty()) {
        options.push(Choice::labelled(option.as_bytes()));
    }
    let prompt = if choose.prompt.trim().is_empty() {
        "?"
    } else {
        &choose.prompt
    };
    Question {
        id: "q1".to_owned(),
        header: Header::numbered(1),
        prompt: prompt.to_owned(),
        kind: if choose.multi {
            Kind::Multi
        } else {
            Kind::Single
        },
        options,
        allow_text: choose.allow_text,
        required: true,
        ..Question::default()
    }
}

fn ask(choose: &Choose) -> io::Result<Completed> {
    let question = question_of(choose);
    let is_streaming = choose.options.is_empty() && !io::stdin().is_terminal();
    if question.options.is_empty() && !is_streaming && !choose.allow_text {
        return Ok(Completed::unasked(
            Arc::default(),
            Response::invalid(vec![no_options()]),
        ));
    }
    let form = Form {
        questions: vec![question],
        ..Form::default()
    };
    let options = choose.ask.flags.options();
    let content = Content {
        // Only the JSON has room for notes, or for another kind of answer.
        features: Features {
            notes: choose.json,
            switch_kind: choose.json,
            ..Features::default()
        },
        is_streaming,
        ..options.content_for(Arc::new(form))
    };
    warn(&content.config.warnings);
    let open = OpenForm::new(&content, None)?;
    if is_streaming {
        stream_in_background(open.sender(), choose.allow_text)?;
    }
    Ok(route::deliver(
        open,
        content,
        choose.ask.via,
        None,
        options.popup,
    ))
}
