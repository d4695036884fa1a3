//! The last row of the page with the work: hints or the search field, and where the person is.

use super::draw::LEAST_SIDE_BY_SIDE_COLS;
use super::pager::Spot;
use super::state::WorkReader;
use crate::config::Context;
use crate::dialog::form::{FormState, put_search_field};
use crate::dialog::review::outline::Entry;
use crate::dialog::review::subject::{Subject, line_notes};
use crate::form::{LineRange, WorkKind};
use crate::input::Action;
use crate::render::Rect;
use crate::style::Role;
use crate::text::Line;
use crate::view::{Brush, Canvas, Hint, Status, range_words};
use crate::work::{File, FileChange};

fn hint(action: Action, word: &'static str) -> Hint {
    Hint::new(Context::Reader, action, word)
}

impl WorkReader {
    pub fn hints(&self, subject: &Subject, state: &FormState) -> Vec<Hint> {
        if self.anchor.is_some() {
            return vec![
                hint(Action::Down, "hint.extend").rank(1),
                hint(Action::LineNote, "hint.note"),
                hint(Action::Close, "hint.leave").rank(2),
            ];
        }
        let mut hints = self.pointer_hints(state);
        hints.push(hint(Action::Verdict, "hint.verdict"));
        if self.measures.pan.is_clipped() {
            hints.push(hint(Action::Right, "hint.pan").rank(1));
        }
        if self.search.found.is_some() {
            hints.push(hint(Action::NextMatch, "hint.next").rank(1));
        }
        if subject.changes.is_some() {
            hints.push(hint(Action::NextPreview, "hint.next_change").rank(2));
        }
        if subject.work.files().len() > 1 {
            hints.push(hint(Action::Files, "hint.files").rank(3));
            hints.push(hint(Action::NextFile, "hint.next_file").rank(6));
            hints.push(hint(Action::Viewed, "hint.viewed").rank(7));
        }
        let file = subject.work.file_at(self.line());
        let is_whole = |file: &File| matches!(file.change, FileChange::Added | FileChange::Deleted);
        if subject.has_spare_context && !file.is_some_and(is_whole) {
            hints.push(hint(Action::Expand, "hint.expand").rank(5));
        }
        if line_notes(state).next().is_some() || !subject.earlier_notes().is_empty() {
            hints.push(hint(Action::NextNote, "hint.next_note").rank(8));
        }
        hints.push(hint(Action::Search, "hint.search").rank(9));
        hints.extend(self.view_hints(subject));
        hints.extend(state.later_hint());
        hints.push(Hint::KEYS.rank(2));
        hints
    }

    fn pointer_hints(&self, state: &FormState) -> Vec<Hint> {
        let lines = self.measures.pointed_lines.clone();
        if matches!(self.pointed_entry(), Entry::EarlierNote(_)) {
            return vec![hint(Action::SendAgain, "hint.send_again").rank(1)];
        }
        if lines.is_empty() {
            return Vec::new();
        }
        let word = match state.note_at(LineRange::of_work(lines)) {
            Some(_) => "hint.edit",
            None => "hint.note",
        };
        vec![
            hint(Action::LineNote, word).rank(1),
            hint(Action::SelectLines, "hint.range").rank(6),
        ]
    }

    fn view_hints(&self, subject: &Subject) -> Vec<Hint> {
        let editor = hint(Action::ExternalEditor, "hint.editor").rank(10);
        let view = |word: &'static str| hint(Action::Source, word).rank(11);
        match subject.work.kind {
            WorkKind::Markdown if self.shows_source => vec![view("hint.formatted").rank(2), editor],
            WorkKind::Markdown => vec![view("hint.source"), editor],
            WorkKind::Source => vec![editor],
            WorkKind::Diff if self.is_side_by_side => vec![view("hint.unified")],
            WorkKind::Diff if self.measures.cols >= LEAST_SIDE_BY_SIDE_COLS => {
                vec![view("hint.side_by_side")]
            }
            WorkKind::Diff => Vec::new(),
        }
    }

    /// `edited` are the lines whose note is open.
    pub fn status(&self, brush: Brush<'_>, subject: &Subject, edited: Option<LineRange>) -> Status {
        if let Some(lines) = self.selection(subject).or(edited.map(LineRange::indexes)) {
            let numbers = subject.work.place(lines).numbers;
            let words =
                numbers.map(|numbers| range_words(brush.locale, *numbers.start(), *numbers.end()));
            return Status::with_position(words.unwrap_or_default());
        }
        let count = self.outline.entries.len();
        let has_more_below = self.measures.bottom.entry < count;
        let arrow = brush
            .glyphs
            .more(self.pager.top > Spot::default(), has_more_below);
        let mut parts: Vec<String> = self.tally().into_iter().map(str::to_owned).collect();
        let sideways = [
            self.measures
                .pan
                .has_more_before()
                .then_some(brush.glyphs.left),
            self.measures
                .pan
                .has_more_after()
                .then_some(brush.glyphs.right),
        ];
        if self.measures.pan.is_clipped() {
            parts.push(sideways.into_iter().flatten().collect());
        }
        if arrow.is_some() && !brush.is_phone() && !brush.is_frugal {
            parts.push(format!("{}%", self.measures.bottom.entry * 100 / count));
        }
        Status {
            arrow,
            ..Status::with_position(parts.join(" "))
        }
    }

    fn tally(&self) -> Option<&str> {
        self.search.found.as_ref()?.tally.as_deref()
    }

    pub fn put_search_field(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let search = &self.search;
        let progress = if search.found.is_none() && !search.shown.is_empty() {
            Some(Line::styled(
                canvas.brush.locale.text("reader.no_match"),
                Role::Warning,
            ))
        } else {
            self.tally().map(|tally| Line::styled(tally, Role::Muted))
        };
        put_search_field(canvas, area, &search.field, &search.earlier, progress);
    }
}
