//! The controlling terminal, raw for as long as this lives. Nothing here blocks.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{LocalModes, Termios};
use termion::raw::{IntoRawMode, RawTerminal};

use super::{Interest, wait};
use crate::config::variable;
use crate::input::{Decoder, Event};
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
            let streams = [
                io::stdin().as_fd().try_clone_to_owned(),
                io::stderr().as_fd().try_clone_to_owned(),
            ];
            let is_ours = |stream: &OwnedFd| {
                let goes_both_ways =
                    rustix::fs::fcntl_getfl(stream).is_ok_and(|flags| flags.contains(OFlags::RDWR));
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

    /// The terminal under the name of its device. An editor may hand that name to a daemon, which has no /dev/tty.
    pub fn by_real_name() -> io::Result<File> {
        let tty = Self::controlling()?;
        let reopen = |path: PathBuf| {
            rustix::fs::open(
                path,
                OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
                Mode::empty(),
            )
            .ok()
        };
        // After `su`, the device may belong to another user.
        Ok(device_path(&tty).and_then(reopen).map_or(tty, File::from))
    }

    pub fn open() -> io::Result<Self> {
        let file = Self::controlling()?;
        let original = rustix::termios::tcgetattr(&file)?;
        rustix::io::ioctl_fionbio(&file, true)?;
        Ok(Self {
            raw: file.into_raw_mode()?,
            original,
            unsent: Vec::new(),
        })
    }

    /// What was typed before the terminal was opened.
    pub fn take_waiting(&mut self, decoder: &mut Decoder) -> io::Result<Vec<Event>> {
        let mut bytes = Vec::new();
        let mut events = Vec::new();
        self.read(&mut bytes)?;
        decoder.feed(&bytes, Instant::now(), &mut events);
        events.retain(|event| !matches!(event, Event::Reply(_)));
        Ok(events)
    }

    /// Reads what is left of a paste or a reply, so that the next program doesn't get it as typing.
    pub fn swallow_rest(&mut self, decoder: &mut Decoder, is_mid_paste: bool) -> io::Result<()> {
        const PAUSE_IN_PASTE: Duration = Duration::from_millis(300);
        /// A paste that never ends must not keep the answer from its asker.
        const LONGEST: Duration = Duration::from_secs(30);
        let given_up = Instant::now() + LONGEST;
        loop {
            let paused = is_mid_paste.then(|| Instant::now() + PAUSE_IN_PASTE);
            let Some(until) = decoder.rest_due().max(paused) else {
                return Ok(());
            };
            if Instant::now() >= given_up
                || wait([(self.as_fd(), Interest::Read)], Some(until))? == [false]
            {
                return Ok(());
            }
            let mut bytes = Vec::new();
            self.read(&mut bytes)?;
            decoder.feed(&bytes, Instant::now(), &mut Vec::new());
        }
    }

    pub fn set_raw(&self, raw: bool) -> io::Result<()> {
        rustix::io::ioctl_fionbio(self, raw)?;
        if raw {
            self.raw.activate_raw_mode()
        } else {
            self.raw.suspend_raw_mode()
        }
    }

    /// False where the other end shows what is typed by itself.
    pub fn echoed(&self) -> bool {
        self.original.local_modes.contains(LocalModes::ECHO)
    }

    /// `None` on a line that reports no size.
    pub fn reported_size(&self) -> Option<Size> {
        let (cols, rows) = termion::terminal_size_fd(&*self.raw)
            .ok()
            .filter(|(cols, rows)| *cols > 0 && *rows > 0)?;
        Some(Size::sane(cols.into(), rows.into()))
    }

    pub fn size(&self) -> Size {
        let set = |name: &str| variable(name)?.parse().ok().filter(|count| *count > 0);
        self.reported_size()
            .unwrap_or_else(|| Size::sane(set("COLUMNS").unwrap_or(80), set("LINES").unwrap_or(24)))
    }

    /// Bytes a second, on a serial line.
    pub fn line_rate(&self) -> Option<f64> {
        let (baud, mut lines) = (self.original.output_speed(), 0 as std::ffi::c_int);
        // SAFETY: this request writes one int, and the descriptor is open.
        let has_modem_lines =
            unsafe { libc::ioctl(self.as_fd().as_raw_fd(), libc::TIOCMGET, &raw mut lines) } == 0;
        // A pty has a speed too: 38400 on Linux, but 9600 on macOS and BSD, which ssh passes on.
        let was_set_low =
            cfg!(target_os = "linux") && baud < 38400 && variable("SSH_CONNECTION").is_none();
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
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                    ) =>
                {
                    break;
                }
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
        (
            self.as_fd(),
            if self.has_unsent() {
                Interest::ReadOrWrite
            } else {
                Interest::Read
            },
        )
    }

    /// Writes as much as the terminal takes now.
    pub fn flush(&mut self) -> io::Result<()> {
        while self.has_unsent() {
            match (&*self.raw).write(&self.unsent) {
                Ok(count) => drop(self.unsent.drain(..count)),
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted
                    ) =>
                {
                    break;
                }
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

#[cfg(target_os = "linux")]
fn device_path(tty: &File) -> Option<PathBuf> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    let mut device: std::ffi::c_uint = 0;
    // SAFETY: this request writes one unsigned int, and the descriptor is open.
    if unsafe { libc::ioctl(tty.as_raw_fd(), libc::TIOCGDEV, &raw mut device) } != 0 {
        return None;
    }
    let is_it = |entry: &std::fs::DirEntry| {
        entry.metadata().is_ok_and(|found| {
            found.file_type().is_char_device() && found.rdev() == u64::from(device)
        })
    };
    let folders = ["/dev/pts", "/dev"].into_iter().flat_map(std::fs::read_dir);
    Some(folders.flatten().flatten().find(is_it)?.path())
}

/// Only Linux tells which device stands behind /dev/tty. Elsewhere a standard stream may.
#[cfg(not(target_os = "linux"))]
fn device_path(_: &File) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStringExt;
    let name_of = |stream: BorrowedFd<'_>| {
        rustix::termios::tcgetpgrp(stream).ok()?;
        rustix::termios::ttyname(stream, Vec::new()).ok()
    };
    let name = name_of(io::stderr().as_fd())
        .or_else(|| name_of(io::stdin().as_fd()))
        .or_else(|| name_of(io::stdout().as_fd()))?;
    Some(std::ffi::OsString::from_vec(name.into_bytes()).into())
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
