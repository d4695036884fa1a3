//! Events as the trace names them: by kind, never by letter, length, direction or place.

use std::time::Instant;

use super::arrival::Arrival;
use super::event::{Event, MouseKind, Warning};
use super::key::{Code, Key};
use super::lock::Sight;
use crate::trace;

/// Letters, digits and spaces, also where they are shortcuts.
const TEXT: &str = "text";
const ERASE: &str = "erase";
const PASTE: &str = "paste";
/// A letter with Ctrl or Alt. Some terminals send accented letters that way.
const CHORD: &str = "chord";
const LOCKED_UNTIL_ARROW: &str = "locked_until_arrow";
const LOCKED_UNTIL_PAUSE: &str = "locked_until_pause";
/// Keys that the lock stops may be a password that was meant for another program.
const TYPING: [&str; 6] = [
    TEXT,
    ERASE,
    PASTE,
    CHORD,
    LOCKED_UNTIL_ARROW,
    LOCKED_UNTIL_PAUSE,
];

/// Notes an event as it leaves the gate. `held_ms` shows the paste's clock at work.
pub(super) fn note_arrival(arrival: &Arrival, now: Instant) {
    if !trace::is_on() {
        return;
    }
    let kind = kind_of(&arrival.event);
    if trace::may_show_input(kind, TYPING.contains(&kind)) {
        let early = match arrival.sight {
            Sight::BeforeOpening => Some("before_opening"),
            Sight::NotYet => Some("before_first_frame"),
            Sight::Since(_) => None,
        };
        let held = now.saturating_duration_since(arrival.at);
        trace::note!("input", kind = kind, early = early, held_ms = held);
    }
}

fn kind_of(event: &Event) -> &'static str {
    match event {
        Event::Key(key) | Event::Repeat(key) => kind_of_key(*key),
        Event::Paste(_) => PASTE,
        Event::Mouse(mouse) if mouse.kind == MouseKind::Click => "click",
        Event::Mouse(_) => "wheel",
        Event::Unescape => "late_sequence",
        Event::Reply(_) => "reply",
        Event::Warning(Warning::LockedUntilArrow) => LOCKED_UNTIL_ARROW,
        Event::Warning(Warning::LockedUntilPause) => LOCKED_UNTIL_PAUSE,
        Event::Warning(Warning::Woken) => "woken",
        Event::Warning(Warning::Unlocked) => "unlocked",
        Event::Warning(Warning::EarlyKeysDropped) => "early_keys_dropped",
        Event::Warning(Warning::PasteStalled) => "paste_stalled",
    }
}

fn kind_of_key(key: Key) -> &'static str {
    match key.as_legacy().code {
        Code::Char(_) if key.text().is_some() => TEXT,
        Code::Char(_) if key.is_interrupt() => "interrupt",
        Code::Char(_) if key.is_line_end() => "line_feed",
        Code::Char(_) => CHORD,
        Code::Backspace | Code::Delete => ERASE,
        Code::Enter => "enter",
        Code::Tab => "tab",
        Code::Esc => "esc",
        Code::Up | Code::Down | Code::Left | Code::Right => "arrow",
        Code::Home | Code::End | Code::PageUp | Code::PageDown => "jump",
        Code::Insert | Code::Function(_) => "function",
    }
}
