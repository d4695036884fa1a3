//! What a build says of a feature that it was made without.

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::cli::output;
use crate::route::complain;

/// The commands that a build may not know, or only in part, by the feature that adds them.
const COMMANDS: [(&str, &[&str]); 3] = [
    ("hosts", &["embed", "hook", "install", "uninstall"]),
    ("manual", &["completions", "licences", "licenses", "man"]),
    ("mcp", &["mcp"]),
];

pub fn words(feature: &str) -> String {
    format!("this needs a build with the `{feature}` feature")
}

pub fn refuse(feature: &str) -> u8 {
    complain(words(feature));
    output::INVALID
}

/// If the error is about a command that was left out, its tip names the feature in place of similar commands.
pub fn name_feature(error: &mut clap::Error) {
    let first_word = std::env::args_os().nth(1).unwrap_or_default();
    let adding = COMMANDS
        .iter()
        .find(|(_, names)| names.iter().any(|name| first_word == *name));
    if error.kind() == ErrorKind::InvalidSubcommand
        && let Some((feature, _)) = adding
    {
        let tips = ContextValue::StyledStrs(vec![words(feature).into()]);
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, tips);
    }
}
