//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{EnumValueParser, TypedValueParser};

use super::left_out;
use crate::config::Overrides;
use crate::dialect::Dialect;
use crate::route::{AskOptions, Popup, Route};
use crate::store::StoreOptions;

#[derive(Debug, Args)]
pub struct DialectFlags {
    /// The tool whose result and schema to use; any tool's form is read regardless
    #[arg(long, value_name = "NAME", value_parser = EnumValueParser::new().try_map(built_in))]
    pub dialect: Option<Dialect>,
    /// Enforce that tool's limits, which are otherwise only advice
    #[arg(long, requires = "dialect")]
    pub strict: bool,
}

fn built_in(dialect: Dialect) -> Result<Dialect, String> {
    if cfg!(feature = "dialects") || dialect == Dialect::Native {
        Ok(dialect)
    } else {
        Err(left_out::words("dialects"))
    }
}

#[derive(Debug, Args)]
pub struct AskArgs {
    /// Where to ask
    #[arg(long, value_enum, default_value = "tty")]
    pub via: Route,
    #[command(flatten)]
    pub flags: AskFlags,
}

#[derive(Debug, Args)]
pub struct AskFlags {
    /// Give up after this long; 0 for never
    #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
    pub timeout: Option<u64>,
    /// Text or Markdown to page through while the dialog is collapsed
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    /// Leave nothing of the form in the store
    #[arg(long)]
    pub no_store: bool,
    #[command(flatten)]
    pub display_flags: DisplayFlags,
}

#[derive(Debug, Default, Args)]
pub struct DisplayFlags {
    /// Use this terminal, such as a serial port; TERM says what kind it is
    #[arg(long, value_name = "DEVICE", global = true)]
    pub tty: Option<PathBuf>,
    /// The dialog's language, such as de or pt-BR
    #[arg(long, value_name = "TAG", global = true)]
    pub lang: Option<String>,
    /// default, dark, light, high-contrast, monochrome, or a file
    #[arg(long, value_name = "NAME|FILE", global = true)]
    pub theme: Option<String>,
    /// Draw borders and marks in ASCII
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Send as few bytes as possible, for slow links
    #[arg(long, global = true)]
    pub lean: bool,
    /// Use this settings file in place of the user's
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
}

pub fn milliseconds(seconds: &str) -> Result<u64, String> {
    match seconds.parse::<f64>() {
        Ok(seconds) if seconds.is_finite() && seconds >= 0.0 => {
            Ok((seconds * 1000.0).ceil() as u64)
        }
        _ => Err("wanted seconds, as a number from 0 up".to_owned()),
    }
}

/// A file that isn't there keeps the name it was given.
fn canonical(path: &Path) -> PathBuf {
    std::fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

impl DisplayFlags {
    /// The same flags for a popup, which starts in another folder.
    pub fn popup(&self) -> Popup {
        let mut flags = Vec::new();
        if let Some(language) = &self.lang {
            flags.push(format!("--lang={language}"));
        }
        if let Some(theme) = &self.theme {
            let is_a_file = theme.contains(['/', '.']);
            if is_a_file {
                flags.push(format!("--theme={}", canonical(theme.as_ref()).display()));
            } else {
                flags.push(format!("--theme={theme}"));
            }
        }
        if let Some(file) = &self.config {
            flags.push(format!("--config={}", canonical(file).display()));
        }
        if self.ascii {
            flags.push("--ascii".to_owned());
        }
        if self.lean {
            flags.push("--lean".to_owned());
        }
        Popup { flags }
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            file: self.config.clone(),
            language: self.lang.clone(),
            theme: self.theme.clone(),
            ascii: self.ascii,
            lean: self.lean,
            tty: self.tty.clone(),
            ..Overrides::default()
        }
    }
}

impl AskFlags {
    pub fn options(&self) -> AskOptions {
        let transcript = self
            .transcript
            .as_ref()
            .map(|path| std::path::absolute(path).unwrap_or(path.clone()));
        AskOptions {
            overrides: Overrides {
                timeout_ms: self.timeout,
                ..self.display_flags.overrides()
            },
            store_options: StoreOptions {
                is_kept: !self.no_store,
                transcript,
                ..StoreOptions::default()
            },
            popup: self.display_flags.popup(),
        }
    }
}
