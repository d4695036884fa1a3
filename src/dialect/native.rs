//! Our own shapes: the form with its defaults filled in, and the result.
//!
//! Both are written straight from the arena, so that millions of options need no second copy.

use std::borrow::Cow;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::answers::{Answer, FlatAnswer, Outcome, Response, Via, summary};
use crate::form::{
    Choice, Form, Issue, Kind, LineNote, LineRange, Question, Rules, WrittenConditions,
};

/// Serialises an iterator as a list.
struct Stream<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Stream<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

#[derive(Serialize)]
struct FormShape<'a, Q> {
    title: &'a Option<String>,
    intro: &'a Option<String>,
    timeout_ms: Option<u64>,
    questions: Q,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Value>,
}

#[derive(Serialize)]
struct QuestionShape<'a, O> {
    id: &'a str,
    header: &'a str,
    prompt: &'a str,
    kind: Kind,
    options: O,
    default: Value,
    placeholder: &'a Option<String>,
    allow_text: bool,
    required: bool,
    secret: bool,
    #[serde(flatten)]
    rules: &'a Rules,
    #[serde(skip_serializing_if = "WrittenConditions::is_empty")]
    when: WrittenConditions<'a>,
}

#[derive(Serialize)]
struct OptionShape<'a> {
    label: String,
    value: Cow<'a, str>,
    description: Option<Cow<'a, str>>,
    preview: Option<Cow<'a, str>>,
    recommended: bool,
}

/// The form as `check` prints it.
pub fn form_shape(form: &Form) -> impl Serialize {
    let questions = form.questions.iter();
    FormShape {
        title: &form.title,
        intro: &form.intro,
        timeout_ms: form.timeout_ms,
        questions: Stream(questions.map(|question| question_shape(form, question))),
        review: form
            .review
            .as_ref()
            .map(|review| json!({"kind": review.kind, "path": review.path, "name": review.name})),
    }
}

fn question_shape<'a>(form: &'a Form, question: &'a Question) -> impl Serialize {
    let options = (0..question.options.len()).map(|index| option_shape(question, index));
    let mut defaults = question
        .default_options
        .iter()
        .map(|index| Value::from(question.options.get(*index).value()));
    let default = match question.kind {
        Kind::Text => question.default_text.clone().into(),
        Kind::Multi if !question.default_options.is_empty() => defaults.collect(),
        _ => defaults.next().into(),
    };
    QuestionShape {
        id: &question.id,
        header: question.header.as_str(),
        prompt: &question.prompt,
        kind: question.kind,
        options: Stream(options),
        default,
        placeholder: &question.placeholder,
        allow_text: question.allow_text,
        required: question.required,
        secret: question.secret,
        rules: &question.rules,
        when: form.written_conditions(&question.when),
    }
}

fn option_shape(question: &Question, index: usize) -> OptionShape<'_> {
    let choice = question.options.get(index);
    let label = choice.label();
    let label_recommends = Choice::labelled(label.as_bytes()).label_recommends();
    OptionShape {
        label,
        value: choice.value(),
        description: choice.description(),
        preview: choice.preview(),
        recommended: label_recommends || question.recommends(index),
    }
}

/// Equal for forms that ask the same. A secret's default has no part in it.
pub fn fingerprint(form: &Form) -> String {
    let mut hasher = Xxh3::new();
    hasher.update(&serde_json::to_vec(&(&form.title, &form.intro)).unwrap_or_default());
    for question in &form.questions {
        let default_text = if question.secret {
            None
        } else {
            question.default_text.as_ref()
        };
        let fields = (
            &question.id,
            question.header.as_str(),
            &question.prompt,
            question.kind,
            &question.rules,
            question.allow_text,
            question.required,
            question.secret,
            &question.default_options,
            default_text,
        );
        hasher.update(&serde_json::to_vec(&fields).unwrap_or_default());
        question.options.fingerprint(&mut hasher);
        for condition in &question.when {
            let fields = (condition.question, &condition.options);
            hasher.update(&serde_json::to_vec(&fields).unwrap_or_default());
        }
    }
    format!("{:032x}", hasher.digest128())
}

#[derive(Serialize)]
struct ResultShape<'a, A> {
    version: u8,
    id: &'a Option<String>,
    outcome: Outcome,
    via: Option<Via>,
    note: &'a Option<String>,
    summary: String,
    answers: A,
    #[serde(skip_serializing_if = "Option::is_none")]
    revises: &'a Option<String>,
    #[serde(skip_serializing_if = "<[Issue]>::is_empty")]
    issues: &'a [Issue],
}

#[derive(Serialize)]
struct AnswerShape<'a, S> {
    id: &'a str,
    prompt: &'a str,
    kind: Kind,
    answered: bool,
    selected: S,
    text: Option<&'a str>,
    note: &'a Option<String>,
    option_notes: Vec<NoteShape<'a>>,
    line_notes: Vec<LineNoteShape<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    redacted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    defaulted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
}

#[derive(Serialize)]
struct SelectedShape<'a> {
    index: usize,
    value: Cow<'a, str>,
    label: String,
}

#[derive(Serialize)]
struct NoteShape<'a> {
    index: usize,
    value: Cow<'a, str>,
    note: &'a str,
}

#[derive(Serialize)]
struct LineNoteShape<'a> {
    #[serde(flatten)]
    range: LineRange,
    quote: Cow<'a, str>,
    note: &'a str,
}

pub fn result_shape<'a>(form: &'a Form, response: &'a Response) -> impl Serialize {
    let answers = response
        .pairs(form)
        .map(|(question, answer)| answer_shape(form, question, answer));
    ResultShape {
        version: 1,
        id: &response.id,
        outcome: response.outcome,
        via: response.via,
        note: &response.note,
        summary: summary(form, response),
        answers: Stream(answers),
        revises: &response.revises,
        issues: &response.issues,
    }
}

fn answer_shape<'a>(form: &'a Form, question: &'a Question, answer: &'a Answer) -> impl Serialize {
    let selected = answer.selected().iter().map(|&index| {
        let choice = question.options.get(index);
        SelectedShape {
            index,
            value: choice.value(),
            label: choice.label(),
        }
    });
    let note = |(&index, note): (&usize, &'a String)| NoteShape {
        index,
        value: question.options.get(index).value(),
        note,
    };
    let line_note = |(&range, note): (&LineRange, &'a String)| LineNoteShape {
        range,
        quote: range.quote(form, question),
        note,
    };
    AnswerShape {
        id: &question.id,
        prompt: &question.prompt,
        kind: answer.kind,
        answered: answer.is_answered(),
        selected: Stream(selected),
        text: answer.text(),
        note: &answer.notes.on_question,
        option_notes: answer.notes.on_options.iter().map(note).collect(),
        line_notes: answer.notes.on_lines.iter().map(line_note).collect(),
        value: answer.typed_value(question),
        redacted: answer.is_redacted(),
        defaulted: answer.is_defaulted,
        skipped: answer.is_skipped(),
    }
}

/// The parts of a printed result that its response was made from.
#[derive(Deserialize)]
struct ParsedResult {
    outcome: Outcome,
    id: Option<String>,
    via: Option<Via>,
    #[serde(default)]
    answers: Vec<ParsedAnswer>,
    note: Option<String>,
    revises: Option<String>,
    #[serde(default)]
    issues: Vec<Issue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ParsedAnswer {
    kind: Kind,
    answered: bool,
    selected: Option<Vec<ParsedSelection>>,
    text: Option<String>,
    redacted: bool,
    defaulted: bool,
    skipped: bool,
    note: Option<String>,
    option_notes: Option<Vec<ParsedNote>>,
    line_notes: Option<Vec<LineNote>>,
}

#[derive(Deserialize)]
struct ParsedSelection {
    index: usize,
}

#[derive(Deserialize)]
struct ParsedNote {
    index: usize,
    note: String,
}

impl From<ParsedAnswer> for Answer {
    fn from(parsed: ParsedAnswer) -> Self {
        let selected = parsed.selected.unwrap_or_default().into_iter();
        let notes = parsed.option_notes.unwrap_or_default().into_iter();
        Self::from(FlatAnswer {
            kind: parsed.kind,
            answered: parsed.answered,
            selected: selected.map(|option| option.index).collect(),
            text: parsed.text,
            redacted: parsed.redacted,
            defaulted: parsed.defaulted,
            skipped: parsed.skipped,
            note: parsed.note,
            option_notes: notes.map(|note| (note.index, note.note)).collect(),
            line_notes: parsed.line_notes.unwrap_or_default(),
        })
    }
}

impl From<ParsedResult> for Response {
    fn from(parsed: ParsedResult) -> Self {
        Self {
            id: parsed.id,
            via: parsed.via,
            answers: parsed.answers.into_iter().map(Answer::from).collect(),
            note: parsed.note,
            revises: parsed.revises,
            issues: parsed.issues,
            ..Self::bare(parsed.outcome)
        }
    }
}

/// A result, back as what it was made from.
#[cfg(feature = "hosts")]
pub fn response_of(result: &Value) -> serde_json::Result<Response> {
    ParsedResult::deserialize(result).map(Response::from)
}

/// As `response_of`, straight from the text.
pub fn parse_response(json: &str) -> serde_json::Result<Response> {
    serde_json::from_str::<ParsedResult>(json).map(Response::from)
}
