//! The commands that set asktty up and check on it.

pub mod config;
pub mod doctor;
#[cfg(feature = "hosts")]
pub mod install;
#[cfg(feature = "hosts")]
pub mod install_by_ssh;
#[cfg(feature = "manual")]
pub mod manual;
pub mod whiptail_link;
