//! The ways to show a form.

pub mod line;
