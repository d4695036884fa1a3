//! iTerm2, Ghostty and Terminal, through AppleScript. A script gets the command line as its argument, never in its text.

use super::interface::{Asking, Place, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query, required};
use crate::config::{is_on_path, variable};

/// Ghostty also runs on Linux, and can pass its name on over ssh.
pub fn is_in(program: &str) -> bool {
    variable("TERM_PROGRAM").is_some_and(|name| name == program)
        && variable("SSH_CONNECTION").is_none()
        && is_on_path("osascript")
}

/// The statements find the line in `commandLine`.
fn tell(application: &str, statements: &[&str], line: String) -> Result<(), String> {
    let script = format!(
        "on run {{commandLine}}\ntell application \"{application}\"\n{}\nend tell\nend run",
        statements.join("\n")
    );
    launch(&["osascript", "-e", &script], &[line])
}

fn quoted(command: &[String]) -> Result<String, String> {
    shlex::try_join(command.iter().map(String::as_str)).map_err(|error| error.to_string())
}

/// A line to type into a new shell. The space keeps it out of many a shell's history.
fn typed(command: &[String]) -> Result<String, String> {
    Ok(format!(" exec {}", quoted(command)?))
}

#[derive(Debug)]
pub struct ITerm {
    session: String,
}

impl ITerm {
    pub fn here() -> Result<Self, Obstacle> {
        // The id stands behind the session's first position, as in `w0t1p0:ID`.
        let named = required("ITERM_SESSION_ID")?;
        let session = named.rsplit(':').next().unwrap_or_default().to_owned();
        Ok(Self { session })
    }
}

impl Place for ITerm {
    fn name(&self) -> &'static str {
        "a split of iTerm2"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let script =
            r#"tell application "iTerm2" to get unique id of current session of current window"#;
        let is_looking = query(&["osascript", "-e", script])?.trim() == self.session;
        Ok(Viewer::only(format!("iterm {}", self.session), is_looking))
    }

    fn open(&self, _: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        let statements: &[&str] = if asking.is_review() {
            &["tell current window to create tab with default profile command commandLine"]
        } else {
            &[
                "tell current session of current window",
                "set opened to split horizontally with default profile command commandLine",
                "end tell",
                "select opened",
            ]
        };
        tell("iTerm2", statements, quoted(command)?)
    }
}

/// No variable names the asker's split, so the one with the focus is split.
#[derive(Debug)]
pub struct Ghostty;

impl Place for Ghostty {
    fn name(&self) -> &'static str {
        "a split of Ghostty"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        Ok(Viewer::only("ghostty".to_owned(), true))
    }

    fn open(&self, _: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        let opening = if asking.is_review() {
            "new tab in front window with configuration setup"
        } else {
            "split (focused terminal of selected tab of front window) direction down with configuration setup"
        };
        // A split that is given a `command` stays open after it.
        let statements = [
            "set setup to new surface configuration",
            "set initial input of setup to commandLine & linefeed",
            opening,
        ];
        tell("Ghostty", &statements, typed(command)?)
    }
}

#[derive(Debug)]
pub struct Terminal;

impl Place for Terminal {
    fn name(&self) -> &'static str {
        "a new window of Terminal"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        Ok(Viewer::only("terminal".to_owned(), true))
    }

    fn open(&self, _: &Viewer, command: &[String], _: &Asking) -> Result<(), String> {
        // Terminal leaves a window open when its shell has gone. A window with other tabs is not ours to close.
        let statements = [
            "set opened to do script commandLine",
            "set windowId to id of front window",
            "activate",
            "repeat",
            "delay 0.5",
            "if processes of opened is {} then exit repeat",
            "end repeat",
            "if (count tabs of window id windowId) is 1 then close window id windowId",
        ];
        tell("Terminal", &statements, typed(command)?)
    }
}
