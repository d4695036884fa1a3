//! Settings, keymap, theme, locale.

mod bindings;
mod file;
mod keymap;
mod locale;
mod paths;
mod pi;
mod settings;
mod theme;
mod toggle;
mod trust;
mod wording;

use std::path::PathBuf;

pub use file::write_atomically;
pub use keymap::{Context, Keymap};
pub use locale::{LANGUAGES, Locale};
pub use paths::{config_dir, home, state_dir, variable};
pub use pi::{inherited_layers, pi_agent_dir, pi9_timeout_ms};
pub use settings::{Channel, ConfirmCancel, Settings};
pub use theme::THEMES;
pub use toggle::Toggle;
pub use trust::trust_project;

use serde_json::{Map, Value};

use crate::style::Palette;
use crate::text::one_line;

/// What the command line says. It outranks every file.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    pub file: Option<PathBuf>,
    pub language: Option<String>,
    pub theme: Option<String>,
    pub timeout_ms: Option<u64>,
    pub ascii: bool,
    pub lean: bool,
    /// Settings that a host brings, each with its source's name. Every file of ours outranks them.
    pub beneath: Vec<pi::Layer>,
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
        let (mut settings, mut warnings) = (Settings::default(), Vec::new());
        let mut layer = |source: &dyn std::fmt::Display,
                         read: Result<Map<String, Value>, String>,
                         is_project: bool| {
            let problems = read.map_or_else(
                |problem| vec![problem],
                |map| settings.apply(&map, is_project),
            );
            warnings.extend(
                problems
                    .iter()
                    .map(|problem| one_line(&format!("{source}: {problem}"))),
            );
        };
        overrides
            .beneath
            .iter()
            .for_each(|(source, read)| layer(source, read.clone(), false));
        file.iter()
            .for_each(|path| layer(&path.display(), file::read_object(path), false));
        trust::project_layer()
            .into_iter()
            .for_each(|(path, read)| layer(&path.display(), read, true));
        if let Some(text) = variable("ASKTTY_TIMEOUT_MS") {
            match text.trim().parse() {
                Ok(milliseconds) => settings.timeout_ms = milliseconds,
                Err(_) => warnings.push(one_line(&format!(
                    "ASKTTY_TIMEOUT_MS: found `{text}`, wanted milliseconds"
                ))),
            }
        }
        settings.language = overrides.language.clone().or(settings.language);
        settings.theme = overrides.theme.clone().unwrap_or(settings.theme);
        settings.ascii |= overrides.ascii;
        settings.lean |= overrides.lean;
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
        let (settings, locale) = (Settings::default(), Locale::built_in(language));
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

    /// The deadline for a form that asks for `form_ms`, if there is one.
    pub fn timeout(&self, form_ms: Option<u64>) -> Option<std::time::Duration> {
        // Clocks can't add arbitrarily much, and a century is as good as never.
        const CENTURY_MS: u64 = 100 * 365 * 86_400_000;
        let milliseconds = self
            .overrides
            .timeout_ms
            .or(form_ms)
            .unwrap_or(self.settings.timeout_ms);
        (1..CENTURY_MS)
            .contains(&milliseconds)
            .then(|| std::time::Duration::from_millis(milliseconds))
    }

    /// Moves a toggle on, in the file first. If that fails, nothing changes.
    pub fn change(&mut self, toggle: Toggle) -> Result<(), String> {
        let path = self
            .file
            .as_ref()
            .ok_or("neither XDG_CONFIG_HOME nor HOME is set")?;
        let change = toggle.next(&self.settings);
        file::update(path, |saved| match &change {
            Some(change) => saved.extend(change.clone()),
            None => saved.retain(|key, _| !settings::is_reset(key)),
        })
        .map_err(|problem| format!("{}: {problem}", path.display()))?;
        match change {
            Some(change) => drop(self.settings.apply(&change, false)),
            None => self.settings = Self::load(self.overrides.clone()).settings,
        }
        self.locale = Locale::load(self.settings.language.as_deref(), &mut Vec::new());
        self.palette = theme::load(&self.settings.theme, &mut Vec::new());
        Ok(())
    }
}
