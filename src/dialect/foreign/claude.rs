//! Claude Code's `AskUserQuestion`, whose shape several other tools took over.

use serde_json::{Map, Value, json};

use super::Tool;
use super::spill::{all_notes, chosen_preview, error, joined, lines, without_nulls};
use crate::dialect::definition::{flag, list, object, text};
use crate::dialect::strict::{Strict, too_long};
use crate::dialect::vocabulary::Field;
use crate::form::{Form, Kind, Question, Response};

pub(super) const ADVICE: &str = "Add no \"Other\" option: they can always type their own answer. Put a recommended option first, and end its label with (Recommended).";

pub(super) const TOOL: Tool = Tool {
    name: "AskUserQuestion",
    advice: ADVICE,
    schema: || schema(4, 12, true),
    strict,
    result,
};

pub(super) fn schema(
    most_questions: usize,
    longest_header: usize,
    needs_multi_select: bool,
) -> Value {
    let option = json!({"label": text("1 to 5 words"), "description": text("What choosing it means"), "preview": text("Markdown")});
    let question = json!({
        "question": text("Ends with a question mark"), "header": text(&format!("Tab name, at most {longest_header} characters")),
        "options": list(object(option, &["label", "description"]), 2, Some(4)), "multiSelect": flag(),
    });
    let required =
        &["question", "header", "options", "multiSelect"][..3 + usize::from(needs_multi_select)];
    object(
        json!({"questions": list(object(question, required), 1, Some(most_questions))}),
        &["questions"],
    )
}

fn strict(strict: &mut Strict<'_>) {
    strict.question_count(4);
    strict.distinct(Field::Prompt, "duplicate_question", |question| {
        &question.prompt
    });
    strict.option_counts(2..=4, "too_few_options", |_| true);
    strict.each_question(Field::Header, "too_long", |question| {
        too_long(&question.header, 12)
    });
}

/// The answers and annotations, keyed by question text. Questions with the same text share an entry.
pub(super) fn keyed(
    form: &Form,
    response: &Response,
) -> (Map<String, Value>, Option<Map<String, Value>>) {
    let (mut answers, mut annotations) = (Map::new(), Map::new());
    for key in response
        .pairs(form)
        .map(|(question, _)| question.prompt_as_given())
    {
        let twins = response
            .pairs(form)
            .enumerate()
            .filter(|(_, (question, _))| question.prompt_as_given() == key);
        let is_shared = twins.clone().count() > 1;
        let named = |question: &Question, text: String| {
            if is_shared {
                format!("[{}] {text}", question.header)
            } else {
                text
            }
        };
        let words = lines(twins.clone().filter_map(|(_, (question, answer))| {
            Some(named(question, joined(question, answer)?))
        }));
        let notes = lines(twins.clone().filter_map(|(at, (question, _))| {
            Some(named(question, lines(all_notes(form, response, at))?))
        }));
        let preview = twins
            .clone()
            .find_map(|(_, (question, answer))| chosen_preview(question, answer));
        answers.extend(words.map(|words| (key.to_owned(), words.into())));
        if notes.is_some() || preview.is_some() {
            annotations.insert(
                key.to_owned(),
                without_nulls(json!({"notes": notes, "preview": preview})),
            );
        }
    }
    (
        answers,
        Some(annotations).filter(|annotations| !annotations.is_empty()),
    )
}

fn question_shape(question: &Question) -> Value {
    let options = question.options.iter().map(|choice| {
        without_nulls(json!({"label": choice.label(), "description": choice.description().unwrap_or_default(), "preview": choice.preview()}))
    });
    let (text, is_multi) = (question.prompt_as_given(), question.kind == Kind::Multi);
    json!({"question": text, "header": question.header, "options": options.collect::<Value>(), "multiSelect": is_multi})
}

fn result(form: &Form, response: &Response) -> Value {
    let ((answers, annotations), questions) = (
        keyed(form, response),
        form.questions.iter().map(question_shape).collect::<Value>(),
    );
    without_nulls(
        json!({"questions": questions, "answers": answers, "annotations": annotations, "error": error(form, response)}),
    )
}
