//! `ask_user` of @geoqiao/pi-ask.

use serde_json::{Map, Value, json};

use super::Tool;
use super::spill::{form_note, lines, without_nulls};
use crate::dialect::definition::{flag, list, object, one_of, text};
use crate::dialect::strict::Strict;
use crate::form::{Answer, Form, Kind, Outcome, Question, Response};

pub(super) const TOOL: Tool = Tool {
    name: "ask_user",
    advice: "They can always type their own answer.",
    schema,
    strict,
    result,
};

fn schema() -> Value {
    let option = json!({"value": text(""), "label": text(""), "description": text(""), "preview": text("Markdown"), "recommended": flag()});
    let question = json!({
        "id": text("Unique in the call"), "label": text("Short tab name"), "prompt": text(""),
        "type": one_of(&["single", "multi", "preview"]), "required": flag(), "options": list(object(option, &["value", "label"]), 1, None),
    });
    object(
        json!({"title": text(""), "questions": list(object(question, &["id", "prompt", "options"]), 1, None)}),
        &["questions"],
    )
}

fn strict(strict: &mut Strict<'_>) {
    strict.option_counts(1..=usize::MAX, "no_options", |_| true);
    strict.each_option("preview", "missing_preview", |question, choice| {
        let wanted = "found no preview, wanted one on every option of a \"preview\" question, or the type \"single\"";
        (question.asked_as_preview && choice.preview.is_empty()).then(|| wanted.to_owned())
    });
}

fn type_name(question: &Question, kind: Kind) -> &'static str {
    match kind {
        Kind::Multi => "multi",
        _ if question.asked_as_preview => "preview",
        _ => "single",
    }
}

fn question_shape(question: &Question, answer: Option<&Answer>) -> Value {
    let presented = answer
        .filter(|answer| answer.kind != question.kind)
        .map(|answer| type_name(question, answer.kind));
    let (id, label, prompt, kind) = (
        &question.id,
        &question.header,
        &question.prompt,
        type_name(question, question.kind),
    );
    without_nulls(
        json!({"id": id, "label": label, "prompt": prompt, "type": kind, "presentedType": presented}),
    )
}

fn option_shape(question: &Question, index: usize) -> Value {
    let (choice, recommended) = (
        question.options.get(index),
        question.recommends(index).then_some(true),
    );
    without_nulls(json!({
        "value": choice.value(), "label": choice.label(), "description": choice.description(), "preview": choice.preview(),
        "recommended": recommended,
    }))
}

fn answer_shape(question: &Question, answer: &Answer) -> Value {
    let value = |index: &usize| question.options.get(*index).value().into_owned();
    let values: Vec<String> = answer
        .selected
        .iter()
        .map(value)
        .chain(answer.text.clone())
        .collect();
    let indices: Vec<usize> = answer.selected.iter().map(|index| index + 1).collect();
    let notes: Map<String, Value> = answer
        .option_notes
        .iter()
        .map(|(index, note)| (value(index), json!(note)))
        .collect();
    without_nulls(json!({
        "values": values, "labels": answer.words(question), "indices": indices, "customText": answer.text, "note": answer.note,
        "optionNotes": (!notes.is_empty()).then_some(notes),
    }))
}

fn result(form: &Form, response: &Response) -> Value {
    let with_form_note = |(at, answer): (usize, &Answer)| Answer {
        note: lines(
            answer
                .note
                .clone()
                .into_iter()
                .chain(form_note(response, at)),
        ),
        ..answer.clone()
    };
    let answers: Vec<Answer> = response
        .answers
        .iter()
        .enumerate()
        .map(with_form_note)
        .collect();
    let (pairs, elaborates) = (
        form.questions.iter().zip(&answers),
        response.outcome == Outcome::Elaborate,
    );
    let listed = pairs
        .clone()
        .filter(|(_, answer)| answer.answered || (answer.has_notes() && !elaborates));
    let listed: Map<String, Value> = listed
        .map(|(question, answer)| (question.id.clone(), answer_shape(question, answer)))
        .collect();
    let questions: Vec<Value> = form
        .questions
        .iter()
        .enumerate()
        .map(|(at, question)| question_shape(question, answers.get(at)))
        .collect();
    let issues: Vec<Value> = response
        .issues
        .iter()
        .map(|issue| json!({"path": issue.path, "message": issue.message}))
        .collect();
    without_nulls(json!({
        "title": form.title,
        "cancelled": !response.outcome.has_answers(),
        "error": (!issues.is_empty()).then(|| json!({"kind": "invalid_input", "issues": issues})),
        "mode": if elaborates { "elaborate" } else { "submit" },
        "questions": questions,
        "answers": listed,
        "continuation": elaborates.then(|| continuation(pairs.clone())),
        "elaboration": elaborates.then(|| json!({
            "instruction": super::spill::elaborate(response),
            "nextAction": "clarify_then_reask",
            "items": pairs.flat_map(|(question, answer)| items(question, answer)).collect::<Value>(),
        })),
    }))
}

fn continuation<'a>(pairs: impl Iterator<Item = (&'a Question, &'a Answer)>) -> Value {
    let (mut affected, mut preserved, mut states) = (Vec::new(), Map::new(), Map::new());
    for (question, answer) in pairs {
        let status = if answer.has_notes() {
            affected.push(&question.id);
            "needs_clarification"
        } else if answer.answered {
            preserved.insert(question.id.clone(), answer_shape(question, answer));
            "answered"
        } else {
            "unanswered"
        };
        states.insert(question.id.clone(), json!({"status": status}));
    }
    json!({"strategy": "refine_only", "affectedQuestionIds": affected, "preservedAnswers": preserved, "questionStates": states})
}

/// One per note. Each repeats the whole question, so that a note such as "the one above" can be understood.
fn items(question: &Question, answer: &Answer) -> Vec<Value> {
    let on_options = answer
        .option_notes
        .iter()
        .map(|(index, note)| (Some(*index), note));
    let item = |(index, note): (Option<usize>, &String)| {
        let mut context = question_shape(question, Some(answer));
        context["options"] = (0..question.options.len())
            .map(|index| option_shape(question, index))
            .collect();
        let on_option = |index: usize| json!({"kind": "option", "optionValue": question.options.get(index).value()});
        without_nulls(json!({
            "target": index.map_or(json!({"kind": "question"}), on_option),
            "question": context,
            "option": index.map(|index| option_shape(question, index)),
            "selected": index.map(|index| answer.selected.contains(&index)),
            "answered": answer.answered,
            "answer": answer.answered.then(|| answer_shape(question, answer)),
            "note": note,
        }))
    };
    answer
        .note
        .iter()
        .map(|note| (None, note))
        .chain(on_options)
        .map(item)
        .collect()
}
