//! What stands between this process and the person's screen.

use std::time::Instant;

use crate::config::variable;
use crate::input::{LONGEST_ROUND_TRIP, Sight};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Relay {
    /// The login came over a network.
    pub is_remote: bool,
    pub has_multiplexer: bool,
    pub has_mosh: bool,
}

impl Relay {
    pub fn detect() -> Self {
        let is_set = |name: &str| variable(name).is_some();
        let has_multiplexer = ["TMUX", "STY", "ZELLIJ"].into_iter().any(is_set);
        let has_mosh = !has_multiplexer && session_descends_from(&["mosh-server"]);
        Self {
            is_remote: has_mosh || is_set("SSH_CONNECTION"),
            has_multiplexer,
            has_mosh,
        }
    }

    /// Also where `su` or `sudo` has cleared the variable that says so.
    pub fn is_over_ssh() -> bool {
        variable("SSH_CONNECTION").is_some()
            || session_descends_from(&["sshd", "sshd-session", "dropbear"])
    }

    /// Such a program replies at once, whenever the person gets to see the frame.
    pub fn answers_queries(self) -> bool {
        self.has_multiplexer || self.has_mosh
    }

    /// Since when text that was written at `written` can be seen, where no reply tells.
    pub fn sight_without_replies(self, written: Instant) -> Sight {
        if self.is_remote {
            Sight::Since(written + LONGEST_ROUND_TRIP)
        } else {
            Sight::Since(written)
        }
    }
}

fn session_descends_from(programs: &[&str]) -> bool {
    // The session's leader is the login shell, or the shell of a `sudo` with a terminal of its own.
    let Ok(leader) = rustix::process::getsid(None) else {
        return false;
    };
    descends_from(&leader.as_raw_nonzero().to_string(), programs)
}

/// For programs that no variable tells of.
pub(super) fn descends_from(process: &str, programs: &[&str]) -> bool {
    let mut nearest = ancestors(process).take(MOST_ANCESTORS);
    nearest.any(|name| programs.contains(&name.as_str()))
}

/// The names of a process, of its parent, and so on. It takes Linux's /proc.
pub fn ancestors(process: &str) -> impl Iterator<Item = String> {
    let line = std::iter::successors(name_and_parent(process), |(_, parent)| {
        name_and_parent(parent)
    });
    line.map(|(name, _)| name)
}

const MOST_ANCESTORS: usize = 5;

fn name_and_parent(process: &str) -> Option<(String, String)> {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let (name, rest) = status.split_once('(')?.1.rsplit_once(')')?;
    let parent = rest.split_whitespace().nth(1)?;
    Some((name.to_owned(), parent.to_owned()))
}
