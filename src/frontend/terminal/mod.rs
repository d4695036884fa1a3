//! The dialog on a terminal: its bytes and the time in, frames out.

mod console;
mod far_link;
mod held_key;
mod intrusion;
mod link;
mod pacer;
mod stragglers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use console::Console;
use held_key::HeldKey;
use intrusion::Lookout;
use link::{CursorReport, Link, Probe};
#[cfg(feature = "internals")]
pub use pacer::Pacer;

use crate::answers::Drafts;
use crate::dialog::{Answering, OpenScreen};
use crate::driver::{
    FrontEnd, Leaving, Message, Request, Session, Straggler, Subject, Update, notify,
};
use crate::form::Form;
use crate::input::{Event, Handover, KeysLeft, Sight};
use crate::render::{Allowance, Capabilities, Coverage, Renderer, Size};
use crate::style::Depth;
use crate::terminal::{Attachment, Relay, TerminalInfo};
use crate::text::Glyphs;
use crate::view::{Look, Space, Thrift};

/// Without an alternate screen, this many earlier lines stay in sight where the screen can spare them.
const KEPT_LINES: usize = 3;
/// A window that is being dragged changes its size again within this.
const DRAG_PAUSE: Duration = Duration::from_millis(500);
/// A held key shows whole pages, and nothing that would be stale at once.
const WHILE_HELD: Allowance = Allowance {
    essentials: usize::MAX,
    extras: None,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Opening,
    /// The terminal has been asked its first question. The modes go out with the first frame.
    Greeted {
        frame_at: Instant,
    },
    Showing,
    /// The shell or an editor has the terminal.
    Lent,
    Closed,
}

#[derive(Debug)]
pub struct Terminal {
    session: Session,
    link: Link,
    renderer: Renderer,
    /// How much of the newest frame has been sent.
    progress: Coverage,
    held_key: HeldKey,
    relay: Relay,
    capabilities: Capabilities,
    screen: Size,
    /// For a screen that is to scroll nothing away: how many rows are known to be free under the cursor.
    room: Option<usize>,
    /// When the window will count as let go of.
    drag_ends_at: Option<Instant>,
    /// False while the size is a guess, and the terminal has not been asked for it.
    knows_size: bool,
    /// False until the terminal has been asked how wide an ambiguous letter is, where that matters.
    knows_widths: bool,
    console: Option<Console>,
    stage: Stage,
    /// The placement whose origin has been asked for.
    probed: Option<u64>,
    /// The placement that the loop knows how to undo after a crash.
    rescued: Option<u64>,
    rescue: Option<String>,
    lookout: Lookout,
    /// The bytes that notify, until a frame is out.
    notification: String,

    /// Set once a key has ended the form.
    keys_left: Option<KeysLeft>,
    events: Vec<Event>,
}

fn space(screen: Size, capabilities: Capabilities, relay: Relay, room: Option<usize>) -> Space {
    if capabilities.alternate_screen {
        return Space {
            size: screen,
            inline_rows: room.unwrap_or(screen.rows * 2 / 3).min(screen.rows),
        };
    }
    let can_spare_lines = screen.rows >= 5 * KEPT_LINES;
    let rows = if can_spare_lines && relay.has_mosh {
        // mosh keeps no history, so a line that leaves the screen is lost.
        screen.rows * 2 / 3
    } else if can_spare_lines {
        screen.rows - KEPT_LINES
    } else {
        screen.rows
    };
    Space {
        size: Size { rows, ..screen },
        inline_rows: rows,
    }
}

impl Terminal {
    pub fn new(subject: Subject, info: &TerminalInfo, now: Instant) -> Self {
        let config = subject.config();
        let capabilities = info.capabilities;
        let esc_delay = Duration::from_millis(config.settings.esc_delay_ms.into());
        let mut link = Link::new(info, esc_delay, now);
        let mut room = None;
        if let Subject::Screen(screen, _) = &subject {
            link.is_one_way = !screen.get().takes_keys();
            let can_spare_screen = capabilities.alternate_screen && screen.get().leaves_no_trace();
            room = can_spare_screen.then_some(0);
        }
        let look = Look {
            glyphs: if config.settings.ascii {
                &Glyphs::ASCII
            } else {
                capabilities.glyphs()
            },
            lean: config.settings.lean || link.is_slow(),
        };
        let notification = match &subject {
            Subject::Form(content) if !content.was_picked() => {
                notify::sequences(&config.settings, &content.form, capabilities)
            }
            _ => String::new(),
        };
        let mut terminal = Self {
            link,
            renderer: Renderer::new(capabilities, &config.palette, info.size),
            progress: Coverage::Complete,
            held_key: HeldKey::default(),
            relay: info.relay,
            capabilities,
            screen: info.size,
            room,
            drag_ends_at: None,
            knows_size: info.is_size_reported,
            knows_widths: !capabilities.utf8,
            console: Console::of(info, now),
            stage: Stage::Opening,
            probed: None,
            rescued: None,
            rescue: None,
            lookout: Lookout::default(),
            notification,

            keys_left: None,
            events: Vec::new(),
            session: Session::new(
                subject,
                look,
                space(info.size, capabilities, info.relay, room),
                info.pastes(),
                now,
            ),
        };
        if info.line_rate.is_some() {
            terminal.session.gate.watch_for_waking(now);
        }
        terminal
    }

    /// The screen, as the person has left it.
    pub fn into_screen(self) -> OpenScreen {
        self.session.screen
    }

    fn announce(&mut self, title: String) {
        let form = Form {
            title: Some(title),
            ..Form::default()
        };
        let settings = &self.session.config().settings;
        self.notification = notify::sequences(settings, &form, self.capabilities);
    }

    /// Sets the modes, and sends the first frame with them.
    fn open(&mut self, output: &mut Vec<u8>, now: Instant) {
        self.renderer.open();
        self.renderer
            .set_mouse(self.session.config().settings.mouse);
        self.send_frame(output, now);
        self.stage = Stage::Showing;
    }

    fn send_frame(&mut self, output: &mut Vec<u8>, now: Instant) {
        if self.lookout.due().is_some() && self.stage == Stage::Showing {
            self.look_for_intrusion(output, now);
        }
        if self.session.is_streaming() {
            self.lookout.keep_watching(now);
        }
        if self.console.as_mut().is_some_and(Console::take_doubt) {
            self.check_console(output, now);
        }
        self.renderer
            .set_watched(self.lookout.due().is_some() || self.console.is_some());
        self.renderer.set_being_resized(self.drag_ends_at.is_some());
        let inline_rows = self.session.space().inline_rows.max(1);
        let is_held = self.session.thrift() == Thrift::HeldKey;
        let allowance = if is_held {
            Some(WHILE_HELD)
        } else {
            self.link.allowance(now)
        };
        let grid = self.session.frame(now);
        let alternate = grid.size().rows > inline_rows;
        if let Some(allowance) = allowance {
            self.progress = self.renderer.render_piece(grid, alternate, allowance);
        } else {
            self.renderer.render(grid, alternate);
            self.progress = Coverage::Complete;
        }
        if let Some(budget) = self.budget(now) {
            self.held_key
                .spend(self.renderer.output().len(), budget, now);
        }

        let bearing = self.renderer.bearing();
        let placement = Some(bearing.placement);
        let mut probes = Vec::new();
        if self.renderer.origin().is_none() && self.probed != placement {
            probes.push(Probe::Origin(bearing));
        }
        if !self.knows_size {
            probes.push(Probe::Size);
        }
        let spare_cell = if self.knows_widths {
            None
        } else {
            self.renderer.spare_cell()
        };
        probes.extend(spare_cell.map(Probe::Width));
        if self.link.send(self.renderer.output(), &probes, output, now) {
            self.probed = placement;
            self.knows_widths |= spare_cell.is_some();
            self.knows_size = true;
        }
        if self.rescued != placement {
            self.rescued = placement;
            self.rescue = Some(self.renderer.rescue());
        }
        if self.progress == Coverage::Complete && !is_held {
            let has_colour = self.capabilities.depth != Depth::None;
            self.session.after_frame(has_colour && !self.link.is_slow());
        }
    }

    /// Follows the keys that have arrived, behind a relay that hides the link.
    fn watch_for_held_key(&mut self, now: Instant) {
        if self
            .session
            .screen
            .answering()
            .is_some_and(Answering::is_writing)
        {
            self.held_key = HeldKey::default();
            return;
        }
        for key in self.events.iter().filter_map(Event::key) {
            self.held_key.press(key, now);
            if self.held_key.ends_at(now).is_some() {
                self.link.far.note_repeat(now);
            } else {
                self.link.far.note_release();
            }
        }
    }

    /// Bytes a second, while a key is held and the link can't take every frame.
    fn budget(&self, now: Instant) -> Option<f64> {
        self.held_key.ends_at(now)?;
        self.link.far.budget(self.session.config().settings.lean)
    }

    /// When the full look is to come back, while a held key is being drawn within its budget.
    fn hold_ends_at(&self, now: Instant) -> Option<Instant> {
        self.budget(now)?;
        self.held_key.ends_at(now)
    }

    fn choose_thrift(&mut self, now: Instant) {
        let thrift = if self.link.is_slow() {
            Thrift::SlowLink
        } else if self.hold_ends_at(now).is_some() && self.link.far.calls_for_thrift(now) {
            Thrift::HeldKey
        } else {
            Thrift::None
        };
        self.session.set_thrift(thrift, now);
    }

    /// `None` if a new frame may go now.
    fn frame_held_until(&self, now: Instant) -> Option<Instant> {
        let by_link = self.link.held_until(now);
        let Some(hold_ends_at) = self.hold_ends_at(now) else {
            return by_link;
        };
        let pause = self.link.far.pauses_until(now);
        let by_pause = pause.map(|until| until.min(hold_ends_at));
        by_link.max(by_pause).max(self.held_key.held_until(now))
    }

    /// When the rest of a frame that was sent in part may follow.
    fn piece_due(&self, now: Instant) -> Option<Instant> {
        if self.progress == Coverage::Complete || self.session.thrift() == Thrift::HeldKey {
            return None;
        }
        Some(self.link.piece_held_until(now).unwrap_or(now))
    }

    /// Asks where the cursor is. If it isn't where the last frame left it, another program has written.
    fn look_for_intrusion(&mut self, output: &mut Vec<u8>, now: Instant) {
        let probe = self.renderer.resting_place().map(Probe::Intrusion);
        let was_sent = self
            .link
            .send(self.renderer.output(), probe.as_slice(), output, now);
        self.lookout
            .looked(self.session.is_streaming(), was_sent, now);
    }

    /// Has the next frame painted whole, unless the terminal can tell that nothing has moved its cursor.
    fn check_console(&mut self, output: &mut Vec<u8>, now: Instant) {
        match self.renderer.resting_place() {
            Some(place) if self.link.has_replied() && self.renderer.origin().is_some() => {
                let probes = [Probe::Console(place)];
                self.link.send(self.renderer.output(), &probes, output, now);
            }
            _ => self.renderer.start_over(),
        }
    }

    fn take_report(&mut self, report: CursorReport, now: Instant) {
        match report.probe {
            Probe::Origin(bearing) => self.renderer.locate(bearing, report.row),
            Probe::Room => {
                if let Stage::Greeted { .. } = self.stage {
                    let first_free_row = report.row + usize::from(report.col > 0);
                    self.room = Some(self.screen.rows.saturating_sub(first_free_row));
                    self.stage = Stage::Greeted { frame_at: now };
                    self.resize(self.screen, now);
                }
            }
            Probe::Intrusion(place) => {
                if self.renderer.repair(place, report.col, report.row) {
                    self.session.say("notice.overwritten", "");
                    self.session.refresh(now);
                }
            }
            Probe::Console(place) => {
                if self.renderer.was_disturbed(place, report.col, report.row) {
                    self.renderer.start_over();
                    self.session.refresh(now);
                }
            }
            Probe::Width(cell) => {
                if report.col == cell.col + 2 {
                    self.renderer.erase();
                    self.session.widen_ambiguous_letters(now);
                }
            }
            // A cursor that stayed in the first column did not understand the move.
            Probe::Size if report.col == 0 => {}
            Probe::Size => self.resize(Size::sane(report.col + 1, report.row + 1), now),
        }
    }

    fn resize(&mut self, screen: Size, now: Instant) {
        if screen != self.screen {
            self.screen = screen;
            self.renderer.resize(screen);
            self.drag_ends_at = self.capabilities.reflows.then_some(now + DRAG_PAUSE);
        }
        self.session
            .resize(space(screen, self.capabilities, self.relay, self.room), now);
    }

    /// Whether a key has ended the form, and those behind it can still reach the next program whole.
    fn spares_keys(&self) -> bool {
        self.keys_left.is_some_and(|keys| keys != KeysLeft::Lost)
    }

    /// Gives the decoded events to the dialog. A click counts its rows from the frame's top.
    fn pass_events_on(&mut self, sight: Sight, now: Instant) {
        let origin = self.renderer.origin();
        let within_frame = |mut event: Event| {
            if let Event::Mouse(mouse) = &mut event {
                mouse.row = mouse.row.checked_sub(u16::try_from(origin?).ok()?)?;
            }
            Some(event)
        };
        self.session
            .receive(self.events.drain(..).filter_map(within_frame), sight, now);
    }
}

impl FrontEnd for Terminal {
    fn form(&self) -> Option<&Arc<Form>> {
        self.session.form()
    }

    fn bytes_wanted(&self, now: Instant) -> usize {
        let decoder = self.link.decoder();
        match self.stage {
            _ if self.link.is_one_way => 0,
            Stage::Closed | Stage::Lent => decoder.bytes_wanted(!self.spares_keys()),
            _ if self.session.deaf_until(now).is_some() => 0,
            _ => decoder.bytes_wanted(self.session.gate.looks_ahead(self.link.sight(now))),
        }
    }

    fn receive(&mut self, bytes: &[u8], now: Instant) {
        let is_backlog = self.link.decoder().backlog() > 0;
        let reports = self.link.receive(bytes, &mut self.events, now);
        if self.stage == Stage::Closed {
            if self.events.iter().any(Event::is_input) && self.keys_left.is_some() {
                self.keys_left = Some(KeysLeft::Lost);
            }
            self.events.clear();
            return;
        }
        if is_backlog && self.session.gate.drops_backlog() {
            self.link.complete_backlog(&mut self.events);
        }
        for report in reports {
            report.note_in_trace();
            self.take_report(report, now);
        }
        if self.link.has_replied() {
            self.session.gate.note_reply();
        }
        if let Some(console) = &mut self.console
            && self.events.iter().any(Event::is_input)
        {
            console.note_key(now);
        }
        if self.relay.answers_queries() {
            self.watch_for_held_key(now);
        }
        self.choose_thrift(now);
        // Half a sequence doesn't count: on a serial line, the terminal's own replies come in pieces.
        if self.link.decoder().is_in_paste() && !bytes.is_empty() {
            self.session.note_activity();
        }
        let sight = if is_backlog {
            Sight::BeforeOpening
        } else {
            self.link.sight(now)
        };
        self.pass_events_on(sight, now);
    }

    fn update(&mut self, update: Update, now: Instant) {
        match update {
            Update::Opened(backlog) => {
                self.link.expect_backlog(&backlog, now);
                self.session.update(update, now);
            }
            Update::Attended => self.notification.clear(),
            Update::Resized(Some(size)) => self.resize(size, now),
            Update::Resized(None) => {
                self.knows_size = false;
                self.session.refresh(now);
            }
            Update::Continued => {
                self.renderer.erase();
                self.session.refresh(now);
            }
            Update::Returned => {
                self.link.forget_queries();
                self.rescued = None;
                self.stage = Stage::Opening;
            }
            Update::Settings(Ok(config)) => {
                self.renderer.set_palette(&config.palette);
                self.renderer.set_mouse(config.settings.mouse);
                self.session.update(Update::Settings(Ok(config)), now);
            }
            Update::Mail(Message::Attached(attachment)) => {
                self.relay.is_remote = attachment != Attachment::Local;
                self.link.far.locate(attachment, now);
            }
            Update::Mail(Message::Arrival(title)) => self.announce(title),
            update => self.session.update(update, now),
        }
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        if let Some(bytes) = self.rescue.take() {
            return Some(Request::Rescue(bytes));
        }
        if let Some(request) = self.link.far.next_request(now) {
            return Some(request);
        }
        if self.link.decoder().deadline().is_some_and(|due| due <= now) {
            self.receive(&[], now);
        }
        let request = self.session.next_request(now)?;
        if matches!(request, Request::Repaint) {
            self.renderer.erase();
        }
        Some(request)
    }

    fn draw(&mut self, output: &mut Vec<u8>, is_port_busy: bool, now: Instant) -> Option<Instant> {
        if self.drag_ends_at.take_if(|end| *end <= now).is_some() {
            self.session.refresh(now);
        }
        self.link.is_deaf = self.session.deaf_until(now).is_some();
        self.choose_thrift(now);
        let held_until = self.frame_held_until(now);
        let may_send = held_until.is_none() && !is_port_busy;
        let is_piece_due = !is_port_busy && self.piece_due(now) == Some(now);
        if self.stage == Stage::Opening {
            let frame_at = self.link.greet(self.room.is_some(), output, now);
            self.stage = Stage::Greeted { frame_at };
        }
        if let Stage::Greeted { frame_at } = self.stage {
            if now < frame_at {
                return Some(frame_at);
            }
            self.open(output, now);
        } else if is_piece_due || (may_send && self.session.wants_frame(now)) {
            self.send_frame(output, now);
        } else if self.session.has_work() {
            self.session.work();
        } else if may_send && self.lookout.due().is_some_and(|due| due <= now) {
            self.look_for_intrusion(output, now);
        }
        output.extend_from_slice(std::mem::take(&mut self.notification).as_bytes());
        // A busy port wakes the loop by itself.
        let next_frame = match self.session.frame_due() {
            Some(due) if !is_port_busy => Some(held_until.map_or(due, |held| held.max(due))),
            _ => None,
        };
        let next_piece = if is_port_busy {
            None
        } else {
            self.piece_due(now)
        };
        let next_look = self.lookout.due().filter(|due| *due > now);
        let rescue = self.rescue.is_some().then_some(now);
        let moments = [
            next_frame,
            next_piece,
            self.hold_ends_at(now),
            self.link.far.wake_at(),
            next_look,
            self.drag_ends_at,
            rescue,
            self.session.wake_at(now),
            self.link.decoder().deadline(),
        ];
        moments.into_iter().flatten().min()
    }

    fn changed_drafts(&mut self) -> Option<Drafts> {
        self.session.changed_drafts()
    }

    fn leave(&mut self, leaving: Leaving<'_>, output: &mut Vec<u8>, now: Instant) {
        let is_on_screen = self.stage == Stage::Showing;
        let record = match leaving {
            Leaving::ForNow => {
                self.stage = Stage::Lent;
                None
            }
            Leaving::ForGood(settled) => {
                self.stage = Stage::Closed;
                self.keys_left = self.session.keys_left();
                self.link
                    .await_rest(self.session.gate.is_mid_paste(now), now);
                settled.and_then(|settled| self.session.record(settled))
            }
        };
        // Closing turns the modes off, and they must have been turned on for that.
        if !is_on_screen {
            self.renderer.open();
        }
        self.renderer.close(record.as_ref());
        output.append(self.renderer.output());
    }

    fn input_due_until(&self, now: Instant) -> Option<Instant> {
        if self.link.is_one_way {
            return None;
        }
        self.link.input_due_until(now)
    }

    fn judge_straggler(&mut self, waiting: usize, now: Instant) -> Straggler {
        if self.spares_keys() {
            self.link.judge_straggler(waiting, now)
        } else {
            Straggler::Ours
        }
    }

    fn handover(&self, now: Instant) -> Option<Handover> {
        Some(self.link.handover(self.keys_left?, now))
    }
}
