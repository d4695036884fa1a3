//! Stands between the decoder and whatever asks. It holds the only clocks that keys meet: the lock's, the paste's, and
//! the one between whiptail's boxes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::arrival::{Arrival, Pastes, Typist};
use super::bare_paste::BarePastes;
use super::event::{Event, Warning};
use super::handover::{Handover, KeysLeft};
use super::key::Key;
use super::lock::{Lock, Sight};
use super::traced::note_arrival;
use crate::trace;

/// After this long, an Enter on a line that nobody is known to be at may only be meant to wake the screen.
const LONG_SILENCE: Duration = Duration::from_secs(30);
/// Keys between two boxes that are this close belong to a run from memory. In a longer wait, people tap Enter out of impatience.
const BETWEEN_BOXES: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Gate {
    queue: VecDeque<Arrival>,
    lock: Lock,
    /// An Enter that was waiting at the start was meant for something else.
    doubts_backlog: bool,
    /// So were all keys that were waiting, and no lock follows them.
    drops_backlog: bool,
    is_guarded: bool,
    /// The last sign of life on a serial line that has never replied.
    silent_since: Option<Instant>,
    /// `None` where a burst is keys.
    bare_pastes: Option<BarePastes>,
}

impl Gate {
    /// `settle` is the pause that ends a paste without brackets. Zero turns off that clock and the lock's.
    pub fn new(settle: Duration, typist: Typist, pastes: Pastes) -> Self {
        let is_guarded = !settle.is_zero();
        let lock = if is_guarded && typist == Typist::Interrupted {
            Lock::Wary
        } else {
            Lock::Off
        };
        let times_pastes = is_guarded && pastes == Pastes::Bare;
        trace::note!(
            "gate",
            guarded = is_guarded,
            wary = lock == Lock::Wary,
            paste_clock_ms = times_pastes.then_some(settle)
        );
        Self {
            queue: VecDeque::new(),
            lock,
            doubts_backlog: is_guarded && typist == Typist::Expectant,
            drops_backlog: typist == Typist::AtBoxes,
            is_guarded,
            silent_since: None,
            bare_pastes: times_pastes.then(|| BarePastes::new(settle)),
        }
    }

    /// Takes up where the last command on this terminal has left the keys.
    pub fn follow(&mut self, handover: Handover, now: Instant) {
        if handover.keys == KeysLeft::Lost {
            self.doubt(now);
        } else if handover.age < BETWEEN_BOXES {
            self.drops_backlog = false;
        }
        self.doubts_backlog = false;
    }

    pub fn drops_backlog(&self) -> bool {
        self.drops_backlog
    }

    /// On a serial line, a terminal may be attached long after the dialog was drawn.
    pub fn watch_for_waking(&mut self, now: Instant) {
        self.silent_since = self.is_guarded.then_some(now);
    }

    /// The terminal has replied, so it has seen what was drawn.
    pub fn note_reply(&mut self) {
        self.silent_since = None;
    }

    fn doubt(&mut self, now: Instant) {
        if self.doubts_backlog {
            self.lock = Lock::UntilPause { last_key: now };
            self.tell(Warning::LockedUntilPause, now);
        }
    }

    fn tell(&mut self, warning: Warning, now: Instant) {
        self.queue.push_back(Arrival {
            event: Event::Warning(warning),
            sight: Sight::Since(now),
            at: now,
        });
    }

    /// Whether keys that come in this sight can be judged only together with those behind them.
    pub fn looks_ahead(&self, sight: Sight) -> bool {
        if sight == Sight::BeforeOpening {
            self.doubts_backlog
        } else {
            self.bare_pastes.is_some()
        }
    }

    pub fn push(&mut self, event: Event, sight: Sight, now: Instant) {
        if sight == Sight::BeforeOpening && self.drops_backlog {
            return self.tell(Warning::EarlyKeysDropped, now);
        }
        let is_enter = event.key().is_some_and(Key::is_line_end);
        if sight == Sight::BeforeOpening && is_enter {
            self.doubt(now);
        }
        if let Some(since) = &mut self.silent_since {
            let wakes = is_enter && now >= *since + LONG_SILENCE;
            *since = now;
            if wakes {
                self.lock = Lock::UntilPause { last_key: now };
                self.tell(Warning::Woken, now);
                return;
            }
        }
        self.queue.push_back(Arrival {
            event,
            sight,
            at: now,
        });
    }

    /// Whether keys may go past the gate, to a field of the host's own.
    #[cfg(feature = "hosts")]
    pub fn is_open(&self, sight: Sight, now: Instant) -> bool {
        self.lock.is_open(sight, now)
    }

    /// The next thing to act on. Call it again at `due`. `picks` says whether a letter or digit would answer at once.
    pub fn next(&mut self, picks: impl Fn(Key) -> bool, now: Instant) -> Option<Arrival> {
        if self.queue.is_empty() && self.lock.lift_if_due(now) {
            self.tell(Warning::Unlocked, now);
        }
        let mut arrival = match &mut self.bare_pastes {
            Some(pastes) => pastes.next(&mut self.queue, picks, now)?,
            None => self.queue.pop_front()?,
        };
        if let Some(warning) = self.lock.stops(&arrival.event, arrival.sight, arrival.at) {
            arrival.event = Event::Warning(warning);
        }
        note_arrival(&arrival, now);
        Some(arrival)
    }

    pub fn due(&self) -> Option<Instant> {
        let Some(first) = self.queue.front() else {
            return self.lock.lifts_at();
        };
        let held_until = self.bare_pastes.as_ref().and_then(BarePastes::due);
        held_until.or(Some(first.at))
    }

    /// Whether keys have come that have not been acted on.
    pub fn has_keys(&self) -> bool {
        self.queue.iter().any(|arrival| arrival.event.is_input())
    }

    /// Takes the first such key out of its turn, if one has come, and forgets all that came before it.
    pub fn skip_to(&mut self, is_wanted: impl Fn(Key) -> bool) -> Option<Arrival> {
        let mut arrivals = self.queue.iter();
        let position = arrivals.position(|arrival| arrival.event.key().is_some_and(&is_wanted))?;
        self.queue.drain(..=position).next_back()
    }

    /// Forgets the keys that have not been acted on.
    pub fn clear(&mut self) {
        self.queue.clear();
    }

    pub fn is_mid_paste(&self, now: Instant) -> bool {
        let pastes = self.bare_pastes.as_ref();
        pastes.is_some_and(|pastes| pastes.is_mid_paste(now))
    }
}
