//! Input bytes as UTF-8, whatever an editor saved them as, up to the size limit.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::form::limits;

/// Fails with `FileTooLarge` once more than the limit has been read.
struct SizeLimited<R>(io::Take<R>);

impl<R: Read> Read for SizeLimited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if self.0.limit() == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(count)
    }
}

/// Drops a byte order mark, and turns UTF-16 into UTF-8. Any other bytes pass unchanged, valid or not.
pub fn decoded(input: &mut dyn Read) -> io::Result<Box<dyn Read + '_>> {
    let mut input = SizeLimited(input.take(limits::INPUT_BYTES + 1));
    let mut head = Vec::new();
    input.by_ref().take(2).read_to_end(&mut head)?;
    // The decoder knows UTF-16 only by its mark. A form starts with ASCII, which shows it without one.
    let unmarked_encoding = match head[..] {
        [1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    if cfg!(not(feature = "encodings")) {
        input.by_ref().take(1).read_to_end(&mut head)?;
        match Encoding::for_bom(&head) {
            Some((marked, _)) if marked == UTF_8 => head.clear(),
            None if unmarked_encoding.is_none() => {}
            _ => return Err(needs_encodings()),
        }
        return Ok(Box::new(Cursor::new(head).chain(input)));
    }
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(unmarked_encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(head).chain(input));
    // Asked for under four bytes at the end of the input, the decoder would cut its last character short.
    Ok(Box::new(BufReader::new(decoder)))
}

pub fn needs_encodings() -> io::Error {
    io::Error::other("it is not UTF-8, which needs a build with the `encodings` feature")
}

/// Reads the bytes that are not UTF-8 as Windows-1252, which is what older Windows editors save.
pub fn from_windows_1252(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        let (letters, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
        // The five bytes that Windows-1252 leaves undefined come back as controls, which would not show.
        text.push_str(&letters.replace(char::is_control, "\u{fffd}"));
    }
    text
}
