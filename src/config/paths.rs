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

/// The XDG specification has relative paths ignored.
fn xdg(name: &str, fallback: &str) -> Option<PathBuf> {
    Some(
        folder(name)
            .filter(|path| path.is_absolute())
            .or_else(|| Some(home()?.join(fallback)))?
            .join("asktty"),
    )
}

pub fn config_dir() -> Option<PathBuf> {
    xdg("XDG_CONFIG_HOME", ".config")
}

pub fn state_dir() -> Option<PathBuf> {
    folder("ASKTTY_STATE_DIR")
        .and_then(|path| std::path::absolute(path).ok())
        .or_else(|| xdg("XDG_STATE_HOME", ".local/state"))
}
