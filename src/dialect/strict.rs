//! The checks that `--strict` is made of. Without it, a tool's limits are only advice.

use std::ops::RangeInclusive;

use super::node::Node;
use super::report::{Report, join};
use super::vocabulary::{FIELDS, Field};
use crate::form::{Choice, Form, Question, quote};

pub(super) struct Strict<'a> {
    pub form: &'a Form,
    pub root: &'a Node,
    /// One per question. Empty when the root is itself the question.
    pub nodes: &'a [Node],
    pub report: &'a mut Report,
}

/// Counts as JavaScript does, like the tools whose limits these are.
pub(super) fn too_long(text: &str, most: usize) -> Option<String> {
    let length = text.encode_utf16().count();
    (length > most).then(|| {
        format!(
            "found {length} characters in {}, wanted at most {most}",
            quote(text)
        )
    })
}

pub(super) fn reserved(choice: Choice<'_>) -> String {
    format!(
        "the label {} is reserved for a row that the dialog adds; leave this option out",
        quote(&choice.label())
    )
}

impl Strict<'_> {
    fn path(&self, question: usize, field: Field) -> String {
        let usual = FIELDS
            .iter()
            .find(|known| known.0 == field)
            .map_or("", |known| known.1[0]);
        self.nodes
            .get(question)
            .unwrap_or(self.root)
            .path_of(field, usual)
    }

    pub fn question_count(&mut self, most: usize) {
        let count = self.form.questions.len();
        if count > most {
            let message = format!(
                "found {count} questions, wanted at most {most}; ask the rest in another call"
            );
            self.report.error(
                self.root.path_of(Field::Questions, "questions"),
                "too_many_questions",
                message,
            );
        }
    }

    pub fn form_text(&mut self, field: Field, key: &str, text: Option<&str>, most: usize) {
        if let Some(message) = text.and_then(|text| too_long(text, most)) {
            self.report
                .error(self.root.path_of(field, key), "too_long", message);
        }
    }

    pub fn each_question(
        &mut self,
        field: Field,
        code: &str,
        mut check: impl FnMut(&Question) -> Option<String>,
    ) {
        for (at, question) in self.form.questions.iter().enumerate() {
            if let Some(message) = check(question) {
                self.report.error(self.path(at, field), code, message);
            }
        }
    }

    pub fn option_counts(
        &mut self,
        wanted: RangeInclusive<usize>,
        code_for_few: &str,
        applies: fn(&Question) -> bool,
    ) {
        let (least, most) = wanted.into_inner();
        self.each_question(Field::Options, code_for_few, |question| {
            // The reader has already refused a choice with none at all.
            let (count, is_refused) = (
                question.options.len(),
                question.options.is_empty() && question.kind != crate::form::Kind::Text,
            );
            (applies(question) && count < least && !is_refused)
                .then(|| format!("found {count} options, wanted at least {least}"))
        });
        self.each_question(Field::Options, "too_many_options", |question| {
            (question.options.len() > most).then(|| {
                format!(
                    "found {} options, wanted at most {most}",
                    question.options.len()
                )
            })
        });
    }

    pub fn distinct(&mut self, field: Field, code: &str, text: fn(&Question) -> &String) {
        let mut seen = std::collections::HashSet::new();
        self.each_question(field, code, |question| {
            (!seen.insert(text(question).clone()))
                .then(|| format!("duplicate {}; wanted each to differ", quote(text(question))))
        });
    }

    pub fn each_option(
        &mut self,
        key: &str,
        code: &str,
        check: impl Fn(&Question, Choice<'_>) -> Option<String>,
    ) {
        for (at, question) in self.form.questions.iter().enumerate() {
            for (index, message) in question
                .options
                .iter()
                .enumerate()
                .filter_map(|(index, choice)| Some((index, check(question, choice)?)))
            {
                let path = format!("{}[{index}]", self.path(at, Field::Options));
                self.report.error(
                    if key.is_empty() {
                        path
                    } else {
                        join(&path, key)
                    },
                    code,
                    message,
                );
            }
        }
    }

    /// Checks the keys of the form and its questions, as they were written.
    pub fn keys(&mut self, code: &str, check: impl Fn(&str) -> Option<String>) {
        for node in [self.root].into_iter().chain(self.nodes) {
            for key in node
                .keys
                .iter()
                .map(|(_, key)| key)
                .chain(&node.unknown_keys)
            {
                check(key)
                    .into_iter()
                    .for_each(|message| self.report.error(join(&node.path, key), code, message));
            }
        }
    }

    pub fn refuse_unknown_option_keys(&mut self) {
        let on_options = |warning: &mut crate::form::Issue| {
            warning.code == "unknown_key" && warning.path.contains("].")
        };
        let warnings: Vec<_> = self.report.warnings.extract_if(.., on_options).collect();
        warnings.into_iter().for_each(|warning| {
            self.report
                .error(warning.path, "unknown_key", "unknown key; leave it out");
        });
    }
}
