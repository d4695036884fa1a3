//! An object as it was written, with its keys understood but not yet given a meaning.

use serde_json::Number;

use super::lexer::Token;
use super::report::{Report, join};
use super::vocabulary::Field;
use crate::form::{Format, Options, quote};

#[derive(Debug)]
pub(super) enum Content {
    /// A string, number or boolean, as its text.
    Scalar(Token, String),
    Scalars(Vec<String>),
    Options(OptionList),
    Nodes(Vec<Node>),
    /// An object or list where the field takes none.
    Misplaced(Token),
}

#[derive(Debug, Default)]
pub(super) struct OptionList {
    pub options: Options,
    /// Where entries were left out, as indexes into `options`, so that paths still match the input.
    pub gaps: Vec<usize>,
    /// Whether an entry was refused, which says enough about a list that ends up empty.
    pub had_errors: bool,
}

impl OptionList {
    pub fn written_index(&self, index: usize) -> usize {
        index + self.gaps.partition_point(|gap| *gap <= index)
    }
}

#[derive(Debug)]
pub(super) struct Entry {
    pub field: Field,
    pub rank: usize,
    pub key: String,
    pub content: Content,
}

#[derive(Debug, Default)]
pub(super) struct Node {
    pub path: String,
    /// The key that it stands under, in an elicitation schema.
    pub name: Option<String>,
    /// Null and blank values are left out. Reading an entry removes it.
    pub entries: Vec<Entry>,
    pub unknown_keys: Vec<String>,
    /// Every known key as written, for `--strict`.
    pub keys: Vec<(Field, String)>,
}

impl Node {
    pub fn has(&self, field: Field) -> bool {
        self.entries.iter().any(|entry| entry.field == field)
    }

    /// The path of a field, under the key that was used for it.
    pub fn path_of(&self, field: Field, fallback: &str) -> String {
        join(
            &self.path,
            self.keys
                .iter()
                .find(|key| key.0 == field)
                .map_or(fallback, |key| &key.1),
        )
    }

    pub fn take(&mut self, field: Field) -> Option<(String, Content)> {
        let synonyms = self
            .entries
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, entry)| entry.field == field);
        let (at, _) = synonyms.min_by_key(|(_, entry)| entry.rank)?;
        let entry = self.entries.remove(at);
        Some((join(&self.path, &entry.key), entry.content))
    }

    pub fn nodes(&mut self, field: Field) -> Option<Vec<Self>> {
        match self.take(field)? {
            (_, Content::Nodes(nodes)) => Some(nodes),
            _ => None,
        }
    }

    /// Reads a scalar field, or reports what was found and what is wanted.
    pub fn scalar<T>(
        &mut self,
        field: Field,
        wanted: &str,
        report: &mut Report,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let (path, content) = self.take(field)?;
        let found = match &content {
            Content::Scalar(token, text) => match read(text) {
                Some(value) => return Some(value),
                None if *token == Token::String => quote(text),
                None => text.clone(),
            },
            Content::Misplaced(token) => token.name().to_owned(),
            _ => Token::List.name().to_owned(),
        };
        report.error(
            path,
            "wrong_type",
            format!("found {found}, wanted {wanted}"),
        );
        None
    }

    /// Text for the screen: without stray carriage returns, and absent if nothing of it would show.
    pub fn text(&mut self, field: Field, report: &mut Report) -> Option<String> {
        self.scalar(field, "a string", report, |text| {
            Some(text.replace('\r', ""))
        })
        .filter(|text| shows(text))
    }

    pub fn flag(&mut self, field: Field, report: &mut Report) -> Option<bool> {
        self.scalar(field, "true or false", report, flag)
    }

    pub fn count(&mut self, field: Field, report: &mut Report) -> Option<usize> {
        self.scalar(field, "a whole number from 0 up", report, |text| {
            whole_number(text).map(|number| number as usize)
        })
    }

    pub fn number(&mut self, field: Field, report: &mut Report) -> Option<Number> {
        self.scalar(field, "a number", report, |text| {
            Format::Number.number(text)
        })
    }

    /// Warns of everything in the object that nothing has read.
    pub fn warn_of_leftovers(&mut self, report: &mut Report) {
        for key in &self.unknown_keys {
            let message = super::vocabulary::unknown_key_message(super::vocabulary::FIELDS, key);
            report.warn(join(&self.path, key), "unknown_key", message);
        }
        for entry in self.entries.drain(..) {
            let message = "ignored: it has no meaning here, or another key already says the same";
            report.warn(join(&self.path, &entry.key), "ignored_key", message);
        }
    }
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text.trim() {
        "1" => Some(true),
        "0" => Some(false),
        word => Format::boolean(word),
    }
}

pub(super) fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim();
    let from_float = || {
        text.parse::<f64>()
            .ok()
            .filter(|number| *number >= 0.0 && number.fract() == 0.0)
    };
    text.parse()
        .ok()
        .or_else(|| from_float().map(|number| number as u64))
}

/// Whether anything of the text would be seen.
pub(super) fn shows(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_graphic)
        || !crate::text::clean(text).trim().is_empty()
}

/// Turns a literal `\n` into a line break, in text that has no real one. Windows paths and inline code keep theirs.
pub(super) fn mend_line_breaks(text: &str) -> String {
    if text.contains('\n') || !text.contains("\\n") {
        return text.to_owned();
    }
    let mut mended = String::with_capacity(text.len());
    let (mut rest, mut word_start) = (text, 0);
    while let Some(letter) = rest.chars().next() {
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let length = match letter {
            '`' if ticks < 3 => rest[ticks..]
                .find(&rest[..ticks])
                .map_or(ticks, |end| end + 2 * ticks),
            '`' => ticks,
            '\\' if rest.starts_with("\\\\") => 2,
            '\\' if rest.starts_with("\\r\\n")
                && !is_windows_path(&mended[word_start..], &rest[4..]) =>
            {
                rest = &rest[2..];
                continue;
            }
            '\\' if rest.starts_with("\\n")
                && !is_windows_path(&mended[word_start..], &rest[2..]) =>
            {
                mended.push('\n');
                (rest, word_start) = (&rest[2..], mended.len());
                continue;
            }
            _ => letter.len_utf8(),
        };
        mended.push_str(&rest[..length]);
        rest = &rest[length..];
        if letter.is_whitespace() || letter == '`' {
            word_start = mended.len();
        }
    }
    mended
}

/// Whether a `\n` between the start of a word and the text that follows is a path's separator and a name's `n`.
fn is_windows_path(start: &str, following: &str) -> bool {
    let start = start.trim_start_matches(['(', '"', '\'', '*']).as_bytes();
    let is_root =
        matches!(start, [b'A'..=b'Z' | b'a'..=b'z', b':'] | b"." | b".." | b"~" | [b'%', .., b'%']);
    let name = following
        .bytes()
        .take(255)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.".contains(byte));
    let after_name = &following.as_bytes()[name.count()..];
    let rest = following
        .bytes()
        .take(255)
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"_-.\\".contains(byte));
    let extension = following[..rest.count()]
        .trim_end_matches('.')
        .rsplit_once('.')
        .map_or("", |(_, last)| last);
    // As in `docs\notes.md`, but not in a list of files, where the word before has an extension too.
    let ends_in_file = (1..=4).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase())
        && following.starts_with(|letter: char| letter.is_ascii_lowercase())
        && start.last().is_some_and(u8::is_ascii_alphanumeric)
        && !start.iter().take(255).any(|byte| *byte == b'.');
    let leads_on = matches!(after_name, [b'\\', next, ..] if next.is_ascii_alphanumeric() && !b"ntr".contains(next));
    let continues_name =
        following.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    continues_name
        && (is_root
            || start.iter().take(255).any(|byte| *byte == b'\\')
            || leads_on
            || ends_in_file)
}

#[cfg(test)]
mod tests {
    use super::mend_line_breaks;

    #[test]
    fn literal_line_breaks_are_mended_outside_paths_and_code() {
        assert_eq!(
            mend_line_breaks(r"One?\n\nTwo:\n- a\n- b"),
            "One?\n\nTwo:\n- a\n- b"
        );
        assert_eq!(mend_line_breaks(r"```js\nlet a\n```"), "```js\nlet a\n```");
        assert_eq!(mend_line_breaks(r"Use `\n`?\nOr not"), "Use `\\n`?\nOr not");
        assert_eq!(
            mend_line_breaks(r"Files:\nmain.rs\nlib.rs\nand more"),
            "Files:\nmain.rs\nlib.rs\nand more"
        );
        for kept in [
            r"Save to C:\new\notes?",
            r"In C:\Program Files\nodejs\bin?",
            r"See .\node_modules",
            r"Delete lib\net\name.c or docs\notes.md?",
            r"On \\host\nas?",
            "a\nb\\nc",
        ] {
            assert_eq!(mend_line_breaks(kept), kept);
        }
    }
}
