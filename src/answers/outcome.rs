//! How a form ended, and by which way.

use serde::{Deserialize, Serialize};

/// How a form ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Submitted, with every required question answered.
    Submitted,
    /// Submitted, with a required question left blank.
    NeedsDiscussion,
    /// The person wants their notes addressed first.
    Elaborate,
    /// The form or the usage was bad, and nobody was asked.
    Invalid,
    /// There was nowhere to ask.
    Unavailable,
    /// The form is still open.
    Pending,
    /// The deadline passed.
    TimedOut,
    /// The person declined.
    Cancelled,
    /// A signal, a lost terminal, or the host withdrew the question.
    Aborted,
}

/// What the person wants done with the answers that they send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Submit,
    Elaborate,
}

impl Intent {
    /// `None` for an outcome that comes without answers.
    pub fn behind(outcome: Outcome) -> Option<Self> {
        if outcome == Outcome::Elaborate {
            return Some(Self::Elaborate);
        }
        outcome.has_answers().then_some(Self::Submit)
    }
}

impl Outcome {
    pub(crate) fn has_answers(self) -> bool {
        matches!(
            self,
            Self::Submitted | Self::NeedsDiscussion | Self::Elaborate
        )
    }

    /// A signal may give `Aborted` another: see `Response::exit_status`.
    pub(crate) fn exit_status(self) -> u8 {
        match self {
            Self::Submitted => 0,
            Self::NeedsDiscussion | Self::Elaborate => 1,
            Self::Invalid => 2,
            Self::Unavailable => 3,
            Self::Pending => 4,
            Self::TimedOut => 124,
            Self::Cancelled => 130,
            Self::Aborted => signal_status(libc::SIGTERM),
        }
    }

    /// The name that it has in a result.
    pub(crate) fn name(self) -> String {
        let name = serde_json::json!(self);
        name.as_str().unwrap_or_default().to_owned()
    }
}

/// Where an answer came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Via {
    #[default]
    Tty,
    Plain,
    Tmux,
    /// A pane outside tmux.
    Pane,
    Inbox,
    Channel,
    Host,
    /// Nobody was asked: the answers were given ahead.
    Caller,
}

/// As a shell reports a process that this signal has ended.
pub fn signal_status(signal: i32) -> u8 {
    u8::try_from(signal + 128).unwrap_or(143)
}
