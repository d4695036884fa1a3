//! The dialog's words, falling back key by key: `pt_BR.UTF-8` to pt-BR to pt to en.

use std::fmt::Display;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::file::{self, Object};
use super::paths::{config_dir, variable};
use super::problems::{unknown, warn};

/// Each built-in language's tag and JSON.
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
enum Translation {
    Text(String),
    Plural {
        /// The language whose rule picks the form.
        tag: String,
        /// By their CLDR names. There is always an `other`.
        forms: FxHashMap<String, String>,
    },
}

impl Translation {
    fn parse(tag: &str, value: Value) -> Option<Self> {
        if let Value::String(text) = value {
            return Some(Self::Text(text));
        }
        let forms: FxHashMap<String, String> = serde_json::from_value(value).ok()?;
        if !forms.contains_key("other") {
            return None;
        }
        let tag = tag.to_owned();
        Some(Self::Plural { tag, forms })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Locale {
    /// The most specific language that was found.
    pub tag: String,
    translations: FxHashMap<String, Translation>,
}

/// The tags to try, least specific first.
fn fallback_chain(wanted: &str) -> Vec<String> {
    let name = wanted.split(['.', '@']).next().unwrap_or("");
    let mut parts = name
        .split(['_', '-'])
        .filter(|part| part.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    let language = parts.next().unwrap_or("").to_lowercase();
    let mut tags = vec!["en".to_owned()];
    if language != "en" {
        tags.push(language.clone());
    }
    if let Some(region) = parts.next_back() {
        tags.push(format!("{language}-{}", region.to_uppercase()));
    }
    tags
}

fn language_of_environment() -> String {
    let names = ["LC_ALL", "LC_MESSAGES", "LANG"];
    let language = names.into_iter().find_map(variable);
    language.unwrap_or_else(|| "en".to_owned())
}

impl Locale {
    pub fn built_in(wanted: &str) -> Self {
        let mut locale = Self::default();
        for tag in fallback_chain(wanted) {
            locale.add_built_in(&tag);
        }
        locale
    }

    /// `chosen` comes from a flag or the settings; without it the environment decides.
    pub fn load(chosen: Option<&str>, warnings: &mut Vec<String>) -> Self {
        let Some(chosen) = chosen.filter(|tag| *tag != "auto") else {
            return Self::with_user_files(&language_of_environment(), warnings);
        };
        let locale = Self::with_user_files(chosen, warnings);
        if locale.tag == "en" && !chosen.to_lowercase().starts_with("en") {
            let known = LANGUAGES.map(|(tag, _)| tag).join(", ");
            let problem = format!("there is no such locale; built in are {known}");
            warn(warnings, format_args!("language {chosen}"), &[problem]);
        }
        locale
    }

    fn with_user_files(wanted: &str, warnings: &mut Vec<String>) -> Self {
        let mut locale = Self::default();
        for tag in fallback_chain(wanted) {
            locale.add_built_in(&tag);
            if let Some(folder) = config_dir() {
                let path = folder.join(format!("locales/{tag}.json"));
                let problems = match file::read_object(&path) {
                    Ok(words) => locale.add(&tag, words),
                    Err(problem) => vec![problem],
                };
                warn(warnings, path.display(), &problems);
            }
        }
        locale
    }

    fn add_built_in(&mut self, wanted: &str) {
        if let Some((tag, json)) = LANGUAGES.iter().find(|(tag, _)| *tag == wanted)
            && let Ok(words) = serde_json::from_str(json)
        {
            self.add(tag, words);
        }
    }

    /// Takes every sound key, and returns what is wrong with the others.
    fn add(&mut self, tag: &str, words: Object) -> Vec<String> {
        // English comes first, and says which keys there are.
        let defines_keys = self.translations.is_empty();
        let mut problems = Vec::new();
        for (key, value) in words {
            if key == "version" {
                continue;
            }
            if !defines_keys && !self.translations.contains_key(&key) {
                let known = self.translations.keys().map(String::as_str);
                problems.push(unknown("key", &key, known));
            } else if let Some(translation) = Translation::parse(tag, value) {
                self.translations.insert(key, translation);
                tag.clone_into(&mut self.tag);
            } else {
                problems.push(format!(
                    "`{key}`: wanted a string, or plural forms with an `other`"
                ));
            }
        }
        problems
    }

    pub fn text<'a>(&'a self, key: &'a str) -> &'a str {
        self.template(key, 0)
    }

    fn template<'a>(&'a self, key: &'a str, count: usize) -> &'a str {
        match self.translations.get(key) {
            Some(Translation::Text(text)) => text,
            Some(Translation::Plural { tag, forms }) => forms
                .get(plural_category(tag, count))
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
        fill(self.template(key, count), &[("n", &count)])
    }
}

fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        if let Some((placeholder, rest)) = piece.split_once('}')
            && let Some((_, value)) = values.iter().find(|(name, _)| *name == placeholder)
        {
            text.push_str(&value.to_string());
            text.push_str(rest);
        } else {
            text.push('{');
            text.push_str(piece);
        }
    }
    text
}

/// The CLDR category of a whole number.
fn plural_category(tag: &str, count: usize) -> &'static str {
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
