//! The frames for the next Up and Down, worked out while the person is still looking at this one.
//!
//! Between two keys the processor's caches go cold, and drawing then takes several times as long. With its bytes ready,
//! an arrow key costs a read and a write. It is applied as usual afterwards, and must lead to those same bytes.

use std::io;
use std::time::{Duration, Instant};

use super::{Terminal, wait};
use crate::driver::Session;
use crate::input::{Code, Key};

const ARROWS: [(&[u8], Code); 2] = [(b"\x1b[B", Code::Down), (b"\x1b[A", Code::Up)];

#[derive(Debug, Default)]
pub(super) struct Foresight {
    /// `None` once anything has changed that a frame depends on.
    frames: Option<[Option<Vec<u8>>; 2]>,
    /// What went out ahead of the frame that is due.
    sent: Option<Vec<u8>>,
}

impl Foresight {
    pub fn forget(&mut self) {
        self.frames = None;
    }

    pub fn is_ahead(&self) -> bool {
        self.sent.is_some()
    }
}

impl Terminal {
    /// Whoever passes a frame on often waits for this same processor, so work that isn't urgent lets them go first.
    /// Returns whether input came meanwhile.
    fn step_aside(&self) -> bool {
        wait([self.link.tty.interest()], Some(Instant::now() + Duration::from_millis(1)))
            .is_ok_and(|ready| ready == [true])
    }

    pub(super) fn foresee(&mut self, session: &mut Session, now: Instant) {
        if self.foresight.frames.is_some() || session.frame_due().is_some() || !self.renderer.output().is_empty() {
            return;
        }
        if !session.dialog.is_foreseeable() || self.step_aside() {
            return;
        }
        let inline_rows = session.space().inline_rows;
        self.foresight.frames = Some(ARROWS.map(|(_, code)| {
            let (grid, mut renderer) = (session.foresee(Key::plain(code), now)?, self.renderer.clone());
            renderer.render(grid, super::event_loop::needs_own_screen(grid, inline_rows));
            Some(std::mem::take(renderer.output()))
        }));
    }

    /// Sends the frame for the bytes that have just been read, if it is ready.
    pub(super) fn send_foreseen(&mut self, session: &Session, now: Instant) -> io::Result<()> {
        let Some(arrow) = ARROWS.iter().position(|(bytes, _)| *bytes == self.link.arrived) else { return Ok(()) };
        let is_at_rest =
            session.frame_due().is_none() && self.events.is_empty() && self.link.decoder.deadline().is_none();
        if is_at_rest
            && !self.link.tty.has_unsent()
            && self.link.pacer.held_until(now).is_none()
            && let Some(frame) = self.foresight.frames.as_mut().and_then(|frames| frames[arrow].take())
        {
            self.link.send(&mut frame.clone(), &[], now);
            self.link.tty.flush()?;
            self.foresight.sent = Some(frame);
            self.step_aside();
        }
        Ok(())
    }

    /// Takes what went out ahead off the frame that has just been rendered.
    pub(super) fn settle_foreseen(&mut self, session: &mut Session, now: Instant) {
        self.foresight.forget();
        let Some(sent) = self.foresight.sent.take() else { return };
        let was_right = std::mem::take(self.renderer.output()) == sent;
        debug_assert!(was_right, "a foreseen frame differs from the real one");
        if !was_right {
            self.renderer.erase();
            session.refresh(now);
        }
    }
}
