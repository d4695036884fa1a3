//! After the form's end: tells the terminal's last replies from the next program's keys, without reading either.
//!
//! A terminal's input can't be peeked at or put back. All that it tells is how many bytes wait, and replies have known
//! lengths. A key that passes for a reply is lost, and the next command is told so.

use std::time::{Duration, Instant};

use crate::driver::Straggler;

const STATUS_BYTES: usize = 4;
const FEWEST_CURSOR_BYTES: usize = 6;
const MOST_CURSOR_BYTES: usize = 10;
/// How long the next byte of a reply may take. USB adapters pass bytes on every 16 ms.
const LONGEST_GAP: Duration = Duration::from_millis(25);
const LOOK_INTERVAL: Duration = Duration::from_millis(1);

/// The replies that have yet to be read. A cursor's position always comes with a status behind it.
#[derive(Clone, Copy, Debug)]
pub struct DueReplies {
    pub statuses: usize,
    pub cursors: usize,
    /// Those from beyond a multiplexer, which come alone.
    pub from_afar: usize,
}

impl DueReplies {
    /// Whether some of them would come to so many bytes.
    fn may_be(self, bytes: usize) -> bool {
        (0..=self.from_afar).any(
            |count| match bytes.checked_sub(count * FEWEST_CURSOR_BYTES) {
                Some(0) => count > 0,
                Some(rest) => self.may_be_from_nearby(rest),
                None => false,
            },
        )
    }

    fn may_be_from_nearby(self, bytes: usize) -> bool {
        (1..=self.statuses).any(|statuses| {
            let Some(rest) = bytes.checked_sub(statuses * STATUS_BYTES) else {
                return false;
            };
            (0..=self.cursors).any(|cursors| {
                (cursors * FEWEST_CURSOR_BYTES..=cursors * MOST_CURSOR_BYTES).contains(&rest)
            })
        })
    }
}

/// Bytes that are no whole reply so far.
#[derive(Clone, Copy, Debug)]
struct Fragment {
    bytes: usize,
    since: Instant,
}

#[derive(Debug)]
pub struct Stragglers {
    /// Bytes a second, on a serial line.
    line_rate: Option<f64>,
    fragment: Option<Fragment>,
}

impl Stragglers {
    pub fn new(line_rate: Option<f64>) -> Self {
        Self {
            line_rate,
            fragment: None,
        }
    }

    pub fn judge(&mut self, waiting: usize, due: DueReplies, now: Instant) -> Straggler {
        let before = self.fragment.take();
        // Only a serial line cuts a reply into chunks. Elsewhere this is a whole reply behind a key.
        let has_leapt = self.line_rate.is_none()
            && before.is_some_and(|before| waiting >= before.bytes + STATUS_BYTES);
        if has_leapt {
            return Straggler::Keys;
        }
        if due.may_be(waiting) {
            return Straggler::Ours;
        }
        let since = match before {
            Some(before) if before.bytes == waiting => before.since,
            _ => now,
        };
        if now >= since + self.longest_gap() {
            return Straggler::Keys;
        }
        self.fragment = Some(Fragment {
            bytes: waiting,
            since,
        });
        Straggler::UnclearUntil(now + LOOK_INTERVAL)
    }

    fn longest_gap(&self) -> Duration {
        let byte_seconds = self.line_rate.map_or(0.0, f64::recip);
        LONGEST_GAP + Duration::from_secs_f64(byte_seconds)
    }
}
