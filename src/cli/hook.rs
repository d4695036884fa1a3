//! `hook claude`. Whatever goes wrong, it prints nothing and exits 0, so that Claude Code asks by itself.

use std::io::{self, IsTerminal, Read};

use super::args::AskFlags;
use super::output::{complain, print_json};
use crate::form::limits;
use crate::route::Route;
use crate::server::hook;

pub fn claude(route: Route, flags: &AskFlags) -> u8 {
    if io::stdin().is_terminal() {
        complain(
            "this reads a PreToolUse event from Claude Code; `asktty install claude` sets that up",
        );
        return 0;
    }
    std::panic::set_hook(Box::new(|_| std::process::exit(0)));
    let mut bytes = Vec::new();
    let read = io::stdin()
        .take(limits::INPUT_BYTES + 1)
        .read_to_end(&mut bytes);
    let event = read
        .ok()
        .and_then(|_| crate::dialect::read_object(&bytes).ok());
    if let Some(output) = event.and_then(|event| hook::claude(&event, route, flags.options())) {
        print_json(0, &output);
    }
    0
}
