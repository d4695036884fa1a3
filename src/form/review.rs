//! What makes a form a review. Its intro is the work, and its one question asks for the verdict.
//!
//! So it is stored, sent and answered as any form is, and line mode can ask it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviewSetup {
    pub kind: WorkKind,
    /// The file that the work was read from.
    pub path: Option<String>,
    /// Reviews of one name in one folder are rounds.
    pub name: Option<String>,
    /// The diff has more unchanged lines than are shown at first.
    #[serde(default)]
    pub has_spare_context: bool,
    pub earlier: Option<Round>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorkKind {
    Markdown,
    Source,
    Diff,
}

/// The work as it was before, and what the person said of it then.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub text: String,
    pub line_notes: Vec<RoundNote>,
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundNote {
    /// Of that round's text, counted from 0.
    pub lines: Range<usize>,
    pub note: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    RequestChanges,
    Approve,
    /// The agent may then edit files without asking.
    ApproveAndAcceptEdits,
}

impl Verdict {
    /// The id of the question that asks for it.
    pub const QUESTION: &str = "verdict";
    /// The first is what Enter takes on a screen that knows no reviews.
    pub const ALL: [Self; 3] = [
        Self::RequestChanges,
        Self::Approve,
        Self::ApproveAndAcceptEdits,
    ];

    /// The value of its option.
    pub fn value(self) -> &'static str {
        match self {
            Self::RequestChanges => "changes_requested",
            Self::Approve => "approved",
            Self::ApproveAndAcceptEdits => "approved_accept_edits",
        }
    }

    pub fn of_value(value: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.value() == value)
    }

    /// The locale's key for its label, among those that are `offered`.
    pub fn label_key(self, offered: &[Self]) -> &'static str {
        match self {
            Self::RequestChanges => "verdict.request_changes",
            Self::Approve if offered.contains(&Self::ApproveAndAcceptEdits) => {
                "verdict.approve_asking"
            }
            Self::Approve => "verdict.approve",
            Self::ApproveAndAcceptEdits => "verdict.approve_edits",
        }
    }
}
