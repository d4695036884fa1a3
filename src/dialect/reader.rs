//! The one tolerant reader: finds the form in whatever shape it came, and gives it its defaults.

use std::collections::HashMap;
use std::io::Read;

use super::Dialect;
use super::lexer::Lexer;
use super::node::{Content, Node, flag, whole_number};
use super::parser::Parser;
use super::question::{mend_paragraphs, question};
use super::report::Report;
use super::strict::Strict;
use super::vocabulary::{Field, same_word};
use crate::form::{Form, Issue, Question, quote};

#[derive(Debug)]
pub struct Reading {
    pub form: Form,
    pub warnings: Vec<Issue>,
}

/// A form as far as it could be understood, with what is left of the objects that it came from.
struct Draft {
    form: Form,
    root: Node,
    /// One per question. Empty when the root is itself the question.
    nodes: Vec<Node>,
    report: Report,
}

pub fn read(input: &mut dyn Read) -> Result<Reading, Vec<Issue>> {
    read_as(input, Dialect::Native, false)
}

/// Any shape is read, whatever the dialect. It only decides what its result has room for, and the `strict` limits.
pub fn read_as(
    input: &mut dyn Read,
    dialect: Dialect,
    strict: bool,
) -> Result<Reading, Vec<Issue>> {
    let Draft {
        mut form,
        root,
        nodes,
        mut report,
    } = draft(input)?;
    if strict {
        dialect.enforce(&mut Strict {
            form: &form,
            root: &root,
            nodes: &nodes,
            report: &mut report,
        });
    }
    if report.has_errors() {
        return Err(report.take_errors());
    }
    dialect.adapt(&mut form);
    Ok(Reading {
        form,
        warnings: report.warnings,
    })
}

/// Reads a form that we wrote ourselves. What `choose` allows, such as equal options, is no error here.
pub fn read_stored(input: &mut dyn Read) -> std::io::Result<Form> {
    let form = draft(input)
        .ok()
        .map(|draft| draft.form)
        .filter(|form| !form.questions.is_empty());
    form.ok_or_else(|| {
        std::io::Error::new(
            std::io::ErrorKind::InvalidData,
            "its stored form is damaged",
        )
    })
}

fn draft(input: &mut dyn Read) -> Result<Draft, Vec<Issue>> {
    let mut lexer = Lexer::new(input, 0);
    let mut parser = Parser::default();
    let parsed = parser.document(&mut lexer);
    let mut report = parser.report;
    let (nodes, is_list) = match parsed {
        Ok(parsed) => parsed,
        Err(issue) => return Err([*issue].into_iter().chain(report.take_errors()).collect()),
    };
    if lexer.saw_other_encoding {
        report.warn(
            "",
            "not_utf8",
            "the input is not UTF-8, and was read as Windows-1252",
        );
    }
    let (mut root, listed) = unwrap(nodes, is_list);
    let mut form = Form {
        timeout_ms: timeout(&mut root, &mut report),
        ..Form::default()
    };
    let mut nodes = listed
        .or_else(|| root.nodes(Field::Questions))
        .unwrap_or_default();
    let mut required = None;
    if nodes.is_empty() {
        (nodes, required) = elicited(&mut root, &mut report);
    }
    let has_prompt = root.has(Field::Prompt) || root.has(Field::Header);
    let root_is_question =
        nodes.is_empty() && required.is_none() && (has_prompt || root.has(Field::Options));
    if has_prompt || !root_is_question {
        form.title = root
            .text(Field::Title, &mut report)
            .map(|title| title.trim().to_owned());
    }
    let lead = if root_is_question {
        None
    } else {
        root.text(Field::Prompt, &mut report)
    };
    form.intro = mend_paragraphs(
        &[lead, root.text(Field::Intro, &mut report)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>(),
    );
    if root_is_question {
        form.questions.push(question(&mut root, &mut report));
    }
    for node in &mut nodes {
        let mut question = question(node, &mut report);
        if let Some((name, required)) = node.name.as_ref().zip(required.as_ref()) {
            (question.id, question.header) =
                (name.clone(), name.replace('\r', "").trim().to_owned());
            question.required = required.contains(name);
        }
        form.questions.push(question);
        node.warn_of_leftovers(&mut report);
    }
    if form.questions.is_empty() && !report.has_errors() {
        let keys: Vec<String> = root
            .unknown_keys
            .iter()
            .take(8)
            .map(|key| quote(key))
            .collect();
        let found = if keys.is_empty() {
            String::new()
        } else {
            format!(" (unknown keys: {})", keys.join(", "))
        };
        let message = format!("found no question{found}, wanted {}", super::EXAMPLE);
        report.error(
            root.path_of(Field::Questions, "questions"),
            "no_questions",
            message,
        );
    }
    root.warn_of_leftovers(&mut report);
    name_questions(&mut form.questions, &nodes, &mut report);
    Ok(Draft {
        form,
        root,
        nodes,
        report,
    })
}

/// Opens envelopes. Returns the form's own object, and its questions if they came as a bare list.
fn unwrap(mut nodes: Vec<Node>, is_list: bool) -> (Node, Option<Vec<Node>>) {
    let holds_form = |node: &Node| {
        [Field::Questions, Field::Schema, Field::Envelope]
            .iter()
            .any(|field| node.has(*field))
    };
    let Some(mut root) = (nodes.len() == 1)
        .then(|| nodes.pop_if(|node| !is_list || holds_form(node)))
        .flatten()
    else {
        return (Node::default(), Some(nodes));
    };
    let stands_alone = [Field::Questions, Field::Options, Field::Schema]
        .iter()
        .any(|field| root.has(*field));
    match (root.has(Field::Envelope) && !stands_alone)
        .then(|| root.nodes(Field::Envelope))
        .flatten()
    {
        Some(inner) if !inner.is_empty() => {
            let is_list = inner[0].path.ends_with(']');
            unwrap(inner, is_list)
        }
        _ => (root, None),
    }
}

/// The properties of an elicitation schema, and the names of those that are required.
fn elicited(root: &mut Node, report: &mut Report) -> (Vec<Node>, Option<Vec<String>>) {
    let mut inner = root.nodes(Field::Schema).and_then(|mut nodes| nodes.pop());
    let schema = inner.as_mut().unwrap_or(root);
    let Some(properties) = schema.nodes(Field::Properties) else {
        return (Vec::new(), None);
    };
    schema.take(Field::Kind);
    let required = match schema.take(Field::Required) {
        Some((_, Content::Scalars(names))) => names,
        Some((_, Content::Scalar(_, name))) => vec![name],
        _ => Vec::new(),
    };
    if let Some(mut schema) = inner {
        let for_the_form = |field: Field| matches!(field, Field::Title | Field::Intro);
        root.entries.extend(
            schema
                .entries
                .extract_if(.., |entry| for_the_form(entry.field)),
        );
        schema.warn_of_leftovers(report);
    }
    (properties, Some(required))
}

fn timeout(root: &mut Node, report: &mut Report) -> Option<u64> {
    let key = root
        .keys
        .iter()
        .find(|key| key.0 == Field::Timeout)?
        .1
        .clone();
    let read = |text: &str| match (whole_number(text), flag(text)) {
        (Some(milliseconds), _) => Some(Some(milliseconds)),
        (None, Some(true)) => Some(
            std::env::var("PI9_ASK_TIMEOUT_MS")
                .ok()
                .and_then(|text| whole_number(&text)),
        ),
        (None, Some(false)) => Some(None),
        (None, None) => None,
    };
    let milliseconds = root.scalar(
        Field::Timeout,
        "milliseconds, as a whole number from 0 up",
        report,
        read,
    )??;
    if same_word(&key, "auto_resolution_ms") && milliseconds > 0 {
        return Some(milliseconds.clamp(60_000, 240_000));
    }
    if same_word(&key, "timeout") && (1..1000).contains(&milliseconds) {
        let message = format!("read as {milliseconds} milliseconds, not seconds");
        report.warn(root.path_of(Field::Timeout, ""), "short_timeout", message);
    }
    Some(milliseconds)
}

/// Fills in missing ids and headers. A made-up id never clashes with one that the form gave.
fn name_questions(questions: &mut [Question], nodes: &[Node], report: &mut Report) {
    let mut taken: HashMap<String, usize> = HashMap::new();
    for (index, question) in questions
        .iter()
        .enumerate()
        .filter(|(_, question)| !question.id.trim().is_empty())
    {
        let first = *taken.entry(question.id.clone()).or_insert(index);
        if first != index {
            let message = format!(
                "duplicate id {}, which {} has too; give each its own id",
                quote(&question.id),
                nodes[first].path
            );
            report.error(
                nodes[index].path_of(Field::Id, "id"),
                "duplicate_id",
                message,
            );
        }
    }
    for (question, number) in questions.iter_mut().zip(1..) {
        if question.id.trim().is_empty() {
            question.id = format!("q{number}");
            while taken.contains_key(&question.id) {
                question.id.push('_');
            }
        }
        if !super::node::shows(&question.header) {
            question.header = format!("Q{number}");
        }
    }
}
