//! Cuts HTML into tags, comments and text. What is not well formed is text.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser};

/// How many bytes are searched for the end of a tag, so that many unfinished ones cost little.
const LONGEST_TAG: usize = 2048;
const LONGEST_ENTITY: usize = 34;

pub(super) struct HtmlTag<'a> {
    /// In lower case.
    pub name: String,
    pub is_closing: bool,
    attributes: &'a str,
}

pub(super) enum Piece<'a> {
    Tag(HtmlTag<'a>),
    Comment,
    Text,
}

/// Each piece, with its source.
pub(super) fn pieces(mut html: &str) -> impl Iterator<Item = (Piece<'_>, &str)> {
    std::iter::from_fn(move || {
        let first = html.chars().next()?.len_utf8();
        let (piece, length) = if html.starts_with("<!--") {
            let end = html[2..].find("-->");
            (
                Piece::Comment,
                end.map_or(html.len(), |end| end + "<!-->".len()),
            )
        } else if let Some((tag, length)) = tag_at(html) {
            (Piece::Tag(tag), length)
        } else {
            (
                Piece::Text,
                html[first..]
                    .find('<')
                    .map_or(html.len(), |end| first + end),
            )
        };
        let (written, rest) = html.split_at(length);
        html = rest;
        Some((piece, written))
    })
}

/// The tag that `html` starts with, and its length.
fn tag_at(html: &str) -> Option<(HtmlTag<'_>, usize)> {
    let inner = html.strip_prefix('<')?;
    let named = inner.strip_prefix('/').unwrap_or(inner);
    let rest =
        named.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '-');
    let name = &named[..named.len() - rest.len()];
    if !name.starts_with(|letter: char| letter.is_ascii_alphabetic())
        || !rest.starts_with([' ', '\t', '\n', '/', '>'])
    {
        return None;
    }
    let mut quote = None;
    for (at, byte) in rest.bytes().enumerate().take(LONGEST_TAG) {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'<') => return None,
            (None, b'>') => {
                let tag = HtmlTag {
                    name: name.to_ascii_lowercase(),
                    is_closing: inner.starts_with('/'),
                    attributes: &rest[..at],
                };
                return Some((tag, html.len() - rest.len() + at + 1));
            }
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

impl<'a> HtmlTag<'a> {
    /// Empty if the tag has none of that name.
    pub fn attribute(&self, wanted: &str) -> Cow<'a, str> {
        let mut rest = self.attributes;
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let split = match after.chars().next() {
                Some(quote @ ('"' | '\'')) => after[1..].split_once(quote),
                _ => after.split_once(char::is_whitespace),
            };
            let (value, following) = split.unwrap_or((after, ""));
            let name = before.split_whitespace().next_back().unwrap_or("");
            if name.eq_ignore_ascii_case(wanted) {
                return decode(value);
            }
            rest = following;
        }
        Cow::default()
    }
}

/// Replaces character references, such as `&amp;`. The Markdown parser knows their names.
pub(super) fn decode(text: &str) -> Cow<'_, str> {
    let Some((head, mut rest)) = text.find('&').map(|at| text.split_at(at)) else {
        return text.into();
    };
    let mut decoded = head.to_owned();
    while !rest.is_empty() {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
        let name = rest
            .bytes()
            .skip(1)
            .take(LONGEST_ENTITY)
            .take_while(is_in_name)
            .count();
        if rest[1 + name..].starts_with(';') {
            for event in Parser::new(&rest[..name + 2]) {
                if let Event::Text(letters) = event {
                    decoded.push_str(&letters);
                }
            }
            rest = &rest[name + 2..];
        } else {
            decoded.push('&');
            rest = &rest[1..];
        }
        let plain = rest.find('&').unwrap_or(rest.len());
        decoded.push_str(&rest[..plain]);
        rest = &rest[plain..];
    }
    decoded.into()
}
