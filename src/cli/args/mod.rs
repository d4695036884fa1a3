//! The command line: its definition, its help, and what a bad one prints.

pub mod commands;
pub mod flags;
pub mod help;
pub mod left_out;
pub mod usage;
