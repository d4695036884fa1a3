//! What the link behind a multiplexer can carry. It reads no clock.
//!
//! tmux answers queries itself, so two are written past it, to its client's terminal, with padding between them. The time
//! between their replies gives the rate. That is done while a key is held, since tmux gives the replies to the pane that
//! has the keyboard.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::driver::Request;
use crate::terminal::Attachment;
use crate::trace;

/// Asks for the cursor's position in the first row and eighth column. tmux passes the reply on whole, as it is also the
/// code of Ctrl+Alt+Shift+F3. Should another pane get it, that key does nothing.
const QUERY: &str = "\x1b7\x1b[1;8H\x1b[6n\x1b8";
const PADDING_BYTES: usize = 480;
/// The padding follows the first query by this, so that they travel in separate packets.
const GAP: Duration = Duration::from_millis(20);
/// Frames wait this long for the first measurement, so that a fast link never shows the thrifty look.
const PAUSE: Duration = Duration::from_millis(800);
const PATIENCE: Duration = Duration::from_secs(4);
/// By then, the person may have attached from elsewhere.
const SHELF_LIFE: Duration = Duration::from_secs(60);
/// The rest of a link is left for what tmux and ssh add.
const OUR_SHARE: f64 = 0.6;
/// Bytes a second: half of 9600 bit/s.
const SLOW_BUDGET: f64 = 480.0;
/// Enough for each step of an ordinary key repeat, in the thrifty look.
const ASSUMED_BUDGET: f64 = 2400.0;
/// Enough for them in the full look.
const FULL_BUDGET: f64 = 4500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Capacity {
    Unchecked,
    BeingMeasured {
        since: Instant,
    },
    /// There is no way to tell.
    Hidden,
    BytesPerSecond(f64),
    Ample,
}

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Resting {
        since: Option<Instant>,
    },
    ToLocate,
    Locating,
    /// It waits for the key's next repeat.
    Located(PathBuf),
    ToAsk(PathBuf),
    Asked {
        terminal: PathBuf,
        at: Instant,
    },
    Padded {
        at: Instant,
    },
}

#[derive(Debug)]
pub struct FarLink {
    capacity: Capacity,
    step: Step,
    first_reply: Option<Instant>,
}

/// Changes of colour, which show nothing. They are random, so that they compress no better than a frame.
fn padding() -> String {
    let mut padding = String::from("\x1b7");
    while padding.len() < PADDING_BYTES {
        padding.push_str(&format!("\x1b[{}m", fastrand::u8(30..=37)));
    }
    padding + "\x1b8"
}

impl FarLink {
    pub fn new() -> Self {
        Self {
            capacity: Capacity::Unchecked,
            step: Step::Resting { since: None },
            first_reply: None,
        }
    }

    /// Bytes a second for the frames of a held key. `None` if they need no limit.
    /// `is_said_slow` is the person's word, by the lean look.
    pub fn budget(&self, is_said_slow: bool) -> Option<f64> {
        match self.capacity {
            Capacity::Unchecked | Capacity::Ample => None,
            Capacity::BeingMeasured { .. } => Some(SLOW_BUDGET),
            Capacity::Hidden if is_said_slow => Some(SLOW_BUDGET),
            Capacity::Hidden => Some(ASSUMED_BUDGET),
            Capacity::BytesPerSecond(rate) => Some(rate * OUR_SHARE),
        }
    }

    /// Until when the frames of a held key wait for the measurement.
    pub fn pauses_until(&self, now: Instant) -> Option<Instant> {
        let Capacity::BeingMeasured { since } = self.capacity else {
            return None;
        };
        Some(since + PAUSE).filter(|until| *until > now)
    }

    pub fn calls_for_thrift(&self, now: Instant) -> bool {
        let is_tight = self
            .budget(false)
            .is_some_and(|budget| budget < FULL_BUDGET);
        is_tight && self.pauses_until(now).is_none()
    }

    /// A key that is held has repeated.
    pub fn note_repeat(&mut self, now: Instant) {
        match &self.step {
            Step::Resting { since } if since.is_none_or(|since| now > since + SHELF_LIFE) => {
                self.step = Step::ToLocate;
            }
            Step::Located(terminal) => self.step = Step::ToAsk(terminal.clone()),
            _ => {}
        }
    }

    /// The keyboard may be in another pane by the next hold.
    pub fn note_release(&mut self) {
        if matches!(self.step, Step::Located(_)) {
            self.step = Step::Resting { since: None };
        }
    }

    pub fn locate(&mut self, attachment: Attachment, now: Instant) {
        match attachment {
            Attachment::Local => self.conclude(Capacity::Ample, now),
            Attachment::Remote(None) => self.conclude(Capacity::Hidden, now),
            Attachment::Remote(Some(terminal)) => self.step = Step::Located(terminal),
        }
    }

    fn conclude(&mut self, capacity: Capacity, now: Instant) {
        self.capacity = capacity;
        self.step = Step::Resting { since: Some(now) };
        self.first_reply = None;
        if trace::may_show_detail() {
            let budget = self.budget(false).map(|budget| budget as usize);
            trace::note!("far_link", budget = budget);
        }
    }

    pub fn next_request(&mut self, now: Instant) -> Option<Request> {
        match &self.step {
            Step::ToLocate => {
                self.step = Step::Locating;
                Some(Request::CheckLogin)
            }
            Step::ToAsk(terminal) => {
                let terminal = terminal.clone();
                if self.capacity == Capacity::Unchecked {
                    self.capacity = Capacity::BeingMeasured { since: now };
                }
                self.step = Step::Asked {
                    terminal: terminal.clone(),
                    at: now,
                };
                let text = QUERY.to_owned();
                Some(Request::WriteBeyond { terminal, text })
            }
            Step::Asked { terminal, at } if now >= *at + GAP => {
                let terminal = terminal.clone();
                self.step = Step::Padded { at: now };
                let text = padding() + QUERY;
                Some(Request::WriteBeyond { terminal, text })
            }
            Step::Padded { at } if now >= *at + PATIENCE => {
                self.conclude(Capacity::Hidden, now);
                None
            }
            _ => None,
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        match self.step {
            Step::Asked { at, .. } => Some(at + GAP),
            Step::Padded { at } => Some(at + PATIENCE),
            _ => None,
        }
    }

    pub fn due_replies(&self) -> usize {
        let asked = match self.step {
            Step::Asked { .. } => 1,
            Step::Padded { .. } => 2,
            _ => return 0,
        };
        asked - usize::from(self.first_reply.is_some())
    }

    /// How long those may take.
    pub fn due_until(&self) -> Option<Instant> {
        match self.step {
            Step::Asked { at, .. } | Step::Padded { at } if self.due_replies() > 0 => {
                Some(at + PATIENCE)
            }
            _ => None,
        }
    }

    /// Returns whether this report of the cursor's position was one of ours.
    pub fn take_reply(&mut self, row: u16, col: u16, now: Instant) -> bool {
        if (row, col) != (0, 7) || self.due_replies() == 0 {
            return false;
        }
        match (self.first_reply, &self.step) {
            (Some(first), Step::Padded { at }) => self.conclude(measure(*at, first, now), now),
            _ => self.first_reply = Some(now),
        }
        true
    }

    /// Another program has had the terminal, and got any replies that were still due.
    pub fn forget_queries(&mut self) {
        *self = Self::new();
    }
}

fn measure(padded: Instant, first_reply: Instant, second_reply: Instant) -> Capacity {
    let between = second_reply - first_reply;
    let since_padded = second_reply - padded;
    // Replies that come together may have shared a packet, however slowly that travelled.
    let taken = if between < GAP / 4 {
        since_padded
    } else {
        between.min(since_padded)
    };
    if taken < 2 * GAP {
        Capacity::Ample
    } else {
        Capacity::BytesPerSecond(PADDING_BYTES as f64 / taken.as_secs_f64())
    }
}
