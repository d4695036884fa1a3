//! A tmux popup over the caller's pane, running `asktty popup`. Its answer comes over the form's socket, never from tmux.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::config::variable;
use crate::driver::{Message, Sender};
use crate::form::Response;
use crate::store::FormServer;

/// tmux doesn't say when someone else's popup closes, so ours is tried again and again.
const RETRY: Duration = Duration::from_millis(300);

/// A popup starts with the tmux server's environment, and these should be the caller's.
const PASSED_ON: [&str; 12] = [
    "TMUX_PANE",
    "HOME",
    "PATH",
    "XDG_CONFIG_HOME",
    "LANG",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "NO_COLOR",
    "VISUAL",
    "EDITOR",
    "TMPDIR",
];

pub(super) fn is_in_tmux() -> bool {
    variable("TMUX").is_some()
}

/// What the popup covers, and what has scrolled off above that.
pub(super) fn pane_text() -> Option<Vec<u8>> {
    let mut tmux = Command::new("tmux");
    tmux.args(["capture-pane", "-p", "-J", "-S", "-2000"])
        .stdin(Stdio::null());
    let output = tmux
        .args(variable("TMUX_PANE").iter().flat_map(|pane| ["-t", pane]))
        .output()
        .ok()?;
    let text = String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(str::trim_end)
        .collect::<Vec<_>>()
        .join("\n");
    output.status.success().then(|| text.trim_end().into())
}

pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty()
        && word
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte));
    if is_plain {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Popup {
    /// The flags for how it looks.
    pub flags: Vec<String>,
}

impl Popup {
    /// Why no popup could open now, as far as tmux can tell without trying.
    pub fn check() -> Result<(), String> {
        let mut tmux = Command::new("tmux");
        tmux.args([
            "list-commands",
            "display-popup",
            ";",
            "list-clients",
            "-F",
            "attached",
        ])
        .stdin(Stdio::null());
        let output = tmux.output().map_err(|error| format!("tmux: {error}"))?;
        match String::from_utf8_lossy(&output.stdout) {
            _ if !output.status.success() => {
                Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
            }
            listed if !listed.contains("display-popup") => {
                Err("this tmux has no popups".to_owned())
            }
            listed if !listed.contains("attached") => Err("no client is attached".to_owned()),
            _ => Ok(()),
        }
    }

    pub(super) fn show(self, ticket: FormServer, sender: Sender) {
        std::thread::spawn(move || {
            let response = match self.run(&ticket) {
                Err(reason) if !ticket.popup_came() => {
                    Response::unavailable(format!("the tmux popup could not be opened: {reason}"))
                }
                _ => Response {
                    reason: Some("the popup was closed".to_owned()),
                    ..Response::aborted(None)
                },
            };
            // If the form has ended, this comes too late to count.
            sender.send(Message::Ended(response.into()));
        });
    }

    fn run(&self, ticket: &FormServer) -> Result<(), String> {
        let (program, folder) = (
            std::env::current_exe().map_err(|error| error.to_string())?,
            ticket.store().root().display(),
        );
        let variables = PASSED_ON
            .iter()
            .filter_map(|name| Some(format!("{name}={}", variable(name)?)));
        let own = [
            format!("ASKTTY_STATE_DIR={folder}"),
            program.display().to_string(),
            "popup".to_owned(),
            ticket.id().to_owned(),
        ];
        let line: Vec<String> = ["env".to_owned()]
            .into_iter()
            .chain(variables)
            .chain(own)
            .chain(self.flags.clone())
            .map(|word| shell_word(&word))
            .collect();
        let mut tmux = Command::new("tmux");
        tmux.args(["display-popup", "-E", "-w", "90%", "-h", "85%"])
            .stdin(Stdio::null());
        tmux.args(variable("TMUX_PANE").iter().flat_map(|pane| ["-t", pane]))
            .arg(line.join(" "));
        // Our own popups take turns, since newer tmux would resize an open one rather than refuse.
        let turn = ticket.store().folder("popups").and_then(File::open);
        turn.iter().for_each(|turn| drop(turn.lock()));
        while !ticket.has_ended() {
            let output = tmux.output().map_err(|error| format!("tmux: {error}"))?;
            if ticket.popup_came() {
                break;
            } else if !output.status.success() {
                return Err(format!(
                    "{} {}",
                    output.status,
                    String::from_utf8_lossy(&output.stderr).trim()
                ));
            }
            std::thread::sleep(RETRY);
        }
        Ok(())
    }
}
