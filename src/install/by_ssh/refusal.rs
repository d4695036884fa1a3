//! Why a build was not installed, in words that say what to do about it.

use std::fmt::Display;
use std::io;
use std::process::Output;

use crate::config::Locale;
use crate::remote::last_words;

#[derive(Debug)]
pub enum Refusal {
    NotInArchive,
    NotStatic,
    NotFull,
    OtherSystem {
        /// As `uname -sm` prints it over there.
        system: String,
        built_for: &'static str,
    },
    Failed(String),
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Refusal {
    pub(super) fn about(subject: impl Display, error: &io::Error) -> Self {
        Self::Failed(format!("{subject}: {error}"))
    }

    /// For a command that has failed, by the last of its stderr.
    pub(super) fn of_exit(output: &Output) -> Self {
        Self::Failed(
            last_words(&String::from_utf8_lossy(&output.stderr))
                .unwrap_or_else(|| output.status.to_string()),
        )
    }

    /// `file` is where the build comes from.
    pub fn words(&self, host: &str, file: &str, locale: &Locale) -> String {
        match self {
            Self::NotInArchive => locale.fill("install.not_in_archive", &[("file", &file)]),
            Self::NotStatic => locale.fill("install.not_static", &[("file", &file)]),
            Self::NotFull => locale.fill("install.not_full", &[("file", &file)]),
            Self::OtherSystem { system, built_for } => locale.fill(
                "install.other_system",
                &[
                    ("host", &host),
                    ("system", system),
                    ("file", &file),
                    ("processor", built_for),
                ],
            ),
            Self::Failed(detail) => {
                locale.fill("install.failed", &[("host", &host), ("detail", detail)])
            }
        }
    }
}
