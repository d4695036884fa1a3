//! Reading a file that may be damaged, or from a newer asktty.

use std::fmt::Display;
use std::io;

use serde::Deserialize;

/// The version of every stored file, and of what is said on a socket.
pub const VERSION: u32 = 1;

pub fn check_version(version: u32) -> io::Result<()> {
    if version > VERSION {
        return Err(io::Error::new(
            io::ErrorKind::Unsupported,
            format!("it is from a newer asktty (format version {version}), and is left alone"),
        ));
    }
    Ok(())
}

pub fn damaged(file: &str, why: impl Display) -> io::Error {
    io::Error::new(
        io::ErrorKind::InvalidData,
        format!("its {file} is damaged ({why})"),
    )
}

/// A file from a newer asktty is `Unsupported`, whatever else it holds. A damaged one is `InvalidData`.
pub fn parse<'a, T: Deserialize<'a>>(file: &str, bytes: &'a [u8]) -> io::Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let versioned: Versioned =
        serde_json::from_slice(bytes).map_err(|error| damaged(file, error))?;
    check_version(versioned.version)?;
    serde_json::from_slice(bytes).map_err(|error| damaged(file, error))
}
