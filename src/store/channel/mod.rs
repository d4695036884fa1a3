//! A form's socket: what is said on it, and the side of those who call.

pub mod calls;
pub mod cancellation;
pub mod client;
pub mod connection;
pub mod news;
pub mod panes;
pub mod protocol;
