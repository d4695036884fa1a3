//! Where the person who types into a multiplexer is.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::relay::{Relay, descends_from};
use crate::config::variable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attachment {
    Local,
    /// With the device of their terminal, if it can be asked and its replies would come to us.
    Remote(Option<PathBuf>),
}

impl Attachment {
    /// A pane's own variables don't tell from where tmux was last attached. This waits for tmux.
    pub fn find() -> Self {
        // A variable that the client lacks is listed behind a minus.
        let is_remote = match ask_tmux(&["show-environment", "SSH_CONNECTION"]) {
            Some(listed) => listed.starts_with("SSH_CONNECTION="),
            None => Relay::detect().is_remote,
        };
        if is_remote {
            Self::Remote(typing_terminal())
        } else {
            Self::Local
        }
    }
}

fn ask_tmux(args: &[&str]) -> Option<String> {
    variable("TMUX")?;
    let output = Command::new("tmux")
        .args(args)
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    output.status.success().then_some(printed)
}

/// The terminal of the client that was used last, if its keys come to this pane and no other.
fn typing_terminal() -> Option<PathBuf> {
    let required = "#{pane_active}#{window_active}#{==:#{client_session},#{session_name}}";
    let excluded = "#{pane_synchronized}#{client_control_mode}#{client_readonly}";
    let format = format!("{required} {excluded} #{{client_pid}} #{{client_tty}}");
    // A popup is no pane, and has the keyboard for as long as it is open.
    let pane = variable("TMUX_PANE").unwrap_or_default();
    let printed = ask_tmux(&["display-message", "-p", "-t", &pane, &format])?;
    let client = printed.trim_end().strip_prefix("111 000 ")?;
    let (process, terminal) = client.split_once(' ')?;
    // mosh would reply in the terminal's place.
    if descends_from(process, &["mosh-server"]) {
        return None;
    }
    Some(PathBuf::from(terminal))
}

/// Writes past a multiplexer, to the terminal of one of its clients. It never waits.
pub fn write_beyond(terminal: &Path, text: &str) -> io::Result<()> {
    let mut device = OpenOptions::new()
        .write(true)
        .custom_flags(libc::O_NOCTTY | libc::O_NONBLOCK)
        .open(terminal)?;
    device.write_all(text.as_bytes())
}
