//! Forms built in code. They become JSON, so that one reader checks every form.

use std::time::Duration;

use serde_json::{Value, json};

use super::form::{Form, InvalidForm};
use crate::form::Audience;

/// Builds a [`Form`] in code, and checks it as [`Form::read`] checks JSON.
///
/// ```
/// use asktty::{Choice, Form, Format, Question};
///
/// let dhcp = Choice::new("Automatically").value("dhcp");
/// let fixed = Choice::new("By hand").value("static");
/// let form = Form::builder()
///     .title("Network")
///     .question(Question::single("mode", "How does it get its address?", [dhcp, fixed]))
///     .question(Question::text("address", "Which address?").format(Format::Cidr).when("mode", ["static"]))
///     .build();
/// assert!(form.is_ok());
///
/// let stray = Question::single("mode", "Which?", ["dhcp", "static"]).default_value("pppoe");
/// let invalid = Form::builder().question(stray).build().unwrap_err();
/// assert_eq!(invalid.issues()[0].path, "questions[0].default");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct FormBuilder {
    fields: Value,
    questions: Vec<Value>,
    audience: Audience,
}

impl Form {
    /// Starts a form that has no questions yet.
    pub fn builder() -> FormBuilder {
        FormBuilder {
            fields: json!({}),
            questions: Vec::new(),
            audience: Audience::Model,
        }
    }
}

impl FormBuilder {
    /// Markdown above the tabs.
    pub fn title(mut self, title: &str) -> Self {
        self.fields["title"] = title.into();
        self
    }

    /// Markdown above the first prompt.
    pub fn intro(mut self, intro: &str) -> Self {
        self.fields["intro"] = intro.into();
        self
    }

    /// Ends the form as timed out after this long, but never within ten seconds of a key. Zero means never.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        let milliseconds = timeout.as_nanos().div_ceil(1_000_000);
        self.fields["timeout_ms"] = u64::try_from(milliseconds).unwrap_or(u64::MAX).into();
        self
    }

    /// Makes it a form for a caller that can't discuss. See [`Form::read_for_script`].
    pub fn for_script(mut self) -> Self {
        self.audience = Audience::Script;
        self
    }

    /// Adds a question, as the next tab.
    pub fn question(mut self, question: Question) -> Self {
        self.questions.push(question.0);
        self
    }

    /// Checks the form. An issue's path is the one that it would have in JSON.
    pub fn build(mut self) -> Result<Form, InvalidForm> {
        self.fields["questions"] = self.questions.into();
        Form::read_for(self.fields.to_string().as_bytes(), self.audience)
    }
}

/// A question for a [`FormBuilder`]. Its `id` finds its answer, and its `prompt` is Markdown.
#[derive(Clone, Debug)]
#[must_use]
pub struct Question(Value);

fn list_of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    let texts = texts.into_iter();
    texts.map(|text| Value::from(text.as_ref())).collect()
}

impl Question {
    /// Asks for text.
    pub fn text(id: &str, prompt: &str) -> Self {
        Self(json!({"id": id, "prompt": prompt, "kind": "text"}))
    }

    /// Asks for one of the options, which are labels or [`Choice`]s.
    pub fn single(
        id: &str,
        prompt: &str,
        options: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Self {
        let options: Value = options.into_iter().map(|option| option.into().0).collect();
        Self::text(id, prompt)
            .with("kind", "single")
            .with("options", options)
    }

    /// Asks for any number of the options.
    pub fn multi(
        id: &str,
        prompt: &str,
        options: impl IntoIterator<Item = impl Into<Choice>>,
    ) -> Self {
        Self::single(id, prompt, options).with("kind", "multi")
    }

    fn with(mut self, field: &str, value: impl Into<Value>) -> Self {
        self.0[field] = value.into();
        self
    }

    /// The name of its tab.
    pub fn header(self, header: &str) -> Self {
        self.with("header", header)
    }

    /// Shown in the empty editor.
    pub fn placeholder(self, placeholder: &str) -> Self {
        self.with("placeholder", placeholder)
    }

    /// The text, or the value of the option, that it starts with. The person still has to submit.
    pub fn default_value(self, value: &str) -> Self {
        self.with("default", value)
    }

    /// The values of the options that start out ticked.
    pub fn default_values(self, values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.with("default", list_of(values))
    }

    /// Whether a blank keeps the outcome from being submitted. It does unless this says otherwise.
    pub fn required(self, is_required: bool) -> Self {
        self.with("required", is_required)
    }

    /// Whether a choice has a row for the person's own words.
    pub fn allow_text(self, is_allowed: bool) -> Self {
        self.with("allow_text", is_allowed)
    }

    /// Whether the text is masked, and left out of the summary.
    pub fn secret(self, is_secret: bool) -> Self {
        self.with("secret", is_secret)
    }

    /// Whether the text may have several lines. It may unless this says otherwise.
    pub fn multiline(self, is_multiline: bool) -> Self {
        self.with("multiline", is_multiline)
    }

    /// What the text must be.
    pub fn format(self, format: Format) -> Self {
        self.with("format", format.name())
    }

    /// A regular expression that the text must match somewhere.
    /// One that can't be compiled is only shown as a hint, and is among [`Form::warnings`].
    pub fn pattern(self, pattern: &str) -> Self {
        self.with("pattern", pattern)
    }

    /// The least number that it takes.
    pub fn minimum(self, least: impl Into<f64>) -> Self {
        // As text, a NaN reaches the reader and is refused. As a JSON number, it would be null.
        self.with("minimum", least.into().to_string())
    }

    /// The greatest number that it takes.
    pub fn maximum(self, most: impl Into<f64>) -> Self {
        self.with("maximum", most.into().to_string())
    }

    /// The fewest characters that it takes.
    pub fn min_length(self, least: usize) -> Self {
        self.with("min_length", least)
    }

    /// The most characters that it takes.
    pub fn max_length(self, most: usize) -> Self {
        self.with("max_length", most)
    }

    /// The fewest ticks that it takes.
    pub fn min_selected(self, least: usize) -> Self {
        self.with("min_selected", least)
    }

    /// The most ticks that it takes.
    pub fn max_selected(self, most: usize) -> Self {
        self.with("max_selected", most)
    }

    /// Asks it only if one of these values is chosen in the earlier question `id`.
    /// After calls for several questions, all of them must be met.
    pub fn when(mut self, id: &str, values: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0["when"][id] = list_of(values);
        self
    }
}

/// An option of a [`Question`], where a label alone won't do.
#[derive(Clone, Debug)]
#[must_use]
pub struct Choice(Value);

impl Choice {
    /// The label is plain text.
    pub fn new(label: &str) -> Self {
        Self(json!({"label": label}))
    }

    /// What the answer holds in place of the label.
    pub fn value(mut self, value: &str) -> Self {
        self.0["value"] = value.into();
        self
    }

    /// Text under the label.
    pub fn description(mut self, description: &str) -> Self {
        self.0["description"] = description.into();
        self
    }

    /// Markdown that is shown while the option has the focus.
    pub fn preview(mut self, preview: &str) -> Self {
        self.0["preview"] = preview.into();
        self
    }

    /// Marks the option, and never selects it.
    pub fn recommended(mut self, is_recommended: bool) -> Self {
        self.0["recommended"] = is_recommended.into();
        self
    }
}

impl<Label: AsRef<str>> From<Label> for Choice {
    fn from(label: Label) -> Self {
        Self::new(label.as_ref())
    }
}

/// What the text of a [`Question`] must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A number, such as `2.5`.
    Number,
    /// A whole number.
    Integer,
    /// An email address.
    Email,
    /// A URI with a scheme.
    Uri,
    /// A date, as `YYYY-MM-DD`.
    Date,
    /// A date and time, as in RFC 3339.
    DateTime,
    /// An IPv4 address.
    Ipv4,
    /// An IPv6 address.
    Ipv6,
    /// An address of either kind with the length of its prefix, such as `192.0.2.1/24`.
    Cidr,
    /// A host name of letters, digits, hyphens and dots.
    Hostname,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Email => "email",
            Self::Uri => "uri",
            Self::Date => "date",
            Self::DateTime => "date-time",
            Self::Ipv4 => "ipv4",
            Self::Ipv6 => "ipv6",
            Self::Cidr => "cidr",
            Self::Hostname => "hostname",
        }
    }
}
