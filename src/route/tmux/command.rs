//! Running tmux, with text that stays text.

use std::process::{Command, Output, Stdio};

/// Runs several commands in one go. No argument can end its command early.
pub fn output(commands: &[&[&str]]) -> Result<Output, String> {
    let mut tmux = Command::new("tmux");
    // Without it, tmux prints underscores for all that isn't ASCII, unless the locale says UTF-8.
    tmux.arg("-u");
    for (index, command) in commands.iter().enumerate() {
        if index > 0 {
            tmux.arg(";");
        }
        tmux.args(command.iter().copied().map(as_argument));
    }
    tmux.stdin(Stdio::null())
        .output()
        .map_err(|error| format!("tmux: {error}"))
}

/// What the commands print, or tmux's complaint.
pub fn run(commands: &[&[&str]]) -> Result<String, String> {
    let output = output(commands)?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else {
        Err(complaint(&output))
    }
}

pub fn complaint(output: &Output) -> String {
    match String::from_utf8_lossy(&output.stderr).trim() {
        "" => output.status.to_string(),
        said => said.to_owned(),
    }
}

/// tmux takes a semicolon at the end of an argument for the end of the command.
fn as_argument(text: &str) -> String {
    match text.strip_suffix(';') {
        Some(start) => format!("{start}\\;"),
        None => text.to_owned(),
    }
}

/// A format that expands to this very text. tmux would run `#(…)` in a shell, and take `%H` for the hour.
pub fn as_format(text: &str) -> String {
    text.replace('#', "##").replace('%', "%%")
}
