//! A review's result as Markdown, for a model: the verdict, and each note with its place and the lines that it is on.

use std::ops::Range;

use super::response::Response;
use crate::form::{Form, Verdict, WorkKind};
use crate::text::{clean, clean_head, fit, one_line};
use crate::work::{LineKind, Work, is_edits_diff};

const MOST_QUOTED_LINES: usize = 40;
const MOST_QUOTED_COLS: usize = 1000;

/// All that the person has said in a review, beside the verdict.
pub struct Remarks<'a> {
    pub note: Option<String>,
    /// On lines of the work, counted from 0.
    pub line_notes: Vec<(Range<usize>, &'a str)>,
    /// What they have changed in their editor, as a diff.
    pub edits: Option<&'a str>,
}

impl<'a> Remarks<'a> {
    pub fn of(response: &'a Response) -> Self {
        let mut remarks = Self {
            note: None,
            line_notes: Vec::new(),
            edits: None,
        };
        let mut general: Vec<&str> = response.note.as_deref().into_iter().collect();
        for notes in response.answers.iter().map(|answer| &answer.notes) {
            // The question's note carries the edits. Line mode lets the person write it, and those on options.
            match notes.on_question.as_deref() {
                Some(diff) if is_edits_diff(diff) => remarks.edits = Some(diff),
                words => general.extend(words),
            }
            general.extend(notes.on_options.values().map(String::as_str));
            for (range, note) in &notes.on_lines {
                remarks.line_notes.push((range.indexes(), note));
            }
        }
        remarks.note = (!general.is_empty()).then(|| general.join("\n\n"));
        remarks
    }

    pub fn count(&self) -> usize {
        usize::from(self.note.is_some()) + self.line_notes.len() + usize::from(self.edits.is_some())
    }
}

pub fn report(form: &Form, response: &Response, verdict: Verdict) -> String {
    let remarks = Remarks::of(response);
    let mut sections = vec![opening(verdict, remarks.count() > 0).to_owned()];
    if let Some(note) = &remarks.note {
        sections.push(format!("## On the whole\n\n{}", clean(note).trim_end()));
    }
    if !remarks.line_notes.is_empty()
        && let Some(work) = Work::of(form)
    {
        for (lines, note) in &remarks.line_notes {
            sections.push(line_note(&work, lines.clone(), note));
        }
    }
    if let Some(edits) = remarks.edits {
        let diff = fenced("diff", clean(edits).trim_end_matches('\n'));
        let advice = "The user edited a copy. Make these changes to the original.";
        sections.push(format!("## Edits\n\n{advice}\n\n{diff}"));
    }
    sections.join("\n\n")
}

fn opening(verdict: Verdict, has_remarks: bool) -> &'static str {
    match (verdict, has_remarks) {
        (Verdict::RequestChanges, true) => {
            "The user requests changes. That is not approval: address each note below, then ask for another review."
        }
        (Verdict::RequestChanges, false) => {
            "The user requests changes, and left no notes. That is not approval: ask them what should change."
        }
        (_, true) => "The user approved, with notes. Follow them as you go on.",
        (_, false) => "The user approved.",
    }
}

fn line_note(work: &Work, lines: Range<usize>, note: &str) -> String {
    let place = work.place(lines.clone());
    let mut parts = vec![format!("## {}", place.in_words())];
    if place.numbers.is_some() {
        if let Some(heading) = work.heading_above(lines.start) {
            parts.push(format!("Under: {}", fit(&one_line(heading), 200)));
        }
        parts.push(quoted(work, lines));
    }
    parts.push(clean(note).trim_end().to_owned());
    parts.join("\n\n")
}

fn quoted(work: &Work, lines: Range<usize>) -> String {
    let mut shown = work
        .within_section(lines)
        .filter(|line| work.kind_at(*line) != LineKind::FileHeader);
    let first = shown.by_ref().take(MOST_QUOTED_LINES);
    let mut quote: Vec<String> = first.map(|line| short_line(work.line(line))).collect();
    if shown.next().is_some() {
        quote.push("...".to_owned());
    }
    match work.kind {
        WorkKind::Markdown => format!("> {}", quote.join("\n> ")),
        WorkKind::Source => fenced("", &quote.join("\n")),
        WorkKind::Diff => fenced("diff", &quote.join("\n")),
    }
}

fn short_line(line: &str) -> String {
    let line = clean_head(line, MOST_QUOTED_COLS);
    let short = fit(&line, MOST_QUOTED_COLS);
    let ellipsis = if short.len() < line.len() { "..." } else { "" };
    format!("{short}{ellipsis}")
}

/// The fence is longer than any in the code.
fn fenced(language: &str, code: &str) -> String {
    let runs = code.split(|letter| letter != '`').map(str::len);
    let fence = "`".repeat(runs.max().unwrap_or(0).max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
