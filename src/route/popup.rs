//! A tmux popup over the caller's pane, running `asktty popup`. Its answer comes over the form's socket, never from tmux.

use std::fs::File;
use std::io;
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

/// A tmux command that acts on the caller's pane.
fn tmux_on_pane(arguments: &[&str]) -> Command {
    let mut tmux = Command::new("tmux");
    tmux.args(arguments).stdin(Stdio::null());
    if let Some(pane) = variable("TMUX_PANE") {
        tmux.args(["-t", &pane]);
    }
    tmux
}

/// What the popup covers, and what has scrolled off above that.
pub(super) fn pane_text() -> Option<Vec<u8>> {
    let output = tmux_on_pane(&["capture-pane", "-p", "-J", "-S", "-2000"])
        .output()
        .ok()?;
    if !output.status.success() {
        return None;
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    Some(lines.join("\n").trim_end().into())
}

/// Where this program is installed. Once it has been replaced there, Linux adds a remark to the path.
fn installed_path() -> io::Result<String> {
    let path = std::env::current_exe()?.display().to_string();
    Ok(path.strip_suffix(" (deleted)").unwrap_or(&path).to_owned())
}

#[derive(Clone, Debug, Default)]
pub struct Popup {
    /// The flags for how it looks.
    pub flags: Vec<String>,
}

/// How a popup came to close.
enum Closed {
    /// The person chose "later", and the form stays open.
    PutAside,
    Otherwise,
}

impl Popup {
    /// The exit status of a popup whose form the person has put aside. `display-popup` exits with it too.
    pub const PUT_ASIDE: u8 = 4;

    /// Why no popup could open now, as far as tmux can tell without trying.
    pub fn check() -> Result<(), String> {
        let output = Command::new("tmux")
            .args([
                "list-commands",
                "display-popup",
                ";",
                "list-clients",
                "-F",
                "attached",
            ])
            .stdin(Stdio::null())
            .output()
            .map_err(|error| format!("tmux: {error}"))?;
        let listed = String::from_utf8_lossy(&output.stdout);
        if !output.status.success() {
            Err(String::from_utf8_lossy(&output.stderr).trim().to_owned())
        } else if !listed.contains("display-popup") {
            Err("this tmux has no popups".to_owned())
        } else if !listed.contains("attached") {
            Err("no client is attached".to_owned())
        } else {
            Ok(())
        }
    }

    pub(super) fn show(self, server: FormServer, sender: Sender) {
        std::thread::spawn(move || {
            let response = match self.run(&server) {
                Ok(Closed::PutAside) => return,
                Err(reason) if !server.has_popup_attached() => {
                    Response::unavailable(format!("the tmux popup could not be opened: {reason}"))
                }
                _ => Response {
                    reason: Some("the popup was closed".to_owned()),
                    ..Response::aborted(None)
                },
            };
            // If the form has ended, this comes too late to count.
            sender.send(Message::Ended(Box::new(response)));
        });
    }

    fn shell_line(&self, server: &FormServer) -> Result<String, String> {
        let mut words = vec!["env".to_owned()];
        for name in PASSED_ON {
            if let Some(value) = variable(name) {
                words.push(format!("{name}={value}"));
            }
        }
        words.push(format!(
            "ASKTTY_STATE_DIR={}",
            server.store().root().display()
        ));
        words.push(installed_path().map_err(|error| error.to_string())?);
        words.push("popup".to_owned());
        words.push(server.id().to_owned());
        words.extend_from_slice(&self.flags);
        shlex::try_join(words.iter().map(String::as_str)).map_err(|error| error.to_string())
    }

    fn run(&self, server: &FormServer) -> Result<Closed, String> {
        let mut tmux = tmux_on_pane(&["display-popup", "-E", "-w", "90%", "-h", "85%"]);
        tmux.arg(self.shell_line(server)?);
        // Our own popups take turns, since newer tmux would resize an open one rather than refuse.
        // Without the lock, the popup is still worth trying.
        let _turn = take_turn(server);
        while !server.has_ended() {
            let output = tmux.output().map_err(|error| format!("tmux: {error}"))?;
            if output.status.code() == Some(Self::PUT_ASIDE.into()) {
                return Ok(Closed::PutAside);
            }
            if server.has_popup_attached() {
                break;
            }
            if !output.status.success() {
                return Err(format!(
                    "{} {}",
                    output.status,
                    String::from_utf8_lossy(&output.stderr).trim()
                ));
            }
            std::thread::sleep(RETRY);
        }
        Ok(Closed::Otherwise)
    }
}

fn take_turn(server: &FormServer) -> io::Result<File> {
    let turn = File::open(server.store().folder("popups")?)?;
    turn.lock()?;
    Ok(turn)
}
