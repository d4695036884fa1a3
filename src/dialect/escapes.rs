//! Letters that were escaped twice, and so arrive as `\u9009`.

use super::mend::code_span_length;
use crate::form::{Choice, Options, Question};

/// `\u` and four hex digits.
const ESCAPE_BYTES: usize = 6;

/// Decodes a question's texts if all of them look as an ASCII-only serialiser would have written them.
///
/// A question that is about escapes rarely does. Values stay as they were given.
pub(super) fn decode_question(question: &mut Question) {
    let has_escapes = question.prompt.contains("\\u") || question.options.contains_text("\\u");
    if !has_escapes || !may_be_escaped(question.prompt.as_bytes()) {
        return;
    }
    let is_escaped =
        |choice: Choice<'_>| may_be_escaped(choice.label) && may_be_escaped(choice.description);
    if !question.options.iter().all(is_escaped) {
        return;
    }
    let prompt = decode(&question.prompt);
    if prompt != question.prompt {
        let given = std::mem::replace(&mut question.prompt, prompt);
        question.given_prompt.get_or_insert(given);
    }
    question.options = decode_options(&question.options);
}

fn decode_options(escaped: &Options) -> Options {
    let decode_bytes = |bytes: &[u8]| decode(&String::from_utf8_lossy(bytes));
    let mut options = Options::default();
    for choice in escaped.iter() {
        options.push(Choice {
            label: decode_bytes(choice.label).as_bytes(),
            value: choice.value_bytes(),
            description: decode_bytes(choice.description).as_bytes(),
            preview: decode_bytes(choice.preview).as_bytes(),
            recommended: choice.recommended,
        });
    }
    options
}

/// Whether the text is ASCII, and has only such backslashes as JSON writes.
fn may_be_escaped(text: &[u8]) -> bool {
    let mut backslashes = memchr::memchr_iter(b'\\', text);
    text.is_ascii()
        && backslashes.all(|at| matches!(text.get(at + 1), Some(b'u' | b'n' | b't' | b'"')))
}

/// Decodes the escapes of letters and signs outside ASCII. Code keeps its escapes.
pub(super) fn decode(text: &str) -> String {
    if !may_be_escaped(text.as_bytes()) {
        return text.to_owned();
    }
    let mut decoded = String::with_capacity(text.len());
    let mut is_in_fence = false;
    let mut rest = text;
    while let Some(at) = rest.find(['\\', '`']) {
        decoded.push_str(&rest[..at]);
        rest = &rest[at..];
        if rest.starts_with("```") {
            is_in_fence = !is_in_fence;
        }
        let length = if rest.starts_with('`') {
            code_span_length(rest)
        } else {
            escapes_length(rest).max(1)
        };
        let (piece, after) = rest.split_at(length);
        match decode_run(piece) {
            Some(letters) if !is_in_fence => decoded.push_str(&letters),
            _ => decoded.push_str(piece),
        }
        rest = after;
    }
    decoded.push_str(rest);
    decoded
}

/// The length of the escapes that `text` starts with.
fn escapes_length(text: &str) -> usize {
    let is_escape =
        |bytes: &&[u8]| bytes.starts_with(b"\\u") && bytes[2..].iter().all(u8::is_ascii_hexdigit);
    let escapes = text.as_bytes().chunks_exact(ESCAPE_BYTES);
    escapes.take_while(is_escape).count() * ESCAPE_BYTES
}

/// `None` unless they stand for something that can be seen, and that needed escaping.
fn decode_run(escapes: &str) -> Option<String> {
    if !escapes.starts_with("\\u") {
        return None;
    }
    let letters: String = serde_json::from_str(&format!("\"{escapes}\"")).ok()?;
    let is_plain = |letter: char| !letter.is_ascii() && !letter.is_control();
    let is_seen = crate::text::width(letters.trim()) > 0;
    (is_seen && letters.chars().all(is_plain)).then_some(letters)
}
