//! The client's lines, on their way to the SDK.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

use crate::form::limits;

/// Returns when stdin ends, or the SDK stops reading.
pub async fn pass_on(feed: &mut DuplexStream) {
    let (mut stdin, mut line) = (BufReader::new(tokio::io::stdin()), Vec::new());
    while (&mut stdin)
        .take(limits::INPUT_BYTES)
        .read_until(b'\n', &mut line)
        .await
        .is_ok_and(|count| count > 0)
    {
        replace_lone_surrogates(&mut line);
        if feed.write_all(&std::mem::take(&mut line)).await.is_err() {
            break;
        }
    }
}

/// JavaScript writes half an emoji as a lone `\ud83d`, and the SDK would drop that request without a reply.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += offset;
        match (unit(json, at), unit(json, at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 6,
            (Some(0xd800..0xe000), _) => json[at + 2..at + 6].copy_from_slice(b"fffd"),
            _ => {}
        }
        at += 2;
    }
}
