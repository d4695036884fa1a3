//! A problem in a form, a reply or a settings file.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One problem, written so that a model can mend it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Issue {
    /// Where it is, such as `questions[0].options[2]`. Empty for the input as a whole.
    pub path: String,
    /// A stable name for the kind of problem.
    pub code: String,
    /// What was found and what is wanted.
    pub message: String,
}

impl Issue {
    pub(crate) fn new(path: impl Into<String>, code: &str, message: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            code: code.to_owned(),
            message: message.into(),
        }
    }
}

impl fmt::Display for Issue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Paths hold keys from the input, and this text is bound for a terminal.
        let path = crate::text::one_line(&self.path);
        let message = crate::text::one_line(&self.message);
        if path.is_empty() {
            out.write_str(&message)
        } else {
            write!(out, "{path}: {message}")
        }
    }
}

/// Untrusted text, short and escaped, for a message.
pub fn quote(text: &str) -> String {
    let head: String = text.chars().take(60).collect();
    let ellipsis = if head.len() < text.len() { "..." } else { "" };
    format!("{head:?}{ellipsis}")
}
