//! What an agent's host may keep from the commands that it runs, so that they reach no inbox or no pane.

use std::fmt;
use std::io;
use std::os::unix::net::UnixDatagram;

use super::place::PlaceKind;
use crate::config::{Settings, variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Confinement {
    /// The inbox and a pane are both reached over Unix sockets.
    Sandbox,
    BackgroundSession,
}

impl Confinement {
    pub fn detect(settings: &Settings) -> Option<Self> {
        if are_sockets_forbidden() {
            Some(Self::Sandbox)
        } else if variable("CLAUDE_JOB_DIR").is_some() && PlaceKind::here(settings).is_none() {
            Some(Self::BackgroundSession)
        } else {
            None
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Sandbox => {
                "Ask through the MCP server, or add asktty to Claude Code's `sandbox.excludedCommands`."
            }
            Self::BackgroundSession => "Run `asktty inbox` in a terminal.",
        }
    }
}

impl fmt::Display for Confinement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Sandbox => {
                "a sandbox forbids Unix sockets, so neither an inbox nor tmux can be reached"
            }
            Self::BackgroundSession => {
                "no `asktty inbox` is running, and a background session of Claude Code has no tmux"
            }
        })
    }
}

/// Linux's sandboxes refuse to make such a socket, and macOS's to bind it.
fn are_sockets_forbidden() -> bool {
    let tried = match tempfile::tempdir() {
        Ok(folder) => UnixDatagram::bind(folder.path().join("probe")),
        Err(_) => UnixDatagram::unbound(),
    };
    tried.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
}
