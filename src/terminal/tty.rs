//! The controlling terminal, raw for as long as this lives. Nothing here blocks.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{InputModes, LocalModes, OptionalActions, Termios};
use termion::raw::{IntoRawMode, RawTerminal};

use super::device;
use super::relay::Relay;
use super::wait::Interest;
use crate::config::variable;
use crate::screen::{Capabilities, Size};

pub struct Tty {
    raw: RawTerminal<File>,
    original_modes: Termios,
    /// What the terminal has not taken yet.
    unsent: Vec<u8>,
}

/// All that a front end needs to know of its terminal.
#[derive(Clone, Copy, Debug)]
pub struct TerminalInfo {
    pub capabilities: Capabilities,
    pub size: Size,
    /// Otherwise the size is a guess.
    pub is_size_reported: bool,
    /// Bytes a second, on a serial line.
    pub line_rate: Option<f64>,
    /// False where the other end shows what is typed by itself.
    pub has_echo: bool,
    pub relay: Relay,
}

/// A standard stream that is the controlling terminal, open both ways.
fn as_controlling(stream: BorrowedFd<'_>) -> Option<File> {
    let goes_both_ways = rustix::fs::fcntl_getfl(stream).ok()?.contains(OFlags::RDWR);
    if !goes_both_ways || rustix::termios::tcgetpgrp(stream).is_err() {
        return None;
    }
    stream.try_clone_to_owned().ok().map(File::from)
}

fn would_block(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
    )
}

impl Tty {
    pub fn is_there() -> bool {
        Self::controlling().is_ok()
    }

    /// Where there is no /dev, as in an empty chroot, a standard stream may be the controlling terminal.
    pub fn controlling() -> io::Result<File> {
        match termion::get_tty() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                as_controlling(io::stdin().as_fd())
                    .or_else(|| as_controlling(io::stderr().as_fd()))
                    .ok_or(error)
            }
            opened => opened,
        }
    }

    /// The terminal under the name of its device. An editor may hand that name to a daemon, which has no /dev/tty.
    pub fn by_real_name() -> io::Result<File> {
        let tty = Self::controlling()?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        // After `su`, the device may belong to another user.
        let reopened =
            device::path(&tty).and_then(|path| rustix::fs::open(path, flags, Mode::empty()).ok());
        Ok(reopened.map_or(tty, File::from))
    }

    pub fn open() -> io::Result<Self> {
        let file = Self::controlling()?;
        let original_modes = rustix::termios::tcgetattr(&file)?;
        rustix::io::ioctl_fionbio(&file, true)?;
        let tty = Self {
            raw: file.into_raw_mode()?,
            original_modes,
            unsent: Vec::new(),
        };
        tty.keep_flow_control()?;
        Ok(tty)
    }

    /// Raw mode turns XON/XOFF off, but a terminal on a serial line loses bytes without it.
    fn keep_flow_control(&self) -> io::Result<()> {
        let had_it = self.original_modes.input_modes.contains(InputModes::IXON);
        if had_it && self.line_rate().is_some() {
            let mut modes = rustix::termios::tcgetattr(self)?;
            modes.input_modes |= InputModes::IXON;
            rustix::termios::tcsetattr(self, OptionalActions::Now, &modes)?;
        }
        Ok(())
    }

    pub(super) fn original_modes(&self) -> &Termios {
        &self.original_modes
    }

    pub fn set_raw(&self, is_raw: bool) -> io::Result<()> {
        rustix::io::ioctl_fionbio(self, is_raw)?;
        if is_raw {
            self.raw.activate_raw_mode()?;
            self.keep_flow_control()
        } else {
            self.raw.suspend_raw_mode()
        }
    }

    pub fn info(&self) -> TerminalInfo {
        let relay = Relay::detect();
        let mut capabilities = Capabilities::from_environment();
        // mosh calls itself xterm, but is an emulator of its own.
        if relay.has_mosh {
            capabilities.alternate_screen = false;
            capabilities.reflows = false;
        }
        TerminalInfo {
            capabilities,
            size: self.size(),
            is_size_reported: self.reported_size().is_some(),
            line_rate: self.line_rate(),
            has_echo: self.original_modes.local_modes.contains(LocalModes::ECHO),
            relay,
        }
    }

    /// `None` on a line that reports no size.
    pub fn reported_size(&self) -> Option<Size> {
        let (cols, rows) = termion::terminal_size_fd(&*self.raw).ok()?;
        (cols > 0 && rows > 0).then(|| Size::sane(cols.into(), rows.into()))
    }

    pub fn size(&self) -> Size {
        let set = |name: &str| variable(name)?.parse().ok().filter(|count| *count > 0);
        let guessed = || Size::sane(set("COLUMNS").unwrap_or(80), set("LINES").unwrap_or(24));
        self.reported_size().unwrap_or_else(guessed)
    }

    /// Bytes a second, on a serial line.
    pub fn line_rate(&self) -> Option<f64> {
        const BITS_PER_BYTE: f64 = 10.0;
        let baud = self.original_modes.output_speed();
        // A pty has a speed too: 38400 on Linux, but 9600 on macOS and BSD, which ssh passes on.
        let was_set_low =
            cfg!(target_os = "linux") && baud < 38400 && variable("SSH_CONNECTION").is_none();
        let is_serial = baud > 0 && (was_set_low || device::is_serial(&self.raw));
        is_serial.then(|| f64::from(baud) / BITS_PER_BYTE)
    }

    /// Appends what has arrived. An error means that the terminal is gone.
    pub fn read(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        const MOST_AT_ONCE: usize = 1 << 16;
        /// A shorter read has emptied the queue, and asking again would cost a system call.
        const A_FEW_KEYS: usize = 256;
        while bytes.len() < MOST_AT_ONCE {
            bytes.reserve(4096);
            let read = rustix::io::read(&*self.raw, rustix::buffer::spare_capacity(bytes));
            let count = match read.map_err(io::Error::from) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(count) => count,
                Err(error) if would_block(&error) => break,
                Err(error) => return Err(error),
            };
            if count < A_FEW_KEYS {
                break;
            }
        }
        Ok(())
    }

    /// Writes as much as the terminal takes now, and keeps the rest for the next call.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unsent.extend_from_slice(bytes);
        while self.has_unsent() {
            let count = match (&*self.raw).write(&self.unsent) {
                Ok(count) => count,
                Err(error) if would_block(&error) => break,
                Err(error) => return Err(error),
            };
            self.unsent.drain(..count);
        }
        Ok(())
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn interest(&self) -> (BorrowedFd<'_>, Interest) {
        let interest = if self.has_unsent() {
            Interest::ReadOrWrite
        } else {
            Interest::Read
        };
        (self.as_fd(), interest)
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        // A standard stream is shared with the shell. If the terminal is gone, there is nothing to put back.
        let _ = rustix::io::ioctl_fionbio(&*self, false);
    }
}

impl AsFd for Tty {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.raw.as_fd()
    }
}
