//! The name of a question's tab.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Header {
    Given(String),
    /// The form gave none, so it is `Q1`, `Q2` and so on.
    Numbered(String),
}

impl Default for Header {
    fn default() -> Self {
        Self::Given(String::new())
    }
}

impl Header {
    /// Questions count from 1.
    pub fn numbered(number: usize) -> Self {
        Self::Numbered(format!("Q{number}"))
    }

    /// A form that we printed or stored has its numbered headers written out, and they are still no names.
    pub fn as_written(text: String, number: usize) -> Self {
        let numbered = Self::numbered(number);
        if text == numbered.as_str() {
            numbered
        } else {
            Self::Given(text)
        }
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Given(text) | Self::Numbered(text) => text,
        }
    }

    pub fn given(&self) -> Option<&str> {
        match self {
            Self::Given(text) => Some(text),
            Self::Numbered(_) => None,
        }
    }
}

impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}
