//! The reader's last row: hints or the search field, and where in the text the person is.

use super::measures::ReaderMeasures;
use super::page::ReaderPainter;
use super::state::ReaderMode;
use crate::answers::Row;
use crate::config::Context;
use crate::dialog::form::list::decode_head;
use crate::dialog::form::search_field::put_search_field;
use crate::dialog::form::state::Mode;
use crate::form::LineRange;
use crate::input::Action;
use crate::render::{Rect, Size};
use crate::style::Role;
use crate::text::{Line, Presentation, one_line};
use crate::view::{Canvas, Footer, Hint, Status, range_words};

/// On a narrower screen the hints matter more than the number of the top row.
const LEAST_COLS_FOR_DETAILS: usize = 60;

fn hint(action: Action, word: &'static str) -> Hint {
    Hint::new(Context::Reader, action, word)
}

impl ReaderPainter<'_> {
    /// `marked` are the lines that are selected, or whose note is open.
    pub fn footer(&self, area: Rect, frame: &ReaderMeasures, marked: Option<LineRange>) -> Footer {
        let hints = match (self.state.mode, self.reader.mode) {
            (Mode::Edit(target), _) => self.field.hints(target),
            (_, ReaderMode::Select(_)) => vec![
                hint(Action::Down, "hint.extend").rank(1),
                hint(Action::LineNote, "hint.note"),
                hint(Action::Close, "hint.leave").rank(2),
            ],
            _ => self.reader_hints(frame),
        };
        let mut position = match marked {
            Some(range) => range_words(self.brush.locale, range.from, range.to),
            None => self.reader_position(frame),
        };
        if !position.is_empty() && !self.brush.is_phone() {
            // Or it would read as part of the last hint.
            position.insert(0, ' ');
        }
        let status = Status::with_position(position);
        Footer {
            area,
            hints,
            status,
        }
    }

    fn reader_hints(&self, frame: &ReaderMeasures) -> Vec<Hint> {
        let reader = self.reader;
        let scrolls = frame.viewport.is_clipped();
        let pans = frame.pan.is_clipped();
        let mut hints = Vec::new();
        if scrolls {
            hints.push(hint(Action::PageDown, "hint.scroll").rank(8));
        }
        if pans {
            hints.push(hint(Action::Right, "hint.pan").rank(1));
        }
        if self.state.features.notes
            && let Some(lines) = frame.cursor_row().and_then(|row| row.lines)
        {
            let word = match self.state.note_at(lines) {
                Some(_) => "hint.edit",
                None => "hint.note",
            };
            hints.push(hint(Action::LineNote, word).rank(2));
            hints.push(hint(Action::SelectLines, "hint.range").rank(6));
        }
        if reader.search.query.is_some() && reader.found.is_some() {
            hints.push(hint(Action::NextMatch, "hint.next").rank(1));
        }
        hints.push(hint(Action::Search, "hint.search").rank(4));
        if self.has_other_options() {
            hints.push(hint(Action::NextPreview, "hint.compare").rank(3));
        }
        if scrolls {
            hints.push(hint(Action::NextHeading, "hint.heading").rank(9));
        }
        let presentation = reader.presentation();
        hints.push(match presentation {
            _ if pans => hint(Action::Wrap, "hint.wrap").rank(3),
            Presentation::Unwrapped | Presentation::UnwrappedSource => {
                hint(Action::Wrap, "hint.wrap").rank(10)
            }
            _ => hint(Action::Wrap, "hint.pan").rank(10),
        });
        if presentation.is_source() {
            hints.push(hint(Action::Source, "hint.formatted").rank(1));
        } else {
            hints.push(hint(Action::Source, "hint.source").rank(5));
        }
        hints.push(hint(Action::Close, "hint.close"));
        hints.push(Hint::KEYS.rank(4));
        hints
    }

    /// Whether the focused option has a preview, and there are others to go to.
    fn has_other_options(&self) -> bool {
        match (self.state.current(), self.reading.focused) {
            (Some((question, _)), Some(Row::Option(index))) => {
                let has_preview = question.list.preview.is_some()
                    || !question.options.get(index).preview.is_empty();
                question.options.len() > 1 && has_preview
            }
            _ => false,
        }
    }

    /// The option whose label has scrolled away, the match, the sideways arrows and the scroll position.
    fn reader_position(&self, frame: &ReaderMeasures) -> String {
        let rows = &frame.viewport;
        let columns = frame.pan;
        let mut parts = Vec::new();
        if rows.top.part() > frame.option_part
            && frame.beside.is_empty()
            && self.has_other_options()
            && let Some(Row::Option(option)) = self.reading.focused
        {
            parts.push(self.short_label(option, self.brush.cols() / 5));
        }
        let is_crowded = self.brush.cols() < LEAST_COLS_FOR_DETAILS && self.has_other_options();
        let progress = self.seek_progress();
        let mut position = String::new();
        if columns.has_more_before() {
            position.push_str(self.brush.glyphs.left);
        }
        if columns.has_more_after() {
            position.push_str(self.brush.glyphs.right);
        }
        position.push(' ');
        if self.brush.is_narrow()
            || is_crowded
            || (self.brush.cols() < LEAST_COLS_FOR_DETAILS && progress.is_some())
        {
            position.push_str(self.brush.text_arrow(rows).unwrap_or(""));
        } else {
            position.push_str(&self.brush.text_position(rows));
        }
        parts.extend(progress);
        parts.push(position.trim().to_owned());
        parts.retain(|part| !part.is_empty());
        let gap = if self.brush.cols() < LEAST_COLS_FOR_DETAILS {
            " ".to_owned()
        } else {
            format!(" {} ", self.brush.glyphs.separator)
        };
        parts.join(&gap)
    }

    pub fn short_label(&self, option: usize, cols: usize) -> String {
        let question = &self.state.form.questions[self.state.tab()];
        let size = Size { cols, rows: 1 };
        let head = decode_head(question.options.get(option).label, size);
        self.brush.shorten(&one_line(&head), cols)
    }

    /// Such as `2/7` at the second of seven matches.
    fn seek_progress(&self) -> Option<String> {
        if self.reader.is_seeking() {
            return Some(
                [
                    self.brush.locale.text("reader.searching"),
                    self.brush.glyphs.ellipsis,
                ]
                .concat(),
            );
        }
        let tally = self.reader.found?.tally?;
        Some(format!("{}/{}", tally.number, tally.total))
    }

    pub fn search_field(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let search = &self.reader.search;
        let progress = match self.seek_progress() {
            Some(progress) => Some(Line::styled(&progress, Role::Muted)),
            None if search.query.is_some() && self.reader.found.is_none() => Some(Line::styled(
                self.brush.locale.text("reader.no_match"),
                Role::Warning,
            )),
            None => None,
        };
        put_search_field(canvas, area, &search.field, &search.earlier, progress);
    }
}
