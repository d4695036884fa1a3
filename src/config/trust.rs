//! A project's `.asktty.json` counts only once the user has trusted it, exactly as it then was.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::{config_dir, file};

const PROJECT_FILE: &str = ".asktty.json";

/// The nearest project file, from the working directory upwards.
fn project_file() -> Option<PathBuf> {
    std::env::current_dir()
        .ok()?
        .ancestors()
        .map(|folder| folder.join(PROJECT_FILE))
        .find(|path| path.is_file())
}

type Read = Result<Map<String, Value>, String>;

fn trust_file() -> Option<PathBuf> {
    Some(config_dir()?.join("trusted.json"))
}

pub(super) fn project_layer() -> Option<(PathBuf, Read)> {
    let path = project_file()?;
    let trusted = trust_file()
        .and_then(|list| file::read_object(&list).ok())
        .unwrap_or_default();
    let read = match trusted
        .get("projects")
        .and_then(|projects| projects.get(&*path.to_string_lossy()))
    {
        None => Err("ignored until you run `asktty config trust`".to_owned()),
        Some(trusted) => file::read_object(&path).and_then(|map| {
            if trusted.as_object() == Some(&map) {
                Ok(map)
            } else {
                Err(
                    "changed since it was trusted; ignored until you run `asktty config trust`"
                        .to_owned(),
                )
            }
        }),
    };
    Some((path, read))
}

/// Trusts the project's file as it is now, and returns its path.
pub fn trust_project() -> Result<PathBuf, String> {
    let path = project_file().ok_or(format!(
        "there is no {PROJECT_FILE} in this folder or above it"
    ))?;
    let content =
        file::read_object(&path).map_err(|problem| format!("{}: {problem}", path.display()))?;
    let list = trust_file().ok_or("neither XDG_CONFIG_HOME nor HOME is set")?;
    file::update(&list, |saved| {
        let mut projects = saved
            .get("projects")
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default();
        projects.insert(path.to_string_lossy().into_owned(), content.into());
        saved.insert("projects".to_owned(), projects.into());
    })
    .map_err(|problem| format!("{}: {problem}", list.display()))?;
    Ok(path)
}
