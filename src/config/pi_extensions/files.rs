//! Finding another tool's file, and making layers of our settings from it.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::config::file::{self, Layer};
use crate::config::paths::{home, variable};

pub fn pi_agent_dir() -> Option<PathBuf> {
    let Some(folder) = variable("PI_CODING_AGENT_DIR") else {
        return Some(home()?.join(".pi/agent"));
    };
    if let Some(in_home) = folder.strip_prefix("~/")
        && let Some(home) = home()
    {
        return Some(home.join(in_home));
    }
    Some(folder.into())
}

pub(super) fn in_agent_dir(name: &str) -> PathBuf {
    pi_agent_dir().unwrap_or_default().join(name)
}

/// `ours` is an object of our settings.
pub(super) fn layer(source: &str, ours: Value) -> Layer {
    let keys = match ours {
        Value::Object(keys) => keys,
        _ => file::Object::new(),
    };
    (source.to_owned(), Ok(keys))
}

/// A file's settings, and then each thing that is wrong with it. `translate` adds to the problems that it is given.
pub(super) fn file_layers(
    path: &Path,
    translate: impl FnOnce(&Value, &mut Vec<String>) -> Value,
) -> Vec<Layer> {
    let source = path.display().to_string();
    let theirs = match file::read_object(path) {
        Ok(theirs) if theirs.is_empty() => return Vec::new(),
        Ok(theirs) => Value::Object(theirs),
        Err(problem) => return vec![(source, Err(problem))],
    };
    let mut problems = Vec::new();
    let mut layers = vec![layer(&source, translate(&theirs, &mut problems))];
    for problem in problems {
        layers.push((source.clone(), Err(problem)));
    }
    layers
}
