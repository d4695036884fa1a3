//! Takes the place of `charset.rs` in a build without `encodings`, where no locale names a character set.

use std::borrow::Cow;
use std::convert::Infallible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(Infallible);

impl Charset {
    pub fn of_locale(_locale: &str) -> Option<Self> {
        None
    }

    pub fn reader(self) -> CharsetReader {
        match self.0 {}
    }

    pub fn encode(self, _text: &str) -> Option<Cow<'_, [u8]>> {
        match self.0 {}
    }

    pub fn encode_for_screen(self, _text: &str) -> Vec<u8> {
        match self.0 {}
    }
}

#[derive(Debug)]
pub struct CharsetReader(Infallible);

impl CharsetReader {
    pub fn read(&mut self, _bytes: &[u8]) -> String {
        match self.0 {}
    }
}
