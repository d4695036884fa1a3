//! The controlling terminal, raw for as long as this lives. Nothing here blocks.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::time::Instant;

use rustix::fs::OFlags;
use rustix::termios::{LocalModes, QueueSelector, Termios};
use termion::raw::{IntoRawMode, RawTerminal};

use super::{Interest, wait};
use crate::config::variable;
use crate::screen::Size;

pub struct Tty {
    raw: RawTerminal<File>,
    pub(super) original: Termios,
    /// What the terminal has not taken yet.
    unsent: Vec<u8>,
}

impl Tty {
    pub fn is_there() -> bool {
        Self::controlling().is_ok()
    }

    /// Where there is no /dev, as in an empty chroot, a standard stream may be the controlling terminal.
    pub fn controlling() -> io::Result<File> {
        termion::get_tty().or_else(|error| {
            let streams = [io::stdin().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
            let is_ours = |stream: &OwnedFd| {
                let goes_both_ways = rustix::fs::fcntl_getfl(stream).is_ok_and(|flags| flags.contains(OFlags::RDWR));
                goes_both_ways && rustix::termios::tcgetpgrp(stream).is_ok()
            };
            streams
                .into_iter()
                .flatten()
                .find(is_ours)
                .filter(|_| error.kind() == io::ErrorKind::NotFound)
                .map(File::from)
                .ok_or(error)
        })
    }

    /// Whatever was typed before this moment is dropped.
    pub fn open() -> io::Result<Self> {
        let file = Self::controlling()?;
        let original = rustix::termios::tcgetattr(&file)?;
        rustix::io::ioctl_fionbio(&file, true)?;
        let tty = Self { raw: file.into_raw_mode()?, original, unsent: Vec::new() };
        tty.drop_input();
        Ok(tty)
    }

    pub fn drop_input(&self) {
        let _ = rustix::termios::tcflush(self, QueueSelector::IFlush);
    }

    pub fn set_raw(&self, raw: bool) -> io::Result<()> {
        rustix::io::ioctl_fionbio(self, raw)?;
        if raw { self.raw.activate_raw_mode() } else { self.raw.suspend_raw_mode() }
    }

    /// False where the other end shows what is typed by itself.
    pub fn echoed(&self) -> bool {
        self.original.local_modes.contains(LocalModes::ECHO)
    }

    /// `None` on a line that reports no size.
    pub fn reported_size(&self) -> Option<Size> {
        let (cols, rows) = termion::terminal_size_fd(&*self.raw).ok().filter(|(cols, rows)| *cols > 0 && *rows > 0)?;
        Some(Size::sane(cols.into(), rows.into()))
    }

    pub fn size(&self) -> Size {
        let set = |name: &str| variable(name)?.parse().ok().filter(|count| *count > 0);
        self.reported_size().unwrap_or_else(|| Size::sane(set("COLUMNS").unwrap_or(80), set("LINES").unwrap_or(24)))
    }

    /// Bytes a second, on a serial line.
    pub fn line_rate(&self) -> Option<f64> {
        let (baud, mut lines) = (self.original.output_speed(), 0 as std::ffi::c_int);
        // SAFETY: this request writes one int, and the descriptor is open.
        let has_modem_lines = unsafe { libc::ioctl(self.as_fd().as_raw_fd(), libc::TIOCMGET, &raw mut lines) } == 0;
        // A pty has a speed too: 38400 on Linux, but 9600 on macOS and BSD, which ssh passes on.
        let was_set_low = cfg!(target_os = "linux") && baud < 38400 && variable("SSH_CONNECTION").is_none();
        (baud > 0 && (has_modem_lines || was_set_low)).then(|| f64::from(baud) / 10.0)
    }

    /// Appends what has arrived. An error means that the terminal is gone.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        const MOST_AT_ONCE: usize = 1 << 16;
        let mut chunk = [0; 4096];
        while bytes.len() < MOST_AT_ONCE {
            match (&*self.raw).read(&mut chunk) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(count) => {
                    bytes.extend_from_slice(&chunk[..count]);
                    // A short read of a key or two has emptied the queue; asking again would cost a system call.
                    if count < 256 {
                        break;
                    }
                }
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn interest(&self) -> (BorrowedFd<'_>, Interest) {
        (self.as_fd(), if self.has_unsent() { Interest::ReadOrWrite } else { Interest::Read })
    }

    /// Writes as much as the terminal takes now.
    pub fn flush(&mut self) -> io::Result<()> {
        while self.has_unsent() {
            match (&*self.raw).write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Writes everything, unless the terminal has stalled.
    pub fn flush_until(&mut self, deadline: Instant) -> io::Result<()> {
        loop {
            self.flush()?;
            if !self.has_unsent() || Instant::now() >= deadline {
                return Ok(());
            }
            if wait([self.interest()], Some(deadline))? == [true] {
                self.read(&mut Vec::new())?;
            }
        }
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        // A standard stream is shared with the shell.
        let _ = rustix::io::ioctl_fionbio(&*self, false);
    }
}

impl AsFd for Tty {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.raw.as_fd()
    }
}
