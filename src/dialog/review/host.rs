//! What a host tells a review's screen and asks of it.

use std::time::Instant;

use super::screen::ReviewScreen;
use crate::answers::{Field, Position, Sheet, Target};
use crate::dialog::basics::{Basics, Effect};
use crate::dialog::form::{Answering, Fields, FormState, Mode};
use crate::dialog::screen::Screen;
use crate::input::Event;
use crate::text::normalize_newlines;
use crate::view::{Space, View};
use crate::work::edits_as_diff;

/// The person's own version of the document. Only its difference is sent.
const EDITED: Field = Field {
    tab: 0,
    target: Target::Own,
};
const EDITS: Field = Field {
    tab: 0,
    target: Target::QuestionNote,
};

impl Screen for ReviewScreen {
    fn basics(&self) -> &Basics {
        &self.state.basics
    }

    fn basics_mut(&mut self) -> &mut Basics {
        &mut self.state.basics
    }

    fn handle(&mut self, event: &Event) {
        self.apply(event);
    }

    fn draw(&mut self, view: &mut View, space: Space, now: Instant) {
        self.draw_frame(view, space, now);
    }

    fn changes_at(&self, view: &View, now: Instant) -> Option<Instant> {
        self.state.countdown_changes_at(view, now)
    }
}

impl Answering for ReviewScreen {
    fn state(&self) -> &FormState {
        &self.state
    }

    fn state_mut(&mut self) -> &mut FormState {
        &mut self.state
    }

    fn position(&self) -> Position {
        Position {
            line: Some(self.reader.line()),
            ..Position::default()
        }
    }

    fn restore(&mut self, sheet: Sheet, position: Position) -> bool {
        if !sheet.suits(&self.state.form) {
            return false;
        }
        self.state.sheet = sheet;
        self.fields = Fields::default();
        // What an editor had saved when its screen was killed has no difference yet.
        let edited = self.state.sheet.text_of(EDITED).to_owned();
        if !edited.is_empty() {
            self.take_edited(&edited);
        }
        self.reader.renew_outline(&self.subject, &self.state);
        if let Some(line) = position.line {
            self.reader.go_to_line(&self.subject, &self.state, line);
        }
        self.state.changes.is_dirty = true;
        true
    }

    fn is_writing(&self) -> bool {
        self.is_typing()
    }

    fn offer_paths(&mut self, query: &str, paths: Vec<String>) {
        self.fields.offer_paths(query, paths);
    }

    fn edited(&mut self, result: Result<String, String>) {
        if matches!(self.state.mode, Mode::Edit(_)) {
            return self.fields.take_from_outside(&mut self.state, result);
        }
        let text = match result {
            Ok(text) => normalize_newlines(&text),
            Err(problem) => return self.state.basics.say("notice.editor_failed", problem),
        };
        let text = text.strip_suffix('\n').unwrap_or(&text);
        if text == self.document() {
            return self.state.basics.say("notice.editor_unchanged", "");
        }
        self.take_edited(text);
        self.state.changes.record_edit();
        self.verdict.clear_pointer();
        if !self.state.sheet.text_of(EDITS).is_empty() {
            self.state.basics.say("notice.edits_kept", "");
        }
    }
}

impl ReviewScreen {
    /// With the person's edits so far, and without its last line break.
    fn document(&self) -> String {
        let original = self.subject.work.text();
        match self.state.sheet.text_of(EDITED) {
            "" => normalize_newlines(
                original
                    .strip_suffix('\n')
                    .unwrap_or(original)
                    .trim_end_matches('\r'),
            ),
            edited => edited.to_owned(),
        }
    }

    pub(super) fn edit_outside(&mut self) {
        let document = self.document();
        self.state
            .basics
            .push(Effect::EditOutside(EDITED, document));
    }

    /// `text` lacks its last line break.
    fn take_edited(&mut self, text: &str) {
        let work = &self.subject.work;
        let path = work.path.as_deref().unwrap_or("document");
        let diff = edits_as_diff(path, work.text(), &format!("{text}\n"));
        let sheet = &mut self.state.sheet;
        sheet.write(EDITED, if diff.is_some() { text } else { "" });
        sheet.write(EDITS, &diff.unwrap_or_default());
    }
}
