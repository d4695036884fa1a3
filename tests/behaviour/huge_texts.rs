//! Texts as long as the limits allow: their ends can be reached, in bounded memory.

use crate::harness::*;

/// Only Linux says what the peak was.
fn assert_memory_is_bounded(term: &Term, input_bytes: usize) {
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/status", term.child.id())).unwrap();
        let line = status
            .lines()
            .find(|line| line.starts_with("VmHWM:"))
            .unwrap();
        let peak_kib: usize = line.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert!(peak_kib << 10 < 6 * input_bytes + (40 << 20), "{line}");
    }
}

#[test]
fn the_end_of_every_shape_of_text_is_in_reach_at_any_width() {
    let wide_header = format!("{}|\n{}|\n", "|a".repeat(500), "|-".repeat(500));
    for (head, unit) in [
        ("", "word "),
        ("", "a line\n"),
        ("```\n", "code\n"),
        ("", "- item\n"),
        ("", "> quote\n"),
        ("|a|b|\n|-|-|\n", "|1|2|\n"),
        (&wide_header, "|1\n"),
        ("x", "*"),
    ] {
        let preview = format!("{head}{}\n\nZ finish", unit.repeat(4_000_000 / unit.len()));
        let options = json!([{"label": "A", "preview": preview}, "B"]);
        let mut term = Home::new().ask(&one(json!({"prompt": "Which?", "options": options})));
        term.sees("0% ↓")
            .press(&["p", END])
            .sees("Z finish")
            .sees("100% ↑");
        term.resize(1, 24).sees_no("finish").sees("Z");
        term.resize(60, 24).sees("Z finish");
        term.press(&[HOME]).sees("Which?");
        assert_memory_is_bounded(&term, preview.len());
    }
}

#[test]
fn the_reader_keeps_its_place_when_the_width_changes() {
    let lines = numbered("a line that wraps on a narrow screen ", 200);
    let mut term = Home::new().ask(&one(
        json!({"prompt": lines.join("\n"), "options": ["A", "B"]}),
    ));
    term.sees("keys")
        .press(&["p", PAGE_DOWN, PAGE_DOWN])
        .sees("45-67/");
    term.resize(32, 24).sees("89-111/").sees("screen 45\n");
}

#[test]
fn the_reader_lists_every_tick_of_a_huge_answer() {
    let labels = numbered("item ", 200_000);
    let form =
        one(json!({"prompt": "Which?", "kind": "multi", "options": labels, "default": labels}));
    let mut term = Home::new().ask(&form);
    term.sees("item 1").press(&[TAB, "p"]).sees("✓ item 1\n");
    term.press(&[END]).sees("✓ item 200000\n");
    assert_memory_is_bounded(&term, form.to_string().len());
}
