//! Dialog to frame: layout, then one file per thing on screen. Every frame is drawn afresh from the state.

mod documents;
mod field;
mod footer;
mod header;
mod help;
mod layout;
mod list;
mod preview;
mod question;
mod reader;
mod record;
mod review;
mod window;
mod words;

use std::time::Instant;

pub use documents::{CodeJob, Documents};
pub use reader::Page;
pub use record::record_lines;
pub use words::{answer_words, error_words, rule_words, time_words};

use crate::config::Locale;
use crate::dialog::{Dialog, Measures, Mode};
use crate::screen::{Grid, Size};
use crate::text::Glyphs;

/// The room that a host has for the dialog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub size: Size,
    /// A dialog no taller than this can sit under the cursor, and stays within it as its editors grow.
    pub inline_rows: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub glyphs: &'static Glyphs,
    /// Marks the focus with the pointer alone, and drops what would be repainted on every move.
    pub lean: bool,
}

#[derive(Debug)]
pub struct View {
    pub look: Look,
    pub documents: Documents,
    /// The dialog's height, with the space and option count that it was worked out for.
    height: Option<(Space, usize, usize)>,
}

/// One frame being drawn.
struct Painter<'a> {
    grid: &'a mut Grid,
    dialog: &'a Dialog,
    documents: &'a mut Documents,
    locale: &'a Locale,
    glyphs: &'static Glyphs,
    lean: bool,
    space: Space,
    now: Instant,
    measures: Measures,
}

impl View {
    pub fn new(look: Look) -> Self {
        Self {
            look,
            documents: Documents::new(look.glyphs),
            height: None,
        }
    }

    /// `page` is the transcript, while the dialog is collapsed to it.
    pub fn draw(
        &mut self,
        dialog: &Dialog,
        space: Space,
        page: Option<&Page>,
        now: Instant,
        grid: &mut Grid,
    ) -> Measures {
        let Look { glyphs, lean } = self.look;
        let (documents, locale, measures) = (
            &mut self.documents,
            &dialog.config.locale,
            Measures::default(),
        );
        if !matches!(dialog.mode(), Mode::Read { .. }) {
            documents.close_reader();
        }
        let mut painter = Painter {
            grid,
            dialog,
            documents,
            locale,
            glyphs,
            lean,
            space,
            now,
            measures,
        };
        match (dialog.mode(), page) {
            (_, Some(page)) => painter.pager(page),
            _ if dialog.is_collapsed() => painter.collapsed(),
            (Mode::Read { offset, pan }, _) => painter.reader(offset, pan),
            (Mode::Keys { .. } | Mode::Settings { .. }, _) => painter.help(),
            (Mode::Browse | Mode::Edit(_), _) => {
                let rows = steady_height(&mut self.height, &mut painter);
                painter.grid.reset(Size { rows, ..space.size });
                if dialog.current().is_some() {
                    painter.question();
                } else {
                    painter.review();
                }
            }
        }
        painter.measures
    }
}

/// As tall as the tallest tab, so that nothing jumps. It grows for an editor, and shrinks only on a resize.
fn steady_height(known: &mut Option<(Space, usize, usize)>, painter: &mut Painter<'_>) -> usize {
    let (space, questions) = (painter.space, &painter.dialog.form().questions);
    let options = questions
        .first()
        .map_or(0, |question| question.options.len().min(space.size.rows));
    let mut rows = match *known {
        Some((known_space, known_options, rows))
            if (known_space, known_options) == (space, options) =>
        {
            rows
        }
        _ => {
            let mut rows = 0;
            // Review comes first: with many questions it fills the screen, and the rest need no look.
            for tab in (0..=questions.len()).rev() {
                if rows < space.size.rows {
                    rows = rows.max(painter.natural_rows(tab));
                }
            }
            rows.clamp(1, space.size.rows)
        }
    };
    let most = if rows <= space.inline_rows {
        space.inline_rows
    } else {
        space.size.rows
    };
    if rows < most {
        rows = rows.max(painter.natural_rows(painter.dialog.tab()).min(most));
    }
    *known = Some((space, options, rows));
    rows
}

impl Painter<'_> {
    fn natural_rows(&mut self, tab: usize) -> usize {
        if tab < self.dialog.form().questions.len() {
            self.question_needs(tab).total()
        } else {
            self.review_rows()
        }
    }

    fn cols(&self) -> usize {
        self.space.size.cols
    }

    /// A narrow screen has no column to spare for looks.
    fn is_narrow(&self) -> bool {
        self.cols() < 30
    }

    fn margin(&self) -> usize {
        usize::from(!self.is_narrow())
    }
}
