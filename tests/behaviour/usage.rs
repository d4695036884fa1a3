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
