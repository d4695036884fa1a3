//! A descriptor that the caller has opened for us, and names by its number.

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, RawFd};

/// A copy of it. Call this before anything is opened that could take the number of one that is missing.
pub fn inherited_file(number: RawFd) -> io::Result<File> {
    // SAFETY: the call touches no memory, and fails for a number that is not open.
    let copy = unsafe { libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 0) };
    if copy < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the copy is open, and has no other owner.
    Ok(unsafe { File::from_raw_fd(copy) })
}
