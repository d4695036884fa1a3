//! The one rule by which a screen's drafts join those of other screens: only what it has changed counts.

use std::collections::BTreeMap;

use crate::dialog::{Drafts, Editor, Entry, Position, Sheet, Ticks};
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
        note: merge_editor(&base.note, &ours.note, &theirs.note),
    }
}

fn merge_entry(base: &Entry, ours: &Entry, theirs: &Entry) -> Entry {
    let mut kind = pick(base.kind, ours.kind, theirs.kind);
    let ticks = if kind == Kind::Multi {
        merge_ticks(&base.ticks, &ours.ticks, &theirs.ticks)
    } else {
        pick(&base.ticks, &ours.ticks, &theirs.ticks).clone()
    };
    // One screen made it a single while the other ticked several.
    if ticks.len() > 1 {
        kind = Kind::Multi;
    }
    let none_of_these = pick(base.none_of_these, ours.none_of_these, theirs.none_of_these);
    Entry {
        kind,
        none_of_these: none_of_these && ticks.is_empty(),
        ticks,
        committed: pick(base.committed, ours.committed, theirs.committed),
        was_decided: pick(base.was_decided, ours.was_decided, theirs.was_decided),
        own: merge_editor(&base.own, &ours.own, &theirs.own),
        note: merge_editor(&base.note, &ours.note, &theirs.note),
        option_notes: merge_notes(&base.option_notes, &ours.option_notes, &theirs.option_notes),
        line_notes: merge_notes(&base.line_notes, &ours.line_notes, &theirs.line_notes),
    }
}

/// Merges the notes that sit in the same place. One that isn't there counts as empty.
fn merge_notes<K: Copy + Ord>(
    base: &BTreeMap<K, Editor>,
    ours: &BTreeMap<K, Editor>,
    theirs: &BTreeMap<K, Editor>,
) -> BTreeMap<K, Editor> {
    let merge_note = |key: &K| {
        let [base, ours, theirs] =
            [base, ours, theirs].map(|notes| notes.get(key).map_or("", Editor::text));
        (*key, Editor::with_text(&merge_text(base, ours, theirs)))
    };
    ours.keys().chain(theirs.keys()).map(merge_note).collect()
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

fn merge_editor(base: &Editor, ours: &Editor, theirs: &Editor) -> Editor {
    Editor::with_text(&merge_text(base.text(), ours.text(), theirs.text()))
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
