//! What the operating system has to do with a terminal: raw mode, signals, waiting. The crate's only `unsafe` is here.
#![allow(
    unsafe_code,
    reason = "some requests and signal actions have no safe wrapper"
)]

mod attachment;
mod core_dumps;
mod descriptor;
mod device;
mod handle;
mod modes;
mod process;
mod relay;
pub mod rescue;
mod round_trip;
mod signals;
mod traced;
mod tty;
mod wait;

pub use attachment::{Attachment, write_beyond};
pub use core_dumps::forbid_core_dumps;
pub use descriptor::inherited_file;
pub use handle::TtyHandle;
pub use process::{detach, host_name};
pub use relay::{Relay, ancestors};
pub use round_trip::round_trip;
pub use signals::{Signal, SignalScope, Signals, survive_file_size_limit};
pub use tty::{TerminalInfo, Tty};
pub use wait::{Interest, wait, wait_any};
