//! The commands that set asktty up and check on it.

#[cfg(feature = "hosts")]
mod agent;
pub mod config;
pub mod doctor;
pub mod install;
#[cfg(feature = "manual")]
pub mod manual;
#[cfg(feature = "hosts")]
mod server;
mod whiptail_link;
