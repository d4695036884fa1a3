//! `hook`. Whatever goes wrong, it prints nothing and exits 0, so that the agent asks by itself.

use std::io::{self, IsTerminal, Read};

use serde_json::Value;

use super::output::{complain, print_json};
use crate::cli::args::flags::AskFlags;
use crate::form::limits;
use crate::route::Route;
use crate::server::hook::{self, HookCall, HookHost};

pub fn run(host: HookHost, route: Route, flags: &AskFlags) -> u8 {
    if io::stdin().is_terminal() {
        let agent = host.title();
        let name = format!("{host:?}").to_lowercase();
        complain(format!(
            "this reads a hook event from {agent}; `asktty install {name}` sets that up"
        ));
        return 0;
    }
    std::panic::set_hook(Box::new(|_| std::process::exit(0)));
    let Some(event) = read_event() else {
        return 0;
    };
    let call = HookCall {
        host,
        event,
        route,
        options: flags.options(),
    };
    if let Some(output) = hook::serve(&call) {
        print_json(0, &output);
    }
    0
}

fn read_event() -> Option<Value> {
    let mut bytes = Vec::new();
    let mut stdin = io::stdin().take(limits::INPUT_BYTES + 1);
    stdin.read_to_end(&mut bytes).ok()?;
    crate::dialect::read_object(&bytes).ok().map(Value::Object)
}
