//! Seeded property tests, in process. `SEEDS=100000 cargo test --release --test properties` runs them for longer.

#[path = "../support/emulator.rs"]
#[allow(
    dead_code,
    reason = "shared with the behaviour tests, which use the rest"
)]
mod emulator;

#[path = "../support/invariants.rs"]
mod invariants;

mod commands;
mod decoder;
mod deliberate;
mod dialog;
mod documents;
mod editor;
mod filter;
mod keyboard;
mod layers;
mod locales;
mod markdown;
mod pacer;
mod reader;
mod renderer;
mod review;
mod slow_link;

use fastrand::Rng;

/// Runs a check for each seed, and names the seed that fails.
fn for_seeds(count: u64, check: impl Fn(&mut Rng)) {
    struct Running(u64);
    impl Drop for Running {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("failed with seed {}", self.0);
            }
        }
    }
    for seed in 0..std::env::var("SEEDS").map_or(count, |count| count.parse().unwrap()) {
        let _running = Running(seed);
        check(&mut Rng::with_seed(seed));
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Text with wide, combining, doubtful and invisible characters in it.
fn awkward_text(rng: &mut Rng, most: usize) -> String {
    let pieces = [
        "a",
        "word",
        " ",
        " ",
        "   ",
        "界",
        "日本語",
        "e\u{301}",
        "é",
        "-",
        "\t",
        "\u{200b}",
        "👍🏽",
        "❤️",
        "👨‍👩‍👧",
        "🇧🇷",
    ];
    let known = if rng.bool() { 12 } else { pieces.len() };
    (0..rng.usize(..=most))
        .map(|_| pick(rng, &pieces[..known]))
        .collect()
}
