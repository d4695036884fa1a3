#![no_main]

#[path = "../support/invariants.rs"]
mod invariants;

static CHECK: std::sync::LazyLock<fn(&[u8])> =
    std::sync::LazyLock::new(|| match std::env::var("PART").as_deref() {
        Ok("reader") => invariants::reader,
        Ok("markdown") => invariants::markdown,
        Ok("decoder") => invariants::decoder,
        _ => panic!("PART is reader, markdown or decoder"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| CHECK(bytes));
