//! A process on a pseudo-terminal of its own.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

pub struct Pty {
    pub master: File,
    pub slave: File,
}

pub fn is_readable(fd: impl AsFd, within: Duration) -> bool {
    poll(
        &mut [PollFd::new(&fd, PollFlags::IN)],
        Some(&Timespec::try_from(within).unwrap()),
    ) == Ok(1)
}

impl Pty {
    pub fn new(cols: usize, rows: usize) -> Self {
        let master =
            openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let name = ptsname(&master, Vec::new()).unwrap();
        let slave = rustix::fs::open(
            name,
            OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
            Mode::empty(),
        )
        .unwrap();
        rustix::io::ioctl_fionbio(&master, true).unwrap();
        let pty = Self {
            master: master.into(),
            slave: slave.into(),
        };
        pty.resize(cols, rows);
        pty
    }

    #[allow(dead_code, reason = "the benchmarks name no terminal")]
    pub fn path(&self) -> String {
        let name = ptsname(&self.master, Vec::new()).unwrap();
        name.into_string().unwrap()
    }

    pub fn resize(&self, cols: usize, rows: usize) {
        tcsetwinsize(
            &self.master,
            Winsize {
                ws_row: rows as u16,
                ws_col: cols as u16,
                ws_xpixel: 0,
                ws_ypixel: 0,
            },
        )
        .unwrap();
    }

    /// Starts the command in a new session, with this as its controlling terminal.
    pub fn spawn(&self, command: &mut Command) -> Child {
        let slave = self.slave.try_clone().unwrap();
        let take_terminal = move || {
            // Whoever started the tests may ignore these, as `nohup` and `&` do, and a child would inherit that.
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
                // SAFETY: the default action is valid for every signal.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(&slave)?)
        };
        // SAFETY: the closure only makes system calls, and allocates nothing.
        unsafe { command.pre_exec(take_terminal) }.spawn().unwrap()
    }

    pub fn read(&self, within: Duration) -> Vec<u8> {
        let mut bytes = [0; 16384];
        let count = if is_readable(&self.master, within) {
            (&self.master).read(&mut bytes).unwrap_or(0)
        } else {
            0
        };
        bytes[..count].to_vec()
    }

    /// Returns how much the terminal took.
    pub fn write(&self, bytes: &[u8]) -> usize {
        (&self.master).write(bytes).unwrap_or(0)
    }
}
