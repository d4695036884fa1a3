//! The one rule by which a screen's drafts join those of other screens: only what it has changed counts.

use std::collections::BTreeMap;

use super::drafts::Drafts;
use super::entry::Entry;
use super::notes::{Notes, filled};
use super::position::Position;
use super::selection::Selection;
use super::sheet::Sheet;
use super::ticks::Ticks;
use crate::form::{Form, Kind};

/// What one screen has done since it last saved.
#[derive(Clone, Copy)]
pub struct Change<'a> {
    /// What it last saved, or else started from. `None` is the form as it was asked.
    pub before: Option<&'a Drafts>,
    pub after: &'a Drafts,
}

impl Change<'_> {
    /// In the functions below, `base` is this screen's `before`, `ours` its `after`, and `theirs` the shared drafts.
    pub fn applied_to(self, shared: Option<&Drafts>, form: &Form) -> Drafts {
        let Some(theirs) = shared else {
            return self.after.clone();
        };
        let untouched = Drafts::new(form, &Sheet::new(form, false), Position::default());
        let base = self.before.unwrap_or(&untouched);
        let ours = self.after;
        let sheet = merge_sheet(base.sheet(), ours.sheet(), theirs.sheet());
        let position = pick(base.position(), ours.position(), theirs.position());
        Drafts::new(form, &sheet, position)
    }
}

/// Ours if we changed it, and otherwise theirs.
fn pick<T: PartialEq>(base: T, ours: T, theirs: T) -> T {
    if ours == base { theirs } else { ours }
}

fn merge_sheet(base: &Sheet, ours: &Sheet, theirs: &Sheet) -> Sheet {
    let entries = base.entries.iter().zip(&ours.entries).zip(&theirs.entries);
    Sheet {
        entries: entries
            .map(|((base, ours), theirs)| merge_entry(base, ours, theirs))
            .collect(),
        note: merge_note(base.note.as_ref(), ours.note.as_ref(), theirs.note.as_ref()),
        viewed: pick(&base.viewed, &ours.viewed, &theirs.viewed).clone(),
    }
}

fn merge_entry(base: &Entry, ours: &Entry, theirs: &Entry) -> Entry {
    Entry {
        selection: merge_selection(&base.selection, &ours.selection, &theirs.selection),
        own: merge_text(&base.own, &ours.own, &theirs.own),
        standing: pick(base.standing, ours.standing, theirs.standing),
        notes: merge_notes(&base.notes, &ours.notes, &theirs.notes),
    }
}

fn merge_selection(base: &Selection, ours: &Selection, theirs: &Selection) -> Selection {
    let kind = pick(base.kind(), ours.kind(), theirs.kind());
    let says_none = |selection: &Selection| *selection == Selection::NoneOfThese;
    let says_none = pick(says_none(base), says_none(ours), says_none(theirs));
    let [base, ours, theirs] = [base, ours, theirs].map(Selection::to_ticks);
    let ticks = if kind == Kind::Multi {
        merge_ticks(&base, &ours, &theirs)
    } else {
        pick(base, ours, theirs)
    };
    if says_none && kind == Kind::Multi && ticks.is_empty() {
        return Selection::NoneOfThese;
    }
    // Where one screen made it a single while the other ticked several, it stays a multi.
    Selection::of(kind, ticks)
}

fn merge_notes(base: &Notes, ours: &Notes, theirs: &Notes) -> Notes {
    Notes {
        on_question: merge_note(
            base.on_question.as_ref(),
            ours.on_question.as_ref(),
            theirs.on_question.as_ref(),
        ),
        on_options: merge_by_place(&base.on_options, &ours.on_options, &theirs.on_options),
        on_lines: merge_by_place(&base.on_lines, &ours.on_lines, &theirs.on_lines),
    }
}

fn merge_by_place<Place: Copy + Ord>(
    base: &BTreeMap<Place, String>,
    ours: &BTreeMap<Place, String>,
    theirs: &BTreeMap<Place, String>,
) -> BTreeMap<Place, String> {
    let merge_at = |place: &Place| {
        let note = merge_note(base.get(place), ours.get(place), theirs.get(place))?;
        Some((*place, note))
    };
    ours.keys()
        .chain(theirs.keys())
        .filter_map(merge_at)
        .collect()
}

/// One that isn't there counts as empty.
fn merge_note(
    base: Option<&String>,
    ours: Option<&String>,
    theirs: Option<&String>,
) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(|note| note.map_or("", String::as_str));
    let merged = merge_text(base, ours, theirs);
    filled(&merged).map(str::to_owned)
}

fn merge_ticks(base: &Ticks, ours: &Ticks, theirs: &Ticks) -> Ticks {
    if theirs == base {
        return ours.clone();
    }
    let mut merged = theirs.clone();
    for index in base.iter().chain(ours.iter()) {
        if ours.contains(index) != base.contains(index) {
            merged.set(index, ours.contains(index));
        }
    }
    merged
}

/// If both screens changed a text, both versions are kept, on lines of their own.
fn merge_text(base: &str, ours: &str, theirs: &str) -> String {
    if ours == base {
        return theirs.to_owned();
    }
    if theirs == base || theirs == ours || theirs.is_empty() {
        return ours.to_owned();
    }
    // Our last version may stand among theirs from an earlier merge. It is replaced, or each save would add a copy.
    let padded = format!("\n{theirs}\n");
    let parts = match padded.split_once(&format!("\n{base}\n")) {
        Some((above, below)) if !base.is_empty() => [
            above.strip_prefix('\n').unwrap_or(above),
            ours,
            below.strip_suffix('\n').unwrap_or(below),
        ],
        _ => [theirs, ours, ""],
    };
    let filled: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    filled.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_that_both_changed_keeps_both_versions_once() {
        for (base, ours, theirs, merged) in [
            ("a", "a", "b", "b"),
            ("a", "", "a", ""),
            ("a", "ab", "", "ab"),
            ("a", "", "ab", "ab"),
            ("", "mine", "yours", "yours\nmine"),
            ("mine", "mine too", "yours\nmine", "yours\nmine too"),
            ("yours", "yours too", "yours\nmine", "yours too\nmine"),
            ("mine", "", "yours\nmine", "yours"),
            ("hi", "hi Al", "hi Bo", "hi Bo\nhi Al"),
        ] {
            assert_eq!(merge_text(base, ours, theirs), merged);
        }
    }

    #[test]
    fn ticks_are_merged_option_by_option() {
        let base = Ticks::from_iter([0, 1]);
        let ours = Ticks::from_iter([1, 2]);
        let theirs = Ticks::from_iter([0, 3]);
        assert_eq!(merge_ticks(&base, &ours, &theirs), Ticks::from_iter([2, 3]));
    }
}
