//! What a bad command line prints.

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::ContextValue;

use super::left_out::name_feature;
use crate::answers::Response;
use crate::cli::asking::shell;
use crate::cli::output;
use crate::dialect::native;
use crate::form::{Form, Issue};
use crate::route::escape_controls;
use crate::text::{clean, one_line};

/// A caller that waits for a result gets one for bad usage too.
pub fn refuse(mut error: clap::Error) -> u8 {
    name_feature(&mut error);
    escape_quoted_arguments(&mut error);
    let text = clean(&error.to_string()).into_owned();
    // The exit status tells of the error even if stderr has gone.
    let _ = io::stderr().write_all(text.as_bytes());

    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    // To an agent, status 2 from a hook means that the call is refused.
    let is_hook_of = |host: &str| words.starts_with(&["hook".into(), host.into()]);
    if is_hook_of("claude") || is_hook_of("gemini") {
        return 0;
    }
    if prints_assignments(&words) {
        return shell::print_failure(output::INVALID);
    }
    if !prints_json(&words) {
        return output::INVALID;
    }
    let first_paragraph = text.split("\n\n").next().unwrap_or("");
    let message = one_line(first_paragraph.trim_start_matches("error: "));
    let response = Response::invalid(vec![Issue::new("", "usage", message)]);
    output::print_json(
        output::INVALID,
        &native::result_shape(&Form::default(), &response),
    )
}

fn prints_assignments(words: &[OsString]) -> bool {
    words.iter().any(|word| word == "--output=sh")
        || words.windows(2).any(|pair| pair == ["--output", "sh"])
}

fn prints_json(words: &[OsString]) -> bool {
    match words.first().and_then(|word| word.to_str()) {
        Some("ask" | "check" | "demo" | "resume" | "replay" | "wait") => true,
        Some("choose" | "review") => words.iter().any(|word| word == "--json"),
        _ => false,
    }
}

/// The finished text has line breaks of its own, so those of an argument are escaped before it is put together.
fn escape_quoted_arguments(error: &mut clap::Error) {
    let mut escaped = Vec::new();
    for (kind, value) in error.context() {
        let value = match value {
            ContextValue::String(argument) => ContextValue::String(escape_controls(argument)),
            ContextValue::StyledStrs(tips) => {
                let tips = tips
                    .iter()
                    .map(|tip| escape_controls(&tip.to_string()).into());
                ContextValue::StyledStrs(tips.collect())
            }
            _ => continue,
        };
        escaped.push((kind, value));
    }
    for (kind, value) in escaped {
        error.insert(kind, value);
    }
}
