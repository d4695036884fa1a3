//! Tells a paste without brackets from typing, by what comes behind a key and how fast.
//!
//! A key that could answer waits for a moment, to see whether it is the start or the middle of a paste.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::{Code, Event, Key, KeyUse, MACHINE_PACE, Receiver, Stroke, Typist, is_machine_pace};

/// This many letters in one go are a paste even without a line end. It also bounds the look ahead from each key.
const LONGEST_TYPING: usize = 256;
/// An Enter this soon after an arrow key is the person's, and need not wait.
const AFTER_ARROW: Duration = Duration::from_secs(1);

#[derive(Debug)]
struct Arrival {
    event: Event,
    at: Instant,
}

/// The text that the keys at the front of the queue would be, as a paste.
#[derive(Debug, Default)]
struct Run {
    text: String,
    keys: usize,
    /// The keys up to the last one that is neither a line end nor a tab.
    body_keys: usize,
    /// Whether a line end or a tab has text behind it.
    has_inner_break: bool,
}

enum Verdict {
    Key,
    /// So many keys are a paste, and any behind them stay keys.
    Text(usize),
    /// The whole run is a paste that may go on.
    OpenPaste,
    WaitUntil(Instant),
    Drop,
}

#[derive(Debug)]
pub struct Bursts {
    /// How long a line end at machine speed waits for more. With `None`, only what came in one read counts.
    settle: Option<Duration>,
    /// A program that drives an editor may send its lines and its Enter in one go.
    is_from_program: bool,
    queue: VecDeque<Arrival>,
    due: Option<Instant>,
    last_key: Option<Instant>,
    last_letter: Option<Instant>,
    last_arrow: Option<Instant>,
    /// When the last piece of a paste of several lines came. More of it may come after any stall.
    last_pasted: Option<Instant>,
}

fn as_pasted(event: &Event) -> Option<char> {
    let Event::Key(key) = event else { return None };
    if key.is_line_end() {
        Some('\n')
    } else if *key == Key::plain(Code::Tab) {
        Some('\t')
    } else {
        key.text()
    }
}

fn is_break(letter: char) -> bool {
    matches!(letter, '\n' | '\t')
}

impl Bursts {
    pub fn new(settle: Option<Duration>, typist: Typist) -> Self {
        Self {
            settle,
            is_from_program: typist == Typist::Program,
            queue: VecDeque::new(),
            due: None,
            last_key: None,
            last_letter: None,
            last_arrow: None,
            last_pasted: None,
        }
    }

    pub fn push(&mut self, event: Event, at: Instant) {
        self.queue.push_back(Arrival { event, at });
        self.due = Some(at);
    }

    pub fn clear(&mut self) {
        self.queue.clear();
    }

    /// When `next` will have something, if nothing more arrives.
    pub fn due(&self) -> Option<Instant> {
        if self.queue.is_empty() {
            None
        } else {
            self.due
        }
    }

    /// Whether more of a paste is likely to be on its way.
    pub fn is_mid_paste(&self, now: Instant) -> bool {
        match (self.last_pasted, self.settle) {
            (Some(last), Some(settle)) => now < last + settle,
            _ => false,
        }
    }

    pub fn next(&mut self, receiver: &impl Receiver, now: Instant) -> Option<Stroke> {
        loop {
            let at = self.queue.front()?.at;
            let text = match self.judge(receiver) {
                Verdict::WaitUntil(due) if now < due => {
                    self.due = Some(due);
                    return None;
                }
                Verdict::Key | Verdict::WaitUntil(_) => return self.take_key(),
                Verdict::Text(keys) => self.take_text(keys),
                Verdict::OpenPaste => self.take_open_paste(),
                Verdict::Drop => {
                    self.queue.pop_front();
                    self.last_key = Some(at);
                    continue;
                }
            };
            return Some(Stroke {
                event: Event::Paste(text),
                at,
                is_batched: true,
            });
        }
    }

    fn run(&self, most_keys: usize) -> Run {
        let mut run = Run::default();
        for letter in self
            .queue
            .iter()
            .map_while(|arrival| as_pasted(&arrival.event))
            .take(most_keys)
        {
            if !is_break(letter) {
                run.has_inner_break |= run.body_keys < run.keys;
                run.body_keys = run.keys + 1;
            }
            run.keys += 1;
            run.text.push(letter);
        }
        run
    }

    fn judge(&self, receiver: &impl Receiver) -> Verdict {
        let first = &self.queue[0];
        let Event::Key(key) = first.event else {
            return Verdict::Key;
        };
        let follows_closely = self
            .last_key
            .is_some_and(|last| is_machine_pace(last, first.at));
        if as_pasted(&first.event).is_none() {
            // Pasted logs hold control characters.
            let is_in_paste = follows_closely && self.is_mid_paste(first.at) && !key.is_interrupt();
            return if is_in_paste {
                Verdict::Drop
            } else {
                Verdict::Key
            };
        }
        let run = self.run(LONGEST_TYPING);
        if self.last_pasted.is_some() && self.settle.is_some() {
            let is_line_end_of_paste = run.body_keys == 0 && self.is_mid_paste(first.at);
            if follows_closely || run.keys > 1 || is_line_end_of_paste {
                return Verdict::OpenPaste;
            }
        }
        let key_use = receiver.key_use(key);
        let is_typing = matches!(key_use, KeyUse::Typed | KeyUse::StartsTyping);
        if run.body_keys > 0 && key.is_line_end() && !is_typing && self.follows_arrow(first.at) {
            return Verdict::Key;
        }
        if run.has_inner_break && self.is_from_program && key_use == KeyUse::Typed {
            return Verdict::Text(self.run(usize::MAX).body_keys);
        }
        if run.has_inner_break && (is_typing || self.settle.is_some()) {
            return Verdict::OpenPaste;
        }
        if run.body_keys == LONGEST_TYPING && is_typing {
            return Verdict::Text(LONGEST_TYPING);
        }
        match self.settle {
            Some(settle) => self.judge_by_pace(&run, key_use, settle, receiver),
            None => Verdict::Key,
        }
    }

    /// For a run of one line, perhaps with line ends behind it.
    fn judge_by_pace(
        &self,
        run: &Run,
        key_use: KeyUse,
        settle: Duration,
        receiver: &impl Receiver,
    ) -> Verdict {
        let at = self.queue[0].at;
        let starts_typing =
            |letter: char| receiver.key_use(Key::plain(Code::Char(letter))) == KeyUse::StartsTyping;
        let is_indented_text = run.text.starts_with(' ')
            && key_use == KeyUse::Shortcut
            && run.text.contains(starts_typing);
        if is_indented_text || (key_use == KeyUse::Picks && run.body_keys > 1) {
            return Verdict::Text(run.body_keys);
        }
        let is_closed_by_another_key = run.keys < self.queue.len();
        let follows_letter = self
            .last_letter
            .is_some_and(|last| is_machine_pace(last, at));
        let wait = if is_closed_by_another_key {
            return Verdict::Key;
        } else if key_use == KeyUse::Picks {
            if run.keys > 1 { settle } else { MACHINE_PACE }
        } else if run.body_keys > 0 {
            return Verdict::Key;
        } else if follows_letter {
            settle
        } else if run.text.starts_with('\n') && !self.follows_arrow(at) {
            MACHINE_PACE
        } else {
            return Verdict::Key;
        };
        Verdict::WaitUntil(at + wait)
    }

    fn follows_arrow(&self, at: Instant) -> bool {
        self.last_arrow
            .is_some_and(|arrow| at < arrow + AFTER_ARROW)
    }

    fn take_key(&mut self) -> Option<Stroke> {
        let Arrival { event, at } = self.queue.pop_front()?;
        if let Some(key) = event.key() {
            self.last_key = Some(at);
            self.last_arrow = key.is_arrow().then_some(at);
            if key.text().is_some() {
                self.last_letter = Some(at);
            } else {
                self.last_pasted = None;
            }
        }
        let is_batched = self.queue.front().is_some_and(|next| next.at == at);
        Some(Stroke {
            event,
            at,
            is_batched,
        })
    }

    fn take_text(&mut self, keys: usize) -> String {
        self.last_key = Some(self.queue[keys - 1].at);
        self.last_letter = self.last_key;
        self.last_arrow = None;
        self.queue
            .drain(..keys)
            .filter_map(|arrival| as_pasted(&arrival.event))
            .collect()
    }

    fn take_open_paste(&mut self) -> String {
        let keys = self.run(usize::MAX).keys;
        self.last_pasted = Some(self.queue[keys - 1].at);
        self.take_text(keys)
    }
}
