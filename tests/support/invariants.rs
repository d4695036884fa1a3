//! What must hold for any input. The property tests and the fuzzers both check these.

use std::time::{Duration, Instant};

use asktty::Form;
use asktty::internals::{Decoder, Glyphs, Ink, Layout, Part};

/// Nothing panics, and what `check` prints reads back as itself.
pub fn reader(bytes: &[u8]) {
    match Form::read(bytes) {
        Ok(form) => {
            let again = Form::read(form.to_json().as_bytes())
                .unwrap_or_else(|error| panic!("{error}\n{}", form.to_json()));
            assert_eq!(again.to_json(), form.to_json());
            assert_eq!(again.warnings(), []);
        }
        Err(invalid) => assert!(!invalid.issues().is_empty()),
    }
}

/// Nothing panics, and no control character but the tab gets through.
pub fn markdown(bytes: &[u8]) {
    let part = Part::markdown(bytes, Ink::PLAIN);
    for columns in [1, 17, 80] {
        let layouts = Layout::of_chunks(&part, columns, &Glyphs::UNICODE);
        for row in layouts.flat_map(|layout| layout.rows) {
            let is_unsafe = |letter: char| letter.is_control() && letter != '\t';
            assert!(!row.line.text().contains(is_unsafe), "{row:?}");
        }
    }
}

/// Nothing panics, and the events don't depend on how the bytes are split.
pub fn decoder(bytes: &[u8]) {
    let decode = |size: usize| {
        let (mut decoder, mut events, now) = (
            Decoder::new(Duration::from_millis(50)),
            Vec::new(),
            Instant::now(),
        );
        bytes
            .chunks(size)
            .for_each(|chunk| decoder.feed(chunk, now, &mut events));
        decoder.flush(&mut events);
        events
    };
    for size in [1, 3] {
        assert_eq!(decode(size), decode(usize::MAX));
    }
}
