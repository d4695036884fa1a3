//! What a host tells the screen and asks of it, besides events and frames.

use std::sync::Arc;

use super::parts::FormScreen;
use crate::answers::{Position, Response, Row, Sheet, Target};
use crate::config::Context;
use crate::dialog::form::answering::Answering;
use crate::dialog::form::field::Fields;
use crate::dialog::form::passages::{CommandPreview, PreviewOutput};
use crate::dialog::form::reader::ReaderText;
use crate::dialog::form::state::{FormState, Mode, Supply};
use crate::dialog::notice::Notice;
use crate::form::OptionBatch;
use crate::input::{Action, Key};
use crate::render::Size;
use crate::text::{Scroll, SeekOutcome};
use crate::view::View;

const WAITING: &str = "notice.list_incomplete";

impl Answering for FormScreen {
    fn state(&self) -> &FormState {
        &self.state
    }

    fn state_mut(&mut self) -> &mut FormState {
        &mut self.state
    }

    fn position(&self) -> Position {
        let editing = match self.state.mode {
            // Its editor is never reopened, and relay protocol 1 has no name for it.
            Mode::Edit(Target::LineNote(_)) => None,
            Mode::Edit(target) => Some(target),
            Mode::Browse | Mode::Read | Mode::Help => None,
        };
        Position {
            tab: self.state.tab(),
            focus: self.rows().focused(),
            editing,
            line: None,
        }
    }

    fn restore(&mut self, sheet: Sheet, position: Position) -> bool {
        if !sheet.suits(&self.state.form) {
            return false;
        }
        self.state.sheet = sheet;
        self.fields = Fields::default();
        self.update_tabs();
        let is_on_review = position.tab >= self.state.form.questions.len();
        if is_on_review && self.state.is_lone_question() {
            self.open_tab(0);
        } else {
            self.open_tab(position.tab);
        }
        let current = self.state.current();
        self.list.has_ticked_without_tab = current.is_some_and(|(_, entry)| entry.is_answered());
        let focus = position
            .focus
            .filter(|row| self.rows().position_of(*row).is_some());
        self.list.place_mut(&self.state).focus = focus;
        if let Some(target) = position.editing
            && self.is_reachable(target)
        {
            self.open_editor(target);
        }
        self.state.changes.is_dirty = true;
        true
    }

    fn is_writing(&self) -> bool {
        self.is_typing() && self.list.filter.is_none()
    }

    fn offer_paths(&mut self, query: &str, paths: Vec<String>) {
        self.fields.offer_paths(query, paths);
    }

    fn edited(&mut self, result: Result<String, String>) {
        self.fields.take_from_outside(&mut self.state, result);
    }
}

impl FormScreen {
    /// Whether a key could open this editor from where the focus is.
    fn is_reachable(&self, target: Target) -> bool {
        match target {
            Target::Own => self.rows().focused() == Some(Row::Own),
            Target::OptionNote(index) => self.rows().focused() == Some(Row::Option(index)),
            Target::QuestionNote => !self.state.is_on_review(),
            Target::FormNote => self.state.is_on_review(),
            // It opens from the reader, and a restored form starts outside that.
            Target::LineNote(_) => false,
        }
    }
}

/// What comes from other threads and programs.
impl FormScreen {
    /// A default that comes this late never changes what the person has entered, or takes a focus that they have moved.
    pub fn append_options(&mut self, mut batch: OptionBatch, supply: Supply) {
        let state = &mut self.state;
        if state.changes.is_dirty || state.is_on_review() {
            batch.defaults.clear();
        }
        let question = &mut Arc::make_mut(&mut state.form).questions[0];
        let known_defaults = question.default_options.len();
        if let Err(issue) = question.append(batch) {
            state.basics.finish(Response::invalid(vec![issue]));
        }
        for index in &question.default_options[known_defaults..] {
            state.sheet.entries[0].suggest(*index);
        }
        state.supply = supply;
    }

    /// Returns whether that is news.
    pub fn begin_waiting_for_options(&mut self) -> bool {
        let was_waiting = matches!(self.state.basics.notice, Some(Notice::Say(WAITING, _)));
        self.state.basics.say(WAITING, "");
        !was_waiting
    }

    pub fn stop_waiting_for_options(&mut self) {
        self.state.basics.notice = None;
    }

    /// Starts the command's preview afresh if what it is for has changed, and returns it then.
    pub fn renew_preview(&mut self) -> Option<&CommandPreview> {
        let subject = self.rows().preview_subject();
        if subject == self.list.command_preview.subject {
            return None;
        }
        self.list.command_preview.start_over(subject);
        self.list.place_mut(&self.state).preview_scroll = Scroll::default();
        Some(&self.list.command_preview)
    }

    pub fn append_preview(&mut self, output: &PreviewOutput) {
        if self.list.command_preview.append(output) {
            self.reader.abandon_seek();
        }
    }

    /// The room inside the preview's box, if the last frame had one.
    pub fn preview_room(&self) -> Option<Size> {
        Some(self.list.measures.preview?.room)
    }

    /// As Enter, for a host whose own editor stands in for ours.
    #[cfg(feature = "hosts")]
    pub fn accept_editor(&mut self) {
        if let Mode::Edit(target) = self.state.mode {
            let outcome = self.fields.accept(&mut self.state, target);
            self.follow_field(outcome, crate::input::Key::plain(crate::input::Code::Enter));
        }
    }

    /// Where the answer of one's own was in the last frame.
    #[cfg(feature = "hosts")]
    pub fn own_answer_area(&self) -> Option<crate::render::Rect> {
        let position = self.rows().position_of(Row::Own)?;
        self.list.measures.rows.items.area_of(position)
    }

    pub fn follows_digit(&self) -> bool {
        self.list.follows_digit
    }

    /// A digit has ended the form before this one, on the same terminal.
    pub fn open_behind_digit(&mut self) {
        self.list.follows_digit = true;
    }
}

/// Long work, which is done in slices between keys.
impl FormScreen {
    pub fn has_work(&self) -> bool {
        self.rows().has_work() || self.reader.is_seeking()
    }

    pub fn work(&mut self, view: &mut View) {
        self.list.work(&self.state);
        self.seek(view);
    }

    /// Takes the reader's search or jump a step further, in its text as it was last laid out.
    pub fn seek(&mut self, view: &mut View) {
        let Some(mut seeking) = self.reader.take_seeking() else {
            return;
        };
        let outcome = match &self.drawn.panes {
            Some(panes) => {
                let reading = self.reading();
                let text =
                    ReaderText::new(reading, view.look.glyphs, panes.focused(reading.focused));
                view.documents.seek_in_reader(&text, &mut seeking.seek)
            }
            None => SeekOutcome::Nothing,
        };
        self.reader
            .follow_seek(&mut self.state.basics, seeking, outcome);
    }

    /// Whether a key is meant for the line at which the seek that is under way will end.
    pub fn needs_finished_seek(&self, key: Key) -> bool {
        self.reader.is_seeking()
            && self.context() == Context::Reader
            && matches!(
                self.state.offered_action(Context::Reader, key),
                Some(Action::LineNote | Action::SelectLines)
            )
    }
}
