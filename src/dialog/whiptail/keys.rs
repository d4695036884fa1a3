//! Keys in a box. They are whiptail's and can't be rebound, since people run through its wizards from memory.
//!
//! The part with the focus gets a key first. One that it has no use for moves the focus, or else scrolls the text.

use super::passage::Passage;
use super::request::ListKind;
use super::state::{Body, Ending, OpenBox, Part, Target};
use crate::config::{Context, Keymap};
use crate::dialog::editor::Editor;
use crate::dialog::form::FilterOutcome;
use crate::input::{Action, Code, Key, Mods, Mouse, MouseKind};
use crate::text::{as_typed, one_line};
use crate::view::WHEEL_ROWS;

/// What a key stands for, wherever the focus is.
fn meaning(key: Key) -> Option<Action> {
    const NONE: Mods = Mods::empty();
    Some(match (key.mods, key.code) {
        (NONE, Code::Up) | (Mods::CTRL, Code::Char('p')) => Action::Up,
        (NONE, Code::Down) | (Mods::CTRL, Code::Char('n')) => Action::Down,
        (NONE, Code::Left) | (Mods::CTRL, Code::Char('b')) => Action::Left,
        (NONE, Code::Right) | (Mods::CTRL, Code::Char('f')) => Action::Right,
        (NONE, Code::Home) | (Mods::CTRL, Code::Char('a')) => Action::First,
        (NONE, Code::End) | (Mods::CTRL, Code::Char('e')) => Action::Last,
        (NONE, Code::PageUp) | (Mods::ALT, Code::Char('v' | 'V')) => Action::PageUp,
        (NONE, Code::PageDown) | (Mods::CTRL, Code::Char('v')) => Action::PageDown,
        (NONE, Code::Delete) | (Mods::CTRL, Code::Char('d')) => Action::DeleteForward,
        (NONE | Mods::SHIFT, Code::Backspace) | (Mods::CTRL, Code::Char('h')) => Action::DeleteBack,
        (Mods::CTRL, Code::Char('k')) => Action::DeleteToEnd,
        (Mods::CTRL, Code::Char('u')) => Action::Clear,
        (NONE, Code::Tab) => Action::NextTab,
        (Mods::SHIFT | Mods::ALT, Code::Tab) => Action::PreviousTab,
        (NONE | Mods::SHIFT | Mods::CTRL, Code::Enter) | (Mods::CTRL, Code::Char('j')) => {
            Action::Confirm
        }
        (NONE, Code::Char(' ')) => Action::Toggle,
        (NONE, Code::Function(12)) => Action::Accept,
        // Esc with another key close behind it arrives as Alt.
        (NONE, Code::Esc) | (Mods::ALT, _) => Action::Cancel,
        // whiptail has no use for the rest.
        (NONE, Code::Char('/')) => Action::Filter,
        (Mods::CTRL, Code::Char('r')) => Action::Read,
        (Mods::SHIFT, Code::Up) => Action::ScrollUp,
        (Mods::SHIFT, Code::Down) => Action::ScrollDown,
        _ => return None,
    })
}

/// Returns whether the field took the key.
fn press_in_field(editor: &mut Editor, key: Key, action: Option<Action>) -> bool {
    use Action::{Clear, DeleteBack, DeleteForward, DeleteToEnd, First, Last, Left, Right};
    match (key.text(), action) {
        // It stands for bytes that were no text, and would spoil a password unseen.
        (Some(char::REPLACEMENT_CHARACTER), _) => {}
        (Some(letter), _) => editor.type_letter(letter),
        (
            None,
            Some(
                action @ (Left | Right | First | Last | DeleteBack | DeleteForward | DeleteToEnd
                | Clear),
            ),
        ) => editor.apply_unwrapped(action),
        _ => return false,
    }
    true
}

impl OpenBox {
    /// `keys` are for the filter, which is ours.
    pub(super) fn press(&mut self, key: Key, keys: &Keymap) {
        let action = meaning(key);
        if self.reader.is_some() {
            return self.press_in_reader(key, action);
        }
        match action {
            Some(Action::Read) => return self.open_reader(),
            Some(action @ (Action::ScrollUp | Action::ScrollDown)) => {
                return self.text.scroll(action);
            }
            _ => {}
        }
        let is_taken = self.press_in_filter(key, action, keys) || self.press_in_part(key, action);
        if !is_taken && let Some(action) = action {
            self.act(action);
        }
    }

    /// Returns whether the part with the focus took the key.
    fn press_in_part(&mut self, key: Key, action: Option<Action>) -> bool {
        use Action::{Confirm, DeleteBack, Down, First, Last, Left, PageDown, PageUp, Right, Up};
        match (self.focus, &mut self.body, action) {
            (Part::Text, _, Some(action @ (Up | Down | PageUp | PageDown))) => {
                self.text.scroll(action);
            }
            (Part::Accept | Part::Decline, _, Some(Confirm | Action::Toggle)) => {
                self.press_button(self.focus);
            }
            (Part::Body, _, Some(Confirm)) => self.end(Ending::Accepted),
            (Part::Body, Body::Field { editor, .. }, _) => {
                return press_in_field(editor, key, action);
            }
            (_, Body::List(list), Some(Action::Filter)) if !list.entries.is_empty() => {
                list.open_filter();
                self.focus = Part::Body;
            }
            (Part::Body, Body::List(list), _) => match (list.kind, action, key.text()) {
                (_, Some(action @ (Up | Down | PageUp | PageDown)), _)
                | (ListKind::Menu, Some(action @ (First | Last)), _) => list.go(action),
                (ListKind::Menu, None, Some(letter)) if letter.is_ascii_alphabetic() => {
                    list.jump_to(letter);
                }
                (ListKind::Menu, ..) => return false,
                (_, Some(Left | DeleteBack), _) => list.go(Up),
                (_, Some(Right), _) => list.go(Down),
                (_, Some(Action::Toggle), _) => list.toggle(),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// For a key that no part has taken.
    fn act(&mut self, action: Action) {
        let count = self.stops.len();
        let at = self.stops.iter().position(|stop| *stop == self.focus);
        let at = at.unwrap_or(0);
        let next = match action {
            Action::Accept | Action::Cancel => return self.leave_by(action),
            Action::NextTab => (at + 1) % count,
            Action::PreviousTab => (at + count - 1) % count,
            Action::Up | Action::Left | Action::DeleteBack => at.saturating_sub(1),
            Action::Down | Action::Right => (at + 1).min(count - 1),
            Action::PageUp => 0,
            Action::PageDown => count - 1,
            _ => at,
        };
        if next == at {
            self.text.scroll(action);
        }
        self.focus = self.stops[next];
    }

    /// F12 or Esc.
    fn leave_by(&mut self, action: Action) {
        let asks_more = !matches!(self.body, Body::Nothing);
        let has_cancel = self.stops.contains(&Part::Decline);
        let ending = match action {
            Action::Accept if !asks_more && self.focus == Part::Decline => Ending::Declined,
            Action::Accept => Ending::Accepted,
            _ if asks_more && !has_cancel => Ending::Declined,
            _ => Ending::Escaped,
        };
        self.end(ending);
    }

    fn press_button(&mut self, button: Part) {
        self.end(if button == Part::Accept {
            Ending::Accepted
        } else {
            Ending::Declined
        });
    }

    /// Returns whether an open filter took the key.
    fn press_in_filter(&mut self, key: Key, action: Option<Action>, keys: &Keymap) -> bool {
        use Action::{Down, PageDown, PageUp, Up};
        let Body::List(list) = &mut self.body else {
            return false;
        };
        let is_menu = list.kind == ListKind::Menu;
        let has_match = list.focused().is_some();
        let Some(filtering) = &mut list.filtering else {
            return false;
        };
        match action {
            Some(action @ (Up | Down | PageUp | PageDown)) => list.go(action),
            Some(Action::Toggle) if !is_menu => {
                filtering.has_marked = true;
                list.toggle();
            }
            Some(Action::Confirm | Action::Accept) if !has_match => {}
            Some(Action::Confirm) if !is_menu => {
                if !filtering.has_marked && !filtering.filter.query.text().is_empty() {
                    list.mark();
                }
                list.close_filter();
            }
            Some(Action::Confirm | Action::Accept | Action::NextTab | Action::PreviousTab) => {
                list.close_filter();
                return false;
            }
            _ if key.is_escape() => list.close_filter(),
            _ => {
                let edit = keys.action(Context::Editor, key);
                let query = filtering.filter.query.text().to_owned();
                if filtering.filter.press(key, edit) == FilterOutcome::Closed {
                    list.close_filter();
                } else if filtering.filter.query.text() != query {
                    list.search();
                }
            }
        }
        true
    }

    fn open_reader(&mut self) {
        let entry = self.list().and_then(|list| {
            let entry = &list.entries[list.focused()?];
            Some(format!("{}\n{}", entry.tag, entry.item))
        });
        let labels = self.buttons.iter().map(|button| button.label.as_str());
        let buttons: Vec<String> = labels.map(|label| format!("<{label}>")).collect();
        let buttons = buttons.join(" ");
        let mut parts = vec![
            self.title.as_str(),
            self.text.text(),
            entry.as_deref().map_or("", str::trim),
            &buttons,
            &self.backtitle,
        ];
        parts.retain(|part| !part.is_empty());
        self.reader = Some(Passage::new(&parts.join("\n\n")));
    }

    fn press_in_reader(&mut self, key: Key, action: Option<Action>) {
        let Some(reader) = &mut self.reader else {
            return;
        };
        match (action, key.text()) {
            (Some(Action::Read | Action::Cancel | Action::Confirm), _) | (_, Some('q')) => {
                self.reader = None;
            }
            (Some(Action::Toggle), _) => reader.scroll(Action::PageDown),
            (Some(action), _) => reader.scroll(action),
            (None, Some('j')) => reader.scroll(Action::Down),
            (None, Some('k')) => reader.scroll(Action::Up),
            (None, _) => {}
        }
    }

    /// A paste is text and never keys, so its line ends answer nothing.
    pub(super) fn paste(&mut self, text: &str) {
        self.reader = None;
        match &mut self.body {
            Body::Field { editor, .. } => {
                editor.insert(&as_typed(text).replace('\n', ""));
                self.focus = Part::Body;
            }
            Body::List(list) => {
                if let Some(filtering) = &mut list.filtering {
                    filtering.filter.query.insert(&one_line(text));
                    list.search();
                }
            }
            Body::Nothing | Body::Gauge { .. } => {}
        }
    }

    pub(super) fn point(&mut self, mouse: Mouse) {
        let target = self.regions.under(mouse);
        let action = match mouse.kind {
            MouseKind::Click => return self.click(target),
            MouseKind::WheelUp => Action::Up,
            MouseKind::WheelDown => Action::Down,
        };
        if let (Some(Target::Entry(_)), Body::List(list)) = (target, &mut self.body) {
            return list.go(action);
        }
        let passage = self.reader.as_mut().unwrap_or(&mut self.text);
        for _ in 0..WHEEL_ROWS {
            passage.scroll(action);
        }
    }

    fn click(&mut self, target: Option<Target>) {
        match (target, &mut self.body) {
            (Some(Target::Entry(position)), Body::List(list)) => {
                list.position = position;
                list.toggle();
                self.focus = Part::Body;
            }
            (Some(Target::Part(Part::Accept)), Body::List(list))
                if list.kind == ListKind::Menu && list.focused().is_none() => {}
            (Some(Target::Part(button @ (Part::Accept | Part::Decline))), _) => {
                self.press_button(button);
            }
            (Some(Target::Part(Part::Body)), _) => self.focus = Part::Body,
            _ => {}
        }
    }
}
