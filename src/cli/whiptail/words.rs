//! A script's bytes as text and as numbers, the way whiptail reads them.

use std::borrow::Cow;

use crate::render::Capabilities;
use crate::text::{Charset, clean, expand_tabs, spelled_out};

#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// `None` for UTF-8.
    charset: Option<Charset>,
}

impl Reading {
    pub fn of_locale() -> Self {
        Self {
            charset: Capabilities::from_environment().charset,
        }
    }

    pub fn decoded(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.charset {
            Some(charset) => charset.reader().read(bytes).into(),
            None => spelled_out(bytes),
        }
    }

    /// A box's text, in which a backslash and an `n` are a line break.
    pub fn text(self, bytes: &[u8]) -> String {
        let broken = self.decoded(bytes).replace("\\n", "\n");
        expand_tabs(&clean(&broken)).into_owned()
    }

    /// A title, a label, a tag or an item. Spaces stay, since scripts line columns up with them.
    pub fn line(self, bytes: &[u8]) -> String {
        let joined = clean(&self.decoded(bytes)).replace('\n', " ");
        expand_tabs(joined.trim_end()).into_owned()
    }
}

/// An empty word is 0, as an unset variable leaves it, and so is a negative number.
pub fn number(bytes: &[u8]) -> Option<usize> {
    if bytes.is_empty() {
        return Some(0);
    }
    let number: i64 = str::from_utf8(bytes).ok()?.trim_start().parse().ok()?;
    Some(usize::try_from(number).unwrap_or(0))
}

pub fn percent(bytes: &[u8]) -> Option<usize> {
    Some(number(bytes)?.min(100))
}
