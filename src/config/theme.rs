//! Themes: a style for each role, built in or from a file.

use std::path::Path;

use serde_json::Value;

use super::file::{self, Object};
use super::paths::config_dir;
use super::problems::{unknown, warn};
use crate::dialect::same_word;
use crate::style::{Palette, Role, Style};

/// Each built-in theme's name and JSON.
pub const THEMES: [(&str, &str); 5] = [
    ("default", include_str!("../../themes/default.json")),
    ("dark", include_str!("../../themes/dark.json")),
    ("light", include_str!("../../themes/light.json")),
    (
        "high-contrast",
        include_str!("../../themes/high-contrast.json"),
    ),
    ("monochrome", include_str!("../../themes/monochrome.json")),
];

const KEYS: [&str; 3] = ["version", "extends", "roles"];

fn built_in_names() -> [&'static str; THEMES.len()] {
    THEMES.map(|(name, _)| name)
}

fn built_in(wanted: &str) -> Option<Object> {
    let (_, json) = THEMES.iter().find(|(name, _)| same_word(wanted, name))?;
    serde_json::from_str(json).ok()
}

fn read(name: &str) -> Result<Object, String> {
    if let Some(theme) = built_in(name) {
        return Ok(theme);
    }
    if let Some(folder) = config_dir() {
        let path = folder.join("themes").join(format!("{name}.json"));
        if path.is_file() {
            return file::read_object(&path);
        }
    }
    if Path::new(name).is_file() {
        return file::read_object(Path::new(name));
    }
    let known = built_in_names().join(", ");
    Err(format!("no such file; built in are {known}"))
}

/// `name` is that of a built-in theme, that of a file in the user's `themes` folder, or a path.
pub(super) fn load(name: &str, warnings: &mut Vec<String>) -> Palette {
    let mut problems = Vec::new();
    let theme = match read(name) {
        Ok(theme) => theme,
        Err(problem) => {
            problems.push(problem);
            Object::new()
        }
    };
    let base_name = theme.get("extends").and_then(Value::as_str);
    let base_name = base_name.unwrap_or("default");
    let mut base = built_in(base_name);
    if base.is_none() {
        problems.push(unknown("theme to extend", base_name, built_in_names()));
        base = built_in("default");
    }
    let mut palette = Palette::default();
    if let Some(base) = &base {
        apply(&mut palette, base, &mut problems);
    }
    apply(&mut palette, &theme, &mut problems);
    warn(warnings, format_args!("theme {name}"), &problems);
    palette
}

fn apply(palette: &mut Palette, theme: &Object, problems: &mut Vec<String>) {
    for key in theme.keys() {
        if !KEYS.contains(&key.as_str()) {
            problems.push(unknown("key", key, KEYS));
        }
    }
    let Some(Value::Object(roles)) = theme.get("roles") else {
        return;
    };
    for (name, value) in roles {
        let Some(role) = Role::named(name) else {
            problems.push(unknown("role", name, Role::ALL.map(Role::name)));
            continue;
        };
        match parse_style(value) {
            Ok(style) => palette.set(role, style),
            Err(problem) => problems.push(format!("`{name}`: {problem}")),
        }
    }
}

fn parse_style(value: &Value) -> Result<Style, String> {
    Style::parse(value.as_str().ok_or("wanted a string")?)
}
