//! `doctor`.

use crate::harness::*;
use crate::inbox::{attached_tmux, inbox};

#[track_caller]
fn has(ended: &Ended, status: i32, parts: &[&str]) {
    assert!(
        ended.status == status && parts.iter().all(|part| ended.stdout.contains(part)),
        "{}",
        ended.stdout
    );
}

#[test]
fn it_says_what_it_sees_and_leaves_no_trace() {
    let home = Home::new().size(100, 30);
    let facts = [
        "tier xterm (TERM=xterm-256color), 256 colours, UTF-8",
        "Size        100x30",
        "Round trip  ",
        "Language    pt-BR",
    ];
    let ended = home
        .clone()
        .env("LC_MESSAGES", "pt_BR.UTF-8")
        .start(&["doctor"], "")
        .finish();
    has(&ended, 0, &facts);
    has(
        &ended,
        0,
        &[
            "Scripts ask on this terminal",
            "Run `asktty inbox`",
            "pi          not set up",
        ],
    );
    assert!(!home.path(".local").exists());
    let (_inbox, _) = (inbox(&home), home.run(&["install", "pi"], ""));
    has(
        &home.run(&["doctor"], ""),
        0,
        &[
            "Terminal    none",
            "Agents ask  in the running inbox",
            "pi          set up\n",
        ],
    );
    let mut dumb = home.env("TERM", "dumb").start(&["doctor"], "");
    has(&dumb.finish(), 0, &["tier dumb", "set TERM"]);
    assert!(dumb.raw.is_empty());
}

#[test]
fn what_is_broken_comes_with_its_cure() {
    let home = Home::new()
        .settings(json!({"thme": "dark"}))
        .env("ASKTTY_STATE_DIR", "/dev/null/x");
    home.run(&["install", "pi"], "");
    home.write(".pi/agent/extensions/asktty/index.ts", "older");
    has(
        &home.run(&["doctor"], ""),
        1,
        &[
            "thme",
            "/dev/null is not a folder",
            "to mend   Run `asktty install pi`.",
        ],
    );
}

#[test]
#[ignore = "needs tmux"]
fn it_knows_whether_a_popup_can_open() {
    let (tmux, mut client, home) = attached_tmux();
    has(
        &home.run(&["doctor"], ""),
        0,
        &["Agents ask  in a tmux popup"],
    );
    tmux.run(&["detach-client", "-s", "0"]);
    client.ended();
    has(&home.run(&["doctor"], ""), 1, &["no client is attached"]);
}
