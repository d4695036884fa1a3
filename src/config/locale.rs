//! The dialog's words, falling back key by key: `pt_BR.UTF-8` to pt-BR to pt to en.

use std::collections::HashMap;
use std::fmt::Display;

use serde_json::{Map, Value};

use super::{config_dir, file, variable};
use crate::text::one_line;

pub const LANGUAGES: [(&str, &str); if cfg!(feature = "translations") { 9 } else { 1 }] = [
    ("en", include_str!("../../locales/en.json")),
    #[cfg(feature = "translations")]
    ("de", include_str!("../../locales/de.json")),
    #[cfg(feature = "translations")]
    ("es", include_str!("../../locales/es.json")),
    #[cfg(feature = "translations")]
    ("fr", include_str!("../../locales/fr.json")),
    #[cfg(feature = "translations")]
    ("pt", include_str!("../../locales/pt.json")),
    #[cfg(feature = "translations")]
    ("pt-BR", include_str!("../../locales/pt-BR.json")),
    #[cfg(feature = "translations")]
    ("ru", include_str!("../../locales/ru.json")),
    #[cfg(feature = "translations")]
    ("uk", include_str!("../../locales/uk.json")),
    #[cfg(feature = "translations")]
    ("zh", include_str!("../../locales/zh.json")),
];

#[derive(Clone, Debug)]
enum Entry {
    Text(String),
    /// The language whose rule picks the form, and the forms by their CLDR names.
    Plural(String, HashMap<String, String>),
}

#[derive(Clone, Debug, Default)]
pub struct Locale {
    /// The most specific language that was found.
    pub tag: String,
    entries: HashMap<String, Entry>,
}

/// The tags to try, least specific first.
fn chain(wanted: &str) -> Vec<String> {
    let name = wanted.split(['.', '@']).next().unwrap_or("");
    let mut parts = name
        .split(['_', '-'])
        .filter(|part| part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let language = parts.next().unwrap_or("").to_lowercase();
    let regional = parts
        .next_back()
        .map(|region| format!("{language}-{}", region.to_uppercase()));
    let mut tags: Vec<String> = ["en".to_owned(), language]
        .into_iter()
        .chain(regional)
        .collect();
    tags.dedup();
    tags
}

impl Locale {
    pub fn built_in(wanted: &str) -> Self {
        let mut locale = Self::default();
        chain(wanted)
            .iter()
            .for_each(|tag| locale.add_built_in(tag));
        locale
    }

    /// `chosen` comes from a flag or the settings; without it the environment decides.
    pub fn load(chosen: Option<&str>, warnings: &mut Vec<String>) -> Self {
        let chosen = chosen.filter(|tag| *tag != "auto");
        let wanted = chosen.map(str::to_owned).or_else(|| {
            ["LC_ALL", "LC_MESSAGES", "LANG"]
                .into_iter()
                .find_map(variable)
        });
        let tags = chain(wanted.as_deref().unwrap_or("en"));
        let mut locale = Self::default();
        for tag in &tags {
            locale.add_built_in(tag);
            let Some(path) = config_dir().map(|folder| folder.join(format!("locales/{tag}.json")))
            else {
                continue;
            };
            let problems = file::read_object(&path)
                .map_or_else(|problem| vec![problem], |map| locale.add(tag, map));
            warnings.extend(
                problems
                    .iter()
                    .map(|problem| one_line(&format!("{}: {problem}", path.display()))),
            );
        }
        if let Some(chosen) =
            chosen.filter(|chosen| locale.tag == "en" && !chosen.to_lowercase().starts_with("en"))
        {
            let known = LANGUAGES.map(|language| language.0).join(", ");
            warnings.push(one_line(&format!(
                "language {chosen}: there is no such locale; built in are {known}"
            )));
        }
        locale
    }

    fn add_built_in(&mut self, tag: &str) {
        let source = LANGUAGES.iter().find(|language| language.0 == tag);
        if let Some(map) = source.and_then(|language| serde_json::from_str(language.1).ok()) {
            self.add(tag, map);
        }
    }

    fn add(&mut self, tag: &str, map: Map<String, Value>) -> Vec<String> {
        let is_base = self.entries.is_empty();
        let mut problems = Vec::new();
        for (key, value) in map.into_iter().filter(|(key, _)| key != "version") {
            if !is_base && !self.entries.contains_key(&key) {
                problems.push(super::settings::unknown(
                    "key",
                    &key,
                    self.entries.keys().map(String::as_str),
                ));
                continue;
            }
            let entry = match value {
                Value::String(text) => Entry::Text(text),
                forms => match serde_json::from_value::<HashMap<String, String>>(forms) {
                    Ok(forms) if forms.contains_key("other") => {
                        Entry::Plural(tag.to_owned(), forms)
                    }
                    _ => {
                        problems.push(format!(
                            "`{key}`: wanted a string, or plural forms with an `other`"
                        ));
                        continue;
                    }
                },
            };
            self.entries.insert(key, entry);
            tag.clone_into(&mut self.tag);
        }
        problems
    }

    pub fn text<'a>(&'a self, key: &'a str) -> &'a str {
        self.form(key, 0)
    }

    fn form<'a>(&'a self, key: &'a str, count: usize) -> &'a str {
        match self.entries.get(key) {
            Some(Entry::Text(text)) => text,
            Some(Entry::Plural(tag, forms)) => forms
                .get(plural(tag, count))
                .unwrap_or_else(|| &forms["other"]),
            None => {
                debug_assert!(false, "locales/en.json lacks {key}");
                key
            }
        }
    }

    /// The text with each `{name}` filled in.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        fill(self.text(key), values)
    }

    /// The right plural form, with `{n}` filled in.
    pub fn count(&self, key: &str, count: usize) -> String {
        fill(self.form(key, count), &[("n", &count)])
    }
}

fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let found = piece
            .split_once('}')
            .and_then(|(name, rest)| Some((values.iter().find(|value| value.0 == name)?.1, rest)));
        text.push_str(&found.map_or_else(
            || format!("{{{piece}"),
            |(value, rest)| format!("{value}{rest}"),
        ));
    }
    text
}

/// The CLDR category of a whole number.
fn plural(tag: &str, count: usize) -> &'static str {
    let is_few = (2..=4).contains(&(count % 10)) && !(12..=14).contains(&(count % 100));
    match tag.split('-').next().unwrap_or(tag) {
        "zh" | "ja" | "ko" | "vi" | "th" | "id" => "other",
        "ru" | "uk" | "be" if count % 10 == 1 && count % 100 != 11 => "one",
        "fr" if count == 0 => "one",
        "pt" if count == 0 && tag == "pt-BR" => "one",
        _ if count == 1 => "one",
        "ru" | "uk" | "be" | "pl" if is_few => "few",
        "ru" | "uk" | "be" | "pl" => "many",
        "cs" | "sk" if (2..=4).contains(&count) => "few",
        _ => "other",
    }
}
