//! The dialog in a pane, which is `asktty popup`. Its answer comes over the form's socket, never from the pane.

use std::path::Path;
use std::process::ExitStatus;

use serde::{Deserialize, Serialize};

use crate::answers::{Outcome, Via};
use crate::config::variable;
use crate::driver::{Delivery, Visit};
use crate::store::FormServer;
use crate::trace;

/// A pane starts with the environment of its multiplexer or terminal, and these should be the caller's.
const PASSED_ON: [&str; 11] = [
    "HOME",
    "PATH",
    "XDG_CONFIG_HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "NO_COLOR",
    "VISUAL",
    "EDITOR",
    "TMPDIR",
];

/// Where this program is installed. Once it has been replaced there, Linux adds a remark to the path.
pub(super) fn installed_path() -> String {
    let path = std::env::current_exe().unwrap_or_else(|_| "asktty".into());
    let path = path.display().to_string();
    path.strip_suffix(" (deleted)").unwrap_or(&path).to_owned()
}

#[derive(Clone, Debug, Default)]
pub struct Popup {
    /// The flags for how it looks.
    pub flags: Vec<String>,
}

/// How `asktty popup` is started.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Invocation {
    pub arguments: Vec<String>,
    pub variables: Vec<(String, String)>,
}

impl Popup {
    /// `variables` are those that the place adds.
    pub(super) fn invocation(
        self,
        server: &FormServer,
        via: Via,
        mut variables: Vec<(String, String)>,
    ) -> Invocation {
        for name in PASSED_ON {
            if let Some(value) = variable(name) {
                variables.push((name.to_owned(), value));
            }
        }
        let store = server.store().root().display().to_string();
        variables.push(("ASKTTY_STATE_DIR".to_owned(), store));
        if let Some(path) = trace::path().and_then(Path::to_str) {
            variables.push((trace::VARIABLE.to_owned(), path.to_owned()));
        }
        let mut arguments = vec!["popup".to_owned(), server.id().to_owned()];
        if via != Via::Tmux {
            arguments.push("--outside-tmux".to_owned());
        }
        arguments.extend(self.flags);
        Invocation {
            arguments,
            variables,
        }
    }
}

/// Why a pane's dialog is gone.
#[derive(Debug, Serialize, Deserialize)]
pub enum PopupEnd {
    /// Nothing is to be done about it: the form has ended, or its asker is stopped.
    Nothing,
    /// The form is answered, and nobody waits for that.
    Unawaited,
    /// The person has put the form aside.
    Later,
    /// With its pane, or by a signal.
    Closed,
    Failed(String),
}

impl PopupEnd {
    const FAILED: u8 = 2;
    const ASKER_SUSPENDED: u8 = 4;
    const LATER: u8 = 75;
    const UNAWAITED: u8 = 76;
    /// As after a hang-up.
    const CLOSED: u8 = 129;

    /// What the popup's process exits with.
    pub fn status(visit: &Visit) -> u8 {
        let Visit::Ended(completed) = visit else {
            return Self::LATER;
        };
        if completed.response.outcome == Outcome::Unavailable {
            Self::FAILED
        } else if completed.delivery == Some(Delivery::LeftOpen) {
            Self::CLOSED
        } else if matches!(completed.delivery, Some(Delivery::Unawaited(_))) {
            Self::UNAWAITED
        } else {
            0
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Nothing => "done",
            Self::Unawaited => "unawaited",
            Self::Later => "later",
            Self::Closed => "closed",
            Self::Failed(_) => "failed",
        }
    }

    pub(super) fn of_status(status: ExitStatus) -> Self {
        match status.code().and_then(|code| u8::try_from(code).ok()) {
            Some(0 | Self::ASKER_SUSPENDED) => Self::Nothing,
            Some(Self::UNAWAITED) => Self::Unawaited,
            Some(Self::LATER) => Self::Later,
            Some(Self::CLOSED) | None => Self::Closed,
            Some(_) => Self::Failed(format!("the dialog failed with {status}")),
        }
    }
}
