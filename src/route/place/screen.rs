//! GNU screen, in a new window. When that closes, screen goes back to the one before.

use std::fs::File;

use super::interface::{Asking, Place, Viewer};
use super::obstacle::Obstacle;
use super::program::{launch, query, required};
use crate::config::home;
use crate::store::file_lock::lock_briefly;

#[derive(Debug)]
pub struct Screen {
    session: String,
    window: String,
}

impl Screen {
    pub fn here() -> Result<Self, Obstacle> {
        Ok(Self {
            session: required("STY")?,
            window: required("WINDOW")?,
        })
    }
}

impl Place for Screen {
    fn name(&self) -> &'static str {
        "a new window of screen"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let _alone = exclude_other_askers();
        let listed = query(&["screen", "-ls", &self.session])?;
        if !listed.to_ascii_lowercase().contains("attached)") {
            return Ok(Vec::new());
        }
        // The `@` keeps the reply, such as `2 (vim)`, off the person's screen.
        let shown = query(&["screen", "-S", &self.session, "-Q", "@number"])?;
        let is_looking = shown.split_whitespace().next() == Some(&self.window);
        let spot = format!("screen {} {}", self.session, self.window);
        Ok(Viewer::only(spot, is_looking))
    }

    fn open(&self, _: &Viewer, command: &[String], _: &Asking) -> Result<(), String> {
        let opener = [
            "screen",
            "-S",
            &self.session,
            "-X",
            "screen",
            "-t",
            "asktty",
        ];
        let command: Vec<String> = command.iter().map(|word| as_argument(word)).collect();
        let _alone = exclude_other_askers();
        launch(&opener, &command)
    }
}

/// A query makes a socket that is named after the session. Any other command meanwhile may take that for the session, and hang.
fn exclude_other_askers() -> Option<File> {
    lock_briefly(&home()?).ok()
}

/// screen would expand variables, and take `^A` for a control character.
fn as_argument(word: &str) -> String {
    word.replace('\\', r"\\")
        .replace('$', r"\$")
        .replace('^', r"\^")
}
