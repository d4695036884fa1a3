//! Long lists: the filter, and what a key costs in bytes.

use crate::harness::*;

fn frame_bytes(term: &mut Term, key: &str) -> usize {
    let before = term.raw.len();
    term.press(&[key]).wait_until("the frame's end", |term| {
        term.raw.len() > before && term.raw.ends_with(b"\x1b[5n")
    });
    term.raw.len() - before
}

#[test]
fn moves_and_scroll_steps_cost_few_bytes() {
    let lines: String = (1000..2000)
        .map(|n| {
            format!(
                "{}-{n}\n",
                [
                    "ledger/export-queue",
                    "gateway/vault-index",
                    "stream/backup"
                ][n % 3]
            )
        })
        .collect();
    for (flags, expected) in [(&[][..], (100, 109)), (&["--lean"], (11, 61))] {
        let home = Home::new().settings(json!({"notify": false}));
        home.write(
            "form.json",
            one(json!({"prompt": "Which?", "options": lines.lines().collect::<Vec<_>>()}))
                .to_string(),
        );
        let mut term = home.start(&[&["ask", "form.json"], flags].concat(), "");
        term.sees("? keys")
            .wait_until("the frame's end", |term| term.raw.ends_with(b"\x1b[5n"));
        let costs: Vec<usize> = (0..40).map(|_| frame_bytes(&mut term, DOWN)).collect();
        assert_eq!((costs[2], costs[35]), expected, "{flags:?}");
    }
}

#[test]
fn the_filter_takes_all_words_in_any_order_with_smart_case() {
    let options = json!(["Red apple", "green APPLE", {"label": "Pear", "description": "not an apple"}, "Größe ÄPFEL"]);
    let mut term = Home::new().ask(&one(json!({"prompt": "Which?", "options": options})));
    term.press(&["/apple"])
        .sees("3 matches")
        .press(&[" re"])
        .sees("2 matches")
        .press(&[ctrl('u'), "APPLE"])
        .sees("1 match");
    term.press(&[ctrl('u'), "äpfel"])
        .sees("❯   ○ Größe")
        .press(&[ESC])
        .sees("❯ 4 ○ Größe")
        .sees("Pear");
    let ended = term.press(&["/pear\r"]).finish();
    assert_eq!(
        ended.json()["answers"][0]["selected"],
        json!([{"index": 2, "value": "Pear", "label": "Pear"}])
    );
}

#[test]
fn ticks_survive_filtering_and_keys_act_on_the_finished_scan() {
    let mut term = Home::new().start(
        &["choose", "--multi", "Which?"],
        numbered("item ", 300_000).join("\n"),
    );
    term.sees("1/300000 ")
        .press(&[ENTER, "/299999\r"])
        .sees("[x] item 299999")
        .sees("2 ticked · 1 match")
        .sees("enter tick · esc leave");
    let ended = term.press(&[ESC, "/ 12345\x1b[F\r", DOWN, ENTER]).finish();
    assert_eq!(ended.stdout, "item 1\nitem 212345\nitem 299999\n");
}

#[test]
fn a_query_without_matches_answers_nothing() {
    let mut term = Home::new().start(&["choose", "Which?", "a", "b"], "");
    term.sees("Which?")
        .press(&["/zzz", ENTER])
        .sees("Nothing matches")
        .press(&[ESC, "2"]);
    assert_eq!(term.finish().stdout, "b\n");
}

#[test]
fn pages_and_ends() {
    let mut term = Home::new().ask(&one(
        json!({"prompt": "Which?", "options": numbered("item ", 1000)}),
    ));
    term.press(&[PAGE_DOWN])
        .sees(" 21/1000")
        .press(&[END])
        .sees("❯   ○ item 1000")
        .press(&[PAGE_UP])
        .sees("980/1000");
    term.press(&[HOME, UP]).sees("❯   ○ Type your own");
}
