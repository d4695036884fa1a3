//! The library's face. What is here is kept for good, so it is little, and it wraps rather than exposes.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::config::{Config, Overrides};
use crate::dialect::{self, native};
use crate::driver::{
    Completed, Content, Mailbox, OpenForm, Request, Session, Subject, Update, Workers,
};
use crate::form::{self, Issue, Outcome, Via};
use crate::input::{Decoder, Sight, Typist};
use crate::route::{Display, ask_here};
use crate::screen::Size;
use crate::text::Glyphs;
use crate::view::{Look, Space};

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A form that has been read and checked.
#[derive(Clone, Debug)]
pub struct Form {
    form: Arc<form::Form>,
    warnings: Vec<Issue>,
}

/// Everything that is wrong with a form.
#[derive(Clone, Debug)]
pub struct InvalidForm {
    issues: Vec<Issue>,
}

impl InvalidForm {
    /// The problems, each with its path.
    pub fn issues(&self) -> &[Issue] {
        &self.issues
    }
}

impl fmt::Display for InvalidForm {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(
            &self
                .issues
                .iter()
                .map(Issue::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl std::error::Error for InvalidForm {}

impl Form {
    /// Reads a form as JSON, in any shape that `asktty check` understands.
    pub fn read(mut json: impl Read) -> Result<Self, InvalidForm> {
        let reading = dialect::read(&mut json).map_err(|issues| InvalidForm { issues })?;
        Ok(Self {
            form: Arc::new(reading.form),
            warnings: reading.warnings,
        })
    }

    /// What was ignored or guessed at, such as unknown keys.
    pub fn warnings(&self) -> &[Issue] {
        &self.warnings
    }

    /// The form as it was understood, with its defaults filled in.
    pub fn to_json(&self) -> String {
        json(&native::form_shape(&self.form))
    }

    /// Asks on the controlling terminal, with the user's settings, and blocks until the form ends. Nothing is stored.
    /// A process that has no controlling terminal asks on stdin's or stderr's.
    ///
    /// Meanwhile SIGINT, SIGTERM, SIGHUP and SIGQUIT end the form as [`Outcome::Aborted`], and not the process.
    /// If the form asks for a secret, the process writes no core file from then on.
    pub fn ask(&self) -> Response {
        let content = Content::new(self.form.clone(), Config::load(Overrides::default()));
        Response(match OpenForm::new(&content, None) {
            Ok(open) => ask_here(open, content, Display::Dialog, None),
            Err(error) => {
                Completed::unasked(content.form, form::Response::unavailable(error.to_string()))
            }
        })
    }
}

/// How a form ended, and what was answered.
#[derive(Clone, Debug)]
pub struct Response(Completed);

/// The answer to one question.
#[derive(Clone, Copy, Debug)]
pub struct Answer<'a> {
    question: &'a form::Question,
    answer: &'a form::Answer,
}

impl Response {
    /// How the form ended.
    pub fn outcome(&self) -> Outcome {
        self.0.response.outcome
    }

    /// The answer to the question with this id; `None` if there is no such question, or the form wasn't submitted.
    pub fn answer(&self, id: &str) -> Option<Answer<'_>> {
        self.0
            .response
            .pairs(&self.0.form)
            .find(|(question, _)| question.id == id)
            .map(|(question, answer)| Answer { question, answer })
    }

    /// The result in English, for a model.
    pub fn summary(&self) -> String {
        form::summary(&self.0.form, &self.0.response)
    }

    /// The whole result, notes included, as `asktty ask` prints it.
    pub fn to_json(&self) -> String {
        json(&native::result_shape(&self.0.form, &self.0.response))
    }
}

impl<'a> Answer<'a> {
    /// False for a blank. True with no values and no text means "none of these".
    pub fn is_answered(&self) -> bool {
        self.answer.answered
    }

    /// Whether this is the form's default, which the person submitted without settling on it.
    pub fn is_defaulted(&self) -> bool {
        self.answer.defaulted
    }

    /// Whether the question is a follow-up that didn't apply, and so was not asked.
    pub fn is_skipped(&self) -> bool {
        self.answer.skipped
    }

    /// The values of the chosen options, in the form's order.
    pub fn values(&self) -> Vec<String> {
        self.answer
            .selected
            .iter()
            .map(|index| self.question.options.get(*index).value().into_owned())
            .collect()
    }

    /// What the person typed.
    pub fn text(&self) -> Option<&'a str> {
        self.answer.text.as_deref()
    }
}

/// A dialog with no terminal: input goes in as a terminal would send it, and the screen comes out as text.
///
/// It has the default settings, in English, and no deadline.
#[derive(Debug)]
pub struct Dialog {
    session: Session,
    decoder: Decoder,
    mailbox: Mailbox,
    workers: Workers,
    response: Option<Response>,
}

fn space(columns: u16, rows: u16) -> Space {
    let size = Size::sane(columns.into(), rows.into());
    Space {
        size,
        inline_rows: size.rows,
    }
}

impl Dialog {
    /// Opens a form on a screen of this size. It fails only if the process is out of file descriptors.
    pub fn new(form: &Form, columns: u16, rows: u16) -> io::Result<Self> {
        let mut config = Config::built_in("en");
        config.settings.type_ahead_ms = 0;
        let content = Content {
            typist: Typist::Program,
            ..Content::new(form.form.clone(), config)
        };
        let look = Look {
            glyphs: &Glyphs::UNICODE,
            lean: false,
        };
        let mailbox = Mailbox::new()?;
        Ok(Self {
            session: Session::new(
                Subject::Form(content),
                look,
                space(columns, rows),
                Instant::now(),
            ),
            decoder: Decoder::for_whole_keys(),
            workers: Workers::new(Path::new("."), mailbox.sender()),
            mailbox,
            response: None,
        })
    }

    /// Changes the size of the screen.
    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.session.resize(space(columns, rows), Instant::now());
    }

    /// Takes whole keys or pastes, such as `"2"`, `"\r"` or `"\x1b[B"`. Returns the response once the form has ended.
    pub fn input(&mut self, bytes: impl AsRef<[u8]>) -> Option<&Response> {
        let now = Instant::now();
        let mut events = Vec::new();
        self.decoder.feed(bytes.as_ref(), now, &mut events);
        self.decoder.flush(&mut events);
        self.session.receive(events, Sight::Since(now), now);
        while let Some(request) = self.session.next_request(now) {
            self.serve(request, now);
        }
        self.response.as_ref()
    }

    fn serve(&mut self, request: Request, now: Instant) {
        match request {
            Request::Finish(response) => {
                let response = form::Response {
                    id: Some(form::new_id()),
                    via: Some(Via::Host),
                    ..*response
                };
                let form = self.session.dialog.form().clone();
                self.response = Some(Response(Completed {
                    form,
                    response,
                    delivery: None,
                }));
            }
            Request::FindPaths(query) => self.workers.find_paths(query),
            Request::ChangeSetting(mut config, toggle) => {
                let changed = config.change(toggle);
                self.session
                    .update(Update::Settings(changed.map(|()| config)), now);
            }
            // The rest needs a terminal.
            _ => {}
        }
    }

    /// The screen's rows, without styles.
    pub fn lines(&mut self) -> Vec<String> {
        for message in self.mailbox.take() {
            self.session.update(Update::Mail(message), Instant::now());
        }
        while self.session.has_work() {
            self.session.work();
        }
        let grid = self.session.frame(Instant::now());
        (0..grid.size().rows)
            .map(|y| {
                grid.line(y, 0..grid.size().cols)
                    .text()
                    .trim_end()
                    .to_owned()
            })
            .collect()
    }
}
