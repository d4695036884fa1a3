//! Every kind of key, beside the peers.

use std::time::{Duration, Instant};

use crate::contestant::Contestant;
use crate::{ASKTTY, MILLION, Race, heading, labels, median, milliseconds, settle_all};

const RUNS: usize = 3;
const KEYS_IN_A_RUN: usize = 90;
/// The last keys of a run, when every list scrolls.
const STEADY_KEYS: usize = 50;

/// Enter and a digit each go on to the next question, and must not run out of them.
const QUESTIONS: usize = KEYS_IN_A_RUN + 10;

const DOWN: &[u8] = b"\x1b[B";
const UP: &[u8] = b"\x1b[A";
const PAGE_DOWN: &[u8] = b"\x1b[6~";

struct Entrant {
    program: &'static str,
    options: usize,
    key_name: &'static str,
    /// They are pressed in turn.
    keys: &'static [&'static [u8]],
}

const fn entrant(
    program: &'static str,
    options: usize,
    key_name: &'static str,
    keys: &'static [&'static [u8]],
) -> Entrant {
    Entrant {
        program,
        options,
        key_name,
        keys,
    }
}

/// `cat` comes first, as the floor.
const FIELD: &[Entrant] = &[
    entrant("cat", 1, "Down", &[DOWN]),
    entrant("ask", 100, "Down", &[DOWN]),
    entrant("choose", MILLION, "Down", &[DOWN]),
    entrant("choose --lean", MILLION, "Down", &[DOWN]),
    entrant("ask", MILLION, "`j`", &[b"j"]),
    entrant("choose --multi", MILLION, "Space", &[b" "]),
    entrant("ask, for text", 1, "Typing", &[b"a", b"b"]),
    entrant("choose", MILLION, "PgDn", &[PAGE_DOWN]),
    entrant("demo", 3, "Between previews", &[DOWN, UP]),
    entrant("demo", 3, "Tab", &[b"\t", b"\x1b[Z"]),
    entrant("ask, many questions", QUESTIONS, "Enter", &[b"\r"]),
    entrant("ask, many questions", QUESTIONS, "A digit", &[b"2"]),
    entrant("fzy", MILLION, "Down", &[DOWN]),
    entrant("whiptail", 10_000, "Down", &[DOWN]),
    entrant("whiptail", 10_000, "PgDn", &[PAGE_DOWN]),
    entrant("dialog", 10_000, "Down", &[DOWN]),
    entrant("dialog", 10_000, "PgDn", &[PAGE_DOWN]),
    entrant("sk", MILLION, "Down", &[DOWN]),
    entrant("sk", MILLION, "PgDn", &[PAGE_DOWN]),
    entrant("fzf", MILLION, "Down", &[DOWN]),
    entrant("fzf", MILLION, "PgDn", &[PAGE_DOWN]),
];

#[derive(Default)]
struct Tally {
    milliseconds: Vec<f64>,
    steady_bytes: Vec<f64>,
    idle_wake_ups: u64,
}

impl Entrant {
    fn press(&self, turn: usize, contestant: &mut Contestant, tally: &mut Tally) {
        let key = match self.keys[turn % self.keys.len()] {
            DOWN => contestant.down_key(),
            key => key,
        };
        let (time, bytes) = contestant.time_key(key);
        tally.milliseconds.push(milliseconds(time));
        if turn >= KEYS_IN_A_RUN - STEADY_KEYS {
            tally.steady_bytes.push(bytes as f64);
        }
        contestant.run_until(Instant::now() + Duration::from_millis(2));
    }
}

fn run(race: &Race, tallies: &mut [Tally]) {
    let start = |entrant: &Entrant| race.start(entrant.program, entrant.options, None);
    let mut running: Vec<Contestant> = FIELD.iter().map(start).collect();
    settle_all(&mut running);
    let mut order: Vec<usize> = (0..FIELD.len()).collect();
    for turn in 0..KEYS_IN_A_RUN {
        fastrand::shuffle(&mut order);
        for &at in &order {
            FIELD[at].press(turn, &mut running[at], &mut tallies[at]);
        }
    }
    settle_all(&mut running);
    let sleeps: Vec<u64> = running.iter().map(Contestant::sleeps).collect();
    std::thread::sleep(Duration::from_secs(1));
    for (at, contestant) in running.iter().enumerate() {
        let wake_ups = contestant.sleeps().saturating_sub(sleeps[at]);
        tallies[at].idle_wake_ups = tallies[at].idle_wake_ups.max(wake_ups);
    }
}

pub fn times(race: &Race) {
    heading(
        &format!("{KEYS_IN_A_RUN} keys in each of {RUNS} runs: medians"),
        &[
            "key",
            "options",
            "key to frame, ms",
            "times cat's",
            "bytes",
            "idle wake-ups in 1 s",
        ],
    );
    let mut tallies: Vec<Tally> = FIELD.iter().map(|_| Tally::default()).collect();
    for _ in 0..RUNS {
        run(race, &mut tallies);
    }
    let floor = median(tallies[0].milliseconds.clone());
    for (entrant, tally) in FIELD.iter().zip(tallies) {
        let time = median(tally.milliseconds);
        println!(
            "| {} | {} | {} | {time:.3} | {:.2} | {} | {} |",
            entrant.program,
            entrant.key_name,
            entrant.options,
            time / floor,
            median(tally.steady_bytes),
            tally.idle_wake_ups
        );
    }
}

/// All that `choose` executes in a life with so many Downs, as valgrind counts it.
fn instructions_with(race: &Race, presses: usize) -> usize {
    let counts = race.folder.path().join(format!("callgrind-{presses}"));
    let command = [
        "valgrind",
        "--quiet",
        "--tool=callgrind",
        &format!("--callgrind-out-file={}", counts.display()),
        ASKTTY,
        "choose",
        "Which one?",
    ];
    let input = race.file("lines", 1000);
    let mut contestant = Contestant::start(&command.map(str::to_owned), Some(&input), None);
    contestant.wait_for(|screen| screen.contains(&labels(1)[0]));
    contestant.settle(Duration::from_secs(3));
    for _ in 0..presses {
        contestant.time_key(DOWN);
        contestant.settle(Duration::from_millis(40));
    }
    contestant.send(b"\x03");
    contestant.settle(Duration::from_secs(3));
    let counts = std::fs::read_to_string(counts).unwrap();
    let total = counts
        .lines()
        .find_map(|line| line.strip_prefix("totals: "));
    total.unwrap().trim().parse().unwrap()
}

pub fn instructions(race: &Race) {
    const PRESSES: usize = 100;
    let spent = instructions_with(race, PRESSES) - instructions_with(race, 0);
    println!("\nInstructions per Down: {}", spent / PRESSES);
}
