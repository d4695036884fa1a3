//! The path by which other programs are to run asktty.

use std::env;
use std::path::{Path, PathBuf};

pub fn this_program() -> Result<String, String> {
    let binary =
        env::current_exe().map_err(|error| format!("asktty's own path is unknown: {error}"))?;
    // A link on the PATH outlives an upgrade that moves its target.
    let path = link_on_path(&binary).unwrap_or(binary);
    path.into_os_string()
        .into_string()
        .map_err(|_| "asktty's own path is not UTF-8".to_owned())
}

fn link_on_path(binary: &Path) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join("asktty"))
        .find(|link| link.is_absolute() && link.canonicalize().is_ok_and(|target| target == binary))
}
