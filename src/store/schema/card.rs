//! `card.json`: what is known of a form without reading it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::pane::AskerPane;
use crate::dialect::Dialect;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub version: u32,
    pub id: String,
    pub title: String,
    /// RFC 3339 in UTC, so that it sorts as text.
    pub created: String,
    pub asker: String,
    pub folder: String,
    pub dialect: Dialect,
    /// Equal for equal forms.
    pub fingerprint: String,
    pub revises: Option<String>,
    pub transcript: Option<PathBuf>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pane: Option<AskerPane>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub machine: Option<Machine>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_review: bool,
}

impl Card {
    pub fn is_from_another_machine(&self) -> bool {
        self.machine.as_ref().is_some_and(Machine::is_another)
    }

    /// The transcript, unless it is a pipe, which would be the asker's to read.
    pub fn transcript_file(&self) -> Option<&Path> {
        self.transcript.as_deref().filter(|path| path.is_file())
    }
}

/// The working folder, as a card holds it.
pub fn this_folder() -> String {
    std::env::current_dir()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
