//! Asking on another terminal: the inbox, the tmux popup, and `--via auto`.

use std::time::Duration;

use rustix::process::Signal;

use crate::channel::reply;
use crate::harness::*;
use crate::tmux_server::Tmux;

pub fn inbox(home: &Home) -> Term {
    let mut term = home.start(&["inbox"], "");
    term.sees("Waiting for questions");
    term
}

#[test]
fn forms_are_asked_oldest_first_and_close_when_answered_elsewhere() {
    let home = Home::new().env("ASKTTY_ASKER", "robot");
    let mut term = inbox(&home);
    let mut first = home.background(
        &["ask", "--via", "auto"],
        one(json!({"prompt": "Key?", "secret": true})).to_string(),
    );
    term.sees("robot asks, in ~/\n").sees("Key?");
    let mut second = home.background(&["ask", "--via", "inbox"], colours().to_string());
    term.sees("(1 more waits)");
    let mut third = home.background(
        &["choose", "--via", "inbox", "Same?"],
        b"x\n\xff\n\x1b[0m\nx\nlast\n",
    );
    term.sees("(2 more wait)")
        .press(&[UNLOCK, "hunter2", ENTER])
        .sees("✓ Key? ••••••••\n")
        .sees("Which colour?");
    let ended = first.ended();
    assert_eq!(
        (ended.answers(), &ended.json()["via"]),
        (json!([["hunter2"]]), &json!("inbox"))
    );
    assert!(!home.contents(".local").contains("hunter2"));
    assert_eq!(
        (
            home.run(&["answer", &home.open_ids(2)[0]], reply("Blue"))
                .status,
            second.ended().status
        ),
        (0, 0)
    );
    term.sees("answered elsewhere")
        .sees("Same?")
        .press(&[UNLOCK, END, ENTER])
        .sees("✓ Same? last\nWaiting for questions");
    assert_eq!(
        (
            third.ended().stdout.as_str(),
            term.signal(Signal::INT).finish().status
        ),
        ("last\n", 130)
    );
    assert_eq!(
        home.run(&["ask", "--via", "auto"], colours().to_string())
            .outcome(),
        (3, "unavailable")
    );
}

#[test]
fn a_lost_inbox_leaves_the_form_open_with_its_drafts_and_a_lost_asker_leaves_the_inbox() {
    let home = Home::new();
    let mut term = inbox(&home);
    let asker = home.background(&["ask", "--via", "inbox"], colours().to_string());
    assert_eq!(
        term.sees("Red")
            .press(&[UP, "teal"])
            .sees("teal")
            .hang_up()
            .ended()
            .status,
        129
    );
    let mut term = home.start(&["inbox"], "");
    term.sees("teal");
    asker.signal(Signal::KILL);
    term.sees("interrupted\nWaiting for questions");
}

#[test]
fn keys_in_the_inbox_hold_the_askers_deadline_off() {
    let home = Home::new();
    let mut term = inbox(&home);
    let mut asker = home.background(
        &["ask", "--via", "inbox", "--timeout", "2"],
        colours().to_string(),
    );
    term.sees("s left")
        .press(&[DOWN])
        .idle_for(Duration::from_millis(2500))
        .press(&[ENTER]);
    assert_eq!(asker.ended().answers(), json!([["Green"]]));
    assert_eq!(
        home.run(
            &["ask", "--via", "inbox", "--timeout", "0.3"],
            colours().to_string()
        )
        .outcome(),
        (124, "timed_out")
    );
    term.sees_no("Red").sees("Waiting");
}

/// A tmux with a client attached, and the environment of a process in its pane.
/// It lists no `new-pane`, so that any version opens popups.
pub fn attached_tmux() -> (Tmux, Term, Home) {
    let home = Home::new();
    let tmux = Tmux::start(&home, "echo pane");
    let alias = "list-commands=list-commands display-popup";
    tmux.run(&["set-option", "-s", "command-alias[99]", alias]);
    let (pty, mut attach) = (
        Pty::new(80, 24),
        home.command("tmux", &["-S", &tmux.socket(), "attach"]),
    );
    let mut client = Term::start(&home, attach.stdin(pty.slave.try_clone().unwrap()), pty);
    client.sees("pane");
    let inside = home
        .env("TMUX", format!("{},0,0", tmux.socket()))
        .env("TMUX_PANE", "%0");
    (tmux, client, inside)
}

#[test]
#[ignore = "needs tmux"]
fn popups_queue_behind_each_other_and_behind_a_strangers() {
    let (_tmux, mut client, home) = attached_tmux();
    let mut stranger = Background(
        home.detached("tmux", &["display-popup", "-E", "echo stranger; read line"])
            .spawn()
            .unwrap(),
    );
    client.sees("stranger");
    let mut first = home.background(
        &["ask", "--via", "auto", "--lang", "de"],
        colours().to_string(),
    );
    home.open_ids(1);
    client
        .idle_for(Duration::from_millis(500))
        .press(&[ENTER])
        .sees("Green")
        .sees("Tasten");
    let mut second = home
        .clone()
        .env("ASKTTY_STATE_DIR", "/dev/null/x")
        .background(&["choose", "--via", "tmux", "It's $(next)?", "yes"], "");
    client
        .press(&[UNLOCK, "2"])
        .sees("○ yes")
        .sees("It's $(next)?")
        .press(&[UNLOCK, ENTER]);
    let ended = first.ended();
    assert_eq!(
        (ended.answers(), &ended.json()["via"]),
        (json!([["Green"]]), &json!("tmux"))
    );
    assert_eq!(
        (second.ended().stdout.as_str(), stranger.ended().status),
        ("yes\n", 0)
    );
}

#[test]
#[ignore = "needs tmux"]
fn later_closes_a_popup_and_leaves_the_form_open_with_its_drafts() {
    let (_tmux, mut client, in_tmux) = attached_tmux();
    let mut asker = in_tmux.background(&["ask", "--via", "tmux"], colours().to_string());
    client.sees("ctrl+x later").press(&[UP, "teal", ctrl('x')]);
    client.sees_no("Which colour?");
    let mut term = in_tmux.start(&["inbox"], "");
    term.sees("teal").press(&[UNLOCK, ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));
}

#[test]
#[ignore = "needs tmux"]
fn a_collapsed_popup_shows_the_pane_that_it_covers() {
    let (tmux, mut client, home) = attached_tmux();
    tmux.keys(&["Enter", "Enter", "Enter", "what the agent said", "Enter"])
        .sees("what the agent said");
    let mut asker = home.background(&["ask", "--via", "tmux"], colours().to_string());
    client
        .sees("Red")
        .sees_no("the agent said")
        .press(&[UNLOCK, ctrl(']')])
        .sees("│what the agent said");
    client.press(&[ctrl(']')]).sees("Red").press(&["3"]);
    assert_eq!(asker.ended().answers(), json!([["Blue"]]));
}

#[test]
fn a_suspended_asker_holds_no_other_form_up_and_gets_its_answer_later() {
    let home = Home::new();
    let mut term = inbox(&home);
    let mut stopped = home.background(&["ask", "--via", "inbox"], colours().to_string());
    term.sees("Red");
    let _next = home.background(&["ask", "--via", "inbox"], storage().to_string());
    term.sees("1 more waits");
    stopped.signal(Signal::STOP);
    term.press(&[UNLOCK, "2"]).sees("SQLite");
    stopped.signal(Signal::CONT);
    assert_eq!(stopped.ended().answers(), json!([["Green"]]));
}

#[test]
fn a_suspended_inbox_is_nowhere_to_ask() {
    let home = Home::new().env("PS1", "shell> ");
    let (mut term, is_running) = (home.shell("exec sh -i"), || {
        home.run(&["doctor"], "").stdout.contains("running inbox")
    });
    term.sees("shell>")
        .press(&["asktty inbox\r"])
        .sees("Waiting for questions")
        .press(&[ctrl('z')])
        .sees("Stopped");
    assert!(!is_running());
    term.press(&["fg\r"]);
    eventually("the inbox", || is_running().then_some(()));
    term.press(&[ctrl('c')]);
}
