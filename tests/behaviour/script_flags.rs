//! Titles, labels, bounds and columns in `confirm`, `input` and `choose`, and `message`.

use crate::harness::*;

#[test]
fn a_title_stands_above_each_command_character_for_character() {
    for command in [
        &["confirm", "Sure?"][..],
        &["input", "Sure?"],
        &["choose", "Sure?", "a"],
        &["message", "Sure?"],
    ] {
        let mut term = Home::new().start(&[command, &["--title", "**The** `disk`"]].concat(), "");
        term.sees("Sure?");
        assert!(
            term.text().starts_with(" **The** `disk`\n"),
            "{}",
            term.text()
        );
        assert_eq!(term.press(&[ESC]).finish().status, 130);
    }
}

#[test]
fn confirm_takes_its_labels_and_their_letters() {
    for (keys, status) in [("", 1), ("e", 0), ("y", 0), ("k", 1), (TAB, 0)] {
        let mut term = Home::new().start(
            &["confirm", "Old data?", "--yes", "Erase", "--no", "Keep"],
            "",
        );
        term.sees("○ Erase").sees("● Keep");
        assert_eq!(
            term.press(&[keys, ENTER]).finish().status,
            status,
            "{keys:?}"
        );
    }
}

#[test]
fn input_takes_only_a_number_within_its_bounds() {
    let mut term = Home::new().start(&["input", "Offset?", "--min", "-12", "--max", "14.5"], "");
    term.sees("Offset?").press(&["15", ENTER]).sees("15");
    assert!(!term.has_ended());
    term.press(&[
        ctrl('u'),
        "-13",
        ENTER,
        ctrl('u'),
        "ten",
        ENTER,
        ctrl('u'),
        ENTER,
    ]);
    assert_eq!(term.press(&["-3.5", ENTER]).finish().stdout, "-3.5\n");
}

#[test]
fn bounds_that_nothing_could_meet_are_refused() {
    for (flags, cause) in [
        (["--min", "2", "--max", "1"], "no answer can meet"),
        (["--min", "2", "--format", "email"], "number or integer"),
        (["--min", "two", "--max", "3"], "wanted a number"),
    ] {
        let ended = Home::new().run(&[&["input", "N?"], &flags[..]].concat(), "");
        assert_eq!(ended.status, 2);
        assert!(ended.stderr.contains(cause), "{ended:?}");
    }
}

#[test]
fn values_stand_in_a_column_and_the_filter_finds_them() {
    let flags = [
        "choose",
        "Disk?",
        "--delimiter",
        ":",
        "--show-values",
        "--header-lines",
        "1",
    ];
    let lines = "NAME:KIND\nsda:The disk that the system was started from\nnvme0n1:Fast\n";
    let mut term = Home::new().size(44, 12).start(&flags, lines);
    term.sees(concat!(
        "     NAME     KIND\n",
        " ❯ ○ sda      The disk that the system was\n",
        "              started from\n",
        "   ○ nvme0n1  Fast\n",
    ));
    term.press(&["nvm"]).sees_no("sda");
    assert_eq!(term.press(&[ENTER]).finish().stdout, "nvme0n1\n");
}

#[test]
fn a_message_scrolls_and_waits_for_enter() {
    let home = Home::new();
    home.write("terms", numbered("# line", 100).join("\n") + "\nThe *end*");
    let mut term = home.start(&["message", "--file", "terms"], "");
    term.sees("❯ Ok")
        .press(&["q", "1", " ", DOWN, END])
        .sees("The *end*");
    let ended = term.press(&[ENTER]).finish();
    assert_eq!((ended.status, ended.stdout.as_str()), (0, ""));

    let ended = home.run(&["message", "--file", "missing"], "");
    assert_eq!(ended.status, 2);
    assert!(ended.stderr.starts_with("asktty: missing: No such file"));
}

#[test]
fn a_message_leaves_its_text_and_a_long_question_leaves_room_for_its_answer() {
    let mut term = Home::new().size(40, 10).shell(
        "asktty message 'It restarts.'; asktty confirm 'Shall all of the disks be erased, one after another?'",
    );
    term.sees("❯ Ok").press(&[ENTER]);
    term.sees("Yes").press(&[ENTER]).finish();
    term.shows(&["✓ It restarts.", "✓ Shall all of the disks be erased,…: No"]);
}
