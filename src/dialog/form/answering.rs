//! What a session needs of any screen on which a form is answered.

use std::fmt::Debug;
use std::time::Instant;

use super::state::FormState;
use crate::answers::{Drafts, Position, Sheet};
use crate::dialog::screen::Screen;
use crate::view::{Space, TranscriptPage, View};

pub trait Answering: Screen + Debug + Send {
    fn state(&self) -> &FormState;

    fn state_mut(&mut self) -> &mut FormState;

    /// Where the person is.
    fn position(&self) -> Position;

    /// Everything entered so far, except secrets.
    fn drafts(&self) -> Drafts {
        let state = self.state();
        Drafts::new(&state.form, &state.sheet, self.position())
    }

    /// Returns false, and changes nothing, if the sheet can't belong to this form.
    fn restore(&mut self, sheet: Sheet, position: Position) -> bool;

    /// Whether letters are text now, and change no list.
    fn is_writing(&self) -> bool;

    fn offer_paths(&mut self, query: &str, paths: Vec<String>);

    /// Takes what came back from the person's own editor.
    fn edited(&mut self, result: Result<String, String>);

    /// In place of `draw`, while the form is collapsed to a transcript.
    fn draw_transcript(&self, view: &mut View, page: &TranscriptPage, space: Space, now: Instant) {
        let state = self.state();
        let mut canvas = state.canvas(view, space, now);
        let notice = state.notice_lines(canvas.brush);
        canvas.pager(page, &notice);
    }
}
