//! Let a program ask a person something in a terminal.
pub mod style;
pub mod input;
pub mod text;
pub mod form;
pub mod dialect;
pub mod config;
pub mod screen;
pub mod dialog;
pub mod view;
pub mod driver;
