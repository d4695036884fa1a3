//! A node to a question: its kind, options, rules and default.

use super::node::{Content, Node, OptionList, flag, mend_line_breaks};
use super::report::Report;
use super::vocabulary::{Field, same_word};
use crate::form::{Choice, Format, Kind, Options, Question, Rules, quote};

/// What a `kind` or `type` says.
#[derive(Clone, Copy, PartialEq)]
enum Stated {
    Single,
    Multi,
    /// Options are due; another key says how many can be chosen.
    Choice,
    /// A choice whose options all have previews.
    Preview,
    Text,
    Secret,
    YesNo,
    /// A JSON type: a choice if there are options, else text.
    Typed(Option<Format>),
}

const KINDS: &[(Stated, &[&str])] = &[
    (
        Stated::Single,
        &["single", "single_select", "single_choice", "radio"],
    ),
    (
        Stated::Multi,
        &[
            "multi",
            "multi_select",
            "multi_choice",
            "multiple",
            "checkbox",
            "checkboxes",
            "array",
        ],
    ),
    (
        Stated::Choice,
        &[
            "choice",
            "choices",
            "select",
            "list",
            "options",
            "multiple_choice",
        ],
    ),
    (Stated::Preview, &["preview"]),
    (
        Stated::Text,
        &["text", "free_text", "freeform", "input", "textarea", "open"],
    ),
    (Stated::Secret, &["secret", "password"]),
    (Stated::YesNo, &["yes_no", "confirm"]),
    (Stated::Typed(Some(Format::Boolean)), &["boolean", "bool"]),
    (Stated::Typed(Some(Format::Number)), &["number"]),
    (Stated::Typed(Some(Format::Integer)), &["integer"]),
    (Stated::Typed(None), &["string"]),
];

const FORMATS: &[(Format, &[&str])] = &[
    (Format::Number, &["number"]),
    (Format::Integer, &["integer"]),
    (Format::Email, &["email"]),
    (Format::Uri, &["uri", "url"]),
    (Format::Date, &["date"]),
    (Format::DateTime, &["date-time"]),
    (Format::Boolean, &["boolean"]),
];

fn named<T: Copy>(table: &[(T, &[&str])], word: &str) -> Option<T> {
    table
        .iter()
        .find(|(_, names)| names.iter().any(|name| same_word(word.trim(), name)))
        .map(|entry| entry.0)
}

/// The id and header stay empty where the node has none.
pub(super) fn question(node: &mut Node, report: &mut Report) -> Question {
    let id = node
        .scalar(Field::Id, "a string", report, |id| Some(id.to_owned()))
        .unwrap_or_default();
    let had_prompt = node.has(Field::Prompt);
    let given = node.scalar(Field::Prompt, "a string", report, |text| {
        Some(text.to_owned())
    });
    let prompt = given
        .as_ref()
        .map(|text| text.replace('\r', ""))
        .filter(|text| super::node::shows(text));
    let given = node
        .scalar(Field::PromptAsGiven, "a string", report, |text| {
            Some(text.to_owned())
        })
        .or(given);
    let title = node.text(Field::Title, report);
    let header = node.text(Field::Header, report);
    // A title is the prompt where there is none, and else the tab's name.
    let (prompt, title) = if prompt.is_some() {
        (prompt, title)
    } else {
        (title, None)
    };
    let (header, title) = if header.is_some() {
        (header, title)
    } else {
        (title, None)
    };
    let prompt = prompt.or_else(|| header.clone().filter(|_| node.name.is_none()));
    let paragraphs: Vec<String> = [title, prompt, node.text(Field::Intro, report)]
        .into_iter()
        .flatten()
        .collect();
    let prompt = mend_paragraphs(&paragraphs).or_else(|| node.name.clone());
    if prompt.is_none() && (!had_prompt || !report.has_errors()) {
        report.error(
            node.path_of(Field::Prompt, "prompt"),
            "missing_prompt",
            "found no question text, wanted a `prompt`",
        );
    }
    let mut question = Question {
        id,
        header: header
            .map(|header| header.trim().to_owned())
            .unwrap_or_default(),
        given_prompt: given.filter(|given| Some(given) != prompt.as_ref()),
        prompt: prompt.unwrap_or_default(),
        placeholder: node.text(Field::Placeholder, report),
        allow_text: node
            .flag(Field::AllowText, report)
            .unwrap_or(node.name.is_none()),
        required: node.flag(Field::Required, report).unwrap_or(true),
        secret: node.flag(Field::Secret, report).unwrap_or(false),
        rules: rules(node, report),
        ..Question::default()
    };
    read_kind_and_options(node, &mut question, report);
    check_rules(node, &mut question, report);
    read_default(node, &mut question, report);
    question
}

pub(super) fn mend_paragraphs(paragraphs: &[String]) -> Option<String> {
    let mended: Vec<String> = paragraphs
        .iter()
        .map(|text| mend_line_breaks(text.trim_end()))
        .collect();
    let joined = mended.join("\n\n");
    // Trimming may take the only real line break, and a second reading must not then see new ones.
    Some(mend_line_breaks(joined.trim_end()).trim_end().to_owned())
        .filter(|text| super::node::shows(text))
}

fn stated_kind(node: &mut Node, report: &mut Report) -> Option<Stated> {
    // JSON Schema may list a type beside "null".
    for entry in node
        .entries
        .iter_mut()
        .filter(|entry| entry.field == Field::Kind)
    {
        if let Content::Scalars(types) = &entry.content
            && let [only] = types
                .iter()
                .filter(|name| *name != "null")
                .collect::<Vec<_>>()[..]
        {
            entry.content = Content::Scalar(super::lexer::Token::String, only.clone());
        }
    }
    node.scalar(
        Field::Kind,
        "\"single\", \"multi\" or \"text\"",
        report,
        |word| named(KINDS, word),
    )
}

fn read_kind_and_options(node: &mut Node, question: &mut Question, report: &mut Report) {
    let stated = stated_kind(node, report);
    let multi = node.flag(Field::Multi, report);
    let (path, mut list) = option_list(node, report);
    check_repeats(&path, &list, report);
    if let Some(Stated::Typed(format)) = stated {
        question.rules.format = question.rules.format.or(format);
    }
    question.asked_as_preview = stated == Some(Stated::Preview);
    question.secret |= stated == Some(Stated::Secret);
    if list.options.is_empty()
        && (stated == Some(Stated::YesNo) || question.rules.format == Some(Format::Boolean))
    {
        ["Yes", "No"]
            .iter()
            .for_each(|label| list.options.push(Choice::labelled(label.as_bytes())));
    }
    let says_text = matches!(stated, Some(Stated::Text | Stated::Secret));
    let wants_options = matches!(
        stated,
        Some(Stated::Single | Stated::Multi | Stated::Choice | Stated::Preview)
    );
    question.kind = match (stated, multi) {
        _ if list.options.is_empty() && (says_text || !(wants_options || multi == Some(true))) => {
            Kind::Text
        }
        (Some(Stated::Multi), _) | (_, Some(true)) => Kind::Multi,
        _ => Kind::Single,
    };
    if matches!(
        (stated, multi),
        (Some(Stated::Single), Some(true)) | (Some(Stated::Multi), Some(false))
    ) {
        report.warn(
            node.path_of(Field::Multi, "multi"),
            "conflict",
            "contradicts the kind; asked as a multi",
        );
    }
    if says_text && !list.options.is_empty() {
        report.warn(
            &path,
            "conflict",
            "a text question has options; they are offered beside the text",
        );
    }
    question.allow_text |= says_text || question.kind == Kind::Text;
    if question.kind != Kind::Text && list.options.is_empty() && !list.had_errors {
        report.error(
            path,
            "no_options",
            "found a choice with no options, wanted at least one, or the kind \"text\"",
        );
    }
    question.options = list.options;
}

fn option_list(node: &mut Node, report: &mut Report) -> (String, OptionList) {
    let mut items = node.nodes(Field::Items).and_then(|mut nodes| nodes.pop());
    let holder = items
        .as_mut()
        .filter(|items| items.has(Field::Options))
        .unwrap_or(node);
    let Some((path, Content::Options(mut list))) = holder.take(Field::Options) else {
        return (
            holder.path_of(Field::Options, "options"),
            OptionList::default(),
        );
    };
    match holder.take(Field::OptionNames) {
        Some((_, Content::Scalars(names))) if names.len() == list.options.len() => {
            let mut named = Options::default();
            for (choice, name) in list.options.iter().zip(&names) {
                let name = name.replace('\r', "");
                let label = if super::node::shows(&name) {
                    name.as_bytes()
                } else {
                    choice.label
                };
                let choice = Choice {
                    label,
                    value: choice.value_bytes(),
                    ..choice
                };
                named.push(Choice {
                    recommended: choice.recommended || choice.label_recommends(),
                    ..choice
                });
            }
            list.options = named;
        }
        Some((path, _)) => report.warn(
            path,
            "ignored_key",
            "ignored: wanted one name for each option",
        ),
        None => {}
    }
    (path, list)
}

fn check_repeats(path: &str, list: &OptionList, report: &mut Report) {
    let repeats = list.options.repeats();
    for (done, (repeat, first)) in repeats.iter().enumerate() {
        if report.is_full() {
            return report.count_unlisted(repeats.len() - done);
        }
        let choice = list.options.get(*repeat);
        let what = if choice.value.is_empty() {
            "label"
        } else {
            "value"
        };
        let message = format!(
            "duplicate {what} {}, which option [{}] has too; give each option its own {what}",
            quote(&choice.value()),
            list.written_index(*first)
        );
        report.error(
            format!("{path}[{}]", list.written_index(*repeat)),
            "duplicate_option",
            message,
        );
    }
}

fn rules(node: &mut Node, report: &mut Report) -> Rules {
    let format = node.text(Field::Format, report).and_then(|word| {
        let format = named(FORMATS, &word);
        if format.is_none() {
            let known = "number, integer, email, uri, date and date-time";
            let message = format!(
                "unknown format {}, so any text is accepted; there are {known}",
                quote(&word)
            );
            report.warn(
                node.path_of(Field::Format, "format"),
                "unknown_format",
                message,
            );
        }
        format
    });
    Rules {
        format,
        minimum: node.number(Field::Minimum, report),
        maximum: node.number(Field::Maximum, report),
        min_length: node.count(Field::MinLength, report),
        max_length: node.count(Field::MaxLength, report),
        min_selected: node.count(Field::MinSelected, report),
        max_selected: node.count(Field::MaxSelected, report),
    }
}

/// Refuses rules that no answer could meet.
fn check_rules(node: &Node, question: &mut Question, report: &mut Report) {
    let rules = &mut question.rules;
    if rules.format.is_none() && (rules.minimum.is_some() || rules.maximum.is_some()) {
        rules.format = Some(Format::Number);
    }
    let bound =
        |number: &Option<serde_json::Number>| number.as_ref().and_then(serde_json::Number::as_f64);
    let count = |count: Option<usize>| count.map(|count| count as f64);
    let most_ticks = if question.kind == Kind::Multi {
        question.options.len()
    } else {
        1
    };
    let most_ticks = rules
        .max_selected
        .map_or(most_ticks, |most| most.min(most_ticks));
    for (field, least, most) in [
        (Field::Minimum, bound(&rules.minimum), bound(&rules.maximum)),
        (
            Field::MinLength,
            count(rules.min_length),
            count(rules.max_length),
        ),
        (
            Field::MinSelected,
            count(rules.min_selected),
            Some(most_ticks as f64),
        ),
    ] {
        if let Some((least, most)) = least.zip(most).filter(|(least, most)| least > most) {
            let message = format!("found {least}, which no answer can meet; wanted at most {most}");
            report.error(node.path_of(field, ""), "impossible_rule", message);
        }
    }
    if rules.max_selected == Some(0) {
        report.error(
            node.path_of(Field::MaxSelected, ""),
            "impossible_rule",
            "found 0, wanted at least 1, or null",
        );
    }
}

fn read_default(node: &mut Node, question: &mut Question, report: &mut Report) {
    let Some((path, content)) = node.take(Field::Default) else {
        return;
    };
    let mut wanted = match content {
        Content::Scalar(_, text) => vec![text],
        Content::Scalars(list) => list,
        _ => {
            return report.error(
                path,
                "wrong_type",
                "found an object, wanted a value, a list of values, or text",
            );
        }
    };
    if question.kind == Kind::Text {
        question.default_text =
            Some(wanted.join("\n").replace('\r', "")).filter(|text| !text.trim().is_empty());
        return;
    }
    let find = |wanted: &[String]| {
        question
            .options
            .find_values(&wanted.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let mut found = find(&wanted);
    if let ([None], Ok(list)) = (
        &found[..],
        serde_json::from_str::<Vec<String>>(wanted.first().map_or("", |text| text)),
    ) {
        wanted = list;
        found = find(&wanted);
    }
    let mut indexes = Vec::new();
    // Each miss costs a pass over the options, so a long list of them is not searched.
    let mut searches = 0..32;
    for (name, index) in wanted
        .iter()
        .zip(found)
        .filter(|(name, _)| !name.trim().is_empty())
    {
        match index.or_else(|| {
            searches
                .next()
                .and_then(|_| find_loosely(&question.options, name))
        }) {
            Some(index) => indexes.push(index),
            None if question.options.is_empty() => {}
            None => {
                let values: Vec<String> = question
                    .options
                    .iter()
                    .take(8)
                    .map(|choice| quote(&choice.value()))
                    .collect();
                let more = if question.options.len() > values.len() {
                    ", ..."
                } else {
                    ""
                };
                let message = format!(
                    "{} names no option; wanted one of {}{more}",
                    quote(name),
                    values.join(", ")
                );
                report.error(&path, "unknown_default", message);
            }
        }
    }
    indexes.sort_unstable();
    indexes.dedup();
    if question.kind == Kind::Single && indexes.len() > 1 {
        let message = format!(
            "found {} values, wanted one, or the kind \"multi\"",
            indexes.len()
        );
        report.error(path, "too_many_defaults", message);
    }
    question.default_options = indexes;
}

/// The one option that a default names by its label, in another letter case, or as a boolean.
fn find_loosely(options: &Options, name: &str) -> Option<usize> {
    let name = name.trim();
    let is_yes_no = options.len() == 2
        && options
            .iter()
            .all(|choice| Format::boolean(&choice.value()).is_some());
    let mut matches = options.iter().enumerate().filter(|(_, choice)| {
        let label = choice.label.trim_ascii();
        let unmarked = if choice.label_recommends() {
            &label[..label.len() - "(recommended)".len()]
        } else {
            label
        };
        [label, unmarked, choice.value]
            .iter()
            .any(|text| text.trim_ascii().eq_ignore_ascii_case(name.as_bytes()))
            || (is_yes_no && Format::boolean(&choice.value()) == flag(name))
    });
    matches
        .next()
        .filter(|_| matches.next().is_none())
        .map(|(index, _)| index)
}
