//! What goes into asking a form, and what comes out.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Mailbox, Message, Transcript};
use crate::config::Config;
use crate::dialog::{Deadline, Drafts, Features};
use crate::form::{Form, Response, Via};
use crate::input::{Gate, Typist};
use crate::store::Keeper;

/// A form with everything that it is asked with.
#[derive(Debug)]
pub struct Ask {
    pub form: Arc<Form>,
    pub config: Config,
    pub features: Features,
    pub transcript: Option<Transcript>,
    /// What to start from, and the locale's key for the line that says so.
    pub drafts: Option<(Drafts, &'static str)>,
    /// More options will come through the mailbox.
    pub streaming: bool,
    pub mailbox: Mailbox,
    pub via: Via,
    pub typist: Typist,
    pub keeper: Option<Arc<dyn Keeper>>,
    /// For a form that another process asks: what is left of its deadline, if it has one.
    pub time_left: Option<Option<Duration>>,
    pub banner: Option<String>,
}

impl Ask {
    pub fn new(form: Arc<Form>, config: Config) -> io::Result<Self> {
        let (features, mailbox) = (Features::default(), Mailbox::new()?);
        Ok(Self {
            form,
            config,
            features,
            transcript: None,
            drafts: None,
            streaming: false,
            mailbox,
            via: Via::Tty,
            typist: Typist::Expectant,
            keeper: None,
            time_left: None,
            banner: None,
        })
    }

    pub fn gate(&self) -> Gate {
        Gate::new(
            Duration::from_millis(self.config.settings.type_ahead_ms.into()),
            self.typist,
        )
    }

    pub fn deadline(&self, now: Instant) -> Deadline {
        let own = || {
            Deadline::after(
                self.config
                    .timeout(self.form.timeout_ms)
                    .filter(|_| !self.form.questions.is_empty()),
                now,
            )
        };
        self.time_left
            .map_or_else(own, |left| Deadline::after(left, now).shown_only())
    }

    /// Takes the mail while there is no dialog to take it. An error is the end of the form.
    /// Returns `away` if someone was at another dialog for it.
    pub fn collect_mail(&mut self) -> Result<Option<bool>, Box<Response>> {
        let mut touched = None;
        for message in self.mailbox.take() {
            match message {
                Message::Ended(response) => return Err(response),
                Message::Options { more, is_last } => {
                    Arc::make_mut(&mut self.form).questions[0]
                        .options
                        .append(&more);
                    self.streaming = !is_last;
                }
                Message::Touched { away } => touched = Some(away),
                _ => {}
            }
        }
        Ok(touched)
    }
}

/// A response with its form, which has grown if options were streamed in.
#[derive(Clone, Debug)]
pub struct Completed {
    pub form: Arc<Form>,
    pub response: Response,
}

/// Names a response's form and way, and lets it race any others if the form has a keeper.
pub fn conclude(mut response: Response, via: Via, keeper: Option<&dyn Keeper>) -> Response {
    response.via.get_or_insert(via);
    match keeper {
        Some(keeper) => keeper.settle(response),
        None => Response {
            id: Some(crate::form::new_id()),
            ..response
        },
    }
}
