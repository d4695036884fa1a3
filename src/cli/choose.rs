//! `choose`: one question for a shell script, whose options may still be arriving.

use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::args::Choose;
use super::ask::{deliver, prepare};
use super::output::{explain, print, print_result};
use crate::dialect;
use crate::dialog::Features;
use crate::driver::{Ask, Completed, Message, Sender};
use crate::form::{Choice, Form, Issue, Kind, Options, Outcome, Question, Response, limits};
use crate::terminal::{Interest, Signals, wait};

/// The end of a short input follows its first lines at once. With it, the first frame has its final height.
const INPUT_END: Duration = Duration::from_millis(1);
const SCREENFUL: usize = 200;

pub fn choose(choose: &Choose) -> u8 {
    let Completed { form, response } = ask(choose).unwrap_or_else(|response| Completed {
        form: Arc::default(),
        response: *response,
    });
    if choose.json {
        return print_result(dialect::Dialect::Native, &form, &response);
    }
    explain(&response);
    let is_terminal = io::stdout().is_terminal();
    print(response.exit_status(), |out| {
        for (question, answer) in response.pairs(&form) {
            let values = answer
                .selected
                .iter()
                .map(|index| question.options.get(*index).value_bytes());
            for value in values.chain(answer.text.as_deref().map(str::as_bytes)) {
                if is_terminal {
                    out.write_all(crate::text::clean(&String::from_utf8_lossy(value)).as_bytes())?;
                } else {
                    out.write_all(value)?
                }
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    })
}

fn no_options() -> Issue {
    Issue::new(
        "options",
        "no_options",
        "there are no options: give them as arguments, or one per line of stdin",
    )
}

fn ask(choose: &Choose) -> Result<Completed, Box<Response>> {
    let mut options = Options::default();
    choose
        .options
        .iter()
        .filter(|option| !option.is_empty())
        .for_each(|option| options.push(Choice::labelled(option.as_bytes())));
    let streaming = choose.options.is_empty() && !io::stdin().is_terminal();
    if options.is_empty() && !streaming && !choose.allow_text {
        return Err(Response::invalid(vec![no_options()]).into());
    }
    let question = Question {
        id: "q1".to_owned(),
        header: "Q1".to_owned(),
        prompt: Some(choose.prompt.clone())
            .filter(|prompt| !prompt.trim().is_empty())
            .unwrap_or_else(|| "?".to_owned()),
        kind: if choose.multi {
            Kind::Multi
        } else {
            Kind::Single
        },
        options,
        allow_text: choose.allow_text,
        required: true,
        ..Question::default()
    };
    let form = Arc::new(Form {
        questions: vec![question],
        ..Form::default()
    });
    let features = Features {
        notes: choose.json,
        switch_kind: choose.json,
        ..Features::default()
    };
    let mut ask = Ask {
        features,
        streaming,
        ..prepare(form, &choose.asking)?
    };
    if streaming {
        let (sender, may_be_empty) = (ask.mailbox.sender(), choose.allow_text);
        let reader = std::thread::Builder::new().spawn(move || {
            if let Err(issue) = stream_lines(&sender, may_be_empty) {
                sender.send(Message::Ended(Response::invalid(vec![issue]).into()));
            }
        });
        reader.map_err(|error| Response::unavailable(error.to_string()))?;
        await_first_lines(&mut ask)?;
    }
    Ok(deliver(ask, None, &choose.asking))
}

/// Until its first line, the producer may need the terminal itself, as `ssh` does for a password.
fn await_first_lines(ask: &mut Ask) -> Result<(), Box<Response>> {
    let unavailable = |error: io::Error| Response::unavailable(error.to_string());
    let mut signals = Signals::new().map_err(unavailable)?;
    let deadline = ask.deadline(Instant::now());
    let mut first_lines_end = None;
    while ask.streaming && ask.form.questions[0].options.len() < SCREENFUL {
        let watched = [
            (ask.mailbox.as_fd(), Interest::Read),
            (signals.as_fd(), Interest::Read),
        ];
        let [has_lines, _] =
            wait(watched, first_lines_end.or(deadline.fires_at())).map_err(unavailable)?;
        if let Some(signal) = signals.ending() {
            return Err(Response::aborted(Some(signal)).into());
        }
        let now = Instant::now();
        if has_lines {
            ask.collect_mail()?;
            first_lines_end.get_or_insert(now + INPUT_END);
        } else if first_lines_end.is_some_and(|end| end <= now) {
            break;
        } else if deadline.has_passed(now) {
            return Err(Response::bare(Outcome::TimedOut).into());
        }
    }
    Ok(())
}

fn stream_lines(sender: &Sender, may_be_empty: bool) -> Result<(), Issue> {
    let (mut input, mut held) = (io::stdin().lock(), Vec::new());
    let (mut bytes, mut count) = (0, 0);
    loop {
        // The first read is small, so that the first frame isn't kept waiting.
        let start = held.len();
        held.resize(start + if bytes == 0 { 16 << 10 } else { 128 << 10 }, 0);
        let read = match input.read(&mut held[start..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                held.truncate(start);
                continue;
            }
            read => read.map_err(|error| {
                Issue::new(
                    "",
                    "unreadable",
                    format!("stdin could not be read: {error}"),
                )
            })?,
        };
        held.truncate(start + read);
        let whole = if read == 0 {
            held.len()
        } else {
            memchr::memrchr(b'\n', &held[start..]).map_or(0, |at| start + at + 1)
        };
        let mark = if count == 0 && held[..whole].starts_with("\u{feff}".as_bytes()) {
            3
        } else {
            0
        };
        let (more, longest) = split_lines(&held[mark..whole]);
        held.drain(..whole);
        (bytes, count) = (bytes + read as u64, count + more.len());
        match () {
            () if bytes > limits::INPUT_BYTES => return Err(dialect::too_large()),
            () if count > limits::OPTIONS => return Err(dialect::too_many_options("options")),
            () if longest.max(held.len()) > limits::STRING_BYTES => {
                return Err(Issue::new(
                    "options",
                    "string_too_long",
                    "a line is longer than the limit of 4 MiB",
                ));
            }
            () if read == 0 && count == 0 && !may_be_empty => return Err(no_options()),
            () if read > 0 && more.is_empty() => {}
            () if !sender.send(Message::Options {
                more,
                is_last: read == 0,
            }) || read == 0 =>
            {
                return Ok(());
            }
            () => {}
        }
    }
}

/// The lines that aren't blank, and the length of the longest.
fn split_lines(text: &[u8]) -> (Options, usize) {
    let (mut options, mut longest, mut start) = (Options::default(), 0, 0);
    for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
        let line = &text[start..end];
        if !line.trim_ascii().is_empty() {
            options.push(Choice::labelled(line.strip_suffix(b"\r").unwrap_or(line)));
        }
        (longest, start) = (longest.max(line.len()), end + 1);
    }
    (options, longest)
}
