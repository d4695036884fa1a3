//! The reader: a tab's text at full size, with a margin for the line cursor and the marks of notes.

use std::sync::Arc;

use super::Painter;
use super::comparison::{Comparison, PANE_GUTTER, Pane};
use super::documents::{DocumentKey, ReaderInputs};
use super::field::text_columns;
use super::full_page::FullPage;
use super::highlights::highlighted;
use super::reader_page::{Insert, ReaderPage, lines_of};
use super::reader_text::{ReaderText, pane_label_ink};
use crate::dialog::{CommandPreview, Dialog, Extent, Hit, Mode, ReaderFrame, ReaderRow, Row};
use crate::form::{LineRange, Passage};
use crate::screen::{Rect, Size};
use crate::style::{Attrs, Ink, Role};
use crate::text::{self, Line, Progress, Scroll, Window};

/// The pane of the option that has the focus.
pub(super) fn focused_pane(dialog: &Dialog, panes: &[Pane]) -> Option<Pane> {
    let focused = dialog.focused();
    let mut panes = panes.iter().copied();
    panes.find(|pane| focused == Some(Row::Option(pane.option)))
}

/// Where the rows of a page go.
struct Columns {
    text: Rect,
    /// The columns left of the text.
    gutter: usize,
    /// The focused option's, where previews stand beside each other.
    pane: Option<Pane>,
    option_part: usize,
}

impl Columns {
    fn area_of(&self, row: Option<&ReaderRow>, y: usize) -> Rect {
        let area = Rect {
            y,
            rows: 1,
            ..self.text
        };
        match (self.pane, row) {
            (Some(pane), Some(row)) if row.position.part() >= self.option_part => Rect {
                x: pane.x,
                cols: pane.cols,
                ..area
            },
            _ => area,
        }
    }
}

impl Painter<'_> {
    pub(super) fn reader(&mut self) {
        let dialog = self.dialog;
        let notice = self.notice_lines();
        let FullPage { body, footer } = self.full_page(notice.len().max(1));
        let has_cursor = dialog.features().notes && body.cols > 2;
        let area = Rect {
            x: body.x + usize::from(has_cursor),
            cols: body.cols - usize::from(has_cursor),
            ..body
        };
        let panes = self.reader_panes(body.right());
        let pane = focused_pane(dialog, &panes);
        let text = ReaderText::new(dialog, self.glyphs, pane);
        let room = Size {
            cols: area.cols,
            rows: area.rows,
        };
        let mut page = self.reader_page(&text, room);
        let viewport = page.window.viewport;
        self.measures.reader = viewport;
        self.measures.pan = Extent::new(dialog.reader().pan, area.cols, page.window.widest());

        let is_past_labels = pane.is_some() && viewport.top.part() > text.option_part;
        let has_sticky_labels = is_past_labels && page.rows.len() > 2;
        if has_sticky_labels {
            page.rows[0].lines = None;
        }
        let within = dialog.selection_anchor().map(|anchor| anchor.passage);
        let cursor = dialog.reader().cursor.among(&page.rows, within);
        let cursor_lines = cursor.and_then(|index| page.rows[index].lines);
        let marked = dialog.selection_to(cursor_lines).or(self.edited_lines());
        let columns = Columns {
            text: area,
            gutter: area.x,
            pane,
            option_part: text.option_part,
        };
        let shown_cursor = if has_cursor { cursor } else { None };
        let first_pane_row = self.put_page(&page, &columns, shown_cursor, marked);
        if let Some(y) = first_pane_row {
            let rows = area.y + area.rows - y;
            self.put_other_panes(&panes, Rect { y, rows, ..area }, &page, text.option_part);
        }
        if has_sticky_labels {
            self.put_labels(&panes, area.y);
        }

        let is_other = |option: &usize| dialog.focused() != Some(Row::Option(*option));
        let frame = ReaderFrame {
            rows: page.rows,
            cursor,
            columns: area.cols,
            option_part: text.option_part,
            beside: panes
                .iter()
                .map(|pane| pane.option)
                .filter(is_other)
                .collect(),
        };
        self.reader_footer(footer, &notice, &frame, marked);
        self.measures.reader_frame = Some(Box::new(frame));
    }

    fn reader_panes(&mut self, cols: usize) -> Arc<[Pane]> {
        let dialog = self.dialog;
        let glyphs = self.glyphs;
        let inputs = ReaderInputs {
            tab: dialog.tab(),
            focus: dialog.focused(),
            presentation: dialog.reader().presentation(),
            has_banner: dialog.banner.is_some(),
            command_preview: dialog.command_preview().map(CommandPreview::version),
        };
        self.documents
            .open_reader(inputs, cols, || Comparison::new(dialog, glyphs).panes(cols))
    }

    /// Returns the first row of the screen on which the focused option is in its pane.
    fn put_page(
        &mut self,
        page: &ReaderPage,
        columns: &Columns,
        cursor: Option<usize>,
        marked: Option<LineRange>,
    ) -> Option<usize> {
        let reader = self.dialog.reader();
        let rows: Vec<&text::Row> = page.window.rows().collect();
        let current = reader.found.map(|found| found.spot);
        let lines = highlighted(&rows, reader.search.query.as_ref(), current, self.glyphs);
        let bottom = columns.text.y + columns.text.rows;
        let mut inserts = page.inserts.iter().peekable();
        let mut first_pane_row = None;
        let mut y = columns.text.y;
        for (index, row) in page.rows.iter().enumerate() {
            let area = columns.area_of(Some(row), y);
            if columns.pane.is_some() && row.position.part() >= columns.option_part {
                first_pane_row.get_or_insert(y);
            }
            self.put_row_panned(area, &lines[index], rows[index].pinned_columns);
            let gutter = area.x - columns.gutter.min(PANE_GUTTER);
            if columns.gutter > 0 {
                let has_cursor =
                    cursor == Some(index) && !matches!(self.dialog.mode(), Mode::Edit(_));
                self.put_margin_mark(gutter, y, row.lines, has_cursor, marked);
            }
            if self.dialog.config.settings.mouse {
                self.measures.add_region(area, Hit::ReaderRow(index));
            }
            y += 1;
            while let Some(insert) = inserts.next_if(|insert| insert.after == index) {
                self.put_insert(insert, Rect { y, ..area }, bottom);
                y += insert.item.lines.len();
            }
        }
        // A text that shows nothing has no row for the editor to follow.
        for insert in inserts {
            self.put_insert(insert, columns.area_of(None, y), bottom);
        }
        first_pane_row
    }

    fn put_row_panned(&mut self, area: Rect, line: &Line, pinned: usize) {
        let pan = self.measures.pan.offset;
        let pinned = if pan == 0 { 0 } else { pinned.min(area.cols) };
        let x = area.x + pinned;
        if pinned > 0 {
            self.grid.put_line(area.x, area.y, x, line, 0);
        }
        self.grid
            .put_line(x, area.y, area.right(), line, pan + pinned);
    }

    fn put_margin_mark(
        &mut self,
        x: usize,
        y: usize,
        lines: Option<LineRange>,
        has_cursor: bool,
        marked: Option<LineRange>,
    ) {
        let Some(lines) = lines else { return };
        let is_marked = marked.is_some_and(|range| range.overlaps(lines));
        let focus = Ink::from(Role::Focus);
        let (glyph, ink) = match (has_cursor, is_marked) {
            (true, true) => (self.glyphs.pointer, focus.with(Attrs::REVERSE)),
            (true, false) => (self.glyphs.pointer, focus),
            (false, true) => (self.glyphs.vertical, focus.with(Attrs::REVERSE)),
            (false, false) if self.dialog.note_at(lines).is_some() => {
                (self.glyphs.note, Role::Note.into())
            }
            (false, false) => return,
        };
        self.grid.put(x, y, x + 1, glyph, ink);
        if has_cursor {
            self.grid.focus = Some((x, y));
        }
    }

    /// Marks the noted lines of a text that has been drawn in `area`, in the column to the left of it.
    pub(super) fn mark_noted_rows(
        &mut self,
        area: Rect,
        window: &Window,
        passage_of: impl Fn(&text::Row) -> Passage,
    ) {
        let has_notes = |passage| {
            let entry = self.dialog.entry_for(passage);
            entry.is_some_and(|entry| !entry.line_notes.is_empty())
        };
        if area.x == 0 || !(has_notes(Passage::Prompt) || has_notes(Passage::Intro)) {
            return;
        }
        for (y, row) in (area.y..).zip(window.rows()) {
            let lines = lines_of(row, Some(passage_of(row)));
            self.put_margin_mark(area.x - 1, y, lines, false, None);
        }
    }

    fn put_insert(&mut self, insert: &Insert, area: Rect, bottom: usize) {
        let lines = &insert.item.lines;
        let mut y = area.y;
        if let Some(cursor) = insert.item.cursor {
            // On the smallest screens the editor covers its own line.
            y = y.min(bottom.saturating_sub(lines.len()));
            for covered in y..area.y.min(bottom) {
                self.grid.fill(0, covered, area.right(), " ", Ink::PLAIN);
            }
            self.grid.cursor = Some((area.x + cursor.col, y + cursor.line));
            self.measures.editor_columns = text_columns(insert.cols, self.note_lead(0).width());
        }
        let rows = bottom.saturating_sub(y);
        self.grid.put_lines(Rect { y, rows, ..area }, lines, 0);
    }

    /// Draws the previews that stand beside the focused one, scrolled as far as that is.
    fn put_other_panes(
        &mut self,
        panes: &[Pane],
        area: Rect,
        page: &ReaderPage,
        option_part: usize,
    ) {
        let dialog = self.dialog;
        let viewport = page.window.viewport;
        let Progress::Rows { above, total } = viewport.progress else {
            return;
        };
        let mut shown_rows = 0;
        for pane in panes {
            if dialog.focused() == Some(Row::Option(pane.option)) {
                continue;
            }
            let text = ReaderText::of_option(dialog, self.glyphs, pane.option, pane.padding);
            let whole = Size {
                cols: pane.cols,
                rows: total,
            };
            let key = DocumentKey::Beside(pane.option);
            let window = self.documents.window(key, &text, Scroll::default(), whole);
            let passed = if viewport.top.part() >= option_part {
                (above + window.viewport.rows).saturating_sub(total)
            } else {
                0
            };
            let rows: Vec<&text::Row> = window.rows().skip(passed).take(area.rows).collect();
            let query = dialog.reader().search.query.as_ref();
            let lines = highlighted(&rows, query, None, self.glyphs);
            for (y, (row, line)) in (area.y..).zip(rows.iter().zip(&lines)) {
                self.grid.put_line(pane.x, y, pane.x + pane.cols, line, 0);
                let lines = lines_of(row, text.passage_of(row.position.part()));
                self.put_margin_mark(pane.x - PANE_GUTTER, y, lines, false, None);
            }
            shown_rows = rows.len();
            let region = Rect {
                x: pane.x,
                cols: pane.cols,
                ..area
            };
            self.measures
                .add_region(region, Hit::ReaderPane(pane.option));
        }
        for pane in panes.iter().skip(1) {
            let x = pane.x - PANE_GUTTER - 1;
            for y in area.y..area.y + shown_rows {
                self.grid
                    .put(x, y, x + 1, self.glyphs.vertical, Role::Border);
            }
        }
    }

    /// Keeps the labels in sight, over the first row of their previews.
    fn put_labels(&mut self, panes: &[Pane], y: usize) {
        for pane in panes {
            let right = pane.x + pane.cols;
            self.grid
                .fill(pane.x - PANE_GUTTER, y, right, " ", Ink::PLAIN);
            let is_focused = self.dialog.focused() == Some(Row::Option(pane.option));
            let label = self.short_label(pane.option, pane.cols);
            self.grid
                .put(pane.x, y, right, &label, pane_label_ink(is_focused));
        }
    }
}
