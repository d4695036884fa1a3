//! Hands events to a screen, carries out what it can of its effects, and says when a frame is due.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::held_keys::{HeldKeys, Next};
use super::record::record;
use crate::answers::{Drafts, Features, Position};
use crate::config::Config;
use crate::dialog::{Answering, Effect, FormScreen, OpenScreen, ReviewScreen, RunState, Supply};
use crate::driver::content::{Content, Subject, gate};
use crate::driver::front_end::{Request, Update};
use crate::driver::mailbox::Message;
use crate::driver::open_form::owner::Settled;
use crate::driver::transcript::Transcript;
use crate::driver::workers::previewer::PreviewJob;
use crate::form::Form;
use crate::input::{Backlog, Event, Gate, Key, KeysLeft, Pastes, Sight};
use crate::render::{Grid, Size};
use crate::text::{Ambiguous, Glyphs};
use crate::view::{Look, Space, Thrift, View};

/// Progress that nobody pressed a key for is drawn no more often than this.
const BACKGROUND_PACE: Duration = Duration::from_millis(50);

/// Equal for states whose drafts are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct DraftVersion {
    revision: u64,
    position: Position,
}

#[derive(Debug)]
pub struct Session {
    pub screen: OpenScreen,
    pub gate: Gate,
    held_keys: HeldKeys,
    /// Set once a key has ended the screen.
    last_key: Option<Key>,
    view: View,
    space: Space,
    transcript: Option<Transcript>,
    /// The grid and the measures are behind the screen's state.
    is_stale: bool,
    /// When the next frame should be shown.
    frame_due: Option<Instant>,
    shown_at: Instant,
    requests: VecDeque<Request>,
    ambiguous: Ambiguous,
    /// The person has done something that the loop has not heard of yet.
    was_active: bool,
    saved: Option<DraftVersion>,
}

fn screen_for(content: Content) -> (OpenScreen, Option<Transcript>) {
    let features = Features {
        transcript: content.transcript.is_some(),
        ..content.features
    };
    let mut screen = match ReviewScreen::new(&content.form, &content.config, features) {
        Some(review) => OpenScreen::Review(Box::new(review)),
        None => OpenScreen::Form(Box::new(FormScreen::new(
            content.form,
            content.config,
            features,
        ))),
    };
    if let Some(form) = screen.answering_mut() {
        form.state_mut().banner = content.banner;
        form.state_mut().supply = content.supply;
    }
    (screen, content.transcript)
}

impl Session {
    pub fn new(subject: Subject, look: Look, space: Space, pastes: Pastes, now: Instant) -> Self {
        let gate = gate(subject.config(), subject.typist(), pastes);
        let held_keys = HeldKeys::new(subject.typist());
        let (screen, transcript) = match subject {
            Subject::Form(content) => screen_for(content),
            Subject::Screen(screen, _) => (screen, None),
        };
        Self {
            screen,
            gate,
            held_keys,
            last_key: None,
            view: View::new(look),
            space,
            transcript,
            is_stale: true,
            frame_due: Some(now),
            shown_at: now,
            requests: VecDeque::new(),
            ambiguous: Ambiguous::Narrow,
            was_active: false,
            saved: None,
        }
    }

    pub fn config(&self) -> &Config {
        &self.screen.get().basics().config
    }

    pub fn form(&self) -> Option<&Arc<Form>> {
        Some(&self.screen.answering()?.state().form)
    }

    pub fn is_streaming(&self) -> bool {
        let form = self.screen.form();
        form.is_some_and(|form| form.state.is_streaming())
    }

    /// `key` is the locale's.
    pub fn say(&mut self, key: &'static str, detail: impl Into<String>) {
        self.screen.get_mut().basics_mut().say(key, detail);
    }

    /// Asks for a new frame, after the state or the size has been changed from outside.
    pub fn refresh(&mut self, due: Instant) {
        self.is_stale = true;
        self.frame_due = Some(self.frame_due.map_or(due, |earlier| earlier.min(due)));
    }

    pub fn resize(&mut self, space: Space, now: Instant) {
        self.space = space;
        self.refresh(now);
    }

    pub fn space(&self) -> Space {
        self.space
    }

    /// The terminal gives two cells to letters such as `→` and `Ж`, and so to our own marks.
    pub fn widen_ambiguous_letters(&mut self, now: Instant) {
        self.ambiguous = Ambiguous::Wide;
        self.view.change_glyphs(&Glyphs::ASCII);
        if let Some(form) = self.screen.form_mut() {
            form.forget_height();
        }
        self.refresh(now);
    }

    pub fn thrift(&self) -> Thrift {
        self.view.thrift
    }

    pub fn set_thrift(&mut self, thrift: Thrift, now: Instant) {
        if thrift != self.view.thrift {
            self.view.thrift = thrift;
            self.refresh(now);
        }
    }

    /// Takes events that arrived together. `next_request` acts on them.
    pub fn receive(&mut self, events: impl IntoIterator<Item = Event>, sight: Sight, now: Instant) {
        for event in events {
            self.was_active = true;
            self.gate.push(event, sight, now);
        }
    }

    /// The person is at work, though no event has come of it.
    pub fn note_activity(&mut self) {
        self.was_active = true;
    }

    /// `None` unless a key has ended the form. Ctrl+C doesn't count: it means that all should stop.
    pub fn keys_left(&self) -> Option<KeysLeft> {
        if self.last_key?.is_interrupt() {
            None
        } else if self.gate.has_keys() {
            Some(KeysLeft::Lost)
        } else if self.screen.form().is_some_and(FormScreen::follows_digit) {
            Some(KeysLeft::BehindDigit)
        } else {
            Some(KeysLeft::InOrder)
        }
    }

    /// Until when no input is wanted.
    pub fn deaf_until(&self, now: Instant) -> Option<Instant> {
        self.held_keys.deaf_until(now)
    }

    /// Acts on the events that have been received, up to the next thing that only the loop can do.
    pub fn next_request(&mut self, now: Instant) -> Option<Request> {
        self.ambiguous.apply();
        self.carry_out_effects();
        while self.requests.is_empty()
            && let Some(event) = self.next_event(now)
        {
            self.handle(&event, now);
            self.was_active |= event.is_input();
            self.refresh(now);
            self.carry_out_effects();
        }
        self.follow_focus_with_preview(now);
        if std::mem::take(&mut self.was_active) {
            return Some(Request::Active);
        }
        self.requests.pop_front()
    }

    fn next_event(&mut self, now: Instant) -> Option<Event> {
        let Some(form) = self.screen.form_mut() else {
            return Some(self.gate.next(|_| false, now)?.event);
        };
        match self.held_keys.next(&mut self.gate, form, now) {
            Next::Event(event) => {
                while event.key().is_some_and(|key| form.needs_finished_seek(key)) {
                    form.work(&mut self.view);
                    self.is_stale = true;
                }
                Some(event)
            }
            Next::Nothing => None,
            Next::NewNotice => {
                self.refresh(now);
                None
            }
        }
    }

    fn handle(&mut self, event: &Event, now: Instant) {
        // A key acts on the screen as it would be now, whether or not that frame was sent.
        let is_letter = event.key().is_some_and(|key| key.text().is_some());
        let is_typed = is_letter
            && match &self.screen {
                OpenScreen::Form(form) => form.is_typing(),
                other => other.answering().is_some_and(Answering::is_writing),
            };
        if !is_typed {
            self.draw_in_memory(now);
        }
        let screen = self.screen.get_mut();
        if !screen.basics().is_finished() {
            screen.handle(event);
        }
        if screen.basics().is_finished() {
            self.last_key = self.last_key.or(event.key());
        }
        if let Some(form) = self.screen.form_mut() {
            form.seek(&mut self.view);
        }
    }

    fn follow_focus_with_preview(&mut self, now: Instant) {
        let Some(preview) = self.screen.form_mut().and_then(FormScreen::renew_preview) else {
            return;
        };
        let subject = preview.subject.clone();
        let run = preview.run;
        // The command is told the size of its box.
        self.draw_in_memory(now);
        let job = self.screen.form().and_then(|form| {
            let room = form.preview_room().unwrap_or(self.space.size);
            PreviewJob::new(&form.state.form.questions[0], &subject?, run, room)
        });
        self.requests.push_back(Request::Preview(job));
    }

    fn carry_out_effects(&mut self) {
        for effect in self.screen.get_mut().basics_mut().take_effects() {
            let request = match effect {
                Effect::Finish(response) => Request::Finish(response),
                Effect::Close => Request::Close,
                Effect::EditOutside(field, text) => Request::Edit { field, text },
                Effect::Repaint => Request::Repaint,
                Effect::Suspend => Request::Suspend,
                Effect::Complete(query) => Request::FindPaths(query),
                Effect::FetchTranscript => Request::FetchTranscript,
                Effect::Change(toggle) => {
                    Request::ChangeSetting(Box::new(self.config().clone()), toggle)
                }
                Effect::Page(action) => {
                    if let Some(transcript) = &mut self.transcript {
                        transcript.scroll(action);
                    }
                    continue;
                }
            };
            self.requests.push_back(request);
        }
    }

    /// Takes what concerns the screen. What concerns the terminal is the front end's.
    pub fn update(&mut self, update: Update, now: Instant) {
        match (update, self.screen.answering_mut()) {
            (Update::Mail(message), _) => return self.take_mail(message),
            (Update::Settings(Ok(config)), _) => {
                self.screen.get_mut().basics_mut().config = *config;
                self.view.forget_frames();
            }
            (Update::Settings(Err(problem)), _) => self.say("notice.save_failed", problem),
            (Update::Opened(backlog), _) => self.follow(&backlog, now),
            (Update::Prefill(prefill), Some(form)) => {
                let notice = prefill.notice();
                if form.restore(prefill.sheet, prefill.position) {
                    self.say(notice, "");
                }
            }
            (Update::Deadline(deadline), form) => {
                if let Some(form) = form {
                    form.state_mut().deadline = deadline;
                }
                if deadline.due().is_none() {
                    return;
                }
            }
            (Update::Edited(edited), Some(form)) => {
                form.edited(edited);
                self.was_active = true;
            }
            (Update::Prefill(_) | Update::Edited(_), None) => {}
            (Update::Attended | Update::Resized(_) | Update::Continued | Update::Returned, _) => {}
        }
        self.refresh(now);
    }

    fn follow(&mut self, backlog: &Backlog, now: Instant) {
        let Some(handover) = backlog.handover else {
            return;
        };
        self.gate.follow(handover, now);
        if handover.keys == KeysLeft::BehindDigit
            && let Some(form) = self.screen.form_mut()
        {
            form.open_behind_digit();
        }
    }

    fn take_mail(&mut self, message: Message) {
        match (message, &mut self.screen) {
            (Message::Painted(painted), _) => self.view.documents.paint(painted),
            (Message::Warning(warning), _) => self.say("notice.warning", warning),
            (Message::Transcript(excerpt), _) => {
                self.transcript = Some(Transcript::of_excerpt(excerpt));
            }
            (Message::Paths { query, paths }, screen) => {
                if let Some(form) = screen.answering_mut() {
                    form.offer_paths(&query, paths);
                }
            }
            (Message::Options { batch, is_last }, OpenScreen::Form(form)) => {
                let supply = Supply::after(&batch, is_last);
                form.append_options(*batch, supply);
            }
            (Message::Preview(output), OpenScreen::Form(form)) => {
                form.append_preview(&output);
                return self.refresh_after_progress(output.state == RunState::Running);
            }
            (Message::Progress(progress), OpenScreen::Whiptail(gauge)) => {
                gauge.shown.advance(progress);
                return self.refresh_after_progress(true);
            }
            (Message::Banner(banner), screen) => {
                if let Some(form) = screen.answering_mut() {
                    form.state_mut().banner = Some(banner);
                }
            }
            (Message::Queue(queue), OpenScreen::Inbox(inbox)) => inbox.list.queue = queue,
            // It is for the loop, the front end or another screen.
            _ => return,
        }
        self.refresh_after_progress(self.is_streaming());
    }

    fn refresh_after_progress(&mut self, is_more_to_come: bool) {
        let pause = if is_more_to_come {
            BACKGROUND_PACE
        } else {
            Duration::ZERO
        };
        self.refresh(self.shown_at + pause);
    }

    pub fn has_work(&self) -> bool {
        self.screen.form().is_some_and(FormScreen::has_work)
    }

    /// Does a slice of long work. It is for the turns in which no frame goes out.
    pub fn work(&mut self) {
        self.ambiguous.apply();
        if let Some(form) = self.screen.form_mut() {
            form.work(&mut self.view);
        }
        self.refresh_after_progress(self.has_work());
    }

    /// When there is next something to do, if no event comes first. Frames are not counted: see `frame_due`.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        if self.has_work() || !self.requests.is_empty() {
            return Some(now);
        }
        match self.screen.form() {
            Some(form) => self.held_keys.due(&self.gate, form, now),
            None => self.gate.due(),
        }
    }

    pub fn frame_due(&self) -> Option<Instant> {
        self.frame_due
    }

    pub fn wants_frame(&self, now: Instant) -> bool {
        self.frame_due.is_some_and(|due| due <= now)
    }

    fn draw_in_memory(&mut self, now: Instant) {
        if !self.is_stale {
            return;
        }
        self.is_stale = false;
        let size = self.size_without_last_row();
        if let (Some(transcript), Some(form)) = (&mut self.transcript, self.screen.answering())
            && form.state().basics.is_collapsed
        {
            let page = transcript.page(size, self.view.look.glyphs);
            form.draw_transcript(&mut self.view, &page, self.space, now);
        } else {
            self.screen.get_mut().draw(&mut self.view, self.space, now);
        }
    }

    fn size_without_last_row(&self) -> Size {
        Size {
            rows: self.space.size.rows.max(2) - 1,
            ..self.space.size
        }
    }

    /// The frame to show now.
    pub fn frame(&mut self, now: Instant) -> &Grid {
        self.ambiguous.apply();
        let changes_at = self.screen.get().changes_at(&self.view, now);
        // The grid may hold an older time.
        self.is_stale |= changes_at.is_some();
        self.draw_in_memory(now);
        self.shown_at = now;
        self.frame_due = changes_at.filter(|changes| *changes > now);
        self.view.grid()
    }

    /// Asks for the code that has come into view to be highlighted. It can wait until a frame is out.
    pub fn after_frame(&mut self, has_colour: bool) {
        let jobs = self.view.documents.take_jobs();
        if !jobs.is_empty() && has_colour && !self.view.look.lean {
            self.requests.push_back(Request::Highlight(jobs));
        }
    }

    pub fn changed_drafts(&mut self) -> Option<Drafts> {
        let form = self.screen.answering()?;
        let version = Some(DraftVersion {
            revision: form.state().changes.revision,
            position: form.position(),
        });
        if !form.state().changes.is_dirty || self.saved == version {
            return None;
        }
        self.saved = version;
        Some(form.drafts())
    }

    /// What stays on screen once a form has gone. Other screens leave nothing.
    pub fn record(&self, settled: &Settled) -> Option<Grid> {
        self.ambiguous.apply();
        let state = self.screen.answering()?.state();
        record(
            state,
            settled,
            self.view.look.glyphs,
            self.size_without_last_row(),
        )
    }
}
