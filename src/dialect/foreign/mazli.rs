//! `AskUserQuestion` of @mazli/pi-ask-user-question.

use serde_json::{Value, json};

use super::spill::{error_beyond_cancel, without_nulls};
use super::{Tool, claude};
use crate::dialect::definition::{object, text};
use crate::dialect::strict::{Strict, reserved, too_long};
use crate::dialect::vocabulary::Field;
use crate::form::{Form, Kind, Response};

pub(super) const TOOL: Tool = Tool {
    name: "AskUserQuestion",
    advice: claude::ADVICE,
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let mut schema = claude::schema(8, 12, true);
    schema["properties"]["metadata"] = object(json!({"source": text("")}), &[]);
    schema
}

fn strict(strict: &mut Strict<'_>) {
    strict.question_count(8);
    strict.distinct(Field::Prompt, "duplicate_question", |question| {
        &question.prompt
    });
    strict.option_counts(2..=4, "too_few_options", |_| true);
    strict.each_question(Field::Header, "too_long", |question| {
        too_long(&question.header, 12)
    });
    strict.each_question(Field::Prompt, "no_question_mark", |question| {
        (!question.prompt.ends_with('?'))
            .then(|| "found no `?` at the end, wanted a question that ends in one".to_owned())
    });
    strict.each_option("label", "reserved_label", |_, choice| {
        choice
            .label()
            .trim_end_matches(['.', '!', '…'])
            .eq_ignore_ascii_case("other")
            .then(|| reserved(choice))
    });
    strict.each_option("preview", "preview_on_multi", |question, choice| {
        let wanted = "found a preview on a multi-select question, wanted none";
        (question.kind == Kind::Multi && !choice.preview.is_empty()).then(|| wanted.to_owned())
    });
}

fn result(form: &Form, response: &Response) -> Value {
    let (answers, annotations) = claude::keyed(form, response);
    without_nulls(if response.outcome.has_answers() {
        json!({"cancelled": false, "answers": answers, "annotations": annotations})
    } else {
        json!({"cancelled": true, "error": error_beyond_cancel(form, response)})
    })
}
