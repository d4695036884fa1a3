//! Draws the work's rows, with the pointer, the selection and the notes.

use std::ops::Range;
use std::sync::Arc;

use super::layout::{Basis, Layout};
use super::pager::{Heights, Move, Page, Pager, Spot};
use super::state::{Measures, WorkReader};
use crate::dialog::form::{FieldPainter, FormState, MarginMark, text_columns};
use crate::dialog::review::outline::Entry;
use crate::dialog::review::rows::{Block, Cell, Row, RowMaker, TextLook};
use crate::dialog::review::subject::Subject;
use crate::form::LineRange;
use crate::render::{Grid, Rect};
use crate::style::Role;
use crate::view::{Brush, Canvas, Extent, Item, Regions, Thrift};
use crate::work::Side;

/// From this width on, a diff is shown side by side.
const SIDE_BY_SIDE_COLS: usize = 118;
/// The person can have that in no less than this.
pub const LEAST_SIDE_BY_SIDE_COLS: usize = 50;

/// The cell of a row that the pointer would be on, and its side.
fn pointed_cell(row: &Row, side: Side) -> (&Cell, Side) {
    match row {
        Row::Whole(cell) => (cell, Side::New),
        Row::Halves(old, new)
            if new.lines.is_empty() || (side == Side::Old && !old.lines.is_empty()) =>
        {
            (old, Side::Old)
        }
        Row::Halves(_, new) => (new, Side::New),
    }
}

impl WorkReader {
    /// `edition` is the view's. Returns the columns that an open editor has for its text.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        subject: &Subject,
        field: FieldPainter<'_>,
        edition: u64,
    ) -> usize {
        let state = field.state;
        let brush = canvas.brush;
        self.fit_to(area, subject, state);
        let look = TextLook {
            cols: area.cols.saturating_sub(1).max(1),
            pans: self.pans,
            shows_source: self.shows_source,
            search: self.search.shown.clone(),
        };
        self.blocks.keep_for(Basis {
            look: look.clone(),
            edition,
            thrift: brush.thrift,
            paint_count: canvas.documents.paint_count(),
        });
        let mut layout = Layout {
            maker: RowMaker {
                brush,
                subject,
                state,
                look: &look,
            },
            field,
            outline: &self.outline,
            blocks: &mut self.blocks,
            documents: canvas.documents,
            rows: area.rows,
        };
        let seeks_match = self
            .search
            .found
            .as_mut()
            .is_some_and(|found| !std::mem::replace(&mut found.was_shown, true));
        let mut bottom = settle(
            &mut self.pager,
            &mut layout,
            self.wanted.take(),
            seeks_match,
        );
        if let Some(anchor) = &self.anchor {
            // A range stays within its file, and so the pointer does.
            let section = subject.work.section_of(anchor.start);
            let place = self.outline.place(self.pager.pointer);
            if !section.contains(&place) {
                let nearest = place.clamp(section.start, section.end - 1);
                self.pager.pointer = self.outline.entry_of(nearest);
                bottom = settle(&mut self.pager, &mut layout, Some(Move::Show), false);
            }
        }
        let pointed = layout.block(self.pager.pointer);
        if seeks_match && let Some((_, column)) = pointed.first_match {
            let room = self.measures.pan.shown.max(look.half_cols() / 2);
            if !(self.pan..self.pan + room * 3 / 4).contains(&column) {
                self.pan = column.saturating_sub(room / 2);
            }
        }
        let first_cell = pointed.rows.first().map(|row| pointed_cell(row, self.side));
        let pointed_lines = first_cell.map_or(0..0, |(cell, _)| cell.lines.clone());
        let pointed_side = first_cell.map_or(Side::New, |(_, side)| side);
        let shown = visible(&mut layout, self.pager.top, bottom);
        let sticky = sticky_file(&layout, self.pager.top, area.rows)
            .map(|file| layout.maker.sticky_header(file));
        let editor_cols = text_columns(look.cols, brush.note_lead(layout.note_indent()).width());
        let edited = layout.edited();

        self.measures = Measures {
            rows: area.rows,
            cols: area.cols,
            bottom,
            pan: pan_of(&shown, &look, self.pan),
            pointed_lines,
            regions: Regions::default(),
        };
        let mut painter = Painter {
            grid: canvas.grid,
            brush,
            state,
            look: &look,
            area,
            pan: self.measures.pan.offset,
            marked: self.selection(subject).or(edited.map(LineRange::indexes)),
            pointer: (edited.is_none() && self.has_keys)
                .then_some((self.pager.pointer, pointed_side)),
            regions: &mut self.measures.regions,
        };
        painter.put(&shown, self.pager.top.row, usize::from(sticky.is_some()));
        if let Some(header) = sticky {
            canvas
                .grid
                .put_line(area.x + 1, area.y, area.right(), &header, 0);
        }
        editor_cols
    }

    fn fit_to(&mut self, area: Rect, subject: &Subject, state: &FormState) {
        let is_wanted = self
            .wants_side_by_side
            .unwrap_or(area.cols >= SIDE_BY_SIDE_COLS);
        let is_side_by_side =
            subject.has_files() && is_wanted && area.cols >= LEAST_SIDE_BY_SIDE_COLS;
        if is_side_by_side != self.is_side_by_side {
            self.is_side_by_side = is_side_by_side;
            self.renew_outline(subject, state);
        }
        let has_shrunk = area.rows < self.measures.rows || area.cols != self.measures.cols;
        if has_shrunk {
            self.wanted = self.wanted.or(Some(Move::Show));
        }
    }
}

/// Carries a move out, and scrolls to an open editor or a new match. Returns the first row below the screen.
fn settle(
    pager: &mut Pager,
    layout: &mut Layout<'_>,
    wanted: Option<Move>,
    seeks_match: bool,
) -> Spot {
    let rows = layout.rows;
    let turns_pages = layout.maker.brush.thrift == Thrift::HeldKey;
    // The first row may lie under a file's name.
    let margin = if rows > 2 { (rows / 8).clamp(1, 2) } else { 0 };
    fn page<'a>(
        entries: &'a mut dyn Heights,
        rows: usize,
        margin: usize,
        turns_pages: bool,
    ) -> Page<'a> {
        Page {
            entries,
            rows,
            margin,
            turns_pages,
        }
    }
    pager.apply(&mut page(layout, rows, margin, turns_pages), wanted);
    let essential = match layout.edited() {
        Some(range) => Some(editor_rows(layout, range)),
        None if seeks_match => layout
            .block(pager.pointer)
            .first_match
            .map(|(row, _)| (pager.pointer, row..row + 1)),
        None => None,
    };
    let mut page = page(layout, rows, margin, turns_pages);
    if let Some((entry, rows)) = essential {
        pager.show(
            &mut page,
            Spot {
                entry,
                row: rows.start,
            },
            Spot {
                entry,
                row: rows.end,
            },
        );
        pager.apply(&mut page, None);
    }
    page.bottom(pager.top)
}

/// The entry that the open editor stands under, and the rows of that which must show.
fn editor_rows(layout: &mut Layout<'_>, range: LineRange) -> (usize, Range<usize>) {
    let first = layout.outline.entry_of(range.to - 1);
    let entry = (first..layout.count())
        .find(|entry| layout.ends(*entry, range))
        .unwrap_or(first);
    let height = layout.height(entry);
    (
        entry,
        height.saturating_sub(layout.rows.div_ceil(2))..height,
    )
}

/// The file whose header is above the screen, while its lines are at the top.
fn sticky_file(layout: &Layout<'_>, top: Spot, rows: usize) -> Option<usize> {
    let is_at_header =
        top.row == 0 && matches!(layout.outline.entries.get(top.entry)?, Entry::File { .. });
    if is_at_header || rows <= 2 || top == Spot::default() {
        return None;
    }
    layout
        .maker
        .subject
        .work
        .file_index(layout.outline.place(top.entry))
}

/// An entry that is on screen.
struct Shown {
    entry: usize,
    block: Arc<Block>,
    notes: Item,
}

fn visible(layout: &mut Layout<'_>, top: Spot, bottom: Spot) -> Vec<Shown> {
    let end = bottom.entry + usize::from(bottom.row > 0);
    let shown = |entry: usize| Shown {
        entry,
        block: layout.block(entry),
        notes: layout.notes(entry),
    };
    (top.entry..end).map(shown).collect()
}

/// The columns on screen of the text that sticks out furthest.
fn pan_of(shown: &[Shown], look: &TextLook, pan: usize) -> Extent {
    let mut widest = Extent::default();
    let mut measure = |cell: &Cell, cols: usize| {
        let room = cols.saturating_sub(cell.gutter.width());
        let total = cell.text.width();
        if total.saturating_sub(room) > widest.total - widest.shown {
            widest = Extent::new(pan, room, total);
        }
    };
    for row in shown.iter().flat_map(|shown| &shown.block.rows) {
        match row {
            Row::Whole(cell) => measure(cell, look.cols),
            Row::Halves(old, new) => {
                measure(old, look.half_cols());
                measure(new, look.half_cols());
            }
        }
    }
    widest
}

struct Painter<'a> {
    grid: &'a mut Grid,
    brush: Brush<'a>,
    state: &'a FormState,
    look: &'a TextLook,
    area: Rect,
    pan: usize,
    /// The lines that are selected, or whose note is open.
    marked: Option<Range<usize>>,
    /// Until it has been drawn.
    pointer: Option<(usize, Side)>,
    regions: &'a mut Regions<(usize, Side)>,
}

impl Painter<'_> {
    /// The first entry has `skipped` rows above the screen, and the screen's first `covered` rows stay empty.
    fn put(&mut self, shown: &[Shown], skipped: usize, covered: usize) {
        let first = skipped + covered;
        let end = skipped + self.area.rows;
        let top = self.area.y;
        let y_of = |row: usize| (first..end).contains(&row).then(|| top + row - skipped);
        let mut row = 0;
        for Shown {
            entry,
            block,
            notes,
        } in shown
        {
            for cells in &block.rows {
                if let Some(y) = y_of(row) {
                    self.put_row(*entry, cells, y);
                }
                row += 1;
            }
            let x = self.area.x + 1;
            if let Some(cursor) = notes.cursor {
                self.grid.cursor = y_of(row + cursor.line).map(|y| (x + cursor.col, y));
            }
            for line in &notes.lines {
                if let Some(y) = y_of(row) {
                    self.grid.put_line(x, y, self.area.right(), line, 0);
                }
                row += 1;
            }
        }
    }

    fn put_row(&mut self, entry: usize, row: &Row, y: usize) {
        let whole = Rect {
            y,
            rows: 1,
            ..self.area
        };
        match row {
            Row::Whole(cell) => self.put_cell(cell, whole, (entry, Side::New)),
            Row::Halves(old, new) => {
                let cols = self.look.half_cols() + 1;
                let border = whole.x + cols;
                self.put_cell(old, Rect { cols, ..whole }, (entry, Side::Old));
                self.grid.put(
                    border,
                    y,
                    border + 1,
                    self.brush.glyphs.vertical,
                    Role::Border,
                );
                self.put_cell(
                    new,
                    Rect {
                        x: border + 1,
                        cols,
                        ..whole
                    },
                    (entry, Side::New),
                );
            }
        }
    }

    fn put_cell(&mut self, cell: &Cell, area: Rect, spot: (usize, Side)) {
        let has_lines = !cell.lines.is_empty();
        let is_in =
            |marked: &Range<usize>| marked.start < cell.lines.end && cell.lines.start < marked.end;
        let mark = MarginMark {
            has_cursor: self.pointer.take_if(|pointer| *pointer == spot).is_some(),
            is_marked: has_lines && self.marked.as_ref().is_some_and(is_in),
            ..MarginMark::of_note(
                self.state,
                has_lines.then(|| LineRange::of_work(cell.lines.clone())),
            )
        };
        mark.put_on(self.grid, self.brush.glyphs, area.x, area.y);
        let x = self
            .grid
            .put_line(area.x + 1, area.y, area.right(), &cell.gutter, 0);
        let text = Rect {
            x,
            cols: area.right().saturating_sub(x),
            ..area
        };
        self.grid
            .put_line_panned(text, &cell.text, self.pan, cell.pinned);
        if self.brush.config.settings.mouse {
            self.regions.add(area, spot);
        }
    }
}
