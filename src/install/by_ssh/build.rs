//! The binary that is to be copied.

use std::fs::File;
use std::io::Seek;
use std::path::Path;
use std::process::{Command, Stdio};

use elf::ElfStream;
use elf::abi::{EM_AARCH64, EM_X86_64, PT_INTERP};
use elf::endian::AnyEndian;

use super::refusal::Refusal;

pub struct StaticBuild {
    /// It is at its start.
    pub file: File,
    /// As `uname -m` prints it.
    pub processor: &'static str,
}

impl StaticBuild {
    pub fn this_program() -> Result<Self, Refusal> {
        Self::of(File::open(std::env::current_exe()?)?)
    }

    pub fn from_archive(archive: &Path) -> Result<Self, Refusal> {
        let listing = tar(archive, &["-t"], Stdio::piped())?;
        let member = listing
            .lines()
            .find(|member| member.rsplit('/').next() == Some("asktty"))
            .ok_or(Refusal::NotInArchive)?;
        let file = tempfile::tempfile()?;
        tar(archive, &["-xO", "--", member], file.try_clone()?.into())?;
        Self::of(file)
    }

    fn of(mut file: File) -> Result<Self, Refusal> {
        let processor = static_processor(&file).ok_or(Refusal::NotStatic)?;
        file.rewind()?;
        Ok(Self { file, processor })
    }
}

/// `None` unless the file is a static binary for a processor that releases are built for.
fn static_processor(file: &File) -> Option<&'static str> {
    let binary = ElfStream::<AnyEndian, _>::open_stream(file).ok()?;
    let mut segments = binary.segments().iter();
    if segments.any(|segment| segment.p_type == PT_INTERP) {
        return None;
    }
    match binary.ehdr.e_machine {
        EM_X86_64 => Some("x86_64"),
        EM_AARCH64 => Some("aarch64"),
        _ => None,
    }
}

/// The archive goes to stdin, since GNU tar takes a name with a colon for a file on another machine.
fn tar(archive: &Path, args: &[&str], stdout: Stdio) -> Result<String, Refusal> {
    let stdin = File::open(archive).map_err(|error| Refusal::about(archive.display(), &error))?;
    let output = Command::new("tar")
        .args(["-z", "-f", "-"])
        .args(args)
        .stdin(stdin)
        .stdout(stdout)
        .output()
        .map_err(|error| Refusal::about("tar", &error))?;
    if !output.status.success() {
        return Err(Refusal::NotInArchive);
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
