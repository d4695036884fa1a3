//! Why a link is down, in words that say what to do about it.

use std::io;
use std::process::ExitStatus;

use super::target::RemoteTarget;
use super::untrusted::short_line;
use crate::config::Locale;

/// What ssh, its server and sudo say when a login is refused, or they would have had to ask.
const REFUSALS: [&str; 8] = [
    "Permission denied (",
    "Too many authentication failures",
    "Authentication failed",
    "No supported authentication methods",
    "Password change required",
    "Host key verification failed",
    "a terminal is required",
    "no tty present",
];
const DETAIL_COLS: usize = 160;

/// Each text is one clean line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    NeedsLogin(String),
    NotFound(String),
    /// It has no `relay`.
    TooOld,
    /// With its release.
    OtherVersion(String),
    Nonsense(String),
    Silent,
    Closed(String),
}

/// The last line of a command's output that isn't blank, made safe to show.
pub fn last_words(output: &str) -> Option<String> {
    let line = output.lines().rfind(|line| !line.trim().is_empty())?;
    Some(short_line(line, DETAIL_COLS))
}

impl Failure {
    pub(super) fn nonsense(problem: impl ToString) -> Self {
        Self::Nonsense(short_line(&problem.to_string(), DETAIL_COLS))
    }

    pub(super) fn closed(error: &io::Error) -> Self {
        Self::Closed(error.to_string())
    }

    /// `None` if the command has just hung up, and its own words have to tell why.
    pub(super) fn of_reading(error: &io::Error) -> Option<Self> {
        match error.kind() {
            io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => Some(Self::Silent),
            io::ErrorKind::InvalidData => Some(Self::nonsense(error)),
            _ => None,
        }
    }

    /// For a command that has ended, by the last of its stderr.
    pub(super) fn of_exit(status: Option<ExitStatus>, stderr: &str, has_greeted: bool) -> Self {
        let detail = match (last_words(stderr), status) {
            (Some(words), _) => words,
            (None, Some(status)) => status.to_string(),
            (None, None) => "EOF".to_owned(),
        };
        let is_refusal = |line: &&str| REFUSALS.iter().any(|words| line.contains(words));
        if has_greeted {
            Self::Closed(detail)
        } else if stderr.contains("unrecognized subcommand 'relay'") {
            Self::TooOld
        } else if matches!(status.and_then(|status| status.code()), Some(126 | 127)) {
            Self::NotFound(detail)
        } else if let Some(refusal) = stderr.lines().rfind(is_refusal) {
            Self::NeedsLogin(short_line(refusal, DETAIL_COLS))
        } else {
            Self::Closed(detail)
        }
    }

    pub fn needs_login(&self) -> bool {
        matches!(self, Self::NeedsLogin(_))
    }

    pub fn words(&self, target: &RemoteTarget, locale: &Locale) -> String {
        let is_ssh = matches!(target, RemoteTarget::Ssh(_));
        let (key, detail) = match self {
            Self::NeedsLogin(detail) => return detail.clone(),
            Self::NotFound(detail) if is_ssh => ("link.not_installed", detail.as_str()),
            Self::NotFound(detail) => ("link.not_found", detail.as_str()),
            Self::TooOld => ("link.too_old", ""),
            Self::OtherVersion(release) => ("link.other_version", release.as_str()),
            Self::Nonsense(detail) => ("link.nonsense", detail.as_str()),
            Self::Silent => ("link.silent", ""),
            Self::Closed(detail) => ("link.closed", detail.as_str()),
        };
        locale.fill(key, &[("detail", &detail), ("host", &target.name())])
    }
}
