//! An object as it was written, with its keys understood but not yet given a meaning.

use serde_json::Number;

use super::lexer::Token;
use super::mend::visible_text;
use super::report::{Report, join};
use super::vocabulary::{FIELDS, Field, unknown_key_message};
use crate::form::{Choice, Format, Options, quote};

/// No honest object has more keys than this; the rest are read and dropped, to bound memory.
pub(super) const MOST_KEYS: usize = 64;

#[derive(Debug)]
pub(super) enum Content {
    /// A string, number or boolean, as its text.
    Scalar(Token, String),
    Scalars(Vec<String>),
    Options(OptionList),
    Nodes(Vec<Node>),
    /// An object or list where the field takes none.
    WrongType(Token),
}

#[derive(Debug, Default)]
pub(super) struct OptionList {
    pub options: Options,
    /// Where entries were left out, as indexes into `options`, so that paths still match the input.
    pub gaps: Vec<usize>,
    /// Whether an entry was refused, which says enough about a list that ends up empty.
    pub had_errors: bool,
}

impl OptionList {
    /// Adds an option, marked as recommended if its label says so.
    pub fn push(&mut self, mut choice: Choice<'_>) {
        choice.recommended = choice.recommended || choice.label_recommends();
        self.options.push(choice);
    }

    /// The index that an option had in the input.
    pub fn written_index(&self, index: usize) -> usize {
        index + self.gaps.partition_point(|gap| *gap <= index)
    }
}

/// A known key of an object, with its value.
#[derive(Debug)]
pub(super) struct Member {
    pub field: Field,
    /// The key's place among its synonyms. The lower one counts.
    pub rank: usize,
    pub key: String,
    pub content: Content,
}

#[derive(Debug)]
pub(super) struct WrittenKey {
    pub field: Field,
    pub key: String,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub path: String,
    /// The key that it stands under, in an elicitation schema.
    pub name: Option<String>,
    /// Null and blank values are left out. Reading a member removes it.
    pub members: Vec<Member>,
    pub unknown_keys: Vec<String>,
    /// Every known key as written, for `--strict`.
    pub keys: Vec<WrittenKey>,
}

impl Node {
    pub fn has(&self, field: Field) -> bool {
        self.members.iter().any(|member| member.field == field)
    }

    pub fn has_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| self.has(*field))
    }

    /// The first key that was used for a field.
    pub fn key_of(&self, field: Field) -> Option<&str> {
        let written = self.keys.iter().find(|written| written.field == field)?;
        Some(&written.key)
    }

    /// The path of a field, under the key that was used for it, or else its usual one.
    pub fn path_of(&self, field: Field) -> String {
        join(&self.path, self.key_of(field).unwrap_or(field.usual_key()))
    }

    /// Removes a field's best synonym, and returns its path and content. Of a repeated key, the last counts.
    pub fn take(&mut self, field: Field) -> Option<(String, Content)> {
        let last_first = self.members.iter().enumerate().rev();
        let synonyms = last_first.filter(|(_, member)| member.field == field);
        let (index, _) = synonyms.min_by_key(|(_, member)| member.rank)?;
        let member = self.members.remove(index);
        Some((join(&self.path, &member.key), member.content))
    }

    pub fn take_nodes(&mut self, field: Field) -> Option<Vec<Self>> {
        match self.take(field)? {
            (_, Content::Nodes(nodes)) => Some(nodes),
            _ => None,
        }
    }

    /// Reads a scalar field, or reports what was found and what is wanted.
    pub fn take_scalar<T>(
        &mut self,
        field: Field,
        wanted: &str,
        report: &mut Report,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let (path, content) = self.take(field)?;
        let found = match &content {
            Content::Scalar(token, text) => match parse(text) {
                Some(value) => return Some(value),
                None if *token == Token::String => quote(text),
                None => text.clone(),
            },
            Content::WrongType(token) => token.name().to_owned(),
            _ => Token::List.name().to_owned(),
        };
        report.error(
            path,
            "wrong_type",
            format!("found {found}, wanted {wanted}"),
        );
        None
    }

    /// A string exactly as it was written.
    pub fn take_string(&mut self, field: Field, report: &mut Report) -> Option<String> {
        self.take_scalar(field, "a string", report, |text| Some(text.to_owned()))
    }

    /// Text for the screen.
    pub fn take_text(&mut self, field: Field, report: &mut Report) -> Option<String> {
        visible_text(&self.take_string(field, report)?)
    }

    pub fn take_flag(&mut self, field: Field, report: &mut Report) -> Option<bool> {
        self.take_scalar(field, "true or false", report, parse_flag)
    }

    pub fn take_count(&mut self, field: Field, report: &mut Report) -> Option<usize> {
        let count = self.take_scalar(
            field,
            "a whole number from 0 up",
            report,
            parse_whole_number,
        )?;
        Some(count as usize)
    }

    pub fn take_number(&mut self, field: Field, report: &mut Report) -> Option<Number> {
        self.take_scalar(field, "a number", report, |text| {
            Format::Number.number(text)
        })
    }

    /// Warns of everything in the object that nothing has read.
    pub fn warn_of_leftovers(&mut self, report: &mut Report) {
        for key in &self.unknown_keys {
            let message = unknown_key_message(FIELDS, key);
            report.warn(join(&self.path, key), "unknown_key", message);
        }
        for member in self.members.drain(..) {
            let message = "ignored: it has no meaning here, or another key already says the same";
            report.warn(join(&self.path, &member.key), "ignored_key", message);
        }
    }
}

pub(super) fn parse_flag(text: &str) -> Option<bool> {
    match text.trim() {
        "1" => Some(true),
        "0" => Some(false),
        word => Format::boolean(word),
    }
}

/// Takes `3.0` and `1e3` too.
pub(super) fn parse_whole_number(text: &str) -> Option<u64> {
    let text = text.trim();
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let number: f64 = text.parse().ok()?;
    let is_whole = number >= 0.0 && number.fract() == 0.0;
    is_whole.then_some(number as u64)
}
