//! Recognises the lines that open and close a fenced code block, without a parser.

/// The run of backticks or tildes in a line that is a fence, also behind the marks of quotes and lists.
pub(super) fn fence_of(line: &[u8]) -> Option<&[u8]> {
    let is_lead = |byte: &u8| matches!(byte, b' ' | b'\t' | b'>' | b'-' | b'*');
    let start = line.iter().position(|byte| !is_lead(byte))?;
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
    fence[0] == open[0]
        && fence.len() >= open.len()
        && line.trim_ascii_end().last() == Some(&open[0])
}
