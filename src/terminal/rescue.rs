//! Puts the terminal back when the process crashes: before a panic's message, and on an abort, which drops nothing.

use std::sync::{Mutex, Once, PoisonError};
use std::thread::{self, ThreadId};

use signal_hook::consts::SIGABRT;
use signal_hook::low_level;

use super::handle::TtyHandle;
use super::modes::Modes;
use super::tty::Tty;

struct Rescue {
    tty: TtyHandle,
    modes: Modes,
    bytes: String,
    /// The thread that runs the dialog.
    owner: ThreadId,
    is_done: bool,
}

static RESCUE: Mutex<Option<Rescue>> = Mutex::new(None);

/// `bytes` undo what the terminal has been sent so far.
pub fn arm(tty: &Tty, bytes: String) {
    static HOOKS: Once = Once::new();
    HOOKS.call_once(install_hooks);
    let rescue = tty.clone_handle().ok().map(|handle| Rescue {
        tty: handle,
        modes: tty.original_modes(),
        bytes,
        owner: thread::current().id(),
        is_done: false,
    });
    *RESCUE.lock().unwrap_or_else(PoisonError::into_inner) = rescue;
}

pub fn disarm() {
    *RESCUE.lock().unwrap_or_else(PoisonError::into_inner) = None;
}

fn install_hooks() {
    let previous = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // Where a panic unwinds, a worker's ends only that worker.
        put_back_if(|rescue| cfg!(panic = "abort") || rescue.owner == thread::current().id());
        previous(panic);
    }));
    let on_abort = || {
        put_back_if(|_| true);
        // It doesn't return.
        let _ = low_level::emulate_default_handler(SIGABRT);
    };
    // SAFETY: the handler neither waits for a lock nor allocates, and its system calls are safe in a handler.
    // Without it, only an abort would leave the terminal raw.
    let _ = unsafe { low_level::register(SIGABRT, on_abort) };
}

fn put_back_if(is_due: impl Fn(&Rescue) -> bool) {
    let Ok(mut armed) = RESCUE.try_lock() else {
        return;
    };
    if let Some(rescue) = armed.as_mut()
        && !rescue.is_done
        && is_due(rescue)
    {
        rescue.is_done = true;
        // Nothing more can be done if these fail.
        let _ = rustix::io::write(&rescue.tty.output, rescue.bytes.as_bytes());
        let _ = rescue.tty.set_blocking(true);
        let _ = rescue.modes.set_on(&rescue.tty);
    }
}
