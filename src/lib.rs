//! Let a program ask a person something in a terminal.
//!
//! A [`Form`] is read from JSON, or built in code by a [`FormBuilder`]. However it is asked, the end is a [`Response`].
//!
//! | To ask | Use |
//! |---|---|
//! | On this process's terminal, with the user's settings | [`Form::ask`] |
//! | Over a serial port, a socket or a pair of pipes, in one blocking call | [`Form::ask_over`] |
//! | Over any stream, from your own event loop or async task | [`StreamDialog`] |
//! | Without a terminal, with keys in and rows of text out, as in a test | [`Dialog`] |
//!
//! ```
//! use asktty::{Dialog, Form, Outcome};
//!
//! let json = r#"{"questions": [{"id": "db", "prompt": "Which database?", "options": ["SQLite", "PostgreSQL"]}]}"#;
//! let form = Form::read(json.as_bytes())?;
//!
//! // On a terminal, this is all: `let response = form.ask();`
//! let mut dialog = Dialog::new(&form, 80, 24)?;
//! assert!(dialog.input("\x1b[B").is_none());
//! assert_eq!(dialog.lines()[3], " ❯ 2 ○ PostgreSQL");
//! let response = dialog.input("\r").expect("Enter ends a form of one question");
//!
//! assert_eq!(response.outcome(), Outcome::Submitted);
//! assert_eq!(response.answer("db").map(|answer| answer.values()), Some(vec!["PostgreSQL".to_owned()]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(unsafe_code)]

mod answers;
mod api;
mod cli;
mod config;
mod dialect;
mod dialog;
mod driver;
mod form;
mod frontend;
mod input;
#[cfg(feature = "hosts")]
mod install;
mod remote;
mod render;
mod route;
#[cfg(feature = "hosts")]
mod server;
mod store;
mod style;
mod terminal;
mod text;
mod trace;
mod view;
mod work;

pub use answers::Outcome;
pub use api::{
    Answer, Choice, Dialog, Form, FormBuilder, Format, InvalidForm, Progress, Question, Response,
    StreamDialog, StreamOptions, Theme,
};
#[doc(hidden)]
pub use cli::main;
pub use form::Issue;

/// For this crate's own tests and benchmarks. Not an API: it changes without notice.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::answers::{Drafts, Entry, Features, Row, Sheet};
    pub use crate::config::{Config, LANGUAGES, Locale, THEMES};
    pub use crate::dialect::{ReadOptions, native, read, read_as, review_result};
    pub use crate::dialog::{Editor, Filter, Mode};
    pub use crate::driver::{
        Content, Delivery, FrontEnd, Message, OpenForm, Request, Session, Settled, Subject,
        Transcript, Update,
    };
    pub use crate::form::{Audience, Choice, Form, Header, Kind, Options, Question};
    pub use crate::frontend::{Pacer, Terminal};
    pub use crate::input::{
        Action, Code, Decoder, Event, Key, Mods, Mouse, MouseKind, Pastes, Reply, Sight, Typist,
    };
    pub use crate::render::{Allowance, Capabilities, Coverage, Grid, Rect, Renderer, Size};
    pub use crate::route::review::{Baseline, ReviewRequest, WorkSource};
    pub use crate::route::{Display, ask_here};
    pub use crate::style::{Attrs, Ink, Palette, Role, Style};
    pub use crate::terminal::{Attachment, Relay, TerminalInfo};
    pub use crate::text::{Document, Glyphs, Layout, Line, Part, Presentation, Scroll};
    pub use crate::view::{Look, Space};
}
