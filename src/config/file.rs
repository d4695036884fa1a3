//! Reading and updating the versioned JSON files that hold settings.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde_json::{Map, Value};

use super::atomic::write_atomically;

const VERSION: u64 = 1;

pub type Object = Map<String, Value>;

/// The name of a source of settings, and its keys or why they can't be used.
pub type Layer = (String, Result<Object, String>);

/// JSON has one kind of number, so `1.0` is as whole as `1`.
pub fn whole_number(value: &Value) -> Option<u64> {
    if let Some(number) = value.as_u64() {
        return Some(number);
    }
    let number = value.as_f64()?;
    let is_whole = number.fract() == 0.0 && (0.0..u64::MAX as f64).contains(&number);
    is_whole.then_some(number as u64)
}

/// A missing file is an empty one.
pub fn read_object(path: &Path) -> Result<Object, String> {
    parse_object(&read_bytes(path)?)
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    fs::read(path).or_else(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => Ok(b"{}".to_vec()),
        _ => Err(format!("cannot be read: {error}")),
    })
}

fn parse_object(bytes: &[u8]) -> Result<Object, String> {
    let object = crate::dialect::read_object(bytes)?;
    if let Some(version) = object.get("version")
        && whole_number(version).is_none_or(|version| version > VERSION)
    {
        return Err(format!(
            "has version {version}, and this asktty reads version {VERSION}; it is left alone"
        ));
    }
    Ok(object)
}

/// Changes a file and keeps its other keys. One that is broken, newer, commented or read-only is left as it is.
pub fn update(path: &Path, change: impl FnOnce(&mut Object)) -> Result<(), String> {
    let bytes = read_bytes(path)?;
    let mut object = Object::new();
    object.insert("version".to_owned(), VERSION.into());
    object.extend(parse_object(&bytes)?);
    if crate::dialect::has_comments(&bytes) {
        return Err("saving would lose its comments; edit it by hand".to_owned());
    }
    change(&mut object);
    let text = format!("{:#}\n", Value::Object(object));
    write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())
}
