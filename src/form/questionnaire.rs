//! A form as a whole: its questions, and who reads the answers.

use std::borrow::Cow;

use super::condition::{Condition, WrittenConditions};
use super::question::Question;
use super::recipient::Recipient;
use super::review::{ReviewSetup, Verdict, WorkKind};
use crate::text::Markup;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    pub title: Option<String>,
    pub intro: Option<String>,
    /// `Some(0)` asks for no deadline, whatever the settings say.
    pub timeout_ms: Option<u64>,
    pub questions: Vec<Question>,
    pub recipient: Recipient,
    pub audience: Audience,
    pub review: Option<Box<ReviewSetup>>,
}

/// Who reads the answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    #[default]
    Model,
    /// It can't discuss, so it takes only a full answer.
    Script,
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
        (self.audience == Audience::Script || self.review.is_some()) && question.required
    }

    /// Those that a review offers, in the order of its options.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let options = self
            .questions
            .iter()
            .flat_map(|question| question.options.iter());
        options
            .map_while(|choice| Verdict::of_value(&choice.value()))
            .collect()
    }

    pub fn intro_markup(&self) -> Markup {
        match &self.review {
            Some(review) if review.kind != WorkKind::Markdown => Markup::Verbatim,
            _ => Markup::Markdown,
        }
    }

    /// A script's title is as literal as its question.
    pub fn title_markup(&self) -> Markup {
        let first = self.questions.first();
        first.map_or(Markup::Markdown, |question| question.markup)
    }

    pub fn has_secret(&self) -> bool {
        self.questions.iter().any(|question| question.secret)
    }

    /// Naming an asker may start a process, so `recipient` is called only if there is a secret.
    pub fn send_secrets_to(&mut self, recipient: impl FnOnce() -> Recipient) {
        if self.has_secret() {
            self.recipient = recipient();
        }
    }

    pub fn make_for_script(&mut self) {
        self.audience = Audience::Script;
        for question in &mut self.questions {
            question.has_plain_default = true;
        }
    }

    /// One line that names the form in lists and notifications.
    pub fn caption(&self) -> String {
        let text = match (&self.title, self.questions.first()) {
            (Some(title), _) => Cow::from(title),
            (None, Some(first)) => first.shown_prompt(),
            (None, None) => Cow::default(),
        };
        let line = crate::text::one_line(&crate::text::clean_head(&text, 120));
        crate::text::fit(&line, 120).to_owned()
    }

    pub fn has_follow_ups(&self) -> bool {
        let mut questions = self.questions.iter();
        questions.any(|question| !question.when.is_empty())
    }

    /// The positions of the questions that apply, ascending. `is_chosen` takes a question's position and an option's index.
    ///
    /// What is chosen in a question that doesn't apply is only a draft, and meets no condition.
    pub fn applying(&self, is_chosen: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let mut applying = Vec::with_capacity(self.questions.len());
        for (position, question) in self.questions.iter().enumerate() {
            let is_met = |condition: &Condition| {
                let mut options = condition.options.iter();
                applying.binary_search(&condition.question).is_ok()
                    && options.any(|option| is_chosen(condition.question, *option))
            };
            if question.when.iter().all(is_met) {
                applying.push(position);
            }
        }
        applying
    }

    pub fn written_conditions(&self, conditions: &[Condition]) -> WrittenConditions<'_> {
        let mut written = WrittenConditions::new();
        for condition in conditions {
            let earlier = &self.questions[condition.question];
            let options = condition.options.iter();
            let values = options.map(|index| earlier.options.get(*index).value());
            written.insert(Cow::from(&earlier.id), values.collect());
        }
        written
    }
}
