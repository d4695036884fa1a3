//! Start-up and `list`, with an empty store and with 10,000 stored forms. `cargo bench --bench store`.

#[path = "../tests/support/pty.rs"]
mod pty;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const STORED: usize = 10_000;
const ROUNDS: usize = 41;

fn asktty(home: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_asktty"));
    command
        .args(args)
        .env_clear()
        .env("HOME", home)
        .env("TERM", "xterm")
        .stdout(Stdio::null());
    command
}

/// Copies of the fixture's records: a third each answered, cancelled and interrupted.
fn fill(home: &Path) {
    let (fixture, state) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/store-v1/forms"),
        home.join(".local/state/asktty"),
    );
    let records: Vec<_> = fs::read_dir(fixture)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    for (number, record) in records.iter().cycle().take(STORED).enumerate() {
        let folder = state.join(format!("forms/copy{number}"));
        fs::create_dir_all(&folder).unwrap();
        for file in fs::read_dir(record).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.join(file.file_name())).unwrap();
        }
        if fs::read_to_string(folder.join("result.json"))
            .unwrap()
            .contains("aborted")
        {
            let group = state.join(format!("unfinished/{number:016x}"));
            fs::create_dir_all(&group)
                .and_then(|()| fs::write(group.join(format!("copy{number}")), ""))
                .unwrap();
        }
    }
}

/// The milliseconds until the demo's first frame, and those that `list` takes while it is open.
fn measure(home: &Path) -> [f64; 2] {
    let pty = pty::Pty::new(80, 24);
    let (mut child, started, mut seen) = (
        pty.spawn(&mut asktty(home, &["demo"])),
        Instant::now(),
        Vec::new(),
    );
    while !seen.windows(6).any(|bytes| bytes == b"bucket") {
        seen.extend(pty.read(Duration::from_secs(1)));
    }
    let first_frame = started.elapsed();
    pty.write(b"\x1b[0n\x1b[0n");
    // Lets the form be written, and its code highlighted.
    while !pty.read(Duration::from_millis(150)).is_empty() {
        pty.write(b"\x1b[0n");
    }
    let started = Instant::now();
    assert!(asktty(home, &["list"]).status().unwrap().success());
    let list = started.elapsed();
    pty.write(b"\x03");
    child.wait().unwrap();
    [first_frame, list].map(|time| time.as_secs_f64() * 1e3)
}

fn main() {
    let homes = [tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap()];
    fill(homes[1].path());
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| homes.each_ref().map(|home| measure(home.path())))
        .collect();
    println!(
        "Medians of {ROUNDS}, in ms.\n\n| | empty store | {STORED} stored | ratio |\n|---|--:|--:|--:|"
    );
    for (at, name) in ["first frame", "list"].into_iter().enumerate() {
        let [empty, full] = [0, 1].map(|home| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[home][at]).collect();
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2]
        });
        println!("| {name} | {empty:.2} | {full:.2} | {:.2} |", full / empty);
    }
}
