//! Forms from other machines. The form crosses the link in place of its frames, so no key waits for the link.
//!
//! The inbox runs a command that starts `asktty relay` over there, and talks to it through that command's stdio.

mod backup;
mod connection;
mod failure;
mod handle;
mod held_form;
mod link;
mod protocol;
mod relay;
mod shared;
mod state;
mod target;
mod transport;
mod untrusted;

pub use connection::check;
#[cfg(feature = "hosts")]
pub use failure::last_words;
pub use handle::Remote;
pub use relay::relay;
pub use state::{Delivered, LinkState, Readiness};
pub use target::RemoteTarget;
#[cfg(feature = "hosts")]
pub use target::{Prompts, ssh};
