//! The work that a review is about: its lines, the files of a diff, and what has changed since an earlier round.

mod align;
mod changes;
mod compare;
mod diff;
mod headings;
mod kind;
mod lines;
mod place;
mod text;
mod words;

pub use changes::{Changes, EarlierNote};
#[cfg(feature = "hosts")]
pub use compare::replacements;
pub use compare::{edits_as_diff, is_edits_diff};
pub use diff::{File, FileChange, LineKind};
pub use kind::{kind_of, without_diff_colours};
pub use place::{Place, Side};
pub use text::Work;
pub use words::{Tokens, changed_words};
