//! kitty, in an overlay. The asker's terminal is the agent's, so kitty has to listen on a socket.

use serde::Deserialize;

use super::interface::{Asking, Place, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query_json, required};
use crate::config::variable;

#[derive(Debug)]
pub struct Kitty {
    socket: String,
    window: String,
}

/// What `kitty @ ls` lists: a window of the desktop, one of its tabs, or a window in that.
#[derive(Deserialize)]
struct Node {
    id: u64,
    #[serde(default, alias = "is_active_tab", alias = "is_active_window")]
    is_active: bool,
    #[serde(default, alias = "tabs", alias = "windows")]
    children: Vec<Node>,
}

fn active(nodes: &[Node]) -> Option<&Node> {
    nodes.iter().find(|node| node.is_active)
}

fn active_window(desktop_windows: &[Node]) -> Option<String> {
    let tab = active(&active(desktop_windows)?.children)?;
    Some(active(&tab.children)?.id.to_string())
}

impl Kitty {
    pub fn here() -> Result<Self, Obstacle> {
        Ok(Self {
            socket: variable("KITTY_LISTEN_ON").ok_or(Obstacle::NoRemoteControl)?,
            window: required("KITTY_WINDOW_ID")?,
        })
    }
}

impl Place for Kitty {
    fn name(&self) -> &'static str {
        "an overlay of kitty"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let listed: Vec<Node> = query_json(&["kitty", "@", "--to", &self.socket, "ls"])?;
        let is_looking = active_window(&listed).as_ref() == Some(&self.window);
        let spot = format!("kitty {} {}", self.socket, self.window);
        Ok(Viewer::only(spot, is_looking))
    }

    fn open(&self, _: &Viewer, command: &[String], _: &Asking) -> Result<(), String> {
        let tab = format!("--match=window_id:{}", self.window);
        let remote = ["kitty", "@", "--to", &self.socket];
        let overlay = ["launch", "--type=overlay", "--title=asktty", &tab];
        launch(&[remote, overlay].concat(), command)
    }
}
