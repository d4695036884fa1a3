//! Sends a build over one ssh connection, to a script that checks it before it takes the place of any other.

use super::build::StaticBuild;
use super::refusal::Refusal;
use crate::remote::{Prompts, last_words, ssh};

/// The statuses of `receive.sh`.
const OTHER_SYSTEM: i32 = 90;
const NOT_FULL: i32 = 91;

pub fn copy(build: StaticBuild, host: &str) -> Result<String, Refusal> {
    let size = build.file.metadata()?.len();
    let line = format!("sh -c '{}' sh {} {size}", script(), build.processor);
    let output = ssh(host, &line, Prompts::Allowed)
        .stdin(build.file)
        .output()
        .map_err(|error| Refusal::about("ssh", &error))?;
    // A login may print lines of its own first.
    let printed = last_words(&String::from_utf8_lossy(&output.stdout));
    match (output.status.code(), printed) {
        (Some(0), Some(version)) => Ok(version),
        (Some(OTHER_SYSTEM), Some(system)) => Err(Refusal::OtherSystem {
            system,
            built_for: build.processor,
        }),
        (Some(NOT_FULL), _) => Err(Refusal::NotFull),
        _ => Err(Refusal::of_exit(&output)),
    }
}

/// As one line, which any login shell can quote.
fn script() -> String {
    let lines = include_str!("receive.sh").lines();
    let commands: Vec<&str> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .collect();
    commands.join("; ")
}
