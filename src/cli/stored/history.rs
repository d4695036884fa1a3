//! `resume`, `replay` and `log`: going back to stored forms.

use std::io::{self, Write};

use super::log_filter::filtered;
use crate::answers::{Outcome, Sheet};
use crate::cli::args::commands::LogArgs;
use crate::cli::args::flags::AskArgs;
use crate::cli::asking::ask::{Asking, ask_and_print};
use crate::cli::output::{about_form, print, print_invalid, warn};
use crate::dialect;
use crate::dialect::Dialect;
use crate::driver::Prefill;
use crate::form::{Form, Issue};
use crate::store::{AnswerInWords, Card, Record, ResultInWords, Scope, Store, StoreOptions};
use crate::text::{clean, fit, one_line};
use crate::work::Work;

/// More labels than this are counted, not listed.
const MOST_LABELS: usize = 20;

/// A stored form that is to be asked again.
struct Reopened {
    card: Card,
    form: Form,
}

fn refused(id: Option<&str>, error: &io::Error) -> u8 {
    print_invalid(
        Dialect::Native,
        vec![Issue::new("", "no_such_form", about_form(id, error))],
    )
}

pub fn resume(id: Option<&str>, args: &AskArgs) -> u8 {
    let Reopened { card, form } = match find_resumable(id) {
        Ok(found) => found,
        Err(error) => return refused(id, &error),
    };
    let store_options = StoreOptions {
        dialect: card.dialect,
        revises: card.revises,
        resumes: Some(card.id),
        ..StoreOptions::default()
    };
    let asking = Asking {
        store_options,
        earlier_asker: Some(card.asker),
        ..Asking::default()
    };
    ask_and_print(form, asking, args)
}

fn find_resumable(id: Option<&str>) -> io::Result<Reopened> {
    let store = Store::locate()?;
    let record = match id {
        Some(id) => store.record(id)?,
        None => store
            .newest_interrupted(None)
            .ok_or_else(|| io::Error::other("no form was interrupted"))?,
    };
    if store.is_open(&record.card.id) {
        return Err(io::Error::other(
            "it is still open; `asktty inbox` shows it here",
        ));
    }
    if record.outcome()?.is_some_and(Outcome::has_answers) {
        return Err(io::Error::other(
            "it was answered; `asktty replay` revises it",
        ));
    }
    let form = record.form()?;
    if let Err(error) = record.drafts(&form) {
        if error.kind() != io::ErrorKind::InvalidData {
            return Err(error);
        }
        let problem = about_form(Some(&record.card.id), &error);
        warn(&[format!("{problem}, so it is asked without its drafts")]);
    }
    Ok(Reopened {
        card: record.card,
        form,
    })
}

pub fn replay(id: Option<&str>, args: &AskArgs) -> u8 {
    let (Reopened { card, form }, sheet) = match find_answered(id) {
        Ok(found) => found,
        Err(error) => return refused(id, &error),
    };
    let store_options = StoreOptions {
        dialect: card.dialect,
        revises: Some(card.id),
        ..StoreOptions::default()
    };
    let asking = Asking {
        store_options,
        prefill: Some(Prefill::revised(sheet)),
        earlier_asker: Some(card.asker),
        ..Asking::default()
    };
    ask_and_print(form, asking, args)
}

/// An answered form, and its answers.
fn find_answered(id: Option<&str>) -> io::Result<(Reopened, Sheet)> {
    let store = Store::locate()?;
    let record = match id {
        Some(id) => store.record(id)?,
        None => newest_answered(&store)?,
    };
    let unanswered = || io::Error::other("it has no answers; `asktty resume` reopens it");
    let response = record.result()?.ok_or_else(unanswered)?.response()?;
    if !response.outcome.has_answers() {
        return Err(unanswered());
    }
    let form = record.form()?;
    let sheet = Sheet::from_response(&response);
    if !sheet.suits(&form) {
        return Err(io::Error::other("its result doesn't match its form"));
    }
    let card = record.card;
    Ok((Reopened { card, form }, sheet))
}

fn newest_answered(store: &Store) -> io::Result<Record> {
    let mut records = store.ended(Scope::Answered);
    let newest = records.next();
    warn(&records.problems);
    newest
        .map(|ended| ended.record)
        .ok_or_else(|| io::Error::other("no form was answered"))
}

/// Only one result is in memory at a time.
pub fn log(store: &Store, args: &LogArgs) -> io::Result<u8> {
    let mut newest_first = store.ended(Scope::Ended);
    let records = filtered(&mut newest_first, args);
    warn(&newest_first.problems);
    Ok(print(0, |out| {
        for ended in &records {
            let card = &ended.record.card;
            let stored = match ended.record.result() {
                Ok(Some(stored)) => stored,
                // It has been resumed or pruned meanwhile.
                Ok(None) => continue,
                Err(error) => {
                    warn(&[about_form(Some(&card.id), &error)]);
                    continue;
                }
            };
            if args.json {
                dialect::write_line(out, &stored.result)?;
                continue;
            }
            match stored.in_words() {
                Ok(result) => write_decision(out, &ended.record, &stored.ended, &result)?,
                Err(error) => warn(&[about_form(Some(&card.id), &error.into())]),
            }
        }
        Ok(())
    }))
}

/// A name on one line, so that it can't pass for another line of the log. Its spaces stay as they are.
fn unbroken(name: &str) -> String {
    clean(name).replace('\n', "\\n")
}

/// A text whose further lines are indented deeper than any line of the log's own.
fn indented(text: &str) -> String {
    clean(text).replace('\n', "\n      ")
}

fn write_decision(
    out: &mut dyn Write,
    record: &Record,
    ended: &str,
    result: &ResultInWords<'_>,
) -> io::Result<()> {
    let card = &record.card;
    // Only a review's form tells in which file a line is.
    let form = card.is_review.then(|| record.form().ok()).flatten();
    let work = form.as_ref().and_then(Work::of);
    if let Ok(ended) = ended.parse::<jiff::Timestamp>() {
        write!(out, "{} UTC  ", ended.strftime("%Y-%m-%d %H:%M"))?;
    }
    writeln!(out, "{}  {}", card.id, unbroken(&card.title))?;
    let asker = unbroken(&card.asker);
    write!(out, "  asked by {asker} in {}", unbroken(&card.folder))?;
    let has_verdict = card.is_review && result.outcome.has_answers();
    if result.outcome != Outcome::Submitted && !has_verdict {
        write!(out, ", {}", result.outcome.name().replace('_', " "))?;
    }
    if let Some(id) = &card.revises {
        write!(out, ", revises {}", unbroken(id))?;
    }
    writeln!(out)?;
    for answer in &result.answers {
        write_answer(out, answer, work.as_ref())?;
    }
    if let Some(note) = &result.note {
        writeln!(out, "  note: {}", indented(note))?;
    }
    writeln!(out)
}

fn write_answer(
    out: &mut dyn Write,
    answer: &AnswerInWords<'_>,
    work: Option<&Work>,
) -> io::Result<()> {
    writeln!(out, "  {}", fit(&one_line(&answer.prompt), 200))?;
    write!(out, "    > {}", indented(&what_was_chosen(answer)))?;
    if answer.defaulted {
        write!(out, " (the default, kept)")?;
    }
    writeln!(out)?;
    if let Some(note) = &answer.note {
        writeln!(out, "    note: {}", indented(note))?;
    }
    for note in &answer.option_notes {
        let value = indented(&note.value);
        writeln!(out, "    note on {value}: {}", indented(&note.note))?;
    }
    for note in &answer.line_notes {
        let name_preview = |index: usize| format!("option {}'s preview", index.saturating_add(1));
        let place = indented(&match work {
            Some(work) => work.place(note.range.indexes()).in_words(),
            None => note.range.in_words(&note.quote, name_preview),
        });
        writeln!(out, "    note on {place}: {}", indented(&note.note))?;
    }
    Ok(())
}

fn what_was_chosen(answer: &AnswerInWords<'_>) -> String {
    let listed = answer.selected.iter().take(MOST_LABELS);
    let mut words: Vec<String> = listed.map(|option| option.label.to_string()).collect();
    if answer.selected.len() > MOST_LABELS {
        words.push(format!("and {} more", answer.selected.len() - MOST_LABELS));
    }
    if let Some(text) = &answer.text {
        words.push(text.clone());
    } else if answer.redacted {
        words.push("(secret)".to_owned());
    }
    if !words.is_empty() {
        words.join(", ")
    } else if answer.answered {
        "(none of these)".to_owned()
    } else if answer.skipped {
        "(skipped)".to_owned()
    } else {
        "(blank)".to_owned()
    }
}
