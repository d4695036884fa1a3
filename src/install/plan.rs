//! Changes to files, worked out in full before any is made.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::config::write_atomically;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Install,
    Uninstall,
}

/// Whether `install` has an agent's plans open as reviews.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanHooks {
    With,
    Without,
}

#[cfg(feature = "mcp")]
impl PlanHooks {
    /// What installing does to those hooks.
    pub(super) fn operation(self) -> Operation {
        match self {
            Self::With => Operation::Install,
            Self::Without => Operation::Uninstall,
        }
    }
}

/// One file, before and after. `None` is a file that isn't there.
#[derive(Debug)]
pub struct FileChange {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
    /// The whole file is ours, so its content needn't be shown.
    pub is_ours: bool,
}

#[derive(Debug, Default)]
pub struct InstallPlan {
    pub changes: Vec<FileChange>,
    /// What the user should know or do afterwards.
    pub remarks: Vec<String>,
    /// Folders of ours to remove once they are empty, innermost first.
    pub(super) leftovers: Vec<PathBuf>,
}

pub fn read_if_present(path: &Path) -> Result<Option<String>, String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("{}: {error}", path.display())),
    }
}

impl FileChange {
    /// A change to an agent's own file. `edit` gets the text less its byte order mark, and returns `None` to leave it.
    #[cfg(feature = "mcp")]
    pub(super) fn editing(
        path: PathBuf,
        edit: impl FnOnce(&str) -> Result<Option<String>, String>,
    ) -> Result<Self, String> {
        let before = read_if_present(&path)?;
        let text = before.as_deref().unwrap_or("");
        let body = text.trim_start_matches('\u{feff}');
        let byte_order_mark = &text[..text.len() - body.len()];
        let after = match edit(body) {
            Ok(Some(edited)) => Some(format!("{byte_order_mark}{edited}")),
            Ok(None) => before.clone(),
            Err(problem) => {
                return Err(format!(
                    "{}: {problem}; nothing was changed",
                    path.display()
                ));
            }
        };
        Ok(Self {
            path,
            before,
            after,
            is_ours: false,
        })
    }
}

impl InstallPlan {
    pub fn carry_out(&self) -> Result<(), String> {
        for FileChange { path, .. } in &self.changes {
            if path
                .metadata()
                .is_ok_and(|file| file.permissions().readonly())
            {
                let path = path.display();
                return Err(format!(
                    "{path}: the file is read-only, so nothing was changed"
                ));
            }
        }
        for FileChange { path, after, .. } in &self.changes {
            let done = match after {
                Some(text) => write_atomically(path, text.as_bytes()),
                None => fs::remove_file(path),
            };
            done.map_err(|error| format!("{}: {error}", path.display()))?;
        }
        for folder in &self.leftovers {
            // A folder in which the user keeps files stays.
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}
