//! A tab's page: the header, and under it a question or Review.

use std::cell::OnceCell;

use std::sync::Arc;

use super::memos::{Memos, SteadyHeight};
use crate::dialog::form::header::{DrawnHeader, HeaderPainter};
use crate::dialog::form::list::{ListPainter, QuestionMeasures};
use crate::dialog::form::question::QuestionPainter;
use crate::dialog::form::review::{Review, ReviewMeasures, ReviewPainter};
use crate::dialog::form::state::FormState;
use crate::view::{Canvas, Footer, PageRows};

pub struct TabPainter<'a> {
    state: &'a FormState,
    header: HeaderPainter<'a>,
    question: QuestionPainter<'a>,
    review: ReviewPainter<'a>,
}

pub struct DrawnTab {
    pub header: Arc<DrawnHeader>,
    pub measures: TabMeasures,
    pub footer: Footer,
}

pub enum TabMeasures {
    Question(Box<QuestionMeasures>),
    Review(ReviewMeasures),
}

impl<'a> TabPainter<'a> {
    pub fn new(list: ListPainter<'a>, review: &'a Review, memos: &'a Memos) -> Self {
        let ListPainter {
            brush,
            state,
            field,
            ..
        } = list;
        Self {
            state,
            header: HeaderPainter {
                brush,
                state,
                memos: &memos.header,
            },
            question: QuestionPainter::new(list, &memos.passages),
            review: ReviewPainter {
                brush,
                state,
                review,
                field,
                warnings: OnceCell::new(),
            },
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, height: usize, notice_rows: usize) -> DrawnTab {
        let mut area = canvas.start(height);
        let needs = self.needs(canvas, self.state.tab());
        if self.state.is_on_review() {
            let rows = self.review.share_rows(canvas, needs, notice_rows);
            let header = self.header.draw(canvas, &rows, &mut area);
            let (measures, footer) = self.review.draw(canvas, area, &needs, &rows);
            let measures = TabMeasures::Review(measures);
            DrawnTab {
                header,
                measures,
                footer,
            }
        } else {
            let rows = self.question.share_rows(canvas, needs, notice_rows);
            let header = self.header.draw(canvas, &rows, &mut area);
            let (measures, footer) = self.question.draw(canvas, area, &needs, &rows);
            let measures = TabMeasures::Question(Box::new(measures));
            DrawnTab {
                header,
                measures,
                footer,
            }
        }
    }

    fn needs(&self, canvas: &mut Canvas<'_>, tab: usize) -> PageRows {
        let header = self.header.needs(canvas);
        if tab < self.state.form.questions.len() {
            self.question.needs(canvas, tab, header)
        } else {
            self.review.needs(header)
        }
    }

    /// As tall as the tallest tab, so that nothing jumps. It grows for an editor, and shrinks only on a resize.
    pub fn steady_height(
        &self,
        canvas: &mut Canvas<'_>,
        known: Option<SteadyHeight>,
    ) -> SteadyHeight {
        let space = canvas.brush.space;
        let first = self.state.form.questions.first();
        let options = first.map_or(0, |question| question.options.len().min(space.size.rows));
        let mut rows = match known {
            Some(known) if known.space == space && known.options == options => known.rows,
            _ => self.tallest_tab(canvas),
        };
        let most = if rows <= space.inline_rows {
            space.inline_rows
        } else {
            space.size.rows
        };
        if rows < most {
            let needed = self.needs(canvas, self.state.tab()).total();
            rows = needed.clamp(rows, most);
        }
        SteadyHeight {
            rows,
            space,
            options,
        }
    }

    fn tallest_tab(&self, canvas: &mut Canvas<'_>) -> usize {
        let most = canvas.brush.space.size.rows;
        // A form of one question usually ends without Review, which then adds nothing to its height.
        let counts_review = self.state.has_tab_bar() || self.state.is_on_review();
        let tabs = self.state.form.questions.len() + usize::from(counts_review);
        let mut rows = 1;
        // Review comes first: with many questions it fills the screen, and the rest need no look.
        for tab in (0..tabs).rev() {
            if rows >= most {
                break;
            }
            rows = rows.max(self.needs(canvas, tab).total());
        }
        rows.min(most)
    }
}
