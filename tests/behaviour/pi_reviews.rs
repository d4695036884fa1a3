//! `request_review` and `/ask-review` in real pi.

use rustix::process::Signal;

use crate::harness::*;
use crate::pi_host::{Pi, run};
use crate::plan_hooks::untracked_file;

fn requesting(arguments: Value) -> Pi {
    Pi::new(
        Home::new(),
        json!([[{"tool": "request_review", "args": arguments}]]),
    )
}

fn plan() -> Value {
    json!({"text": "# Limits\n\nKeep counts in Redis.\n", "title": "The plan"})
}

#[test]
#[ignore = "needs pi"]
fn the_model_gets_the_notes_and_the_transcript_shows_the_verdict() {
    let pi = requesting(plan());
    pi.start(&["go"])
        .sees("Keep counts")
        .press(&[UNLOCK, DOWN, "c", "No Redis", ENTER, ENTER])
        .sees("Request changes")
        .press(&["r", ENTER])
        .sees("Reply 1.")
        .sees("request_review The plan\n ✗ Changes requested\n   ✎ line 3: No Redis");
    assert!(
        pi.last_text()
            .ends_with("> Keep counts in Redis.\n\nNo Redis")
    );
}

#[test]
#[ignore = "needs pi"]
fn bad_arguments_are_an_error_and_a_cancel_stops_the_turn() {
    let pi = requesting(json!({"git": ""}));
    pi.start(&["go"]).sees("Reply 1.");
    assert_eq!(pi.last_message()["isError"], true);
    assert!(pi.last_text().contains("either `text` or `path`"));

    let pi = requesting(plan());
    let mut term = pi.start(&["go"]);
    term.sees("Keep counts")
        .press(&[ctrl('c')])
        .sees("Cancelled");
    assert_eq!(pi.seen().len(), 1);
}

#[test]
#[ignore = "needs pi"]
fn a_review_that_pi_was_killed_over_reopens_with_its_notes() {
    for signal in [Signal::KILL, Signal::HUP] {
        let pi = requesting(plan());
        pi.start(&["go"])
            .sees("Keep counts")
            .press(&[UNLOCK, "c", "Shorter", ENTER])
            .sees("✎1")
            .signal(signal)
            .ended();
        pi.home.open_ids(0);
        pi.start(&["-c"])
            .sees("Shorter")
            .press(&[UNLOCK, ENTER])
            .sees("Request changes")
            .press(&["a", ENTER])
            .sees("Reply 1.");
        assert!(pi.last_text().contains("The user approved, with notes"));
    }
}

#[test]
#[ignore = "needs pi"]
fn the_command_sends_notes_on_the_working_tree() {
    let pi = Pi::new(Home::new(), json!([]));
    untracked_file(&pi.home);
    let mut term = pi.start(&["go"]);
    run(term.sees("Reply 0."), "/ask-review nowhere").sees("bad revision");
    run(&mut term, "/ask-review")
        .sees("+ first line")
        .press(&[UNLOCK, END, "c", "Say more", ENTER, ENTER])
        .sees("Request changes")
        .press(&["r", ENTER])
        .sees("Reply 1.");
    let text = pi.last_text();
    assert!(
        text.contains("## new.txt:1") && text.ends_with("Say more"),
        "{text}"
    );
}

#[test]
#[ignore = "needs pi"]
fn over_rpc_the_text_is_shown_with_the_verdicts() {
    let pi = requesting(plan());
    pi.answer_over_rpc(&[("Keep counts in Redis.", json!("2) Approve"))]);
    assert_eq!(pi.last_text(), "The user approved.");
}
