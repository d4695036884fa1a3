//! A form as a series of small prompts, for hosts that can show only one at a time: line mode, and pi's RPC.

use std::sync::Arc;

use serde::Serialize;

use crate::config::{Config, Locale};
use crate::dialog::{Drafts, Editor, Entry, Features, Filter, Sheet, Ticks};
use crate::form::{Form, Kind, Outcome, Question, Response, ValidationError};
use crate::screen::Size;
use crate::style::Ink;
use crate::text::{Document, Glyphs, clean, clean_head, one_line};
use crate::view::{answer_words, error_words, rule_words};

/// Something to enter, and what it does.
#[derive(Debug, Serialize)]
pub struct Offer {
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
    pub options: Vec<Offer>,
    pub commands: Vec<Offer>,
    /// Commands that need more typed behind them, and so are of no use in a menu.
    pub typed_commands: Vec<Offer>,
    pub instruction: String,
    /// The reply is text, not an entry.
    pub wants_text: bool,
    pub multi: bool,
    pub secret: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Question,
    Own,
    /// On the question or, on Review, the form; or on one option.
    Note(Option<usize>),
}

#[derive(Debug)]
pub struct Steps {
    form: Arc<Form>,
    sheet: Sheet,
    locale: Locale,
    features: Features,
    columns: usize,
    page_rows: usize,
    tab: usize,
    stage: Stage,
    filter: Filter,
    page: usize,
    remark: Option<String>,
    /// The person types entries, and doesn't pick them from a host's menu.
    are_entries_typed: bool,
}

/// Stands before a position where a bare number would be taken for a label.
const POSITION_MARK: char = '#';

fn offer(entry: &str, label: &str) -> Offer {
    Offer {
        entry: entry.to_owned(),
        label: label.to_owned(),
        description: None,
        preview: None,
    }
}

impl Steps {
    pub fn new(form: Arc<Form>, config: &Config, features: Features, size: Size) -> Self {
        let single_as_multi = config.settings.single_as_multi && features.switch_kind;
        Self {
            sheet: Sheet::new(&form, single_as_multi),
            form,
            locale: config.locale.clone(),
            features,
            columns: size.cols,
            page_rows: size.rows,
            tab: 0,
            stage: Stage::Question,
            filter: Filter::default(),
            page: 0,
            remark: None,
            are_entries_typed: false,
        }
    }

    /// Starts from what was entered before, if that suits the form. `notice` is the locale's key for the remark.
    pub fn restore(&mut self, sheet: Sheet, notice: &'static str) {
        if sheet.suits(&self.form) {
            self.sheet = sheet;
            self.remark = Some(self.locale.text(notice).to_owned());
        }
    }

    pub fn for_typed_entries(self) -> Self {
        Self {
            are_entries_typed: true,
            ..self
        }
    }

    fn marks_positions(&self, question: &Question) -> bool {
        self.are_entries_typed && question.options.has_label_starting_with_digit()
    }

    fn entry_of(&self, question: &Question, index: usize) -> String {
        if self.marks_positions(question) {
            format!("{POSITION_MARK}{}", index + 1)
        } else {
            (index + 1).to_string()
        }
    }

    /// The option that a word stands for, by position or by label.
    fn option_of(&self, question: &Question, word: &str) -> Option<usize> {
        let digits = if self.marks_positions(question) {
            word.strip_prefix(POSITION_MARK)
        } else {
            Some(word)
        };
        let position = digits.and_then(|digits| crate::text::narrow(digits).parse::<usize>().ok());
        match position {
            Some(position) => (1..=question.options.len())
                .contains(&position)
                .then(|| position - 1),
            None => question.options.find_label(word),
        }
    }

    fn plain(&self, markdown: &str) -> String {
        let laid = Document::markdown(markdown, Ink::PLAIN, &Glyphs::ASCII).lay_out(self.columns);
        laid.rows
            .iter()
            .map(|row| row.text().trim_end())
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn words(&self, question: &Question, entry: &Entry) -> String {
        let typed = entry.text().map(|text| {
            if question.secret {
                "********".to_owned()
            } else {
                one_line(&clean_head(text, 200))
            }
        });
        let chosen = Some(answer_words(&self.locale, question, entry, 400))
            .filter(|words| !words.is_empty());
        chosen
            .into_iter()
            .chain(typed)
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn step(&self) -> Step {
        let (text, step) = (
            |key| self.locale.text(key).to_owned(),
            Step {
                remark: self.remark.clone(),
                ..Step::default()
            },
        );
        let Some((question, entry)) = self
            .form
            .questions
            .get(self.tab)
            .zip(self.sheet.entries.get(self.tab))
        else {
            return match self.stage {
                Stage::Note(_) => Step {
                    title: text("note.form"),
                    wants_text: true,
                    ..step
                },
                _ => self.review(step),
            };
        };
        let keep = entry.is_answered().then(|| {
            self.locale
                .fill("step.keep", &[("answer", &self.words(question, entry))])
        });
        let (secret, placeholder) = (
            question.secret,
            question
                .placeholder
                .as_deref()
                .map(|text| format!("({})", one_line(text))),
        );
        let rules =
            Some(rule_words(&self.locale, &question.rules)).filter(|rules| !rules.is_empty());
        let about = |last: Option<String>| {
            rules
                .iter()
                .cloned()
                .chain(last)
                .collect::<Vec<_>>()
                .join(" ")
        };
        let leaving = [
            (self.tab > 0, ":b", "step.back"),
            (true, ":s", "step.skip"),
            (true, ":q", "review.cancel"),
        ];
        let typed_commands = leaving
            .iter()
            .filter(|way| way.0)
            .map(|(_, entry, key)| offer(entry, self.locale.text(key)))
            .collect();
        match self.stage {
            Stage::Note(None) => Step {
                title: text("note.question"),
                wants_text: true,
                ..step
            },
            Stage::Note(Some(index)) => Step {
                title: format!(
                    "{}: {}",
                    text("action.option_note"),
                    question.options.get(index).label()
                ),
                wants_text: true,
                ..step
            },
            Stage::Own => Step {
                title: text("row.own"),
                instruction: about(placeholder),
                wants_text: true,
                secret,
                ..step
            },
            Stage::Question if question.kind == Kind::Text => Step {
                title: self.title(question),
                instruction: about(keep.or(placeholder)),
                typed_commands,
                wants_text: true,
                secret,
                ..step
            },
            Stage::Question => self.choice(question, entry, keep, step),
        }
    }

    fn title(&self, question: &Question) -> String {
        let lead = [&self.form.title, &self.form.intro]
            .into_iter()
            .flatten()
            .filter(|_| self.tab == 0);
        let count = self.form.questions.len();
        let progress = if count > 1 {
            format!("[{}/{count}] ", self.tab + 1)
        } else {
            String::new()
        };
        lead.map(|text| self.plain(text))
            .chain([progress + &self.plain(&question.prompt)])
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn listed(&self, question: &Question) -> usize {
        self.filter
            .matches()
            .map_or(question.options.len(), <[u32]>::len)
    }

    fn choice(&self, question: &Question, entry: &Entry, keep: Option<String>, step: Step) -> Step {
        let (locale, count, multi) = (
            &self.locale,
            self.listed(question),
            entry.kind == Kind::Multi,
        );
        let shown = self.page * self.page_rows..count.min((self.page + 1) * self.page_rows);
        let option = |position: usize| {
            let index = self
                .filter
                .matches()
                .map_or(position, |matches| matches[position] as usize);
            let choice = question.options.get(index);
            let mark = if question.recommends(index) && !choice.label_recommends() {
                locale.text("row.recommended")
            } else {
                ""
            };
            let (description, preview) = (
                choice.description().map(|text| one_line(&text)),
                choice.preview().map(|text| self.plain(&text)),
            );
            Offer {
                entry: self.entry_of(question, index),
                label: one_line(&format!("{} {mark}", choice.label())),
                description,
                preview,
            }
        };
        let offered = |wanted: &[(bool, &str, &str)]| {
            wanted
                .iter()
                .filter(|offer| offer.0)
                .map(|(_, entry, key)| offer(entry, locale.text(key)))
                .collect()
        };
        let is_long = question.options.len() > self.page_rows;
        let showing = match count {
            0 => Some(locale.text("list.no_match").to_owned()),
            _ => is_long.then(|| {
                locale.fill(
                    "step.showing",
                    &[
                        ("first", &(shown.start + 1)),
                        ("last", &shown.end),
                        ("count", &count),
                    ],
                )
            }),
        };
        let counts = [
            question.rules.min_selected.map(ValidationError::TooFew),
            question.rules.max_selected.map(ValidationError::TooMany),
        ];
        let counts = counts
            .into_iter()
            .flatten()
            .filter(|_| multi)
            .map(|limit| error_words(locale, &limit));
        let how = match (self.marks_positions(question), multi) {
            (true, _) => "step.label",
            (false, true) => "step.several",
            (false, false) => "step.one",
        };
        let how = locale.text(how).to_owned();
        Step {
            title: self.title(question),
            commands: offered(&[
                (question.allow_text, "o", "row.own"),
                (
                    multi && question.rules.check_count(0).is_ok(),
                    "0",
                    "answer.none",
                ),
                (shown.end < count, ">", "step.more"),
                (self.page > 0, "<", "step.earlier"),
                (self.features.notes, "n", "step.note"),
                (self.tab > 0, "b", "step.back"),
                (true, "s", "step.skip"),
            ]),
            typed_commands: offered(&[
                (question.options.has_previews(), "p N", "step.preview"),
                (self.features.notes, "n N", "step.option_note"),
                (is_long, "/", "step.filter"),
                (true, "q", "review.cancel"),
            ]),
            options: shown.map(option).collect(),
            instruction: showing
                .into_iter()
                .chain([how])
                .chain(counts)
                .chain(keep)
                .collect::<Vec<_>>()
                .join(" "),
            multi,
            ..step
        }
    }

    fn review(&self, step: Step) -> Step {
        let (text, mut lines) = (
            |key| self.locale.text(key),
            vec![self.locale.text("tab.review").to_owned()],
        );
        for (question, entry) in self.form.questions.iter().zip(&self.sheet.entries) {
            let mut words = self.words(question, entry);
            if entry.is_defaulted(question) {
                words = self.locale.fill("answer.default", &[("answer", &words)]);
            }
            lines.push(format!("{}: {words}", one_line(question.header.as_str())));
            let on_options = entry
                .notes()
                .map(|(index, note)| format!("{}: {note}", question.options.get(index).label()));
            let notes = entry
                .note
                .filled()
                .map(str::to_owned)
                .into_iter()
                .chain(on_options);
            lines.extend(
                notes.map(|note| format!("  {}: {}", text("review.note"), one_line(&note))),
            );
        }
        lines.extend(
            self.sheet
                .note
                .filled()
                .map(|note| format!("{}: {}", text("review.note"), one_line(note))),
        );
        let elaborate = self
            .features
            .notes
            .then(|| offer("2", text("review.elaborate")));
        let cancel = if self.features.notes || !self.are_entries_typed {
            "3"
        } else {
            "q"
        };
        let options = [
            Some(offer("1", text("review.submit"))),
            elaborate,
            Some(offer(cancel, text("review.cancel"))),
        ];
        let commands = [
            self.features.notes.then(|| offer("n", text("step.note"))),
            Some(offer("b", text("step.back"))),
        ];
        let (options, commands) = (
            options.into_iter().flatten().collect(),
            commands.into_iter().flatten().collect(),
        );
        Step {
            title: lines.join("\n"),
            options,
            commands,
            instruction: text("step.one").to_owned(),
            ..step
        }
    }

    /// What has been entered, with the text that is being typed now.
    pub fn drafts(&self, typing: &str) -> Drafts {
        let mut sheet = self.sheet.clone();
        let is_own = self.stage == Stage::Own
            || self
                .form
                .questions
                .get(self.tab)
                .is_some_and(|question| question.kind == Kind::Text);
        let editor = match (sheet.entries.get_mut(self.tab), self.stage) {
            (None, Stage::Note(_)) => Some(&mut sheet.note),
            (Some(entry), Stage::Note(Some(index))) => {
                Some(entry.option_notes.entry(index).or_default())
            }
            (Some(entry), Stage::Note(None)) => Some(&mut entry.note),
            (entry, _) => entry.filter(|_| is_own).map(|entry| &mut entry.own),
        };
        editor
            .filter(|_| !typing.is_empty())
            .into_iter()
            .for_each(|editor| *editor = Editor::with_text(typing));
        Drafts::new(&self.form, &sheet, crate::dialog::Position::default())
    }

    /// Takes a reply; `None` when the step was dismissed. Returns the response once the form has ended.
    pub fn reply(&mut self, reply: Option<&str>) -> Option<Response> {
        self.remark = None;
        let is_review = self.tab == self.form.questions.len();
        match (self.stage, reply) {
            (Stage::Note(on), _) => {
                self.stage = Stage::Question;
                let note = match (self.sheet.entries.get_mut(self.tab), on) {
                    (None, _) => &mut self.sheet.note,
                    (Some(entry), None) => &mut entry.note,
                    (Some(entry), Some(index)) => entry.option_notes.entry(index).or_default(),
                };
                reply
                    .iter()
                    .for_each(|text| *note = Editor::with_text(text));
                None
            }
            (_, None) if is_review => Some(Response::bare(Outcome::Cancelled)),
            (_, Some(entry)) if is_review => self.review_reply(entry.trim()),
            (_, None | Some(":s")) => self.skip(),
            (_, Some(":q")) => Some(Response::bare(Outcome::Cancelled)),
            (_, Some(":b")) => self.go_to(self.tab.saturating_sub(1)),
            (Stage::Own, Some(text)) if text.trim().is_empty() => self.go_to(self.tab),
            (_, Some(text))
                if self.stage == Stage::Own || self.form.questions[self.tab].kind == Kind::Text =>
            {
                self.text_reply(text)
            }
            (_, Some(entry)) => self.choice_reply(entry.trim()),
        }
    }

    fn go_to(&mut self, tab: usize) -> Option<Response> {
        (self.tab, self.stage, self.filter, self.page) =
            (tab, Stage::Question, Filter::default(), 0);
        None
    }

    fn refuse(&mut self, error: &ValidationError) -> Option<Response> {
        self.remark = Some(error_words(&self.locale, error));
        None
    }

    fn puzzled(&mut self, entry: &str) -> Option<Response> {
        self.remark = Some(self.locale.fill(
            "step.wrong",
            &[("entry", &one_line(&clean_head(entry, 80)))],
        ));
        None
    }

    /// Keeps an entry if it fits, and goes on. A form of one question ends with its answer.
    fn settle(&mut self, entry: Entry) -> Option<Response> {
        if let Err(error) = entry.check(&self.form.questions[self.tab]) {
            return self.refuse(&error);
        }
        let is_answered = entry.is_answered();
        self.sheet.entries[self.tab] = Entry {
            committed: is_answered,
            ..entry
        };
        if self.form.questions.len() == 1 && is_answered {
            self.end(false)
        } else {
            self.go_to(self.tab + 1)
        }
    }

    fn blank_entry(&self) -> Entry {
        Entry {
            ticks: Ticks::default(),
            own: Editor::default(),
            none_of_these: false,
            ..self.sheet.entries[self.tab].clone()
        }
    }

    fn skip(&mut self) -> Option<Response> {
        self.settle(self.blank_entry())
    }

    fn end(&mut self, elaborate: bool) -> Option<Response> {
        match self.sheet.response(&self.form, elaborate) {
            Ok(response) => Some(response),
            Err((tab, error)) => self.go_to(tab).or_else(|| self.refuse(&error)),
        }
    }

    fn review_reply(&mut self, entry: &str) -> Option<Response> {
        match entry {
            "1" => self.end(false),
            "2" if self.features.notes => self.end(true),
            "3" | "q" => Some(Response::bare(Outcome::Cancelled)),
            "" => None,
            "b" => self.go_to(self.tab - 1),
            "n" if self.features.notes => {
                self.stage = Stage::Note(None);
                None
            }
            _ => self.puzzled(entry),
        }
    }

    fn text_reply(&mut self, text: &str) -> Option<Response> {
        let mut entry = self.sheet.entries[self.tab].clone();
        if !text.trim().is_empty() {
            (entry.own, entry.none_of_these) = (Editor::with_text(text), false);
        }
        if entry.kind == Kind::Single {
            entry.ticks = Ticks::default();
        }
        self.settle(entry)
    }

    fn choice_reply(&mut self, reply: &str) -> Option<Response> {
        let form = self.form.clone();
        let (question, entry) = (&form.questions[self.tab], &self.sheet.entries[self.tab]);
        let index = |word: &str| self.option_of(question, word);
        // A label of one letter has its number, since the letter may be a command.
        if let Some(index) = index(reply)
            .filter(|_| reply.len() > 1 || reply.starts_with(|first: char| first.is_ascii_digit()))
        {
            return self.settle(Entry {
                ticks: Ticks::from_iter([index]),
                ..self.blank_entry()
            });
        }
        let (command, rest) = reply.split_at(reply.chars().next().map_or(0, char::len_utf8));
        match (command, rest.trim()) {
            ("", _) if entry.is_answered() => return self.settle(entry.clone()),
            ("", _) => {}
            ("q", "") => return Some(Response::bare(Outcome::Cancelled)),
            ("s", "") => return self.skip(),
            ("b", "") if self.tab > 0 => return self.go_to(self.tab - 1),
            ("0", "") if entry.kind == Kind::Multi => {
                return self.settle(Entry {
                    none_of_these: true,
                    ..self.blank_entry()
                });
            }
            (">", "") => {
                self.page =
                    (self.page + 1).min(self.listed(question).saturating_sub(1) / self.page_rows);
            }
            ("<", "") => self.page = self.page.saturating_sub(1),
            ("/", query) => {
                (self.filter.query, self.page) = (Editor::with_text(query), 0);
                self.filter.refresh();
                self.filter.scan_for(&question.options, usize::MAX);
            }
            ("n", on) if self.features.notes && (on.is_empty() || index(on).is_some()) => {
                self.stage = Stage::Note(index(on));
            }
            ("p", of) if index(of).is_some() => {
                let preview = index(of).and_then(|index| question.options.get(index).preview());
                self.remark = Some(preview.map_or_else(
                    || self.locale.text("preview.none").to_owned(),
                    |text| self.plain(&clean(&text)),
                ));
            }
            _ => {
                let words: Vec<&str> = reply
                    .split([',', ' ', '，'])
                    .filter(|word| !word.is_empty())
                    .collect();
                let wants_own = question.allow_text && words.contains(&"o");
                let ticks: Option<Ticks> = words
                    .iter()
                    .filter(|word| !wants_own || **word != "o")
                    .map(|word| index(word))
                    .collect();
                let Some(ticks) = ticks.filter(|_| {
                    !words.is_empty() && (entry.kind == Kind::Multi || words.len() == 1)
                }) else {
                    return self.puzzled(reply);
                };
                if !wants_own {
                    return self.settle(Entry {
                        ticks,
                        ..self.blank_entry()
                    });
                }
                if let Err(error @ ValidationError::TooMany(_)) =
                    question.rules.check_count(ticks.len())
                {
                    return self.refuse(&error);
                }
                (self.sheet.entries[self.tab].ticks, self.stage) = (ticks, Stage::Own);
            }
        }
        None
    }
}
