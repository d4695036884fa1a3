//! One dialog being asked: events and time in, frames and requests out.

use std::time::{Duration, Instant};

use super::highlighter::Highlighter;
use super::paths::PathFinder;
use super::saver::Saver;
use super::{Ask, Mailbox, Message, Transcript};
use crate::dialog::{Dialog, Effect, Features};
use crate::form::{Response, Via};
use crate::input::{Event, Gate, Sight};
use crate::screen::{Grid, Size};
use crate::view::{Look, Space, View, record_lines};

/// Progress that nobody pressed a key for is drawn no more often than this.
const BACKGROUND_PACE: Duration = Duration::from_millis(50);

/// What only the host can do.
#[derive(Debug)]
pub enum Request {
    Finish(Box<Response>),
    /// Report back with `Dialog::edited`.
    EditOutside(String),
    /// The settings have changed.
    Restyle,
    Repaint,
    Suspend,
}

#[derive(Debug)]
pub struct Session {
    pub dialog: Dialog,
    pub mailbox: Mailbox,
    /// Whether code is worth highlighting here.
    pub has_colour: bool,
    gate: Gate,
    view: View,
    grid: Grid,
    space: Space,
    transcript: Option<Transcript>,
    highlighter: Highlighter,
    path_finder: PathFinder,
    /// The grid and the measures are behind the dialog.
    is_stale: bool,
    /// When the host should next show a frame.
    frame_due: Option<Instant>,
    shown_at: Instant,
    requests: Vec<Request>,
    via: Via,
    saver: Option<Saver>,
}

impl Session {
    pub fn new(ask: Ask, look: Look, space: Space, now: Instant) -> Self {
        let deadline = ask.deadline(now);
        let gate = ask.gate();
        let mut dialog = Dialog::new(
            ask.form,
            ask.config,
            Features {
                transcript: ask.transcript.is_some(),
                ..ask.features
            },
        );
        (dialog.deadline, dialog.banner) = (deadline, ask.banner);
        dialog.is_pace_telling = gate.is_pace_telling();
        if ask.streaming {
            dialog.append_options(&crate::form::Options::default(), true);
        }
        if let Some((_, notice)) = ask
            .drafts
            .map(|(drafts, notice)| {
                (
                    dialog.restore(drafts.sheet().clone(), drafts.position()),
                    notice,
                )
            })
            .filter(|restored| restored.0)
        {
            dialog.say(notice, "");
        }
        Self {
            dialog,
            mailbox: ask.mailbox,
            has_colour: true,
            gate,
            view: View::new(look),
            grid: Grid::default(),
            space,
            transcript: ask.transcript,
            highlighter: Highlighter::default(),
            path_finder: PathFinder::default(),
            is_stale: true,
            frame_due: Some(now),
            shown_at: now,
            requests: Vec::new(),
            via: ask.via,
            saver: ask.keeper.map(Saver::new),
        }
    }

    /// Asks for a new frame, after the dialog or the screen has been changed from outside.
    pub fn refresh(&mut self, now: Instant) {
        self.is_stale = true;
        self.frame_due = Some(self.frame_due.map_or(now, |due| due.min(now)));
    }

    pub fn resize(&mut self, space: Space, now: Instant) {
        self.space = space;
        self.refresh(now);
    }

    pub fn space(&self) -> Space {
        self.space
    }

    pub fn go_lean(&mut self, now: Instant) {
        if !std::mem::replace(&mut self.view.look.lean, true) {
            self.refresh(now);
        }
    }

    /// Takes events that arrived together. `apply` acts on them.
    pub fn receive(&mut self, events: impl IntoIterator<Item = Event>, sight: Sight, now: Instant) {
        for event in events {
            self.dialog.deadline.key_pressed(now);
            self.gate.push(event, sight, &self.dialog, now);
        }
    }

    /// Whether a key that the host acts on by itself counts. If not, the dialog says why.
    pub fn admits(&mut self, event: &Event, sight: Sight, now: Instant) -> bool {
        self.gate.admits(event, sight, now)
    }

    pub fn is_mid_paste(&self, now: Instant) -> bool {
        self.gate.is_mid_paste(now)
    }

    /// Acts on the events that have been received, until one needs the host.
    pub fn apply(&mut self, now: Instant) {
        while self.requests.is_empty() {
            let Some(stroke) = self.gate.next(&self.dialog, now) else {
                break;
            };
            // A key acts on the screen as it would be now, whether or not that frame was sent.
            let is_text = self.dialog.is_typing()
                && stroke.event.key().is_some_and(|key| key.text().is_some());
            if !is_text {
                self.draw(now);
            }
            self.dialog.handle(&stroke);
            self.refresh(now);
            self.carry_out_effects();
            if let Some(saver) = &mut self.saver {
                saver.key_pressed(now);
            }
        }
    }

    /// Takes what other threads have sent. Call it when the mailbox is readable.
    pub fn collect_mail(&mut self) {
        for message in self.mailbox.take() {
            match message {
                Message::Painted {
                    document,
                    block,
                    first,
                    lines,
                } => self.view.documents.paint(document, block, first, lines),
                Message::Paths { query, paths } => self.dialog.offer_paths(&query, paths),
                Message::Options { more, is_last } => self.dialog.append_options(&more, !is_last),
                Message::Ended(response) => self.requests.push(Request::Finish(response)),
                Message::Touched { away } => self.dialog.deadline.touched(away, Instant::now()),
                Message::Warning(warning) => self.dialog.say("notice.warning", warning),
                Message::Banner(banner) => self.dialog.banner = Some(banner),
            }
            self.refresh(
                self.shown_at
                    + if self.dialog.is_streaming() {
                        BACKGROUND_PACE
                    } else {
                        Duration::ZERO
                    },
            );
        }
    }

    /// Does what the time calls for.
    pub fn tick(&mut self, now: Instant) {
        self.saver
            .iter_mut()
            .for_each(|saver| saver.tick(&self.dialog, now));
        self.dialog.check_deadline(now);
    }

    /// Does a slice of long work. It is for the turns in which no frame goes out.
    pub fn work(&mut self) {
        self.dialog.work();
        self.refresh(
            self.shown_at
                + if self.dialog.has_work() {
                    BACKGROUND_PACE
                } else {
                    Duration::ZERO
                },
        );
    }

    /// When `tick` is next due, if no event comes first. Frames are not counted: see `frame_due`.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        [
            self.dialog.has_work().then_some(now),
            self.gate.due(),
            self.dialog.deadline.fires_at(),
            self.saver.as_ref().and_then(Saver::due),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    pub fn frame_due(&self) -> Option<Instant> {
        self.frame_due
    }

    pub fn wants_frame(&self, now: Instant) -> bool {
        self.frame_due.is_some_and(|due| due <= now)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        self.carry_out_effects();
        std::mem::take(&mut self.requests)
    }

    fn carry_out_effects(&mut self) {
        for effect in self.dialog.take_effects() {
            match effect {
                Effect::Finish(response) => self.requests.push(Request::Finish(response)),
                Effect::EditOutside(text) => self.requests.push(Request::EditOutside(text)),
                Effect::Repaint => self.requests.push(Request::Repaint),
                Effect::Suspend => self.requests.push(Request::Suspend),
                Effect::Complete(query) => {
                    self.path_finder.request(query, || self.mailbox.sender());
                }
                Effect::Page(action) => self
                    .transcript
                    .iter_mut()
                    .for_each(|transcript| transcript.scroll(action)),
                Effect::Change(toggle) => match self.dialog.config.change(toggle) {
                    Ok(()) => self.requests.push(Request::Restyle),
                    Err(problem) => self.dialog.say("notice.save_failed", problem),
                },
            }
        }
    }

    fn draw(&mut self, now: Instant) {
        if std::mem::take(&mut self.is_stale) {
            let above_footer = Size {
                rows: self.space.size.rows.max(2) - 1,
                ..self.space.size
            };
            let transcript = self
                .transcript
                .as_mut()
                .filter(|_| self.dialog.is_collapsed());
            let page =
                transcript.map(|transcript| transcript.page(above_footer, self.view.look.glyphs));
            let measures =
                self.view
                    .draw(&self.dialog, self.space, page.as_ref(), now, &mut self.grid);
            self.dialog.set_measures(measures);
        }
    }

    /// The frame to show now.
    pub fn frame(&mut self, now: Instant) -> &Grid {
        let countdown = self.dialog.deadline.countdown(now, self.view.look.lean);
        // The grid may hold an older countdown.
        self.is_stale = true;
        self.draw(now);
        (self.shown_at, self.frame_due) = (
            now,
            countdown
                .map(|(_, changes)| changes)
                .filter(|changes| *changes > now),
        );
        &self.grid
    }

    /// Starts what can wait until a frame is out.
    pub fn after_frame(&mut self) {
        let jobs = self.view.documents.take_jobs();
        if self.has_colour && !self.view.look.lean {
            self.highlighter.request(jobs, || self.mailbox.sender());
        }
    }

    /// The person goes off to their editor or shell, or comes back. The deadline waits for them.
    pub fn set_away(&mut self, away: bool, now: Instant) {
        self.dialog.deadline.key_pressed(now);
        if let Some(saver) = &mut self.saver {
            saver.save(&self.dialog);
            saver.keeper.touch(away);
        }
    }

    /// Ends the form. What comes back is another end, if one came first.
    pub fn conclude(&mut self, response: Response) -> Response {
        self.saver
            .iter_mut()
            .filter(|_| !response.outcome.has_answers())
            .for_each(|saver| saver.save(&self.dialog));
        super::conclude(
            response,
            self.via,
            self.saver.as_ref().map(|saver| &*saver.keeper),
        )
    }

    /// What stays on screen once the dialog has gone.
    pub fn record(&mut self, response: &Response) -> &Grid {
        let (size, is_kept) = (
            self.space.size,
            self.saver
                .as_ref()
                .is_some_and(|saver| saver.keeper.is_resumable()),
        );
        let lines = record_lines(
            &self.dialog,
            response,
            self.via,
            is_kept,
            self.view.look.glyphs,
            Size {
                rows: size.rows.max(2) - 1,
                ..size
            },
        );
        self.grid.reset(Size {
            rows: lines.len(),
            ..size
        });
        self.grid.put_lines(self.grid.area(), &lines, 0);
        self.is_stale = true;
        &self.grid
    }
}
