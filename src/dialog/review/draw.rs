//! A frame of a review: its title, the list of files, the page, and the footer.

use std::time::Instant;

use super::files::{FileList, Listing};
use super::guide::ReviewKeys;
use super::reader::WorkReader;
use super::rows::counts;
use super::screen::{Page, ReviewScreen};
use super::subject::Subject;
use crate::answers::Target;
use crate::config::Context;
use crate::dialog::form::{FieldPainter, FormState, Mode};
use crate::dialog::help::UsualKeys;
use crate::input::Action;
use crate::render::Rect;
use crate::style::Role;
use crate::text::{Line, clean_head, one_line};
use crate::view::{Brush, Canvas, Footer, FullPage, Hint, Space, Status, View};

/// On a lower screen, the title is only on the page with the verdict.
const LEAST_ROWS_FOR_TITLE: usize = 10;
const LEAST_ROWS_FOR_BANNER: usize = 14;
const LEAST_COLS_FOR_FILES: usize = 110;

/// The columns of the list of files beside the diff, with its border. On a slow link it would make each scroll dear.
fn list_cols(brush: Brush<'_>, subject: &Subject) -> Option<usize> {
    let has_room = brush.cols() >= LEAST_COLS_FOR_FILES && !brush.lean;
    (has_room && subject.work.files().len() > 1).then(|| (brush.cols() / 4).min(44))
}

fn put_heading(canvas: &mut Canvas<'_>, body: &mut Rect, subject: &Subject, state: &FormState) {
    let brush = canvas.brush;
    let rows = brush.space.size.rows;
    let line_of =
        |text: &str, role: Role| Line::styled(&one_line(&clean_head(text, brush.cols())), role);
    if let Some(banner) = &state.banner
        && rows >= LEAST_ROWS_FOR_BANNER
    {
        let area = body.split_top(1).inset(brush.margin());
        canvas.put_cut(area, &line_of(banner, Role::Note), brush.glyphs.ellipsis);
    }
    let Some(title) = state
        .form
        .title
        .as_ref()
        .filter(|_| rows >= LEAST_ROWS_FOR_TITLE)
    else {
        return;
    };
    let mut area = body.split_top(1).inset(brush.margin());
    let notes = state.sheet.note_count();
    if notes > 0 {
        canvas.put_at_right(
            &mut area,
            &Line::styled(&format!("{}{notes}", brush.glyphs.note), Role::Note),
        );
    }
    let files = subject.work.files();
    if files.len() > 1 {
        let added = files.iter().map(|file| file.added).sum();
        let removed = files.iter().map(|file| file.removed).sum();
        canvas.put_at_right(&mut area, &counts(added, removed));
    }
    canvas.put_cut(area, &line_of(title, Role::Title), brush.glyphs.ellipsis);
    if !subject.has_files() && brush.is_adorned() && rows >= LEAST_ROWS_FOR_BANNER {
        canvas.rule(body.split_top(1).inset(brush.margin()));
    }
}

fn file_hints() -> Vec<Hint> {
    let hint = |action, word| Hint::new(Context::Reader, action, word);
    vec![
        hint(Action::Verdict, "hint.open"),
        hint(Action::Viewed, "hint.viewed").rank(2),
        hint(Action::Close, "hint.back").rank(1),
    ]
}

impl ReviewScreen {
    pub(super) fn draw_frame(&mut self, view: &mut View, space: Space, now: Instant) {
        let edition = view.edition();
        let state = &self.state;
        let mut canvas = state.canvas(view, space, now);
        let brush = canvas.brush;
        let notice = state.notice_lines(brush);
        if state.basics.is_collapsed {
            return canvas.collapsed(&state.form.caption(), &notice);
        }
        if state.mode == Mode::Help {
            let guide = ReviewKeys {
                usual: UsualKeys {
                    basics: &state.basics,
                    features: state.features,
                },
                subject: &self.subject,
            };
            self.help.measures = self.help.draw(&mut canvas, &guide, &notice);
            return;
        }

        let FullPage { body, footer } = canvas.full_page(notice.len().max(1));
        let field = FieldPainter {
            brush,
            state,
            fields: &self.fields,
        };
        if self.page == Page::Verdict {
            let (footer, columns) =
                self.verdict
                    .draw(&mut canvas, [body, footer], &self.subject, field);
            canvas.put_footer(&footer, &notice);
            self.fields.columns = columns;
            return;
        }

        let mut page = WorkPage {
            subject: &self.subject,
            field,
            reader: &mut self.reader,
            files: &mut self.files,
            is_in_list: self.page != Page::Work,
        };
        let mut body = Rect {
            x: 0,
            cols: brush.cols(),
            ..body
        };
        put_heading(&mut canvas, &mut body, &self.subject, state);
        let columns = page.put_work(&mut canvas, body, edition);
        let list_arrow = page.put_files(&mut canvas, body);
        page.put_footer(&mut canvas, footer, &notice, list_arrow);
        self.fields.columns = columns;
    }
}

/// The work, with the list of its files beside it or in its place.
struct WorkPage<'a> {
    subject: &'a Subject,
    field: FieldPainter<'a>,
    reader: &'a mut WorkReader,
    files: &'a mut FileList,
    is_in_list: bool,
}

impl WorkPage<'_> {
    /// Returns the columns that a note's editor has for its text.
    fn put_work(&mut self, canvas: &mut Canvas<'_>, body: Rect, edition: u64) -> usize {
        let x = match list_cols(canvas.brush, self.subject) {
            Some(cols) => cols,
            None if self.is_in_list => return 0,
            None => 0,
        };
        let area = Rect {
            x,
            cols: body.cols - x,
            ..body
        };
        self.reader.has_keys = !self.is_in_list;
        self.reader
            .draw(canvas, area, self.subject, self.field, edition)
    }

    /// Returns the arrow that points to more files.
    fn put_files(&mut self, canvas: &mut Canvas<'_>, body: Rect) -> Option<&'static str> {
        let listing = Listing {
            subject: self.subject,
            state: self.field.state,
            current: self.reader.file(self.subject),
            has_keys: self.is_in_list,
        };
        let cols = match list_cols(canvas.brush, self.subject) {
            Some(cols) => {
                let border = Rect {
                    x: cols - 1,
                    cols: 1,
                    ..body
                };
                canvas
                    .grid
                    .fill(border, canvas.brush.glyphs.vertical, Role::Border);
                border.x
            }
            None if self.is_in_list => body.cols,
            None => {
                self.files.hide();
                return None;
            }
        };
        self.files.draw(canvas, Rect { cols, ..body }, listing)
    }

    fn put_footer(
        &self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        notice: &[Line],
        list_arrow: Option<&'static str>,
    ) {
        let brush = canvas.brush;
        let state = self.field.state;
        if self.reader.search.is_open && notice.is_empty() {
            return self
                .reader
                .put_search_field(canvas, area.inset(brush.margin()));
        }
        let status = |edited| self.reader.status(brush, self.subject, edited);
        let (hints, status) = match state.mode {
            _ if self.is_in_list => (file_hints(), Status::with_arrow(list_arrow)),
            Mode::Edit(target @ Target::LineNote(range)) => {
                (self.field.hints(target), status(Some(range)))
            }
            _ => (self.reader.hints(self.subject, state), status(None)),
        };
        canvas.put_footer(
            &Footer {
                area,
                hints,
                status,
            },
            notice,
        );
    }
}
