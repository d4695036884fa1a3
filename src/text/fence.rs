//! Recognises the lines that open and close a fenced code block, without a parser.

/// The run of backticks or tildes in a line that is a fence, also behind the marks of quotes and lists.
#[inline]
pub(super) fn fence_of(line: &[u8]) -> Option<&[u8]> {
    let start = line
        .iter()
        .position(|byte| !is_margin(*byte) && !is_in_list_marker(*byte))?;
    let mark = line[start];
    if !matches!(mark, b'`' | b'~') {
        return None;
    }
    let length = line[start..]
        .iter()
        .take_while(|byte| **byte == mark)
        .count();
    let (fence, info) = line[start..].split_at(length);
    let is_inline_code = info.iter().any(|byte| matches!(byte, b'`'));
    if length < 3 || is_inline_code {
        return None;
    }
    Some(fence)
}

/// Whether `line` ends the block that the fence `open` began.
pub(super) fn closes(line: &[u8], open: &[u8]) -> bool {
    let Some(fence) = fence_of(line) else {
        return false;
    };
    // Behind the sign of a diff or the marker of a list, a fence is part of the code.
    let first = line.iter().find(|byte| !is_margin(**byte));
    first == Some(&open[0])
        && fence.len() >= open.len()
        && line.trim_ascii_end().last() == Some(&open[0])
}

/// The fence of a code block whose list item began in an earlier chunk, where the parser can't see it.
pub(super) fn without_list_marks(fence: &str) -> &str {
    let marks = fence
        .bytes()
        .take_while(|byte| matches!(byte, b' ' | b'\t') || is_in_list_marker(*byte));
    &fence[marks.count()..]
}

fn is_margin(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'>')
}

fn is_in_list_marker(byte: u8) -> bool {
    matches!(byte, b'-' | b'*' | b'+' | b'0'..=b'9' | b'.' | b')')
}
