//! Mends the slips that models make in text: stray carriage returns, and line breaks that were escaped twice.

/// No file name is longer. Looking no further keeps the mending linear.
const LONGEST_FILE_NAME: usize = 255;

/// Whether anything of the text would be seen.
pub(super) fn is_visible(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_graphic)
        || !crate::text::clean(text).trim().is_empty()
}

/// The text without carriage returns, unless nothing of it would be seen.
pub(super) fn visible_text(text: &str) -> Option<String> {
    let text = text.replace('\r', "");
    is_visible(&text).then_some(text)
}

pub(super) fn drop_carriage_returns(text: &mut String) {
    if text.as_bytes().contains(&b'\r') {
        text.retain(|letter| letter != '\r');
    }
}

/// Joins the paragraphs that are present, each with its line breaks mended.
pub(super) fn join_paragraphs(paragraphs: &[Option<String>]) -> Option<String> {
    let mended: Vec<String> = paragraphs
        .iter()
        .flatten()
        .map(|text| mend_line_breaks(text.trim_end()))
        .collect();
    let joined = mended.join("\n\n");
    // Trimming may take the only real line break, and a second reading must not then see new ones.
    let text = mend_line_breaks(joined.trim_end()).trim_end().to_owned();
    is_visible(&text).then_some(text)
}

/// Adds the paragraphs that the text doesn't have yet.
pub(super) fn add_paragraphs(text: &mut String, paragraphs: Vec<String>) {
    for paragraph in paragraphs {
        let Some(paragraph) = join_paragraphs(&[Some(paragraph)]) else {
            continue;
        };
        if text.is_empty() {
            *text = paragraph;
        } else if !text.contains(&paragraph) {
            text.push_str("\n\n");
            text.push_str(&paragraph);
        }
    }
}

/// Turns a literal `\n` into a line break, in text that has no real one. Windows paths and inline code keep theirs.
pub(super) fn mend_line_breaks(text: &str) -> String {
    if text.contains('\n') || !text.contains("\\n") {
        return text.to_owned();
    }
    let mut mended = String::with_capacity(text.len());
    let mut rest = text;
    let mut word_start = 0;
    while let Some(letter) = rest.chars().next() {
        let after_break = rest.strip_prefix("\\r\\n").or(rest.strip_prefix("\\n"));
        if let Some(after_break) = after_break
            && !is_windows_path(&mended[word_start..], after_break)
        {
            mended.push('\n');
            rest = after_break;
            word_start = mended.len();
            continue;
        }
        let kept_length = match letter {
            '`' => code_span_length(rest),
            '\\' if rest.starts_with("\\\\") => 2,
            _ => letter.len_utf8(),
        };
        mended.push_str(&rest[..kept_length]);
        rest = &rest[kept_length..];
        if letter.is_whitespace() || letter == '`' {
            word_start = mended.len();
        }
    }
    if mended.contains('\n') {
        return mend_quotes_and_indents(mended);
    }
    mended
}

/// For a text whose line breaks were escaped twice, and so perhaps its quotes and tabs too.
fn mend_quotes_and_indents(mut text: String) -> String {
    let are_all_quotes_escaped = text.matches('"').count() == text.matches("\\\"").count();
    if are_all_quotes_escaped {
        text = text.replace("\\\"", "\"");
    }
    let mut mended = String::with_capacity(text.len());
    for mut line in text.split_inclusive('\n') {
        while !mended.is_empty()
            && let Some(rest) = line.strip_prefix("\\t")
        {
            mended.push('\t');
            line = rest;
        }
        mended.push_str(line);
    }
    mended
}

/// The length of the inline code that `text` starts with. Of a fence or an unclosed span, only the backticks count.
pub(super) fn code_span_length(text: &str) -> usize {
    let after_ticks = text.trim_start_matches('`');
    let ticks = &text[..text.len() - after_ticks.len()];
    let is_fence = ticks.len() >= 3;
    if !is_fence && let Some(code_length) = after_ticks.find(ticks) {
        return code_length + 2 * ticks.len();
    }
    ticks.len()
}

/// Whether a `\n` between the start of a word and the text after it is a path's separator and a name's `n`.
fn is_windows_path(before: &str, after: &str) -> bool {
    let continues_name =
        after.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    if !continues_name {
        return false;
    }
    let before = before.trim_start_matches(['(', '"', '\'', '*']).as_bytes();
    let is_root = matches!(before, [b'A'..=b'Z' | b'a'..=b'z', b':'] | b"." | b".." | b"~" | [b'%', .., b'%']);
    let follows_separator = before
        .iter()
        .take(LONGEST_FILE_NAME)
        .any(|byte| *byte == b'\\');
    is_root || follows_separator || leads_to_separator(after) || ends_in_file(before, after)
}

/// As in `lib\net\socket`: the name ends at a backslash that starts no escape.
fn leads_to_separator(after: &str) -> bool {
    let name = leading_name(after, b"_-.");
    match &after.as_bytes()[name.len()..] {
        [b'\\', next, ..] => next.is_ascii_alphanumeric() && !b"ntr".contains(next),
        _ => false,
    }
}

/// As in `docs\notes.md`, but not in a list of files, where the word before has an extension too.
fn ends_in_file(before: &[u8], after: &str) -> bool {
    let path = leading_name(after, b"_-.\\").trim_end_matches('.');
    let Some((_, extension)) = path.rsplit_once('.') else {
        return false;
    };
    let is_extension = (1..=4).contains(&extension.len())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase());
    let follows_folder = before.last().is_some_and(u8::is_ascii_alphanumeric)
        && !before
            .iter()
            .take(LONGEST_FILE_NAME)
            .any(|byte| *byte == b'.');
    is_extension && follows_folder && after.starts_with(|letter: char| letter.is_ascii_lowercase())
}

/// The ASCII letters, digits and `marks` that `text` starts with.
fn leading_name<'a>(text: &'a str, marks: &[u8]) -> &'a str {
    let length = text
        .bytes()
        .take(LONGEST_FILE_NAME)
        .take_while(|byte| byte.is_ascii_alphanumeric() || marks.contains(byte))
        .count();
    &text[..length]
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
