//! Graphemes and width, wrapping, making untrusted text safe, Markdown to styled lines, highlighting.

mod blocks;
mod document;
mod inline;
mod markdown;
mod plain;
mod search;
mod styled;

pub use blocks::code::source_line;
pub use blocks::fence::Fence;
pub use blocks::presentation::Presentation;
pub use document::cache::{CodeId, CodeToHighlight, Document};
pub use document::chunk::is_utf8_continuation;
pub use document::layout::Layout;
pub use document::row::{TextPosition, TextRow};
pub use document::source::{Markup, Part, Source};
pub use document::window::{Scroll, ScrollProgress, Viewport, Window};
pub use inline::{inline_markdown, may_have_inline_marks};
pub use plain::charset::{Charset, CharsetReader};
pub use plain::clean::{
    as_typed, clean, clean_head, expand_tabs, narrow, normalize_newlines, one_line, spelled_out,
    spelled_out_head,
};
pub use plain::closing::{LONGEST_HEADLINE, closing_question};
pub use plain::escaped::{escaped_lines, repaired, without_escaped_break};
pub use plain::glyphs::Glyphs;
pub use plain::width::{
    Ambiguous, Cluster, WIDEST_CLUSTER, clusters, fit, plain_prefix, tail, width,
};
pub use plain::wrap::{row_at, wrap};
pub use search::fold::Folder;
pub use search::query::Query;
pub use search::seek::{Bookmark, Found, Goal, Seek, SeekOutcome, Spot, Toward};
pub use styled::ansi::{colored_line, self_contained, without_escapes};
#[cfg(feature = "highlight")]
pub use styled::highlight;
pub use styled::line::Line;
pub use styled::url::is_openable;

/// The known word that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let written = fit(written, 40).to_lowercase();
    let distance = |word: &&str| ((1.0 - strsim::jaro_winkler(&written, word)) * 1000.0) as u32;
    known
        .min_by_key(distance)
        .filter(|word| distance(word) < 200)
}
