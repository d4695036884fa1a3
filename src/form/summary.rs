//! The result in English, for a model: only what was chosen, typed, noted and left blank.

use super::{Answer, Form, Outcome, Question, Response};
use crate::text::{clean_head, fit, one_line};

/// More labels than this are counted, not listed.
const MOST_LABELS: usize = 200;
const NO_APPROVAL: &str = "That is not approval: do not assume an answer.";

pub fn summary(form: &Form, response: &Response) -> String {
    let reason = response
        .reason
        .as_ref()
        .map(|reason| format!(" ({reason})"))
        .unwrap_or_default();
    let opening = match response.outcome {
        Outcome::Submitted if response.revises.is_some() => {
            "The user revised their earlier answers:"
        }
        Outcome::Submitted => "The user answered:",
        Outcome::NeedsDiscussion => {
            "The user submitted with required questions left blank. A blank is not approval: discuss those first."
        }
        Outcome::Elaborate => "The user has not decided yet, and asks you to elaborate. So far:",
        Outcome::Invalid => {
            let issues: Vec<String> = response
                .issues
                .iter()
                .map(|issue| format!("- {issue}"))
                .collect();
            let opening = response
                .reason
                .as_deref()
                .unwrap_or("Nobody was asked. Mend these problems and send the form again");
            return format!("{opening}:\n{}", issues.join("\n"));
        }
        Outcome::Unavailable => {
            return format!(
                "There is nowhere to show the form{reason}. Nobody was asked: ask in chat instead."
            );
        }
        Outcome::Pending => {
            return format!(
                "The form is still open, and the user has not answered yet. {NO_APPROVAL}"
            );
        }
        Outcome::TimedOut => {
            return format!("The deadline passed without an answer{reason}. {NO_APPROVAL}");
        }
        Outcome::Cancelled => return format!("The user declined to answer. {NO_APPROVAL}"),
        Outcome::Aborted => {
            return format!(
                "The form was interrupted before the user answered{reason}. {NO_APPROVAL}"
            );
        }
    };
    let mut lines = vec![opening.to_owned()];
    for (question, answer) in response.pairs(form) {
        let prompt = one_line(&clean_head(&question.prompt, 300));
        let short = fit(&prompt, 300);
        let cut = if short.len() < prompt.len() {
            "..."
        } else {
            ""
        };
        lines.push(format!(
            "- [{}] {short}{cut} -> {}",
            one_line(&question.id),
            answer_words(question, answer)
        ));
        lines.extend(
            answer
                .note
                .iter()
                .map(|note| format!("  Note: {}", indented(note))),
        );
        for (index, note) in &answer.option_notes {
            let chosen = if answer.selected.binary_search(index).is_ok() {
                ""
            } else {
                " (not chosen)"
            };
            lines.push(format!(
                "  Note on \"{}\"{chosen}: {}",
                question.options.get(*index).label(),
                indented(note)
            ));
        }
    }
    lines.extend(
        response
            .note
            .iter()
            .map(|note| format!("Note on the whole form: {}", indented(note))),
    );
    if response.outcome == Outcome::Elaborate {
        lines.push(elaboration(form, response));
    }
    lines.join("\n")
}

fn indented(text: &str) -> String {
    text.replace('\n', "\n    ")
}

fn answer_words(question: &Question, answer: &Answer) -> String {
    let label = |index: &usize| {
        let choice = question.options.get(*index);
        let (label, value) = (choice.label(), one_line(&choice.value()));
        if choice.value.is_empty() || value == label {
            format!("\"{label}\"")
        } else {
            format!("\"{label}\" ({value})")
        }
    };
    let mut words: Vec<String> = answer
        .selected
        .iter()
        .take(MOST_LABELS)
        .map(label)
        .collect();
    if answer.selected.len() > MOST_LABELS {
        words.push(format!("and {} more", answer.selected.len() - MOST_LABELS));
    }
    let is_secret = answer.redacted || (question.secret && answer.text.is_some());
    if answer.defaulted {
        if is_secret {
            words.push("a secret".to_owned());
        } else if let Some(text) = &answer.text {
            words.push(format!("\"{}\"", indented(text)));
        }
        return format!(
            "{} (the default was kept; the user did not choose it)",
            words.join(", ")
        );
    }
    if is_secret {
        words.push("a secret was typed, and is left out here".to_owned());
    } else if let Some(text) = &answer.text {
        words.push(format!("typed: {}", indented(text)));
    }
    match (words.is_empty(), answer.answered) {
        (false, _) => words.join(", "),
        (true, true) => "none of these".to_owned(),
        (true, false) => "left blank".to_owned(),
    }
}

fn elaboration(form: &Form, response: &Response) -> String {
    let has_notes = response.note.is_some() || response.answers.iter().any(Answer::has_notes);
    let first = if has_notes {
        "Address the notes first"
    } else {
        "Explain the options and their trade-offs first"
    };
    let concerned = response
        .pairs(form)
        .filter(|(_, answer)| answer.has_notes() || !answer.answered || answer.defaulted);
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
