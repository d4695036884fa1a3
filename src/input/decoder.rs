//! Bytes to events, however the bytes are split. The caller brings the time.

use std::time::{Duration, Instant};

use super::bracketed::{BracketedPaste, PASTE_START};
use super::event::{Event, Mouse, Warning};
use super::handover::{Backlog, LineEnds};
use super::key::{Code, Key, Mods};
use super::sequence::{ESC, Scanned, scan};
use crate::text::{Charset, CharsetReader};

/// How long the rest of a sequence may take, while what has come could also be typing.
const LATE_TAIL: Duration = Duration::from_secs(1);
/// How long it may take once it can't be typing. Only a line that loses bytes ever waits this out.
const LOST_TAIL: Duration = Duration::from_secs(10);
/// After this much silence in a paste, its text so far is shown. It stays a paste.
const STALLED_PASTE: Duration = Duration::from_secs(1);
/// A longer reply is swallowed without being kept.
const LONGEST_REPLY: usize = 4096;
/// A longer paste is read in bulk, at the risk of reading the next program's keys with its end.
const LONGEST_CAREFUL_PASTE: usize = 4096;

/// Bytes that were given out as Esc or as an Alt key, and may yet prove to be the start of a sequence.
#[derive(Debug)]
struct Head {
    bytes: Vec<u8>,
    given_at: Instant,
}

#[derive(Debug)]
pub struct Decoder {
    esc_delay: Duration,
    /// The host never splits a key, so two Esc bytes are two keys.
    has_whole_keys: bool,
    /// `None` for UTF-8.
    charset: Option<CharsetReader>,
    /// The bytes of a key or a sequence that is not complete yet.
    held: Vec<u8>,
    fed_at: Option<Instant>,
    paste: Option<BracketedPaste>,
    /// Kept for as long as nothing but replies has followed it.
    head: Option<Head>,
    /// How many bytes at the front of `held` are a head that has been put back.
    rejoined: usize,
    /// The last bytes that were used up. A paste's start is known by them even if it came too slowly to be a sequence.
    recent: [u8; PASTE_START.len()],
    /// Some terminals send Enter as CR LF or CR NUL, and the second byte is no key.
    line_ends: LineEnds,
    /// How many of the bytes to come were waiting when the terminal was opened.
    backlog: usize,
    /// A click waits for its release, which would reach the next program if the press had ended the form.
    pressed: Option<Mouse>,
}

impl Decoder {
    pub fn new(esc_delay: Duration) -> Self {
        Self {
            esc_delay,
            has_whole_keys: false,
            charset: None,
            held: Vec::new(),
            fed_at: None,
            paste: None,
            head: None,
            rejoined: 0,
            recent: [0; PASTE_START.len()],
            line_ends: LineEnds::default(),
            backlog: 0,
            pressed: None,
        }
    }

    /// For a terminal that sends this character set in place of UTF-8.
    pub fn reading(self, charset: Option<Charset>) -> Self {
        Self {
            charset: charset.map(Charset::reader),
            ..self
        }
    }

    /// For a host that delivers whole keys, and calls `flush` after each `feed`.
    pub fn for_whole_keys() -> Self {
        Self {
            has_whole_keys: true,
            ..Self::new(Duration::ZERO)
        }
    }

    /// Comes before the first `feed`.
    pub fn expect_backlog(&mut self, backlog: &Backlog) {
        self.backlog = backlog.bytes;
        if let Some(handover) = backlog.handover {
            self.line_ends = handover.line_ends;
        }
    }

    /// How many bytes of the backlog have yet to be fed.
    pub fn backlog(&self) -> usize {
        self.backlog
    }

    pub fn line_ends(&self) -> LineEnds {
        self.line_ends
    }

    /// How many bytes to feed next. Without `looks_ahead` they don't go beyond a key, which might be the form's last.
    pub fn bytes_wanted(&self, looks_ahead: bool) -> usize {
        let wanted = if looks_ahead {
            usize::MAX
        } else {
            self.bytes_to_next_key()
        };
        if self.backlog > 0 {
            wanted.min(self.backlog)
        } else {
            wanted
        }
    }

    fn bytes_to_next_key(&self) -> usize {
        match &self.paste {
            Some(paste) if paste.len() > LONGEST_CAREFUL_PASTE => usize::MAX,
            // An arrow key has two more, and whatever has only one is an Alt key, which ends nothing.
            None if self.held == [ESC] => 2,
            _ => 1,
        }
    }

    /// Whether the input so far ends within a key, a reply or a paste.
    pub fn is_cut_off(&self) -> bool {
        self.paste.is_some() || !self.held.is_empty()
    }

    pub fn feed(&mut self, bytes: &[u8], now: Instant, events: &mut Vec<Event>) {
        if bytes.is_empty() {
            return;
        }
        self.fed_at = Some(now);
        match &mut self.charset {
            Some(charset) => self.held.extend_from_slice(charset.read(bytes).as_bytes()),
            None => self.held.extend_from_slice(bytes),
        }
        self.decode(now, events);
        self.backlog = self.backlog.saturating_sub(bytes.len());
    }

    /// When `expire` is due, if no more bytes come.
    pub fn deadline(&self) -> Option<Instant> {
        let fed_at = self.fed_at?;
        if let Some(paste) = &self.paste {
            return (!paste.is_stalled()).then_some(fed_at + STALLED_PASTE);
        }
        let wait = match self.held.as_slice() {
            [] => return None,
            held if self.rejoined > 0 && could_be_typed(held) => LATE_TAIL,
            [ESC] | [ESC, ESC | b']' | b'P' | b'_'] => self.esc_delay,
            [ESC, b'[' | b']' | b'P' | b'_', _, ..] => LOST_TAIL,
            _ => LATE_TAIL,
        };
        Some(fed_at + wait)
    }

    pub fn is_in_paste(&self) -> bool {
        self.paste.is_some()
    }

    /// While a paste or a sequence is cut off: until when its rest is worth keeping from the next program.
    pub fn rest_due(&self) -> Option<Instant> {
        let is_cut_off = self.paste.is_some() || self.held.len() > 1;
        is_cut_off.then_some(self.fed_at? + STALLED_PASTE)
    }

    pub fn expire(&mut self, now: Instant, events: &mut Vec<Event>) {
        if self.deadline().is_none_or(|due| now < due) {
            return;
        }
        let is_head = matches!(
            self.held.as_slice(),
            [ESC] | [ESC, b'[' | b']' | b'P' | b'_']
        );
        if is_head && self.paste.is_none() && self.rejoined == 0 {
            self.head = Some(Head {
                bytes: self.held.clone(),
                given_at: now,
            });
        }
        self.flush(events);
    }

    /// Takes what is held as complete. A paste alone goes on, since the rest of it must not become keys.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        if let Some(paste) = &mut self.paste {
            events.extend(paste.stall().map(Event::Paste));
            events.push(Event::Warning(Warning::PasteStalled));
            return;
        }
        let held = std::mem::take(&mut self.held);
        let rejoined = std::mem::take(&mut self.rejoined);
        if let Some(now) = self.fed_at
            && rejoined > 0
            && could_be_typed(&held)
        {
            self.held.extend_from_slice(&held[rejoined..]);
            self.decode(now, events);
            return;
        }
        self.remember(&held);
        let esc = Event::Key(Key::plain(Code::Esc));
        match held.as_slice() {
            [ESC] => events.push(esc),
            [ESC, ESC] => events.extend([esc.clone(), esc]),
            [ESC, letter @ 0x20..0x7f] => events.push(Event::Key(Key::new(
                Code::Char(char::from(*letter)),
                Mods::ALT,
            ))),
            [] | [ESC, ..] => {}
            _ => events.push(Event::Key(Key::plain(Code::Char(
                char::REPLACEMENT_CHARACTER,
            )))),
        }
    }

    fn decode(&mut self, now: Instant, events: &mut Vec<Event>) {
        let mut held = std::mem::take(&mut self.held);
        let mut at = 0;
        while at < held.len() {
            let used = if self.paste.is_some() {
                self.paste_step(&held[at..], events)
            } else {
                self.rejoin_head(&mut held, at, now);
                self.key_step(&held[at..], now, events)
            };
            let Some(used) = used else { break };
            at += used;
        }
        held.drain(..at);
        if held.len() > LONGEST_REPLY {
            // Its start says what it is, and its last byte may be half of its end.
            held.drain(LONGEST_REPLY / 2..held.len() - 1);
        }
        self.held = held;
    }

    /// Puts the head back in front of the bytes at `at`, if they may be the rest of it.
    fn rejoin_head(&mut self, held: &mut Vec<u8>, at: usize, now: Instant) {
        let Some(head) = &self.head else { return };
        let tail = &held[at..];
        let is_timely = now < head.given_at + LATE_TAIL;
        let joins = match (head.bytes.as_slice(), tail) {
            (_, [ESC, ..]) => false,
            ([ESC], [b'[' | b'O' | b']' | b'P' | b'_', ..]) if is_timely => true,
            // Keys are never this late, and replies may be.
            ([ESC], [b'[' | b']' | b'P' | b'_', b'0'..=b'?' | b'G', ..]) => true,
            ([ESC], _) => false,
            ([ESC, b'['], _) => is_timely || matches!(tail[0], b'0'..=b'?'),
            _ => true,
        };
        if joins {
            self.rejoined = head.bytes.len();
            held.splice(at..at, head.bytes.iter().copied());
            self.head = None;
        }
    }

    /// Returns how many bytes were used; `None` while the first token is incomplete.
    fn key_step(&mut self, bytes: &[u8], now: Instant, events: &mut Vec<Event>) -> Option<usize> {
        if std::mem::take(&mut self.line_ends.is_mid_pair) && matches!(bytes[0], b'\n' | 0) {
            self.line_ends.are_pairs |= bytes[0] == b'\n';
            return Some(1);
        }
        if self.backlog > 0 && matches!(bytes[0], b'\r' | b'\n') {
            // Between two commands the terminal turns CR into LF, so CR LF here may well be two Enters.
            self.line_ends.is_mid_pair = self.line_ends.are_pairs;
            self.head = None;
            events.push(Event::Key(Key::plain(Code::Enter)));
            return Some(1);
        }
        let (token, length) = if self.has_whole_keys && bytes.starts_with(&[ESC, ESC]) {
            (Scanned::Event(Event::Key(Key::plain(Code::Esc))), 1)
        } else {
            scan(bytes)?
        };
        let bytes = &bytes[..length];
        let rejoined = std::mem::take(&mut self.rejoined);
        if rejoined > 0 && !is_sequence(&token, bytes) {
            // The head was a key after all, and what follows it is typing.
            return Some(rejoined);
        }
        // A head of one byte was given out as the Esc key, which now has to be taken back.
        if rejoined == 1 {
            events.push(Event::Unescape);
        }
        if !matches!(token, Scanned::Event(Event::Reply(_))) {
            self.head = (bytes == [ESC]).then(|| Head {
                bytes: vec![ESC],
                given_at: now,
            });
            self.remember(bytes);
        }
        self.line_ends.is_mid_pair = bytes.ends_with(b"\r");
        let starts_paste = token == Scanned::PasteStart || self.recent == PASTE_START;
        match token {
            Scanned::Event(event) => events.push(event),
            Scanned::Press(click) => self.pressed = Some(click),
            Scanned::Release { row } => {
                let click = self.pressed.take().filter(|click| click.row == row);
                events.extend(click.map(Event::Mouse));
            }
            Scanned::PasteStart | Scanned::Ignored => {}
        }
        if starts_paste {
            self.paste = Some(BracketedPaste::default());
            self.recent.fill(0);
        }
        Some(length)
    }

    fn paste_step(&mut self, bytes: &[u8], events: &mut Vec<Event>) -> Option<usize> {
        let paste = self.paste.as_mut()?;
        if paste.is_ended_by_key(bytes) {
            self.paste = None;
            return Some(0);
        }
        let used = paste.take(bytes, events)?;
        if let Some(text) = paste.whole_text() {
            events.push(Event::Paste(text));
            self.paste = None;
        }
        Some(used)
    }

    fn remember(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.recent.copy_within(1.., 0);
            self.recent[PASTE_START.len() - 1] = *byte;
        }
    }
}

/// Whether the start of a sequence is short enough to be Esc and a key or two.
fn could_be_typed(bytes: &[u8]) -> bool {
    match bytes {
        [ESC, b'[', _, ..] => false,
        _ => bytes.len() <= 3,
    }
}

/// Whether a head and its late tail came from the terminal, and not from a person who typed on after Esc.
fn is_sequence(token: &Scanned, bytes: &[u8]) -> bool {
    match (token, bytes) {
        (Scanned::Event(Event::Key(key)), [ESC, b'O', ..]) => {
            key.is_arrow() || matches!(key.code, Code::Home | Code::End)
        }
        (Scanned::Ignored, [ESC, b'[', b'0'..=b'?', ..]) => true,
        (Scanned::Ignored, [ESC, b'[' | b'O', ..]) => false,
        (Scanned::Event(_), [ESC, b']' | b'P' | b'_']) => false,
        _ => true,
    }
}
