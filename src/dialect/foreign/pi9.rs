//! `ask` of @pi9/ask.

use serde_json::{Value, json};

use super::Tool;
use super::spill::{
    elaborate, error, form_note, joined, lines, option_note, question_notes, without_nulls,
};
use crate::dialect::definition::{flag, list, object, text};
use crate::dialect::strict::Strict;
use crate::form::{Form, Outcome, Response};

pub(super) const TOOL: Tool = Tool {
    name: "ask",
    advice: "Ask one question a call.",
    schema,
    strict,
    result,
};

const KEYS: [&str; 6] = [
    "question",
    "context",
    "options",
    "allowMultiple",
    "allowFreeform",
    "timeout",
];

fn schema() -> Value {
    let option = object(
        json!({"label": text(""), "description": text(""), "preview": text("Markdown")}),
        &["label"],
    );
    let properties = json!({
        "question": text(""), "context": text("What the user needs to know to decide"), "options": list(option, 1, None),
        "allowMultiple": flag(), "allowFreeform": flag(), "timeout": flag(),
    });
    object(properties, &["question", "options"])
}

fn strict(strict: &mut Strict<'_>) {
    strict.option_counts(1..=usize::MAX, "no_options", |_| true);
    strict.keys("unknown_key", |key| {
        (!KEYS.contains(&key)).then(|| format!("unknown key; wanted only {}", KEYS.join(", ")))
    });
    strict.refuse_unknown_option_keys();
    strict.each_option("", "unknown_key", |_, choice| {
        let has_more =
            !choice.value.is_empty() || (choice.recommended && !choice.label_recommends());
        has_more.then(|| {
            "found `value` or `recommended`, wanted only label, description, preview".to_owned()
        })
    });
}

fn result(form: &Form, response: &Response) -> Value {
    let Some((question, answer)) = response.pairs(form).next() else {
        return match response.outcome {
            Outcome::TimedOut | Outcome::Pending => json!({"status": "unanswered"}),
            Outcome::Unavailable => json!({"status": "ui_unavailable"}),
            Outcome::Invalid => json!({"status": "unanswered", "error": error(form, response)}),
            _ => json!({"status": "cancelled"}),
        };
    };
    let selection = |index: &usize| {
        without_nulls(json!({"option": index, "comment": answer.option_notes.get(index)}))
    };
    let unchosen = answer
        .option_notes
        .keys()
        .filter(|index| answer.selected.binary_search(index).is_err());
    let notes = answer
        .note
        .clone()
        .into_iter()
        .chain(unchosen.map(|index| option_note(question, answer, *index)));
    let others = response.pairs(form).skip(1).flat_map(|(question, answer)| {
        let words = joined(question, answer).map(|words| format!("{} {words}", question.prompt));
        words.into_iter().chain(
            question_notes(question, answer)
                .map(|note| format!("Note for {}: {note}", question.header)),
        )
    });
    let closing = form_note(response, response.answers.len() - 1)
        .into_iter()
        .chain(elaborate(response));
    let freeform = lines(
        answer
            .text
            .clone()
            .into_iter()
            .chain(notes.map(|note| format!("Note: {note}")))
            .chain(others)
            .chain(closing),
    );
    if !answer.answered && freeform.is_none() {
        return json!({"status": "unanswered"});
    }
    let selections: Value = answer.selected.iter().map(selection).collect();
    json!({"status": "answered", "answer": without_nulls(json!({"selections": selections, "freeform": freeform}))})
}
