//! Reading and updating the versioned JSON files that hold settings.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde_json::{Map, Value};

const VERSION: u64 = 1;

/// A missing file is an empty one.
pub fn read_object(path: &Path) -> Result<Map<String, Value>, String> {
    match fs::read(path) {
        Ok(bytes) => parse_object(&bytes),
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
            ) =>
        {
            Ok(Map::new())
        }
        Err(error) => Err(format!("cannot be read: {error}")),
    }
}

pub fn parse_object(bytes: &[u8]) -> Result<Map<String, Value>, String> {
    let map = crate::dialect::read_object(bytes)?;
    match map.get("version") {
        Some(version) if version.as_u64().is_none_or(|version| version > VERSION) => Err(format!(
            "has version {version}, and this asktty reads version {VERSION}; it is left alone"
        )),
        _ => Ok(map),
    }
}

/// Changes a file and keeps its other keys. One that is broken, newer, commented or read-only is left as it is.
pub fn update(path: &Path, change: impl FnOnce(&mut Map<String, Value>)) -> Result<(), String> {
    let mut map = Map::from_iter([("version".to_owned(), VERSION.into())]);
    map.extend(read_object(path)?);
    if fs::read(path).is_ok_and(|bytes| crate::dialect::has_comments(&bytes)) {
        return Err("saving would lose its comments; edit it by hand".to_owned());
    }
    change(&mut map);
    write_atomically(path, format!("{:#}\n", Value::Object(map)).as_bytes())
        .map_err(|error| error.to_string())
}

/// Replaces a file in one step, through a symbolic link, and with the permissions that it had.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path)
        .map(|metadata| metadata.permissions())
        .ok();
    if permissions
        .as_ref()
        .is_some_and(|permissions| permissions.mode() & 0o200 == 0)
    {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let temporary = path.with_extension(format!("{}.tmp", std::process::id()));
    let written = File::create(&temporary).and_then(|mut file| {
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&temporary, &path)
    });
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))
}
