//! Prompts and previews as they were drawn, for the frames in which they stand the same.

use super::margin::has_noted_lines;
use super::measures::TextMeasures;
use crate::dialog::form::state::FormState;
use crate::render::{CellRow, Rect};
use crate::text::Scroll;
use crate::view::{Canvas, DocumentKey, Memo, RowCount};

/// Which text is drawn, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub document: DocumentKey,
    /// The option that a preview is of.
    pub option: Option<usize>,
    pub area: Rect,
    /// The rows under `area` that may hold its scroll position.
    pub gap_rows: usize,
    pub scroll: Option<Scroll>,
}

/// All that a text's look depends on, unless it has notes on its lines.
#[derive(Debug, PartialEq, Eq, Hash)]
struct PassageInputs {
    placement: Placement,
    paint_count: u64,
}

#[derive(Debug)]
struct DrawnPassage {
    rows: Vec<CellRow>,
    measures: TextMeasures,
}

impl RowCount for DrawnPassage {
    fn row_count(&self) -> usize {
        self.rows.len()
    }
}

#[derive(Debug)]
pub struct PassageMemo(Memo<PassageInputs, DrawnPassage>);

impl PassageMemo {
    pub fn new(screen_rows: usize) -> Self {
        Self(Memo::new(screen_rows))
    }

    /// Puts back the text's rows, or else has `draw` draw them. Nothing else may be on those rows yet.
    pub(super) fn put(
        &self,
        canvas: &mut Canvas<'_>,
        state: &FormState,
        placement: Placement,
        draw: impl FnOnce(&mut Canvas<'_>) -> TextMeasures,
    ) -> TextMeasures {
        if has_noted_lines(state) {
            return draw(canvas);
        }
        let Placement { area, gap_rows, .. } = placement;
        let inputs = PassageInputs {
            placement,
            paint_count: canvas.documents.paint_count(),
        };
        let drawn = self.0.get_or(inputs, || {
            let measures = draw(canvas);
            let rows = canvas.grid.rows()[area.y..][..area.rows + gap_rows].to_vec();
            DrawnPassage { rows, measures }
        });
        for (y, row) in (area.y..).zip(&drawn.rows) {
            canvas.grid.set_row(y, row);
        }
        drawn.measures
    }
}
