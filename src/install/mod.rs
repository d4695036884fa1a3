//! `install` and `uninstall`: each host yields a plan of changes to files, which is shown and then carried out.

#[cfg(feature = "mcp")]
mod agents;
#[cfg(feature = "mcp")]
mod codex;
#[cfg(feature = "mcp")]
mod jsonc;
mod pi;

use std::path::PathBuf;

use crate::config::write_atomically;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Agent {
    Pi,
    #[cfg(feature = "mcp")]
    Claude,
    #[cfg(feature = "mcp")]
    Codex,
    #[cfg(feature = "mcp")]
    Gemini,
    #[cfg(feature = "mcp")]
    Opencode,
}

/// One file, before and after. `None` is a file that isn't there.
#[derive(Debug)]
pub struct Change {
    pub path: PathBuf,
    pub before: Option<String>,
    pub after: Option<String>,
    /// The whole file is ours, so its content needn't be shown.
    pub is_ours: bool,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub changes: Vec<Change>,
    /// What the user should know or do afterwards.
    pub remarks: Vec<String>,
    /// Folders of ours to remove once they are empty, innermost first.
    leftovers: Vec<PathBuf>,
}

fn read(path: &std::path::Path) -> Result<Option<String>, String> {
    match std::fs::read_to_string(path) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        read => read
            .map(Some)
            .map_err(|error| format!("{}: {error}", path.display())),
    }
}

#[cfg(feature = "mcp")]
fn refusal(path: &std::path::Path, problem: &str) -> String {
    format!("{}: {problem}; nothing was changed", path.display())
}

fn this_program() -> Result<String, String> {
    let path = std::env::current_exe()
        .map_err(|error| format!("asktty's own path is unknown: {error}"))?;
    // A link on the PATH outlives an upgrade that moves its target.
    let on_path = std::env::var_os("PATH")
        .iter()
        .flat_map(std::env::split_paths)
        .map(|folder| folder.join("asktty"))
        .collect::<Vec<_>>();
    let link = on_path
        .into_iter()
        .find(|link| link.is_absolute() && link.canonicalize().is_ok_and(|target| target == path));
    link.unwrap_or(path)
        .into_os_string()
        .into_string()
        .map_err(|_| "asktty's own path is not UTF-8".to_owned())
}

impl Agent {
    /// Nothing is written yet. A file that can't be parsed fails the whole plan.
    pub fn plan(self, installs: bool) -> Result<Plan, String> {
        let mut plan = match self {
            Self::Pi => pi::plan(installs)?,
            #[cfg(feature = "mcp")]
            Self::Claude => agents::claude(installs)?,
            #[cfg(feature = "mcp")]
            Self::Codex => codex::plan(installs)?,
            #[cfg(feature = "mcp")]
            Self::Gemini => agents::gemini(installs)?,
            #[cfg(feature = "mcp")]
            Self::Opencode => agents::opencode(installs)?,
        };
        plan.changes.retain(|change| change.before != change.after);
        Ok(plan)
    }
}

impl Plan {
    pub fn carry_out(&self) -> Result<(), String> {
        let is_locked = |change: &&Change| {
            change
                .path
                .metadata()
                .is_ok_and(|file| file.permissions().readonly())
        };
        if let Some(locked) = self.changes.iter().find(is_locked) {
            return Err(format!(
                "{}: the file is read-only, so nothing was changed",
                locked.path.display()
            ));
        }
        for Change { path, after, .. } in &self.changes {
            let done = after.as_ref().map_or_else(
                || std::fs::remove_file(path),
                |text| write_atomically(path, text.as_bytes()),
            );
            done.map_err(|error| format!("{}: {error}", path.display()))?;
        }
        self.leftovers
            .iter()
            .for_each(|folder| drop(std::fs::remove_dir(folder)));
        Ok(())
    }
}
