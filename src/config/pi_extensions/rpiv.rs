//! The files of rpiv-ask-user-question, and of rpiv-i18n, which picks its language.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::files::file_layers;
use crate::config::file::Layer;
use crate::config::paths::{config_dir, home};

pub fn layers() -> Vec<Layer> {
    let settings_file = locate("rpiv-ask-user-question/config.json");
    let language_file = locate("rpiv-i18n/locale.json");
    let mut layers = file_layers(&settings_file, |theirs, _| translate(theirs));
    layers.extend(file_layers(
        &language_file,
        |theirs, _| json!({"language": text(&theirs["locale"])}),
    ));
    layers
}

/// A file that isn't under `XDG_CONFIG_HOME` is still looked for under `~/.config`.
fn locate(name: &str) -> PathBuf {
    let preferred = config_dir().unwrap_or_default().with_file_name(name);
    match home() {
        Some(home) if !preferred.exists() => home.join(".config").join(name),
        _ => preferred,
    }
}

/// There, a value that is empty or of the wrong type counts as unset.
fn translate(theirs: &Value) -> Value {
    let guidance = &theirs["guidance"];
    let collapse = text(&theirs["collapseKey"]).map(|key| key.trim().to_lowercase());
    json!({
        "keys": {"global": {"collapse": collapse}},
        "tool": {
            "description": text(&guidance["description"]),
            "snippet": text(&guidance["promptSnippet"]),
            "guidance": texts(&guidance["promptGuidelines"]),
        },
    })
}

fn text(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.trim().is_empty())
}

fn texts(value: &Value) -> Option<Vec<&str>> {
    let list = value.as_array().filter(|list| !list.is_empty())?;
    list.iter().map(text).collect()
}
