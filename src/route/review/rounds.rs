//! The round that a review follows.

use std::io;
use std::path::PathBuf;

use crate::answers::Remarks;
use crate::form::{Round, RoundNote, Verdict, WorkKind};
use crate::store::Store;

/// What the work is compared with.
#[derive(Clone, Debug, Default)]
pub enum Baseline {
    /// The last finished review of the same name, if there is a name.
    #[default]
    LastRound,
    /// The same, unless that was approved.
    #[cfg(feature = "hosts")]
    LastRoundUnlessApproved,
    File(PathBuf),
}

/// A diff is no earlier round of a document, nor the other way round.
pub fn last_round(name: &str, kind: WorkKind) -> io::Result<Option<(Round, Verdict)>> {
    let Some(record) = Store::locate()?.last_round(name)? else {
        return Ok(None);
    };
    let Some(result) = record.result()? else {
        return Ok(None);
    };
    let response = result.response()?;
    let form = record.form()?;
    let Some(verdict) = response.verdict(&form) else {
        return Ok(None);
    };
    let was_diff = form
        .review
        .as_ref()
        .is_some_and(|review| review.kind == WorkKind::Diff);
    if was_diff != (kind == WorkKind::Diff) {
        return Ok(None);
    }
    let remarks = Remarks::of(&response);
    let line_notes = remarks
        .line_notes
        .into_iter()
        .map(|(lines, note)| RoundNote {
            lines,
            note: note.to_owned(),
        });
    let round = Round {
        line_notes: line_notes.collect(),
        note: remarks.note,
        text: form.intro.unwrap_or_default(),
    };
    Ok(Some((round, verdict)))
}
