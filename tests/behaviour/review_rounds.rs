//! A review that follows an earlier one.

use crate::harness::*;
use crate::review::{note, notes_of, request_changes, review};

const FIRST: &str = "# Plan\n\n1. Copy the rows\n2. Drop the old table\n3. Deploy on Friday\n\nTell the team.\n\nGo home.\n";
const SECOND: &str = "# Plan\n\n0. Back up\n1. Copy the rows\n2. Drop the old table\n3. Deploy on Monday\n\nGo home.\n";
const NAMED: [&str; 3] = ["--name", "plan", "--json"];

fn after_first_round() -> Home {
    let home = Home::new().size(60, 30);
    let mut term = review(&home, &NAMED, FIRST);
    note(term.press(&[DOWN, DOWN]), "Keep it");
    note(term.press(&[DOWN]), "Not Friday");
    note(term.press(&[DOWN]), "Skip this");
    term.press(&[ENTER, "Hurry", ENTER, "r", ENTER]).finish();
    home
}

#[test]
fn it_opens_on_what_changed_with_each_earlier_note_at_its_place() {
    let mut term = review(&after_first_round(), &NAMED, SECOND);
    term.sees("Changes since the last version: 2 (tab next change)")
        .sees(concat!(
            "   ▏ Earlier note on the whole\n",
            "   ▏ Hurry\n",
            "   # Plan\n",
            "\n",
            "❯+ 0. Back up\n",
            "   1. Copy the rows\n",
            "   2. Drop the old table\n",
            "   ▏ Earlier note: these lines are unchanged\n",
            "   ▏ Keep it\n",
            " - 3. Deploy on Friday\n",
            " + 3. Deploy on Monday\n",
            "   ▏ Earlier note: these lines have changed\n",
            "   ▏ Not Friday\n",
            " - Tell the team.\n",
            "   ▏ Earlier note: its lines are gone\n",
            "   ▏ Skip this\n",
            "\n",
            "   Go home.\n",
        ));
    term.press(&[TAB]).sees("❯- 3. Deploy on Friday");
    term.press(&[TAB]).sees("❯+ 0. Back up");
    term.press(&[ENTER])
        .sees("4 earlier notes are not sent again");
    let result = term.press(&["a", ENTER]).finish().json();
    assert_eq!(
        (&result["line_notes"], &result["note"]),
        (&json!([]), &json!(null))
    );
}

#[test]
fn an_earlier_note_is_sent_again_on_its_new_lines_if_the_person_says_so() {
    let mut term = review(&after_first_round(), &NAMED, SECOND);
    term.press(&[")"])
        .sees("❯  ▏ Earlier note: these lines are unchanged");
    term.press(&[".", ".", HOME, "."]).sees("✎ Keep it");
    let ended = request_changes(&mut term);
    assert_eq!(
        notes_of(&ended),
        json!([[null, null, 5, 5, "2. Drop the old table", "Keep it"]])
    );
    assert_eq!(ended.json()["note"], "Hurry");
}

#[test]
fn only_a_finished_review_of_that_name_in_that_folder_counts() {
    let home = after_first_round();
    review(&home, &["--name", "other"], SECOND)
        .sees("❯ # Plan")
        .press(&[ESC, ESC])
        .finish();
    home.write("second.md", SECOND);
    home.shell("mkdir sub; cd sub; asktty review --name plan ../second.md")
        .sees("❯ # Plan");
    review(&home, &NAMED, "# Cancelled\n")
        .press(&[ESC, ESC])
        .finish();
    review(&home, &NAMED, FIRST)
        .sees("Nothing has changed")
        .sees("Not Friday");
}

#[test]
fn since_compares_with_a_file_and_needs_no_store() {
    let home = Home::new();
    home.write("old.rs", "fn a() {\n    one();\n}\n");
    home.write("new.rs", "fn a() {\n    two();\n}\n");
    let mut term = review(&home, &["new.rs", "--since", "old.rs", "--no-store"], "");
    term.sees("  1 fn a() {\n❯-      one();\n +2     two();\n  3 }\n");
    term.press(&["c"])
        .sees("Only lines of this version take a note");
    assert!(
        home.run(&["review", "new.rs", "--since", "lost.rs"], "")
            .stderr
            .contains("lost.rs: No such file")
    );
}

#[test]
fn in_a_diff_only_changed_lines_count_and_not_their_numbers() {
    let home = Home::new().size(60, 20);
    home.write(
        "old.diff",
        "--- a/x\n+++ b/x\n@@ -1 +1,3 @@\n keep\n+same\n+first\n",
    );
    let diff = "--- a/x\n+++ b/x\n@@ -5 +5,3 @@\n keep\n+same\n+second\n";
    review(&home, &["--since", "old.diff"], diff)
        .sees("  5   keep\n  6 + same\n❯x  + first\n *7 + second\n");
}

#[test]
fn a_note_whose_lines_have_gone_is_sent_again_with_those_lines_and_on_no_others() {
    let mut term = review(&after_first_round(), &NAMED, SECOND);
    term.press(&[")", ")", ")"])
        .sees("❯  ▏ Earlier note: its lines are gone");
    let ended = request_changes(term.press(&["."]));
    assert_eq!(notes_of(&ended), json!([]));
    assert_eq!(
        ended.json()["note"],
        "On line 7 of the last version, which has gone:\n> Tell the team.\nSkip this"
    );
}

#[test]
fn any_change_to_what_a_note_was_about_counts() {
    let diff = |line: &str| format!("--- a/f\n+++ b/f\n@@ -1 +1 @@\n-old\n+{line}\n");
    for (first, second) in [
        (
            "Use the cache\nfor reads.\n".to_owned(),
            "Use the cache\nfor reads.\nAnd writes.\n".to_owned(),
        ),
        ("#!/bin/sh \n".to_owned(), "#!/bin/sh\n".to_owned()),
        (diff("one"), diff("another")),
    ] {
        let home = Home::new();
        let mut term = review(&home, &NAMED, &first);
        note(&mut term, "Mend it");
        request_changes(&mut term);
        review(&home, &NAMED, &second).sees("these lines have changed");
    }
}

#[test]
fn side_by_side_an_earlier_note_stands_under_its_own_row() {
    let diff = "--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n-a\n-b\n-c\n+first\n+second\n+third\n";
    let home = Home::new().size(130, 20);
    let mut term = review(&home, &NAMED, diff);
    note(term.press(&["]"]), "Here");
    request_changes(&mut term);
    let mut term = review(&home, &NAMED, diff);
    let row = |term: &Term, text: &str| term.text().find(text).unwrap();
    term.sees("Here");
    assert!(row(&term, "first") < row(&term, "Here"));
    assert!(row(&term, "Here") < row(&term, "second"));
}

#[test]
fn what_a_paragraph_has_lost_stands_above_it() {
    let home = Home::new();
    home.write("old", "A paragraph that is\nwrapped over lines.\n");
    review(
        &home,
        &["--since", "old"],
        "A paragraph that is\nwrapped over many lines.\n",
    )
    .sees("- wrapped over lines.\n + A paragraph that is wrapped over many lines.");
}
