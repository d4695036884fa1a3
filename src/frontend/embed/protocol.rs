//! The lines that a host and `asktty embed` exchange. docs/embed.md is their specification.

use std::collections::VecDeque;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::config::{Config, Overrides, inherited_layers};
use crate::dialect::{self, Dialect};
use crate::form::limits;
use crate::input::{MouseKind, Typist};

pub const VERSION: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Open {
    pub version: u32,
    pub form: Value,
    /// In place of a form: what is to be reviewed.
    pub review: Option<Value>,
    pub dialect: Dialect,
    /// More dialects to give the result in.
    pub also: Vec<Dialect>,
    pub mode: Shown,
    pub cols: usize,
    pub rows: usize,
    pub settings: Map<String, Value>,
    /// An earlier native result. Its answers are filled in, or its drafts if it has none.
    pub revise: Option<Value>,
    pub asker: Option<String>,
    pub no_store: bool,
    /// Keeps secrets out of the result, for a host that writes results to a disk.
    pub redact: bool,
    /// Frames tell of an open text field, for a host with an editor of its own.
    pub fields: bool,
    /// The keys come straight from a person, who did not call for the dialog.
    pub unsummoned: bool,
    /// In steps, a dismissed step cancels the form, and doesn't just skip its question.
    pub dismiss_cancels: bool,
    pub pi: Option<InPi>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct InPi {
    pub trusts_project: bool,
    /// What another extension has chosen. It outranks that extension's file.
    pub language: Option<String>,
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
    SaveLanguage {
        language: String,
    },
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
        let mut beneath = vec![host];
        if let Some(pi) = &self.pi {
            beneath.extend(inherited_layers(self.dialect, pi.trusts_project));
            let language = Map::from_iter([("language".to_owned(), json!(pi.language))]);
            beneath.push(("pi's language".to_owned(), Ok(language)));
        }
        Config::load(Overrides {
            beneath,
            ..Overrides::default()
        })
    }
}

pub fn write_line(output: &mut Vec<u8>, line: &Value) {
    // A `Value` always serialises, and a `Vec` takes all that it is given.
    let _ = dialect::write_line(output, line);
}

pub fn write_error(output: &mut Vec<u8>, message: &str) {
    write_line(output, &json!({"type": "error", "message": message}));
}

/// The host's bytes, cut into lines.
#[derive(Debug, Default)]
pub struct HostLines {
    whole: VecDeque<Vec<u8>>,
    unfinished: Vec<u8>,
}

impl HostLines {
    pub fn feed(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.unfinished.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.whole.push_back(std::mem::take(&mut self.unfinished));
            }
        }
    }

    /// The next whole line. One that isn't understood is answered in `output`, and skipped.
    pub fn next_line(&mut self, output: &mut Vec<u8>) -> Option<FromHost> {
        while let Some(line) = self.whole.pop_front() {
            if line.trim_ascii().is_empty() {
                continue;
            }
            match parse(line.trim_ascii_end()) {
                Ok(line) => return Some(line),
                Err(problem) => write_error(output, &problem),
            }
        }
        // A line without end withdraws the form, as closing stdin does.
        (self.unfinished.len() as u64 > limits::INPUT_BYTES).then_some(FromHost::Abort)
    }
}

fn parse(line: &[u8]) -> Result<FromHost, String> {
    let object = dialect::read_object(line)?;
    serde_json::from_value(object.into()).map_err(|error| error.to_string())
}
