//! The ways to reach a person, and the choice among them.

mod plain;

use crate::driver::{Ask, Asked};
use crate::form::{Response, Via};
use crate::screen::{Capabilities, Tier};
use crate::terminal::Terminal;

/// Asks on the controlling terminal: in line mode if `plain`, or if the terminal can do no more.
pub fn ask_here(ask: Ask, plain: bool) -> Asked {
    let capabilities = Capabilities::from_environment();
    let is_plain = plain || capabilities.tier == Tier::Dumb;
    // Holding on to a form that is still growing would make it copy its options.
    let form = if ask.streaming { std::sync::Arc::default() } else { ask.form.clone() };
    let asked = if is_plain {
        plain::ask(ask)
    } else {
        Terminal::open(&ask.config, capabilities).map(|terminal| terminal.ask(ask))
    };
    match asked {
        Ok(mut asked) => {
            asked.response.id.get_or_insert_with(crate::form::new_id);
            asked.response.via.get_or_insert(if is_plain { Via::Plain } else { Via::Tty });
            asked
        }
        Err(error) => Asked { form, response: Response::unavailable(format!("no terminal could be opened: {error}")) },
    }
}
