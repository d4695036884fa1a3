//! The reader: a tab's text at full size, with a margin for the line cursor and the marks of notes.

use super::comparison::{PANE_GUTTER, Panes};
use super::highlights::highlighted;
use super::measures::{ReaderMeasures, ReaderRow, ReaderSpot};
use super::page::{Insert, ReaderPage, ReaderPainter};
use super::state::ReaderMode;
use super::text::{PreviewPane, ReaderText, pane_label_ink};
use crate::answers::Row;
use crate::dialog::form::field::text_columns;
use crate::dialog::form::passages::{MarginMark, lines_of};
use crate::form::LineRange;
use crate::render::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Scroll, ScrollProgress, TextRow};
use crate::view::{Canvas, DocumentKey, Extent, Footer, FullPage};

/// Where the rows of a page go.
struct TextColumns {
    text: Rect,
    /// The columns left of the text.
    gutter: usize,
    /// The focused option's, where previews stand beside each other.
    pane: Option<PreviewPane>,
    option_part: usize,
}

impl TextColumns {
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

pub struct DrawnReader {
    pub measures: ReaderMeasures,
    pub footer: Option<Footer>,
    pub editor_columns: usize,
}

impl ReaderPainter<'_> {
    /// `panes` are those of the last frame, and then those of this one. The search field takes the place of a footer.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        panes: &mut Option<Panes>,
        notice_rows: usize,
    ) -> DrawnReader {
        let FullPage { body, footer } = canvas.full_page(notice_rows.max(1));
        let has_cursor = self.state.features.notes && body.cols > 2;
        let area = Rect {
            x: body.x + usize::from(has_cursor),
            cols: body.cols - usize::from(has_cursor),
            ..body
        };
        let presentation = self.reader.presentation();
        let renewed = Panes::renewed(
            panes.take(),
            canvas,
            self.reading,
            presentation,
            body.right(),
        );
        let pane = renewed.focused(self.reading.focused);
        let panes = &panes.insert(renewed).panes;
        let text = ReaderText::new(self.reading, self.brush.glyphs, pane);
        let room = Size {
            cols: area.cols,
            rows: area.rows,
        };
        let mut page = self.reader_page(canvas, &text, room);
        let viewport = page.window.viewport;
        let is_past_labels = pane.is_some() && viewport.top.part() > text.option_part;
        let has_sticky_labels = is_past_labels && page.rows.len() > 2;
        if has_sticky_labels {
            page.rows[0].lines = None;
        }
        let within = self.reader.selection_anchor().map(|anchor| anchor.passage);
        let cursor = self.reader.cursor.among(&page.rows, within);
        let cursor_lines = cursor.and_then(|index| page.rows[index].lines);
        let marked = self
            .reader
            .selection_to(cursor_lines)
            .or(self.edited_lines());
        let is_other = |option: &usize| self.reading.focused != Some(Row::Option(*option));
        let mut measures = ReaderMeasures {
            viewport,
            pan: Extent::new(self.reader.pan, area.cols, page.window.widest()),
            cursor,
            columns: area.cols,
            option_part: text.option_part,
            beside: panes
                .iter()
                .map(|pane| pane.option)
                .filter(is_other)
                .collect(),
            ..ReaderMeasures::default()
        };

        let columns = TextColumns {
            text: area,
            gutter: area.x,
            pane,
            option_part: text.option_part,
        };
        let shown_cursor = if has_cursor { cursor } else { None };
        let first_pane_row =
            self.put_page(canvas, &mut measures, &page, &columns, shown_cursor, marked);
        if let Some(y) = first_pane_row {
            let rows = area.y + area.rows - y;
            self.put_other_panes(canvas, &mut measures, panes, Rect { y, rows, ..area });
        }
        if has_sticky_labels {
            self.put_labels(canvas, panes, area.y);
        }
        measures.rows = page.rows;

        let footer = if self.reader.mode == ReaderMode::Search && notice_rows == 0 {
            self.search_field(canvas, footer.inset(self.brush.margin()));
            None
        } else {
            Some(self.footer(footer, &measures, marked))
        };
        let editor = page.inserts.iter().find(|insert| insert.is_editor());
        let lead = self.brush.note_lead(0).width();
        DrawnReader {
            measures,
            footer,
            editor_columns: editor.map_or(0, |editor| text_columns(editor.cols, lead)),
        }
    }

    /// Returns the first row of the screen on which the focused option is in its pane.
    fn put_page(
        &self,
        canvas: &mut Canvas<'_>,
        measures: &mut ReaderMeasures,
        page: &ReaderPage,
        columns: &TextColumns,
        cursor: Option<usize>,
        marked: Option<LineRange>,
    ) -> Option<usize> {
        let reader = self.reader;
        let rows: Vec<&TextRow> = page.window.rows().collect();
        let current = reader.found.map(|found| found.spot);
        let lines = highlighted(
            &rows,
            reader.search.query.as_ref(),
            current,
            self.brush.glyphs,
        );
        let bottom = columns.text.y + columns.text.rows;
        let mut inserts = page.inserts.iter().peekable();
        let mut first_pane_row = None;
        let mut y = columns.text.y;
        for (index, row) in page.rows.iter().enumerate() {
            let area = columns.area_of(Some(row), y);
            if columns.pane.is_some() && row.position.part() >= columns.option_part {
                first_pane_row.get_or_insert(y);
            }
            let pan = measures.pan.offset;
            canvas
                .grid
                .put_line_panned(area, &lines[index], pan, rows[index].pinned_columns);
            let gutter = area.x - columns.gutter.min(PANE_GUTTER);
            if columns.gutter > 0
                && let Some(lines) = row.lines
            {
                let mark = MarginMark {
                    has_cursor: cursor == Some(index) && self.edited_lines().is_none(),
                    is_marked: marked.is_some_and(|range| range.overlaps(lines)),
                    ..MarginMark::of_note(self.state, row.lines)
                };
                mark.put(canvas, gutter, y);
            }
            if self.brush.config.settings.mouse {
                measures.regions.add(area, ReaderSpot::Row(index));
            }
            y += 1;
            while let Some(insert) = inserts.next_if(|insert| insert.after == index) {
                Self::put_insert(canvas, insert, Rect { y, ..area }, bottom);
                y += insert.item.lines.len();
            }
        }
        // A text that shows nothing has no row for the editor to follow.
        for insert in inserts {
            Self::put_insert(canvas, insert, columns.area_of(None, y), bottom);
        }
        first_pane_row
    }

    fn put_insert(canvas: &mut Canvas<'_>, insert: &Insert, area: Rect, bottom: usize) {
        let lines = &insert.item.lines;
        let mut y = area.y;
        if let Some(cursor) = insert.item.cursor {
            // On the smallest screens the editor covers its own line.
            y = y.min(bottom.saturating_sub(lines.len()));
            let covered = Rect {
                x: 0,
                y,
                cols: area.right(),
                rows: area.y.min(bottom) - y,
            };
            canvas.grid.fill(covered, " ", Ink::PLAIN);
            canvas.grid.cursor = Some((area.x + cursor.col, y + cursor.line));
        }
        let rows = bottom.saturating_sub(y);
        canvas.grid.put_lines(Rect { y, rows, ..area }, lines, 0);
    }

    /// Draws the previews that stand beside the focused one, scrolled as far as that is.
    fn put_other_panes(
        &self,
        canvas: &mut Canvas<'_>,
        measures: &mut ReaderMeasures,
        panes: &[PreviewPane],
        area: Rect,
    ) {
        let viewport = measures.viewport;
        let ScrollProgress::Rows { above, total } = viewport.progress else {
            return;
        };
        let mut shown_rows = 0;
        for pane in panes {
            if self.reading.focused == Some(Row::Option(pane.option)) {
                continue;
            }
            let text =
                ReaderText::of_option(self.reading, self.brush.glyphs, pane.option, pane.padding);
            let whole = Size {
                cols: pane.cols,
                rows: total,
            };
            let key = DocumentKey::Beside(pane.option);
            let window = canvas
                .documents
                .window(key, &text, Scroll::default(), whole);
            let passed = if viewport.top.part() >= measures.option_part {
                (above + window.viewport.rows).saturating_sub(total)
            } else {
                0
            };
            let rows: Vec<&TextRow> = window.rows().skip(passed).take(area.rows).collect();
            let query = self.reader.search.query.as_ref();
            let lines = highlighted(&rows, query, None, self.brush.glyphs);
            for (y, (row, line)) in (area.y..).zip(rows.iter().zip(&lines)) {
                canvas.grid.put_line(pane.x, y, pane.x + pane.cols, line, 0);
                let lines = lines_of(row, text.passage_of(row.position.part()));
                MarginMark::of_note(self.state, lines).put(canvas, pane.x - PANE_GUTTER, y);
            }
            shown_rows = rows.len();
            let region = Rect {
                x: pane.x,
                cols: pane.cols,
                ..area
            };
            measures.regions.add(region, ReaderSpot::Pane(pane.option));
        }
        for pane in panes.iter().skip(1) {
            let x = pane.x - PANE_GUTTER - 1;
            for y in area.y..area.y + shown_rows {
                canvas
                    .grid
                    .put(x, y, x + 1, self.brush.glyphs.vertical, Role::Border);
            }
        }
    }

    /// Keeps the labels in sight, over the first row of their previews.
    fn put_labels(&self, canvas: &mut Canvas<'_>, panes: &[PreviewPane], y: usize) {
        for pane in panes {
            let right = pane.x + pane.cols;
            let covered = Rect {
                x: pane.x - PANE_GUTTER,
                y,
                cols: PANE_GUTTER + pane.cols,
                rows: 1,
            };
            canvas.grid.fill(covered, " ", Ink::PLAIN);
            let is_focused = self.reading.focused == Some(Row::Option(pane.option));
            let label = self.short_label(pane.option, pane.cols);
            canvas
                .grid
                .put(pane.x, y, right, &label, pane_label_ink(is_focused));
        }
    }
}
