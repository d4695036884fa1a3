//! Messages for whoever started the command.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::clean;

/// Writes one line, whatever the message quotes.
pub fn complain(message: impl Display) {
    let line = escape_controls(message.to_string().trim_end());
    // Stderr may have gone with the terminal, and `eprintln` would then panic.
    let _ = writeln!(io::stderr(), "asktty: {line}");
}

/// Spells line breaks and other controls out, as in `\n`, so that quoted text can't pass for a message of its own.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}') {
            escaped.extend(letter.escape_default());
        } else {
            escaped.push(letter);
        }
    }
    clean(&escaped).into_owned()
}

pub fn warn(warnings: &[impl Display]) {
    for warning in warnings {
        complain(format_args!("warning: {warning}"));
    }
}
