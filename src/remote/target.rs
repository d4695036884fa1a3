//! Another machine, as the command line names it.

use std::process::Command;

use crate::text::one_line;

/// A login that runs a command reads no profile, so the usual folders of a user's own programs and Homebrew's are added.
const RELAY_BY_SSH: &str = concat!(
    r#"sh -c 'PATH="$PATH:$HOME/.local/bin:$HOME/.cargo/bin"#,
    ":/opt/homebrew/bin:/usr/local/bin:/home/linuxbrew/.linuxbrew/bin:$HOME/.linuxbrew/bin",
    r#""; exec asktty relay'"#,
);

/// No terminal over there, compression, and none of the forwardings of the person's own logins.
///
/// It shares no connection either. As a master it would take the person's sessions down with it, and behind a master whose
/// connection has died it would hang.
const SSH_FLAGS: [&str; 12] = [
    "-T",
    "-C",
    "-a",
    "-x",
    "-o",
    "ClearAllForwardings=yes",
    "-o",
    "ControlPath=none",
    "-o",
    "RemoteCommand=none",
    "-o",
    "ConnectTimeout=30",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RemoteTarget {
    Ssh(String),
    /// A shell line that runs `asktty relay`.
    Command(String),
}

/// Whether the command may ask for a password on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompts {
    Allowed,
    Refused,
}

/// The command that runs a shell line on `host`.
pub fn ssh(host: &str, line: &str, prompts: Prompts) -> Command {
    let mut ssh = Command::new("ssh");
    ssh.args(SSH_FLAGS);
    if prompts == Prompts::Refused {
        ssh.args(["-o", "BatchMode=yes"]);
    }
    ssh.args(["--", host, line]);
    ssh
}

impl RemoteTarget {
    /// As the person wrote it.
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Ssh(text) | Self::Command(text) => text,
        }
    }

    /// What it is called on screen. The far side has no say in that.
    pub fn name(&self) -> String {
        let text = one_line(self.text());
        let Some(program) = text.strip_suffix(" relay") else {
            return text;
        };
        match program.rsplit_once(' ') {
            Some((way_there, last)) if last.ends_with("asktty") => {
                way_there.trim_end_matches(" --").to_owned()
            }
            _ => text,
        }
    }

    pub(super) fn command(&self, prompts: Prompts) -> Command {
        let mut command = match self {
            Self::Ssh(host) => ssh(host, RELAY_BY_SSH, prompts),
            Self::Command(line) => {
                let mut shell = Command::new("/bin/sh");
                shell.args(["-c", line]);
                shell
            }
        };
        if prompts == Prompts::Refused {
            crate::terminal::detach(&mut command);
        }
        command
    }
}
