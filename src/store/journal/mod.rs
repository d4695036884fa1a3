//! The record of each form: writing it, finding it again, and removing it.

#[cfg(feature = "hosts")]
pub mod approvals;
pub mod drafts_file;
pub mod drafts_queue;
pub mod ended;
pub mod in_transit;
pub mod index;
pub mod interrupted;
pub mod prune;
pub mod record;
mod rounds;
pub mod stranded;
pub mod writer;
