//! What is said on a form's socket, one JSON value to a line. The asker speaks first, and the caller makes one call.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Card, Store, VERSION, files};
use crate::dialog::Drafts;
use crate::form::{Form, Issue, Response, limits};

/// An asker that is silent this long has been stopped. Nothing has been sent to it by then, so nothing can win later.
const GREETING: Duration = Duration::from_secs(3);
/// How long a reader that has stalled may hold up the asker.
pub(super) const STALL: Duration = Duration::from_secs(2);

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call {
    /// Answered with the form, without secret defaults.
    Show,
    Answer(Map<String, Value>),
    Cancel,
    /// Answered with `Said::Result`, at the end.
    Wait,
    /// Answered with `Said::Attached` and the form. The calls below may then follow, until `Said::Ended`.
    Attach {
        is_popup: bool,
    },
    Save(Drafts),
    Touch {
        away: bool,
    },
    Finish(Box<Response>),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Said {
    Hello {
        version: u32,
    },
    Taken,
    TooLate,
    Unfit(Vec<Issue>),
    /// As the asker prints it, less its secrets.
    Result {
        outcome: String,
        status: u8,
        result: Value,
    },
    Attached {
        card: Box<Card>,
        notes: bool,
        switch_kind: bool,
        drafts: Option<Drafts>,
        left_ms: Option<u64>,
    },
    Ended(Box<Response>),
}

#[derive(Debug)]
pub struct Line(BufReader<UnixStream>);

impl Line {
    pub(super) fn new(stream: UnixStream) -> Self {
        Self(BufReader::new(stream))
    }

    pub(super) fn stream(&self) -> &UnixStream {
        self.0.get_ref()
    }

    pub(super) fn duplicate(&self) -> io::Result<Self> {
        self.stream().try_clone().map(Self::new)
    }

    pub fn set_patience(&self, time: Option<Duration>) -> io::Result<()> {
        self.stream()
            .set_read_timeout(time.map(|time| time.max(Duration::from_micros(1))))
    }

    pub fn send(&self, value: &impl Serialize) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, self.stream());
        crate::dialect::write_line(&mut out, value).and_then(|()| out.flush())
    }

    fn line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        self.0
            .by_ref()
            .take(4 * limits::INPUT_BYTES)
            .read_until(b'\n', &mut line)?;
        if line.ends_with(b"\n") {
            Ok(line)
        } else {
            Err(io::ErrorKind::UnexpectedEof.into())
        }
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        Ok(serde_json::from_slice(&self.line()?)?)
    }

    pub fn receive_form(&mut self) -> io::Result<Form> {
        crate::dialect::read_stored(&mut self.line()?.as_slice())
    }
}

/// Whether a read gave up because its time had passed.
pub fn is_timeout(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut
    )
}

impl Store {
    /// Makes a call on an open form. `NotFound` means that no such form is open.
    pub fn call(&self, id: &str, call: &Call, patience: Option<Duration>) -> io::Result<Line> {
        let not_open = || io::Error::new(io::ErrorKind::NotFound, "there is no such open form");
        let stream = self
            .socket_path(id)
            .and_then(|path| files::at_socket(&path, |path| UnixStream::connect(path)).ok());
        let mut line = Line::new(stream.ok_or_else(not_open)?);
        // A wait changes nothing, so it may as well outlast a stopped asker.
        line.set_patience(if matches!(call, Call::Wait) {
            patience
        } else {
            patience.or(Some(GREETING))
        })?;
        match line.receive() {
            Ok(Said::Hello { version }) if version > VERSION => {
                return Err(files::from_the_future(version));
            }
            Ok(_) => line.send(call).map_err(|_| not_open())?,
            Err(error) if is_timeout(&error) => {
                return Err(io::Error::new(
                    io::ErrorKind::TimedOut,
                    "it is open, but its asker is suspended; try again later",
                ));
            }
            Err(_) => return Err(not_open()),
        }
        line.set_patience(patience).map(|()| line)
    }
}
