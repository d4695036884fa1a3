//! `resume`, `replay` and `log`: going back to stored forms.

use std::io::{self, Write};

use serde_json::Value;

use super::args::Asking;
use super::ask::ask_and_print;
use super::output::{about_form, print, print_invalid, warn};
use crate::dialect::{self, Dialect};
use crate::dialog::Sheet;
use crate::form::{Issue, Outcome};
use crate::store::{Ending, Record, Store, StoreOptions};
use crate::text::{clean, one_line};

fn refused(id: Option<&str>, error: &io::Error) -> u8 {
    print_invalid(
        Dialect::Native,
        vec![Issue::new("", "no_such_form", about_form(id, error))],
    )
}

pub fn resume(id: Option<&str>, asking: &Asking) -> u8 {
    let found = Store::locate().and_then(|store| {
        let record = id.map_or_else(
            || {
                store
                    .newest_interrupted(None)
                    .ok_or(io::Error::other("no form was interrupted"))
            },
            |id| store.record(id),
        )?;
        match record.outcome()? {
            _ if store.is_open(&record.card.id) => Err(io::Error::other(
                "it is still open; `asktty inbox` shows it here",
            )),
            Some(outcome) if outcome.has_answers() => Err(io::Error::other(
                "it was answered; `asktty replay` revises it",
            )),
            _ => Ok((record.drafts().and(record.form())?, record.card)),
        }
    });
    found.map_or_else(
        |error| refused(id, &error),
        |(form, card)| {
            let store_options = StoreOptions {
                dialect: card.dialect,
                revises: card.revises,
                resumes: Some(card.id),
                ..StoreOptions::default()
            };
            ask_and_print(Ok(form), store_options, None, asking)
        },
    )
}

fn decisions(store: &Store) -> Vec<(Record, Ending)> {
    let (ended, problems) = store.ended();
    warn(&problems);
    ended
}

pub fn replay(id: Option<&str>, asking: &Asking) -> u8 {
    let has_answers = |ending: &Ending| {
        ending
            .response()
            .is_ok_and(|response| response.outcome.has_answers())
    };
    let found = Store::locate().and_then(|store| {
        let (record, ending) = match id {
            Some(id) => store.record(id).and_then(|record| {
                let ending = record
                    .ending()?
                    .filter(has_answers)
                    .ok_or(io::Error::other(
                        "it has no answers; `asktty resume` reopens it",
                    ))?;
                Ok((record, ending))
            })?,
            None => decisions(&store)
                .into_iter()
                .rfind(|(_, ending)| has_answers(ending))
                .ok_or(io::Error::other("no form was answered"))?,
        };
        Ok((
            record.form()?,
            Sheet::from_response(&ending.response()?),
            record.card,
        ))
    });
    found.map_or_else(
        |error| refused(id, &error),
        |(form, sheet, card)| {
            let store_options = StoreOptions {
                dialect: card.dialect,
                revises: Some(card.id),
                ..StoreOptions::default()
            };
            let drafts =
                crate::dialog::Drafts::new(&form, &sheet, crate::dialog::Position::default());
            ask_and_print(
                Ok(form),
                store_options,
                Some((drafts, "notice.revising")),
                asking,
            )
        },
    )
}

pub fn log(store: &Store, json: bool) -> io::Result<u8> {
    let write = |out: &mut dyn Write, (record, ending): &(Record, Ending)| {
        if json {
            dialect::write_line(out, &ending.result)
        } else {
            writeln!(out, "{}", clean(&entry(record, ending)))
        }
    };
    let ended = decisions(store);
    Ok(print(0, |out| {
        ended.iter().try_for_each(|pair| write(out, pair))
    }))
}

fn entry(record: &Record, ending: &Ending) -> String {
    const MOST_LABELS: usize = 20;
    let (card, result) = (&record.card, &ending.result);
    let text = |value: &Value| value.as_str().map(|text| text.replace('\n', "\n      "));
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let when = ending.ended.get(..16).unwrap_or("").replace('T', " ");
    let outcome = text(&result["outcome"])
        .filter(|outcome| *outcome != Outcome::Submitted.name())
        .map(|outcome| format!(", {}", outcome.replace('_', " ")));
    let revises = card
        .revises
        .as_ref()
        .map(|id| format!(", revises {id}"))
        .unwrap_or_default();
    let mut lines = vec![
        format!("{when} UTC  {}  {}", card.id, card.title),
        format!(
            "  asked by {} in {}{}{revises}",
            card.asker,
            card.folder,
            outcome.unwrap_or_default()
        ),
    ];
    for answer in list(&result["answers"]) {
        let chosen = list(&answer["selected"]);
        let mut words: Vec<String> = chosen
            .iter()
            .take(MOST_LABELS)
            .filter_map(|option| text(&option["label"]))
            .collect();
        words.extend(
            (chosen.len() > MOST_LABELS)
                .then(|| format!("and {} more", chosen.len() - MOST_LABELS)),
        );
        words.extend(
            text(&answer["text"]).or((answer["redacted"] == true).then(|| "(secret)".to_owned())),
        );
        words.extend(words.is_empty().then(|| {
            if answer["answered"] == true {
                "(none of these)"
            } else {
                "(blank)"
            }
            .to_owned()
        }));
        lines.push(format!(
            "  {}",
            crate::text::fit(&one_line(answer["prompt"].as_str().unwrap_or("")), 200)
        ));
        let kept = if answer["defaulted"] == true {
            " (the default, kept)"
        } else {
            ""
        };
        lines.push(format!("    > {}{kept}", words.join(", ")));
        lines.extend(text(&answer["note"]).map(|note| format!("    note: {note}")));
        lines.extend(list(&answer["option_notes"]).iter().filter_map(|note| {
            Some(format!(
                "    note on {}: {}",
                text(&note["value"])?,
                text(&note["note"])?
            ))
        }));
    }
    lines.extend(text(&result["note"]).map(|note| format!("  note: {note}")));
    lines.join("\n") + "\n"
}
