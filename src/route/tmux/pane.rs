//! The asker's pane, and who can see it.

use std::fmt;
use std::sync::mpsc;
use std::time::Duration;

use super::client::{Client, ClientKind};
use super::command::run;
use super::recall::{self, Recall};
use crate::config::variable;

/// A server that is silent this long has been stopped, and the asker has its deadline and signals to see to.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// Why no popup can open now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Detached,
    ControlMode,
    InsidePopup,
    Broken(String),
}

impl Obstacle {
    /// Why the form could not be asked, as the caller is told.
    pub fn reason(&self) -> String {
        format!("the tmux popup could not be opened: {self}")
    }

    /// For the trace, which takes nothing that tmux has said.
    pub fn gist(&self) -> &'static str {
        match self {
            Self::Detached => "tmux has no client that can type",
            Self::ControlMode => "tmux is in control mode",
            Self::InsidePopup => "this runs in a popup",
            Self::Broken(_) => "tmux failed",
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Detached => "no client is attached that can type",
            Self::ControlMode => "tmux draws no popups in control mode (tmux -CC)",
            Self::InsidePopup => "this runs in a popup itself, and tmux shows one at a time",
            Self::Broken(reason) => reason,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Pane {
    pub(super) id: String,
    /// They came with tmux 3.3.
    pub(super) has_border_flags: bool,
}

/// Where a pane is. It can be moved while a form waits.
#[derive(Debug)]
pub(super) struct PaneLocation {
    pub window: String,
    /// As the person knows the window, such as `work:2`.
    pub name: String,
    pub terminal: String,
}

/// How things stand in tmux at one moment.
#[derive(Debug)]
pub(super) struct Survey {
    /// `None` if the pane has been closed.
    pub place: Option<PaneLocation>,
    pub clients: Vec<Client>,
    pub recall: Recall,
}

impl Survey {
    pub fn is_looking(&self, client: &Client) -> bool {
        let is_there = |place: &PaneLocation| place.window == client.window;
        client.kind == ClientKind::Interactive && self.place.as_ref().is_some_and(is_there)
    }

    fn has(&self, kind: ClientKind) -> bool {
        self.clients.iter().any(|client| client.kind == kind)
    }
}

/// The pane in which this process runs, if it runs directly in one.
fn pane_by_process() -> Option<String> {
    let leader = rustix::process::getsid(None).ok()?.as_raw_nonzero();
    let panes = run(&[&["list-panes", "-a", "-F", "#{pane_pid} #{pane_id}"]]).ok()?;
    let start = format!("{leader} ");
    let id = panes.lines().find_map(|line| line.strip_prefix(&start))?;
    Some(id.to_owned())
}

impl Pane {
    /// The pane of this process, and what keeps a popup from opening over it just now.
    pub fn find() -> Result<(Self, Option<Obstacle>), Obstacle> {
        if cfg!(not(feature = "inbox")) {
            let reason = "this needs a build with the `inbox` feature";
            return Err(Obstacle::Broken(reason.to_owned()));
        }
        let (sender, found) = mpsc::channel();
        std::thread::Builder::new()
            .spawn(move || sender.send(Self::look_up()))
            .map_err(|error| Obstacle::Broken(error.to_string()))?;
        let looked_up = found.recv_timeout(LONGEST_SILENCE);
        let looked_up = looked_up.unwrap_or_else(|_| Err("tmux doesn't respond".to_owned()));
        looked_up.map_err(Obstacle::Broken)
    }

    fn look_up() -> Result<(Self, Option<Obstacle>), String> {
        let printed = run(&[
            &["display-message", "-p", "#{pane_id}"],
            &["list-commands", "display-popup"],
        ])?;
        let (current_pane, usage) = printed.split_once('\n').unwrap_or_default();
        if !usage.starts_with("display-popup") {
            return Err("this tmux has no popups, which came with 3.2".to_owned());
        }
        let own_pane = variable("TMUX_PANE").or_else(pane_by_process);
        let is_in_a_pane = own_pane.is_some();
        let pane = Self {
            id: own_pane.unwrap_or_else(|| current_pane.to_owned()),
            has_border_flags: usage.contains("border-lines"),
        };
        let survey = pane.survey()?;
        if survey.place.is_none() {
            return Err(format!("tmux has no pane {}", pane.id));
        }
        let is_covered =
            |client: &Client| survey.is_looking(client) && client.is_covered(pane.has_border_flags);
        let obstacle = if !is_in_a_pane && survey.clients.iter().any(is_covered) {
            Some(Obstacle::InsidePopup)
        } else if survey.has(ClientKind::Interactive) {
            None
        } else if survey.has(ClientKind::Control) {
            Some(Obstacle::ControlMode)
        } else {
            Some(Obstacle::Detached)
        };
        Ok((pane, obstacle))
    }

    pub fn is_tmux_before_3_3(&self) -> bool {
        !self.has_border_flags
    }

    pub fn is_looked_at(&self) -> bool {
        let has_viewer = |survey: Survey| survey.clients.iter().any(|one| survey.is_looking(one));
        self.survey().is_ok_and(has_viewer)
    }

    pub(super) fn survey(&self) -> Result<Survey, String> {
        let place_format = "#{pane_id}\t#{window_id}\t#{pane_tty}\t#{session_name}:#{window_index}";
        let printed = run(&[
            &["display-message", "-p", "-t", &self.id, place_format],
            &["display-message", "-p", recall::FORMAT],
            &["list-clients", "-F", Client::FORMAT],
        ])?;
        let mut lines = printed.lines();
        Ok(Survey {
            place: lines.next().and_then(|line| self.parse_place(line)),
            recall: Recall::parse(lines.next().unwrap_or_default()),
            clients: lines.filter_map(Client::parse).collect(),
        })
    }

    fn parse_place(&self, line: &str) -> Option<PaneLocation> {
        let fields: Vec<&str> = line.splitn(4, '\t').collect();
        let [id, window, terminal, name] = fields[..] else {
            return None;
        };
        (id == self.id).then(|| PaneLocation {
            window: window.to_owned(),
            name: name.to_owned(),
            terminal: terminal.to_owned(),
        })
    }
}
