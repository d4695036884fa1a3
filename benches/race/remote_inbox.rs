//! The heat of `inbox --ssh` against `ssh -t`, both through a real sshd on a slow link.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::contestant::Contestant;
use crate::sshd::{Sshd, make_client};
use crate::{ASKTTY, heading, median, milliseconds};

const BYTES_A_SECOND: f64 = 960.0;
const ROUND_TRIP: Duration = Duration::from_millis(600);
const KEYS: usize = 21;
/// The last row of the first question of `demo`.
const OPENED: &str = "your own";

fn shell(line: &str) -> Contestant {
    Contestant::start(&["sh", "-c", line].map(str::to_owned), None, None)
}

fn slow_down(sshd: &Sshd) {
    let mut line = sshd.line();
    line.rate = Some(BYTES_A_SECOND);
    line.round_trip = ROUND_TRIP;
}

fn report(name: &str, mut contestant: Contestant, asked: Instant) {
    contestant.wait_for(|screen| screen.contains(OPENED));
    let opened = asked.elapsed().as_secs_f64();
    let mut times = Vec::new();
    for _ in 0..KEYS {
        contestant.settle(2 * ROUND_TRIP);
        times.push(milliseconds(contestant.time_focus(contestant.down_key())));
    }
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!(
        "| {name} | {opened:.2} | {:.2} | {slowest:.2} |",
        median(times)
    );
}

fn ask_demo(home: &Path) -> Child {
    Command::new(ASKTTY)
        .args(["demo", "--via", "inbox"])
        .env_clear()
        .env("HOME", home)
        .stdout(Stdio::null())
        .spawn()
        .unwrap()
}

/// Runs a race with an sshd that `ssh far` reaches. It gets the far home, and the shell's words that find that ssh.
fn with_sshd(run: impl FnOnce(&Sshd, &Path, &str)) {
    let far = tempfile::tempdir().unwrap();
    let sshd = Sshd::start(far.path(), ASKTTY, "");
    let programs = far.path().join("bin");
    make_client(&programs, &[("far", &sshd)]);
    let setup = format!("PATH={}:$PATH", programs.display());
    run(&sshd, far.path(), &setup);
}

/// Each link is up before it is slowed down and the form is asked.
pub fn keys() {
    heading(
        "`demo` at 9600 bit/s with a round trip of 600 ms, and 21 Downs",
        &["on screen after, s", "median key, ms", "slowest key, ms"],
    );
    let started = Instant::now();
    report(
        "On this machine",
        shell(&format!("exec {ASKTTY} demo")),
        started,
    );
    with_sshd(|sshd, far, setup| {
        let mut inbox = shell(&format!("{setup} exec {ASKTTY} inbox --ssh far"));
        inbox.wait_for(|screen| screen.contains("connected"));
        slow_down(sshd);
        let asked = Instant::now();
        let mut asker = ask_demo(far);
        report("`inbox --ssh`", inbox, asked);
        asker.kill().unwrap();
        asker.wait().unwrap();
    });
    with_sshd(|sshd, far, setup| {
        let script = "echo connected; until test -e ~/go; do sleep 0.01; done; exec asktty demo";
        let mut login = shell(&format!("{setup} exec ssh -qtC far '{script}'"));
        login.wait_for(|screen| screen.contains("connected"));
        slow_down(sshd);
        std::fs::write(far.join("go"), "").unwrap();
        report("`ssh -tC`", login, Instant::now());
    });
}
