use std::time::{Duration, Instant};

use asktty::internals::{Decoder, Event};

use crate::{for_seeds, pick};

const ESC_DELAY: Duration = Duration::from_millis(50);

/// Bytes, and the events that they are, in the settings' notation.
const KNOWN: &[(&[u8], &str)] = &[
    (b"a", "a"),
    ("é界👍".as_bytes(), "é 界 👍"),
    (b"\r\n", "enter"),
    (b"\r\0", "enter"),
    (b"x\n", "x ctrl+j"),
    (b"\x1b\r", "alt+enter"),
    (b"\x1d\x08\x7f", "ctrl+] backspace backspace"),
    (
        b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;129D",
        "up down shift+right left",
    ),
    (b"\x1bOM\x1bOH\x1bOP\x1b[[A", "enter home f1 f1"),
    (b"\x1b[Z\x1b\t", "shift+tab shift+tab"),
    (b"\x1b[3;5~\x1b[5~", "ctrl+delete pgup"),
    (b"\x1b[13;2u\x1b[27;2;13~", "shift+enter shift+enter"),
    (
        b"\x1b[27u\x1b[99;5u\x1b[1089::99;5u\x1b[57414u",
        "esc ctrl+c ctrl+c enter",
    ),
    (b"\x1b[27;5;1092~\x1b[110;2u", "ctrl+ф N"),
    (
        b"\x1b[1;1:1A\x1b[1;1:2A\x1b[3;1:3~\x1b[1;A",
        "up Repeat(up) up",
    ),
    (
        b"\x1b[200~a\r\x1b[A\x03\x1b[201~",
        "Paste(\"a\\r\\u{1b}[A\\u{3}\")",
    ),
    (
        b"\x1b[0n\x1b[12;40R",
        "Reply(Status) Reply(Cursor { row: 11, col: 39 })",
    ),
    (
        b"\x1b[?62;4c\x1b[?2026;2$y\x1b[?1u\x1b]11;rgb:00/00/00\x1b\\\x1bP>|tmux\x1b\\\x1b[I",
        "",
    ),
    (b"\xe9\r\x03", "\u{fffd} enter ctrl+c"),
    (b"\x1b[1;\x03", "ctrl+c"),
    (
        b"\x1b[<0;3;4M\x1b[<0;3;4m\x1b[<1M\x1b[M\x80\x80\x80",
        "Mouse(Mouse { kind: Click, col: 2, row: 3 })",
    ),
    (b"\x1b]x\x1bb", "alt+] x alt+b"),
];

fn notation(events: &[Event]) -> String {
    let word = |event: &Event| match event {
        Event::Key(key) => key.to_string(),
        Event::Repeat(key) => format!("Repeat({key})"),
        other => format!("{other:?}"),
    };
    events.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// Each chunk comes with the milliseconds that pass before it.
fn decode<'a>(chunks: impl IntoIterator<Item = (u64, &'a [u8])>) -> String {
    let (mut decoder, mut events, mut now) = (Decoder::new(ESC_DELAY), Vec::new(), Instant::now());
    for (pause, chunk) in chunks.into_iter().chain([(60_000, &b""[..])]) {
        now += Duration::from_millis(pause);
        while let Some(due) = decoder.deadline().filter(|due| *due <= now) {
            decoder.expire(due, &mut events);
        }
        decoder.feed(chunk, now, &mut events);
    }
    notation(&events)
}

#[test]
fn known_sequences_decode() {
    for (bytes, keys) in KNOWN {
        assert_eq!(decode([(0, *bytes)]), *keys);
    }
}

#[test]
fn the_keys_are_the_same_however_the_input_is_split() {
    for_seeds(2000, |rng| {
        let mut bytes = Vec::new();
        for _ in 0..rng.usize(1..12) {
            let (known, _) = pick(rng, KNOWN);
            match rng.u8(..4) {
                0 => bytes.push(rng.u8(..)),
                1 => bytes.extend(&known[..rng.usize(..known.len())]),
                _ => bytes.extend(known),
            }
        }
        let pieces: Vec<&[u8]> = bytes.chunk_by(|_, _| rng.u8(..3) > 0).collect();
        assert_eq!(
            decode(pieces.into_iter().map(|piece| (1, piece))),
            decode([(0, &bytes[..])]),
            "{bytes:?}"
        );
    });
}

#[test]
fn a_late_tail_is_rejoined_and_typing_is_not() {
    assert_eq!(
        decode([(0, &b"\x1b"[..]), (500, b"[B")]),
        "esc Unescape down"
    );
    assert_eq!(
        decode([(0, &b"\x1b"[..]), (300, b"O"), (300, b"A")]),
        "esc Unescape up"
    );
    assert_eq!(
        decode([(0, &b"\x1b"[..]), (99, b"\x1b[0n"), (400, b"[B")]),
        "esc Reply(Status) Unescape down"
    );
    assert_eq!(decode([(0, &b"\x1b["[..]), (500, b"B")]), "down");
    assert_eq!(
        decode([(0, &b"\x1b"[..]), (500, b"[0n")]),
        "esc Unescape Reply(Status)"
    );
    assert_eq!(decode([(0, &b"\x1b"[..]), (500, b"[")]), "esc [");
    assert_eq!(
        decode([(0, &b"\x1b"[..]), (200, b"O"), (100, b"k")]),
        "esc O k"
    );
    assert_eq!(decode([(0, &b"\x1b"[..]), (2000, b"[B")]), "esc [ B");
    assert_eq!(decode([(0, &b"\x1b\x1b"[..])]), "esc esc");
}
