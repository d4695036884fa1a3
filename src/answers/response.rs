//! A form's result.

use serde::{Deserialize, Serialize};

use super::answer::Answer;
use super::outcome::{Outcome, Via, signal_status};
use crate::form::{Form, Issue, Question, Verdict};

/// The end of a form, before a dialect gives it a shape.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Response {
    pub outcome: Outcome,
    #[serde(default)]
    pub id: Option<String>,
    #[serde(default)]
    pub via: Option<Via>,
    #[serde(default)]
    pub answers: Vec<Answer>,
    #[serde(default)]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revises: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub issues: Vec<Issue>,
    /// Why it is `unavailable` or `aborted`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub signal: Option<i32>,
}

impl Response {
    /// An outcome that carries no answers.
    pub fn bare(outcome: Outcome) -> Self {
        Self {
            outcome,
            id: None,
            via: None,
            answers: Vec::new(),
            note: None,
            revises: None,
            issues: Vec::new(),
            reason: None,
            signal: None,
        }
    }

    pub fn invalid(issues: Vec<Issue>) -> Self {
        Self {
            issues,
            ..Self::bare(Outcome::Invalid)
        }
    }

    pub fn unavailable(reason: impl Into<String>) -> Self {
        Self {
            reason: Some(reason.into()),
            ..Self::bare(Outcome::Unavailable)
        }
    }

    pub fn aborted(signal: Option<i32>) -> Self {
        Self {
            signal,
            ..Self::bare(Outcome::Aborted)
        }
    }

    pub fn exit_status(&self) -> u8 {
        match (self.outcome, self.signal) {
            (Outcome::Aborted, Some(signal)) => signal_status(signal),
            (outcome, _) => outcome.exit_status(),
        }
    }

    /// `None` unless a review has come to one. It is an approval only if that was submitted.
    pub fn verdict(&self, form: &Form) -> Option<Verdict> {
        form.review.as_ref()?;
        match (self.outcome, self.answers.first()?.selected()) {
            (Outcome::Submitted, [option]) => form.verdicts().get(*option).copied(),
            _ => Some(Verdict::RequestChanges),
        }
    }

    /// Whether there is a note on the form, a question, an option or a line.
    pub fn has_notes(&self) -> bool {
        self.note.is_some() || self.answers.iter().any(Answer::has_notes)
    }

    /// Each question with its answer. There are none in an outcome without answers.
    pub fn pairs<'a>(
        &'a self,
        form: &'a Form,
    ) -> impl Iterator<Item = (&'a Question, &'a Answer)> + Clone {
        form.questions.iter().zip(&self.answers)
    }

    /// A copy that may be written to a disk.
    pub fn redacted(&self, form: &Form) -> Self {
        let mut copy = self.clone();
        for (question, answer) in form.questions.iter().zip(&mut copy.answers) {
            if question.secret {
                answer.redact();
            }
        }
        copy
    }
}
