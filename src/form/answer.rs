//! What comes back: answers, the check that they fit, and the outcome.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Form, Format, Issue, Kind, Question, ValidationError};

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

impl Outcome {
    pub(crate) fn has_answers(self) -> bool {
        matches!(
            self,
            Self::Submitted | Self::NeedsDiscussion | Self::Elaborate
        )
    }

    pub(crate) fn name(self) -> String {
        serde_json::to_value(self)
            .ok()
            .and_then(|name| name.as_str().map(str::to_owned))
            .unwrap_or_default()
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
    Inbox,
    Channel,
    Host,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answer {
    pub kind: Kind,
    /// True with nothing selected and no text means "none of these".
    pub answered: bool,
    /// Ascending.
    pub selected: Vec<usize>,
    pub text: Option<String>,
    /// The text was a secret, and this copy came from the disk.
    pub redacted: bool,
    /// It is the form's default, which the person never settled on.
    pub defaulted: bool,
    pub note: Option<String>,
    pub option_notes: BTreeMap<usize, String>,
}

impl Answer {
    pub fn has_notes(&self) -> bool {
        self.note.is_some() || !self.option_notes.is_empty()
    }

    /// The labels chosen, then the text typed.
    pub fn words(&self, question: &Question) -> Vec<String> {
        self.selected
            .iter()
            .map(|index| question.options.get(*index).label())
            .chain(self.text.clone())
            .collect()
    }

    /// The answer with its JSON type, where the question's format has one other than string.
    pub fn typed_value(&self, question: &Question) -> Option<Value> {
        let format = question
            .rules
            .format
            .filter(|format| question.rules.is_numeric() || *format == Format::Boolean)?;
        let typed = |text: &str| match format {
            Format::Boolean => Format::boolean(text).map_or(Value::Null, Value::from),
            _ => format.number(text).map_or(Value::Null, Value::from),
        };
        let chosen = self
            .selected
            .iter()
            .map(|index| typed(&question.options.get(*index).value()));
        let mut values = chosen.chain(self.text.as_deref().map(typed));
        Some(if self.kind == Kind::Multi {
            values.collect()
        } else {
            values.next().unwrap_or(Value::Null)
        })
    }
}

impl Question {
    /// The one check that an answer fits, whoever gave it. A blank always fits.
    pub fn check(
        &self,
        kind: Kind,
        selected: usize,
        text: Option<&str>,
        answered: bool,
    ) -> Result<(), ValidationError> {
        if (kind == Kind::Text) != (self.kind == Kind::Text) {
            return Err(ValidationError::WrongKind);
        }
        if text.is_some() && !self.takes_text() {
            return Err(ValidationError::TextRefused);
        }
        text.map_or(Ok(()), |text| self.rules.check_text(text))?;
        match kind {
            Kind::Single if selected > 1 => Err(ValidationError::TooMany(1)),
            Kind::Text => Ok(()),
            // Words of one's own may stand in for too few ticks, as they may for any choice.
            _ => match self.rules.check_count(selected) {
                Err(ValidationError::TooFew(_)) if !answered || text.is_some() => Ok(()),
                checked => checked,
            },
        }
    }
}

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
        let (answers, issues) = (Vec::new(), Vec::new());
        Self {
            outcome,
            id: None,
            via: None,
            answers,
            note: None,
            revises: None,
            issues,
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

    /// Answers that have passed `Question::check`, one per question.
    pub fn answered(
        form: &Form,
        answers: Vec<Answer>,
        note: Option<String>,
        elaborate: bool,
    ) -> Self {
        let complete = form
            .questions
            .iter()
            .zip(&answers)
            .all(|(question, answer)| answer.answered || !question.required);
        let outcome = match (elaborate, complete) {
            (true, _) => Outcome::Elaborate,
            (false, true) => Outcome::Submitted,
            (false, false) => Outcome::NeedsDiscussion,
        };
        Self {
            answers,
            note,
            ..Self::bare(outcome)
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self.outcome {
            Outcome::Submitted => 0,
            Outcome::NeedsDiscussion | Outcome::Elaborate => 1,
            Outcome::Invalid => 2,
            Outcome::Unavailable => 3,
            Outcome::Pending => 4,
            Outcome::TimedOut => 124,
            Outcome::Cancelled => 130,
            Outcome::Aborted => self
                .signal
                .and_then(|signal| u8::try_from(signal + 128).ok())
                .unwrap_or(143),
        }
    }

    pub fn pairs<'a>(
        &'a self,
        form: &'a Form,
    ) -> impl Iterator<Item = (&'a Question, &'a Answer)> + Clone {
        form.questions.iter().zip(&self.answers)
    }

    /// A copy that may be written to a disk.
    pub fn redacted(&self, form: &Form) -> Self {
        let mut copy = self.clone();
        for (_, answer) in form
            .questions
            .iter()
            .zip(&mut copy.answers)
            .filter(|(question, _)| question.secret)
        {
            answer.redacted |= answer.text.take().is_some();
        }
        copy
    }
}
