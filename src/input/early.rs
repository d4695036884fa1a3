//! A dialog often opens while the person is typing something else. That typing must not answer it.

use std::time::{Duration, Instant};

use super::{Code, Event, Key, Typist, Warning};

/// A dialog that nobody summoned locks if a key comes this soon.
const FIRST_SECOND: Duration = Duration::from_secs(1);
/// An early text that has had no line end goes on across a pause of up to this many quiet times.
const PAUSES_IN_A_TEXT: u32 = 5;
/// The round trip that is assumed where it can't be measured.
pub const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(700);

/// What the person could see when they pressed a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// The key was waiting in the terminal when the dialog opened.
    BeforeOpening,
    /// The first frame is still on its way.
    NotYet,
    Since(Instant),
    /// A multiplexer has had the frame since then. It may be showing it over a slow link.
    Relayed(Instant),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    /// No key has come.
    Opening,
    /// Keys came early, and those that follow them closely are early too.
    Early {
        last_key: Instant,
        is_mid_text: bool,
        doubts_enter: bool,
    },
    /// Keys count again, but the first Enter may still be the end of the early text.
    DoubtingEnter,
    /// Only an arrow key or Tab opens it.
    Locked {
        last_key: Instant,
    },
    Open,
}

#[derive(Debug)]
pub struct EarlyKeys {
    /// The pause that parts early keys from deliberate ones.
    quiet: Duration,
    is_unsummoned: bool,
    phase: Phase,
    /// An early line end that was swallowed. It belongs in the text only if more text follows.
    owes_line_end: bool,
}

impl EarlyKeys {
    /// With no quiet time, no key is early.
    pub fn new(quiet: Duration, typist: Typist) -> Self {
        let phase = if quiet.is_zero() {
            Phase::Open
        } else {
            Phase::Opening
        };
        Self {
            quiet,
            is_unsummoned: typist == Typist::Interrupted,
            phase,
            owes_line_end: false,
        }
    }

    /// Appends what the dialog is to get for an event: itself, a warning, or both.
    /// `keeps_text` says that an editor is open in which the person will see early text.
    pub fn admit(
        &mut self,
        event: Event,
        sight: Sight,
        keeps_text: bool,
        now: Instant,
        admitted: &mut Vec<Event>,
    ) {
        if sight == Sight::BeforeOpening && self.quiet.is_zero() {
            // Without the guard, what was waiting is simply dropped.
            return;
        }
        let key = event.key();
        if sight != Sight::BeforeOpening && key.is_some_and(Key::is_arrow) {
            self.phase = Phase::Open;
        }
        let is_input = !matches!(event, Event::Unescape | Event::Warning(_) | Event::Reply(_));
        if self.phase == Phase::Open || !is_input || key.is_some_and(Key::is_interrupt) {
            admitted.push(event);
            return;
        }
        match self.phase {
            Phase::Opening if self.is_unsummoned && is_within(sight, FIRST_SECOND, now) => {
                self.lock(now, admitted);
            }
            Phase::Locked { last_key } => {
                let is_tab = key.is_some_and(|key| key.code == Code::Tab);
                // A tab in the middle of a paste is no key. The real one only unlocks, or it would lead to Submit.
                if is_tab && !super::is_machine_pace(last_key, now) {
                    self.phase = Phase::Open;
                    admitted.push(Event::Warning(Warning::Unlocked));
                } else {
                    self.lock(now, admitted);
                }
            }
            _ if self.is_early(&event, sight, now) => {
                self.take_early(event, keeps_text, now, admitted);
            }
            _ if key.is_some_and(Key::is_line_end) && self.doubts_enter(sight, now) => {
                self.phase = Phase::Early {
                    last_key: now,
                    is_mid_text: false,
                    doubts_enter: false,
                };
                admitted.push(Event::Warning(Warning::EnterAgain));
            }
            _ => {
                let may_be_tail = self.phase != Phase::Opening
                    && is_text(&event)
                    && self.doubts_enter(sight, now);
                self.phase = if may_be_tail {
                    Phase::DoubtingEnter
                } else {
                    Phase::Open
                };
                self.pay_line_end(&event, admitted);
                admitted.push(event);
            }
        }
    }

    /// The person has answered a question, so they are looking.
    pub fn open(&mut self) {
        self.phase = Phase::Open;
    }

    fn lock(&mut self, now: Instant, admitted: &mut Vec<Event>) {
        self.phase = Phase::Locked { last_key: now };
        admitted.push(Event::Warning(Warning::Locked));
    }

    fn is_early(&self, event: &Event, sight: Sight, now: Instant) -> bool {
        match self.phase {
            Phase::Opening => is_within(sight, self.quiet, now),
            Phase::Early {
                last_key,
                is_mid_text,
                ..
            } => {
                let pauses = if is_mid_text && is_text(event) {
                    PAUSES_IN_A_TEXT
                } else {
                    1
                };
                is_within(sight, self.quiet, now) || now < last_key + self.quiet * pauses
            }
            Phase::DoubtingEnter | Phase::Locked { .. } | Phase::Open => false,
        }
    }

    fn doubts_enter(&self, sight: Sight, now: Instant) -> bool {
        match (self.phase, sight) {
            (Phase::Opening, Sight::Relayed(since)) => {
                now < since + LONGEST_ROUND_TRIP + self.quiet
            }
            (Phase::Early { doubts_enter, .. }, _) => doubts_enter,
            (phase, _) => phase == Phase::DoubtingEnter,
        }
    }

    fn take_early(
        &mut self,
        event: Event,
        keeps_text: bool,
        now: Instant,
        admitted: &mut Vec<Event>,
    ) {
        let is_line_end = event.key().is_some_and(Key::is_line_end);
        let was_asked_again = matches!(
            self.phase,
            Phase::Early {
                doubts_enter: false,
                ..
            }
        );
        let had_text = matches!(
            self.phase,
            Phase::Early {
                is_mid_text: true,
                ..
            }
        );
        let doubts_enter = !(is_line_end && was_asked_again);
        self.phase = Phase::Early {
            last_key: now,
            is_mid_text: is_text(&event),
            doubts_enter,
        };
        let warning = if keeps_text && is_text(&event) {
            self.pay_line_end(&event, admitted);
            admitted.push(event);
            Warning::EarlyKeysHeld
        } else if !doubts_enter {
            Warning::EnterAgain
        } else if keeps_text && is_line_end && had_text {
            self.owes_line_end = true;
            Warning::EarlyKeysHeld
        } else {
            Warning::EarlyKeysIgnored
        };
        admitted.push(Event::Warning(warning));
    }

    fn pay_line_end(&mut self, before: &Event, admitted: &mut Vec<Event>) {
        let adds_text = is_text(before) && before.key() != Some(Key::plain(Code::Backspace));
        if std::mem::take(&mut self.owes_line_end) && adds_text {
            admitted.push(Event::Paste("\n".to_owned()));
        }
    }
}

/// Whether the dialog has been in sight for less than `time`.
fn is_within(sight: Sight, time: Duration, now: Instant) -> bool {
    match sight {
        Sight::BeforeOpening | Sight::NotYet => true,
        Sight::Since(since) | Sight::Relayed(since) => now < since + time,
    }
}

/// Typing, with its corrections, and pastes.
fn is_text(event: &Event) -> bool {
    match event {
        Event::Paste(_) => true,
        Event::Key(key) | Event::Repeat(key) => {
            key.text().is_some() || *key == Key::plain(Code::Backspace)
        }
        _ => false,
    }
}
