//! Clicks and the wheel, on the regions that the view handed back.

use super::{Dialog, Effect, Hit, Mode, Row};
use crate::form::Kind;
use crate::input::{Action, Code, Key, Mouse, MouseKind};

const WHEEL_ROWS: usize = 3;

impl Dialog {
    pub(super) fn mouse(&mut self, mouse: Mouse) {
        let hit = self
            .measures
            .hits
            .iter()
            .find(|(area, _)| area.contains(mouse.col.into(), mouse.row.into()));
        match (mouse.kind, hit.map(|hit| hit.1)) {
            (MouseKind::Click, Some(hit)) => self.click(hit),
            (MouseKind::Click, None) => {}
            (kind, hit) => self.wheel(kind == MouseKind::WheelDown, hit),
        }
    }

    fn click(&mut self, hit: Hit) {
        let enter = Key::plain(Code::Enter);
        match (hit, self.mode) {
            (Hit::Tab(0), Mode::Keys { .. } | Mode::Settings { .. }) => {
                self.mode = Mode::Keys { offset: 0 }
            }
            (Hit::Tab(_), Mode::Keys { .. } | Mode::Settings { .. }) => {
                self.mode = Mode::Settings { focus: 0 }
            }
            (Hit::Tab(tab), _) => self.open_tab(tab),
            (Hit::Setting(position), _) => {
                self.mode = Mode::Settings { focus: position };
                self.toggle_setting(position, enter);
            }
            (Hit::Row(row), _) => {
                // The click that brings a window to the front may choose an option, but never ends a form.
                let is_chosen = |index: usize| {
                    self.current().is_some_and(|(_, entry)| {
                        entry.kind == Kind::Single && entry.committed && entry.ticks.contains(index)
                    })
                };
                let goes_on = self.focused() == Some(row)
                    && if let Row::Option(index) = row {
                        is_chosen(index)
                    } else {
                        true
                    };
                let is_default = matches!((row, self.current()), (Row::Option(index), Some((_, entry)))
                    if entry.kind == Kind::Single && !entry.committed && entry.ticks.contains(index));
                (self.mode, self.completion) = (Mode::Browse, None);
                self.focus(row);
                if is_default {
                    self.sheet.entries[self.tab].committed = true;
                } else {
                    self.activate(goes_on, enter);
                }
            }
            (Hit::Review(row), Mode::Browse) => {
                self.review_focus = row;
                self.open_review_row();
            }
            _ => {}
        }
    }

    fn wheel(&mut self, down: bool, hit: Option<Hit>) {
        let action = if down { Action::Down } else { Action::Up };
        let is_at_end = |position: usize, count: usize| {
            if down {
                position + 1 >= count
            } else {
                position == 0
            }
        };
        let place = &mut self.places[self.tab];
        match (hit, self.mode, self.measures.preview) {
            _ if self.collapsed => self.effects.extend(vec![Effect::Page(action); WHEEL_ROWS]),
            (_, Mode::Read { .. } | Mode::Keys { .. } | Mode::Settings { .. }, _) => {
                self.overlay_action(action);
            }
            (Some(Hit::Preview), _, Some(preview)) => {
                place.preview_offset = preview.moved(down, WHEEL_ROWS);
            }
            (Some(Hit::Prompt), ..) | (_, Mode::Edit(_), _) => {
                place.prompt_offset = Some(self.measures.prompt.moved(down, WHEEL_ROWS));
            }
            _ if self.current().is_none() => self.move_in_review(action),
            _ if is_at_end(self.focus_position(), self.row_count()) => {}
            _ => self.move_focus(action),
        }
    }
}
