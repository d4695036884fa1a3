//! A streaming JSON reader that forgives comments, trailing commas and a code fence, and enforces the limits.
//!
//! The caller pulls values one by one, so a list of millions is never held as a tree.

use std::io::{self, Read};

use super::source::{decoded, from_windows_1252, needs_encodings};
use crate::form::{Issue, limits};

/// The input is read in chunks that double in size, so that a small form needs only a small buffer.
const FIRST_CHUNK_BYTES: usize = 4 << 10;
const LARGEST_CHUNK_BYTES: usize = 64 << 10;
/// No number is longer than this.
const LONGEST_WORD: usize = 400;
/// How much of the input a syntax error quotes.
const EXCERPT_BYTES: usize = 20;
const CTRL_Z: u8 = 0x1a;
const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;
const WANTED_VALUE: &str = "a value; strings go in straight double quotes";

/// An error here ends the reading: what follows can't be trusted.
pub type LexResult<T> = Result<T, Box<Issue>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Object,
    List,
    /// The content is in the text buffer, as it is for numbers and booleans.
    String,
    Number,
    Bool,
    Null,
}

impl Token {
    pub fn name(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::List => "a list",
            Self::String => "a string",
            Self::Number => "a number",
            Self::Bool => "a boolean",
            Self::Null => "null",
        }
    }
}

pub struct Lexer<'a> {
    source: Box<dyn Read + 'a>,
    chunk_bytes: usize,
    buffer: Vec<u8>,
    /// The next byte of `buffer` to read.
    position: usize,
    line: u64,
    /// What to add to `position` to get the number of characters before it on its line.
    column_base: i64,
    depth: usize,
    /// A value has just ended, so a comma or a closing bracket is due.
    after_value: bool,
    /// The memory of the string before the last, kept for the next one.
    scratch: Vec<u8>,
    /// The last string, key, number or boolean.
    pub text: String,
    pub saw_other_encoding: bool,
    pub saw_comment: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(input: &'a mut dyn Read) -> LexResult<Self> {
        let source = decoded(input).map_err(read_error)?;
        Ok(Self::from_utf8(source, 0))
    }

    /// A lexer for JSON that was sent as one of this lexer's strings. It counts toward the same nesting limit.
    pub fn nested<'t>(&self, text: &'t str) -> Lexer<'t> {
        Lexer::from_utf8(Box::new(text.as_bytes()), self.depth + 1)
    }

    fn from_utf8(source: Box<dyn Read + 'a>, depth: usize) -> Self {
        Self {
            source,
            chunk_bytes: FIRST_CHUNK_BYTES,
            buffer: Vec::new(),
            position: 0,
            line: 1,
            column_base: 0,
            depth,
            after_value: false,
            scratch: Vec::new(),
            text: String::new(),
            saw_other_encoding: false,
            saw_comment: false,
        }
    }

    #[inline]
    fn peek(&mut self) -> LexResult<Option<u8>> {
        match self.buffer.get(self.position) {
            Some(byte) => Ok(Some(*byte)),
            None => self.refill(),
        }
    }

    #[cold]
    fn refill(&mut self) -> LexResult<Option<u8>> {
        self.column_base += self.position as i64;
        self.buffer.clear();
        self.position = 0;
        self.buffer.reserve(self.chunk_bytes);
        let mut chunk = self.source.by_ref().take(self.chunk_bytes as u64);
        chunk.read_to_end(&mut self.buffer).map_err(read_error)?;
        self.chunk_bytes = (self.chunk_bytes * 2).min(LARGEST_CHUNK_BYTES);
        Ok(self.buffer.first().copied())
    }

    fn next(&mut self) -> LexResult<Option<u8>> {
        let byte = self.peek()?;
        if byte.is_some() {
            self.position += 1;
        }
        if byte == Some(b'\n') {
            self.line += 1;
            self.column_base = -(self.position as i64);
        }
        Ok(byte)
    }

    fn location(&self) -> String {
        format!(
            "line {}, column {}",
            self.line,
            self.column_base + self.position as i64 + 1
        )
    }

    #[cold]
    fn syntax_error(&self, wanted: &str) -> Box<Issue> {
        let end = self.buffer.len().min(self.position + EXCERPT_BYTES);
        let excerpt = String::from_utf8_lossy(&self.buffer[self.position..end]);
        let found = match excerpt.lines().next() {
            Some(line) => format!("`{}`", escape_except_quotes(line)),
            None => "the end of the input".to_owned(),
        };
        let message = format!(
            "broken JSON at {}: found {found}, wanted {wanted}",
            self.location()
        );
        Issue::new("", "invalid_json", message).into()
    }

    #[inline]
    fn skip_space(&mut self) -> LexResult<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t' | b'\r') => self.position += 1,
                Some(b'\n') => {
                    self.next()?;
                }
                Some(b'/') => self.skip_comment()?,
                // A no-break space, from a form that went through a web page.
                Some(0xc2) => {
                    self.position += 1;
                    if self.peek()? != Some(0xa0) {
                        return Err(self.syntax_error("JSON"));
                    }
                    self.position += 1;
                }
                other => return Ok(other),
            }
        }
    }

    fn skip_comment(&mut self) -> LexResult<()> {
        self.saw_comment = true;
        self.position += 1;
        match self.peek()? {
            Some(b'/') => self.skip_line(),
            Some(b'*') => {
                self.position += 1;
                let mut after_star = false;
                while let Some(byte) = self.next()? {
                    if after_star && byte == b'/' {
                        return Ok(());
                    }
                    after_star = byte == b'*';
                }
                Err(self.syntax_error("`*/` to end the comment"))
            }
            _ => Err(self.syntax_error("`//` or `/*` to start a comment")),
        }
    }

    fn skip_line(&mut self) -> LexResult<()> {
        while !matches!(self.next()?, None | Some(b'\n' | b'\r')) {}
        Ok(())
    }

    /// Skips a code fence and its language, if one is here. Returns whether any input follows.
    pub fn skip_fence(&mut self) -> LexResult<bool> {
        if matches!(self.skip_space()?, Some(b'`' | b'~')) {
            while self.peek()?.is_some_and(|byte| {
                matches!(byte, b'`' | b'~' | b' ') || byte.is_ascii_alphanumeric()
            }) {
                self.position += 1;
            }
        }
        Ok(self.skip_space()?.is_some())
    }

    /// Checks that nothing of meaning follows the value.
    pub fn finish(&mut self) -> LexResult<()> {
        // Some Windows tools end a file with Ctrl+Z.
        if !self.skip_fence()? || self.peek()? == Some(CTRL_Z) {
            return Ok(());
        }
        let error = self.syntax_error("nothing more: send one form at a time");
        // One byte appended to UTF-16, such as a line feed, is decoded as a last U+FFFD.
        for expected in "\u{fffd}".bytes() {
            if self.next()? != Some(expected) {
                return Err(error);
            }
        }
        if self.peek()?.is_some() {
            return Err(error);
        }
        Ok(())
    }

    /// Reads a scalar whole, or the opening of an object or list.
    #[inline]
    pub fn value(&mut self) -> LexResult<Token> {
        let first = self.skip_space()?;
        self.after_value = !matches!(first, Some(b'{' | b'['));
        match first {
            Some(b'"') => {
                self.string()?;
                Ok(Token::String)
            }
            Some(b'{') => {
                self.descend()?;
                Ok(Token::Object)
            }
            Some(b'[') => {
                self.descend()?;
                Ok(Token::List)
            }
            Some(b'-' | b'0'..=b'9' | b't' | b'f' | b'n') => self.word(),
            _ => Err(self.syntax_error(WANTED_VALUE)),
        }
    }

    /// Whether the next value is a list or an object.
    pub fn is_before_container(&mut self) -> LexResult<bool> {
        Ok(matches!(self.skip_space()?, Some(b'{' | b'[')))
    }

    /// Steps over an opening bracket.
    fn descend(&mut self) -> LexResult<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!(
                "JSON nested deeper than the limit of {} at {}",
                limits::NESTING,
                self.location()
            );
            return Err(Issue::new("", "too_deep", message).into());
        }
        self.position += 1;
        Ok(())
    }

    fn word(&mut self) -> LexResult<Token> {
        self.text.clear();
        while let Some(byte) = self.peek()? {
            let is_in_word = byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
            if !is_in_word || self.text.len() > LONGEST_WORD {
                break;
            }
            self.text.push(char::from(byte));
            self.position += 1;
        }
        match self.text.as_str() {
            "true" | "false" => Ok(Token::Bool),
            "null" => Ok(Token::Null),
            word if is_number(word) => Ok(Token::Number),
            word => {
                self.position = self.position.saturating_sub(word.len());
                Err(self.syntax_error(WANTED_VALUE))
            }
        }
    }

    /// Whether the open list or object has another entry. Consumes the comma or the closing bracket.
    #[inline]
    fn has_entry(&mut self, close: u8) -> LexResult<bool> {
        let mut byte = self.skip_space()?;
        if self.after_value && byte != Some(close) {
            if byte != Some(b',') {
                return Err(self.syntax_error(&format!(
                    "`,` or `{}`; a quote inside a string is written \\\"",
                    char::from(close)
                )));
            }
            self.position += 1;
            byte = self.skip_space()?;
        }
        let is_closed = byte == Some(close);
        if is_closed {
            self.position += 1;
            self.depth -= 1;
        }
        self.after_value = is_closed;
        Ok(!is_closed)
    }

    /// The next item of the open list.
    #[inline]
    pub fn item(&mut self) -> LexResult<Option<Token>> {
        if self.has_entry(b']')? {
            self.value().map(Some)
        } else {
            Ok(None)
        }
    }

    /// Whether the open object has another key, which is then in `text`.
    #[inline]
    pub fn key(&mut self) -> LexResult<bool> {
        if !self.has_entry(b'}')? {
            return Ok(false);
        }
        if self.peek()? != Some(b'"') {
            return Err(self.syntax_error("a key in straight double quotes, or `}`"));
        }
        self.string()?;
        if self.skip_space()? != Some(b':') {
            return Err(self.syntax_error("`:` after the key"));
        }
        self.position += 1;
        Ok(true)
    }

    /// Passes over the rest of a value whose first token has been read.
    pub fn skip(&mut self, token: Token) -> LexResult<()> {
        match token {
            Token::List => {
                while let Some(item) = self.item()? {
                    self.skip(item)?;
                }
            }
            Token::Object => {
                while self.key()? {
                    let value = self.value()?;
                    self.skip(value)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn string(&mut self) -> LexResult<()> {
        self.position += 1;
        let first_line = self.line;
        let mut bytes = std::mem::take(&mut self.scratch);
        bytes.clear();
        loop {
            if self.peek()?.is_none() {
                return Err(self.syntax_error(&format!(
                    "`\"` to end the string that starts on line {first_line}"
                )));
            }
            let rest = &self.buffer[self.position..];
            let plain_length = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            let plain = &rest[..plain_length];
            bytes.extend_from_slice(plain);
            if bytes.len() > limits::STRING_BYTES {
                let message = format!(
                    "a string at {} is longer than the limit of 4 MiB; shorten it",
                    self.location()
                );
                return Err(Issue::new("", "string_too_long", message).into());
            }
            if !plain.is_ascii() {
                // Columns count characters, and not bytes.
                self.column_base -= count_continuation_bytes(plain) as i64;
            }
            self.position += plain_length;
            match self.buffer.get(self.position) {
                Some(b'"') => break,
                Some(b'\\') => self.escape(&mut bytes)?,
                // A line feed, which `next` counts.
                Some(_) => bytes.extend(self.next()?),
                // The string goes on in the next chunk.
                None => {}
            }
        }
        self.position += 1;
        let text = match String::from_utf8(bytes) {
            Ok(text) => text,
            Err(_) if cfg!(not(feature = "encodings")) => {
                return Err(read_error(needs_encodings()).into());
            }
            Err(error) => {
                self.saw_other_encoding = true;
                from_windows_1252(error.as_bytes())
            }
        };
        let previous = std::mem::replace(&mut self.text, text);
        self.scratch = previous.into_bytes();
        Ok(())
    }

    /// Reads one escape, or the two that make a surrogate pair.
    fn escape(&mut self, bytes: &mut Vec<u8>) -> LexResult<()> {
        let first = self.escaped_unit()?;
        if HIGH_SURROGATES.contains(&first) && self.peek()? == Some(b'\\') {
            let second = self.escaped_unit()?;
            push_code_units(bytes, &[first, second]);
        } else {
            push_code_units(bytes, &[first]);
        }
        Ok(())
    }

    /// The UTF-16 code unit that the backslash here stands for.
    fn escaped_unit(&mut self) -> LexResult<u16> {
        self.position += 1;
        let unit = match self.peek()? {
            Some(b'u') => self.hex_unit()?,
            Some(b'n') => u16::from(b'\n'),
            Some(b't') => u16::from(b'\t'),
            Some(b'r') => u16::from(b'\r'),
            Some(b'b') => 0x08,
            Some(b'f') => 0x0c,
            Some(byte @ (b'"' | b'\\' | b'/' | b'\'')) => u16::from(byte),
            _ => {
                let wanted =
                    "an escape such as \\n after the backslash; a backslash is written \\\\";
                return Err(self.syntax_error(wanted));
            }
        };
        self.position += 1;
        Ok(unit)
    }

    /// Leaves the position on the last digit.
    fn hex_unit(&mut self) -> LexResult<u16> {
        let mut unit = 0;
        for _ in 0..4 {
            self.position += 1;
            let Some(digit) = self.peek()?.and_then(|byte| char::from(byte).to_digit(16)) else {
                return Err(
                    self.syntax_error("four hex digits after \\u; a backslash is written \\\\")
                );
            };
            unit = unit * 16 + digit as u16;
        }
        Ok(unit)
    }
}

/// Rust also parses `-inf` and `nan`, which end in no digit.
fn is_number(word: &str) -> bool {
    word.ends_with(|last: char| last.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

fn count_continuation_bytes(utf8: &[u8]) -> usize {
    utf8.iter()
        .filter(|byte| (0x80..0xc0).contains(*byte))
        .count()
}

/// Half a surrogate pair becomes U+FFFD.
fn push_code_units(bytes: &mut Vec<u8>, units: &[u16]) {
    for letter in char::decode_utf16(units.iter().copied()) {
        let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
        bytes.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

fn escape_except_quotes(text: &str) -> String {
    let escaped = text.escape_debug().to_string();
    escaped.replace("\\\"", "\"").replace("\\'", "'")
}

fn read_error(error: io::Error) -> Issue {
    if error.kind() == io::ErrorKind::FileTooLarge {
        return too_large();
    }
    Issue::new(
        "",
        "unreadable",
        format!("the input could not be read: {error}"),
    )
}

pub fn too_large() -> Issue {
    Issue::new(
        "",
        "input_too_large",
        "the input is larger than the limit of 256 MiB; send fewer or shorter options",
    )
}
