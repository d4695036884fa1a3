//! Answers and rules in the person's language.

use std::borrow::Cow;

use crate::answers::Entry;
use crate::config::Locale;
use crate::form::{
    Form, Format, LineRange, Passage, Pattern, Question, Recipient, Rules, ValidationError,
};
use crate::text::{clean_head, fit, one_line, spelled_out_head, width};

const LONGEST_PATTERN: usize = 500;
const LONGEST_ASKER: usize = 60;

/// What an answer goes by.
pub fn question_name(question: &Question) -> Cow<'_, str> {
    let header = question.header.given();
    header.map_or_else(|| question.shown_prompt(), Cow::from)
}

fn format_key(format: &Format) -> &'static str {
    match format {
        Format::Number => "rule.number",
        Format::Integer => "rule.integer",
        Format::Email => "rule.email",
        Format::Uri => "rule.uri",
        Format::Date => "rule.date",
        Format::DateTime => "rule.date_time",
        Format::Boolean => "rule.options_only",
        Format::Ipv4 => "rule.ipv4",
        Format::Ipv6 => "rule.ipv6",
        Format::Cidr => "rule.cidr",
        Format::Hostname => "rule.hostname",
    }
}

pub fn error_words(locale: &Locale, error: &ValidationError) -> String {
    match error {
        ValidationError::Format(format) => locale.text(format_key(format)).to_owned(),
        ValidationError::Below(least) => locale.fill("rule.minimum", &[("n", least)]),
        ValidationError::Above(most) => locale.fill("rule.maximum", &[("n", most)]),
        ValidationError::NotAbove(bound) => locale.fill("rule.above", &[("n", bound)]),
        ValidationError::NotBelow(bound) => locale.fill("rule.below", &[("n", bound)]),
        ValidationError::NoMatch(pattern) => {
            let pattern = one_line(&clean_head(pattern, LONGEST_PATTERN));
            locale.fill("rule.pattern", &[("pattern", &pattern)])
        }
        ValidationError::TooShort(least) => locale.count("rule.min_length", *least),
        ValidationError::TooLong(most) => locale.count("rule.max_length", *most),
        ValidationError::TooFew(least) => locale.count("rule.min_selected", *least),
        ValidationError::TooMany(most) => locale.count("rule.max_selected", *most),
        ValidationError::SeveralLines => locale.text("rule.one_line").to_owned(),
        ValidationError::Blank => locale.text("rule.required").to_owned(),
        ValidationError::Garbled => locale.text("rule.garbled").to_owned(),
        ValidationError::Differs => locale.text("rule.differs").to_owned(),
        ValidationError::TextRefused | ValidationError::WrongKind => {
            locale.text("rule.options_only").to_owned()
        }
    }
}

/// What text a question accepts, said before anything is refused.
pub fn rule_words(locale: &Locale, rules: &Rules) -> String {
    // A format is a better hint than a pattern that isn't checked.
    let is_worth_saying =
        |pattern: &&Pattern| rules.format.is_none() || pattern.problem().is_none();
    let pattern = rules.pattern.as_ref().filter(is_worth_saying);
    let limits = [
        rules.format.map(ValidationError::Format),
        rules.minimum.clone().map(ValidationError::Below),
        rules.maximum.clone().map(ValidationError::Above),
        rules
            .exclusive_minimum
            .clone()
            .map(ValidationError::NotAbove),
        rules
            .exclusive_maximum
            .clone()
            .map(ValidationError::NotBelow),
        rules.min_length.map(ValidationError::TooShort),
        rules.max_length.map(ValidationError::TooLong),
        pattern.map(|pattern| ValidationError::NoMatch(pattern.as_str().to_owned())),
    ];
    limits
        .iter()
        .flatten()
        .map(|limit| error_words(locale, limit))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The chosen labels, as many as fill `cells`, and how many more there are; or that there are none.
pub fn answer_words(locale: &Locale, question: &Question, entry: &Entry, cells: usize) -> String {
    if entry.selection().is_empty() && entry.text().is_none() {
        let key = if entry.is_answered() {
            "answer.none"
        } else if question.required {
            "answer.blank"
        } else {
            "answer.optional"
        };
        return locale.text(key).to_owned();
    }
    let mut labels = Vec::new();
    let mut used = 0;
    for index in entry.selection().iter() {
        let bytes = question.options.get(index).label;
        let head = spelled_out_head(bytes, cells.saturating_mul(16));
        let label = one_line(&clean_head(&head, cells));
        used += width(&label) + 2;
        if used > cells && !labels.is_empty() {
            labels.push(locale.count("answer.more", entry.selection().len() - labels.len()));
            break;
        }
        labels.push(label);
    }
    labels.join(", ")
}

/// Where a line note sits, such as `Intro, lines 3-5`. A preview goes by its option's label, cut to `label_cols`.
pub fn place_words(
    locale: &Locale,
    question: &Question,
    range: LineRange,
    label_cols: usize,
    ellipsis: &str,
) -> String {
    let name = match range.passage {
        Passage::Intro => locale.text("lines.intro").to_owned(),
        Passage::Prompt => locale.text("lines.prompt").to_owned(),
        Passage::Preview(index) => {
            let bytes = question.options.get(index).label;
            let label = spelled_out_head(bytes, label_cols.saturating_mul(16));
            shortened(&one_line(&label), label_cols, ellipsis)
        }
    };
    let LineRange { from, to, .. } = range;
    if from == to {
        locale.fill("lines.one", &[("name", &name), ("n", &from)])
    } else {
        locale.fill(
            "lines.range",
            &[("name", &name), ("from", &from), ("to", &to)],
        )
    }
}

/// Such as `lines 3-5`.
pub fn range_words(locale: &Locale, from: usize, to: usize) -> String {
    if from == to {
        locale.fill("reader.line", &[("from", &from)])
    } else {
        locale.fill("reader.lines", &[("from", &from), ("to", &to)])
    }
}

/// A line note's place and the start of what it quotes, for a list in plain text.
pub fn quoted_place_words(
    locale: &Locale,
    form: &Form,
    question: &Question,
    range: LineRange,
) -> String {
    const COLS: usize = 40;
    let place = place_words(locale, question, range, COLS, "...");
    let quote = shortened(&range.excerpt(form, question, COLS), COLS, "...");
    format!("{place}, \"{quote}\"")
}

pub fn shortened(text: &str, columns: usize, ellipsis: &str) -> String {
    if fit(text, columns).len() == text.len() {
        return text.to_owned();
    }
    let room = columns.saturating_sub(width(ellipsis)).max(1);
    [fit(text, room), ellipsis].concat()
}

pub fn time_words(locale: &Locale, seconds: u64) -> String {
    if seconds > 60 {
        locale.fill("time.minutes", &[("n", &(seconds / 60))])
    } else {
        locale.fill("time.seconds", &[("n", &seconds)])
    }
}

/// Who will get a secret.
pub fn recipient_words(locale: &Locale, recipient: &Recipient) -> String {
    let naming = |key, asker: &str| {
        let name = one_line(&clean_head(asker, LONGEST_ASKER));
        locale.fill(key, &[("asker", &fit(&name, LONGEST_ASKER))])
    };
    match recipient {
        Recipient::Program(asker) if !asker.is_empty() => naming("secret.program", asker),
        Recipient::Caller | Recipient::Program(_) => locale.text("secret.caller").to_owned(),
        Recipient::Terminal => locale.text("secret.terminal").to_owned(),
        Recipient::Agent(asker) => naming("secret.agent", asker),
        Recipient::WithheldFrom(asker) => naming("secret.withheld", asker),
    }
}
