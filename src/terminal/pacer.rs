//! Decides when a frame may go out, so that stale ones never queue up on a slow link. It reads no clock.
//!
//! A write that succeeds says nothing, since sshd buffers megabytes. So each frame ends with a status query, whose
//! reply acknowledges it. The replies give the round trip and the rate, and about their product is kept in flight.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Queueing that is tolerated, so that jitter doesn't hold frames back.
const SLACK: Duration = Duration::from_millis(40);
/// A reply this much overdue is taken for lost.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long a terminal that has never replied might still do so.
const FIRST_REPLY: Duration = Duration::from_millis(1000);
const LONGEST_DRAIN: Duration = Duration::from_secs(8);
/// Bytes a second below which the lean look is worth it.
const SLOW_RATE: f64 = 2500.0;
/// Until the terminal has replied, it is asked only before and after the first frame.
const OPENING_QUERIES: usize = 2;

#[derive(Clone, Copy, Debug)]
struct Flight {
    bytes: usize,
    sent: Instant,
}

#[derive(Debug, Default)]
pub struct Pacer {
    /// Bytes a second, on a serial line.
    line_rate: Option<f64>,
    line_free: Option<Instant>,
    flights: VecDeque<Flight>,
    /// Bytes sent since the last query.
    unqueried: usize,
    /// Replies that were given up on, and may yet come.
    written_off: usize,
    replies: usize,
    last_reply: Option<Instant>,
    round_trip: Option<Duration>,
    /// Bytes, and the seconds that the link spent on them; older ones count for less.
    served: (f64, f64),
    slow_samples: usize,
    was_fast: bool,
}

impl Pacer {
    pub fn new(line_rate: Option<f64>) -> Self {
        Self {
            line_rate,
            ..Self::default()
        }
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    pub fn replies(&self) -> usize {
        self.replies
    }

    pub fn unqueried(&self) -> usize {
        self.unqueried
    }

    fn rate(&self) -> Option<f64> {
        (self.served.0 > 0.0)
            .then(|| self.served.0 / self.served.1.max(1e-6))
            .or(self.line_rate)
    }

    pub fn is_slow(&self) -> bool {
        self.line_rate.is_some()
            || (!self.was_fast
                && self.slow_samples >= 3
                && self.rate().is_some_and(|rate| rate < SLOW_RATE))
    }

    fn in_flight(&self) -> usize {
        self.flights.iter().map(|flight| flight.bytes).sum()
    }

    /// Until its rate is known, the link is taken to be slow.
    fn time_for(&self, bytes: usize) -> Duration {
        Duration::from_secs_f64((bytes as f64 / self.rate().unwrap_or(960.0)).min(60.0))
    }

    /// When the terminal should have been sent all that was written, by its line speed.
    pub fn line_free(&self) -> Option<Instant> {
        self.line_free
    }

    /// `None` if a frame may go now; else when one may at the latest, should no reply come first.
    pub fn held_until(&self, now: Instant) -> Option<Instant> {
        let Some(round_trip) = self.round_trip else {
            return self.line_free.filter(|free| *free > now);
        };
        let oldest = self.flights.front()?;
        let expected = oldest.sent + round_trip + self.time_for(oldest.bytes);
        let has_room = self.rate().is_some()
            && self.time_for(self.in_flight() + self.unqueried) <= round_trip + SLACK;
        let is_on_time = now <= expected + round_trip / 2 + 2 * SLACK;
        let given_up = expected.max(self.last_reply.unwrap_or(expected))
            + self.time_for(self.in_flight())
            + PATIENCE;
        (!(has_room && is_on_time) && now < given_up).then_some(given_up)
    }

    /// Counts bytes that go out. Returns whether they are to be followed by a query, which is counted too.
    /// Without `query_bytes`, the caller wants none.
    pub fn send(&mut self, bytes: usize, query_bytes: Option<usize>, now: Instant) -> bool {
        let is_overdue =
            |oldest: &Flight| now > oldest.sent + PATIENCE && self.held_until(now).is_none();
        if self.replies > 0
            && self.flights.front().is_some_and(is_overdue)
            && self.last_reply.is_some_and(|last| now > last + PATIENCE)
        {
            self.written_off += self.flights.len();
            self.flights.clear();
        }
        let queries =
            query_bytes.is_some() && (self.replies > 0 || self.flights.len() < OPENING_QUERIES);
        let bytes = bytes + if queries { query_bytes.unwrap_or(0) } else { 0 };
        self.line_free = self.line_rate.map(|rate| {
            self.line_free.map_or(now, |free| free.max(now))
                + Duration::from_secs_f64(bytes as f64 / rate)
        });
        self.unqueried += bytes;
        if queries {
            self.flights.push_back(Flight {
                bytes: std::mem::take(&mut self.unqueried),
                sent: now,
            });
        }
        queries
    }

    pub fn acknowledge(&mut self, now: Instant) {
        let Some(flight) = self.flights.pop_front() else {
            return self.written_off = self.written_off.saturating_sub(1);
        };
        self.replies += 1;
        let previous = self.last_reply.replace(now);
        // After a write-off, a reply may belong to an older frame, and then says nothing of this one.
        if self.written_off > 0 {
            return;
        }
        let taken = now - flight.sent;
        let Some(round_trip) = self
            .round_trip
            .replace(self.round_trip.map_or(taken, |least| least.min(taken)))
        else {
            return;
        };
        let started = (flight.sent + round_trip).max(previous.unwrap_or(flight.sent));
        let (bytes, seconds) = (
            flight.bytes as f64,
            now.saturating_duration_since(started).as_secs_f64(),
        );
        self.served = (
            self.served.0 * 0.875 + bytes,
            self.served.1 * 0.875 + seconds,
        );
        self.slow_samples = if bytes < SLOW_RATE * seconds {
            self.slow_samples + 1
        } else {
            self.slow_samples.saturating_sub(1)
        };
        // Frames that shared one SSH packet are acknowledged together, however slowly that packet travelled.
        let came_together = previous.is_some_and(|previous| now < previous + SLACK / 8);
        self.was_fast |= bytes >= 300.0
            && bytes
                > 2.0
                    * SLOW_RATE
                    * if came_together {
                        taken.as_secs_f64()
                    } else {
                        seconds
                    };
    }

    /// How long to wait for the replies that are still due, so that they don't reach the shell as typing.
    pub fn drain_until(&self, now: Instant) -> Option<Instant> {
        let Some(newest) = self.flights.back() else {
            return self
                .last_reply
                .filter(|_| self.written_off > 0)
                .map(|last| last + 5 * SLACK)
                .filter(|until| *until > now);
        };
        let until = match self.round_trip {
            Some(round_trip) => {
                let since = self
                    .last_reply
                    .map_or(newest.sent, |last| last.max(newest.sent));
                since
                    + 2 * (round_trip + self.time_for(self.in_flight())).min(LONGEST_DRAIN / 2)
                    + FIRST_REPLY
            }
            None => {
                self.line_free
                    .map_or(newest.sent, |free| free.max(newest.sent))
                    + FIRST_REPLY
            }
        };
        (until > now).then_some(until)
    }

    /// Forgets the replies that are due, when another program gets the terminal.
    pub fn abandon(&mut self) {
        if self.replies > 0 {
            self.flights.clear();
        }
        self.written_off = 0;
    }
}
