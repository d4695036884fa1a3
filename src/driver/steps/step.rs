//! What to show for the current step.

use std::ops::Range;

use serde::Serialize;

use super::state::{Awaiting, Steps};
use crate::answers::Entry;
use crate::form::{Kind, Question, ValidationError};
use crate::text::{Markup, clean, clean_head, one_line};
use crate::view::{answer_words, error_words, quoted_place_words, recipient_words, rule_words};

/// Something to enter, and what it does.
#[derive(Debug, Serialize)]
pub struct MenuItem {
    pub entry: String,
    pub label: String,
    pub description: Option<String>,
    pub preview: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Step {
    /// What the last reply led to: why it was refused, or a preview that it asked for.
    pub remark: Option<String>,
    /// Progress and prompt, as plain text.
    pub title: String,
    pub options: Vec<MenuItem>,
    pub commands: Vec<MenuItem>,
    /// Commands that need more typed behind them, and so are of no use in a menu.
    pub typed_commands: Vec<MenuItem>,
    pub instruction: String,
    /// The reply is text, not an entry.
    pub wants_text: bool,
    pub multi: bool,
    pub secret: bool,
    #[serde(skip)]
    pub is_single_line: bool,
}

impl Step {
    /// Whether a reply may go on in a further line.
    pub fn takes_lines(&self) -> bool {
        self.wants_text && !self.secret && !self.is_single_line
    }
}

impl Steps {
    pub fn step(&self) -> Step {
        let step = match self.stage {
            Awaiting::Main if self.is_on_review() => self.review_step(),
            Awaiting::Main if self.question().kind == Kind::Text => self.text_step(),
            Awaiting::Main => self.choice_step(),
            Awaiting::OwnText => self.own_text_step(),
            Awaiting::Note | Awaiting::OptionNote(_) => self.note_step(),
        };
        Step {
            remark: self.remark.clone(),
            wants_text: self.wants_text(),
            ..step
        }
    }

    /// `label_key` is the locale's key for what the command does.
    fn command(&self, entry: &str, label_key: &'static str) -> MenuItem {
        MenuItem {
            entry: entry.to_owned(),
            label: self.locale.text(label_key).to_owned(),
            description: None,
            preview: None,
        }
    }

    fn question_title(&self) -> String {
        let mut passages = Vec::new();
        if self.tab == 0 {
            if let Some(title) = &self.form.title {
                passages.push(self.plain_text(title, Markup::Markdown));
            }
            if let Some(intro) = &self.form.intro {
                passages.push(self.plain_text(intro, self.form.intro_markup()));
            }
        }
        let question = self.question();
        let prompt = self.plain_text(&question.prompt, question.markup);
        if !self.form.is_one_question() {
            let applying = self.sheet.applying(&self.form);
            let number = applying.partition_point(|tab| *tab <= self.tab);
            passages.push(format!("[{number}/{}] {prompt}", applying.len()));
        } else {
            passages.push(prompt);
        }
        passages.join("\n\n")
    }

    fn answer_in_brief(&self, question: &Question, entry: &Entry) -> String {
        let mut parts = Vec::new();
        let chosen = answer_words(&self.locale, question, entry, 400);
        if !chosen.is_empty() {
            parts.push(chosen);
        }
        match entry.text() {
            Some(_) if question.secret => parts.push("********".to_owned()),
            Some(text) => parts.push(one_line(&clean_head(text, 200))),
            None => {}
        }
        parts.join(", ")
    }

    /// Says that an empty reply keeps the answer, if there is one.
    fn keep_hint(&self) -> Option<String> {
        if !self.entry().is_answered() {
            return None;
        }
        let answer = self.answer_in_brief(self.question(), self.entry());
        Some(self.locale.fill("step.keep", &[("answer", &answer)]))
    }

    fn placeholder_hint(&self) -> Option<String> {
        let placeholder = self.question().placeholder.as_deref()?;
        Some(format!("({})", one_line(placeholder)))
    }

    fn text_instruction(&self, hint: Option<String>) -> String {
        let mut sentences = Vec::new();
        let rules = rule_words(&self.locale, &self.question().rules);
        if !rules.is_empty() {
            sentences.push(rules);
        }
        sentences.extend(hint);
        sentences.join(" ")
    }

    /// A host may show the instruction only as a placeholder, so a secret's recipient stands in the title.
    fn with_recipient(&self, title: String) -> String {
        if !self.question().secret {
            return title;
        }
        let words = recipient_words(&self.locale, &self.form.recipient);
        format!("{title}\n{words}")
    }

    fn text_step(&self) -> Step {
        let mut typed_commands = Vec::new();
        if self.tab > 0 {
            typed_commands.push(self.command(":b", "step.back"));
        }
        if !self.form.insists_on(self.question()) && !self.question().repeats_previous {
            typed_commands.push(self.command(":s", "step.skip"));
        }
        typed_commands.push(self.command(":q", "review.cancel"));
        let hint = self.keep_hint().or_else(|| self.placeholder_hint());
        Step {
            title: self.with_recipient(self.question_title()),
            instruction: self.text_instruction(hint),
            typed_commands,
            secret: self.question().secret,
            is_single_line: self.question().rules.is_single_line,
            ..Step::default()
        }
    }

    fn own_text_step(&self) -> Step {
        Step {
            title: self.with_recipient(self.locale.text("row.own").to_owned()),
            instruction: self.text_instruction(self.placeholder_hint()),
            secret: self.question().secret,
            is_single_line: self.question().rules.is_single_line,
            ..Step::default()
        }
    }

    fn note_step(&self) -> Step {
        let title = if let Awaiting::OptionNote(index) = self.stage {
            let label = self.question().options.get(index).label();
            format!("{}: {label}", self.locale.text("action.option_note"))
        } else if self.is_on_review() {
            self.locale.text("note.form").to_owned()
        } else {
            self.locale.text("note.question").to_owned()
        };
        Step {
            title,
            ..Step::default()
        }
    }

    fn choice_step(&self) -> Step {
        let options = self
            .page_positions()
            .map(|position| self.option_at(position));
        let mut title = self.question_title();
        for line in &self.question().list.header {
            title.push_str("\n     ");
            title.push_str(&clean(line));
        }
        Step {
            title,
            options: options.collect(),
            commands: self.choice_commands(),
            typed_commands: self.typed_choice_commands(),
            instruction: self.choice_instruction(),
            multi: self.is_multi(),
            ..Step::default()
        }
    }

    fn is_multi(&self) -> bool {
        self.entry().kind() == Kind::Multi
    }

    fn has_pages(&self) -> bool {
        self.question().options.len() > self.page_rows
    }

    /// The positions in the filtered list that the current page shows.
    fn page_positions(&self) -> Range<usize> {
        let start = self.page * self.page_rows;
        start..self.listed_count().min(start + self.page_rows)
    }

    fn option_at(&self, position: usize) -> MenuItem {
        let matches = self.filter.matches();
        let matched = matches.and_then(|matches| matches.get(position));
        let index = matched.unwrap_or(position);
        let choice = self.question().options.get(index);
        let mut label = choice.label();
        if self.question().recommends(index) && !choice.label_recommends() {
            label = format!("{label} {}", self.locale.text("row.recommended"));
        }
        MenuItem {
            entry: self.word_for_option(index),
            // Its spaces may line it up with a header.
            label: label.replace('\n', " "),
            description: choice.description().map(|text| one_line(&text)),
            preview: choice
                .preview()
                .map(|text| self.plain_text(&text, Markup::Markdown)),
        }
    }

    fn choice_commands(&self) -> Vec<MenuItem> {
        let mut commands = Vec::new();
        if self.question().allow_text {
            commands.push(self.command("o", "row.own"));
        }
        if self.is_multi() && self.question().rules.check_count(0).is_ok() {
            commands.push(self.command("0", "answer.none"));
        }
        if self.page_positions().end < self.listed_count() {
            commands.push(self.command(">", "step.more"));
        }
        if self.page > 0 {
            commands.push(self.command("<", "step.earlier"));
        }
        if self.features.notes {
            let is_yes_or_no = self.question().option_for_initial('n').is_some();
            let entry = if is_yes_or_no { "c" } else { "n" };
            commands.push(self.command(entry, "step.note"));
        }
        if self.tab > 0 {
            commands.push(self.command("b", "step.back"));
        }
        if !self.form.insists_on(self.question()) {
            commands.push(self.command("s", "step.skip"));
        }
        commands
    }

    fn typed_choice_commands(&self) -> Vec<MenuItem> {
        let mut commands = Vec::new();
        if self.question().has_previews() {
            commands.push(self.command("p N", "step.preview"));
        }
        if self.features.notes {
            commands.push(self.command("n N", "step.option_note"));
        }
        if self.has_pages() || self.filter.matches().is_some() {
            commands.push(self.command("/", "step.filter"));
        }
        commands.push(self.command("q", "review.cancel"));
        commands
    }

    fn choice_instruction(&self) -> String {
        let locale = &self.locale;
        let mut sentences = Vec::new();
        let count = self.listed_count();
        if self.filter.matches().is_some() {
            let query = one_line(self.filter.query.text());
            sentences.push(locale.fill("step.filtered", &[("query", &query)]));
        }
        if count == 0 {
            sentences.push(locale.text("step.no_match").to_owned());
        } else if self.has_pages() {
            let shown = self.page_positions();
            let first = shown.start + 1;
            sentences.push(locale.fill(
                "step.showing",
                &[("first", &first), ("last", &shown.end), ("count", &count)],
            ));
        }
        let how_to_reply = if self.marks_positions() {
            "step.label"
        } else if self.is_multi() {
            "step.several"
        } else {
            "step.one"
        };
        sentences.push(locale.text(how_to_reply).to_owned());
        if self.is_multi() {
            let rules = &self.question().rules;
            if let Some(least) = rules.min_selected {
                sentences.push(error_words(locale, &ValidationError::TooFew(least)));
            }
            if let Some(most) = rules.max_selected {
                sentences.push(error_words(locale, &ValidationError::TooMany(most)));
            }
        }
        sentences.extend(self.keep_hint());
        sentences.join(" ")
    }

    fn review_step(&self) -> Step {
        let mut options = vec![self.command("1", "review.submit")];
        let mut commands = Vec::new();
        if self.features.notes {
            options.push(self.command("2", "review.elaborate"));
            commands.push(self.command("n", "step.note"));
        }
        // A typed list would otherwise go from 1 to 3.
        let cancel = if self.are_entries_typed && !self.features.notes {
            "q"
        } else {
            "3"
        };
        options.push(self.command(cancel, "review.cancel"));
        commands.push(self.command("b", "step.back"));
        Step {
            title: self.review_text(),
            options,
            commands,
            instruction: self.locale.text("step.one").to_owned(),
            ..Step::default()
        }
    }

    fn review_text(&self) -> String {
        let note_line =
            |note: &str| format!("{}: {}", self.locale.text("review.note"), one_line(note));
        let mut lines = vec![self.locale.text("tab.review").to_owned()];
        for tab in self.sheet.applying(&self.form) {
            let question = &self.form.questions[tab];
            let entry = &self.sheet.entries[tab];
            let mut answer = self.answer_in_brief(question, entry);
            if entry.is_defaulted(question) {
                answer = self.locale.fill("answer.default", &[("answer", &answer)]);
            }
            lines.push(format!("{}: {answer}", one_line(question.header.as_str())));
            if let Some(note) = &entry.notes.on_question {
                lines.push(format!("  {}", note_line(note)));
            }
            for (&index, note) in &entry.notes.on_options {
                let on_option = format!("{}: {note}", question.options.get(index).label());
                lines.push(format!("  {}", note_line(&on_option)));
            }
            for (&range, note) in &entry.notes.on_lines {
                let place = quoted_place_words(&self.locale, &self.form, question, range);
                lines.push(format!("  {}", note_line(&format!("{place}: {note}"))));
            }
        }
        if let Some(note) = &self.sheet.note {
            lines.push(note_line(note));
        }
        for tab in self.sheet.unsent(&self.form) {
            let name = one_line(self.form.questions[tab].header.as_str());
            lines.push(self.locale.fill("review.unsent", &[("names", &name)]));
        }
        lines.join("\n")
    }
}
