//! The device behind a terminal's descriptor.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;

/// Whether it is a serial port, and not a pty or a console.
pub fn is_serial(tty: &File) -> bool {
    let mut lines: std::ffi::c_int = 0;
    // SAFETY: this request writes one int, and the descriptor is open.
    let has_modem_lines =
        unsafe { libc::ioctl(tty.as_raw_fd(), libc::TIOCMGET, &raw mut lines) } == 0;
    // FreeBSD answers for every terminal, but only a real port that is in use has a line up.
    has_modem_lines && (lines != 0 || cfg!(target_os = "linux"))
}

/// Leaves this process without a controlling terminal. It must not be a session's leader.
pub fn give_up_control(tty: &File) -> io::Result<()> {
    // SAFETY: this request takes no argument, and the descriptor is open.
    if unsafe { libc::ioctl(tty.as_raw_fd(), libc::TIOCNOTTY as _) } != 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

#[cfg(target_os = "linux")]
pub fn path(tty: &File) -> Option<PathBuf> {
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
pub fn path(_tty: &File) -> Option<PathBuf> {
    use std::os::fd::{AsFd, BorrowedFd};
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
