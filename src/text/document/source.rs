//! The text that a document shows. It is lent for each frame, so nothing is copied that is not on screen.

use std::borrow::Cow;

use crate::style::{Ink, Role};
use crate::text::styled::line::Line;

/// Text in parts, such as an intro and then a prompt. A document asks only for the parts that it needs.
pub trait Source {
    /// At least one.
    fn part_count(&self) -> usize;

    fn part(&self, index: usize) -> Part<'_>;

    /// The bytes in the parts before `index`, which may be `part_count`. An estimate will do: it is for a percentage.
    fn bytes_before(&self, index: usize) -> u64;
}

/// How a text that someone else wrote is to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Markdown,
    /// Character for character.
    Verbatim,
}

#[derive(Clone, Debug)]
pub enum PartFormat {
    Markdown,
    /// Code and emphasis, but no blocks.
    Inline,
    /// A program's output, with its colours.
    Colored,
    Plain {
        before: String,
        after: Line,
    },
    Rule,
}

#[derive(Clone, Debug)]
pub struct Part<'a> {
    /// Bytes, since checking that a long text is UTF-8 would mean reading all of it.
    pub(in crate::text) text: Cow<'a, [u8]>,
    pub(in crate::text) format: PartFormat,
    /// The ink of unmarked text.
    pub(in crate::text) ink: Ink,
    pub(in crate::text) has_gap_above: bool,
    pub(in crate::text) reflows: bool,
    /// Only a short document heeds it.
    pub(in crate::text) most_columns: Option<usize>,
}

impl<'a> Part<'a> {
    pub fn written_in(markup: Markup, text: &'a str, ink: impl Into<Ink>) -> Self {
        match markup {
            Markup::Markdown => Self::markdown(text.as_bytes(), ink),
            Markup::Verbatim => Self::plain(text.trim_end().as_bytes(), ink),
        }
    }

    pub fn markdown(text: impl Into<Cow<'a, [u8]>>, ink: impl Into<Ink>) -> Self {
        Self::new(text.into(), PartFormat::Markdown, ink.into())
    }

    pub fn inline_markdown(text: impl Into<Cow<'a, [u8]>>, ink: impl Into<Ink>) -> Self {
        Self::new(text.into(), PartFormat::Inline, ink.into())
    }

    pub fn title(markup: Markup, text: impl Into<Cow<'a, [u8]>>) -> Self {
        match markup {
            Markup::Markdown => Self::inline_markdown(text, Role::Title),
            Markup::Verbatim => Self::plain(text, Role::Title),
        }
    }

    pub fn colored(text: &'a [u8]) -> Self {
        Self::new(text.into(), PartFormat::Colored, Ink::PLAIN)
    }

    pub fn plain(text: impl Into<Cow<'a, [u8]>>, ink: impl Into<Ink>) -> Self {
        Self::plain_between(String::new(), text, Line::default(), ink)
    }

    /// Plain text with words of our own around it.
    pub fn plain_between(
        before: String,
        text: impl Into<Cow<'a, [u8]>>,
        after: Line,
        ink: impl Into<Ink>,
    ) -> Self {
        Self::new(text.into(), PartFormat::Plain { before, after }, ink.into())
    }

    pub fn empty_row() -> Self {
        Self::plain(Vec::new(), Ink::PLAIN)
    }

    pub fn rule() -> Self {
        Self::new(Cow::default(), PartFormat::Rule, Ink::PLAIN)
    }

    fn new(text: Cow<'a, [u8]>, format: PartFormat, ink: Ink) -> Self {
        Self {
            text,
            format,
            ink,
            has_gap_above: false,
            reflows: false,
            most_columns: None,
        }
    }

    /// Puts an empty row above the part, unless it has nothing to show.
    pub fn with_gap_above(self) -> Self {
        Self {
            has_gap_above: true,
            ..self
        }
    }

    /// Joins the lines of each Markdown paragraph.
    pub fn reflowed(self) -> Self {
        Self {
            reflows: true,
            ..self
        }
    }

    /// Keeps the part narrower than its document, so that something can stand beside it.
    pub fn within(self, columns: usize) -> Self {
        Self {
            most_columns: Some(columns),
            ..self
        }
    }

    pub fn bytes(&self) -> u64 {
        self.text.len() as u64
    }
}

impl Source for Part<'_> {
    fn part_count(&self) -> usize {
        1
    }

    fn part(&self, _: usize) -> Part<'_> {
        self.clone()
    }

    fn bytes_before(&self, index: usize) -> u64 {
        if index == 0 { 0 } else { self.bytes() }
    }
}
