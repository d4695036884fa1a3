//! Running tmux, with text that stays text.

use std::io::{self, Write};
use std::process::{Command, Output, Stdio};

/// Runs several commands in one go, and returns what they print or tmux's complaint. No argument can end its command early.
pub fn run(commands: &[&[&str]]) -> Result<String, String> {
    let mut tmux = tmux();
    for (index, command) in commands.iter().enumerate() {
        if index > 0 {
            tmux.arg(";");
        }
        tmux.args(command.iter().copied().map(as_argument));
    }
    printed(tmux.stdin(Stdio::null()).output())
}

/// For a command with text from a form. It goes over stdin, since other users can see a process's arguments.
pub fn run_unlisted(command: &[&str]) -> Result<String, String> {
    let words: Vec<String> = command.iter().copied().map(quoted).collect();
    let output = || {
        let (script, mut writer) = io::pipe()?;
        let child = tmux()
            .args(["source-file", "-"])
            .stdin(script)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        writeln!(writer, "{}", words.join(" "))?;
        drop(writer);
        child.wait_with_output()
    };
    printed(output())
}

fn tmux() -> Command {
    let mut tmux = Command::new("tmux");
    // Without it, tmux prints underscores for all that isn't ASCII, unless the locale says UTF-8.
    tmux.arg("-u");
    tmux
}

fn printed(output: io::Result<Output>) -> Result<String, String> {
    let output = output.map_err(|error| format!("tmux: {error}"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    if output.status.success() {
        return Ok(stdout.into_owned());
    }
    // A mistake in a sourced command is reported on stdout.
    let said = String::from_utf8_lossy(&output.stderr) + stdout;
    match said.trim() {
        "" => Err(output.status.to_string()),
        said => Err(said.to_owned()),
    }
}

/// A word of one line, as tmux reads it from a file.
fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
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
