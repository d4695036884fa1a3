//! Any terminal, by the setting `open_command`.

use super::interface::{Asking, Place, Viewer};
use super::program::launch;

/// It has at least one word.
#[derive(Debug)]
pub struct Custom(pub Vec<String>);

impl Place for Custom {
    fn name(&self) -> &'static str {
        "what `open_command` opens"
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        Ok(Viewer::only("open_command".to_owned(), true))
    }

    fn open(&self, _: &Viewer, command: &[String], _: &Asking) -> Result<(), String> {
        let opener: Vec<&str> = self.0.iter().map(String::as_str).collect();
        launch(&opener, command)
    }
}
