//! Reviewing diffs, as the real git and diff write them.

use crate::harness::*;
use crate::review::{note, notes_of, request_changes, review};

const DIFF: &str = "\
diff --git a/src/a.rs b/src/a.rs
index 1111111..2222222 100644
--- a/src/a.rs
+++ b/src/a.rs
@@ -10,4 +10,4 @@ fn main() {
 let a = 1;
-let b = old(a);
+let b = new(a);
 let c = 3;
 let d = 4;
@@ -40,3 +40,2 @@ fn other() {
 x
-gone
 y
diff --git a/b.txt b/b.txt
new file mode 100644
index 0000000..3333333
--- /dev/null
+++ b/b.txt
@@ -0,0 +1,2 @@
+needle
+last
\\ No newline at end of file
";

fn sh(home: &Home, script: &str) -> Vec<u8> {
    let output = home.command("sh", &["-ec", script]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

/// A repository in the home folder, with one commit and changes of every kind on top of it.
fn repository() -> Home {
    let home = Home::new();
    sh(
        &home,
        r#"git init -q . ; git config user.name T; git config user.email t@example.com
        printf '.local\n.cache\n.config\n*.log\n' > .git/info/exclude
        seq 60 > long.txt; seq 100 120 > moved.txt; echo bye > gone.txt; echo run > run.sh
        printf 'a\r\nb\r\n' > dos.txt; printf 'one\n' > 'naïve "q".txt'; printf 'x\n' > 'a b.txt'; printf '\0a' > logo.png
        git add -A; git commit -qm First
        sed -i 's/^30$/thirty/' long.txt; git mv moved.txt renamed.txt; rm gone.txt; chmod +x run.sh
        printf 'a\r\nb\n' > dos.txt; printf 'two' > 'naïve "q".txt'; printf 'y\n' > 'a b.txt'; printf '\0b' > logo.png"#,
    );
    home
}

#[test]
fn a_diff_has_numbers_signs_and_its_files_names() {
    review(&Home::new(), &[], DIFF).shows(&[
        " 2 changed files                                                          +3 -2",
        "❯ src/a.rs +1 -2 ──────────────────────────────────────────────────────────────",
        "  @@ -10,4 +10,4 @@ fn main() {",
        " 10 10   let a = 1;",
        " 11    - let b = old(a);",
        "    11 + let b = new(a);",
        " 12 12   let c = 3;",
        " 13 13   let d = 4;",
        "  @@ -40,3 +40,2 @@ fn other() {",
        " 40 40   x",
        " 41    - gone",
        " 42 41   y",
        "  b.txt +2 (new) ──────────────────────────────────────────────────────────────",
        "  @@ -0,0 +1,2 @@",
        "     1 + needle",
        "     2 + last",
        "         \\ No newline at end of file",
        "",
        "",
        "",
        "",
        "",
        "",
        " c note · v range · enter finish · f files · } next file · m viewed · ? keys",
    ]);
}

#[test]
fn changed_words_stand_out_without_colour() {
    let mut term = review(&Home::new().env("NO_COLOR", "1"), &[], DIFF);
    let sent = String::from_utf8_lossy(&term.sees("last").raw).into_owned();
    assert!(sent.contains("7mold") && sent.contains("7mnew"), "{sent:?}");
}

#[test]
fn notes_count_the_lines_of_their_file_and_side() {
    let mut term = review(&Home::new(), &["--json"], DIFF);
    note(&mut term, "Split it");
    note(term.press(&["]", "v", DOWN, DOWN]), "Mixed");
    note(term.press(&["]"]), "Keep");
    note(term.press(&[DOWN, "v", END]), "To the file's end");
    note(term.press(&[HOME, "}", DOWN]), "New");
    let ended = request_changes(&mut term);
    assert_eq!(
        notes_of(&ended),
        json!([
            ["src/a.rs", "new", null, null, "", "Split it"],
            [
                "src/a.rs",
                "new",
                11,
                12,
                "let b = new(a);\nlet c = 3;",
                "Mixed"
            ],
            ["src/a.rs", "old", 41, 41, "gone", "Keep"],
            ["src/a.rs", "new", 41, 41, "y", "To the file's end"],
            ["b.txt", "new", 1, 1, "needle", "New"],
        ])
    );
    let summary = ended.json()["summary"].as_str().unwrap().to_owned();
    assert!(summary.contains("## src/a.rs:41 (removed lines, numbered as in the old file)\n\n```diff\n-gone\n```\n\nKeep"), "{summary}");
}

#[test]
fn a_wide_screen_has_the_files_beside_the_diff_and_its_sides_beside_each_other() {
    let mut term = review(&Home::new().size(170, 20), &["--json"], DIFF);
    term.sees("› a.rs")
        .wait_until("both sides in one row", |term| {
            term.text().lines().any(|row| {
                row.contains("11 - let b = old(a);") && row.contains("11 + let b = new(a);")
            })
        });
    note(term.press(&["]"]), "New");
    note(term.press(&[LEFT]), "Old");
    term.resize(60, 20)
        .sees("❯11 - let b = old(a);\n   ✎ Old\n✎11 + let b = new(a);");
    let sides = json!([
        ["src/a.rs", "old", 11, 11, "let b = old(a);", "Old"],
        ["src/a.rs", "new", 11, 11, "let b = new(a);", "New"]
    ]);
    assert_eq!(notes_of(&request_changes(&mut term)), sides);
}

#[test]
fn the_files_name_and_the_signs_stay_however_far_one_scrolls_and_pans() {
    let lines: String = (1..=30)
        .map(|n| format!("+{} end{n}\n", "wide ".repeat(12)))
        .collect();
    let diff = format!("--- a/src/deep/name.c\n+++ b/src/deep/name.c\n@@ -0,0 +1,30 @@\n{lines}");
    let mut term = review(&Home::new().size(20, 6), &[], diff);
    term.press(&[END])
        .sees(" src/deep/name.c +30\n❯+↳wide wide wide\n")
        .sees("end30");
    term.press(&["w", END])
        .press(&[RIGHT; 8])
        .sees(" src/deep/name.c +30\n +  wide wide  end27\n");
}

#[test]
fn a_viewed_file_folds_and_a_search_or_the_next_note_opens_it() {
    let mut term = review(&Home::new().size(40, 20), &[], DIFF);
    note(term.press(&["]"]), "Here");
    term.press(&["m"])
        .sees("  src/a.rs +1 -2 ✎1 ✓ ─")
        .sees("❯ b.txt")
        .sees_no("old(a)");
    term.press(&["m"]).sees_no("needle");
    term.press(&["f"])
        .sees(" src/\n  a.rs                       +1 -2 ✎1 ✓\n ./\n❯ b.txt                            +2 ✓\n");
    term.press(&[UP, ENTER]).sees("❯ src/a.rs");
    term.press(&["/", "NEEDLE", ENTER]).sees("❯ 1 + needle");
    term.press(&[")"])
        .sees("❯11 - let b = old(a);\n   ✎ Here")
        .sees_no("needle");
}

#[test]
fn what_git_writes_is_read_coloured_or_not() {
    let home = repository().size(100, 70);
    sh(
        &home,
        "git add -A; git commit -qm 'Second\n\n- a list\n+ and a sign'",
    );
    for command in [
        "git diff HEAD~",
        "git -c diff.mnemonicPrefix=true -c core.quotePath=false diff --color HEAD~",
        "git diff --no-prefix HEAD~",
        "git show --color --stat -p",
        "git format-patch -1 --stdout --binary",
    ] {
        let mut term = review(&home, &["--json"], sh(&home, command));
        for row in [
            " 8 changed files ",
            " a b.txt +1 -1 ─",
            " 1  1   a^M\n  2    - b^M\n     2 + b\n",
            " gone.txt -1 (deleted) ─",
            " logo.png (binary) ─",
            " naïve \"q\".txt +1 -1 ─",
            "     1 + two\n         \\ No newline at end of file\n",
            " renamed.txt (was moved.txt) ─",
            " run.sh (mode 100755) ─",
        ] {
            term.sees(row);
        }
        note(term.press(&["/", "thirty", ENTER]), "Digits");
        assert_eq!(
            notes_of(&request_changes(&mut term)),
            json!([["long.txt", "new", 30, 30, "thirty", "Digits"]]),
            "{command}"
        );
    }
}

#[test]
fn what_diff_writes_is_read_and_the_rest_is_text() {
    let home = Home::new();
    let diff = sh(
        &home,
        r"mkdir old new; echo 1 > old/a; echo 2 > new/a; echo > new/only; printf '\0a' > old/bin; printf '\0b' > new/bin; diff -ru old new || :",
    );
    let with_crlf = String::from_utf8(diff).unwrap().replace('\n', "\r\n") + "@@ broken\r\n+stray";
    let mut term = review(&home, &[], with_crlf);
    term.sees("❯ new/a +1 -1 ─")
        .sees(" 1   - 1\n   1 + 2\n  new/bin (binary) ─");
    term.sees("  Only in new: only\n  @@ broken\n  +stray\n");
}

#[test]
fn a_plan_that_quotes_a_diff_is_a_document() {
    review(&Home::new(), &[], format!("# Plan\n\n```diff\n{DIFF}```\n"))
        .sees("❯ # Plan")
        .sees("▏ -gone");
}

#[test]
fn the_working_tree_comes_with_untracked_files_and_more_lines_and_stays_as_it_is() {
    let home = repository().size(100, 70);
    sh(
        &home,
        "mkdir sub; echo fresh > 'sub/new *.txt'; echo noise > x.log; git init -q nested",
    );
    let state = "git status --short; find .git/objects -type f | sort";
    let before = sh(&home, state);
    let mut term = home.shell("cd sub; asktty review --git --json > ../result.log; echo status $?");
    term.sees("sub/new *.txt +1 (new)").sees_no("noise");
    term.sees("  … 26 unchanged lines\n 27 27   27\n")
        .sees(" 33 33   33\n  … 27 unchanged lines\n");
    term.press(&["/", "thirty", ENTER, "e"])
        .sees("  … 16 unchanged lines\n 17 17   17\n")
        .sees(" 43 43   43\n");
    note(term.press(&[UP; 6]), "Far");
    term.press(&[ENTER, "r", ENTER]).sees("status 1");
    let result: Value = serde_json::from_str(&home.read("result.log")).unwrap();
    assert_eq!(
        result["line_notes"][0],
        json!({"path": "long.txt", "side": "new", "from": 25, "to": 25, "quote": "25", "note": "Far"})
    );
    assert_eq!(sh(&home, state), before);
}

#[test]
fn git_says_why_there_is_nothing_to_review() {
    let home = Home::new().env("GIT_CEILING_DIRECTORIES", "/tmp");
    let stderr = |args: &[&str]| home.run(&[&["review"], args].concat(), "").stderr;
    assert!(stderr(&["--git"]).contains("not a git repository"));
    sh(&home, "git init -q .; echo '.*' > .git/info/exclude");
    assert!(stderr(&["--git"]).contains("nothing has changed"));
    assert!(stderr(&["--git", "nowhere"]).contains("nowhere"));
    assert!(stderr(&["--git=--output=x"]).contains("--output=x") && !home.path("x").exists());
    home.write("first", "Before any commit\n");
    review(&home, &["--git"], "").sees("1 + Before any commit");
}

#[test]
fn a_reply_from_outside_names_a_file_a_side_and_its_lines() {
    let home = Home::new();
    let mut asker = home.background(&["review", "--via", "inbox", "--json"], DIFF);
    let id = home.open_ids(1).remove(0);
    let answer = |notes: Value| {
        home.run(
            &[
                "answer",
                &id,
                &json!({"outcome": "approved", "line_notes": notes}).to_string(),
            ],
            "",
        )
    };
    let refused = answer(json!([{"path": "src/a.rs", "from": 20, "note": "x"}]));
    assert_eq!(refused.json()["issues"][0]["code"], "invalid_line_note");
    answer(
        json!([{"path": "src/a.rs", "side": "old", "from": 41, "note": "x"}, {"path": "b.txt", "from": 1, "to": 2, "note": "y"}]),
    );
    let notes = json!([
        ["src/a.rs", "old", 41, 41, "gone", "x"],
        ["b.txt", "new", 1, 2, "needle\nlast", "y"]
    ]);
    assert_eq!(notes_of(&asker.ended()), notes);
}

#[test]
fn a_hunk_that_miscounts_its_lines_keeps_them_and_takes_no_others() {
    let two = "--- a/two\n+++ b/two\n@@ -1 +1 @@\n-y\n+z\n";
    for (diff, place) in [
        (
            format!("--- a/one\n+++ b/one\n@@ -1,5 +1,5 @@\n a\n-b\n+c\n{two}"),
            json!(["two", "new", 1, 1, "z", "Here"]),
        ),
        (
            format!("{two}+more\n+last\n"),
            json!(["two", "new", 3, 3, "last", "Here"]),
        ),
    ] {
        let mut term = review(&Home::new(), &["--json"], diff);
        note(term.press(&["G"]), "Here");
        assert_eq!(notes_of(&request_changes(&mut term)), json!([place]));
    }
}

#[test]
fn a_range_keeps_the_pointer_in_its_file() {
    let mut term = review(&Home::new(), &["--json"], DIFF);
    note(term.press(&["]", "]", "v", "}", END]), "Here");
    assert_eq!(
        notes_of(&request_changes(&mut term)),
        json!([["src/a.rs", "old", 41, 42, "gone\ny", "Here"]])
    );
}

#[test]
fn a_note_within_a_merge_names_its_file() {
    let diff =
        "diff --cc f\nindex 1,2..0\n--- a/f\n+++ b/f\n@@@ -1,1 -1,1 +1,2 @@@\n +one\n+ two\n";
    let mut term = review(&Home::new(), &["--json"], diff);
    note(term.press(&[END]), "Here");
    assert_eq!(notes_of(&request_changes(&mut term))[0][0], "f");
}
