//! Text without styles: making it safe, measuring it and wrapping it.

#[cfg_attr(not(feature = "encodings"), path = "no_charset.rs")]
pub mod charset;
pub mod clean;
pub mod closing;
pub mod escaped;
pub mod glyphs;
pub mod limits;
pub mod width;
pub mod wrap;
