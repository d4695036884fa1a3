//! Every word of random Markdown can be brought on screen, without the help of the source view.

use std::collections::BTreeSet;

use asktty::{Dialog, Form};
use fastrand::Rng;
use serde_json::json;

use crate::{for_seeds, pick};

const PAGE_DOWN: &str = "\x1b[6~";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// `W` stands for a word.
const INLINES: &[&str] = &[
    "W",
    "W",
    "W W W",
    "*W*",
    "**W**",
    "***W***",
    "W***W***W",
    "**W**W",
    "__W__",
    "_W W_",
    "~~W~~",
    "`W`",
    "`W | W`",
    "*W",
    "W\\",
    "\\W",
    "W   W",
    "W\tW",
    "W | W",
    "&W;",
    "[W]",
    "[W]: W",
    "W[W](W)",
    "[W](W)",
    "[W](https://example.com/W \"W W\")",
    "![W](W.png 'W')",
    "[W][known]",
    "[W][W]",
    "[](W)",
    "<https://example.com/W>",
    "https://example.com/W?W",
    "Vec<W>",
    "<b>W</b>",
    "<b>W",
    "W</i>",
    "W<br>W",
    "<a href=\"W\" title=\"W\">W</a>",
    "<img src=\"W\" alt=\"W\">",
    "<!-- W -->",
    "<sup>W</sup>",
    "**W：**界W",
    "W = W;",
];

/// `I` stands for inline text.
const BLOCKS: &[&str] = &[
    "I",
    "I\nI",
    "# I",
    "## I ##",
    "I\n===",
    "I\n---",
    "***",
    "- I\n- I",
    "1. I\n   - I",
    "- [x] I",
    "+ I\n- I",
    "> I\nI",
    "    I",
    "[W]: W",
    "[W]: /W \"W\"",
    "[W]:\n  W\n  'W W'",
    "[same]: /W",
    "[known]: https://example.com",
    "```\nI\n```",
    "```sh W\nI\n\nI\n```",
    "~~~ W.rs\nI\n~~~",
    "```\nI",
    "@@ -1 +1 @@ W\n-I\n+I",
    "| I | I |\n|---|--:|\n| I | I |",
    "W | W\n-|-\nI\nI | I | I",
    "| W | W |\n|---|---|\n| W | W |\n|---|---|\n| W | W |",
    "+-----+\n| I |\n+-----+",
    "W    W\nW    W",
    "<details>\n<summary>I</summary>\n\nI\n\n</details>",
    "<p>I</p>",
    "<div>\nI",
    "<pre>\nI\n</pre>",
    "<table><tr><td>W</td><td>W</td></tr></table>",
    "<!--\nI\n-->",
    "<script>\nI\n</script>",
];

/// What stands before a block's first line, and before the others.
const CONTAINERS: &[(&str, &str)] = &[
    ("> ", "> "),
    ("- ", "  "),
    ("1. ", "   "),
    ("- ", ""),
    ("  ", "  "),
];

/// Each word has a letter of its own, by which it is found wherever it was broken.
fn own_letters() -> impl Iterator<Item = char> {
    // The labels of links ignore case.
    let letters = ('\u{100}'..='\u{2af}').chain('\u{430}'..='\u{52f}');
    letters.filter(|letter| letter.is_lowercase())
}

fn random_block(rng: &mut Rng) -> String {
    let mut block = String::new();
    for letter in pick(rng, BLOCKS).chars() {
        if letter == 'I' {
            let inlines: Vec<&str> = (0..rng.usize(1..4)).map(|_| pick(rng, INLINES)).collect();
            block.push_str(&inlines.join(" "));
        } else {
            block.push(letter);
        }
    }
    for _ in 0..pick(rng, &[0, 0, 0, 1, 1, 3]) {
        let (first, later) = pick(rng, CONTAINERS);
        block = format!("{first}{}", block.replace('\n', &format!("\n{later}")));
    }
    block
}

fn random_markdown(rng: &mut Rng) -> String {
    let mut pattern = String::new();
    for _ in 0..rng.usize(1..8) {
        pattern.push_str(&random_block(rng));
        pattern.push_str(pick(rng, &["\n\n", "\n\n", "\n"]));
    }
    let mut letters = own_letters();
    let mut text = String::new();
    for letter in pattern.chars() {
        if letter == 'W' {
            text.extend(['a', letters.next().unwrap(), 'z']);
        } else {
            text.push(letter);
        }
    }
    text
}

/// Presses a key until the screen stays the same, and calls `look` on each screen. Returns how often it pressed.
fn repeat(dialog: &mut Dialog, key: &str, mut look: impl FnMut(&mut Dialog)) -> usize {
    let mut presses = 0;
    loop {
        look(dialog);
        let before = dialog.lines();
        assert!(dialog.input(key).is_none());
        presses += 1;
        if dialog.lines() == before {
            return presses;
        }
    }
}

#[test]
fn every_word_is_reachable_at_any_width() {
    for_seeds(300, |rng| {
        let text = random_markdown(rng);
        let form = json!({"prompt": "Go?", "options": [{"label": "A", "preview": text}]});
        let form = Form::read(form.to_string().as_bytes()).unwrap();
        let widest = pick(rng, &[20, 45, 130]);
        let (columns, rows) = (rng.u16(10..=widest), rng.u16(6..40));
        let mut dialog = Dialog::new(&form, columns, rows).unwrap();
        dialog.input("p");
        let mut seen = BTreeSet::new();
        repeat(&mut dialog, PAGE_DOWN, |dialog| {
            let presses = repeat(dialog, RIGHT, |dialog| {
                seen.extend(dialog.lines().concat().chars());
            });
            dialog.input(LEFT.repeat(presses));
        });
        let lost: String = own_letters()
            .filter(|letter| text.contains(*letter) && !seen.contains(letter))
            .collect();
        assert_eq!(lost, "", "at {columns}x{rows} in\n{text}");
    });
}
