//! Notes on lines of the intro, a prompt or a preview: where they sit, and what they quote.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use memchr::{memchr, memchr_iter};
use serde::{Deserialize, Serialize};

use super::question::Question;
use super::questionnaire::Form;
use crate::text::{Markup, clean_head, escaped_lines, fit, one_line, without_escaped_break};

/// In a sentence, a quote is cut to this many lines, and each of those to this many columns.
const QUOTE_LINES: usize = 20;
const QUOTE_WIDTH: usize = 200;

/// A text whose lines can be noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Passage {
    Intro,
    Prompt,
    /// Of the option with this index.
    Preview(usize),
}

/// Where a note sits. Ranges sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "LineRangeJson", into = "LineRangeJson")]
pub struct LineRange {
    pub passage: Passage,
    /// A source line, counted from 1. Only `\n` ends one, or its escape in a text that was escaped twice.
    pub from: usize,
    /// The last line of the range, which may be `from`.
    pub to: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineNote {
    #[serde(flatten)]
    pub range: LineRange,
    pub note: String,
}

/// Why a question's answer can't carry a note on a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeError {
    IntroOnLaterQuestion,
    NoIntro,
    NoOption { index: usize, count: usize },
    NoPreview { index: usize },
    NoLines { range: LineRange, count: usize },
}

impl Passage {
    /// The intro belongs to no question, so its notes go with this one's answer.
    pub const INTRO_QUESTION: usize = 0;

    /// The position of the question whose answer carries a note that is written at the question `current`.
    pub fn carrier(self, current: usize) -> usize {
        match self {
            Self::Intro => Self::INTRO_QUESTION,
            Self::Prompt | Self::Preview(_) => current,
        }
    }

    fn source<'a>(self, form: &'a Form, question: &'a Question) -> Result<&'a [u8], RangeError> {
        match self {
            Self::Intro => {
                let intro = form.intro.as_ref().ok_or(RangeError::NoIntro)?;
                Ok(intro.as_bytes())
            }
            Self::Prompt => Ok(question.prompt.as_bytes()),
            Self::Preview(index) => {
                let count = question.options.len();
                if index >= count {
                    return Err(RangeError::NoOption { index, count });
                }
                let preview = question.options.get(index).preview;
                if preview.is_empty() {
                    return Err(RangeError::NoPreview { index });
                }
                Ok(preview)
            }
        }
    }

    /// The lines of its `source`, if that was escaped twice.
    fn escaped_lines<'a>(self, source: &'a [u8], question: &Question) -> Option<Vec<&'a str>> {
        if self == Self::Prompt && question.markup == Markup::Verbatim {
            return None;
        }
        escaped_lines(source)
    }
}

impl LineRange {
    /// These lines of a review's work, which count from 0.
    pub fn of_work(lines: Range<usize>) -> Self {
        Self {
            passage: Passage::Intro,
            from: lines.start + 1,
            to: lines.end,
        }
    }

    /// Its lines, counted from 0.
    pub fn indexes(self) -> Range<usize> {
        self.from.saturating_sub(1)..self.to
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.passage == other.passage && self.from <= other.to && other.from <= self.to
    }

    /// This range, grown to take in another of the same passage.
    pub fn reaching(self, other: Self) -> Self {
        if other.passage != self.passage {
            return self;
        }
        Self {
            from: self.from.min(other.from),
            to: self.to.max(other.to),
            ..self
        }
    }

    /// Whether the answer to the question at `position` can carry a note on these lines.
    pub fn check(self, form: &Form, position: usize) -> Result<(), RangeError> {
        let question = &form.questions[position];
        let source = self.passage.source(form, question)?;
        if self.passage.carrier(position) != position {
            return Err(RangeError::IntroOnLaterQuestion);
        }
        let count = match self.passage.escaped_lines(source, question) {
            Some(lines) => lines.len(),
            None => line_count(source),
        };
        if self.from == 0 || self.from > self.to || self.to > count {
            return Err(RangeError::NoLines { range: self, count });
        }
        Ok(())
    }

    /// The lines as they stand in the form, without the last one's line break. Empty if there are no such lines.
    pub fn quote<'a>(self, form: &'a Form, question: &'a Question) -> Cow<'a, str> {
        String::from_utf8_lossy(self.bytes(form, question))
    }

    /// The start of the quote's first line that isn't blank, cleaned. It is enough to fill `cells` cells.
    pub fn excerpt(self, form: &Form, question: &Question, cells: usize) -> String {
        let bytes = self.bytes(form, question).trim_ascii_start();
        let head = &bytes[..bytes.len().min(cells.saturating_mul(16))];
        let line = &head[..memchr(b'\n', head).unwrap_or(head.len())];
        one_line(&String::from_utf8_lossy(line))
    }

    /// In English, such as `lines 3-5 of the intro, "Drop the table"`. `name_preview` is given an option's index.
    ///
    /// The quote keeps its line breaks.
    pub fn in_words(self, quote: &str, name_preview: impl FnOnce(usize) -> String) -> String {
        let lines = if self.from == self.to {
            format!("line {}", self.from)
        } else {
            format!("lines {}-{}", self.from, self.to)
        };
        let passage = match self.passage {
            Passage::Intro => "the intro".to_owned(),
            Passage::Prompt => "the prompt".to_owned(),
            Passage::Preview(index) => name_preview(index),
        };
        format!("{lines} of {passage}, \"{}\"", short_quote(quote))
    }

    fn bytes<'a>(self, form: &'a Form, question: &'a Question) -> &'a [u8] {
        let source = self.passage.source(form, question).unwrap_or_default();
        if let Some(lines) = self.passage.escaped_lines(source, question) {
            return &source[self.bytes_among(&lines)];
        }
        let from_first = skip_lines(source, self.from.saturating_sub(1));
        let from_last = skip_lines(from_first, self.to.saturating_sub(self.from));
        let last_length = memchr(b'\n', from_last).unwrap_or(from_last.len());
        &from_first[..from_first.len() - from_last.len() + last_length]
    }

    /// Where the range lies in a text that was escaped twice.
    fn bytes_among(self, lines: &[&str]) -> Range<usize> {
        let start_of = |line: usize| -> usize {
            let earlier = lines.iter().take(line.saturating_sub(1));
            earlier.map(|line| line.len()).sum()
        };
        let to = self.to.max(self.from);
        let last = lines.get(to.saturating_sub(1)).copied().unwrap_or("");
        start_of(self.from)..start_of(to) + without_escaped_break(last).len()
    }
}

fn short_quote(quote: &str) -> String {
    let mut lines = quote.split('\n');
    let mut short: Vec<String> = lines.by_ref().take(QUOTE_LINES).map(short_line).collect();
    if lines.next().is_some() {
        short.push("...".to_owned());
    }
    short.join("\n")
}

fn short_line(line: &str) -> String {
    let line = clean_head(line, QUOTE_WIDTH);
    let short = fit(&line, QUOTE_WIDTH);
    let ellipsis = if short.len() < line.len() { "..." } else { "" };
    format!("{short}{ellipsis}")
}

/// A line break at the very end starts no further line.
fn line_count(text: &[u8]) -> usize {
    let body = text.strip_suffix(b"\n").unwrap_or(text);
    memchr_iter(b'\n', body).count() + 1
}

/// What follows the first `count` lines.
fn skip_lines(text: &[u8], count: usize) -> &[u8] {
    // Counting the breaks in a block is many times faster than finding each.
    const BLOCK: usize = 1024;
    if count == 0 {
        return text;
    }
    let mut left = count;
    for (position, block) in text.chunks(BLOCK).enumerate() {
        let breaks = memchr_iter(b'\n', block).count();
        if breaks >= left
            && let Some(offset) = memchr_iter(b'\n', block).nth(left - 1)
        {
            return &text[position * BLOCK + offset + 1..];
        }
        left -= breaks;
    }
    &[]
}

impl fmt::Display for RangeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::IntroOnLaterQuestion => {
                out.write_str("a note on the intro goes with the answer to the first question")
            }
            Self::NoIntro => out.write_str("the form has no intro"),
            Self::NoOption { count: 0, .. } => out.write_str("the question has no options"),
            Self::NoOption { index, count } => {
                let last = count - 1;
                write!(
                    out,
                    "found the index {index}, wanted an option's, from 0 to {last}"
                )
            }
            Self::NoPreview { index } => write!(out, "the option at index {index} has no preview"),
            Self::NoLines { range, count } => {
                let LineRange { from, to, .. } = range;
                write!(
                    out,
                    "found the lines {from} to {to}, wanted a range within 1 to {count}"
                )
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PassageName {
    Intro,
    Prompt,
    Preview,
}

/// A range as results, replies and drafts spell it.
#[derive(Serialize, Deserialize)]
pub struct LineRangeJson {
    #[serde(rename = "in")]
    pub passage: PassageName,
    pub index: Option<usize>,
    pub from: usize,
    pub to: usize,
}

impl From<LineRange> for LineRangeJson {
    fn from(range: LineRange) -> Self {
        let (passage, index) = match range.passage {
            Passage::Intro => (PassageName::Intro, None),
            Passage::Prompt => (PassageName::Prompt, None),
            Passage::Preview(index) => (PassageName::Preview, Some(index)),
        };
        Self {
            passage,
            index,
            from: range.from,
            to: range.to,
        }
    }
}

impl TryFrom<LineRangeJson> for LineRange {
    type Error = &'static str;

    fn try_from(json: LineRangeJson) -> Result<Self, Self::Error> {
        let passage = match (json.passage, json.index) {
            (PassageName::Intro, None) => Passage::Intro,
            (PassageName::Prompt, None) => Passage::Prompt,
            (PassageName::Preview, Some(index)) => Passage::Preview(index),
            (PassageName::Preview, None) => {
                return Err("a note on a preview needs its option's `index`");
            }
            (_, Some(_)) => return Err("only a note on a preview has an `index`"),
        };
        Ok(Self {
            passage,
            from: json.from,
            to: json.to,
        })
    }
}
