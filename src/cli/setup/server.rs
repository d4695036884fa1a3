//! `install --ssh`: say how it went.

use std::path::Path;

use crate::cli::args::flags::DisplayFlags;
use crate::cli::output::{INVALID, complain, print};
use crate::config::Config;
use crate::install::install_by_ssh;

pub fn run(host: &str, archive: Option<&Path>) -> u8 {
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
