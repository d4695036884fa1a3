use fastrand::Rng;
use serde_json::{Value, json};

use crate::{awkward_text, for_seeds, invariants, pick};

const KEYS: &str = "questions question prompt header label id options choices value description preview default kind type multi \
                    title intro context required minimum max_selected format input requestedSchema properties enum items timeout";
const WORDS: &[&str] = &[
    "multi",
    "text",
    "boolean",
    "a",
    "b (Recommended)",
    "x\\ny",
    "C:\\new",
    " ",
    "[\"a\"]",
    "\x1b[1m",
    "q2",
    "true",
    "\r\n",
];

/// JSON made of the reader's own words, in any arrangement.
fn random_json(rng: &mut Rng, depth: usize) -> Value {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    match rng.u8(..if depth == 0 { 5 } else { 10 }) {
        0 => pick(rng, &[&json!(null), &json!(true), &json!(2), &json!(1.5)]).clone(),
        1 => awkward_text(rng, 4).into(),
        2..5 => (0..rng.usize(1..3))
            .map(|_| pick(rng, WORDS))
            .collect::<String>()
            .into(),
        5 => random_json(rng, depth - 1).to_string().into(),
        6..8 => (0..rng.usize(..4))
            .map(|_| random_json(rng, depth - 1))
            .collect(),
        _ => (0..rng.usize(..5))
            .map(|_| (pick(rng, &keys), random_json(rng, depth - 1)))
            .collect(),
    }
}

#[test]
fn what_check_prints_reads_back_as_itself() {
    for_seeds(200, |rng| {
        invariants::reader(crate::dialog::random_form(rng).to_string().as_bytes());
    });
    for_seeds(5000, |rng| {
        let mut question = json!({"prompt": random_json(rng, 0), "options": random_json(rng, 2)});
        question
            .as_object_mut()
            .unwrap()
            .extend(random_json(rng, 2).as_object().cloned().unwrap_or_default());
        invariants::reader(question.to_string().as_bytes());
    });
}

#[test]
fn no_bytes_make_the_reader_or_markdown_panic() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut samples: Vec<Vec<u8>> = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
        .collect();
    samples.sort();
    for_seeds(1500, |rng| {
        let mut bytes = samples[rng.usize(..samples.len())].clone();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..bytes.len());
            let byte = if rng.bool() {
                rng.u8(..)
            } else {
                pick(rng, b"\"\\[]{},:/*`|-\n")
            };
            if rng.bool() {
                bytes[at] = byte;
            } else {
                bytes.insert(at, byte);
            }
        }
        if rng.u8(..8) == 0 {
            bytes.truncate(rng.usize(..bytes.len()));
        }
        invariants::reader(&bytes);
        invariants::markdown(&bytes);
        invariants::decoder(&bytes);
    });
}
