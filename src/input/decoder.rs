//! Bytes to events, however the bytes are split. The caller brings the time.

use std::time::{Duration, Instant};

use super::sequence::{ESC, Token, scan};
use super::{Code, Event, Key, Mods};

/// How long the rest of a sequence may take to arrive.
const LATE_TAIL: Duration = Duration::from_millis(1000);
/// A paste whose end never comes is delivered after this much silence.
const STALLED_PASTE: Duration = Duration::from_secs(3);
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Debug)]
pub struct Decoder {
    esc_delay: Duration,
    held: Vec<u8>,
    fed_at: Option<Instant>,
    /// While in a paste: how much of `held` is known to be text.
    paste: Option<usize>,
    /// When a lone Esc was last given out, as long as nothing but replies has followed it.
    escaped_at: Option<Instant>,
    /// `held` starts with that Esc again, to see whether it was the head of a sequence.
    rejoining: bool,
    after_cr: bool,
}

impl Decoder {
    pub fn new(esc_delay: Duration) -> Self {
        Self {
            esc_delay,
            held: Vec::new(),
            fed_at: None,
            paste: None,
            escaped_at: None,
            rejoining: false,
            after_cr: false,
        }
    }

    pub fn feed(&mut self, bytes: &[u8], now: Instant, events: &mut Vec<Event>) {
        if bytes.is_empty() {
            return;
        }
        self.escaped_at.take_if(|at| now >= *at + LATE_TAIL);
        self.fed_at = Some(now);
        self.held.extend_from_slice(bytes);
        self.decode(events);
    }

    /// When `expire` is due, if no more bytes come.
    pub fn deadline(&self) -> Option<Instant> {
        let wait = match self.held.as_slice() {
            _ if self.paste.is_some() => STALLED_PASTE,
            [] => return None,
            [ESC] | [ESC, b']' | b'P' | b'_'] => self.esc_delay,
            _ => LATE_TAIL,
        };
        Some(self.fed_at? + wait)
    }

    pub fn expire(&mut self, now: Instant, events: &mut Vec<Event>) {
        if self.deadline().is_some_and(|due| due <= now) {
            let lone_esc = self.held == [ESC] && self.paste.is_none();
            self.flush(events);
            self.escaped_at = lone_esc.then_some(now);
        }
    }

    /// Takes what is held as complete. For hosts that deliver whole keys.
    pub fn flush(&mut self, events: &mut Vec<Event>) {
        let held = std::mem::take(&mut self.held);
        if self.paste.take().is_some() {
            events.push(Event::Paste(String::from_utf8_lossy(&held).into_owned()));
        } else if std::mem::take(&mut self.rejoining) {
            self.held.extend_from_slice(&held[1..]);
            self.decode(events);
        } else {
            events.extend(match held.as_slice() {
                [ESC] => Some(Event::Key(Key::plain(Code::Esc))),
                [ESC, letter @ 0x20..0x7f] => Some(Event::Key(Key::new(Code::Char(char::from(*letter)), Mods::ALT))),
                [] | [ESC, ..] => None,
                _ => Some(Event::Key(Key::plain(Code::Char('\u{fffd}')))),
            });
        }
    }

    fn decode(&mut self, events: &mut Vec<Event>) {
        let mut at = 0;
        while at < self.held.len() {
            let step = if self.paste.is_some() { self.paste_step(at, events) } else { self.key_step(at, events) };
            let Some(length) = step else { break };
            at += length;
        }
        self.held.drain(..at);
    }

    fn key_step(&mut self, at: usize, events: &mut Vec<Event>) -> Option<usize> {
        if matches!(self.held[at], b'[' | b'O') && self.escaped_at.take().is_some() {
            self.rejoining = true;
            self.held.insert(at, ESC);
        }
        let rest = &self.held[at..];
        if std::mem::take(&mut self.after_cr) && matches!(rest[0], b'\n' | 0) {
            return Some(1);
        }
        let (token, length) = scan(rest)?;
        if !matches!(token, Token::Event(Event::Reply(_))) {
            self.escaped_at = self.fed_at.filter(|_| rest[..length] == [ESC]);
        }
        if std::mem::take(&mut self.rejoining) {
            let is_text = matches!(&token, Token::Event(Event::Key(key)) if rest[1] == b'O' && !key.is_arrow() && !matches!(key.code, Code::Home | Code::End));
            if is_text || (token == Token::Ignored && rest.get(2) != Some(&b'?')) {
                // It was a real Esc, and what follows is typing.
                return Some(1);
            }
            events.push(Event::Unescape);
        }
        self.after_cr = rest[length - 1] == b'\r';
        match token {
            Token::Event(event) => events.push(event),
            Token::PasteStart => self.paste = Some(0),
            Token::Ignored => {}
        }
        Some(length)
    }

    fn paste_step(&mut self, at: usize, events: &mut Vec<Event>) -> Option<usize> {
        let (rest, searched) = (&self.held[at..], self.paste?);
        let Some(end) = memchr::memmem::find(&rest[searched..], PASTE_END).map(|found| searched + found) else {
            self.paste = Some(rest.len().saturating_sub(PASTE_END.len()));
            return None;
        };
        events.push(Event::Paste(String::from_utf8_lossy(&rest[..end]).into_owned()));
        self.paste = None;
        Some(end + PASTE_END.len())
    }
}
