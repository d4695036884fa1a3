//! The conversation with a terminal: frames and queries out, keys and replies in.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::far_link::FarLink;
use super::pacer::{Pacer, Speed};
use super::stragglers::{DueReplies, Stragglers};
use crate::driver::Straggler;
use crate::input::{
    Backlog, Decoder, Event, Handover, Key, KeysLeft, LONGEST_ROUND_TRIP, Leftovers, OwedReplies,
    Reply, Sight,
};
use crate::render::{Allowance, Bearing, RestingPlace, SpareCell};
use crate::terminal::{Relay, TerminalInfo};
use crate::trace;

const STATUS_QUERY: &[u8] = b"\x1b[5n";
const CURSOR_QUERY: &str = "\x1b[6n";
/// Saves the cursor, sends it as far as it goes, asks where that is, and brings it back.
const SIZE_QUERY: &str = "\x1b7\x1b[999;999H\x1b[6n\x1b8";
/// So many bytes may go without a query, where a reply would be in the way.
const MOST_UNQUERIED: usize = 4096;
const SLOWEST_FIRST_FRAME: Duration = Duration::from_secs(5);
/// A local terminal that has not replied by then is taken to be fast and silent.
const LOCAL_SILENCE: Duration = Duration::from_millis(400);
/// Writes this far apart travel in separate SSH packets. Nothing of a packet arrives before its end.
const PACKET_GAP: Duration = Duration::from_millis(3);
/// A terminal on this machine says sooner than this where its cursor is.
const ROOM_WAIT: Duration = Duration::from_millis(25);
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
    /// How many rows there are under it, before anything is drawn.
    Room,
    Intrusion(RestingPlace),
    /// Whether a console still shows the frame.
    Console(RestingPlace),
    /// How wide an ambiguous letter is.
    Width(SpareCell),
}

impl Probe {
    fn query(self) -> Cow<'static, str> {
        match self {
            Self::Size => SIZE_QUERY.into(),
            Self::Width(cell) => cell.visit(&format!("○{CURSOR_QUERY}")).into(),
            Self::Origin(_) | Self::Room | Self::Intrusion(_) | Self::Console(_) => {
                CURSOR_QUERY.into()
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CursorReport {
    pub probe: Probe,
    pub col: usize,
    pub row: usize,
}

impl CursorReport {
    pub fn note_in_trace(self) {
        if !trace::may_show_detail() {
            return;
        }
        // Where the cursor rests, its column is the length of a text.
        let (to, col) = match self.probe {
            Probe::Origin(_) => ("origin", None),
            Probe::Room => ("room", None),
            Probe::Intrusion(_) => ("intrusion", None),
            Probe::Console(_) => ("console", None),
            Probe::Size => ("size", Some(self.col)),
            Probe::Width(cell) => ("width", self.col.checked_sub(cell.col)),
        };
        trace::note!("reply", to = to, row = self.row, col = col);
    }
}

/// Replies to the queries of the command before this one.
#[derive(Clone, Copy, Debug)]
struct Inherited {
    count: usize,
    due_until: Instant,
}

#[derive(Debug)]
pub struct Link {
    pacer: Pacer,
    pub far: FarLink,
    decoder: Decoder,
    /// Those that have not been answered, oldest first.
    probes: VecDeque<Probe>,
    relay: Relay,
    /// ssh takes `~.` only right behind a line end, so no reply may come between the two.
    follows_enter: bool,
    /// Keys are being left unread, and a reply would stand behind them.
    pub is_deaf: bool,
    /// Nothing will ever be read, so nothing is asked.
    pub is_one_way: bool,
    /// Until they have come we ask nothing, since no reply says whose it is.
    inherited: Option<Inherited>,
    opened: Instant,
    is_first_piece: bool,
    has_had_keys: bool,
    first_frame_acknowledged: Option<Instant>,
    /// Set once the form has ended.
    leftovers: Option<Leftovers>,
    stragglers: Stragglers,
}

impl Link {
    pub fn new(info: &TerminalInfo, esc_delay: Duration, now: Instant) -> Self {
        Self {
            pacer: Pacer::new(info.line_rate),
            far: FarLink::new(),
            decoder: Decoder::new(esc_delay).reading(info.capabilities.charset),
            probes: VecDeque::new(),
            relay: info.relay,
            follows_enter: false,
            is_deaf: false,
            is_one_way: false,
            inherited: None,
            opened: now,
            is_first_piece: true,
            has_had_keys: false,
            first_frame_acknowledged: None,
            leftovers: None,
            stragglers: Stragglers::new(info.line_rate),
        }
    }

    pub fn expect_backlog(&mut self, backlog: &Backlog, now: Instant) {
        self.decoder.expect_backlog(backlog);
        if let Some(Handover { replies, .. }) = backlog.handover
            && replies.count > 0
        {
            self.inherited = Some(Inherited {
                count: replies.count,
                due_until: now + replies.patience,
            });
        }
    }

    pub fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    fn would_reply_be_in_the_way(&self) -> bool {
        self.is_deaf || self.is_one_way || self.inherited.is_some()
    }

    pub fn has_replied(&self) -> bool {
        self.pacer.replies() > 0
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
    /// Returns when the first frame may follow. With `wants_room`, a terminal that is near is asked for that too.
    pub fn greet(&mut self, wants_room: bool, output: &mut Vec<u8>, now: Instant) -> Instant {
        self.is_first_piece = true;
        let stays_silent =
            self.would_reply_be_in_the_way() || (self.follows_enter && self.pacer.replies() > 0);
        let is_far = self.relay.is_remote && !self.relay.answers_queries();
        let mut wait = if is_far { PACKET_GAP } else { Duration::ZERO };
        if !stays_silent && self.pacer.send(0, Some(STATUS_QUERY.len()), now) {
            if wants_room && !is_far && !self.is_slow() {
                output.extend_from_slice(Probe::Room.query().as_bytes());
                self.probes.push_back(Probe::Room);
                wait = ROOM_WAIT;
            }
            output.extend_from_slice(STATUS_QUERY);
        }
        now + wait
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
        let stays_silent = (self.follows_enter || self.would_reply_be_in_the_way())
            && self.pacer.unqueried() + frame.len() < MOST_UNQUERIED;
        let query_bytes = if stays_silent || self.is_one_way {
            None
        } else {
            Some(STATUS_QUERY.len())
        };
        let is_queried = self.pacer.send(frame.len(), query_bytes, now);
        output.append(frame);
        if is_queried {
            // Another program may have read them.
            self.inherited = None;
            for probe in probes {
                output.extend_from_slice(probe.query().as_bytes());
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
                if self.far.take_reply(row, col, now) {
                    continue;
                }
                let report = |probe| CursorReport {
                    probe,
                    col: col.into(),
                    row: row.into(),
                };
                reports.extend(self.probes.pop_front().map(report));
            } else if let Some(inherited) = self.inherited {
                let count = inherited.count - 1;
                self.inherited = (count > 0).then_some(Inherited { count, ..inherited });
            } else {
                self.pacer.acknowledge(now);
                self.pacer.note_reply_in_trace();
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

    /// Once the backlog has been read, an Esc at its end is taken as a key of it.
    pub fn complete_backlog(&mut self, events: &mut Vec<Event>) {
        if self.decoder.backlog() == 0 {
            self.decoder.flush(events);
        }
    }

    /// Since when the first frame is on screen, as far as we can know.
    pub fn sight(&self, now: Instant) -> Sight {
        if self.decoder.backlog() > 0 {
            return Sight::BeforeOpening;
        }
        let assumed = self.opened + LONGEST_ROUND_TRIP;
        match (self.first_frame_acknowledged, self.pacer.replies()) {
            (Some(_), _) if self.relay.answers_queries() && self.relay.is_remote => {
                Sight::Since(assumed)
            }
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
        let from_afar = self.far.due_until();
        self.replies_due_until(now).max(rest).max(from_afar)
    }

    fn replies_due_until(&self, now: Instant) -> Option<Instant> {
        let inherited = self.inherited.map(|inherited| inherited.due_until);
        self.pacer.drain_until(now).max(inherited)
    }

    fn due_replies(&self) -> DueReplies {
        let inherited = self.inherited.map_or(0, |inherited| inherited.count);
        DueReplies {
            statuses: self.pacer.unanswered() + inherited,
            cursors: self.probes.len() + usize::from(inherited > 0),
            from_afar: self.far.due_replies(),
        }
    }

    pub fn judge_straggler(&mut self, waiting: usize, now: Instant) -> Straggler {
        let is_mid_paste = self
            .leftovers
            .is_some_and(|leftovers| leftovers.is_in_bare_paste());
        if is_mid_paste || self.decoder.is_cut_off() {
            return Straggler::Ours;
        }
        self.stragglers.judge(waiting, self.due_replies(), now)
    }

    pub fn handover(&self, keys: KeysLeft, now: Instant) -> Handover {
        let due_until = self.replies_due_until(now).unwrap_or(now);
        Handover {
            keys,
            line_ends: self.decoder.line_ends(),
            replies: OwedReplies {
                count: self.due_replies().statuses,
                patience: due_until.saturating_duration_since(now),
            },
            age: Duration::ZERO,
        }
    }

    /// Another program has had the terminal, and got any replies that were still due.
    pub fn forget_queries(&mut self) {
        self.pacer.abandon();
        self.far.forget_queries();
        self.inherited = None;
        self.probes.clear();
    }
}
