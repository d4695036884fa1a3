//! Our own shapes: the form with its defaults filled in, and the result.
//!
//! Both are written straight from the arena, so that millions of options need no second copy.

use std::borrow::Cow;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::form::{
    Answer, Choice, Form, Issue, Kind, Outcome, Question, Response, Rules, Via, hash, summary,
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
}

#[derive(Serialize)]
struct QuestionShape<'a, O> {
    id: &'a str,
    header: &'a str,
    prompt: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt_as_given: Option<&'a str>,
    kind: Value,
    options: O,
    default: Value,
    placeholder: &'a Option<String>,
    allow_text: bool,
    required: bool,
    secret: bool,
    #[serde(flatten)]
    rules: &'a Rules,
}

#[derive(Serialize)]
struct OptionShape<'a> {
    label: String,
    value: Cow<'a, str>,
    description: Option<Cow<'a, str>>,
    preview: Option<Cow<'a, str>>,
    recommended: bool,
}

/// An option in as few bytes as say it all.
#[derive(Serialize)]
#[serde(untagged)]
enum Brief<'a> {
    Label(Cow<'a, str>),
    Sparse(Value),
    Whole(OptionShape<'a>),
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Check,
    Disk,
    Socket,
}

/// The form as `check` prints it.
pub fn form_shape(form: &Form) -> impl Serialize {
    shape(form, Purpose::Check)
}

/// The form for another asktty to read: short, so that it stays within the input limit.
pub fn stored_shape(form: &Form, with_secrets: bool) -> impl Serialize {
    shape(
        form,
        if with_secrets {
            Purpose::Socket
        } else {
            Purpose::Disk
        },
    )
}

/// Equal for forms that ask the same. A secret's default has no part in it.
pub fn fingerprint(form: &Form) -> String {
    let question = |seed: u64, question: &Question| {
        let Question {
            id,
            header,
            prompt,
            kind,
            rules,
            allow_text,
            required,
            secret,
            default_options,
            ..
        } = question;
        let default = question.default_text.as_ref().filter(|_| !secret);
        let fields = serde_json::to_vec(&(
            id,
            header,
            prompt,
            kind,
            rules,
            allow_text,
            required,
            secret,
            default_options,
            default,
        ));
        question
            .options
            .fingerprint(hash(&fields.unwrap_or_default(), seed))
    };
    let heading = serde_json::to_vec(&(&form.title, &form.intro)).unwrap_or_default();
    format!(
        "{:016x}",
        form.questions.iter().fold(hash(&heading, 1), question)
    )
}

fn shape(form: &Form, purpose: Purpose) -> impl Serialize {
    let questions = Stream(
        form.questions
            .iter()
            .map(move |question| question_shape(question, purpose)),
    );
    FormShape {
        title: &form.title,
        intro: &form.intro,
        timeout_ms: form.timeout_ms,
        questions,
    }
}

fn brief(choice: Choice<'_>) -> Brief<'_> {
    let label = String::from_utf8_lossy(choice.label);
    let shows = super::node::shows(&label);
    if shows && choice == Choice::labelled(choice.label) && !label.starts_with('{') {
        return Brief::Label(label);
    }
    // A line of `choose` may show nothing at all, and still has to keep its place.
    let (label, value) = (
        if shows { &label } else { "?" },
        (!choice.value.is_empty()).then(|| choice.value()),
    );
    Brief::Sparse(super::foreign::without_nulls(serde_json::json!({
        "label": label, "value": value, "description": choice.description(), "preview": choice.preview(),
        "recommended": choice.recommended.then_some(true),
    })))
}

fn question_shape(question: &Question, purpose: Purpose) -> impl Serialize {
    let stored = purpose != Purpose::Check;
    let options = question
        .options
        .iter()
        .enumerate()
        .map(move |(index, choice)| {
            if stored {
                return brief(choice);
            }
            let (label, description, preview) =
                (choice.label(), choice.description(), choice.preview());
            let recommended =
                Choice::labelled(label.as_bytes()).label_recommends() || question.recommends(index);
            Brief::Whole(OptionShape {
                label,
                value: choice.value(),
                description,
                preview,
                recommended,
            })
        });
    let mut defaults = question
        .default_options
        .iter()
        .map(|index| Value::from(question.options.get(*index).value()));
    let default = match question.kind {
        Kind::Text if purpose == Purpose::Disk && question.secret => Value::Null,
        Kind::Text => question.default_text.clone().into(),
        Kind::Multi if !question.default_options.is_empty() => defaults.collect(),
        _ => defaults.next().into(),
    };
    let Question {
        id,
        header,
        prompt,
        placeholder,
        rules,
        ..
    } = question;
    let prompt_as_given = question.given_prompt.as_deref().filter(|_| stored);
    let is_preview = stored && question.asked_as_preview && question.kind == Kind::Single;
    let kind = if is_preview {
        "preview".into()
    } else {
        serde_json::json!(question.kind)
    };
    let Question {
        allow_text,
        required,
        secret,
        ..
    } = *question;
    let options = Stream(options);
    QuestionShape {
        id,
        header,
        prompt,
        prompt_as_given,
        kind,
        options,
        default,
        placeholder,
        allow_text,
        required,
        secret,
        rules,
    }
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
    text: &'a Option<String>,
    note: &'a Option<String>,
    option_notes: Vec<NoteShape<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    redacted: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    defaulted: bool,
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

pub fn result_shape<'a>(form: &'a Form, response: &'a Response) -> impl Serialize {
    let Response {
        id,
        note,
        revises,
        issues,
        ..
    } = response;
    let answers = Stream(
        response
            .pairs(form)
            .map(|(question, answer)| answer_shape(question, answer)),
    );
    let (outcome, via, summary) = (response.outcome, response.via, summary(form, response));
    ResultShape {
        version: 1,
        id,
        outcome,
        via,
        note,
        summary,
        answers,
        revises,
        issues,
    }
}

fn answer_shape<'a>(question: &'a Question, answer: &'a Answer) -> impl Serialize {
    let selected = answer.selected.iter().map(|&index| {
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
    AnswerShape {
        id: &question.id,
        prompt: &question.prompt,
        kind: answer.kind,
        answered: answer.answered,
        selected: Stream(selected),
        text: &answer.text,
        note: &answer.note,
        option_notes: answer.option_notes.iter().map(note).collect(),
        value: answer.typed_value(question),
        redacted: answer.redacted,
        defaulted: answer.defaulted,
    }
}

/// A stored result, back as what it was made from.
pub fn response_of(result: &Value) -> serde_json::Result<Response> {
    let mut result = result.clone();
    for answer in result
        .get_mut("answers")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|answer| answer.is_object())
    {
        let each = |key: &str| answer[key].as_array().cloned().into_iter().flatten();
        let (selected, notes) = (each("selected"), each("option_notes"));
        answer["selected"] = selected.map(|option| option["index"].clone()).collect();
        answer["option_notes"] = notes
            .map(|note| (note["index"].to_string(), note["note"].clone()))
            .collect();
    }
    serde_json::from_value(result)
}
