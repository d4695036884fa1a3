//! A draft on its way through the person's own editor.

use std::fs::{self, DirBuilder};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::process::Command;

use crate::config::variable;

/// A file in a folder of its own, which only this user can enter. Both go when it is dropped.
#[derive(Debug)]
pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    pub fn new(text: &str) -> io::Result<Self> {
        let folder =
            std::env::temp_dir().join(format!("asktty-{:x}", RandomState::new().hash_one(())));
        DirBuilder::new().mode(0o700).create(&folder)?;
        let scratch = Self { folder };
        // Editors end a file with a line break, and reading it back takes one off.
        fs::write(
            scratch.path(),
            if text.is_empty() {
                String::new()
            } else {
                format!("{text}\n")
            },
        )?;
        Ok(scratch)
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join("answer.md")
    }

    /// The shell splits the editor's arguments, as it does for git; the path stays one word.
    pub fn command(&self) -> Command {
        let editor = variable("VISUAL")
            .or_else(|| variable("EDITOR"))
            .unwrap_or_else(|| "vi".to_owned());
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", &format!("{editor} \"$1\""), "sh"])
            .arg(self.path());
        command
    }

    pub fn read(&self) -> Result<String, String> {
        fs::read(self.path())
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            .map_err(|error| error.to_string())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        drop(fs::remove_dir_all(&self.folder));
    }
}
