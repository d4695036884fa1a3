//! Messages for whoever started the command.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::clean;

pub fn complain(message: impl Display) {
    // Stderr may have gone with the terminal, and `eprintln` would then panic.
    let _ = writeln!(io::stderr(), "asktty: {}", clean(&message.to_string()));
}

pub fn warn(warnings: &[impl Display]) {
    for warning in warnings {
        complain(format_args!("warning: {warning}"));
    }
}
