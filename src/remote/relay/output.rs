//! The relay's stdout, which all its threads write to.

use std::io::{self, Write};

use serde::Serialize;

use crate::remote::protocol::encode;

pub fn send(message: &impl Serialize) {
    // A link that has gone closes stdin too, and that is where it is noticed.
    let _ = encode(message).and_then(|line| io::stdout().write_all(&line));
}
