//! Reading one value of a settings file, and the words for what is wrong with it.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::file::whole_number;
use crate::text::{nearest, one_line};

/// The value as a `T`, or why it is none.
pub(super) fn parse_value<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(normalized(value)).map_err(|error| without_rust_types(error.to_string()))
}

/// Serde takes `50.0` for a fraction, and JSON doesn't.
pub(super) fn normalized(value: &Value) -> Value {
    match whole_number(value) {
        Some(number) => number.into(),
        None => value.clone(),
    }
}

fn without_rust_types(message: String) -> String {
    for name in ["usize", "u16", "u64"] {
        if let Some(start) = message.strip_suffix(name) {
            return format!("{start}a whole number from 0 up");
        }
    }
    message
}

/// Says that `name` is no known `what`, and which known one may have been meant.
pub(super) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    match nearest(name, known.into_iter()) {
        Some(near) => format!("unknown {what} `{name}`; the nearest known one is `{near}`"),
        None => format!("unknown {what} `{name}`"),
    }
}

/// Adds a warning for each problem, with the name of the file or the like that has it.
pub(super) fn warn(warnings: &mut Vec<String>, source: impl Display, problems: &[String]) {
    for problem in problems {
        warnings.push(one_line(&format!("{source}: {problem}")));
    }
}
