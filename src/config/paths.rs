//! Where settings and state live.

use std::path::PathBuf;

/// An environment variable, unless it is empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn folder(name: &str) -> Option<PathBuf> {
    std::env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

pub fn home() -> Option<PathBuf> {
    folder("HOME")
}

fn xdg(name: &str, default_in_home: &str) -> Option<PathBuf> {
    let base = match folder(name) {
        // The XDG specification has relative paths ignored.
        Some(path) if path.is_absolute() => path,
        _ => home()?.join(default_in_home),
    };
    Some(base.join("asktty"))
}

/// Why `config_dir` may be `None`.
pub(super) const NO_CONFIG_DIR: &str = "neither XDG_CONFIG_HOME nor HOME is set";

pub fn config_dir() -> Option<PathBuf> {
    xdg("XDG_CONFIG_HOME", ".config")
}

pub fn state_dir() -> Option<PathBuf> {
    folder("ASKTTY_STATE_DIR")
        .and_then(|path| std::path::absolute(path).ok())
        .or_else(|| xdg("XDG_STATE_HOME", ".local/state"))
}

pub fn is_on_path(program: &str) -> bool {
    first_on_path(program).is_some()
}

pub fn first_on_path(program: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&path).map(|folder| folder.join(program));
    candidates.find(|candidate| candidate.is_file())
}
