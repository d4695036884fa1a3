//! The dialog on a terminal: its bytes and the time in, frames out.

mod intrusion;
mod link;
mod pacer;

use std::sync::Arc;
use std::time::{Duration, Instant};

use intrusion::Lookout;
use link::{CursorReport, Link, Probe};
#[cfg(feature = "internals")]
pub use pacer::Pacer;

use crate::dialog::Drafts;
use crate::driver::{FrontEnd, Leaving, Request, Session, Subject, Update, notify};
use crate::form::Form;
use crate::input::{Event, Sight};
use crate::screen::{Capabilities, Renderer, Size};
use crate::style::Depth;
use crate::terminal::TerminalInfo;
use crate::text::Glyphs;
use crate::view::{Look, Space};

/// Without an alternate screen, this many earlier lines stay in sight where the screen can spare them.
const KEPT_LINES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The modes have yet to be set. They go out in one write with the next frame, which waits for nothing.
    Opening,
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
    capabilities: Capabilities,
    screen: Size,
    /// False while the size is a guess, and the terminal has not been asked for it.
    knows_size: bool,
    stage: Stage,
    /// The placement whose origin has been asked for.
    probed: Option<u64>,
    /// The placement that the loop knows how to undo after a crash.
    rescued: Option<u64>,
    rescue: Option<String>,
    lookout: Lookout,
    /// The bytes that notify, until the first frame is out.
    notification: String,
    /// The settings screen leaves no record.
    leaves_record: bool,
    events: Vec<Event>,
}

fn space(screen: Size, capabilities: Capabilities) -> Space {
    if capabilities.alternate_screen {
        return Space {
            size: screen,
            inline_rows: screen.rows * 2 / 3,
        };
    }
    let can_spare_lines = screen.rows >= 5 * KEPT_LINES;
    let rows = if can_spare_lines {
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
        let link = Link::new(info, esc_delay, now);
        let look = Look {
            glyphs: if config.settings.ascii {
                &Glyphs::ASCII
            } else {
                capabilities.glyphs()
            },
            lean: config.settings.lean || link.is_slow(),
        };
        let notification = match &subject {
            Subject::Form(content) => {
                notify::sequences(&config.settings, &content.form, capabilities.tier)
            }
            Subject::Settings(..) => String::new(),
        };
        Self {
            link,
            renderer: Renderer::new(capabilities, &config.palette, info.size),
            capabilities,
            screen: info.size,
            knows_size: info.is_size_reported,
            stage: Stage::Opening,
            probed: None,
            rescued: None,
            rescue: None,
            lookout: Lookout::default(),
            notification,
            leaves_record: matches!(subject, Subject::Form(_)),
            events: Vec::new(),
            session: Session::new(subject, look, space(info.size, capabilities), now),
        }
    }

    /// Sets the modes, and asks a first question that the reply to the first frame can be compared with.
    fn open(&mut self, output: &mut Vec<u8>, now: Instant) {
        self.renderer.open();
        self.renderer
            .set_mouse(self.session.dialog.config.settings.mouse);
        self.link.send(self.renderer.output(), &[], output, now);
        self.send_frame(output, now);
        output.extend_from_slice(std::mem::take(&mut self.notification).as_bytes());
        self.stage = Stage::Showing;
    }

    fn send_frame(&mut self, output: &mut Vec<u8>, now: Instant) {
        if self.lookout.due().is_some() {
            self.look_for_intrusion(output, now);
        }
        if self.session.dialog.is_streaming() {
            self.lookout.keep_watching(now);
        }
        self.renderer.set_watched(self.lookout.due().is_some());
        let inline_rows = self.session.space().inline_rows.max(1);
        let grid = self.session.frame(now);
        self.renderer.render(grid, grid.size().rows > inline_rows);

        let bearing = self.renderer.bearing();
        let placement = Some(bearing.placement);
        let mut probes = Vec::new();
        if self.renderer.origin().is_none() && self.probed != placement {
            probes.push(Probe::Origin(bearing));
        }
        if !self.knows_size {
            probes.push(Probe::Size);
        }
        if self.link.send(self.renderer.output(), &probes, output, now) {
            self.probed = placement;
            self.knows_size = true;
        }
        if self.rescued != placement {
            self.rescued = placement;
            self.rescue = Some(self.renderer.rescue());
        }
        self.session
            .after_frame(self.capabilities.depth != Depth::None);
    }

    /// Asks where the cursor is. If it isn't where the last frame left it, another program has written.
    fn look_for_intrusion(&mut self, output: &mut Vec<u8>, now: Instant) {
        let probe = self.renderer.resting_place().map(Probe::Intrusion);
        let was_sent = self
            .link
            .send(self.renderer.output(), probe.as_slice(), output, now);
        self.lookout
            .looked(self.session.dialog.is_streaming(), was_sent, now);
    }

    fn take_report(&mut self, report: CursorReport, now: Instant) {
        match report.probe {
            Probe::Origin(bearing) => self.renderer.locate(bearing, report.row),
            Probe::Intrusion(place) => {
                if self.renderer.repair(place, report.col, report.row) {
                    self.session.dialog.say("notice.overwritten", "");
                    self.session.refresh(now);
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
        }
        self.session.resize(space(screen, self.capabilities), now);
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
    fn form(&self) -> &Arc<Form> {
        self.session.dialog.form()
    }

    fn receive(&mut self, bytes: &[u8], now: Instant) {
        let reports = self.link.receive(bytes, &mut self.events, now);
        if self.stage == Stage::Closed {
            self.events.clear();
            return;
        }
        for report in reports {
            self.take_report(report, now);
        }
        if self.link.is_slow() {
            self.session.go_lean(now);
        }
        if self.link.is_cut_off() && !bytes.is_empty() {
            self.session.note_activity();
        }
        self.pass_events_on(self.link.sight(now), now);
    }

    fn update(&mut self, update: Update, now: Instant) {
        match update {
            Update::TypedAhead(bytes) => {
                self.link.receive(&bytes, &mut self.events, now);
                self.pass_events_on(Sight::BeforeOpening, now);
            }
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
            update => self.session.update(update, now),
        }
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        if let Some(bytes) = self.rescue.take() {
            return Some(Request::Rescue(bytes));
        }
        if self.link.decoder_due().is_some_and(|due| due <= now) {
            self.receive(&[], now);
        }
        let request = self.session.next_request(now)?;
        if matches!(request, Request::Repaint) {
            self.renderer.erase();
        }
        Some(request)
    }

    fn draw(&mut self, output: &mut Vec<u8>, is_port_busy: bool, now: Instant) -> Option<Instant> {
        let held_until = self.link.held_until(now);
        let may_send = held_until.is_none() && !is_port_busy;
        if self.stage == Stage::Opening {
            self.open(output, now);
        } else if may_send && self.session.wants_frame(now) {
            self.send_frame(output, now);
        } else if self.session.dialog.has_work() {
            self.session.work();
        } else if may_send && self.lookout.due().is_some_and(|due| due <= now) {
            self.look_for_intrusion(output, now);
        }
        // A busy port wakes the loop by itself.
        let next_frame = match self.session.frame_due() {
            Some(due) if !is_port_busy => Some(held_until.map_or(due, |held| held.max(due))),
            _ => None,
        };
        let next_look = self.lookout.due().filter(|due| *due > now);
        let rescue = self.rescue.is_some().then_some(now);
        let moments = [
            next_frame,
            next_look,
            rescue,
            self.session.wake_at(now),
            self.link.decoder_due(),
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
                self.link.await_rest(self.session.is_mid_paste(now), now);
                if self.leaves_record {
                    self.session.record(settled)
                } else {
                    None
                }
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
        self.link.input_due_until(now)
    }
}
