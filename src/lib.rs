//! Let a program ask a person something in a terminal.
#![deny(unsafe_code)]

mod cli;
mod config;
mod dialect;
mod dialog;
mod driver;
mod form;
mod host;
mod input;
mod screen;
mod style;
mod terminal;
mod text;
mod view;

#[doc(hidden)]
pub use cli::main;

/// For this crate's own tests and benchmarks. Not an API: it changes without notice.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::config::{Config, LANGUAGES, Locale, THEMES};
    pub use crate::dialect::{native, read};
    pub use crate::dialog::{Drafts, Editor, Mode, Sheet};
    pub use crate::driver::{Ask, Request, Session};
    pub use crate::form::{Choice, Form, Kind, Options, Question};
    pub use crate::input::{Action, Code, Decoder, Event, Key, Mods, Mouse, MouseKind, Reply};
    pub use crate::screen::{Capabilities, Grid, Renderer, Size};
    pub use crate::style::{Attrs, Ink, Palette, Role, Style};
    pub use crate::terminal::Terminal;
    pub use crate::terminal::pacer::Pacer;
    pub use crate::text::{Document, Glyphs};
    pub use crate::view::{Look, Space};
}
