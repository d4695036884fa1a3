//! What is asked: the form with its questions, options, rules, limits and deadline.

mod choice;
mod condition;
mod deadline;
mod header;
mod issue;
mod labels;
mod line_note;
mod list_setup;
mod options;
mod pattern;
mod preview_command;
mod question;
mod questionnaire;
mod recipient;
mod review;
mod rules;

pub use choice::Choice;
pub use condition::{Condition, WrittenConditions};
pub use deadline::Deadline;
#[cfg(feature = "hosts")]
pub use deadline::OnInput;
pub use header::Header;
pub use issue::{Issue, quote};
pub use labels::Likeness;
pub use line_note::{LineNote, LineRange, LineRangeJson, Passage, PassageName};
pub use list_setup::{ListSetup, OptionBatch};
pub use options::Options;
pub use pattern::Pattern;
pub use preview_command::{
    CommandPiece, OptionPart, PreviewCommand, PreviewScript, PreviewSubject,
};
pub use question::{Confirmation, Kind, Question};
pub use questionnaire::{Audience, Form};
pub use recipient::Recipient;
pub use review::{ReviewSetup, Round, RoundNote, Verdict, WorkKind};
pub use rules::{Format, Rules, ValidationError};

use std::hash::{BuildHasher, RandomState};

pub mod limits {
    pub const INPUT_BYTES: u64 = 256 << 20;
    pub const QUESTIONS: usize = 1000;
    pub const OPTIONS: usize = 5_000_000;
    pub const STRING_BYTES: usize = 4 << 20;
    pub const NESTING: usize = 64;
}

/// A fresh id for a form: short enough to type, and safe as a file name.
pub fn new_id() -> String {
    const DIGITS: &[u8] = b"0123456789abcdefghjkmnpqrstvwxyz";
    // fastrand's own seed is the time, which askers that start together may share. This one is the system's.
    let mut random = fastrand::Rng::with_seed(RandomState::new().hash_one(()));
    (0..8)
        .map(|_| char::from(DIGITS[random.usize(..DIGITS.len())]))
        .collect()
}
