//! One question, and what it takes as an answer.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::header::Header;
use super::issue::Issue;
use super::list_setup::{ListSetup, OptionBatch};
use super::options::Options;
use super::rules::{Format, Rules, ValidationError};
use crate::text::{Markup, repaired};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Single,
    Multi,
    Text,
}

/// The mode of an elicitation that asks only for consent. Its one question has the options Accept and Decline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Confirmation {
    Form,
    Url,
}

impl Confirmation {
    /// The value of the option that gives consent.
    pub const ACCEPT: &str = "accept";
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub id: String,
    pub header: Header,
    pub prompt: String,
    /// Of the prompt.
    pub markup: Markup,
    /// The prompt before it was tidied, where that differs. Some dialects key their answers by it.
    pub given_prompt: Option<String>,
    pub kind: Kind,
    /// One dialect has a kind of its own for a choice with previews, and wants it back.
    pub asked_as_preview: bool,
    pub confirmation: Option<Confirmation>,
    pub options: Options,
    pub list: ListSetup,
    /// Indexes of the options that start out chosen, ascending.
    pub default_options: Vec<usize>,
    pub default_text: Option<String>,
    /// The default is only a place to start, and no advice.
    pub has_plain_default: bool,
    pub placeholder: Option<String>,
    pub allow_text: bool,
    pub required: bool,
    pub secret: bool,
    pub rules: Rules,
    /// It is asked only while all of these are met.
    pub when: Vec<Condition>,
    /// Its text must be that of the question before it.
    pub repeats_previous: bool,
}

impl Question {
    /// The prompt with the line breaks that the person sees.
    pub fn shown_prompt(&self) -> Cow<'_, str> {
        match self.markup {
            Markup::Markdown => repaired(&self.prompt),
            Markup::Verbatim => Cow::from(&self.prompt),
        }
    }

    pub fn prompt_as_given(&self) -> &str {
        self.given_prompt.as_deref().unwrap_or(&self.prompt)
    }

    pub fn can_switch_kind(&self) -> bool {
        self.kind != Kind::Text
            && self.confirmation.is_none()
            && self.rules.format != Some(Format::Boolean)
            && self.rules.min_selected <= Some(1)
    }

    /// Whether the question takes these words as its answer, or as part of it.
    pub fn check_text(&self, text: &str) -> Result<(), ValidationError> {
        if !self.takes_text() {
            return Err(ValidationError::TextRefused);
        }
        if self.secret && text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(ValidationError::Garbled);
        }
        self.rules.check_text(text)
    }

    pub fn takes_text(&self) -> bool {
        self.kind == Kind::Text || self.allow_text
    }

    /// On a question whose two options say yes and no: the one that `y` or `n` stands for.
    pub fn option_for_initial(&self, letter: char) -> Option<usize> {
        if self.options.len() != 2 || !matches!(letter, 'y' | 'Y' | 'n' | 'N') {
            return None;
        }
        let meaning = |index: usize| {
            let choice = self.options.get(index);
            let label = choice.label();
            let first_word = label
                .split(|letter: char| !letter.is_alphanumeric())
                .next()
                .unwrap_or("");
            Format::boolean(first_word).or_else(|| Format::boolean(&choice.value()))
        };
        let meanings = [meaning(0)?, meaning(1)?];
        if meanings[0] == meanings[1] {
            return None;
        }
        meanings
            .iter()
            .position(|is_yes| *is_yes == letter.eq_ignore_ascii_case(&'y'))
    }

    pub fn recommends(&self, index: usize) -> bool {
        let is_advised_default =
            !self.has_plain_default && self.default_options.binary_search(&index).is_ok();
        self.options.get(index).recommended || is_advised_default
    }

    pub fn has_previews(&self) -> bool {
        self.options.has_previews() || self.list.preview.is_some()
    }

    pub fn append(&mut self, batch: OptionBatch) -> Result<(), Issue> {
        let first = self.options.len();
        self.options.append(&batch.options)?;
        self.list.header.extend(batch.header);
        self.list.value_cols = self.list.value_cols.max(batch.value_cols);
        let defaults = batch.defaults.iter().map(|position| first + position);
        self.default_options.extend(defaults);
        Ok(())
    }
}
