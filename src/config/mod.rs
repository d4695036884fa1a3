//! Settings, keymap, theme, locale.

mod atomic;
mod file;
mod keys;
mod locale;
mod paths;
#[cfg(feature = "hosts")]
mod pi_extensions;
mod problems;
mod program;
mod settings;
mod sync;
mod theme;
mod trust;

use std::path::{Path, PathBuf};
use std::time::Duration;

#[cfg(feature = "hosts")]
pub use atomic::write_atomically;
pub use keys::context::Context;
pub use keys::keymap::Keymap;
#[cfg(any(feature = "hosts", feature = "internals"))]
pub use locale::LANGUAGES;
pub use locale::Locale;
pub use paths::{config_dir, first_on_path, home, is_on_path, state_dir, variable};
#[cfg(feature = "hosts")]
pub use pi_extensions::{Pi9Timeout, inherited_layers, pi_agent_dir};
pub use program::this_program;
pub use settings::toggle::Toggle;
pub use settings::values::{Channel, ConfirmCancel, Settings};
pub use sync::{sync, sync_fully};
#[cfg(feature = "internals")]
pub use theme::THEMES;
pub use trust::trust_project;

use crate::style::Palette;
use file::{Layer, Object};
use problems::warn;
use settings::values::{Author, is_reset};

/// What the command line says. It outranks every file.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub file: Option<PathBuf>,
    pub language: Option<String>,
    pub theme: Option<String>,
    pub timeout_ms: Option<u64>,
    pub ascii: bool,
    pub lean: bool,
    /// The terminal to ask on, in place of this process's own.
    pub tty: Option<PathBuf>,
    /// Settings that a host brings, each with its source's name. Every file of ours outranks them.
    pub beneath: Vec<Layer>,
}

/// Everything that shapes a dialog. Loading never fails and never writes: what is wrong becomes a warning.
#[derive(Clone, Debug)]
pub struct Config {
    pub settings: Settings,
    pub locale: Locale,
    pub palette: Palette,
    pub warnings: Vec<String>,
    /// The user's own file, where toggles are saved.
    pub file: Option<PathBuf>,
    overrides: Overrides,
}

impl Config {
    pub fn load(overrides: Overrides) -> Self {
        let file = overrides
            .file
            .clone()
            .or_else(|| Some(config_dir()?.join("config.json")));
        let mut warnings = Vec::new();
        let settings = load_settings(&overrides, file.as_deref(), &mut warnings);
        let locale = Locale::load(settings.language.as_deref(), &mut warnings);
        let palette = theme::load(&settings.theme, &mut warnings);
        Self {
            settings,
            locale,
            palette,
            warnings,
            file,
            overrides,
        }
    }

    /// The defaults, whatever the user's files and environment say.
    pub fn built_in(language: &str) -> Self {
        Self::built_in_with_theme(language, "default")
    }

    /// `theme` is the name of a built-in one.
    pub fn built_in_with_theme(language: &str, theme: &str) -> Self {
        let settings = Settings {
            theme: theme.to_owned(),
            ..Settings::default()
        };
        let locale = Locale::built_in(language);
        let palette = theme::load(&settings.theme, &mut Vec::new());
        Self {
            settings,
            locale,
            palette,
            warnings: Vec::new(),
            file: None,
            overrides: Overrides::default(),
        }
    }

    pub fn tty(&self) -> Option<&Path> {
        self.overrides.tty.as_deref()
    }

    /// The deadline for a form that asks for `form_ms`, if there is one.
    pub fn timeout(&self, form_ms: Option<u64>) -> Option<Duration> {
        // Clocks can't add arbitrarily much, and a century is as good as never.
        const CENTURY_MS: u64 = 100 * 365 * 86_400_000;
        let milliseconds = self
            .overrides
            .timeout_ms
            .or(form_ms)
            .unwrap_or(self.settings.timeout_ms);
        (1..CENTURY_MS)
            .contains(&milliseconds)
            .then(|| Duration::from_millis(milliseconds))
    }

    /// Saves a language tag, or `auto`, in the user's file. It holds from the next load on.
    #[cfg(feature = "hosts")]
    pub fn save_language(&self, tag: &str) -> Result<(), String> {
        let path = self.file.as_deref().ok_or(paths::NO_CONFIG_DIR)?;
        let set_language = |saved: &mut Object| {
            saved.insert(Toggle::Language.key().to_owned(), tag.into());
        };
        file::update(path, set_language).map_err(|problem| format!("{}: {problem}", path.display()))
    }

    /// Moves a toggle on for this dialog alone, among what is built in. A reset is the caller's to do.
    pub fn change_unsaved(&mut self, toggle: Toggle) {
        let mut change = Object::new();
        change.insert(toggle.key().to_owned(), toggle.next_value(&self.settings));
        self.settings.apply(&change, Author::User);
        if let Some(language) = &self.settings.language {
            self.locale = Locale::built_in(language);
        }
        self.palette = theme::load(&self.settings.theme, &mut self.warnings);
    }

    /// Moves a toggle on, in the file first. If that fails, nothing changes.
    pub fn change(&mut self, toggle: Toggle) -> Result<(), String> {
        let path = self.file.as_deref().ok_or(paths::NO_CONFIG_DIR)?;
        let with_path = |problem: String| format!("{}: {problem}", path.display());
        // What is wrong with the files was said when they were loaded.
        let mut old_warnings = Vec::new();
        if toggle == Toggle::Reset {
            let reset = |saved: &mut Object| saved.retain(|key, _| !is_reset(key));
            file::update(path, reset).map_err(with_path)?;
            self.settings = load_settings(&self.overrides, Some(path), &mut old_warnings);
        } else {
            let mut change = Object::new();
            change.insert(toggle.key().to_owned(), toggle.next_value(&self.settings));
            file::update(path, |saved| saved.extend(change.clone())).map_err(with_path)?;
            self.settings.apply(&change, Author::User);
        }
        self.locale = Locale::load(self.settings.language.as_deref(), &mut old_warnings);
        self.palette = theme::load(&self.settings.theme, &mut old_warnings);
        Ok(())
    }
}

/// Lays each source over the defaults: the host's, the user's file, the project's, the environment, the flags.
fn load_settings(
    overrides: &Overrides,
    user_file: Option<&Path>,
    warnings: &mut Vec<String>,
) -> Settings {
    let mut settings = Settings::default();
    for (source, keys) in &overrides.beneath {
        let problems = apply_source(&mut settings, keys, Author::User);
        warn(warnings, source, &problems);
    }
    if let Some(path) = user_file {
        let problems = apply_source(&mut settings, &file::read_object(path), Author::User);
        warn(warnings, path.display(), &problems);
    }
    if let Some(path) = trust::project_file() {
        let keys = trust::read_if_trusted(&path);
        let problems = apply_source(&mut settings, &keys, Author::Project);
        warn(warnings, path.display(), &problems);
    }
    if let Some(text) = variable("ASKTTY_TIMEOUT_MS") {
        if let Ok(milliseconds) = text.trim().parse() {
            settings.timeout_ms = milliseconds;
        } else {
            let problem = format!("found `{text}`, wanted milliseconds");
            warn(warnings, "ASKTTY_TIMEOUT_MS", &[problem]);
        }
    }
    if let Some(language) = &overrides.language {
        settings.language = Some(language.clone());
    }
    if let Some(theme) = &overrides.theme {
        settings.theme.clone_from(theme);
    }
    settings.ascii |= overrides.ascii;
    settings.lean |= overrides.lean;
    settings
}

/// Returns what is wrong with the source.
fn apply_source(
    settings: &mut Settings,
    keys: &Result<Object, String>,
    author: Author,
) -> Vec<String> {
    match keys {
        Ok(keys) => settings.apply(keys, author),
        Err(problem) => vec![problem.clone()],
    }
}
