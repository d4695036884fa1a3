//! Private folders, files that are whole or absent, and sockets at paths of any length.

use std::fs::{self, DirBuilder, File};
use std::io::{self, BufWriter};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::VERSION;

/// The shortest limit on a socket's path among the systems that we run on.
const LONGEST_SOCKET_PATH: usize = 100;

pub fn now() -> String {
    humantime::format_rfc3339_micros(SystemTime::now()).to_string()
}

pub fn private_folder(path: PathBuf) -> io::Result<PathBuf> {
    DirBuilder::new()
        .recursive(true)
        .mode(0o700)
        .create(&path)?;
    let metadata = fs::metadata(&path)?;
    if metadata.uid() != rustix::process::geteuid().as_raw() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it belongs to another user",
        ));
    }
    if metadata.mode() & 0o077 != 0 {
        fs::set_permissions(&path, PermissionsExt::from_mode(metadata.mode() & 0o700))?;
    }
    Ok(path)
}

pub fn create(path: &Path) -> io::Result<File> {
    File::options()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(0o600)
        .open(path)
}

pub fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

/// Once this returns, the file survives a power cut. Until then, the file that it replaces does.
pub fn write_durably(path: &Path, value: &impl Serialize) -> io::Result<()> {
    let temporary = path.with_extension("tmp");
    let written = create(&temporary).and_then(|file| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        crate::dialect::write_line(&mut out, value)?;
        out.into_inner()?.sync_all()?;
        fs::rename(&temporary, path)
    });
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))?;
    path.parent().map_or(Ok(()), sync_folder)
}

/// A file from a newer asktty is `Unsupported`, whatever else it holds.
pub fn read<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = fs::read(path)?;
    match serde_json::from_slice::<Versioned>(&bytes)?.version {
        ..=VERSION => Ok(serde_json::from_slice(&bytes)?),
        newer => Err(from_the_future(newer)),
    }
}

pub fn from_the_future(version: u32) -> io::Error {
    io::Error::new(
        io::ErrorKind::Unsupported,
        format!("it is from a newer asktty (format version {version}), and is left alone"),
    )
}

/// Binds or connects a socket. One whose path is too long is reached through a short-lived link in /tmp.
pub fn at_socket<T>(path: &Path, act: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
    let Some((folder, name)) = path
        .parent()
        .zip(path.file_name())
        .filter(|_| path.as_os_str().len() > LONGEST_SOCKET_PATH)
    else {
        return act(path);
    };
    let link = PathBuf::from(format!("/tmp/asktty-{}", crate::form::new_id()));
    std::os::unix::fs::symlink(folder, &link)?;
    let done = act(&link.join(name));
    drop(fs::remove_file(link));
    done
}
