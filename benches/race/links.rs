//! The heats on slow links.

#[path = "../../tests/support/mosh.rs"]
mod mosh;
#[path = "udp_relay.rs"]
mod udp_relay;

use std::process::Command;
use std::time::{Duration, Instant};

use mosh::MoshServer;
use udp_relay::UdpRelay;

use crate::contestant::{Contestant, Link};
use crate::labels::labels;
use crate::{ASKTTY, Race, heading, median};

pub const SLOW: Link = Link {
    rate: 960.0,
    round_trip: Duration::from_millis(300),
};
const FASTER: Link = Link {
    rate: 7000.0,
    ..SLOW
};
const FAR: Link = Link { rate: 1e7, ..SLOW };
const LOOPBACK: Link = Link {
    round_trip: Duration::ZERO,
    ..FAR
};
const HELD_KEYS: usize = 90;
const ROUNDS: usize = 3;

/// Seconds until what the person is waiting for shows, and until the screen stands still.
#[derive(Clone, Copy)]
struct Wait {
    shown: f64,
    still: f64,
}

pub fn shell(line: &str, link: Option<Link>) -> Contestant {
    Contestant::start(&["sh", "-c", line].map(str::to_owned), None, link)
}

/// Watches the screen until it has shown `goal` and then stood still for a while.
fn watch(contestant: &mut Contestant, since: Instant, goal: impl Fn(&str) -> bool) -> Wait {
    contestant.wait_for(goal);
    let shown = since.elapsed().as_secs_f64();
    let mut text = contestant.text();
    let mut changed = Instant::now();
    while changed.elapsed() < Duration::from_secs(2) {
        contestant.run_until(Instant::now() + Duration::from_millis(5));
        if contestant.text() != text {
            text = contestant.text();
            changed = Instant::now();
        }
    }
    Wait {
        shown,
        still: (changed - since).as_secs_f64(),
    }
}

/// Presses Down so many times, `pause` apart. Returns when the last was pressed.
fn press_down(contestant: &mut Contestant, count: usize, pause: Duration) -> Instant {
    let mut due = Instant::now();
    for _ in 0..count {
        contestant.run_until(due);
        contestant.send(contestant.down_key());
        due += pause;
    }
    Instant::now()
}

fn points_at(screen: &str, label: &str) -> bool {
    screen
        .lines()
        .any(|row| row.contains('❯') && row.contains(label))
}

/// Holds Down for three seconds at 30 Hz.
fn hold_down(contestant: &mut Contestant) -> Instant {
    press_down(contestant, HELD_KEYS, Duration::from_secs(1) / 30)
}

fn open_demo() -> (Contestant, Wait) {
    let mut demo = shell(&format!("exec {ASKTTY} demo"), Some(SLOW));
    let started = demo.started;
    let wait = watch(&mut demo, started, |screen| screen.contains("your own"));
    (demo, wait)
}

fn three_downs() -> Wait {
    let (mut demo, _) = open_demo();
    let pressed = press_down(&mut demo, 3, Duration::from_millis(100));
    watch(&mut demo, pressed, |screen| points_at(screen, "your own"))
}

fn hold_in_list(contestant: &mut Contestant) -> Wait {
    let labels = labels(HELD_KEYS + 1);
    let started = contestant.started;
    watch(contestant, started, |screen| screen.contains("? keys"));
    let released = hold_down(contestant);
    watch(contestant, released, |screen| {
        points_at(screen, &labels[HELD_KEYS])
    })
}

fn report(name: &str, run: impl Fn() -> Wait) {
    let waits: Vec<Wait> = (0..ROUNDS).map(|_| run()).collect();
    let shown = median(waits.iter().map(|wait| wait.shown).collect());
    let still = median(waits.iter().map(|wait| wait.still).collect());
    println!("| {name} | {shown:.2} | {still:.2} |");
}

impl Race {
    fn ask_line(&self) -> String {
        format!("{ASKTTY} ask {}", self.file("form", 1000).display())
    }

    /// The server ends with its client.
    fn in_tmux(&self, link: Link) -> Contestant {
        let line = format!(
            "SSH_CONNECTION=remote exec tmux -S ~/socket new-session '{}' ';' set destroy-unattached on",
            self.ask_line()
        );
        shell(&line, Some(link))
    }

    fn in_gnu_screen(&self, link: Link) -> Contestant {
        let line = format!(
            "echo autodetach off >~/rc; SSH_CONNECTION=remote SCREENDIR=~/screens exec screen -c ~/rc {}",
            self.ask_line()
        );
        shell(&line, Some(link))
    }

    fn behind_multiplexers(&self) {
        heading(
            "Down held for 90 keys, behind a multiplexer",
            &["places shown", "seconds behind"],
        );
        let rows = [
            ("tmux, loopback", self.in_tmux(LOOPBACK)),
            ("tmux, fast, 300 ms", self.in_tmux(FAR)),
            ("tmux, 70 kbit/s, 300 ms", self.in_tmux(FASTER)),
            ("tmux, 9600 bit/s, 300 ms", self.in_tmux(SLOW)),
            ("GNU screen, loopback", self.in_gnu_screen(LOOPBACK)),
            ("GNU screen, 9600 bit/s, 300 ms", self.in_gnu_screen(SLOW)),
        ];
        for (name, mut contestant) in rows {
            let wait = hold_in_list(&mut contestant);
            let places = contestant.pointed_at.len() - 1;
            println!("| {name} | {places} | {:.2} |", wait.still);
        }
    }

    fn hold_under_mosh(&self) -> Wait {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new("mosh-server");
        command
            .env_clear()
            .env("PATH", std::env::var("PATH").unwrap())
            .env("HOME", home.path())
            .env("LANG", "C.UTF-8");
        let server = MoshServer::start(command, &self.ask_line());
        let relay = UdpRelay::start(server.port, SLOW);
        hold_in_list(&mut shell(&server.client(relay.port), None))
    }

    /// Returns the seconds from the last key of a held Down until the screen stands still.
    fn behind(&self, name: &str, link: Link) -> f64 {
        let mut contestant = self.start(name, 1000, Some(link));
        contestant.settle(Duration::from_millis(800));
        let released = hold_down(&mut contestant);
        let still = contestant.settle(link.round_trip + Duration::from_millis(500));
        assert!(
            name == "cat" || contestant.text().contains(&labels(91)[HELD_KEYS]),
            "{name} lost a key"
        );
        (still - released).as_secs_f64()
    }

    fn real_forms(&self) {
        heading(
            "Seconds at 9600 bit/s with a round trip of 300 ms: medians of 3",
            &["options or pointer", "all of the screen"],
        );
        report("`demo` opens", || open_demo().1);
        report("Three Downs in `demo`", three_downs);
        report("Down held", || {
            hold_in_list(&mut shell(&format!("exec {}", self.ask_line()), Some(SLOW)))
        });
        report("Down held, inside tmux", || {
            hold_in_list(&mut self.in_tmux(SLOW))
        });
        report("Down held, under mosh", || self.hold_under_mosh());
    }

    pub fn link(&self) {
        self.real_forms();
        self.behind_multiplexers();
        heading(
            "Seconds behind, with a round trip of 300 ms and 1,000 options",
            &["9600 bit/s", "70 kbit/s"],
        );
        for name in ["lines", "menu", "form"] {
            self.file(name, 1000);
        }
        // These runs are mostly waiting, so they go side by side.
        std::thread::scope(|scope| {
            let both = |name: &'static str| {
                scope.spawn(move || (name, self.behind(name, FASTER), self.behind(name, SLOW)))
            };
            for run in ["cat", "ask", "choose", "whiptail", "dialog", "fzf"].map(both) {
                let (name, fast, slow) = run.join().unwrap();
                println!("| {name} | {slow:.2} | {fast:.2} |");
            }
        });
    }
}
