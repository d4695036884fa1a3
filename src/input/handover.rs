//! What a command that was ended by a key tells the next one on its terminal. It holds no keys.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    pub keys: KeysLeft,
    pub line_ends: LineEnds,
    pub replies: OwedReplies,
    /// How long ago that command ended.
    #[serde(skip)]
    pub age: Duration,
}

/// How the keys stand that were typed behind the last one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeysLeft {
    /// All of them are still in the terminal.
    InOrder,
    /// The same, and the last key was a digit that answered, which many people end with Enter.
    BehindDigit,
    /// One has been read, so the others would answer the wrong question.
    Lost,
}

/// What is known of how the terminal sends Enter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineEnds {
    /// It has sent CR LF.
    pub are_pairs: bool,
    /// The last byte may have been the first of such a pair, or of CR NUL.
    pub is_mid_pair: bool,
}

/// Replies to our queries that had not come yet, or stood behind a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwedReplies {
    pub count: usize,
    /// How much longer they are worth waiting for.
    pub patience: Duration,
}

/// How things stand in a terminal that has just been opened.
#[derive(Clone, Copy, Debug)]
pub struct Backlog {
    /// How many are waiting to be read.
    pub bytes: usize,
    pub handover: Option<Handover>,
}
