//! Input bytes as UTF-8, whatever an editor saved them as, up to the size limit.

use std::io::{self, Read};

use crate::form::limits;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    /// How to read a unit, and which of its two bytes is the high one.
    Utf16(fn([u8; 2]) -> u16, usize),
}

pub(super) struct Source<'a> {
    input: io::Take<&'a mut dyn Read>,
    encoding: Encoding,
    /// The part of a UTF-16 character that the last read cut off.
    carried: Vec<u8>,
    chunk: u64,
}

impl<'a> Source<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        Self {
            input: input.take(limits::INPUT_BYTES + 1),
            encoding: Encoding::Unknown,
            carried: Vec::new(),
            chunk: 4096,
        }
    }

    pub fn is_over_limit(&self) -> bool {
        self.input.limit() == 0
    }

    /// Appends the next chunk. Returns false at the end.
    pub fn fill(&mut self, buffer: &mut Vec<u8>) -> io::Result<bool> {
        let start = buffer.len();
        buffer.reserve(self.chunk as usize);
        let read = self.input.by_ref().take(self.chunk).read_to_end(buffer)?;
        self.chunk = (self.chunk * 2).min(1 << 16);
        if matches!(self.encoding, Encoding::Unknown) {
            let (encoding, mark) = match buffer[start..] {
                [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
                [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes, 1), 2),
                [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes, 0), 2),
                [1..=127, 0, ..] => (Encoding::Utf16(u16::from_le_bytes, 1), 0),
                [0, 1..=127, ..] => (Encoding::Utf16(u16::from_be_bytes, 0), 0),
                _ => (Encoding::Utf8, 0),
            };
            self.encoding = encoding;
            buffer.drain(start..start + mark);
        }
        if let Encoding::Utf16(unit, high_byte) = self.encoding {
            self.carried.extend(buffer.drain(start..));
            let (mut pairs, _) = self.carried.as_chunks::<2>();
            if read > 0
                && pairs
                    .last()
                    .is_some_and(|pair| (0xd8..0xdc).contains(&pair[high_byte]))
            {
                pairs = &pairs[..pairs.len() - 1];
            }
            let units: Vec<u16> = pairs.iter().map(|pair| unit(*pair)).collect();
            buffer.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
            self.carried.drain(..units.len() * 2);
        }
        Ok(read > 0)
    }
}

/// Reads the bytes that are not UTF-8 as Windows-1252, which is what older Windows editors save.
pub(super) fn from_windows_1252(bytes: &[u8]) -> String {
    const HIGH: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let letter = |byte: &u8| {
            HIGH.chars()
                .nth(usize::from(byte - 0x80))
                .unwrap_or(char::from(*byte))
        };
        text.extend(chunk.invalid().iter().map(letter));
    }
    text
}
