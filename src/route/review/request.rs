//! What a caller wants reviewed, and the form that asks for it.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::git::working_tree_diff;
use super::rounds::{Baseline, last_round};
use crate::config::Locale;
use crate::dialect::{decoded, from_windows_1252};
use crate::form::{Choice, Form, Header, Issue, Question, ReviewSetup, Round, Verdict, WorkKind};
use crate::text::{fit, normalize_newlines, one_line};
use crate::work::{Work, kind_of, without_diff_colours};

#[derive(Clone, Debug)]
pub enum WorkSource {
    /// A document or a diff.
    #[cfg(feature = "hosts")]
    Text(String),
    File(PathBuf),
    Stdin,
    /// The working tree's changes, since this revision or else the last commit.
    Git(Option<String>),
}

#[derive(Clone, Debug)]
pub struct ReviewRequest {
    pub source: WorkSource,
    pub title: Option<String>,
    pub name: Option<String>,
    pub baseline: Baseline,
    /// The person also chooses whether the agent may then edit without asking.
    pub offers_to_accept_edits: bool,
}

fn unreadable(what: impl std::fmt::Display, error: io::Error) -> Issue {
    Issue::new("", "unreadable", format!("{what}: {error}"))
}

/// The text ends with a line break, so that a `\n` in it is never taken for one.
fn read_text(input: &mut dyn Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(input)?.read_to_end(&mut bytes)?;
    let mut text = from_windows_1252(&without_diff_colours(bytes));
    if !text.contains('\n') {
        text = normalize_newlines(&text);
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

fn read_file(path: &Path) -> Result<String, Issue> {
    let text = File::open(path).and_then(|mut file| read_text(&mut file));
    text.map_err(|error| unreadable(path.display(), error))
}

impl WorkSource {
    fn read(&self) -> Result<String, Issue> {
        match self {
            #[cfg(feature = "hosts")]
            Self::Text(text) => read_text(&mut crate::text::repaired(text).as_bytes())
                .map_err(|error| unreadable("the text", error)),
            Self::File(path) => read_file(path),
            Self::Stdin => read_text(&mut io::stdin()).map_err(|error| unreadable("stdin", error)),
            Self::Git(revision) => working_tree_diff(revision.as_deref())
                .and_then(|diff| read_text(&mut diff.as_slice()))
                .map_err(|error| unreadable("git", error)),
        }
    }

    /// A pipe has none that would mean anything to the reader of the notes.
    fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) if path.is_file() && !path.starts_with("/dev") => Some(path),
            _ => None,
        }
    }
}

impl ReviewRequest {
    pub fn new(source: WorkSource) -> Self {
        Self {
            source,
            title: None,
            name: None,
            baseline: Baseline::default(),
            offers_to_accept_edits: false,
        }
    }

    pub fn form(&self, locale: &Locale) -> Result<Form, Issue> {
        let text = self.source.read()?;
        let is_from_git = matches!(self.source, WorkSource::Git(_));
        if text.trim().is_empty() {
            let why = if is_from_git {
                "nothing has changed"
            } else {
                "the text is empty"
            };
            return Err(Issue::new(
                "",
                "empty",
                format!("there is nothing to review: {why}"),
            ));
        }
        let path = self.source.path();
        let kind = kind_of(path, &text);
        if kind != WorkKind::Diff && text.contains('\0') {
            return Err(Issue::new(
                "",
                "binary",
                "this is no text: it holds NUL bytes",
            ));
        }
        let review = ReviewSetup {
            kind,
            path: path.map(|path| path.to_string_lossy().into_owned()),
            name: self.name.clone(),
            has_spare_context: is_from_git,
            earlier: self.earlier_round(kind)?,
        };
        let title = self.title.clone().or_else(|| review.path.clone());
        Ok(Form {
            title: title.or_else(|| title_of(&Work::new(kind, None, &text), locale)),
            intro: Some(text),
            questions: vec![self.question(locale)],
            review: Some(Box::new(review)),
            ..Form::default()
        })
    }

    fn earlier_round(&self, kind: WorkKind) -> Result<Option<Round>, Issue> {
        // A round that can't be read is no reason to hold this one up, which then shows all of the work.
        let last = || last_round(self.name.as_ref()?, kind).ok()?;
        Ok(match &self.baseline {
            Baseline::LastRound => last().map(|(round, _)| round),
            #[cfg(feature = "hosts")]
            Baseline::LastRoundUnlessApproved => match last() {
                Some((round, Verdict::RequestChanges)) => Some(round),
                _ => None,
            },
            Baseline::File(path) => Some(Round {
                text: read_file(path)?,
                ..Round::default()
            }),
        })
    }

    fn question(&self, locale: &Locale) -> Question {
        let mut question = Question {
            id: Verdict::QUESTION.to_owned(),
            header: Header::numbered(1),
            prompt: locale.text("verdict.question").to_owned(),
            required: true,
            ..Question::default()
        };
        let mut offered = Verdict::ALL.to_vec();
        offered.retain(|verdict| {
            *verdict != Verdict::ApproveAndAcceptEdits || self.offers_to_accept_edits
        });
        for verdict in &offered {
            question.options.push(Choice {
                value: verdict.value().as_bytes(),
                ..Choice::labelled(locale.text(verdict.label_key(&offered)).as_bytes())
            });
        }
        question
    }
}

/// A document's first heading, or the files of a diff.
fn title_of(work: &Work, locale: &Locale) -> Option<String> {
    match work.files() {
        [] if work.kind != WorkKind::Markdown => None,
        [] => {
            let heading = work
                .line(*work.headings().first()?)
                .trim_start_matches([' ', '#']);
            Some(one_line(fit(heading, 120)))
        }
        [only] => Some(only.path.clone()),
        files => {
            let paths: BTreeSet<&str> = files.iter().map(|file| file.path.as_str()).collect();
            Some(locale.count("files.changed", paths.len()))
        }
    }
}
