//! The conversation with a terminal: frames and queries out, keys and replies in.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::pacer::{Pacer, Speed};
use crate::input::{Decoder, Event, Key, LONGEST_ROUND_TRIP, Leftovers, Reply, Sight};
use crate::screen::{Allowance, Bearing, RestingPlace};
use crate::terminal::{Relay, TerminalInfo};

const STATUS_QUERY: &[u8] = b"\x1b[5n";
const CURSOR_QUERY: &[u8] = b"\x1b[6n";
/// Saves the cursor, sends it as far as it goes, asks where that is, and brings it back.
const SIZE_QUERY: &[u8] = b"\x1b7\x1b[999;999H\x1b[6n\x1b8";
/// So many bytes may go without a query behind an Enter.
const MOST_UNQUERIED: usize = 4096;
const SLOWEST_FIRST_FRAME: Duration = Duration::from_secs(5);
/// A local terminal that has not replied by then is taken to be fast and silent.
const LOCAL_SILENCE: Duration = Duration::from_millis(400);
/// Writes this far apart travel in separate SSH packets. Nothing of a packet arrives before its end.
const PACKET_GAP: Duration = Duration::from_millis(3);
/// How long a piece may take the link, and so how long the next key may have to wait.
const PIECE_TIME: Duration = Duration::from_millis(110);
/// The question and its options get longer, because every cut costs bytes.
const ESSENTIALS_TIME: Duration = Duration::from_millis(400);
/// The reply to the first piece says that the question is in sight, so it holds all of that. A small frame goes whole.
const FIRST_PIECE: Allowance = Allowance {
    essentials: usize::MAX,
    extras: Some(600),
};

/// Why the cursor's position was asked for.
#[derive(Clone, Copy, Debug)]
pub enum Probe {
    Origin(Bearing),
    Size,
    Intrusion(RestingPlace),
}

#[derive(Clone, Copy, Debug)]
pub struct CursorReport {
    pub probe: Probe,
    pub col: usize,
    pub row: usize,
}

#[derive(Debug)]
pub struct Link {
    pacer: Pacer,
    decoder: Decoder,
    /// Those that have not been answered, oldest first.
    probes: VecDeque<Probe>,
    relay: Relay,
    /// ssh takes `~.` only right behind a line end, so no reply may come between the two.
    follows_enter: bool,
    opened: Instant,
    is_first_piece: bool,
    has_had_keys: bool,
    first_frame_acknowledged: Option<Instant>,
    /// Set once the form has ended.
    leftovers: Option<Leftovers>,
}

impl Link {
    pub fn new(info: &TerminalInfo, esc_delay: Duration, now: Instant) -> Self {
        Self {
            pacer: Pacer::new(info.line_rate),
            decoder: Decoder::new(esc_delay),
            probes: VecDeque::new(),
            relay: info.relay,
            follows_enter: false,
            opened: now,
            is_first_piece: true,
            has_had_keys: false,
            first_frame_acknowledged: None,
            leftovers: None,
        }
    }

    pub fn is_slow(&self) -> bool {
        self.pacer.is_slow()
    }

    /// `None` if a frame may go now.
    pub fn held_until(&self, now: Instant) -> Option<Instant> {
        // Until somebody types, a frame is no more pressing than a piece.
        if self.pacer.speed() == Speed::Unmeasured && !self.has_had_keys {
            return self.piece_held_until(now);
        }
        self.pacer.held_until(now)
    }

    /// When a terminal that never replies stops being spared.
    fn silence_ends(&self) -> Option<Instant> {
        let is_silent = self.pacer.speed() == Speed::Unmeasured && self.pacer.replies() == 0;
        let patience = if self.relay.is_remote {
            2 * LONGEST_ROUND_TRIP
        } else {
            LOCAL_SILENCE
        };
        is_silent.then(|| self.opened + patience)
    }

    /// What the next piece may hold. `None` where frames go whole.
    pub fn allowance(&self, now: Instant) -> Option<Allowance> {
        let essentials = match self.pacer.speed() {
            Speed::Fast => return None,
            _ if self.is_first_piece => return Some(FIRST_PIECE),
            Speed::Unmeasured if self.silence_ends().is_some_and(|end| end <= now) => return None,
            Speed::Unmeasured => usize::MAX,
            Speed::Slow => self.pacer.bytes_in(ESSENTIALS_TIME),
        };
        Some(Allowance {
            essentials,
            extras: Some(self.pacer.bytes_in(PIECE_TIME)),
        })
    }

    /// `None` if the next piece of a frame may go now.
    pub fn piece_held_until(&self, now: Instant) -> Option<Instant> {
        if self.pacer.speed() != Speed::Unmeasured {
            return self.held_until(now).max(self.pacer.busy_until(now));
        }
        let busy_until = self.pacer.busy_until(now)?;
        let until = self
            .silence_ends()
            .map_or(busy_until, |end| end.min(busy_until));
        (until > now).then_some(until)
    }

    /// Asks a first question, with nothing ahead of it. Its reply gives the bare round trip.
    /// Returns when the first frame may follow.
    pub fn greet(&mut self, output: &mut Vec<u8>, now: Instant) -> Instant {
        self.is_first_piece = true;
        let stays_silent = self.follows_enter && self.pacer.replies() > 0;
        if !stays_silent && self.pacer.send(0, Some(STATUS_QUERY.len()), now) {
            output.extend_from_slice(STATUS_QUERY);
        }
        if self.relay.is_remote && !self.relay.answers_queries() {
            now + PACKET_GAP
        } else {
            now
        }
    }

    /// Moves `frame` to `output`. Returns whether a status query went behind it.
    /// Probes go along only with such a query, which is answered after them.
    pub fn send(
        &mut self,
        frame: &mut Vec<u8>,
        probes: &[Probe],
        output: &mut Vec<u8>,
        now: Instant,
    ) -> bool {
        if frame.is_empty() && probes.is_empty() {
            return false;
        }
        self.is_first_piece = false;
        let stays_silent =
            self.follows_enter && self.pacer.unqueried() + frame.len() < MOST_UNQUERIED;
        let query_bytes = if stays_silent {
            None
        } else {
            Some(STATUS_QUERY.len())
        };
        let is_queried = self.pacer.send(frame.len(), query_bytes, now);
        output.append(frame);
        if is_queried {
            for probe in probes {
                output.extend_from_slice(if matches!(probe, Probe::Size) {
                    SIZE_QUERY
                } else {
                    CURSOR_QUERY
                });
                self.probes.push_back(*probe);
            }
            output.extend_from_slice(STATUS_QUERY);
        }
        is_queried
    }

    /// Appends the keys in `bytes` to `events`, and returns the answers to probes.
    pub fn receive(
        &mut self,
        bytes: &[u8],
        events: &mut Vec<Event>,
        now: Instant,
    ) -> Vec<CursorReport> {
        self.decoder.feed(bytes, now, events);
        self.decoder.expire(now, events);
        let mut reports = Vec::new();
        for reply in events.extract_if(.., |event| matches!(event, Event::Reply(_))) {
            if let Event::Reply(Reply::Cursor { row, col }) = reply {
                let report = |probe| CursorReport {
                    probe,
                    col: col.into(),
                    row: row.into(),
                };
                reports.extend(self.probes.pop_front().map(report));
            } else {
                self.pacer.acknowledge(now);
            }
        }
        if let Some(last) = events.last() {
            self.has_had_keys = true;
            self.follows_enter = self.relay.is_remote && last.key().is_some_and(Key::is_line_end);
        }
        if let Some(leftovers) = &mut self.leftovers {
            leftovers.note_input(now);
        }
        // The first reply is to the greeting, and the second to the piece with the question.
        if self.pacer.replies() >= 2 {
            self.first_frame_acknowledged.get_or_insert(now);
        }
        reports
    }

    /// When `receive` has to be called even if no bytes come.
    pub fn decoder_due(&self) -> Option<Instant> {
        self.decoder.deadline()
    }

    /// Whether the input so far ends in the middle of a bracketed paste.
    pub fn is_in_paste(&self) -> bool {
        self.decoder.is_in_paste()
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

    /// The form has ended, so the rest of a paste is now to be waited for too.
    pub fn await_rest(&mut self, is_mid_paste: bool, now: Instant) {
        self.leftovers = Some(Leftovers::new(is_mid_paste, now));
    }

    pub fn input_due_until(&self, now: Instant) -> Option<Instant> {
        let rest = self
            .leftovers
            .and_then(|leftovers| leftovers.due_until(&self.decoder));
        self.pacer.drain_until(now).max(rest)
    }

    /// Another program has had the terminal, and got any replies that were still due.
    pub fn forget_queries(&mut self) {
        self.pacer.abandon();
        self.probes.clear();
    }
}
