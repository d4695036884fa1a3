//! Graphemes and width, wrapping, making untrusted text safe, Markdown to styled lines, highlighting.

mod clean;
mod document;
mod fold;
mod glyphs;
#[cfg(feature = "highlight")]
pub mod highlight;
mod line;
mod literal;
mod markdown;
mod mockup;
mod table;
mod width;
mod wrap;

pub use clean::{as_typed, clean, clean_head, narrow, normalize_newlines, one_line};
pub use document::{Document, Layout};
pub use fold::Folder;
pub use glyphs::Glyphs;
pub use line::Line;
pub use width::{Cluster, clusters, fit, plain_prefix, width};
pub use wrap::{row_at, wrap};

/// The known word that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = fit(written, 40).to_lowercase();
    let distance = |word: &&str| ((1.0 - strsim::jaro_winkler(&written, word)) * 1000.0) as u32;
    known
        .min_by_key(distance)
        .filter(|word| distance(word) < 400)
}
