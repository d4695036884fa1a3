//! A form as the flat fields of an elicitation, and their values back as a reply.
//!
//! No field is required, so that a blank stays possible. None has the form's default, which a client may fill in unasked.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::config::Locale;
use crate::dialect::without_nulls;
use crate::form::{Form, Format, Issue, Kind, Question};
use crate::text::{clean, one_line};

const LONGEST_TITLE: usize = 60;

/// What a client can show.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Rich,
    /// Strings, enums and booleans.
    Plain,
    /// Plain, whichever revision it declares. It also orders the fields by their keys.
    Codex,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Choice,
    /// One option of a multi, for a client without arrays.
    Tick(usize),
    Text,
}

pub struct Fields {
    pub form: Arc<Form>,
    locale: Locale,
    /// Whether the client shows arrays, numbers and titled options.
    is_rich: bool,
    /// Each field's key, question and part.
    parts: Vec<(String, usize, Part)>,
    note_key: String,
}

impl Fields {
    pub fn new(form: Arc<Form>, locale: Locale, style: Style) -> Self {
        let is_rich = style == Style::Rich;
        let mut taken: HashSet<String> = form
            .questions
            .iter()
            .map(|question| question.id.clone())
            .collect();
        let mut fresh = |mut key: String| {
            while !taken.insert(key.clone()) {
                key.push('_');
            }
            key
        };
        let mut parts = Vec::new();
        for (at, question @ Question { id, .. }) in form.questions.iter().enumerate() {
            match question.kind {
                Kind::Text => parts.push((id.clone(), at, Part::Text)),
                Kind::Multi if !is_rich => parts
                    .extend((0..question.options.len()).map(|index| {
                        (fresh(format!("{id}_{}", index + 1)), at, Part::Tick(index))
                    })),
                _ => parts.push((id.clone(), at, Part::Choice)),
            }
            if question.kind != Kind::Text && question.allow_text {
                parts.push((fresh(format!("{id}_other")), at, Part::Text));
            }
        }
        for (place, (key, ..)) in parts
            .iter_mut()
            .enumerate()
            .filter(|_| style == Style::Codex)
        {
            *key = format!("{place:04}_{key}");
        }
        Self {
            note_key: fresh("note".to_owned()),
            form,
            locale,
            is_rich,
            parts,
        }
    }

    /// What the fields have no room for: the title, the intro and the previews.
    pub fn message(&self, problems: &[Issue]) -> String {
        let wrong = problems.iter().map(|problem| {
            self.locale
                .fill("step.wrong", &[("entry", &problem.message)])
        });
        let mut passages: Vec<String> = wrong
            .chain(self.form.title.clone())
            .chain(self.form.intro.clone())
            .collect();
        if self.form.title.is_none() && self.form.intro.is_none() {
            passages.push(self.form.caption());
        }
        let choices = self
            .form
            .questions
            .iter()
            .flat_map(|question| question.options.iter());
        passages.extend(
            choices
                .filter_map(|choice| Some(format!("{}:\n{}", choice.label(), choice.preview()?))),
        );
        clean(&passages.join("\n\n")).into()
    }

    /// What the person has `entered` before is filled in.
    pub fn schema(&self, entered: &Map<String, Value>) -> Value {
        let fields = self
            .parts
            .iter()
            .map(|(key, at, part)| (key, self.field(&self.form.questions[*at], *part)));
        let note = (
            &self.note_key,
            json!({"type": "string", "title": self.locale.text("note.form")}),
        );
        let filled = fields.chain([note]).map(|(key, mut field)| {
            field["default"] = entered
                .get(key)
                .filter(|value| suits(&field, value))
                .cloned()
                .into();
            (key.clone(), without_nulls(field))
        });
        json!({"type": "object", "properties": filled.collect::<Map<String, Value>>()})
    }

    fn label(&self, question: &Question, index: usize) -> String {
        let choice = question.options.get(index);
        let is_marked = question.recommends(index) && !choice.label_recommends();
        if is_marked {
            format!("{} {}", choice.label(), self.locale.text("row.recommended"))
        } else {
            choice.label()
        }
    }

    fn field(&self, question: &Question, part: Part) -> Value {
        let (prompt, header) = (
            clean(&question.prompt).into_owned(),
            one_line(question.header.as_str()),
        );
        let is_short = !prompt.contains('\n') && prompt.chars().count() <= LONGEST_TITLE;
        let name = if is_short { prompt.clone() } else { header };
        let (mut field, title, about) = match part {
            Part::Tick(index) => {
                let description = question.options.get(index).description().map(String::from);
                let about = (index == 0 && !is_short)
                    .then_some(prompt)
                    .into_iter()
                    .chain(description)
                    .collect();
                (
                    json!({"type": "boolean"}),
                    format!("{name} - {}", self.label(question, index)),
                    about,
                )
            }
            Part::Text if question.kind != Kind::Text => (
                self.text_field(question),
                format!("{name} - {}", self.locale.text("row.own")),
                self.hints(question, part),
            ),
            _ => {
                let field = if part == Part::Text {
                    self.text_field(question)
                } else {
                    self.choice_field(question)
                };
                let about = (!is_short)
                    .then_some(prompt)
                    .into_iter()
                    .chain(self.hints(question, part))
                    .collect();
                (field, name, about)
            }
        };
        field["title"] = title.into();
        field["description"] = (!about.is_empty())
            .then(|| clean(&about.join("\n")).into_owned())
            .into();
        field
    }

    fn hints(&self, question: &Question, part: Part) -> Vec<String> {
        if part == Part::Text {
            let default = question
                .default_text
                .as_ref()
                .map(|text| format!("{text} {}", self.locale.text("row.recommended")));
            return default
                .or(question.placeholder.clone())
                .into_iter()
                .collect();
        }
        question
            .options
            .iter()
            .filter_map(|choice| Some(format!("{}: {}", choice.label(), choice.description()?)))
            .collect()
    }

    fn text_field(&self, question: &Question) -> Value {
        let rules = &question.rules;
        match rules.format {
            Some(Format::Number) if self.is_rich => {
                json!({"type": "number", "minimum": rules.minimum, "maximum": rules.maximum})
            }
            Some(Format::Integer) if self.is_rich => {
                let [least, most] =
                    [&rules.minimum, &rules.maximum].map(|bound| bound.as_ref()?.as_i64());
                json!({"type": "integer", "minimum": least, "maximum": most})
            }
            format => {
                let [least, most] =
                    [rules.min_length, rules.max_length].map(|length| u32::try_from(length?).ok());
                let format =
                    format.filter(|format| *format != Format::Boolean && !rules.is_numeric());
                json!({"type": "string", "format": format, "minLength": least, "maxLength": most})
            }
        }
    }

    fn choice_field(&self, question: &Question) -> Value {
        let options = (0..question.options.len()).map(|index| {
            (
                question.options.get(index).value(),
                self.label(question, index),
            )
        });
        if !self.is_rich {
            let (values, labels): (Vec<_>, Vec<_>) = options.unzip();
            return json!({"type": "string", "enum": values, "enumNames": labels});
        }
        let titled: Value = options
            .map(|(value, label)| json!({"const": value, "title": label}))
            .collect();
        match question.kind {
            Kind::Multi => {
                json!({"type": "array", "items": {"anyOf": titled}, "maxItems": question.rules.max_selected})
            }
            _ => json!({"type": "string", "oneOf": titled}),
        }
    }

    /// The reply that these values amount to, still unchecked. `None` if nothing at all was entered.
    pub fn reply(&self, content: &Map<String, Value>) -> Option<Map<String, Value>> {
        let given = |key: &String| content.get(key).into_iter().flat_map(words);
        let mut answers: Vec<(Vec<String>, Option<String>)> =
            vec![Default::default(); self.form.questions.len()];
        for (key, at, part) in &self.parts {
            let (values, text) = &mut answers[*at];
            match part {
                Part::Choice => values.extend(given(key)),
                Part::Text => *text = given(key).reduce(|text, more| format!("{text}\n{more}")),
                Part::Tick(index) if given(key).any(|word| word == "true") => {
                    values.push(self.form.questions[*at].options.get(*index).value().into());
                }
                Part::Tick(_) => {}
            }
        }
        let entered = self
            .form
            .questions
            .iter()
            .zip(answers)
            .filter(|(_, (values, text))| !values.is_empty() || text.is_some());
        let answers: Vec<Value> = entered
            .map(|(question, (values, text))| json!({"id": question.id, "values": values, "text": text}))
            .collect();
        let note = given(&self.note_key).next();
        (!answers.is_empty() || note.is_some()).then(|| {
            Map::from_iter([
                ("answers".to_owned(), answers.into()),
                ("note".to_owned(), note.into()),
            ])
        })
    }
}

/// A value as the texts in it that aren't blank.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::String(text) if text.trim().is_empty() => Vec::new(),
        Value::String(text) => vec![text.clone()],
        // Some clients send every number as a float.
        Value::Number(number) if number.is_f64() => {
            number.as_f64().iter().map(f64::to_string).collect()
        }
        other => vec![other.to_string()],
    }
}

/// Whether a client would take this value as the field's default.
fn suits(field: &Value, value: &Value) -> bool {
    let is_offered = |options: &Value, value: &Value| {
        options.as_array().is_none_or(|options| {
            options
                .iter()
                .any(|option| option == value || option["const"] == *value)
        })
    };
    match field["type"].as_str() {
        Some("boolean") => value.is_boolean(),
        Some("integer") => value.is_i64(),
        Some("number") => value.is_number(),
        Some("array") => value.as_array().is_some_and(|items| {
            items
                .iter()
                .all(|item| is_offered(&field["items"]["anyOf"], item))
        }),
        _ => {
            value.is_string()
                && is_offered(&field["oneOf"], value)
                && is_offered(&field["enum"], value)
        }
    }
}
