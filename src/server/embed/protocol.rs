//! The lines that a host and `asktty embed` exchange. docs/embed.md is their specification.

use std::io::{self, Write};
use std::os::fd::AsFd;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::config::{Config, Overrides, inherited_layers};
use crate::dialect::{self, Dialect};
use crate::input::{MouseKind, Typist};
use crate::screen::Grid;

pub const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Open {
    pub version: u32,
    pub form: Value,
    pub dialect: Dialect,
    /// More dialects to give the result in.
    pub also: Vec<Dialect>,
    pub mode: Shown,
    pub cols: usize,
    pub rows: usize,
    pub settings: Map<String, Value>,
    /// An earlier native result, to be revised.
    pub revise: Option<Value>,
    pub asker: Option<String>,
    pub no_store: bool,
    /// Keeps secrets out of the result, for a host that writes results to a disk.
    pub redact: bool,
    /// Frames tell of an open text field, for a host with an editor of its own.
    pub fields: bool,
    /// The keys come straight from a person, who did not call for the dialog.
    pub unsummoned: bool,
    pub pi: Option<InPi>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct InPi {
    pub trusts_project: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shown {
    #[default]
    Screen,
    Steps,
    /// The settings screen, with no form.
    Settings,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromHost {
    Open(Box<Open>),
    Describe(Box<Open>),
    Size {
        cols: usize,
        rows: usize,
    },
    Keys {
        data: String,
    },
    Mouse {
        kind: MouseKind,
        col: u16,
        row: u16,
    },
    Edited {
        text: Option<String>,
        error: Option<String>,
        #[serde(default)]
        accept: bool,
    },
    Reply {
        text: Option<String>,
    },
    Abort,
}

impl Open {
    pub fn typist(&self) -> Typist {
        match self.mode {
            Shown::Screen if self.unsummoned || self.pi.is_some() => Typist::Interrupted,
            _ => Typist::Program,
        }
    }

    pub fn config(&self) -> Config {
        let host = ("the host's settings".to_owned(), Ok(self.settings.clone()));
        let inherited = self
            .pi
            .map(|pi| inherited_layers(pi.trusts_project))
            .unwrap_or_default();
        Config::load(Overrides {
            beneath: [host].into_iter().chain(inherited).collect(),
            ..Overrides::default()
        })
    }
}

pub fn send(line: &Value) {
    let mut bytes = Vec::new();
    // A host that has gone closes our stdin too, and that is where it is noticed.
    drop(
        dialect::write_line(&mut bytes, line).and_then(|()| io::stdout().lock().write_all(&bytes)),
    );
}

/// Stdin, without a buffer that `poll` couldn't see into.
#[derive(Debug, Default)]
pub struct Input {
    held: Vec<u8>,
}

impl Input {
    /// The whole lines that one read brings; `None` at the end. A line that isn't understood is answered and skipped.
    pub fn read(&mut self) -> Option<Vec<FromHost>> {
        let mut chunk = vec![0; 1 << 16];
        let count = match rustix::io::read(io::stdin().as_fd(), &mut chunk) {
            Err(rustix::io::Errno::INTR | rustix::io::Errno::AGAIN) => return Some(Vec::new()),
            read => read.ok().filter(|count| {
                *count > 0 && self.held.len() as u64 <= crate::form::limits::INPUT_BYTES
            })?,
        };
        let whole =
            memchr::memrchr(b'\n', &chunk[..count]).map_or(0, |at| self.held.len() + at + 1);
        self.held.extend_from_slice(&chunk[..count]);
        let parse = |line: &[u8]| {
            let parsed = dialect::read_object(line).and_then(|map| {
                serde_json::from_value(map.into()).map_err(|error| error.to_string())
            });
            parsed
                .inspect_err(|problem| send(&json!({"type": "error", "message": problem})))
                .ok()
        };
        let lines = self.held[..whole]
            .split(|byte| *byte == b'\n')
            .filter(|line| !line.trim_ascii().is_empty())
            .filter_map(parse)
            .collect();
        self.held.drain(..whole);
        Some(lines)
    }
}

/// Each row as spans. The cell under the cursor is a span of its own, so that a host needs no width table to mark it.
pub fn lines(grid: &Grid) -> Value {
    let cols = grid.size().cols;
    let spans = |y: usize, columns: std::ops::Range<usize>| -> Vec<Value> {
        let span = |(text, ink): (&str, crate::style::Ink)| {
            let attrs: Vec<&str> = ink.attrs.names().collect();
            json!({"text": text, "role": ink.role.name(), "attrs": attrs})
        };
        grid.line(y, columns).spans().map(span).collect()
    };
    let row = |y: usize| match grid
        .cursor
        .filter(|cursor| cursor.1 == y)
        .map(|cursor| cursor.0.min(cols - 1))
    {
        None => spans(y, 0..cols),
        Some(x) => {
            let mut under = spans(y, x..x + 1)
                .pop()
                .unwrap_or_else(|| json!({"text": " ", "role": "text", "attrs": []}));
            under["cursor"] = true.into();
            [spans(y, 0..x), vec![under], spans(y, x + 1..cols)].concat()
        }
    };
    (0..grid.size().rows).map(row).collect()
}
