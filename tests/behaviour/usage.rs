//! What a bad command line prints.

use crate::harness::*;

#[test]
fn an_escape_sequence_in_a_bad_argument_is_not_printed() {
    let home = Home::new();
    for args in [
        &["choose", "P", "a", "--\x1b]0;x\x07"][..],
        &["ask", "--via", "\x1b[2J"],
        &["ask", "--timeout", "\u{9b}2J\r"],
        &["\x1b]0;x\x07"],
    ] {
        let ended = home.run(args, "");
        assert_eq!(ended.status, 2);
        assert!(ended.stderr.starts_with("error: "), "{ended:?}");
        let printed = format!("{}{}", ended.stderr, ended.stdout).replace('\n', "");
        assert!(!printed.contains(char::is_control), "{printed:?}");
    }
}

#[test]
fn a_line_break_in_a_bad_argument_is_spelled_out() {
    let home = Home::new();
    let bad = "a\n\nforged";
    let flag = format!("--{bad}");
    for args in [
        &[bad][..],
        &["choose", "P", "a", &flag],
        &["ask", "--via", bad],
        &["ask", "--timeout", bad],
        &["demo", "--transcript", bad],
        &["check", "form.json", bad],
        &["show", bad],
    ] {
        let stderr = home.run(args, "").stderr;
        assert!(stderr.contains(r"a\n\nforged"), "{stderr}");
        assert!(!stderr.contains("\nforged"), "{stderr}");
    }
}

#[test]
fn the_result_names_the_whole_of_a_bad_argument() {
    let ended = Home::new().run(&["ask", "--via", "a\n\n\x1b[2Jb"], "");
    let message = ended.json()["issues"][0]["message"].take();
    assert_eq!(
        message,
        r"invalid value 'a\n\n\u{1b}[2Jb' for '--via <VIA>' [possible values: tty, plain, pane, tmux, inbox, auto]"
    );
}
