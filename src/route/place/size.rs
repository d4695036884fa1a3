//! How large a popup or a floating pane is: as the form needs, within the screen.

use std::time::Instant;

use crate::dialog::{FormScreen, Screen};
use crate::render::Size;
use crate::text::Glyphs;
use crate::view::{Look, Space, View};

/// The cells that a border takes, across and down.
const BORDER: usize = 2;
const USUAL_COLS: usize = 80 + BORDER;
/// For the lines that name the asker, and for a note or an answer that grows.
const SPARE_ROWS: usize = 3;
/// Help and the pane's text have to be readable in it too.
const FEWEST_ROWS: usize = 10 + BORDER;
/// A screen with less has no room for a margin or a border.
const ROOMY: Size = Size { cols: 60, rows: 16 };

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub size: Size,
    pub has_border: bool,
}

pub fn frame_for(dialog: &mut FormScreen, screen: Size) -> Frame {
    if screen.cols < ROOMY.cols || screen.rows < ROOMY.rows {
        return Frame {
            size: screen,
            has_border: false,
        };
    }
    if dialog.state.form.review.is_some() {
        // It takes all the room that it can get, and a rim shows that it is a popup.
        let size = Size {
            cols: screen.cols - screen.cols / 30,
            rows: screen.rows - screen.rows / 20,
        };
        return Frame {
            size,
            has_border: true,
        };
    }
    let usual_cols = USUAL_COLS.min(screen.cols);
    let mut size = size_at(dialog, usual_cols, screen);
    let questions = &dialog.state.form.questions;
    let has_previews = questions.iter().any(|one| one.options.has_previews());
    if has_previews || size.rows == screen.rows {
        size = size_at(dialog, usual_cols.max(screen.cols * 9 / 10), screen);
    }
    Frame {
        size,
        has_border: true,
    }
}

fn size_at(dialog: &mut FormScreen, cols: usize, screen: Size) -> Size {
    let inside = Size {
        cols: cols - BORDER,
        rows: screen.rows - BORDER,
    };
    let space = Space {
        size: inside,
        inline_rows: inside.rows,
    };
    let mut view = View::new(Look {
        glyphs: &Glyphs::UNICODE,
        lean: dialog.state.basics.config.settings.lean,
    });
    dialog.draw(&mut view, space, Instant::now());
    let rows = view.grid().size().rows + SPARE_ROWS + BORDER;
    Size {
        cols,
        rows: rows.clamp(FEWEST_ROWS, screen.rows),
    }
}
