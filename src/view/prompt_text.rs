//! The text above a question's options.

use crate::form::{Form, Passage};
use crate::style::{Attrs, Ink};
use crate::text::{LONGEST_HEADLINE, Part, Position, Scroll, Source};

/// A short prompt is the page's headline; a long one is a document, with emphasis of its own.
pub(super) fn prompt_part(prompt: &str) -> Part<'_> {
    let is_headline =
        prompt.len() <= LONGEST_HEADLINE && !prompt.contains('\n') && !prompt.contains("**");
    let ink = if is_headline {
        Ink::PLAIN.with(Attrs::BOLD)
    } else {
        Ink::PLAIN
    };
    Part::markdown(prompt.as_bytes(), ink)
}

/// A prompt, and above the first one the form's intro and a blank row. They scroll as one.
pub(super) struct PromptText<'a> {
    intro: Option<&'a str>,
    prompt: &'a str,
}

impl<'a> PromptText<'a> {
    pub fn new(form: &'a Form, tab: usize) -> Self {
        Self {
            intro: if tab == 0 {
                form.intro.as_deref()
            } else {
                None
            },
            prompt: &form.questions[tab].prompt,
        }
    }

    pub fn has_intro(&self) -> bool {
        self.intro.is_some()
    }

    pub fn is_in_prompt(&self, position: Position) -> bool {
        position.part() == self.prompt_index()
    }

    pub fn past_intro(&self) -> Scroll {
        Scroll::At(Position::start_of_part(self.prompt_index()))
    }

    pub fn passage_at(&self, position: Position) -> Passage {
        if position.part() == self.prompt_index() {
            Passage::Prompt
        } else {
            Passage::Intro
        }
    }

    fn prompt_index(&self) -> usize {
        if self.has_intro() { 2 } else { 0 }
    }
}

impl Source for PromptText<'_> {
    fn part_count(&self) -> usize {
        self.prompt_index() + 1
    }

    fn part(&self, index: usize) -> Part<'_> {
        match (self.intro, index) {
            (Some(intro), 0) => Part::markdown(intro.as_bytes(), Ink::PLAIN),
            (Some(_), 1) => Part::empty_row(),
            _ => prompt_part(self.prompt),
        }
    }

    fn bytes_before(&self, index: usize) -> u64 {
        (0..index).map(|earlier| self.part(earlier).bytes()).sum()
    }
}
