//! A long text is laid out a chunk at a time, and that must not show.

use asktty::internals::{Document, Glyphs, Ink, Layout, Part, Scroll};
use fastrand::Rng;

use crate::{for_seeds, pick};

const GLYPHS: &Glyphs = &Glyphs::UNICODE;

/// Blocks of all kinds, some far longer than a chunk. Each line names its own number.
fn long_markdown(rng: &mut Rng) -> String {
    let mut lines: Vec<String> = Vec::new();
    while lines.len() < 2500 {
        let lead = pick(rng, &["", "- ", "> ", "1. ", "## ", "code "]);
        let count = pick(rng, &[1, 3, 20, 1200]);
        let is_code = lead == "code ";
        if is_code {
            lines.push("```rust".into());
        }
        for _ in 0..if lead == "## " { 1 } else { count } {
            let words = pick(
                rng,
                &["and *so* on", "界界界", "with `code` in a longer line"],
            );
            lines.push(format!("{lead}L{} {words}", lines.len()));
        }
        if is_code {
            lines.push("```".into());
        }
        // A paragraph keeps two lists from becoming one.
        lines.extend(["", "Next", ""].map(String::from));
    }
    lines.join("\n")
}

#[test]
fn paging_either_way_shows_the_rows_of_the_whole_text() {
    for_seeds(6, |rng| {
        let text = long_markdown(rng);
        let part = Part::markdown(text.as_bytes(), Ink::PLAIN);
        let columns = pick(rng, &[12, 30, 80]);
        let height = rng.usize(5..60);
        let whole = Layout::uncut(&part, columns, GLYPHS).rows;
        let last_top = whole.len() - height;
        for starts_at_end in [false, true] {
            let mut document = Document::new(&part, GLYPHS);
            let mut scroll = if starts_at_end {
                Scroll::End
            } else {
                Scroll::default()
            };
            for step in (0..last_top + height).step_by(height) {
                let moved = step.min(last_top);
                let top = if starts_at_end {
                    last_top - moved
                } else {
                    moved
                };
                let window = document.window(&part, scroll, columns, height);
                assert_eq!(window.viewport.rows, height);
                assert_eq!(window.viewport.has_more_above, top > 0);
                assert_eq!(window.viewport.has_more_below, top < last_top);
                for (row, expected) in window.rows().zip(&whole[top..]) {
                    assert_eq!(row.line, expected.line);
                    assert_eq!(row.is_continuation, expected.is_continuation);
                }
                scroll = if starts_at_end {
                    Scroll::Above(window.viewport.top, height)
                } else {
                    Scroll::Below(window.viewport.top, height)
                };
            }
        }
    });
}

#[test]
fn rows_know_their_source_lines() {
    for_seeds(6, |rng| {
        let text = long_markdown(rng);
        let part = Part::markdown(text.as_bytes(), Ink::PLAIN);
        let mut numbered = 0;
        for row in Layout::of_chunks(&part, 20, GLYPHS).flat_map(|layout| layout.rows) {
            let mut words = row.line.text().split(' ');
            if let Some(number) = words.find_map(|word| word.strip_prefix('L')) {
                assert_eq!(row.source_line.to_string(), number);
                numbered += 1;
            }
        }
        assert_eq!(numbered, text.matches('L').count());
    });
}

#[test]
fn no_word_is_lost_where_a_line_or_a_table_is_cut() {
    let words: Vec<String> = (0..9000).map(|number| format!("w{number}")).collect();
    let line = words.join(" ``` # ");
    let table = format!("| a | b |\n|---|---|\n| {} | x |", words.join(" | x |\n| "));
    for text in [line, table] {
        let part = Part::markdown(text.as_bytes(), Ink::PLAIN);
        let mut shown = Vec::new();
        for row in Layout::of_chunks(&part, 40, GLYPHS).flat_map(|layout| layout.rows) {
            assert!(!row.line.text().contains('|'), "{row:?}");
            let found = row
                .line
                .text()
                .split(' ')
                .filter(|word| word.starts_with('w'));
            shown.extend(found.map(String::from));
        }
        assert_eq!(shown, words);
    }
}
