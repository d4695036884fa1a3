//! Draws a held key within a budget of bytes, where frames are not acknowledged. It reads no clock.
//!
//! tmux, GNU screen and mosh answer queries themselves, and queue whatever the link behind them can't take.

use std::time::{Duration, Instant};

use crate::input::Key;

/// The longest pause within a hold. mosh sends keys in batches, up to 250 ms apart.
const LONGEST_PAUSE: Duration = Duration::from_millis(300);
/// So many of the same key make a hold, if they come faster than a finger taps.
const FEWEST_REPEATS: u32 = 5;
const SLOWEST_REPEAT: Duration = Duration::from_millis(85);
/// What is left over from this much time may be spent later, so that a new page needn't stop the pointer.
const SAVING_TIME: Duration = Duration::from_millis(400);
/// Every frame costs a packet, however small it is.
const FRAME_PRICE: usize = 24;

#[derive(Clone, Copy, Debug)]
struct KeyRun {
    key: Key,
    repeats: u32,
    /// When the repeats that are counted began.
    since: Instant,
    latest: Instant,
    /// When the frames that were sent for it are paid for.
    paid_at: Instant,
}

#[derive(Debug, Default)]
pub struct HeldKey {
    run: Option<KeyRun>,
}

fn earliest_saving(now: Instant) -> Instant {
    now.checked_sub(SAVING_TIME).unwrap_or(now)
}

impl HeldKey {
    pub fn press(&mut self, key: Key, now: Instant) {
        if let Some(run) = &mut self.run
            && run.key == key
            && now < run.latest + LONGEST_PAUSE
        {
            run.latest = now;
            run.repeats = run.repeats.saturating_add(1);
            let is_tapped = now > run.since + SLOWEST_REPEAT * FEWEST_REPEATS;
            if run.repeats > FEWEST_REPEATS || !is_tapped {
                return;
            }
        }
        self.run = Some(KeyRun {
            key,
            repeats: 1,
            since: now,
            latest: now,
            paid_at: earliest_saving(now),
        });
    }

    /// When the key will count as released, unless it repeats. `None` if none is held.
    pub fn ends_at(&self, now: Instant) -> Option<Instant> {
        let run = self.run.filter(|run| run.repeats >= FEWEST_REPEATS)?;
        Some(run.latest + LONGEST_PAUSE).filter(|end| *end > now)
    }

    /// `None` if a frame may go now.
    pub fn held_until(&self, now: Instant) -> Option<Instant> {
        let until = self.ends_at(now)?.min(self.run?.paid_at);
        (until > now).then_some(until)
    }

    /// `budget` is in bytes a second.
    pub fn spend(&mut self, bytes: usize, budget: f64, now: Instant) {
        if let Some(run) = &mut self.run
            && bytes > 0
        {
            let price = Duration::from_secs_f64((bytes + FRAME_PRICE) as f64 / budget);
            run.paid_at = run.paid_at.max(earliest_saving(now)) + price;
        }
    }
}
