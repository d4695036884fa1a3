//! The conversation with a terminal: frames and queries out, keys and replies in.

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use super::pacer::Pacer;
use super::{Tty, wait};
use crate::config::variable;
use crate::input::{Decoder, Event, Reply};

const STATUS_QUERY: &[u8] = b"\x1b[5n";
/// How long the last bytes may wait for a terminal that takes none.
const STALL: Duration = Duration::from_millis(500);
/// Over SSH, a first reply that hasn't come yet may be on its way, and the first frame with it.
const LONGEST_ROUND_TRIP: Duration = Duration::from_millis(700);
const SLOWEST_FIRST_FRAME: Duration = Duration::from_secs(5);

/// Why the cursor's position was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Probe {
    Origin((u64, usize)),
    Size,
}

pub(super) struct Link {
    pub tty: Tty,
    pub pacer: Pacer,
    pub decoder: Decoder,
    probes: VecDeque<Probe>,
    /// Answered probes, with the column and row.
    pub reports: Vec<(Probe, usize, usize)>,
    opened: Instant,
    first_frame_acknowledged: Option<Instant>,
    /// What the last `read` got.
    pub arrived: Vec<u8>,
}

impl Link {
    pub fn new(tty: Tty, esc_delay: Duration) -> Self {
        let (pacer, decoder) = (Pacer::new(tty.line_rate()), Decoder::new(esc_delay));
        let (probes, reports, arrived) = (VecDeque::new(), Vec::new(), Vec::new());
        Self { tty, pacer, decoder, probes, reports, opened: Instant::now(), first_frame_acknowledged: None, arrived }
    }

    /// Queues `output` and empties it. A probe goes along only where a status query does, which is answered after it.
    pub fn send(&mut self, output: &mut Vec<u8>, probes: &[Probe], now: Instant) -> bool {
        if output.is_empty() && probes.is_empty() {
            return false;
        }
        let queries = self.pacer.send(output.len(), STATUS_QUERY.len(), now);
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
        if is_readable { self.tty.read(&mut self.arrived) } else { Ok(()) }
    }

    /// Appends the keys that have arrived, and keeps the replies.
    pub fn decode(&mut self, events: &mut Vec<Event>, now: Instant) {
        self.decoder.feed(&self.arrived, now, events);
        self.decoder.expire(now, events);
        events.retain(|event| {
            match event {
                Event::Reply(Reply::Status) => self.pacer.acknowledge(now),
                Event::Reply(Reply::Cursor { row, col }) => {
                    self.reports
                        .extend(self.probes.pop_front().map(|probe| (probe, usize::from(*col), usize::from(*row))));
                }
                _ => return true,
            }
            false
        });
        if self.pacer.replies() >= 2 {
            self.first_frame_acknowledged.get_or_insert(now);
        }
    }

    /// Since when the first frame is on screen, as far as we can know.
    pub fn on_screen(&self, now: Instant) -> Option<Instant> {
        self.first_frame_acknowledged.or_else(|| match self.pacer.replies() {
            0 if variable("SSH_CONNECTION").is_some() => Some(self.opened + LONGEST_ROUND_TRIP),
            0 => Some(self.pacer.line_free().unwrap_or(self.opened)),
            _ => Some(self.opened + SLOWEST_FIRST_FRAME).filter(|assumed| *assumed <= now),
        })
    }

    /// Sends the last bytes and reads the replies still due, for a bounded time. Keys in between go to `events`.
    pub fn drain(&mut self, output: &mut Vec<u8>, events: &mut Vec<Event>) -> io::Result<()> {
        self.tty.queue(output);
        output.clear();
        let stalled = Instant::now() + STALL;
        loop {
            self.tty.flush()?;
            let now = Instant::now();
            let unsent_until = Some(stalled).filter(|stalled| self.tty.has_unsent() && *stalled > now);
            let Some(until) = self.pacer.drain_until(now).max(unsent_until) else { break };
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
