//! Zellij, in a floating pane.

use super::interface::{Asking, Place, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query, required};

#[derive(Debug)]
pub struct Zellij {
    session: String,
    /// As `list-clients` names it.
    pane: String,
}

impl Zellij {
    pub fn here() -> Result<Self, Obstacle> {
        Ok(Self {
            session: required("ZELLIJ_SESSION_NAME")?,
            pane: format!("terminal_{}", required("ZELLIJ_PANE_ID")?),
        })
    }
}

impl Place for Zellij {
    fn name(&self) -> &'static str {
        "a floating pane of Zellij"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        // Below a header, each line has a client and the pane that it has focused.
        let listed = query(&["zellij", "action", "list-clients"])?;
        let clients = listed.lines().skip(1);
        let focused: Vec<&str> = clients
            .filter_map(|line| line.split_whitespace().nth(1))
            .collect();
        if focused.is_empty() {
            return Ok(Vec::new());
        }
        let spot = format!("zellij {} {}", self.session, self.pane);
        Ok(Viewer::only(spot, focused.contains(&self.pane.as_str())))
    }

    fn open(&self, _: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        // Zellij doesn't tell the size of its window.
        let frame = if asking.is_review() {
            ["-x=1%", "-y=4%", "--width=98%", "--height=92%"]
        } else {
            ["-x=5%", "-y=15%", "--width=90%", "--height=70%"]
        };
        let run = [
            "zellij",
            "run",
            "--floating",
            "--close-on-exit",
            "--name=asktty",
        ];
        launch(&[&run[..], &frame, &["--"]].concat(), command)
    }
}
