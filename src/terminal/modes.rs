//! A terminal's modes, by the C library's calls. rustix's use a newer request, which qemu-user 7 refuses.

use std::io;
use std::os::fd::{AsFd, AsRawFd};

#[derive(Clone, Copy)]
pub struct Modes(libc::termios);

impl Modes {
    pub fn of(tty: impl AsFd) -> io::Result<Self> {
        // SAFETY: the struct is plain data.
        let mut modes = unsafe { std::mem::zeroed() };
        // SAFETY: the call writes one such struct, and the descriptor is open.
        if unsafe { libc::tcgetattr(tty.as_fd().as_raw_fd(), &raw mut modes) } != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(Self(modes))
    }

    /// It is safe in a signal handler.
    pub fn set_on(&self, tty: impl AsFd) -> io::Result<()> {
        // SAFETY: the call reads one such struct, and the descriptor is open.
        if unsafe { libc::tcsetattr(tty.as_fd().as_raw_fd(), libc::TCSANOW, &raw const self.0) }
            != 0
        {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    }

    pub fn has_echo(&self) -> bool {
        self.0.c_lflag & libc::ECHO != 0
    }

    /// Brings back the XON/XOFF, the character size and the parity that raw mode has changed.
    pub fn restore_line_settings(&mut self, original: &Self) {
        self.0.c_iflag |= original.0.c_iflag & (libc::IXON | libc::ISTRIP);
        self.0.c_cflag = original.0.c_cflag;
    }
}
