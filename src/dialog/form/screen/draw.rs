//! A frame of the form, which is a function of the state.

use std::time::Instant;

use super::guide::FormKeys;
use super::memos::{Basis, Memos};
use super::parts::FormScreen;
use super::tab::{TabMeasures, TabPainter};
use crate::answers::Target;
use crate::dialog::form::field::FieldPainter;
use crate::dialog::form::list::{ListPainter, QuestionMeasures};
use crate::dialog::form::reader::ReaderPainter;
use crate::dialog::form::state::Mode;
use crate::view::{Brush, Space, View};

impl FormScreen {
    pub(super) fn draw_frame(&mut self, view: &mut View, space: Space, now: Instant) {
        self.begin_frame(view, space);
        match self.state.mode {
            _ if self.state.basics.is_collapsed => {
                let mut canvas = self.state.canvas(view, space, now);
                let notice = self.notice_lines(canvas.brush);
                canvas.collapsed(&self.state.form.caption(), &notice);
            }
            Mode::Read | Mode::Edit(Target::LineNote(_)) => self.draw_reader(view, space, now),
            Mode::Help => {
                let mut canvas = self.state.canvas(view, space, now);
                let notice = self.notice_lines(canvas.brush);
                let guide = FormKeys {
                    rows: self.rows(),
                    is_over_reader: self.way_back.from_help == Mode::Read,
                };
                self.help.measures = self.help.draw(&mut canvas, &guide, &notice);
            }
            Mode::Browse | Mode::Edit(_) => self.draw_tab(view, space, now),
        }
    }

    /// Drops what the last frame left that no longer holds.
    fn begin_frame(&mut self, view: &mut View, space: Space) {
        let basis = Basis {
            edition: view.edition(),
            space,
            lean: view.look.lean,
            thrift: view.thrift,
            options: self.first_options(),
        };
        if basis != self.drawn.memos.basis {
            self.drawn.memos = Memos::new(basis);
        }
        if !self.state.is_reading() {
            view.documents.close_reader();
            self.drawn.panes = None;
        }
        self.drawn.header = None;
        self.list.measures = QuestionMeasures::default();
    }

    /// Has the height worked out anew, as it must be once letters have another width.
    pub fn forget_height(&mut self) {
        self.drawn.height = None;
    }

    fn first_options(&self) -> usize {
        let first = self.state.form.questions.first();
        first.map_or(0, |question| question.options.len())
    }

    fn draw_reader(&mut self, view: &mut View, space: Space, now: Instant) {
        let mut panes = self.drawn.panes.take();
        let mut canvas = self.state.canvas(view, space, now);
        let brush = canvas.brush;
        let notice = self.notice_lines(brush);
        let painter = ReaderPainter {
            brush,
            state: &self.state,
            reading: self.reading(),
            reader: &self.reader,
            field: self.field_painter(brush),
        };
        let drawn = painter.draw(&mut canvas, &mut panes, notice.len());
        if let Some(footer) = &drawn.footer {
            self.put_footer(&mut canvas, footer, &notice);
        }
        self.drawn.panes = panes;
        self.fields.columns = drawn.editor_columns;
        self.reader.settle(drawn.measures, self.state.mode);
    }

    fn field_painter<'a>(&'a self, brush: Brush<'a>) -> FieldPainter<'a> {
        FieldPainter {
            brush,
            state: &self.state,
            fields: &self.fields,
        }
    }

    fn draw_tab(&mut self, view: &mut View, space: Space, now: Instant) {
        let mut canvas = self.state.canvas(view, space, now);
        let brush = canvas.brush;
        let notice = self.notice_lines(brush);
        let field = self.field_painter(brush);
        let list = ListPainter {
            brush,
            state: &self.state,
            rows: self.rows(),
            field,
            items: &self.drawn.memos.items,
        };
        let painter = TabPainter::new(list, &self.review, &self.drawn.memos);
        let height = painter.steady_height(&mut canvas, self.drawn.height);
        let tab = painter.draw(&mut canvas, height.rows, notice.len());
        self.put_footer(&mut canvas, &tab.footer, &notice);
        if let Mode::Edit(target) = self.state.mode {
            self.fields.columns = list.field_columns(target, brush.cols() - brush.margin());
        }
        self.drawn.height = Some(height);
        self.drawn.header = Some(tab.header);
        match tab.measures {
            TabMeasures::Question(measures) => self.list.settle(&self.state, *measures),
            TabMeasures::Review(measures) => self.review.measures = measures,
        }
    }
}
