//! The event loop: one wait over the terminal, signals and mail; all input is applied, then one frame is drawn.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use super::intrusion::Lookout;
use super::link::{Link, Probe};
use super::{Interest, Signal, Signals, Tty, rescue, wait};
use crate::config::Config;
use crate::driver::{Ask, Completed, Request, Session, notify};
use crate::form::{Outcome, Response};
use crate::input::{Event, Sight};
use crate::screen::{Capabilities, Grid, Renderer, Size};
use crate::style::Depth;
use crate::text::Glyphs;
use crate::view::{Look, Space};

/// Without an alternate screen, this many earlier lines stay in sight where the screen can spare them.
const KEPT_LINES: usize = 3;

pub struct Terminal {
    pub(super) link: Link,
    pub(super) signals: Signals,
    pub(super) renderer: Renderer,
    capabilities: Capabilities,
    screen: Size,
    /// The placement whose origin has been asked for, and that the panic hook can undo.
    probed: Option<u64>,
    rescued: Option<u64>,
    knows_size: bool,
    lookout: Lookout,
}

fn needs_own_screen(grid: &Grid, inline_rows: usize) -> bool {
    grid.size().rows > inline_rows.max(1)
}

impl Terminal {
    pub fn open(config: &Config, capabilities: Capabilities) -> io::Result<Self> {
        let (signals, tty) = (Signals::new()?, Tty::open()?);
        let (screen, knows_size) = (tty.size(), tty.reported_size().is_some());
        Ok(Self {
            link: Link::new(
                tty,
                Duration::from_millis(config.settings.esc_delay_ms.into()),
            ),
            signals,
            renderer: Renderer::new(capabilities, &config.palette, screen),
            capabilities,
            screen,
            probed: None,
            rescued: None,
            knows_size,
            lookout: Lookout::default(),
        })
    }

    fn space(&self) -> Space {
        let Size { cols, rows } = self.screen;
        if self.capabilities.alternate_screen {
            return Space {
                size: self.screen,
                inline_rows: rows * 2 / 3,
            };
        }
        let rows = if rows >= 5 * KEPT_LINES {
            rows - KEPT_LINES
        } else {
            rows
        };
        Space {
            size: Size { cols, rows },
            inline_rows: rows,
        }
    }

    /// Asks, and puts the terminal back however that ends.
    pub fn ask(mut self, ask: Ask) -> Completed {
        let settings = &ask.config.settings;
        let glyphs = if settings.ascii {
            &Glyphs::ASCII
        } else {
            self.capabilities.glyphs()
        };
        let look = Look {
            glyphs,
            lean: settings.lean || self.link.pacer.is_slow(),
        };
        let mut session = Session::new(ask, look, self.space(), Instant::now());
        session.has_colour = self.capabilities.depth != Depth::None;
        // Nothing but a lost terminal fails here, and that is a hang-up whether or not its signal has come.
        let response = self
            .run(&mut session)
            .unwrap_or_else(|_| Response::aborted(Some(libc::SIGHUP)));
        let response = session.conclude(response);
        let has_record =
            !session.dialog.form().questions.is_empty() && response.outcome != Outcome::Invalid;
        self.renderer
            .close(has_record.then(|| session.record(&response)));
        let is_mid_paste = session.is_mid_paste(Instant::now());
        // The terminal may be gone, and the answer must still be returned.
        let _ = self.link.drain(self.renderer.output(), &mut Vec::new());
        let _ = self
            .link
            .tty
            .swallow_rest(&mut self.link.decoder, is_mid_paste);
        rescue::disarm();
        Completed {
            form: session.dialog.form().clone(),
            response,
        }
    }

    fn run(&mut self, session: &mut Session) -> io::Result<Response> {
        let waiting = self.link.tty.take_waiting(&mut self.link.decoder)?;
        if session.dialog.config.settings.type_ahead_ms > 0 {
            session.receive(waiting, Sight::BeforeOpening, Instant::now());
            session.apply(Instant::now());
        }
        self.take_screen(session, Instant::now());
        let (settings, form) = (
            session.dialog.config.settings.clone(),
            session.dialog.form().clone(),
        );
        self.show(session, Instant::now())?;
        if !form.questions.is_empty() {
            self.link
                .tty
                .queue(notify::sequences(&settings, &form, self.capabilities.tier).as_bytes());
            notify::run_command(&settings, &form);
        }
        // A second owner would make appending streamed options copy them all.
        drop(form);
        loop {
            session.apply(Instant::now());
            session.tick(Instant::now());
            for request in session.take_requests() {
                if let Some(response) = self.serve(request, session)? {
                    return Ok(response);
                }
            }
            let until = self.show(session, Instant::now())?;
            let watched = [
                self.link.tty.interest(),
                (self.signals.as_fd(), Interest::Read),
                (session.mailbox.as_fd(), Interest::Read),
            ];
            let [has_input, has_signal, has_mail] = wait(watched, until)?;
            if has_signal && let Some(response) = self.take_signals(session)? {
                return Ok(response);
            }
            let now = Instant::now();
            self.link.read(has_input)?;
            self.receive(session, now);
            if has_mail {
                session.collect_mail();
            }
        }
    }

    /// Sets the modes, and asks a first question that the reply to the first frame can be compared with.
    pub(super) fn take_screen(&mut self, session: &mut Session, now: Instant) {
        self.renderer.open();
        self.renderer
            .set_mouse(session.dialog.config.settings.mouse);
        self.link.send(self.renderer.output(), &[], now);
        self.rescued = None;
        self.resize(self.link.tty.reported_size(), session, now);
    }

    /// Sends a frame if one is due and the link has room. Returns when the loop has to wake by itself.
    fn show(&mut self, session: &mut Session, now: Instant) -> io::Result<Option<Instant>> {
        // The first frame goes out in one write with the modes, and waits for nothing.
        let is_first = self.rescued.is_none();
        if !is_first {
            self.link.tty.flush()?;
        }
        let held = self.link.pacer.held_until(now).filter(|_| !is_first);
        let is_blocked = held.is_some() || (self.link.tty.has_unsent() && !is_first);
        if session.wants_frame(now) && !is_blocked {
            self.send_frame(session, now)?;
        } else if session.dialog.has_work() {
            session.work();
        } else if !is_blocked && self.lookout.due().is_some_and(|due| due <= now) {
            self.look_for_intrusion(session, now);
            self.link.tty.flush()?;
        }
        let look = self.lookout.due().filter(|due| *due > now);
        let frame = session.frame_due().and_then(|due| {
            if self.link.tty.has_unsent() {
                None
            } else {
                Some(held.map_or(due, |held| held.max(due)))
            }
        });
        Ok([
            frame,
            look,
            session.next_tick(now),
            self.link.decoder.deadline(),
        ]
        .into_iter()
        .flatten()
        .min())
    }

    fn send_frame(&mut self, session: &mut Session, now: Instant) -> io::Result<()> {
        let inline_rows = session.space().inline_rows;
        if self.lookout.due().is_some() {
            self.look_for_intrusion(session, now);
        }
        if session.dialog.is_streaming() {
            self.lookout.keep_watching(now);
        }
        self.renderer.set_watched(self.lookout.due().is_some());
        let grid = session.frame(now);
        self.renderer
            .render(grid, needs_own_screen(grid, inline_rows));
        let bearing = self.renderer.bearing();
        let origin = (self.renderer.origin().is_none() && self.probed != Some(bearing.0))
            .then_some(Probe::Origin(bearing));
        let probes: Vec<Probe> = origin
            .into_iter()
            .chain((!self.knows_size).then_some(Probe::Size))
            .collect();
        if self.link.send(self.renderer.output(), &probes, now) {
            (self.probed, self.knows_size) = (Some(bearing.0), true);
        }
        self.link.tty.flush()?;
        if self.rescued.replace(bearing.0) != Some(bearing.0) {
            rescue::arm(&self.link.tty, self.renderer.rescue());
        }
        session.after_frame();
        Ok(())
    }

    /// Asks where the cursor is. If it isn't where the last frame left it, another program has written.
    fn look_for_intrusion(&mut self, session: &Session, now: Instant) {
        let probe = self.renderer.resting_place().map(Probe::Intrusion);
        let is_sent = self
            .link
            .send(self.renderer.output(), probe.as_slice(), now);
        self.lookout
            .looked(session.dialog.is_streaming(), is_sent, now);
    }

    fn receive(&mut self, session: &mut Session, now: Instant) {
        let mut fresh = Vec::new();
        self.link.decode(&mut fresh, now);
        for (probe, col, row) in std::mem::take(&mut self.link.reports) {
            match probe {
                Probe::Origin(bearing) => self.renderer.locate(bearing, row),
                Probe::Intrusion(place) => {
                    if self.renderer.repair(place, col, row) {
                        session.dialog.say("notice.overwritten", "");
                        session.refresh(now);
                    }
                }
                Probe::Size => self.resize(
                    Some(Size::sane(col + 1, row + 1)).filter(|size| size.cols > 1),
                    session,
                    now,
                ),
            }
        }
        if self.link.pacer.is_slow() {
            session.go_lean(now);
        }
        if self.link.decoder.rest_due().is_some() && !self.link.arrived.is_empty() {
            session.dialog.deadline.key_pressed(now);
        }
        let origin = self.renderer.origin();
        let within_frame = |mut event: Event| {
            if let Event::Mouse(mouse) = &mut event {
                mouse.row = mouse.row.checked_sub(origin? as u16)?;
            }
            Some(event)
        };
        session.receive(
            fresh.into_iter().filter_map(within_frame),
            self.link.sight(now),
            now,
        );
    }

    fn resize(&mut self, screen: Option<Size>, session: &mut Session, now: Instant) {
        if let Some(screen) = screen.filter(|screen| *screen != self.screen) {
            self.screen = screen;
            self.renderer.resize(screen);
        }
        session.resize(self.space(), now);
    }

    fn take_signals(&mut self, session: &mut Session) -> io::Result<Option<Response>> {
        for signal in self.signals.pending() {
            match signal {
                Signal::End(number) => return Ok(Some(Response::aborted(Some(number)))),
                Signal::Resize => {
                    self.resize(self.link.tty.reported_size(), session, Instant::now());
                }
                Signal::Suspend => self.suspend(false, session)?,
                // After a stop that couldn't be caught, the shell has had the terminal.
                Signal::Continue => {
                    self.link.tty.set_raw(true)?;
                    self.renderer.erase();
                    session.refresh(Instant::now());
                }
            }
        }
        Ok(None)
    }

    fn serve(&mut self, request: Request, session: &mut Session) -> io::Result<Option<Response>> {
        match request {
            Request::Finish(response) => return Ok(Some(*response)),
            Request::EditOutside(text) => return self.edit_outside(&text, session),
            Request::Suspend => self.suspend(true, session)?,
            Request::Repaint => {
                self.renderer.erase();
                self.knows_size = self.link.tty.reported_size().is_some();
                self.resize(self.link.tty.reported_size(), session, Instant::now());
            }
            Request::Restyle => {
                self.renderer.set_palette(&session.dialog.config.palette);
                self.renderer
                    .set_mouse(session.dialog.config.settings.mouse);
            }
        }
        Ok(None)
    }
}
