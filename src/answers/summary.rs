//! The result in English, for a model: what was chosen, typed, noted and left blank, and what those refer to.

use super::answer::Answer;
use super::offered::{Previews, option_lines, shortened};
use super::outcome::{Outcome, Via};
use super::report::report;
use super::response::Response;
use crate::form::{Audience, Choice, Form, Question};
use crate::text::{closing_question, one_line};

/// More labels than this are counted, not listed.
const MOST_LABELS: usize = 200;
const PROMPT_WIDTH: usize = 300;
const NO_APPROVAL: &str = "That is not approval: do not assume an answer.";

pub fn summary(form: &Form, response: &Response) -> String {
    if let Some(verdict) = response.verdict(form) {
        return report(form, response, verdict);
    }
    let reason = match &response.reason {
        Some(reason) => format!(" ({reason})"),
        None => String::new(),
    };
    let answers_after = |opening: &str| list_answers(opening, form, response);
    if form.audience == Audience::Script
        && let Some(sentence) = ending_for_script(response.outcome)
    {
        return format!("{sentence}{reason}.");
    }
    match response.outcome {
        Outcome::Submitted if response.via == Some(Via::Caller) => {
            answers_after("Nobody was asked. These answers were given ahead, or are defaults:")
        }
        Outcome::NeedsDiscussion if response.via == Some(Via::Caller) => {
            answers_after("Nobody was asked, and required questions are left blank:")
        }
        Outcome::Invalid if form.audience == Audience::Script => {
            list_issues("Nobody was asked", response)
        }
        Outcome::Submitted if response.revises.is_some() => {
            answers_after("The user revised their earlier answers:")
        }
        Outcome::Submitted => answers_after("The user answered:"),
        Outcome::NeedsDiscussion => answers_after(
            "The user submitted with required questions left blank. A blank is not approval: discuss those first.",
        ),
        Outcome::Elaborate => {
            let answers =
                answers_after("The user has not decided yet, and asks you to elaborate. So far:");
            format!("{answers}\n{}", elaborate_instruction(form, response))
        }
        Outcome::Invalid => list_issues(
            "Nobody was asked. Mend these problems and send the form again",
            response,
        ),
        Outcome::Unavailable => format!(
            "There is nowhere to show the form{reason}. Nobody was asked: ask in chat instead."
        ),
        Outcome::Pending => {
            format!("The form is still open, and the user has not answered yet. {NO_APPROVAL}")
        }
        Outcome::TimedOut => {
            format!("The deadline passed without an answer{reason}. {NO_APPROVAL}")
        }
        Outcome::Cancelled => format!("The user declined to answer. {NO_APPROVAL}"),
        Outcome::Aborted => {
            format!("The form was interrupted before the user answered{reason}. {NO_APPROVAL}")
        }
    }
}

/// For an end without answers. A script needs no advice on what to do next.
fn ending_for_script(outcome: Outcome) -> Option<&'static str> {
    match outcome {
        Outcome::Unavailable => Some("There is nowhere to ask"),
        Outcome::Pending => Some("The form is still open"),
        Outcome::TimedOut => Some("The deadline passed"),
        Outcome::Cancelled => Some("The form was cancelled"),
        Outcome::Aborted => Some("The form was interrupted"),
        Outcome::Submitted | Outcome::NeedsDiscussion | Outcome::Elaborate | Outcome::Invalid => {
            None
        }
    }
}

fn list_issues(usual_opening: &str, response: &Response) -> String {
    let opening = response.reason.as_deref().unwrap_or(usual_opening);
    let issues: Vec<String> = response
        .issues
        .iter()
        .map(|issue| format!("- {issue}"))
        .collect();
    format!("{opening}:\n{}", issues.join("\n"))
}

/// The start of a long prompt, and what it asks in the end.
fn short_prompt(prompt: &str) -> String {
    let start = shortened(prompt, PROMPT_WIDTH);
    match closing_question(prompt).map(one_line) {
        Some(question) if !start.ends_with(&question) => format!("{start} {question}"),
        _ => start,
    }
}

fn list_answers(opening: &str, form: &Form, response: &Response) -> String {
    let mut lines = vec![opening.to_owned()];
    let mut previews = Previews::new();
    for (question, answer) in response.pairs(form) {
        let id = one_line(&question.id);
        let prompt = short_prompt(&question.shown_prompt());
        lines.push(format!(
            "- [{id}] {prompt} -> {}",
            answer_words(question, answer)
        ));
        if let Some(note) = &answer.notes.on_question {
            lines.push(format!("  Note: {}", indented(note)));
        }
        for (&index, note) in &answer.notes.on_options {
            let option = noted_option(question, answer, index);
            lines.push(format!("  Note on {option}: {}", indented(note)));
        }
        for (range, note) in &answer.notes.on_lines {
            let place = range.in_words(&range.quote(form, question), |index| {
                format!("the preview of {}", noted_option(question, answer, index))
            });
            lines.push(indented(&format!("  Note on {place}: {note}")));
        }
        if refers_to_options(answer, response) {
            lines.extend(option_lines(question, answer));
        }
        lines.extend(previews.lines(question, answer));
    }
    if let Some(note) = &response.note {
        lines.push(format!("Note on the whole form: {}", indented(note)));
    }
    lines.join("\n")
}

fn noted_option(question: &Question, answer: &Answer, index: usize) -> String {
    let label = question.options.get(index).label();
    if answer.is_selected(index) {
        format!("\"{label}\"")
    } else {
        format!("\"{label}\" (not chosen)")
    }
}

/// Whether the answer may speak of options that it doesn't choose.
fn refers_to_options(answer: &Answer, response: &Response) -> bool {
    let has_notes = answer.has_notes() || response.note.is_some();
    let is_none_of_these = answer.is_answered() && answer.selected().is_empty();
    !answer.is_skipped() && (has_notes || is_none_of_these || answer.text().is_some())
}

fn quoted_option(choice: Choice<'_>) -> String {
    let label = choice.label();
    let value = one_line(&choice.value());
    if choice.value.is_empty() || value == label {
        format!("\"{label}\"")
    } else {
        format!("\"{label}\" ({value})")
    }
}

fn indented(text: &str) -> String {
    text.replace('\n', "\n    ")
}

fn secret_words(answer: &Answer) -> &'static str {
    if answer.is_redacted() {
        "a secret was typed, and is left out here"
    } else {
        "a secret was typed, which is in the answer but not in this summary"
    }
}

fn answer_words(question: &Question, answer: &Answer) -> String {
    let mut words: Vec<String> = answer
        .selected()
        .iter()
        .take(MOST_LABELS)
        .map(|index| quoted_option(question.options.get(*index)))
        .collect();
    if answer.selected().len() > MOST_LABELS {
        words.push(format!(
            "and {} more",
            answer.selected().len() - MOST_LABELS
        ));
    }
    let is_secret = answer.is_redacted() || (question.secret && answer.text().is_some());
    if answer.is_defaulted {
        if is_secret {
            words.push("a secret".to_owned());
        } else if let Some(text) = answer.text() {
            words.push(format!("\"{}\"", indented(text)));
        }
        return format!(
            "{} (the default was kept; the user did not choose it)",
            words.join(", ")
        );
    }
    if is_secret {
        words.push(secret_words(answer).to_owned());
    } else if let Some(text) = answer.text() {
        words.push(format!("typed: {}", indented(text)));
    }
    if !words.is_empty() {
        words.join(", ")
    } else if answer.is_answered() {
        "none of these".to_owned()
    } else if answer.is_skipped() {
        "not asked, since it doesn't apply".to_owned()
    } else {
        "left blank".to_owned()
    }
}

fn elaborate_instruction(form: &Form, response: &Response) -> String {
    let first = if response.has_notes() {
        "Address the notes first"
    } else {
        "Explain the options and their trade-offs first"
    };
    let concerned = response.pairs(form).filter(|(_, answer)| {
        let is_blank = !answer.is_answered() && !answer.is_skipped();
        answer.has_notes() || is_blank || answer.is_defaulted
    });
    let ids: Vec<String> = concerned
        .map(|(question, _)| one_line(&question.id))
        .collect();
    let list = if ids.is_empty() {
        String::new()
    } else {
        format!(" ({})", ids.join(", "))
    };
    format!("{first}, then ask again only the questions concerned{list}. Keep the other answers.")
}
