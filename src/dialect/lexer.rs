//! A streaming JSON reader that forgives comments, trailing commas and a code fence, and enforces the limits.
//!
//! The caller pulls values one by one, so a list of millions is never held as a tree.

use std::io::Read;

use super::source::{Source, from_windows_1252};
use crate::form::{Issue, limits};

/// An error here ends the reading: what follows can't be trusted.
pub(super) type Lexed<T> = Result<T, Box<Issue>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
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

pub(super) struct Lexer<'a> {
    source: Source<'a>,
    buffer: Vec<u8>,
    at: usize,
    line: u64,
    /// What to add to `at` to get the number of characters before it on its line.
    column_base: i64,
    pub depth: usize,
    /// A value has just ended, so a comma or a closing bracket is due.
    after_value: bool,
    scratch: Vec<u8>,
    /// The last string, key, number or boolean.
    pub text: String,
    pub saw_other_encoding: bool,
    pub saw_comment: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(input: &'a mut dyn Read, depth: usize) -> Self {
        Self {
            source: Source::new(input),
            buffer: Vec::new(),
            at: 0,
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
    fn peek(&mut self) -> Lexed<Option<u8>> {
        match self.buffer.get(self.at) {
            Some(byte) => Ok(Some(*byte)),
            None => self.refill(),
        }
    }

    #[cold]
    fn refill(&mut self) -> Lexed<Option<u8>> {
        self.column_base += self.at as i64;
        self.buffer.clear();
        self.at = 0;
        let unreadable = |error| {
            Issue::new(
                "",
                "unreadable",
                format!("the input could not be read: {error}"),
            )
        };
        while self.source.fill(&mut self.buffer).map_err(unreadable)? && self.buffer.is_empty() {}
        if self.source.is_over_limit() {
            return Err(too_large().into());
        }
        Ok(self.buffer.first().copied())
    }

    fn next(&mut self) -> Lexed<Option<u8>> {
        let byte = self.peek()?;
        self.at += usize::from(byte.is_some());
        if byte == Some(b'\n') {
            self.line += 1;
            self.column_base = -(self.at as i64);
        }
        Ok(byte)
    }

    fn place(&self) -> String {
        format!(
            "line {}, column {}",
            self.line,
            self.column_base + self.at as i64 + 1
        )
    }

    #[cold]
    fn broken(&self, wanted: &str) -> Box<Issue> {
        let rest =
            String::from_utf8_lossy(&self.buffer[self.at..self.buffer.len().min(self.at + 20)]);
        let found = match rest.lines().next() {
            Some(start) => format!(
                "`{}`",
                start
                    .escape_debug()
                    .to_string()
                    .replace("\\\"", "\"")
                    .replace("\\'", "'")
            ),
            None => "the end of the input".to_owned(),
        };
        Issue::new(
            "",
            "invalid_json",
            format!(
                "broken JSON at {}: found {found}, wanted {wanted}",
                self.place()
            ),
        )
        .into()
    }

    #[inline]
    fn skip_space(&mut self) -> Lexed<Option<u8>> {
        loop {
            match self.peek()? {
                Some(b' ' | b'\t' | b'\r') => self.at += 1,
                Some(b'\n') => drop(self.next()?),
                Some(b'/') => self.skip_comment()?,
                // A no-break space, from a form that went through a web page.
                Some(0xc2) => {
                    self.at += 1;
                    if self.peek()? != Some(0xa0) {
                        return Err(self.broken("JSON"));
                    }
                    self.at += 1;
                }
                other => return Ok(other),
            }
        }
    }

    fn skip_comment(&mut self) -> Lexed<()> {
        self.saw_comment = true;
        self.at += 1;
        match self.peek()? {
            Some(b'/') => self.skip_line(),
            Some(b'*') => {
                self.at += 1;
                let mut last = 0;
                while let Some(byte) = self.next()? {
                    if (std::mem::replace(&mut last, byte), byte) == (b'*', b'/') {
                        return Ok(());
                    }
                }
                Err(self.broken("`*/` to end the comment"))
            }
            _ => Err(self.broken("`//` or `/*` to start a comment")),
        }
    }

    fn skip_line(&mut self) -> Lexed<()> {
        while !matches!(self.next()?, None | Some(b'\n' | b'\r')) {}
        Ok(())
    }

    /// Skips a code fence and its language, if one is here. Returns whether any input follows.
    pub fn skip_fence(&mut self) -> Lexed<bool> {
        if matches!(self.skip_space()?, Some(b'`' | b'~')) {
            while self.peek()?.is_some_and(|byte| {
                matches!(byte, b'`' | b'~' | b' ') || byte.is_ascii_alphanumeric()
            }) {
                self.at += 1;
            }
        }
        Ok(self.skip_space()?.is_some())
    }

    pub fn finish(&mut self) -> Lexed<()> {
        // Some Windows tools end a file with Ctrl+Z.
        if self.skip_fence()? && self.peek()? != Some(0x1a) {
            return Err(self.broken("nothing more: send one form at a time"));
        }
        Ok(())
    }

    /// Reads a scalar whole, or the opening of an object or list.
    #[inline]
    pub fn value(&mut self) -> Lexed<Token> {
        let first = self.skip_space()?;
        self.after_value = !matches!(first, Some(b'{' | b'['));
        match first {
            Some(b'"') => self.string().map(|()| Token::String),
            Some(open @ (b'{' | b'[')) => {
                self.descend()?;
                self.at += 1;
                Ok(if open == b'{' {
                    Token::Object
                } else {
                    Token::List
                })
            }
            Some(b'-' | b'0'..=b'9' | b't' | b'f' | b'n') => self.word(),
            _ => Err(self.broken("a value; strings go in straight double quotes")),
        }
    }

    fn descend(&mut self) -> Lexed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message = format!(
                "JSON nested deeper than the limit of {} at {}",
                limits::NESTING,
                self.place()
            );
            return Err(Issue::new("", "too_deep", message).into());
        }
        Ok(())
    }

    fn word(&mut self) -> Lexed<Token> {
        self.text.clear();
        while let Some(byte) = self
            .peek()?
            .filter(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte))
        {
            if self.text.len() > 400 {
                break;
            }
            self.text.push(char::from(byte));
            self.at += 1;
        }
        match self.text.as_str() {
            "true" | "false" => Ok(Token::Bool),
            "null" => Ok(Token::Null),
            word if word.ends_with(|last: char| last.is_ascii_digit())
                && word.parse::<f64>().is_ok() =>
            {
                Ok(Token::Number)
            }
            word => {
                self.at = self.at.saturating_sub(word.len());
                Err(self.broken("a value; strings go in straight double quotes"))
            }
        }
    }

    /// Whether the open list or object has another entry. Consumes the comma or the closing bracket.
    #[inline]
    fn has_entry(&mut self, close: u8) -> Lexed<bool> {
        let mut byte = self.skip_space()?;
        if self.after_value && byte != Some(close) {
            if byte != Some(b',') {
                return Err(self.broken(&format!(
                    "`,` or `{}`; a quote inside a string is written \\\"",
                    char::from(close)
                )));
            }
            self.at += 1;
            byte = self.skip_space()?;
        }
        self.after_value = byte == Some(close);
        if self.after_value {
            self.at += 1;
            self.depth -= 1;
        }
        Ok(!self.after_value)
    }

    /// The next item of the open list.
    #[inline]
    pub fn item(&mut self) -> Lexed<Option<Token>> {
        if self.has_entry(b']')? {
            self.value().map(Some)
        } else {
            Ok(None)
        }
    }

    /// Whether the open object has another key, which is then in `text`.
    #[inline]
    pub fn key(&mut self) -> Lexed<bool> {
        if !self.has_entry(b'}')? {
            return Ok(false);
        }
        if self.peek()? != Some(b'"') {
            return Err(self.broken("a key in straight double quotes, or `}`"));
        }
        self.string()?;
        if self.skip_space()? != Some(b':') {
            return Err(self.broken("`:` after the key"));
        }
        self.at += 1;
        Ok(true)
    }

    /// Passes over the rest of a value whose first token has been read.
    pub fn skip(&mut self, token: Token) -> Lexed<()> {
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

    fn string(&mut self) -> Lexed<()> {
        self.at += 1;
        let first_line = self.line;
        let mut bytes = std::mem::take(&mut self.scratch);
        bytes.clear();
        loop {
            if self.peek()?.is_none() {
                return Err(self.broken(&format!(
                    "`\"` to end the string that starts on line {first_line}"
                )));
            }
            let rest = &self.buffer[self.at..];
            let plain = memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            bytes.extend_from_slice(&rest[..plain]);
            if bytes.len() > limits::STRING_BYTES {
                let message = format!(
                    "a string at {} is longer than the limit of 4 MiB; shorten it",
                    self.place()
                );
                return Err(Issue::new("", "string_too_long", message).into());
            }
            if !rest[..plain].is_ascii() {
                self.column_base -= rest[..plain]
                    .iter()
                    .filter(|byte| (0x80..0xc0).contains(*byte))
                    .count() as i64;
            }
            self.at += plain;
            match self.buffer.get(self.at) {
                Some(b'"') => break,
                Some(b'\\') => self.escape(&mut bytes)?,
                Some(_) => bytes.extend(self.next()?),
                None => {}
            }
        }
        self.at += 1;
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            self.saw_other_encoding = true;
            from_windows_1252(error.as_bytes())
        });
        self.scratch = std::mem::replace(&mut self.text, text).into_bytes();
        Ok(())
    }

    /// Reads a run of escapes, so that the two halves of a surrogate pair meet.
    fn escape(&mut self, bytes: &mut Vec<u8>) -> Lexed<()> {
        let mut high: Option<u16> = None;
        let mut push = |units: &[u16]| {
            for letter in char::decode_utf16(units.iter().copied()) {
                bytes.extend_from_slice(
                    letter
                        .unwrap_or('\u{fffd}')
                        .encode_utf8(&mut [0; 4])
                        .as_bytes(),
                );
            }
        };
        while self.peek()? == Some(b'\\') {
            self.at += 1;
            let unit =
                match self.peek()? {
                    Some(b'u') => self.hex_unit()?,
                    Some(b'n') => 10,
                    Some(b't') => 9,
                    Some(b'r') => 13,
                    Some(b'b') => 8,
                    Some(b'f') => 12,
                    Some(byte @ (b'"' | b'\\' | b'/' | b'\'')) => u16::from(byte),
                    _ => return Err(self.broken(
                        "an escape such as \\n after the backslash; a backslash is written \\\\",
                    )),
                };
            self.at += 1;
            if (0xd800..0xdc00).contains(&unit) && high.is_none() {
                high = Some(unit);
                continue;
            }
            match high.take() {
                Some(high) => push(&[high, unit]),
                None => push(&[unit]),
            }
            break;
        }
        push(high.as_slice());
        Ok(())
    }

    /// Leaves the position on the last digit.
    fn hex_unit(&mut self) -> Lexed<u16> {
        let mut unit = 0;
        for _ in 0..4 {
            self.at += 1;
            match self.peek()?.and_then(|byte| char::from(byte).to_digit(16)) {
                Some(digit) => unit = unit << 4 | digit as u16,
                None => {
                    return Err(
                        self.broken("four hex digits after \\u; a backslash is written \\\\")
                    );
                }
            }
        }
        Ok(unit)
    }
}

pub fn too_large() -> Issue {
    Issue::new(
        "",
        "input_too_large",
        "the input is larger than the limit of 256 MiB; send fewer or shorter options",
    )
}
