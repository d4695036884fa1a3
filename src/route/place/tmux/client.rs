//! A terminal that is attached to tmux, and what can be shown on it.

use std::time::Duration;

use super::command::{as_format, run, run_unlisted};
use crate::render::{Capabilities, Size, Tier};

/// tmux draws nothing else meanwhile, until a key is pressed, so a line can't stay for long.
const LINE_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClientKind {
    /// It shows popups, and takes keys.
    Interactive,
    /// A program such as iTerm2 draws the panes, and tmux draws nothing.
    Control,
    /// It is read-only or suspended.
    Passive,
}

#[derive(Clone, Debug)]
pub struct Client {
    /// Unlike the name, it is new each time that a terminal attaches.
    pub process: String,
    /// The process of its server.
    pub server: String,
    pub kind: ClientKind,
    pub size: Size,
    /// The id of the window that it looks at.
    pub window: String,
    /// The pane that takes all keys in that window, or empty. After 3.8, a popup is such a pane.
    pub modal_pane: String,
    pub prefix_key: String,
    term: String,
    /// For all but control clients, the path of its terminal.
    pub name: String,
}

impl Client {
    pub const FORMAT: &str = "#{client_pid}\t#{pid}\t#{client_flags}\t#{client_width}\t#{client_height}\t\
        #{window_id}\t#{window_modal_pane}\t#{prefix}\t#{client_termname}\t#{client_name}";

    pub fn parse(line: &str) -> Option<Self> {
        let fields: Vec<&str> = line.split('\t').collect();
        let [
            process,
            server,
            flags,
            cols,
            rows,
            window,
            modal_pane,
            prefix_key,
            term,
            name,
        ] = fields[..]
        else {
            return None;
        };
        let kind = if flags.contains("control-mode") {
            ClientKind::Control
        } else if flags.contains("read-only") || flags.contains("suspended") {
            ClientKind::Passive
        } else {
            ClientKind::Interactive
        };
        Some(Self {
            process: process.to_owned(),
            server: server.to_owned(),
            kind,
            // A control client may have no size.
            size: Size {
                cols: cols.parse().unwrap_or(0),
                rows: rows.parse().unwrap_or(0),
            },
            window: window.to_owned(),
            modal_pane: modal_pane.to_owned(),
            prefix_key: prefix_key.to_owned(),
            term: term.to_owned(),
            name: name.to_owned(),
        })
    }

    pub fn looks_at(&self, window: &str) -> bool {
        self.kind == ClientKind::Interactive && self.window == window
    }

    pub fn tier(&self) -> Tier {
        Capabilities::detect(|name| (name == "TERM").then(|| self.term.clone())).tier
    }

    /// Whether a popup or a menu is open on it.
    ///
    /// tmux has no format for that, and from 3.6 a second `display-popup` alters the open one. So it gets a command that
    /// can't be carried out. On a covered client, that is ignored or the popup's border is refused. Any other reply counts as
    /// free, so that a tmux which words it otherwise leaves no form waiting.
    pub fn is_covered(&self, has_border_flags: bool) -> bool {
        let mut probe = vec!["display-popup", "-c", &self.name, "-w", "0"];
        if has_border_flags {
            probe.extend(["-b", "no-such-border"]);
        }
        match run(&[&probe]) {
            Ok(_) => true,
            Err(complaint) => complaint.starts_with("popup-border") || !self.modal_pane.is_empty(),
        }
    }

    /// Shows a line in place of the status.
    pub fn say(&self, text: &str) {
        self.show_line(text, LINE_TIME);
    }

    pub fn say_until_key(&self, text: &str) {
        self.show_line(text, Duration::ZERO);
    }

    /// A popup isn't drawn while a line is shown.
    pub fn clear_line(&self) {
        self.show_line("", Duration::from_millis(1));
    }

    fn show_line(&self, text: &str, time: Duration) {
        let delay = time.as_millis().to_string();
        let line = as_format(text);
        let command = ["display-message", "-d", &delay];
        let to_this_client = [&command[..], &["-c", &self.name, "--", &line]].concat();
        if run_unlisted(&to_this_client).is_err_and(|complaint| complaint.contains("usage")) {
            // tmux 3.2 can't name a client here, and takes the one that was used last.
            let _ = run_unlisted(&[&command[..], &["--", &line]].concat());
        }
    }
}
