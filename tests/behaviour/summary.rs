//! What the summary repeats of the form.

use crate::harness::*;

fn summary_after(form: &Value, first: &str, keys: &[&str]) -> String {
    let ended = Home::new().ask(form).sees(first).press(keys).finish();
    ended.json()["summary"].as_str().unwrap().to_owned()
}

fn patches() -> Value {
    one(json!({"id": "fix", "prompt": "Which fix?", "options": [
        {"label": "Guard", "description": "Smallest.", "preview": "-a\n+guarded"},
        {"label": "Retry", "preview": "-a\n+\tretried\u{1b}[2J"}]}))
}

#[test]
fn a_plain_choice_comes_with_its_preview_and_nothing_of_the_others() {
    assert_eq!(
        summary_after(&patches(), "Guard", &["2"]),
        "The user answered:
- [fix] Which fix? -> \"Retry\"
  Preview of \"Retry\":
    -a
    +\tretried"
    );
}

#[test]
fn own_words_come_with_the_options_that_they_may_refer_to() {
    assert_eq!(
        summary_after(
            &patches(),
            "Guard",
            &[UP, &paste("the second, once"), ENTER]
        ),
        r#"The user answered:
- [fix] Which fix? -> typed: the second, once
  The options were:
    1. "Guard" (not chosen): Smallest.
    2. "Retry" (not chosen)"#
    );
}

#[test]
fn a_huge_list_is_counted_and_a_huge_preview_is_not_cut_in_half() {
    let list = one(json!({"prompt": "Which?", "options": numbered("item ", 50_000)}));
    let summary = summary_after(&list, "item 1", &[UP, &paste("neither"), ENTER]);
    assert!(
        summary.ends_with("30. \"item 30\" (not chosen)\n    and 49970 more"),
        "{summary}"
    );

    let long = json!({"label": "Long", "preview": "line\n\n".repeat(10_000)});
    let form = one(json!({"prompt": "Which?", "options": [long, "Short"]}));
    let summary = summary_after(&form, "Long", &["1"]);
    assert!(summary.contains("too long to repeat"), "{summary}");
    assert!(!summary.contains("line"), "{summary}");
}
