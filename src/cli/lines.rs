//! The lines of stdin as options, sent to the dialog while they stream in.

use std::io::{self, Read};

use crate::dialect;
use crate::driver::{Message, Sender};
use crate::form::{Choice, Issue, Options, Response, limits};

/// The first read is small, so that the first frame isn't kept waiting.
const FIRST_READ: usize = 16 << 10;
const LATER_READS: usize = 128 << 10;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn no_options() -> Issue {
    Issue::new(
        "options",
        "no_options",
        "there are no options: give them as arguments, or one per line of stdin",
    )
}

/// Reads on a thread of its own. Input that breaks a limit ends the form as invalid.
pub fn stream_in_background(sender: Sender, may_be_empty: bool) -> io::Result<()> {
    std::thread::Builder::new().spawn(move || {
        if let Err(issue) = stream(&sender, may_be_empty) {
            sender.send(Message::Ended(Box::new(Response::invalid(vec![issue]))));
        }
    })?;
    Ok(())
}

fn stream(sender: &Sender, may_be_empty: bool) -> Result<(), Issue> {
    let mut lines = LineReader::default();
    loop {
        let more = lines.read(&mut io::stdin())?;
        let is_last = lines.has_ended;
        if is_last && lines.count == 0 && !may_be_empty {
            return Err(no_options());
        }
        if more.is_empty() && !is_last {
            continue;
        }
        let is_heard = sender.send(Message::Options { more, is_last });
        if is_last || !is_heard {
            return Ok(());
        }
    }
}

#[derive(Default)]
struct LineReader {
    /// The start of a line whose end has not come yet.
    held: Vec<u8>,
    bytes: u64,
    count: usize,
    has_ended: bool,
}

impl LineReader {
    /// The lines that one read completes, less the blank ones.
    fn read(&mut self, input: &mut impl Read) -> Result<Options, Issue> {
        let start = self.held.len();
        self.fill(input)?;
        let whole = if self.has_ended {
            self.held.len()
        } else {
            memchr::memrchr(b'\n', &self.held[start..]).map_or(0, |at| start + at + 1)
        };
        let mut text = &self.held[..whole];
        if self.count == 0 {
            text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        }
        let options = split_lines(text)?;
        self.held.drain(..whole);
        self.count += options.len();
        if self.bytes > limits::INPUT_BYTES {
            Err(dialect::too_large())
        } else if self.count > limits::OPTIONS {
            Err(dialect::too_many_options("options"))
        } else if self.held.len() > limits::STRING_BYTES {
            Err(line_too_long())
        } else {
            Ok(options)
        }
    }

    fn fill(&mut self, input: &mut impl Read) -> Result<(), Issue> {
        let start = self.held.len();
        let room = if self.bytes == 0 {
            FIRST_READ
        } else {
            LATER_READS
        };
        self.held.resize(start + room, 0);
        let count = loop {
            match input.read(&mut self.held[start..]) {
                Ok(count) => break count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(Issue::new(
                        "",
                        "unreadable",
                        format!("stdin could not be read: {error}"),
                    ));
                }
            }
        };
        self.held.truncate(start + count);
        self.bytes += count as u64;
        self.has_ended = count == 0;
        Ok(())
    }
}

fn line_too_long() -> Issue {
    Issue::new(
        "options",
        "string_too_long",
        "a line is longer than the limit of 4 MiB",
    )
}

fn split_lines(text: &[u8]) -> Result<Options, Issue> {
    let mut options = Options::default();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text).chain([text.len()]) {
        let line = &text[start..end];
        start = end + 1;
        if line.len() > limits::STRING_BYTES {
            return Err(line_too_long());
        }
        if !line.trim_ascii().is_empty() {
            options.push(Choice::labelled(line.strip_suffix(b"\r").unwrap_or(line)));
        }
    }
    Ok(options)
}
