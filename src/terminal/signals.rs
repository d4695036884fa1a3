//! Signals as something to `poll` for. Outside a wait of ours they do what they did before.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

const ENDING: [c_int; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    End(i32),
    Resize,
    Suspend,
    Continue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopScope {
    ThisProcess,
    /// With the other commands of its pipeline, as the terminal would do it.
    WholeJob,
}

#[derive(Debug)]
pub struct Signals {
    delivery: SignalDelivery<UnixStream, SignalOnly>,
}

static LISTENERS: AtomicUsize = AtomicUsize::new(0);

/// A handler can't be taken out again, so where a signal had its default action, this flag brings that back.
fn nobody_listens() -> &'static AtomicBool {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        for signal in ENDING.into_iter().chain([SIGTSTP]) {
            if handler_of(signal) == libc::SIG_DFL {
                // It fails only for signals that can't be caught, and these can.
                let _ = signal_hook::flag::register_conditional_default(signal, flag.clone());
            }
        }
        flag
    })
}

fn handler_of(signal: c_int) -> libc::sighandler_t {
    swap_action(signal, None).sa_sigaction
}

/// Returns a signal's action, after setting a new one if it is given.
fn swap_action(signal: c_int, new: Option<&libc::sigaction>) -> libc::sigaction {
    let mut old = default_action();
    // SAFETY: both pointers are null or valid, and a new action is either the default or one that was read here.
    unsafe {
        libc::sigaction(
            signal,
            new.map_or(std::ptr::null(), std::ptr::from_ref),
            &raw mut old,
        )
    };
    old
}

fn default_action() -> libc::sigaction {
    // SAFETY: the struct is plain data, and all zeros is `SIG_DFL` with no flags.
    unsafe { std::mem::zeroed() }
}

impl Signals {
    pub fn new() -> io::Result<Self> {
        let flag = nobody_listens();
        let (read, write) = UnixStream::pair()?;
        // Under `nohup`, a hang-up stays ignored.
        let ending = ENDING
            .into_iter()
            .filter(|signal| *signal != SIGHUP || handler_of(SIGHUP) != libc::SIG_IGN);
        let watched = ending.chain([SIGWINCH, SIGTSTP, SIGCONT]);
        let delivery = SignalDelivery::with_pipe(read, write, SignalOnly, watched)?;
        LISTENERS.fetch_add(1, Ordering::SeqCst);
        flag.store(false, Ordering::SeqCst);
        Ok(Self { delivery })
    }

    pub fn pending(&mut self) -> Vec<Signal> {
        let meaning = |signal: c_int| match signal {
            SIGWINCH => Signal::Resize,
            SIGTSTP => Signal::Suspend,
            SIGCONT => Signal::Continue,
            ending => Signal::End(ending),
        };
        self.delivery.pending().map(meaning).collect()
    }

    /// For a wait that holds no terminal: the signal that ends it, if one has come.
    pub fn ending(&mut self) -> Option<i32> {
        self.ending_with(|| Self::stop(StopScope::ThisProcess))
    }

    /// As `ending`, for a caller that has more to do around a stop.
    pub fn ending_with(&mut self, suspend: impl FnOnce()) -> Option<i32> {
        let pending = self.pending();
        if pending.contains(&Signal::Suspend) {
            suspend();
        }
        pending.into_iter().find_map(|signal| {
            if let Signal::End(number) = signal {
                Some(number)
            } else {
                None
            }
        })
    }

    /// Stops as Ctrl+Z would, alone or with the whole job, until continued.
    ///
    /// It has to be the real default action: where no shell could continue us, the kernel then declines to stop.
    pub fn stop(scope: StopScope) {
        let ours = swap_action(SIGTSTP, Some(&default_action()));
        let stop = rustix::process::Signal::TSTP;
        // A process may always signal itself.
        let _ = match scope {
            StopScope::WholeJob => rustix::process::kill_current_process_group(stop),
            StopScope::ThisProcess => {
                rustix::process::kill_process(rustix::process::getpid(), stop)
            }
        };
        swap_action(SIGTSTP, Some(&ours));
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if LISTENERS.fetch_sub(1, Ordering::SeqCst) == 1 {
            nobody_listens().store(true, Ordering::SeqCst);
        }
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.delivery.get_read().as_fd()
    }
}
