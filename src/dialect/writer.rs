//! JSON out, one value to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

/// JSON lets C1 and bidi controls stand unescaped, but a result is often printed on a terminal.
struct Escaping;

impl Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        let is_risky = |letter: &char| matches!(letter, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        while !text.bytes().all(|byte| byte < 0x7f)
            && let Some((at, letter)) = text.char_indices().find(|(_, letter)| is_risky(letter))
        {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(letter))?;
            text = &text[at + letter.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

pub fn write_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut *out, Escaping,
    ))?;
    out.write_all(b"\n")
}
