//! The checks that look at more than one answer, or at who asks.

use super::{Answer, Audience, Form, Question, ValidationError};

/// An answer that its question refuses.
#[derive(Clone, Debug)]
pub struct InvalidAnswer {
    /// The question's position in the form.
    pub question: usize,
    pub error: ValidationError,
}

impl Form {
    /// Whether the person sees a single question. Typing a text a second time is part of that question.
    pub fn is_one_question(&self) -> bool {
        match &self.questions[..] {
            [_] => true,
            [_, second] => second.repeats_previous,
            _ => false,
        }
    }

    /// Whether the form can't be submitted while this question applies and is blank.
    pub fn insists_on(&self, question: &Question) -> bool {
        self.audience == Audience::Script && question.required
    }

    /// For answers that have each passed `Question::check`.
    pub fn check_together(&self, answers: &[Answer]) -> Result<(), InvalidAnswer> {
        for (question, pair) in (1..).zip(answers.windows(2)) {
            if self.questions[question].repeats_previous && pair[0].text != pair[1].text {
                let error = ValidationError::Differs;
                return Err(InvalidAnswer { question, error });
            }
        }
        for (question, answer) in answers.iter().enumerate() {
            if self.insists_on(&self.questions[question]) && !answer.answered && !answer.skipped {
                let error = ValidationError::Blank;
                return Err(InvalidAnswer { question, error });
            }
        }
        Ok(())
    }
}
