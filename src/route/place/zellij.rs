//! Zellij, in a floating pane.

use std::fs::File;

use super::interface::{Asking, Place, Tidying, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query, required};

/// In a window with fewer, Zellij starts a floating pane and never shows it.
const FEWEST_ROWS_TO_FLOAT: u16 = 10;

#[derive(Debug)]
pub struct Zellij {
    session: String,
    pane: String,
}

/// As `list-clients` names it.
fn own_pane() -> Result<String, Obstacle> {
    Ok(format!("terminal_{}", required("ZELLIJ_PANE_ID")?))
}

/// One for each client.
fn focused_panes() -> Result<Vec<String>, String> {
    // Below a header, each line has a client and the pane that it has focused.
    let listed = query(&["zellij", "action", "list-clients"])?;
    let clients = listed.lines().skip(1);
    let panes = clients.filter_map(|line| line.split_whitespace().nth(1));
    Ok(panes.map(str::to_owned).collect())
}

/// Zellij doesn't tell the size of its window, but that is at least the size of the asker's pane.
fn has_room_to_float() -> bool {
    let size = File::open("/dev/tty").and_then(|tty| termion::terminal_size_fd(&tty));
    !size.is_ok_and(|(_, rows)| rows < FEWEST_ROWS_TO_FLOAT)
}

fn toggle_floating_panes() -> Result<(), String> {
    query(&["zellij", "action", "toggle-floating-panes"]).map(drop)
}

/// For our pane to call. It has brought up the person's own floating panes too, and one of those would get the focus.
pub(super) fn hide_floating_panes() {
    let is_focused = |pane: String| focused_panes().is_ok_and(|panes| panes.contains(&pane));
    if own_pane().is_ok_and(is_focused) {
        // Nothing else could hide them.
        let _ = toggle_floating_panes();
    }
}

impl Zellij {
    pub fn here() -> Result<Self, Obstacle> {
        Ok(Self {
            session: required("ZELLIJ_SESSION_NAME")?,
            pane: own_pane()?,
        })
    }
}

impl Place for Zellij {
    fn name(&self) -> &'static str {
        "a floating pane of Zellij"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let focused = focused_panes()?;
        if focused.is_empty() {
            return Ok(Vec::new());
        }
        let is_looking = focused.contains(&self.pane);
        if is_looking && focused.iter().any(|pane| *pane != self.pane) {
            return Err("Zellij might open it for a second client, over other work".to_owned());
        }
        let spot = format!("zellij {} {}", self.session, self.pane);
        Ok(Viewer::only(spot, is_looking))
    }

    fn open(&self, _: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        let frame: &[&str] = if !has_room_to_float() {
            &["--in-place"]
        } else if asking.is_review() {
            &[
                "--floating",
                "-x=1%",
                "-y=4%",
                "--width=98%",
                "--height=92%",
            ]
        } else {
            &[
                "--floating",
                "-x=5%",
                "-y=15%",
                "--width=90%",
                "--height=70%",
            ]
        };
        let run = ["zellij", "run", "--close-on-exit", "--name=asktty"];
        launch(&[&run, frame, &["--"]].concat(), command)
    }

    fn check_shown(&self) -> Result<(), String> {
        if !focused_panes()?.is_empty() {
            return Ok(());
        }
        // Until its floating panes are hidden again, Zellij lists no client.
        toggle_floating_panes()?;
        Err("Zellij's window is too small for a floating pane".to_owned())
    }

    fn tidying(&self) -> Option<Tidying> {
        let layout = query(&["zellij", "action", "dump-layout"]).ok()?;
        let mut tabs = layout.lines().filter(|line| line.starts_with("    tab "));
        let tab = tabs.find(|tab| tab.contains(" focus=true"))?;
        let shows_hidden_panes = tab.contains(" hide_floating_panes=true") && has_room_to_float();
        shows_hidden_panes.then_some(Tidying::HideZellijsFloatingPanes)
    }
}
