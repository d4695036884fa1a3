//! Sleeps until a descriptor is ready or a moment has come.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{
    FdSetElement, FdSetIter, PollFd, PollFlags, Timespec, fd_set_insert, fd_set_num_elements,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interest {
    Read,
    Write,
    ReadOrWrite,
    /// Input is left for another reader. `select` can't tell this, so on macOS it never comes.
    HangUp,
}

/// Which descriptors can be read, a hang-up included. It may return early with none.
pub fn wait<const N: usize>(
    watched: [(BorrowedFd<'_>, Interest); N],
    until: Option<Instant>,
) -> io::Result<[bool; N]> {
    const LONGEST: Duration = Duration::from_secs(86_400);
    let timeout = until.and_then(|until| {
        Timespec::try_from(until.saturating_duration_since(Instant::now()).min(LONGEST)).ok()
    });
    // On macOS, `poll` doesn't work on /dev/tty.
    let ready = if cfg!(target_vendor = "apple") {
        select(watched, timeout)
    } else {
        poll(watched, timeout)
    };
    match ready {
        Err(rustix::io::Errno::INTR) => Ok([false; N]),
        ready => Ok(ready?),
    }
}

/// As `wait`, where some descriptors may be absent. At least one must be there.
pub fn wait_any<const N: usize>(
    watched: [Option<(BorrowedFd<'_>, Interest)>; N],
    until: Option<Instant>,
) -> io::Result<[bool; N]> {
    // Watching one descriptor twice does no harm.
    let stand_in = watched
        .into_iter()
        .flatten()
        .next()
        .ok_or(io::ErrorKind::InvalidInput)?;
    let ready = wait(watched.map(|slot| slot.unwrap_or(stand_in)), until)?;
    Ok(std::array::from_fn(|at| ready[at] && watched[at].is_some()))
}

fn poll<const N: usize>(
    watched: [(BorrowedFd<'_>, Interest); N],
    timeout: Option<Timespec>,
) -> rustix::io::Result<[bool; N]> {
    let flags = |interest: Interest| match interest {
        Interest::Read => PollFlags::IN,
        Interest::ReadOrWrite => PollFlags::IN | PollFlags::OUT,
        Interest::Write => PollFlags::OUT,
        Interest::HangUp => PollFlags::empty(),
    };
    let mut fds = watched.map(|(fd, interest)| PollFd::from_borrowed_fd(fd, flags(interest)));
    rustix::event::poll(&mut fds, timeout.as_ref())?;
    Ok(fds.map(|fd| !fd.revents().difference(PollFlags::OUT).is_empty()))
}

fn select<const N: usize>(
    watched: [(BorrowedFd<'_>, Interest); N],
    timeout: Option<Timespec>,
) -> rustix::io::Result<[bool; N]> {
    let bound = watched
        .iter()
        .map(|(fd, _)| fd.as_raw_fd() + 1)
        .max()
        .unwrap_or(0);
    let mut reads = vec![FdSetElement::default(); fd_set_num_elements(N, bound)];
    let mut writes = reads.clone();
    for (fd, interest) in watched {
        if matches!(interest, Interest::Read | Interest::ReadOrWrite) {
            fd_set_insert(&mut reads, fd.as_raw_fd());
        }
        if matches!(interest, Interest::Write | Interest::ReadOrWrite) {
            fd_set_insert(&mut writes, fd.as_raw_fd());
        }
    }
    // SAFETY: every descriptor in the sets is borrowed, and so open, for the whole call.
    unsafe {
        rustix::event::select(
            bound,
            Some(&mut reads),
            Some(&mut writes),
            None,
            timeout.as_ref(),
        )
    }?;
    Ok(watched.map(|(fd, _)| FdSetIter::new(&reads).any(|ready| ready == fd.as_raw_fd())))
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsFd;
    use std::os::unix::net::UnixStream;

    use super::*;

    #[test]
    fn select_agrees_with_poll() {
        let ((quiet, _open), (loud, mut writer)) =
            (UnixStream::pair().unwrap(), UnixStream::pair().unwrap());
        writer.write_all(b"x").unwrap();
        let watched = [
            (quiet.as_fd(), Interest::ReadOrWrite),
            (loud.as_fd(), Interest::Read),
        ];
        assert_eq!(poll(watched, None), Ok([false, true]));
        assert_eq!(select(watched, None), Ok([false, true]));
    }
}
