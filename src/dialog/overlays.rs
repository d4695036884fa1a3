//! The screens that cover a question: the reader, the keys and the settings.

use super::list::moved;
use super::{Armed, Dialog, Effect, Extent, Mode};
use crate::config::Toggle;
use crate::form::{Outcome, Response};
use crate::input::{Action, Key};

fn scrolled(rows: Extent, action: Action) -> usize {
    match action {
        Action::Up | Action::Down => rows.moved(action == Action::Down, 1),
        Action::ScrollUp | Action::ScrollDown => {
            rows.moved(action == Action::ScrollDown, rows.half_page())
        }
        Action::PageUp | Action::PageDown => rows.moved(action == Action::PageDown, rows.page()),
        Action::First | Action::Last => rows.moved(action == Action::Last, usize::MAX),
        _ => rows.offset,
    }
}

impl Dialog {
    pub(super) fn overlay_key(&mut self, key: Key) {
        match (self.action(self.context(), key), self.mode) {
            (Some(Action::Toggle), Mode::Settings { focus }) => self.toggle_setting(focus, key),
            (Some(action), _) => self.overlay_action(action),
            (None, _) => {}
        }
    }

    pub(super) fn overlay_action(&mut self, action: Action) {
        let (rows, columns) = (self.measures.reader, self.measures.pan);
        self.mode = match (action, self.mode) {
            (Action::Close, _) => return self.close_overlay(),
            (Action::Left | Action::Right, Mode::Read { offset, .. }) => Mode::Read {
                offset,
                pan: columns.moved(action == Action::Right, columns.half_page()),
            },
            (_, Mode::Read { pan, .. }) => Mode::Read {
                offset: scrolled(rows, action),
                pan,
            },
            (Action::NextTab | Action::PreviousTab, Mode::Keys { .. }) => {
                Mode::Settings { focus: 0 }
            }
            (Action::NextTab | Action::PreviousTab, _) => Mode::Keys { offset: 0 },
            (_, Mode::Keys { .. }) => Mode::Keys {
                offset: scrolled(rows, action),
            },
            (_, Mode::Settings { focus }) => {
                let (count, page) = (Toggle::ALL.len(), self.measures.visible.len().max(1));
                Mode::Settings {
                    focus: moved(action, focus, count, count - 1, page).unwrap_or(focus),
                }
            }
            (_, mode) => mode,
        };
    }

    pub(super) fn toggle_setting(&mut self, position: usize, key: Key) {
        let (toggle, _) = Toggle::ALL[position];
        if toggle != Toggle::Reset || self.confirmed(Armed::Reset, key) {
            self.effects.push(Effect::Change(toggle));
        }
    }

    pub(super) fn close_overlay(&mut self) {
        self.mode = Mode::Browse;
        if self.form.questions.is_empty() {
            self.mode = Mode::Settings { focus: 0 };
            self.finish(Response::bare(Outcome::Submitted));
        }
    }
}
