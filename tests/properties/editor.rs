use asktty::internals::{Action, Editor};

use crate::{awkward_text, for_seeds, pick};

#[test]
fn rows_kept_across_edits_equal_rows_wrapped_afresh_and_undo_leads_back() {
    use Action::*;
    let actions = [
        Left,
        Right,
        Up,
        Down,
        WordLeft,
        WordRight,
        LineStart,
        LineEnd,
        First,
        Last,
        Newline,
        DeleteBack,
        DeleteForward,
    ];
    let rarer = [
        DeleteWordBack,
        DeleteWordForward,
        DeleteToEnd,
        Clear,
        Yank,
        Transpose,
        Undo,
        Redo,
    ];
    for_seeds(300, |rng| {
        let start = awkward_text(rng, 60);
        let columns = rng.usize(1..20);
        let mut editor = Editor::with_text(&start);
        for _ in 0..60 {
            match rng.u8(..6) {
                0 => editor.insert(&awkward_text(rng, 8)),
                1 => editor.type_letter(pick(rng, &['a', ' ', '界', '\u{301}'])),
                2 => editor.apply(pick(rng, &rarer), columns),
                _ => editor.apply(pick(rng, &actions), columns),
            }
            let excerpt = editor.excerpt(columns, 3);
            assert!(excerpt.cursor_row < excerpt.rows.len());
            if rng.u8(..5) == 0 {
                assert_eq!(
                    editor.excerpt(columns, 9999).rows,
                    Editor::with_text(editor.text()).excerpt(columns, 9999).rows
                );
            }
        }
        for _ in 0..200 {
            editor.apply(Undo, columns);
        }
        assert_eq!(editor.text(), start);
    });
}

#[test]
fn up_and_down_visit_every_line_of_a_text_too_long_to_wrap_whole() {
    let lines: Vec<String> = (0..9000).map(|number| format!("line {number}")).collect();
    let mut editor = Editor::with_text(&lines.join("\n"));
    let mut visit = |expected: &String, action: Action| {
        let excerpt = editor.excerpt(20, 5);
        assert_eq!(excerpt.rows[excerpt.cursor_row], expected);
        assert_eq!(excerpt.rows.len(), 5);
        assert_eq!(excerpt.more_above, excerpt.rows[0] != "line 0");
        editor.apply(action, 20);
    };
    for line in lines.iter().rev() {
        visit(line, Action::Up);
    }
    for line in &lines {
        visit(line, Action::Down);
    }
}
