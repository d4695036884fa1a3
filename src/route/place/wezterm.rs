//! WezTerm, in a split below the asker's pane.

use serde::Deserialize;

use super::interface::{Asking, Place, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query_json, required};
use crate::config::variable;

const CLI: [&str; 3] = ["wezterm", "cli", "--no-auto-start"];

#[derive(Debug)]
pub struct WezTerm {
    pane: String,
}

#[derive(Deserialize)]
struct Client {
    focused_pane_id: Option<u64>,
}

impl WezTerm {
    pub fn here() -> Result<Self, Obstacle> {
        let pane = required("WEZTERM_PANE")?;
        Ok(Self { pane })
    }
}

impl Place for WezTerm {
    fn name(&self) -> &'static str {
        "a split of WezTerm"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let clients: Vec<Client> =
            query_json(&[CLI, ["list-clients", "--format", "json"]].concat())?;
        if clients.is_empty() {
            return Ok(Vec::new());
        }
        let mut focused = clients.iter().filter_map(|client| client.focused_pane_id);
        let is_looking = focused.any(|pane| pane.to_string() == self.pane);
        let socket = variable("WEZTERM_UNIX_SOCKET").unwrap_or_default();
        let spot = format!("wezterm {socket} {}", self.pane);
        Ok(Viewer::only(spot, is_looking))
    }

    fn open(&self, _: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        let percent = if asking.is_review() { "90" } else { "60" };
        let split = [
            "split-pane",
            "--pane-id",
            &self.pane,
            "--bottom",
            "--percent",
            percent,
            "--",
        ];
        launch(&[&CLI[..], &split].concat(), command)
    }
}
