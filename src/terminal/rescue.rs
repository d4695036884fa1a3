//! Puts the terminal back before a panic's message is printed, also in a build that aborts and so drops nothing.

use std::cell::RefCell;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Once;

use rustix::termios::{OptionalActions, Termios};

use super::Tty;

struct Rescue {
    tty: OwnedFd,
    modes: Termios,
    bytes: String,
}

thread_local! {
    /// Per thread, because a worker's panic ends only the worker.
    static RESCUE: RefCell<Option<Rescue>> = const { RefCell::new(None) };
}

pub(super) fn arm(tty: &Tty, bytes: String) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if let Ok(Some(rescue)) = RESCUE.try_with(RefCell::take) {
                let _ = rustix::io::write(&rescue.tty, rescue.bytes.as_bytes());
                let _ =
                    rustix::termios::tcsetattr(&rescue.tty, OptionalActions::Now, &rescue.modes);
            }
            previous(panic);
        }));
    });
    RESCUE.set(tty.as_fd().try_clone_to_owned().ok().map(|fd| Rescue {
        tty: fd,
        modes: tty.original.clone(),
        bytes,
    }));
}

pub(super) fn disarm() {
    RESCUE.set(None);
}
