//! The commands that ask something new.

pub mod ahead;
pub mod ask;
pub mod choose;
pub mod interrupt;
pub mod message;
pub mod one_line;
pub mod prompt;
pub mod review;
pub mod shell;
