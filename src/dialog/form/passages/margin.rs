//! The column left of a text, for the line cursor and the marks of notes.

use crate::dialog::form::state::FormState;
use crate::form::{LineRange, Passage};
use crate::render::{Grid, Rect};
use crate::style::{Attrs, Ink, Role};
use crate::text::{Glyphs, TextRow, Window};
use crate::view::Canvas;

/// The source line that a row shows, counted from 1. A blank row shows none.
pub fn lines_of(row: &TextRow, passage: Option<Passage>) -> Option<LineRange> {
    if row.line.text().trim().is_empty() {
        return None;
    }
    Some(LineRange {
        passage: passage?,
        from: row.source_line + 1,
        to: row.source_line + 1,
    })
}

/// The first line that a window shows, unless it is at the start of its text.
pub fn scrolled_to(window: &Window, passage_of: impl Fn(&TextRow) -> Passage) -> Option<LineRange> {
    if !window.viewport.has_more_above {
        return None;
    }
    window
        .rows()
        .find_map(|row| lines_of(row, Some(passage_of(row))))
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MarginMark {
    pub has_cursor: bool,
    /// The line is selected, or its note is open.
    pub is_marked: bool,
    pub has_note: bool,
}

impl MarginMark {
    pub fn of_note(state: &FormState, lines: Option<LineRange>) -> Self {
        Self {
            has_note: lines.is_some_and(|lines| state.note_at(lines).is_some()),
            ..Self::default()
        }
    }

    pub fn put(self, canvas: &mut Canvas<'_>, x: usize, y: usize) {
        self.put_on(canvas.grid, canvas.brush.glyphs, x, y);
    }

    pub fn put_on(self, grid: &mut Grid, glyphs: &Glyphs, x: usize, y: usize) {
        let focus = Ink::from(Role::Focus);
        let (glyph, ink) = match (self.has_cursor, self.is_marked) {
            (true, true) => (glyphs.pointer, focus.with(Attrs::REVERSE)),
            (true, false) => (glyphs.pointer, focus),
            (false, true) => (glyphs.vertical, focus.with(Attrs::REVERSE)),
            (false, false) if self.has_note => (glyphs.note, Role::Note.into()),
            (false, false) => return,
        };
        grid.put(x, y, x + 1, glyph, ink);
        if self.has_cursor {
            grid.focus = Some((x, y));
        }
    }
}

/// Whether any text of the current tab may have a note on a line.
pub fn has_noted_lines(state: &FormState) -> bool {
    let has_notes = |passage: Passage| {
        let entry = &state.sheet.entries[passage.carrier(state.tab())];
        !entry.notes.on_lines.is_empty()
    };
    has_notes(Passage::Prompt) || has_notes(Passage::Intro)
}

/// Marks the noted lines of a text that has been drawn in `area`.
pub fn mark_noted_rows(
    canvas: &mut Canvas<'_>,
    state: &FormState,
    area: Rect,
    window: &Window,
    passage_of: impl Fn(&TextRow) -> Passage,
) {
    if area.x == 0 || !has_noted_lines(state) {
        return;
    }
    for (y, row) in (area.y..).zip(window.rows()) {
        let lines = lines_of(row, Some(passage_of(row)));
        MarginMark::of_note(state, lines).put(canvas, area.x - 1, y);
    }
}
