//! A review over the embed protocol.

use crate::harness::*;
use crate::mcp_client::Lines;
use crate::plan_hooks::{give_verdict, untracked_file};

fn open(home: &Home, review: Value) -> Lines {
    let mut embed = Lines::start(&mut home.detached(BINARY, &["embed"]));
    embed.send(json!({"type": "open", "version": 1, "cols": 60, "rows": 14, "dialect": "codex", "review": review}));
    embed
}

#[test]
fn a_text_is_reviewed_and_the_result_comes_in_a_reviews_shape_too() {
    let mut embed = open(
        &Home::new(),
        json!({"text": "Keep counts in Redis.", "title": "Limits"}),
    );
    assert_eq!(embed.next("type", "ready")["form"]["title"], "Limits");
    assert!(embed.next("type", "frame").to_string().contains("Redis"));
    embed.send(json!({"type": "keys", "data": "cNo Redis\r\rr\r"}));
    let review = embed.next("type", "result")["review"].take();
    assert_eq!(
        [&review["outcome"], &review["line_notes"][0]["note"]],
        ["changes_requested", "No Redis"]
    );
    assert_eq!(embed.status(), Some(1));
}

#[test]
fn the_working_tree_is_reviewed_in_rounds_until_one_is_approved() {
    let home = Home::new();
    untracked_file(&home);
    for (outcome, is_round) in [
        ("changes_requested", false),
        ("approved", true),
        ("approved", false),
    ] {
        let mut embed = open(
            &home,
            json!({"git": "", "name": "tree", "until_approved": true}),
        );
        let frame = embed.next("type", "frame").to_string();
        assert_eq!(frame.contains("Say more"), is_round, "{frame}");
        let note = json!({"path": "new.txt", "from": 1, "note": "Say more"});
        give_verdict(&home, json!({"outcome": outcome, "line_notes": [note]}));
        assert_eq!(embed.next("type", "result")["review"]["outcome"], outcome);
    }
}

#[test]
fn a_review_of_nothing_is_invalid() {
    let home = Home::new();
    let mut embed = open(&home, json!({"path": "missing.md"}));
    let review = embed.any()["review"].take();
    assert_eq!(
        [&review["outcome"], &review["issues"][0]["path"]],
        ["invalid", "path"]
    );
    assert_eq!(embed.status(), Some(2));
}
