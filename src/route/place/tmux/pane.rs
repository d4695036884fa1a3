//! The asker's pane, and who can see it.

use super::client::{Client, ClientKind};
use super::command::run;
use super::recall::{self, Recall};

/// Where a pane is. It can be moved while a form waits.
#[derive(Debug)]
pub struct PaneLocation {
    pub window: String,
    /// As the person knows the window, such as `work:2`.
    pub name: String,
    pub terminal: String,
}

/// How things stand in tmux at one moment.
#[derive(Debug)]
pub struct Survey {
    /// `None` if the pane has been closed.
    pub location: Option<PaneLocation>,
    pub clients: Vec<Client>,
    pub recall: Recall,
}

impl Survey {
    pub fn of(pane: &str) -> Result<Self, String> {
        let location_format =
            "#{pane_id}\t#{window_id}\t#{pane_tty}\t#{session_name}:#{window_index}";
        let printed = run(&[
            &["display-message", "-p", "-t", pane, location_format],
            &["display-message", "-p", recall::FORMAT],
            &["list-clients", "-F", Client::FORMAT],
        ])?;
        let mut lines = printed.lines();
        Ok(Self {
            location: lines.next().and_then(|line| parse_location(pane, line)),
            recall: Recall::parse(lines.next().unwrap_or_default()),
            clients: lines.filter_map(Client::parse).collect(),
        })
    }

    pub fn is_looking(&self, client: &Client) -> bool {
        let location = self.location.as_ref();
        location.is_some_and(|location| client.looks_at(&location.window))
    }

    pub fn has(&self, kind: ClientKind) -> bool {
        self.clients.iter().any(|client| client.kind == kind)
    }
}

fn parse_location(pane: &str, line: &str) -> Option<PaneLocation> {
    let fields: Vec<&str> = line.splitn(4, '\t').collect();
    let [id, window, terminal, name] = fields[..] else {
        return None;
    };
    (id == pane).then(|| PaneLocation {
        window: window.to_owned(),
        name: name.to_owned(),
        terminal: terminal.to_owned(),
    })
}

/// The pane in which this process runs, if it runs directly in one.
pub fn pane_by_process() -> Option<String> {
    let leader = rustix::process::getsid(None).ok()?.as_raw_nonzero();
    let panes = run(&[&["list-panes", "-a", "-F", "#{pane_pid} #{pane_id}"]]).ok()?;
    let start = format!("{leader} ");
    let id = panes.lines().find_map(|line| line.strip_prefix(&start))?;
    Some(id.to_owned())
}
