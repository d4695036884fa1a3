//! Clicks and the wheel, on what the last frame showed.

use super::parts::FormScreen;
use crate::answers::Target;
use crate::config::Context;
use crate::dialog::form::state::Mode;
use crate::input::{Code, Key, Mouse, MouseKind};
use crate::view::Direction;

impl FormScreen {
    pub(super) fn mouse(&mut self, mouse: Mouse) {
        match mouse.kind {
            MouseKind::Click if self.state.basics.is_collapsed => {}
            _ if self.context() == Context::Settings => {
                self.help.mouse(&mut self.state.basics, mouse);
            }
            MouseKind::Click => self.click(mouse),
            MouseKind::WheelUp => self.wheel(Direction::Back, mouse),
            MouseKind::WheelDown => self.wheel(Direction::Forward, mouse),
        }
    }

    fn click(&mut self, mouse: Mouse) {
        // A notice names this key where a click has to be confirmed.
        let enter = Key::plain(Code::Enter);
        let header = self.drawn.header.as_ref();
        if let Some(tab) = header.and_then(|header| header.tabs.under(mouse)) {
            self.open_tab(tab);
        } else if self.state.mode == Mode::Read {
            let outcome = self.reader.click(mouse);
            self.follow_reader(outcome);
        } else if self.context() == Context::Review {
            let outcome = self.review.click(&self.state, mouse);
            self.follow_review(outcome, enter);
        } else if let Some(position) = self.list.measures.rows.items.under(mouse)
            && let Some(row) = self.rows().row(position)
        {
            self.leave_editor();
            let outcome = self.list.click(&mut self.state, row);
            self.follow_list(outcome, enter);
        }
    }

    fn wheel(&mut self, direction: Direction, mouse: Mouse) {
        let action = direction.step();
        match self.state.mode {
            _ if self.state.basics.is_collapsed => self.state.wheel_while_collapsed(direction),
            Mode::Read => self.act_in_reader(action),
            Mode::Edit(Target::LineNote(_)) => self.reader.scroll_under_note(action),
            Mode::Browse if self.state.is_on_review() => {
                self.review.move_focus(&self.state, action);
            }
            _ => self.list.wheel(&self.state, direction, mouse),
        }
    }
}
