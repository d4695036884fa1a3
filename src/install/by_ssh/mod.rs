//! `install --ssh`: copies a full static build to another machine.

mod build;
mod copy;
mod refusal;

use std::path::Path;

use build::StaticBuild;
use refusal::Refusal;

/// Copies the binary in `archive`, or else this program. Returns its name and version, as it gives them over there.
pub fn install_by_ssh(host: &str, archive: Option<&Path>) -> Result<String, Refusal> {
    let build = match archive {
        Some(archive) => StaticBuild::from_archive(archive)?,
        None => StaticBuild::this_program()?,
    };
    copy::copy(build, host)
}
