//! Reviewing a diff of 500 files and 100,000 lines.

use std::fmt::Write;
use std::time::Duration;

use crate::contestant::Contestant;
use crate::labels::labels;
use crate::{ASKTTY, Race, heading, median, milliseconds};

const FILES: usize = 500;
const HUNKS: usize = 20;
const RUNS: usize = 5;
const KEYS: [(&str, &[&str]); 10] = [
    ("Down", &["\x1b[B"; 30]),
    ("PgDn", &["\x1b[6~"; 30]),
    ("`]` and `}`", &["]", "]", "}", "}", "[", "{"]),
    ("End and Home", &["\x1b[F", "\x1b[H"]),
    ("A note", &["]", "c", "n", "o", "\r", "\x1b[F", ")"]),
    (
        "A search",
        &["/", "v", "a", "z", "z", "\x7f", "\x7f", "\r", "n", "N", "N"],
    ),
    ("Viewed", &["m", "m", "{", "m"]),
    (
        "The list of files",
        &["f", "\x1b[A", "\x1b[H", "\x1b[F", "\r"],
    ),
    ("Side by side", &["s", "\x1b[5~", "\x1b[5~", "s"]),
    ("The verdict", &["\r", "r"]),
];

/// Each hunk has ten lines. `edition` goes into one of each file's.
fn diff(edition: usize) -> String {
    let labels = labels(FILES * HUNKS);
    let mut diff = String::new();
    for (file, labels) in labels.chunks(HUNKS).enumerate() {
        let path = format!("src/{}.rs", labels[0]);
        writeln!(
            diff,
            "diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}"
        )
        .unwrap();
        for (hunk, label) in labels.iter().enumerate() {
            let start = hunk * 40 + 1;
            let limit = if hunk == 0 { edition } else { 0 };
            writeln!(
                diff,
                "@@ -{start},8 +{start},8 @@ fn step_{file}_{hunk}() {{"
            )
            .unwrap();
            for (index, sign) in "   --++   ".chars().enumerate() {
                let call = if sign == '+' {
                    format!("open_within({limit}, ")
                } else {
                    "open(".to_owned()
                };
                writeln!(
                    diff,
                    "{sign}    let part_{} = {call}\"{label}\")?;",
                    index % 2
                )
                .unwrap();
            }
        }
    }
    diff
}

pub fn times(race: &Race) {
    let [work, earlier] = [1, 2].map(|edition| {
        let path = race.folder.path().join(format!("{edition}.diff"));
        std::fs::write(&path, diff(edition)).unwrap();
        path.display().to_string()
    });
    for (title, flags) in [
        ("A first round", vec![]),
        ("A second round", vec!["--since", &earlier]),
    ] {
        let words: Vec<String> = [ASKTTY, "review", &work]
            .into_iter()
            .chain(flags)
            .map(str::to_owned)
            .collect();
        let mut first_frames = Vec::new();
        let mut slowest = vec![Vec::new(); KEYS.len()];
        let mut memory = 0.0f64;
        for _ in 0..RUNS {
            let mut review = Contestant::start(&words, None, None);
            review.wait_for(|screen| screen.contains("part_0"));
            first_frames.push(milliseconds(review.read_at - review.started));
            for ((_, keys), slowest) in KEYS.iter().zip(&mut slowest) {
                let mut time = |key: &&str| {
                    // Colours arrive later, in frames of their own.
                    review.settle(Duration::from_millis(30));
                    milliseconds(review.time_to_first_byte(key.as_bytes()))
                };
                slowest.push(keys.iter().map(&mut time).fold(0.0, f64::max));
            }
            memory = memory.max(review.peak_mib());
        }
        heading(
            &format!("{title}: medians of {RUNS}, at most {memory:.0} MiB"),
            &["ms"],
        );
        println!("| The first frame | {:.1} |", median(first_frames));
        for ((name, _), slowest) in KEYS.iter().zip(slowest) {
            println!("| {name}, slowest | {:.1} |", median(slowest));
        }
    }
}
