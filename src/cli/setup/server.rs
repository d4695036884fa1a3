//! `install --ssh`: say how it went.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::NonEmptyStringValueParser;

use crate::cli::args::flags::DisplayFlags;
use crate::cli::output::{INVALID, complain, print};
use crate::config::Config;
use crate::install::install_by_ssh;

#[derive(Debug, Args)]
#[group(conflicts_with_all = ["host", "dry_run", "no_plans"], requires = "ssh")]
pub struct ServerArgs {
    /// In place of an agent: another machine, as ssh knows it, to copy a full static build to
    #[arg(long, value_name = "HOST", value_parser = NonEmptyStringValueParser::new())]
    pub ssh: Option<String>,
    /// Copy the build in this release archive, in place of this program
    #[arg(long, value_name = "ARCHIVE")]
    pub from: Option<PathBuf>,
}

pub fn install(host: &str, archive: Option<&Path>) -> u8 {
    let locale = Config::load(DisplayFlags::default().overrides()).locale;
    match install_by_ssh(host, archive) {
        Ok(version) => {
            let words = locale.fill("install.done", &[("version", &version), ("host", &host)]);
            print(0, |out| writeln!(out, "{words}"))
        }
        Err(refusal) => {
            let file = match archive {
                Some(archive) => archive.to_string_lossy(),
                None => locale.text("install.this_program").into(),
            };
            complain(refusal.words(host, &file, &locale));
            INVALID
        }
    }
}
