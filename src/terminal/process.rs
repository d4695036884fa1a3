//! This machine's name, and children that can't reach the terminal.

use std::ffi::CStr;
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Without its domain.
pub fn host_name() -> String {
    let mut bytes = [0_u8; 256];
    // SAFETY: the buffer is longer than the length that is given, so the name always ends in a zero.
    unsafe { libc::gethostname(bytes.as_mut_ptr().cast(), bytes.len() - 1) };
    let name = CStr::from_bytes_until_nul(&bytes).unwrap_or_default();
    let name = name.to_string_lossy();
    name.split('.').next().unwrap_or("").to_owned()
}

/// Has the command run in a session of its own, so that it can neither prompt on the terminal nor get its signals.
pub fn detach(command: &mut Command) {
    // SAFETY: the closure makes one system call, and allocates nothing.
    unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
}
