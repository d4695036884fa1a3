//! Reviewing a document: notes, the verdict, the result, and that it is a question like any other.

use rustix::process::Signal;

use crate::harness::*;
use crate::inbox::attached_tmux;
use crate::remotes::Far;

pub const PLAN: &str = "# Plan\n\nMove the orders to a table\nof their own, in **two** steps.\n\n## Steps\n\n1. Copy the rows\n2. Drop the old table\n\n```sh\n# no heading\nmigrate\n```\n";

pub fn review(home: &Home, flags: &[&str], input: impl AsRef<[u8]>) -> Term {
    let mut term = home.start(&[&["review"], flags].concat(), input);
    term.sees("❯");
    term
}

pub fn note(term: &mut Term, words: &str) {
    term.press(&["c"]).sees("enter save");
    term.press(&[words, ENTER]).sees_no("enter save");
}

pub fn request_changes(term: &mut Term) -> Ended {
    term.press(&[ENTER, "r", ENTER]).finish()
}

/// Each note as its path, side, lines, quote and words.
pub fn notes_of(ended: &Ended) -> Value {
    let fields = ["path", "side", "from", "to", "quote", "note"];
    let brief =
        |note: &Value| -> Value { fields.iter().map(|field| note[field].clone()).collect() };
    ended.json()["line_notes"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}

#[test]
fn a_document_opens_in_the_reader_with_its_paragraphs_reflowed() {
    let mut term = review(&Home::new().size(40, 16), &[], PLAN);
    term.shows(&[
        " Plan",
        " ──────────────────────────────────────",
        "❯ # Plan",
        "",
        "  Move the orders to a table of their",
        "  own, in two steps.",
        "",
        "  ## Steps",
        "",
        "  1. Copy the rows",
        "  2. Drop the old table",
        "",
        "  ▏ # no heading",
        "  ▏ migrate",
        "",
        " c note · enter finish · ? keys",
    ]);
    term.resize(80, 16)
        .sees("  Move the orders to a table of their own, in two steps.\n");
    term.press(&["s"])
        .sees("  3 Move the orders to a table\n  4 of their own, in **two** steps.\n");
}

#[test]
fn hard_breaks_stay_and_quotes_and_chinese_are_joined_as_they_should_be() {
    let text = "one  \ntwo\nthree\n\n> a quote\n> goes on\n\n数据\n表格\n\n- an item\n  goes on\n- another\n";
    review(&Home::new(), &[], text).sees("❯ one\n  two three\n\n  > a quote goes on\n\n  数据表格\n\n  - an item goes on\n  - another\n");
}

#[test]
fn the_notes_go_back_as_markdown_with_their_places_headings_and_lines() {
    let home = Home::new();
    home.write("plan.md", PLAN);
    let mut term = review(&home, &["plan.md"], "");
    note(term.press(&[DOWN]), "Why two?");
    note(term.press(&["]", DOWN, "v", DOWN]), "Swap these");
    note(term.press(&[END]), "Dry run");
    term.press(&[ENTER, "Too risky", ENTER]).sees(concat!(
        "   lines 8-9  1. Copy the rows\n",
        "   ✎ Swap these\n\n",
        "   line 13  migrate\n",
        "   ✎ Dry run\n\n",
        "   ✎ Too risky\n\n",
        "   a Approve\n",
        "   r Request changes\n",
    ));
    let ended = term.press(&["r", ENTER]).finish();
    assert_eq!(ended.status, 1);
    assert_eq!(
        ended.stdout,
        concat!(
            "The user requests changes. That is not approval: address each note below, then ask for another review.\n\n",
            "## On the whole\n\nToo risky\n\n",
            "## plan.md:3-4\n\nUnder: # Plan\n\n> Move the orders to a table\n> of their own, in **two** steps.\n\nWhy two?\n\n",
            "## plan.md:8-9\n\nUnder: ## Steps\n\n> 1. Copy the rows\n> 2. Drop the old table\n\nSwap these\n\n",
            "## plan.md:13\n\nUnder: ## Steps\n\n> migrate\n\nDry run\n",
        )
    );
    term.sees("! plan.md: Request changes ✎4");
}

#[test]
fn an_approval_carries_its_notes_and_exits_with_0() {
    let mut term = review(&Home::new(), &["--json"], PLAN);
    note(&mut term, "Fine");
    let ended = term.press(&[ENTER, "a", ENTER]).finish();
    let mut result = ended.json();
    assert_eq!(ended.status, 0);
    assert_eq!(result["id"].take().as_str().unwrap().len(), 8);
    assert!(
        result["summary"]
            .take()
            .as_str()
            .unwrap()
            .starts_with("The user approved, with notes.")
    );
    assert_eq!(
        result,
        json!({"version": 1, "id": null, "outcome": "approved", "via": "tty", "summary": null, "note": null,
               "line_notes": [{"path": null, "side": null, "from": 1, "to": 1, "quote": "# Plan", "note": "Fine"}]})
    );
}

#[test]
fn neither_enters_nor_sentences_nor_pastes_approve() {
    let mut term = review(&Home::new(), &["--json"], PLAN);
    term.press(&[
        ENTER, ENTER, ENTER, " ", ENTER, TAB, ENTER, "1", ENTER, ENTER,
    ])
    .sees("Choose first");
    for words in ["add tests", "a ", "ra", "approve"] {
        term.press(&[words, ENTER, ENTER]).sees("Choose first");
    }
    term.press(&[&paste("a"), ENTER, ENTER])
        .sees("Choose first");
    term.press(&["a"]).sees("❯ a Approve");
    term.press(&[BACKSPACE, ENTER]).sees("Choose first");
    term.press(&[DOWN]).sees("❯ a Approve");
    term.press(&["no"]).sees_no("❯");
    term.press(&[DOWN, DOWN, DOWN]).sees("❯ r Request changes");
    let result = term.press(&[ENTER]).finish().json();
    assert_eq!(result["outcome"], "changes_requested");
    assert_eq!(result["note"], "1\nadd tests\na \nra\napprove\na\nno");
}

#[test]
fn no_single_letter_cancels_and_a_paste_becomes_a_note() {
    let mut term = review(&Home::new(), &["--json"], PLAN);
    term.press(&["appq"]).sees("q again to cancel");
    term.press(&[&paste("From the clipboard"), ENTER])
        .sees("✎ From the clipboard");
    term.press(&[ESC]).sees("1 note won't be sent");
    let ended = term.press(&[ESC]).finish();
    assert_eq!(
        (ended.status, &ended.json()["outcome"]),
        (130, &json!("cancelled"))
    );
    let id = ended.json()["id"].as_str().unwrap().to_owned();
    term.sees(&format!("asktty resume {id}"));
    let mut resumed = term.home.start(&["resume", &id], "");
    resumed.sees("✎ From the clipboard");
}

#[test]
fn a_note_is_changed_from_the_page_with_the_verdict() {
    let mut term = review(&Home::new().size(20, 6), &["--json"], PLAN);
    note(term.press(&[END]), "Dry");
    term.press(&[HOME, ENTER, UP, UP, UP, UP]).sees("❯line 13");
    term.press(&[ENTER, " run", ENTER])
        .sees("r Request changes");
    let ended = term.press(&["r", ENTER]).finish();
    assert_eq!(
        notes_of(&ended),
        json!([[null, null, 13, 13, "migrate", "Dry run"]])
    );
}

#[test]
fn a_search_finds_words_across_lines_and_marks() {
    let mut term = review(&Home::new(), &[], PLAN);
    term.press(&[END, "/", "TABLE of their own, in two"])
        .sees("❯ Move the orders")
        .sees("1/1");
    term.press(&[ESC]).sees("❯ ▏ migrate");
    term.press(&["/", "the ", ENTER])
        .sees("1/")
        .press(&["n"])
        .sees("2/");
}

#[test]
fn what_the_person_changes_in_their_editor_goes_back_as_a_diff() {
    let home = Home::new().env("EDITOR", "sh edit");
    home.write("edit", "sed -i 's/Drop the/Keep the/; s/Copy/Move/' \"$1\"");
    home.write("plan.md", PLAN.replace('\n', "\r\n"));
    let mut term = review(&home, &["plan.md", "--json"], "");
    term.press(&[ctrl('g')])
        .sees("Your edits go back as a diff");
    term.press(&[ENTER])
        .sees("   Your edits\n   -1. Copy the rows\n");
    let result = term.press(&["a", ENTER]).finish().json();
    let edits = "--- plan.md\n+++ plan.md\n@@ -5,8 +5,8 @@\n \n ## Steps\n \n-1. Copy the rows\n-2. Drop the old table\n+1. Move the rows\n+2. Keep the old table\n \n ```sh\n # no heading\n";
    assert_eq!(result["edits"], edits);
    assert!(
        result["summary"]
            .as_str()
            .unwrap()
            .ends_with(&format!("````diff\n{edits}````"))
    );
    assert_eq!(home.read("plan.md"), PLAN.replace('\n', "\r\n"));
}

#[test]
fn source_is_numbered_and_hidden_letters_are_spelled_out() {
    let home = Home::new();
    home.write(
        "a.py",
        b"def f():\n    return '*caf\xe9*' \x1b[8m\n\nx = 1\n",
    );
    let mut term = review(&home, &["a.py", "--json"], "");
    term.sees("❯1 def f():\n 2     return '*café*' \\u001b[8m\n 3\n 4 x = 1\n");
    note(term.press(&[DOWN]), "Why?");
    let ended = request_changes(&mut term);
    assert_eq!(
        notes_of(&ended),
        json!([["a.py", null, 2, 2, "    return '*café*' \x1b[8m", "Why?"]])
    );
    assert!(
        ended.json()["summary"]
            .as_str()
            .unwrap()
            .contains("## a.py:2\n\nUnder: def f():\n\n```\n    return '*café*' \n```")
    );
}

#[test]
fn the_end_of_a_huge_line_can_be_found_and_noted() {
    let home = Home::new();
    let line = format!("{} the end", "word ".repeat(20_000));
    for name in ["a.md", "a.js"] {
        home.write(name, format!("start\n{line}\nlast\n"));
        let mut term = review(&home, &[name, "--json"], "");
        term.press(&["/", "the end", ENTER]).sees("word  the end");
        note(&mut term, "Long");
        term.press(&[END]).sees("last");
        assert_eq!(
            request_changes(&mut term).json()["line_notes"][0]["from"],
            2
        );
    }
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("a.bin", b"\x7fELF\0\0");
    for (args, cause) in [
        (&["review"][..], "the text is empty"),
        (&["review", "missing.md"], "missing.md: No such file"),
        (&["review", "a.bin"], "NUL bytes"),
        (&["review", "."], "Is a directory"),
    ] {
        let ended = home.run(args, " \n");
        assert_eq!((ended.status, ended.stdout.as_str()), (2, ""));
        assert!(ended.stderr.contains(cause), "{ended:?}");
    }
    assert_eq!(
        home.run(&["review", "--json"], "").json()["outcome"],
        "invalid"
    );
    assert_eq!(
        home.run(&["review", "--json"], PLAN).json()["outcome"],
        "unavailable"
    );
    let timed_out = home.run(&["review", "--via", "inbox", "--timeout", "0.01"], PLAN);
    assert_eq!(timed_out.status, 124);
    assert!(timed_out.stdout.contains("not approval"));
}

#[test]
fn after_a_kill_it_is_resumed_where_it_was_and_prints_a_reviews_result() {
    let home = Home::new();
    let mut term = review(&home, &[], PLAN);
    note(term.press(&["]", DOWN]), "All of them?");
    term.press(&[DOWN]).sees("❯ 2. Drop");
    crate::remotes::holds(&home, r#""line":8"#);
    term.signal(Signal::KILL).ended();
    let mut term = home.start(&["resume"], "");
    term.sees("✎ 1. Copy the rows\n   ✎ All of them?\n❯ 2. Drop");
    let ended = request_changes(&mut term);
    assert_eq!(
        notes_of(&ended),
        json!([[null, null, 8, 8, "1. Copy the rows", "All of them?"]])
    );
    let id = ended.json()["id"].as_str().unwrap().to_owned();
    let waited = home.run(&["wait", &id], "");
    assert_eq!((waited.status, waited.json()), (1, ended.json()));
    let log = home.run(&["log"], "").stdout;
    assert!(
        log.contains("> Request changes") && log.contains("note on line 8: All of them?"),
        "{log}"
    );
}

#[test]
fn it_is_answered_from_outside_in_either_shape_and_never_without_a_verdict() {
    let home = Home::new();
    let mut asker = home.background(&["review", "--via", "inbox", "--json"], PLAN);
    let id = home.open_ids(1).remove(0);
    assert_eq!(
        home.run(&["show", &id], "").json()["review"]["kind"],
        "markdown"
    );
    for unfit in [
        json!({"answers": []}),
        json!({"outcome": "fine"}),
        json!({"outcome": "approved_accept_edits"}),
        json!({"outcome": "approved", "line_notes": [{"from": 99, "note": "x"}]}),
    ] {
        assert_eq!(
            home.run(&["answer", &id, &unfit.to_string()], "").status,
            2,
            "{unfit}"
        );
    }
    let reply = json!({"outcome": "changes_requested", "line_notes": [{"from": 9, "note": "No"}]});
    assert_eq!(home.run(&["answer", &id, &reply.to_string()], "").status, 0);
    let ended = asker.ended();
    assert_eq!(
        (ended.status, notes_of(&ended)),
        (
            1,
            json!([[null, null, 9, 9, "2. Drop the old table", "No"]])
        )
    );

    let mut asker = home.background(&["review", "--via", "inbox"], PLAN);
    let reply = json!({"answers": [{"id": "verdict", "values": ["approved"]}]});
    home.run(&["answer", &home.open_ids(1)[0], &reply.to_string()], "");
    let ended = asker.ended();
    assert_eq!(
        (ended.status, ended.stdout.as_str()),
        (0, "The user approved.\n")
    );
}

#[test]
fn in_an_inbox_on_another_machine_it_is_put_aside_and_answered() {
    let near = Home::new();
    let far = Far::new(&near, "box");
    let mut asker = far
        .home
        .background(&["review", "--via", "inbox", "--json"], PLAN);
    let mut term = far.inbox();
    term.sees("❯ # Plan").press(&[UNLOCK]);
    note(&mut term, "Later");
    term.press(&[ctrl('x')]).sees("put aside");
    term.press(&[UNLOCK, ENTER]).sees("✎ Later");
    term.press(&[UNLOCK, ENTER, "a", ENTER]);
    let ended = asker.ended();
    assert_eq!((ended.status, &ended.json()["via"]), (0, &json!("inbox")));
    assert_eq!(
        notes_of(&ended),
        json!([[null, null, 1, 1, "# Plan", "Later"]])
    );
}

#[test]
#[ignore = "needs tmux"]
fn it_opens_in_a_popup() {
    let (_tmux, mut client, home) = attached_tmux();
    let mut asker = home.background(&["review", "--via", "tmux", "--json"], PLAN);
    client
        .sees("❯ # Plan")
        .sees("migrate")
        .press(&[UNLOCK, ENTER, "r", ENTER]);
    assert_eq!(asker.ended().json()["via"], "tmux");
}

#[test]
fn line_mode_prints_the_work_and_asks_for_the_verdict() {
    let mut term = Home::new().start(&["review", "--via", "plain"], "#!/bin/sh\nrm **a** `b`\n");
    term.sees("rm **a** `b`")
        .sees("2) Approve")
        .press(&["2", ENTER]);
    assert_eq!(term.finish().stdout, "The user approved.\n");
}

#[test]
fn a_key_that_the_person_has_bound_outranks_a_reviews_own_without_a_warning() {
    let home = Home::new()
        .settings(json!({"keys": {"reader": {"down": "f"}, "global": {"repaint": "m"}}}));
    assert_eq!(home.run(&["config", "check"], "").status, 0);
    review(&home, &[], PLAN)
        .press(&["f"])
        .sees("❯ Move the orders");
}

#[test]
fn neither_one_click_nor_leaving_the_note_and_enter_approves() {
    let home = Home::new().settings(json!({"mouse": true}));
    let mut term = review(&home, &[], PLAN);
    term.press(&[ENTER, "needs work", DOWN, ENTER])
        .sees("Choose first");
    let (col, row) = term.screen.find("Approve");
    let click = format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", col + 1, row + 1);
    term.press(&[&click]).sees("❯ a Approve");
    assert_eq!(term.press(&[DOWN, ENTER]).finish().status, 1);
}

#[test]
fn a_heading_stands_under_the_next_higher_one() {
    let mut term = review(
        &Home::new(),
        &[],
        "commit first\r\r# Plan\r\r## One\r\r  ## Two\r",
    );
    note(term.press(&[END]), "Here");
    let printed = request_changes(&mut term).stdout;
    assert!(
        printed.contains("## line 7\n\nUnder: # Plan\n\n>   ## Two"),
        "{printed}"
    );
}
