//! What a session needs of a screen.

use std::time::Instant;

use super::basics::Basics;
use crate::input::Event;
use crate::view::{Space, View};

pub trait Screen {
    fn basics(&self) -> &Basics;

    fn basics_mut(&mut self) -> &mut Basics;

    /// Changes the state. What the screen can't do itself, it leaves in its basics as an `Effect`.
    fn handle(&mut self, event: &Event);

    /// Fills the view's grid, and notes for the next event how far things scroll and what lies where.
    fn draw(&mut self, view: &mut View, space: Space, now: Instant);

    /// When the frame would next look different, if no event comes.
    fn changes_at(&self, _view: &View, _now: Instant) -> Option<Instant> {
        None
    }

    /// If not, nothing is read from the terminal, so that all keys stay there for the next program.
    fn takes_keys(&self) -> bool {
        true
    }

    /// If so, it opens under the cursor only where no line has to scroll away for it.
    fn leaves_no_trace(&self) -> bool {
        false
    }
}
