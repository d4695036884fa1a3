//! A project's `.asktty.json` counts only once the user has trusted it, exactly as it then was.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::file::{self, Object};
use super::paths::{NO_CONFIG_DIR, config_dir};

const PROJECT_FILE: &str = ".asktty.json";
const UNTIL_TRUSTED: &str = "ignored until you run `asktty config trust`";

/// The nearest project file, from the working directory upwards.
pub(super) fn project_file() -> Option<PathBuf> {
    std::env::current_dir()
        .ok()?
        .ancestors()
        .map(|folder| folder.join(PROJECT_FILE))
        .find(|path| path.is_file())
}

fn trust_file() -> Option<PathBuf> {
    Some(config_dir()?.join("trusted.json"))
}

/// What a project's file held when the user trusted it.
fn trusted_content(path: &Path) -> Option<Value> {
    let saved = file::read_object(&trust_file()?).ok()?;
    let projects = saved.get("projects")?;
    projects.get(path.to_string_lossy().as_ref()).cloned()
}

/// The keys of a project's file, or why they don't count.
pub(super) fn read_if_trusted(path: &Path) -> Result<Object, String> {
    let trusted = trusted_content(path).ok_or(UNTIL_TRUSTED)?;
    let content = file::read_object(path)?;
    if trusted.as_object() != Some(&content) {
        return Err(format!("changed since it was trusted; {UNTIL_TRUSTED}"));
    }
    Ok(content)
}

/// Trusts the project's file as it is now, and returns its path.
pub fn trust_project() -> Result<PathBuf, String> {
    let Some(path) = project_file() else {
        return Err(format!(
            "there is no {PROJECT_FILE} in this folder or above it"
        ));
    };
    let content =
        file::read_object(&path).map_err(|problem| format!("{}: {problem}", path.display()))?;
    let trust_file = trust_file().ok_or(NO_CONFIG_DIR)?;
    let add_project = |saved: &mut Object| {
        let mut projects = match saved.get("projects") {
            Some(Value::Object(projects)) => projects.clone(),
            _ => Object::new(),
        };
        projects.insert(path.to_string_lossy().into_owned(), content.into());
        saved.insert("projects".to_owned(), projects.into());
    };
    file::update(&trust_file, add_project)
        .map_err(|problem| format!("{}: {problem}", trust_file.display()))?;
    Ok(path)
}
