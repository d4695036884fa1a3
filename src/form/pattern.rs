//! The rule `pattern`: a regular expression that text must match somewhere, as in JSON Schema.

use regex_lite::{Regex, RegexBuilder};
use serde::{Serialize, Serializer};

/// A check takes time in proportion to the text and to this.
const MOST_COMPILED_BYTES: usize = 256 << 10;

#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    compiled: Result<Regex, regex_lite::Error>,
}

impl Pattern {
    pub fn new(source: String) -> Self {
        let compiled = RegexBuilder::new(&source)
            .size_limit(MOST_COMPILED_BYTES)
            .build();
        Self { source, compiled }
    }

    pub fn as_str(&self) -> &str {
        &self.source
    }

    /// Why it can't be checked, in which case it is only a hint.
    pub fn problem(&self) -> Option<&regex_lite::Error> {
        self.compiled.as_ref().err()
    }

    pub fn accepts(&self, text: &str) -> bool {
        match &self.compiled {
            Ok(regex) => regex.is_match(text),
            Err(_) => true,
        }
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Serialize for Pattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.source)
    }
}
