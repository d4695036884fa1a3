//! Stands between the decoder and whatever asks, and lets only deliberate keys through as keys.

use std::time::{Duration, Instant};

use super::bursts::Bursts;
use super::early::{EarlyKeys, Sight};
use super::{Event, KeyUse, Receiver, Stroke, Typist};

/// An event passes `early`, which stops keys meant for another program, and then `bursts`, which finds pastes.
#[derive(Debug)]
pub struct Gate {
    early: EarlyKeys,
    bursts: Bursts,
    is_pace_telling: bool,
    /// Empty between calls, and kept only for its allocation.
    admitted: Vec<Event>,
}

impl Gate {
    /// A `type_ahead` of zero turns off all that goes by the time.
    pub fn new(type_ahead: Duration, typist: Typist) -> Self {
        let is_pace_telling = !type_ahead.is_zero() && typist != Typist::Program;
        Self {
            early: EarlyKeys::new(type_ahead, typist),
            bursts: Bursts::new(is_pace_telling.then_some(type_ahead), typist),
            is_pace_telling,
            admitted: Vec::new(),
        }
    }

    /// Whether the time between two keys says what the person meant.
    pub fn is_pace_telling(&self) -> bool {
        self.is_pace_telling
    }

    pub fn push(&mut self, event: Event, sight: Sight, receiver: &impl Receiver, now: Instant) {
        self.early.admit(
            event,
            sight,
            receiver.shows_early_text(),
            now,
            &mut self.admitted,
        );
        for event in self.admitted.drain(..) {
            self.bursts.push(event, now);
        }
    }

    /// Whether an event that the host acts on by itself would have been let through.
    #[cfg(feature = "hosts")]
    pub fn admits(&mut self, event: &Event, sight: Sight, now: Instant) -> bool {
        self.early
            .admit(event.clone(), sight, false, now, &mut self.admitted);
        let mut is_admitted = false;
        for admitted in self.admitted.drain(..) {
            if admitted == *event {
                is_admitted = true;
            } else {
                self.bursts.push(admitted, now);
            }
        }
        is_admitted
    }

    /// The next thing to act on. Call it again at `due`.
    pub fn next(&mut self, receiver: &impl Receiver, now: Instant) -> Option<Stroke> {
        let stroke = self.bursts.next(receiver, now)?;
        // Whoever picks an option has seen the dialog, so no later key is early.
        if let Some(key) = stroke.event.key()
            && receiver.key_use(key) == KeyUse::Picks
        {
            self.early.open();
        }
        Some(stroke)
    }

    pub fn due(&self) -> Option<Instant> {
        self.bursts.due()
    }

    /// Forgets the keys that have not been acted on.
    pub fn clear(&mut self) {
        self.bursts.clear();
    }

    pub fn is_mid_paste(&self, now: Instant) -> bool {
        self.bursts.is_mid_paste(now)
    }
}
