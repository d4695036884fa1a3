//! Themes: a style for each role, built in or from a file.

use std::path::PathBuf;

use serde_json::{Map, Value};

use super::settings::unknown;
use super::{config_dir, file};
use crate::style::{Palette, Role, Style};
use crate::text::one_line;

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

fn built_in(name: &str) -> Option<Map<String, Value>> {
    serde_json::from_str(
        THEMES
            .iter()
            .find(|theme| crate::dialect::same_word(name, theme.0))?
            .1,
    )
    .ok()
}

/// A built-in name, the name of a file in the user's `themes` folder, or a path.
pub(super) fn load(name: &str, warnings: &mut Vec<String>) -> Palette {
    let mut problems = Vec::new();
    let theme = built_in(name).unwrap_or_else(|| {
        let own = config_dir().map(|folder| folder.join("themes").join(format!("{name}.json")));
        let path = own
            .into_iter()
            .chain([PathBuf::from(name)])
            .find(|path| path.is_file());
        let missing = || {
            format!(
                "no such file; built in are {}",
                THEMES.map(|theme| theme.0).join(", ")
            )
        };
        path.ok_or_else(missing)
            .and_then(|path| file::read_object(&path))
            .unwrap_or_else(|problem| {
                problems.push(problem);
                Map::new()
            })
    });
    let base = theme
        .get("extends")
        .and_then(Value::as_str)
        .unwrap_or("default");
    let base = built_in(base).or_else(|| {
        problems.push(unknown(
            "theme to extend",
            base,
            THEMES.iter().map(|theme| theme.0),
        ));
        built_in("default")
    });
    let mut palette = Palette::default();
    base.iter()
        .chain([&theme])
        .for_each(|theme| problems.extend(paint(&mut palette, theme)));
    warnings.extend(
        problems
            .iter()
            .map(|problem| one_line(&format!("theme {name}: {problem}"))),
    );
    palette
}

fn paint(palette: &mut Palette, theme: &Map<String, Value>) -> Vec<String> {
    const KEYS: [&str; 3] = ["version", "extends", "roles"];
    let strays = theme.keys().filter(|key| !KEYS.contains(&key.as_str()));
    let mut problems: Vec<String> = strays
        .map(|key| unknown("key", key, KEYS.into_iter()))
        .collect();
    for (name, value) in theme
        .get("roles")
        .and_then(Value::as_object)
        .into_iter()
        .flatten()
    {
        match (
            Role::named(name),
            value
                .as_str()
                .ok_or("wanted a string".to_owned())
                .and_then(Style::parse),
        ) {
            (Some(role), Ok(style)) => palette.set(role, style),
            (Some(_), Err(problem)) => problems.push(format!("`{name}`: {problem}")),
            (None, _) => problems.push(unknown(
                "role",
                name,
                Role::ALL.iter().map(|role| role.name()),
            )),
        }
    }
    problems
}
