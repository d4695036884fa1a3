//! The lines of stdin as options, sent to the dialog while they stream in.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytes;

use super::args::Choose;
use super::items::ItemReader;
use crate::answers::Response;
use crate::dialect;
use crate::driver::{Message, Sender};
use crate::form::{Issue, limits};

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
pub fn stream_in_background(sender: Sender, choose: &Choose) -> io::Result<()> {
    let lines = LineReader::new(choose);
    let may_be_empty = choose.allow_text || choose.exit_zero;
    std::thread::Builder::new().spawn(move || {
        if let Err(issue) = stream(lines, &sender, may_be_empty) {
            sender.send(Message::Ended(Box::new(Response::invalid(vec![issue]))));
        }
    })?;
    Ok(())
}

fn stream(mut lines: LineReader, sender: &Sender, may_be_empty: bool) -> Result<(), Issue> {
    let mut input = open_stdin(lines.separator)?;
    loop {
        lines.read(&mut input)?;
        let is_last = lines.has_ended;
        if is_last && lines.count == 0 && !may_be_empty {
            return Err(no_options());
        }
        if lines.items.waiting_options() == 0 && !is_last {
            continue;
        }
        let batch = Box::new(lines.items.take_batch());
        let is_heard = sender.send(Message::Options { batch, is_last });
        if is_last || !is_heard {
            return Ok(());
        }
    }
}

/// Bytes pass unchanged, but for UTF-16, whose NULs would end a line at every letter.
fn open_stdin(separator: Separator) -> Result<Box<dyn Read>, Issue> {
    let mut input = BufReader::with_capacity(FIRST_READ, io::stdin());
    // An error comes again with the first real read.
    let start = input.fill_buf().unwrap_or_default();
    let is_utf16 = Encoding::for_bom(start).is_some_and(|(encoding, _)| encoding != UTF_8);
    if !is_utf16 || separator == Separator::Nul {
        Ok(Box::new(input))
    } else if cfg!(feature = "encodings") {
        Ok(Box::new(DecodeReaderBytes::new(input)))
    } else {
        let problem = "stdin is UTF-16, which needs a build with the `encodings` feature";
        Err(Issue::new("", "unreadable", problem))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Separator {
    /// LF, CR LF, CR or NUL. None of them shows, so it would glue two options into one.
    LineEnd,
    Nul,
}

impl Separator {
    fn bytes(self) -> [u8; 3] {
        match self {
            Self::LineEnd => [b'\n', b'\r', 0],
            Self::Nul => [0; 3],
        }
    }
}

struct LineReader {
    separator: Separator,
    items: ItemReader,
    /// The start of a line whose end has not come yet.
    held: Vec<u8>,
    /// The last line ended with a CR, so an LF may still belong to it.
    follows_cr: bool,
    bytes: u64,
    count: usize,
    has_ended: bool,
}

impl LineReader {
    fn new(choose: &Choose) -> Self {
        Self {
            separator: if choose.null {
                Separator::Nul
            } else {
                Separator::LineEnd
            },
            items: ItemReader::new(choose),
            held: Vec::new(),
            follows_cr: false,
            bytes: 0,
            count: 0,
            has_ended: false,
        }
    }

    /// Adds the lines that one read completes to the items.
    fn read(&mut self, input: &mut impl Read) -> Result<(), Issue> {
        let searched = self.held.len();
        self.fill(input)?;
        self.add_lines(searched)?;
        self.count += self.items.waiting_options();
        if self.bytes > limits::INPUT_BYTES {
            Err(dialect::too_large())
        } else if self.count > limits::OPTIONS {
            Err(dialect::too_many_options("options"))
        } else if self.held.len() > limits::STRING_BYTES {
            Err(line_too_long())
        } else {
            Ok(())
        }
    }

    /// The first `searched` bytes are known to hold no separator.
    fn add_lines(&mut self, searched: usize) -> Result<(), Issue> {
        let is_at_start = self.bytes == self.held.len() as u64;
        let has_mark = is_at_start
            && self.separator == Separator::LineEnd
            && self.held.starts_with(BYTE_ORDER_MARK);
        let first = if has_mark { BYTE_ORDER_MARK.len() } else { 0 };
        let mut start = first;
        let [one, two, three] = self.separator.bytes();
        for offset in memchr::memchr3_iter(one, two, three, &self.held[searched..]) {
            let end = searched + offset;
            let line = &self.held[start..end];
            if line.len() > limits::STRING_BYTES {
                return Err(line_too_long());
            }
            let ends_cr_lf = self.follows_cr && line.is_empty() && self.held[end] == b'\n';
            if !ends_cr_lf {
                self.items.add(line)?;
            }
            self.follows_cr = self.held[end] == b'\r';
            start = end + 1;
        }
        if self.has_ended && start < self.held.len() {
            self.items.add(&self.held[start..])?;
        }
        if start > first {
            self.held.drain(..start);
        }
        Ok(())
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
