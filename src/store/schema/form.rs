//! `form.json`: a native form, as short as says it all. Options go straight from their arena and back into one.

use std::borrow::Cow;
use std::{fmt, io};

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::version::damaged;
use crate::form::{
    Audience, Choice, Condition, Confirmation, Form, Header, Kind, ListSetup, Options, Question,
    Recipient, ReviewSetup, Rules, Verdict, WrittenConditions,
};
use crate::text::Markup;

const FILE: &str = "form.json";

#[derive(Serialize, Deserialize)]
pub struct StoredForm<'a> {
    title: Option<Cow<'a, str>>,
    intro: Option<Cow<'a, str>>,
    timeout_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    for_script: bool,
    questions: Vec<StoredQuestion<'a>>,
    /// Only for a screen. A form that is asked again from the disk has another asker.
    #[serde(skip_serializing_if = "Option::is_none")]
    recipient: Option<StoredRecipient>,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Cow<'a, ReviewSetup>>,
}

#[derive(Serialize, Deserialize)]
struct StoredRecipient(#[serde(with = "RecipientName")] Recipient);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Recipient", rename_all = "snake_case")]
enum RecipientName {
    Caller,
    Program(String),
    Terminal,
    Agent(String),
    WithheldFrom(String),
}

#[derive(Serialize, Deserialize)]
struct StoredQuestion<'a> {
    id: Cow<'a, str>,
    header: Cow<'a, str>,
    prompt: Cow<'a, str>,
    /// The prompt is not Markdown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    verbatim: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt_as_given: Option<Cow<'a, str>>,
    kind: StoredKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    confirmation_mode: Option<Confirmation>,
    options: StoredOptions<'a>,
    #[serde(default, skip_serializing_if = "ListSetup::is_plain")]
    list: Cow<'a, ListSetup>,
    default: Option<StoredDefault<'a>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    plain_default: bool,
    placeholder: Option<Cow<'a, str>>,
    allow_text: bool,
    required: bool,
    secret: bool,
    #[serde(flatten)]
    rules: Cow<'a, Rules>,
    #[serde(default, skip_serializing_if = "WrittenConditions::is_empty")]
    when: WrittenConditions<'a>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    repeats_previous: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredKind {
    Single,
    Multi,
    Text,
    /// A single that was asked as a choice with previews.
    Preview,
}

/// A text, or the values of options.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredDefault<'a> {
    One(Cow<'a, str>),
    Many(Vec<Cow<'a, str>>),
}

struct StoredOptions<'a>(Cow<'a, Options>);

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredOption<'a> {
    Label(#[serde(borrow)] Cow<'a, str>),
    Detailed {
        label: Cow<'a, str>,
        #[serde(default, skip_serializing_if = "str::is_empty")]
        value: Cow<'a, str>,
        #[serde(default, skip_serializing_if = "str::is_empty")]
        description: Cow<'a, str>,
        #[serde(default, skip_serializing_if = "str::is_empty")]
        preview: Cow<'a, str>,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        recommended: bool,
    },
}

impl<'a> StoredForm<'a> {
    /// For a screen in another process, which offers a secret's default as the asker would.
    pub fn with_secrets(form: &'a Form) -> Self {
        let questions = form.questions.iter();
        Self {
            title: form.title.as_deref().map(Cow::from),
            intro: form.intro.as_deref().map(Cow::from),
            timeout_ms: form.timeout_ms,
            for_script: form.audience == Audience::Script,
            recipient: Some(StoredRecipient(form.recipient.clone())),
            review: form.review.as_deref().map(Cow::Borrowed),
            questions: questions
                .map(|question| StoredQuestion::new(form, question))
                .collect(),
        }
    }

    pub fn without_secrets(form: &'a Form) -> Self {
        let mut stored = Self::with_secrets(form);
        stored.recipient = None;
        for question in &mut stored.questions {
            if question.secret && question.kind == StoredKind::Text {
                question.default = None;
            }
        }
        stored
    }

    pub fn parse(bytes: &[u8]) -> io::Result<Form> {
        let stored: StoredForm<'_> =
            serde_json::from_slice(bytes).map_err(|error| damaged(FILE, error))?;
        if stored.questions.is_empty() {
            return Err(damaged(FILE, "it has no question"));
        }
        let mut questions = Vec::new();
        for stored in stored.questions {
            let question = stored.into_question(&questions)?;
            questions.push(question);
        }
        let mut form = Form {
            title: stored.title.map(Cow::into_owned),
            intro: stored.intro.map(Cow::into_owned),
            timeout_ms: stored.timeout_ms,
            recipient: stored
                .recipient
                .map_or(Recipient::Caller, |stored| stored.0),
            questions,
            review: stored.review.map(|review| Box::new(review.into_owned())),
            ..Form::default()
        };
        if form.review.is_some() && !asks_for_verdict(&form) {
            return Err(damaged(FILE, "its review asks for no verdict"));
        }
        if stored.for_script {
            form.make_for_script();
        }
        Ok(form)
    }
}

fn asks_for_verdict(form: &Form) -> bool {
    let [question] = &form.questions[..] else {
        return false;
    };
    form.intro.is_some()
        && question.kind == Kind::Single
        && (2..=Verdict::ALL.len()).contains(&question.options.len())
        && form.verdicts().len() == question.options.len()
}

impl<'a> StoredQuestion<'a> {
    fn new(form: &'a Form, question: &'a Question) -> Self {
        let kind = match question.kind {
            Kind::Single if question.asked_as_preview => StoredKind::Preview,
            Kind::Single => StoredKind::Single,
            Kind::Multi => StoredKind::Multi,
            Kind::Text => StoredKind::Text,
        };
        Self {
            id: Cow::from(&question.id),
            header: Cow::from(question.header.as_str()),
            prompt: Cow::from(&question.prompt),
            verbatim: question.markup == Markup::Verbatim,
            prompt_as_given: question.given_prompt.as_deref().map(Cow::from),
            kind,
            confirmation_mode: question.confirmation,
            options: StoredOptions(Cow::Borrowed(&question.options)),
            list: Cow::Borrowed(&question.list),
            default: StoredDefault::of(question),
            plain_default: question.has_plain_default && !question.default_options.is_empty(),
            placeholder: question.placeholder.as_deref().map(Cow::from),
            allow_text: question.allow_text,
            required: question.required,
            secret: question.secret,
            rules: Cow::Borrowed(&question.rules),
            when: form.written_conditions(&question.when),
            repeats_previous: question.repeats_previous,
        }
    }

    fn into_question(self, earlier: &[Question]) -> io::Result<Question> {
        let kind = match self.kind {
            StoredKind::Single | StoredKind::Preview => Kind::Single,
            StoredKind::Multi => Kind::Multi,
            StoredKind::Text => Kind::Text,
        };
        let markup = if self.verbatim {
            Markup::Verbatim
        } else {
            Markup::Markdown
        };
        let mut question = Question {
            id: self.id.into_owned(),
            header: Header::as_written(self.header.into_owned(), earlier.len() + 1),
            prompt: self.prompt.into_owned(),
            markup,
            given_prompt: self.prompt_as_given.map(Cow::into_owned),
            kind,
            asked_as_preview: self.kind == StoredKind::Preview,
            confirmation: self.confirmation_mode,
            options: self.options.0.into_owned(),
            list: self.list.into_owned(),
            has_plain_default: self.plain_default,
            placeholder: self.placeholder.map(Cow::into_owned),
            allow_text: self.allow_text,
            required: self.required,
            secret: self.secret,
            rules: self.rules.into_owned(),
            when: read_conditions(self.when, earlier)?,
            repeats_previous: self.repeats_previous,
            ..Question::default()
        };
        match self.default {
            Some(StoredDefault::One(text)) if kind == Kind::Text => {
                question.default_text = Some(text.into_owned());
            }
            Some(default) => question.default_options = default.indexes_in(&question.options)?,
            None => {}
        }
        Ok(question)
    }
}

fn read_conditions(
    when: WrittenConditions<'_>,
    earlier: &[Question],
) -> io::Result<Vec<Condition>> {
    let mut conditions = Vec::new();
    for (id, values) in when {
        let question = earlier.iter().position(|question| question.id == id);
        let question =
            question.ok_or_else(|| damaged(FILE, "a `when` names no earlier question"))?;
        let options = indexes_of(&values, &earlier[question].options)
            .ok_or_else(|| damaged(FILE, "a `when` names no option"))?;
        conditions.push(Condition { question, options });
    }
    conditions.sort_by_key(|condition| condition.question);
    Ok(conditions)
}

/// Ascending. `None` if a value is no option's.
fn indexes_of(values: &[Cow<'_, str>], options: &Options) -> Option<Vec<usize>> {
    let values: Vec<&str> = values.iter().map(Cow::as_ref).collect();
    let found: Option<Vec<usize>> = options.find_values(&values).into_iter().collect();
    let mut indexes = found?;
    indexes.sort_unstable();
    indexes.dedup();
    Some(indexes)
}

impl<'a> StoredDefault<'a> {
    fn of(question: &'a Question) -> Option<Self> {
        let value = |index: &usize| question.options.get(*index).value();
        let chosen = &question.default_options;
        match question.kind {
            Kind::Text => Some(Self::One(Cow::from(question.default_text.as_ref()?))),
            Kind::Single => Some(Self::One(value(chosen.first()?))),
            Kind::Multi if chosen.is_empty() => None,
            Kind::Multi => Some(Self::Many(chosen.iter().map(value).collect())),
        }
    }

    fn indexes_in(&self, options: &Options) -> io::Result<Vec<usize>> {
        let values = match self {
            Self::One(value) => std::slice::from_ref(value),
            Self::Many(values) => values,
        };
        indexes_of(values, options).ok_or_else(|| damaged(FILE, "a default names no option"))
    }
}

impl<'a> StoredOption<'a> {
    fn new(choice: Choice<'a>) -> Self {
        let label = String::from_utf8_lossy(choice.label);
        // Given to `ask`, a bare label in braces would be taken for an object.
        if choice == Choice::labelled(choice.label) && !label.starts_with('{') {
            return Self::Label(label);
        }
        Self::Detailed {
            label,
            value: String::from_utf8_lossy(choice.value),
            description: String::from_utf8_lossy(choice.description),
            preview: String::from_utf8_lossy(choice.preview),
            recommended: choice.recommended,
        }
    }

    fn choice(&self) -> Choice<'_> {
        match self {
            Self::Label(label) => Choice::labelled(label.as_bytes()),
            Self::Detailed {
                label,
                value,
                description,
                preview,
                recommended,
            } => Choice {
                label: label.as_bytes(),
                value: value.as_bytes(),
                description: description.as_bytes(),
                preview: preview.as_bytes(),
                recommended: *recommended,
            },
        }
    }
}

impl Serialize for StoredOptions<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(StoredOption::new))
    }
}

impl<'de> Deserialize<'de> for StoredOptions<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let options = deserializer.deserialize_seq(OptionsVisitor)?;
        Ok(Self(Cow::Owned(options)))
    }
}

struct OptionsVisitor;

impl<'de> Visitor<'de> for OptionsVisitor {
    type Value = Options;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a list of options")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Options, A::Error> {
        let mut options = Options::default();
        while let Some(option) = list.next_element::<StoredOption<'de>>()? {
            options.push(option.choice());
        }
        Ok(options)
    }
}
