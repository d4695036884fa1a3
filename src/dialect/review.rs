//! A review's JSON: its result, and a reply in the same shape.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::replies::reply::{entered_text, read_reply};
use crate::answers::{Features, Field, Intent, Remarks, Response, Sheet, Target, summary};
use crate::form::{Form, Issue, LineRange, Verdict};
use crate::work::{Place, Side, Work};

const WANTED: &str = r#"wanted a reply such as {"outcome": "changes_requested", "line_notes": [{"path": "a.rs", "from": 3, "note": "b"}]}"#;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PlacedNote {
    path: Option<String>,
    side: Option<Side>,
    from: Option<usize>,
    /// A reply may leave it out for a single line.
    to: Option<usize>,
    /// A reply's is never read.
    quote: Option<String>,
    note: String,
}

pub fn review_result(form: &Form, response: &Response) -> Value {
    let remarks = Remarks::of(response);
    let outcome = match response.verdict(form) {
        Some(Verdict::RequestChanges) => Verdict::RequestChanges.value().to_owned(),
        Some(_) => Verdict::Approve.value().to_owned(),
        None => response.outcome.name(),
    };
    let mut result = json!({
        "version": 1,
        "id": response.id,
        "outcome": outcome,
        "via": response.via,
        "summary": summary(form, response),
        "note": remarks.note,
        "line_notes": placed_notes(form, &remarks),
    });
    if let Some(edits) = remarks.edits {
        result["edits"] = edits.into();
    }
    if let Some(id) = &response.revises {
        result["revises"] = json!(id);
    }
    if !response.issues.is_empty() {
        result["issues"] = json!(response.issues);
    }
    result
}

fn placed_notes(form: &Form, remarks: &Remarks<'_>) -> Vec<PlacedNote> {
    let mut placed = Vec::new();
    if !remarks.line_notes.is_empty()
        && let Some(work) = Work::of(form)
    {
        for (lines, note) in &remarks.line_notes {
            let place = work.place(lines.clone());
            placed.push(PlacedNote {
                path: place.path.map(str::to_owned),
                side: place.side,
                from: place.numbers.as_ref().map(|numbers| *numbers.start()),
                to: place.numbers.as_ref().map(|numbers| *numbers.end()),
                quote: Some(work.quote(lines.clone())),
                note: (*note).to_owned(),
            });
        }
    }
    placed
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReviewReply {
    // A result can be sent back as it is.
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(rename = "id")]
    _id: Option<IgnoredAny>,
    #[serde(rename = "via")]
    _via: Option<IgnoredAny>,
    #[serde(rename = "summary")]
    _summary: Option<IgnoredAny>,
    outcome: String,
    note: Option<String>,
    line_notes: Option<Vec<PlacedNote>>,
}

/// As `read_reply`. A review also takes a reply in the shape of its result, which has no `answers`.
pub fn read_any_reply(json: &str, form: &Form, features: Features) -> Result<Response, Vec<Issue>> {
    let has_answers =
        || serde_json::from_str::<Value>(json).is_ok_and(|reply| reply.get("answers").is_some());
    match Work::of(form) {
        Some(work) if !has_answers() => {
            read_review_reply(json, form, &work).map_err(|issue| vec![issue])
        }
        _ => read_reply(json, form, features),
    }
}

fn read_review_reply(json: &str, form: &Form, work: &Work) -> Result<Response, Issue> {
    let reply: ReviewReply = serde_json::from_str(json)
        .map_err(|error| Issue::new("", "invalid_reply", format!("{error}; {WANTED}")))?;
    let wrong_outcome = || {
        let message = r#"wanted "approved" or "changes_requested"; `asktty cancel` cancels"#;
        Issue::new("outcome", "invalid_reply", message)
    };
    let is_meant = |verdict: &Verdict| verdict.value() == reply.outcome;
    let option = form.verdicts().iter().position(is_meant);
    let mut sheet = Sheet::blank(form);
    sheet.entries[0].choose(option.ok_or_else(wrong_outcome)?);
    sheet.note = reply.note.as_deref().and_then(entered_text);
    for (at, placed) in reply.line_notes.iter().flatten().enumerate() {
        let place = Place {
            path: placed.path.as_deref(),
            side: placed.side,
            numbers: placed.from.map(|from| from..=placed.to.unwrap_or(from)),
        };
        let lines = work
            .lines_at(&place)
            .map_err(|why| Issue::new(format!("line_notes[{at}]"), "invalid_line_note", why))?;
        let field = Field::at(0, Target::LineNote(LineRange::of_work(lines)));
        if let Some(note) = entered_text(&placed.note) {
            sheet.append(field, &note);
        }
    }
    Ok(sheet.unchecked_response(form, Intent::Submit))
}
