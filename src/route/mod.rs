//! The choice among the ways to reach a person.

mod background;
mod elsewhere;
pub mod inbox;
mod options;
mod popup;

use std::io::Write;
use std::sync::Arc;

pub use background::{BackgroundForm, ask_in_background};
pub use options::AskOptions;
pub use popup::{Popup, shell_word};

use crate::driver::{Ask, Completed};
use crate::form::{Response, Via};
use crate::screen::{Capabilities, Tier};
use crate::store::{FormServer, Keeper, Store, StoreOptions};
use crate::terminal::{Signals, Terminal, Tty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Route {
    /// A dialog on the controlling terminal
    Tty,
    /// Numbered prompts, without escape sequences
    Plain,
    /// A popup over this tmux pane
    Tmux,
    /// Wait for `asktty inbox`, or for `asktty answer`
    Inbox,
    /// The first there is of the terminal, a running inbox, and tmux
    Auto,
}

impl Route {
    /// Where to ask without using this process's terminal, if anywhere.
    pub fn away_from_here() -> Option<Self> {
        let has_inbox = Store::locate().is_ok_and(|store| store.has_inbox());
        has_inbox
            .then_some(Self::Inbox)
            .or_else(|| popup::is_in_tmux().then_some(Self::Tmux))
    }

    /// What `Auto` comes to now, or why this route leads nowhere.
    pub fn resolved(self) -> Result<Self, &'static str> {
        match self {
            Self::Auto if Tty::is_there() => Ok(Self::Tty),
            Self::Auto => Self::away_from_here()
                .ok_or("there is no terminal, no `asktty inbox` is running, and this is not tmux"),
            Self::Tty | Self::Plain if !Tty::is_there() => {
                Err("there is no terminal; try --via auto")
            }
            Self::Tmux if !popup::is_in_tmux() => Err("this is not tmux: TMUX is not set"),
            route => Ok(route),
        }
    }
}

/// Unlike `eprintln`, this doesn't panic when stderr has gone with the terminal.
pub fn complain(message: impl std::fmt::Display) {
    drop(writeln!(
        std::io::stderr(),
        "asktty: {}",
        crate::text::clean(&message.to_string())
    ));
}

pub fn warn(warnings: &[impl std::fmt::Display]) {
    warnings
        .iter()
        .for_each(|warning| complain(format_args!("warning: {warning}")));
}

/// Asks on the controlling terminal: in line mode if `plain`, or if the terminal can do no more.
pub fn ask_here(mut ask: Ask, plain: bool) -> Completed {
    let capabilities = Capabilities::from_environment();
    let is_plain = plain || capabilities.tier == Tier::Dumb;
    if is_plain && ask.via == Via::Tty {
        ask.via = Via::Plain;
    }
    // Holding on to a form that is still growing would make it copy its options.
    let (form, keeper) = (
        if ask.streaming {
            Arc::default()
        } else {
            ask.form.clone()
        },
        ask.keeper.clone(),
    );
    let asked = if is_plain {
        crate::frontend::line::ask(ask)
    } else {
        Terminal::open(&ask.config, capabilities).map(|terminal| terminal.ask(ask))
    };
    asked.unwrap_or_else(|error| {
        let response = Response::unavailable(format!("no terminal could be opened: {error}"));
        Completed {
            form,
            response: keeper.map_or(response.clone(), |keeper| keeper.settle(response)),
        }
    })
}

/// Puts a form on the channel and in the journal, and takes up its drafts if it was asked before.
pub fn file(
    ask: &mut Ask,
    store: Store,
    store_options: StoreOptions,
) -> std::io::Result<FormServer> {
    let store_options = StoreOptions {
        keep_days: ask.config.settings.keep_days,
        ..store_options
    };
    let ticket = FormServer::open(
        store,
        ask.form.clone(),
        ask.features,
        store_options,
        ask.mailbox.sender().into_news(),
    )?;
    ticket.set_deadline(ask.deadline(std::time::Instant::now()));
    match &ask.drafts {
        Some((drafts, _)) => ticket.save(drafts.clone()),
        None => ask.drafts = ticket.drafts().map(|drafts| (drafts, "notice.restored")),
    }
    ask.keeper = Some(Arc::new(ticket.clone()));
    Ok(ticket)
}

/// Asks by a route. Without store options, a form that is asked here stays off the channel. Returns any warning too.
pub fn deliver(
    mut ask: Ask,
    route: Route,
    store_options: Option<StoreOptions>,
    popup: Popup,
) -> (Completed, Option<String>) {
    let unasked = |ask: &Ask, response: Response| {
        (
            Completed {
                form: ask.form.clone(),
                response,
            },
            None,
        )
    };
    let route = match route.resolved() {
        Ok(route) => route,
        Err(reason) => return unasked(&ask, Response::unavailable(reason)),
    };
    if matches!(route, Route::Tmux | Route::Inbox) {
        let opened = elsewhere::await_options(&mut ask).and_then(|()| {
            let signals =
                Signals::new().map_err(|error| Response::unavailable(error.to_string()))?;
            Ok((
                elsewhere::open(
                    &mut ask,
                    route == Route::Inbox,
                    store_options.unwrap_or_default(),
                )?,
                signals,
            ))
        });
        return match opened {
            Ok((open, signals)) => open.wait(
                ask,
                Some(popup).filter(|_| route == Route::Tmux),
                Some(signals),
            ),
            Err(response) => unasked(&ask, *response),
        };
    }
    let ticket = store_options.map(|store_options| {
        Store::locate().and_then(|store| file(&mut ask, store, store_options))
    });
    if let Some(Err(error)) = ticket.as_ref().filter(|ticket| {
        ticket
            .as_ref()
            .is_err_and(|error| error.kind() == std::io::ErrorKind::AlreadyExists)
    }) {
        return unasked(
            &ask,
            Response::unavailable(format!("the form can't be resumed: {error}")),
        );
    }
    let asked = ask_here(ask, route == Route::Plain);
    (
        asked,
        ticket.and_then(|ticket| {
            ticket.map_or_else(
                |error| Some(format!("nothing is stored: {error}")),
                |ticket| ticket.trouble().cloned(),
            )
        }),
    )
}
