//! A form that is asked on a thread of its own, for a server that has other work meanwhile.

use std::sync::{Arc, Mutex, mpsc};

use super::{AskOptions, Route, ask_here, elsewhere, warn};
use crate::driver::{Message, Sender};
use crate::form::{Form, Response};
use crate::store::lock;

/// It holds a descriptor, so drop it once the form has ended.
#[derive(Debug)]
pub struct BackgroundForm {
    pub id: String,
    sender: Sender,
}

impl BackgroundForm {
    /// Of racing ends, the first wins.
    pub fn propose(&self, response: Response) {
        self.sender.send(Message::Ended(response.into()));
    }
}

/// Returns once the form is on the channel. With no route, showing it is up to the caller.
pub fn ask_in_background(
    form: Arc<Form>,
    route: Option<Route>,
    options: AskOptions,
    on_end: impl FnOnce(Response) + Send + 'static,
) -> Result<BackgroundForm, Box<Response>> {
    static TERMINAL: Mutex<()> = Mutex::new(());
    let (listed, listing) = mpsc::channel();
    let run = move || {
        let opened = options
            .prepare(form)
            .map_err(|error| Box::new(Response::unavailable(error.to_string())))
            .and_then(|mut ask| {
                warn(&ask.config.warnings);
                let open = elsewhere::open(
                    &mut ask,
                    route == Some(Route::Inbox),
                    options.store_options.clone(),
                )?;
                Ok((ask, open))
            });
        let (ask, open) = match opened {
            Ok(opened) => opened,
            Err(response) => return drop(listed.send(Err(response))),
        };
        drop(listed.send(Ok(BackgroundForm {
            id: open.ticket.id().to_owned(),
            sender: ask.mailbox.sender(),
        })));
        let (asked, warning) = if matches!(route, Some(Route::Tty | Route::Plain)) {
            let _turn = lock(&TERMINAL);
            (ask_here(ask, route == Some(Route::Plain)), open.close())
        } else {
            open.wait(
                ask,
                Some(options.popup).filter(|_| route == Some(Route::Tmux)),
                None,
            )
        };
        warn(warning.as_slice());
        on_end(asked.response);
    };
    std::thread::Builder::new()
        .spawn(run)
        .map_err(|error| Response::unavailable(error.to_string()))?;
    listing.recv().map_err(|_| Response::aborted(None))?
}
