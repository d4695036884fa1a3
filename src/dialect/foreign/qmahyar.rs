//! `ask_user` of @qmahyar/pi-ask.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Tool;
use super::spill::{elaborate, error, lines, without_nulls};
use crate::dialect::definition::{flag, list, object, one_of, text};
use crate::dialect::strict::{Strict, too_long};
use crate::dialect::vocabulary::Field;
use crate::form::{Answer, Form, Kind, Outcome, Question, Response};

pub(super) const TOOL: Tool = Tool {
    name: "ask_user",
    advice: "Ask 1 to 10 questions; a choice has 2 to 12 options.",
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let option = json!({"value": text(""), "label": text(""), "description": text(""), "details": text("Markdown")});
    let question = json!({
        "type": one_of(&["choice", "text"]), "id": text("Unique in the call"), "header": text("Short tab name"), "prompt": text(""),
        "options": list(object(option, &["value", "label"]), 2, Some(12)), "multi": flag(),
        "recommendation": list(text("An option's value, or the text to prefill"), 0, None), "placeholder": text(""),
    });
    let questions = list(
        object(question, &["type", "id", "header", "prompt"]),
        1,
        Some(10),
    );
    object(
        json!({"title": text(""), "intro": text("Markdown"), "questions": questions}),
        &["questions"],
    )
}

fn strict(strict: &mut Strict<'_>) {
    strict.question_count(10);
    strict.option_counts(2..=12, "too_few_options", |question| {
        question.kind != Kind::Text
    });
    strict.form_text(Field::Title, "title", strict.form.title.as_deref(), 120);
    strict.form_text(Field::Intro, "intro", strict.form.intro.as_deref(), 4000);
    strict.each_question(Field::Id, "too_long", |question| {
        too_long(&question.id, 100)
    });
    strict.each_question(Field::Header, "too_long", |question| {
        too_long(&question.header, 60)
    });
    strict.each_question(Field::Prompt, "too_long", |question| {
        too_long(&question.prompt, 4000)
    });
    strict.each_question(Field::Placeholder, "too_long", |question| {
        too_long(question.placeholder.as_deref()?, 200)
    });
    strict.each_question(Field::Default, "too_long", |question| {
        too_long(question.default_text.as_deref()?, 200)
    });
    strict.each_option("label", "too_long", |_, choice| {
        too_long(&choice.label(), 200)
    });
    strict.each_option("value", "too_long", |_, choice| {
        too_long(&String::from_utf8_lossy(choice.value), 200)
    });
    strict.each_option("description", "too_long", |_, choice| {
        too_long(&choice.description()?, 1000)
    });
    strict.each_option("details", "too_long", |_, choice| {
        too_long(&choice.preview()?, 2000)
    });
    strict.distinct(Field::Header, "duplicate_header", |question| {
        &question.header
    });
    let blanks =
        "leave it out: any question may stay blank, and the outcome is then needs_discussion";
    strict.keys("deprecated_field", |key| match key {
        "allowPartialSubmit" | "required" => Some(format!("no longer supported; {blanks}")),
        "allowOther" => Some("no longer supported; add a text question instead".to_owned()),
        "initial" => Some("no longer supported; use `recommendation` instead".to_owned()),
        _ => None,
    });
}

fn question_shape(question: &Question) -> Value {
    let (id, header, prompt) = (&question.id, &question.header, &question.prompt);
    if question.kind == Kind::Text {
        let (recommendation, placeholder) = (&question.default_text, &question.placeholder);
        return without_nulls(
            json!({"id": id, "header": header, "prompt": prompt, "type": "text", "recommendation": recommendation, "placeholder": placeholder}),
        );
    }
    let options = question.options.iter().map(|choice| {
        without_nulls(json!({"value": choice.value(), "label": choice.label(), "description": choice.description(), "details": choice.preview()}))
    });
    json!({
        "id": id, "header": header, "prompt": prompt, "type": "choice", "options": options.collect::<Value>(),
        "multi": question.kind == Kind::Multi, "recommendedIndexes": question.default_options,
    })
}

fn response_shape((question, answer): (&Question, &Answer)) -> Value {
    let touched: BTreeSet<&usize> = answer
        .selected
        .iter()
        .chain(answer.option_notes.keys())
        .collect();
    let options = touched.into_iter().map(|index| {
        let (choice, selected) = (question.options.get(*index), answer.selected.binary_search(index).is_ok());
        without_nulls(json!({"value": choice.value(), "label": choice.label(), "selected": selected, "comment": answer.option_notes.get(index)}))
    });
    let own = answer
        .text
        .as_ref()
        .filter(|_| answer.kind != Kind::Text)
        .map(|text| format!("Own answer: {text}"));
    let shape = match answer.kind {
        Kind::Text => without_nulls(
            json!({"kind": "text", "answered": answer.answered, "value": answer.text}),
        ),
        _ => {
            json!({"kind": "choice", "answered": answer.answered, "options": options.collect::<Value>()})
        }
    };
    without_nulls(
        json!({"questionId": question.id, "questionComment": lines(own.into_iter().chain(answer.note.clone())), "answer": shape}),
    )
}

fn result(form: &Form, response: &Response) -> Value {
    without_nulls(json!({
        "title": form.title,
        "intro": form.intro,
        "questions": form.questions.iter().map(question_shape).collect::<Value>(),
        "outcome": if response.outcome == Outcome::Submitted { "submitted" } else { "needs_discussion" },
        "comment": lines(response.note.clone().into_iter().chain(elaborate(response))),
        "responses": response.pairs(form).map(response_shape).collect::<Value>(),
        "error": error(form, response),
    }))
}
