//! What must hold for any input. The property tests and the fuzzers both check these.

use std::time::{Duration, Instant};

use asktty::Form;
use asktty::internals::{Decoder, Document, Glyphs, Ink};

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
    let document = Document::markdown(
        &String::from_utf8_lossy(bytes),
        Ink::PLAIN,
        &Glyphs::UNICODE,
    );
    for row in [1, 17, 80]
        .into_iter()
        .flat_map(|columns| document.lay_out(columns).rows)
    {
        assert!(
            !row.text()
                .contains(|letter: char| letter.is_control() && letter != '\t'),
            "{row:?}"
        );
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
