//! The conversation with a terminal: frames and queries out, keys and replies in.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::pacer::Pacer;
use super::{Relay, Tty, wait};
use crate::input::{Decoder, Event, Key, LONGEST_ROUND_TRIP, Reply, Sight};
use crate::screen::RestingPlace;

const STATUS_QUERY: &[u8] = b"\x1b[5n";
/// How long the last bytes may wait for a terminal that takes none.
const STALL: Duration = Duration::from_millis(500);
/// So many bytes may go without a query behind an Enter.
const MOST_UNQUERIED: usize = 4096;
const SLOWEST_FIRST_FRAME: Duration = Duration::from_secs(5);

/// Why the cursor's position was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Probe {
    Origin((u64, usize)),
    Size,
    Intrusion(RestingPlace),
}

pub(super) struct Link {
    pub tty: Tty,
    pub pacer: Pacer,
    pub decoder: Decoder,
    probes: VecDeque<Probe>,
    /// Answered probes, with the column and row.
    pub reports: Vec<(Probe, usize, usize)>,
    relay: Relay,
    /// ssh takes `~.` only right behind a line end, so no reply may come between the two.
    follows_enter: bool,
    opened: Instant,
    first_frame_acknowledged: Option<Instant>,
    /// What the last `read` got.
    pub arrived: Vec<u8>,
}

impl Link {
    pub fn new(tty: Tty, esc_delay: Duration) -> Self {
        let (pacer, decoder) = (Pacer::new(tty.line_rate()), Decoder::new(esc_delay));
        let (probes, reports, arrived) = (VecDeque::new(), Vec::new(), Vec::new());
        Self {
            tty,
            pacer,
            decoder,
            probes,
            reports,
            relay: Relay::detect(),
            follows_enter: false,
            opened: Instant::now(),
            first_frame_acknowledged: None,
            arrived,
        }
    }

    /// Queues `output` and empties it. A probe goes along only where a status query does, which is answered after it.
    pub fn send(&mut self, output: &mut Vec<u8>, probes: &[Probe], now: Instant) -> bool {
        if output.is_empty() && probes.is_empty() {
            return false;
        }
        let stays_silent =
            self.follows_enter && self.pacer.unqueried() + output.len() < MOST_UNQUERIED;
        let queries = self.pacer.send(
            output.len(),
            (!stays_silent).then_some(STATUS_QUERY.len()),
            now,
        );
        for probe in probes.iter().filter(|_| queries) {
            output.extend_from_slice(if matches!(probe, Probe::Size) {
                b"\x1b7\x1b[999;999H\x1b[6n\x1b8"
            } else {
                b"\x1b[6n"
            });
            self.probes.push_back(*probe);
        }
        output.extend_from_slice(if queries { STATUS_QUERY } else { b"" });
        self.tty.queue(output);
        output.clear();
        queries
    }

    pub fn read(&mut self, is_readable: bool) -> io::Result<()> {
        self.arrived.clear();
        if is_readable {
            self.tty.read(&mut self.arrived)
        } else {
            Ok(())
        }
    }

    /// Appends the keys that have arrived, and keeps the replies.
    pub fn decode(&mut self, events: &mut Vec<Event>, now: Instant) {
        self.decoder.feed(&self.arrived, now, events);
        self.decoder.expire(now, events);
        events.retain(|event| {
            match event {
                Event::Reply(Reply::Status) => self.pacer.acknowledge(now),
                Event::Reply(Reply::Cursor { row, col }) => {
                    self.reports.extend(
                        self.probes
                            .pop_front()
                            .map(|probe| (probe, usize::from(*col), usize::from(*row))),
                    );
                }
                _ => return true,
            }
            false
        });
        if let Some(last) = events.last() {
            self.follows_enter = self.relay.is_remote && last.key().is_some_and(Key::is_line_end);
        }
        if self.pacer.replies() >= 2 {
            self.first_frame_acknowledged.get_or_insert(now);
        }
    }

    /// Since when the first frame is on screen, as far as we can know.
    pub fn sight(&self, now: Instant) -> Sight {
        let assumed = self.opened + LONGEST_ROUND_TRIP;
        match (self.first_frame_acknowledged, self.pacer.replies()) {
            (Some(_), _) if self.relay.answers_queries() && self.relay.is_remote => {
                Sight::Since(assumed)
            }
            (Some(since), _) if self.relay.answers_queries() => Sight::Relayed(since),
            (Some(since), _) => Sight::Since(since),
            // A first reply that hasn't come yet may be on its way, and the first frame with it.
            (None, 0) if self.relay.is_remote => Sight::Since(assumed),
            (None, 0) => Sight::Since(self.pacer.line_free().unwrap_or(self.opened)),
            (None, _) if now < self.opened + SLOWEST_FIRST_FRAME => Sight::NotYet,
            (None, _) => Sight::Since(self.opened + SLOWEST_FIRST_FRAME),
        }
    }

    /// Sends the last bytes and reads the replies still due, for a bounded time. Keys in between go to `events`.
    pub fn drain(&mut self, output: &mut Vec<u8>, events: &mut Vec<Event>) -> io::Result<()> {
        self.tty.queue(output);
        output.clear();
        let stalled = Instant::now() + STALL;
        loop {
            self.tty.flush()?;
            let now = Instant::now();
            let unsent_until =
                Some(stalled).filter(|stalled| self.tty.has_unsent() && *stalled > now);
            let Some(until) = self.pacer.drain_until(now).max(unsent_until) else {
                break;
            };
            let [is_readable] = wait([self.tty.interest()], Some(until))?;
            self.read(is_readable)?;
            self.decode(events, Instant::now());
        }
        self.pacer.abandon();
        self.probes.clear();
        Ok(())
    }
}

/// How long the terminal takes to reply; `None` if it doesn't.
pub fn round_trip(tty: Tty) -> Option<Duration> {
    let mut link = Link::new(tty, Duration::ZERO);
    link.send(&mut b"\r".to_vec(), &[], Instant::now());
    link.drain(&mut Vec::new(), &mut Vec::new()).ok()?;
    link.pacer.round_trip()
}
