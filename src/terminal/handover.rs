//! Lends the terminal to the shell or to the person's editor, and takes it back.

use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::process::ExitStatus;
use std::time::Instant;

use rustix::process::Pid;

use super::{Interest, Signal, Signals, Terminal, rescue, wait};
use crate::driver::{Scratch, Session};
use crate::form::Response;

impl Terminal {
    fn lend(&mut self, session: &mut Session) -> io::Result<()> {
        session.set_away(true, Instant::now());
        self.renderer.close(None);
        let mut keys = Vec::new();
        self.link.drain(self.renderer.output(), &mut keys)?;
        let now = Instant::now();
        session.receive(keys, self.link.sight(now), now);
        rescue::disarm();
        self.link.tty.set_raw(false)
    }

    fn take_back(&mut self, session: &mut Session) -> io::Result<()> {
        self.link.tty.set_raw(true)?;
        session.set_away(false, Instant::now());
        self.take_screen(session, Instant::now());
        Ok(())
    }

    pub(super) fn suspend(&mut self, whole_job: bool, session: &mut Session) -> io::Result<()> {
        self.lend(session)?;
        Signals::stop(whole_job);
        self.take_back(session)
    }

    /// Returns a response if a signal ended the form meanwhile.
    pub(super) fn edit_outside(
        &mut self,
        text: &str,
        session: &mut Session,
    ) -> io::Result<Option<Response>> {
        self.lend(session)?;
        let mut ending = None;
        let edited = Scratch::new(text).and_then(|scratch| {
            let status = self.run_editor(&scratch, &mut ending)?;
            // What was saved before a hang-up is worth keeping too.
            Ok(if status.success() || ending.is_some() {
                scratch.read()
            } else {
                Err(status.to_string())
            })
        });
        session
            .dialog
            .edited(edited.unwrap_or_else(|error| Err(error.to_string())));
        self.take_back(session)?;
        Ok(ending.map(|signal| Response::aborted(Some(signal))))
    }

    fn run_editor(
        &mut self,
        scratch: &Scratch,
        ending: &mut Option<i32>,
    ) -> io::Result<ExitStatus> {
        let (tty, (done, mut bell)) = (super::Tty::by_real_name()?, UnixStream::pair()?);
        let mut child = scratch
            .command()
            .stdin(tty.try_clone()?)
            .stdout(tty.try_clone()?)
            .stderr(tty)
            .spawn()?;
        let pid = Pid::from_child(&child);
        let waiter = std::thread::Builder::new().spawn(move || {
            let status = child.wait();
            drop(bell.write_all(&[0]));
            status
        })?;
        loop {
            let [is_done, _] = wait(
                [
                    (done.as_fd(), Interest::Read),
                    (self.signals.as_fd(), Interest::Read),
                ],
                None,
            )?;
            for signal in self.signals.pending() {
                match signal {
                    // Ctrl+C and Ctrl+\ are the editor's while it has the terminal.
                    Signal::End(number @ (libc::SIGHUP | libc::SIGTERM)) => *ending = Some(number),
                    Signal::Suspend => Signals::stop(false),
                    _ => {}
                }
            }
            if is_done {
                return waiter
                    .join()
                    .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()));
            }
            if ending.is_some() {
                let _ = rustix::process::kill_process(pid, rustix::process::Signal::HUP);
                return Ok(ExitStatus::default());
            }
        }
    }
}
