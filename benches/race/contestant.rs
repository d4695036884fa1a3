//! A program on a pty, seen through an emulator, if wanted over a slow link that buffers without limit as sshd does.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use crate::emulator::Emulator;
use crate::pty::Pty;

#[derive(Clone, Copy)]
pub struct Link {
    /// Bytes a second towards the screen.
    pub rate: f64,
    pub round_trip: Duration,
}

pub struct Contestant {
    pty: Pty,
    child: Child,
    screen: Emulator,
    link: Option<Link>,
    free_at: Instant,
    to_screen: VecDeque<(Instant, Vec<u8>)>,
    to_program: VecDeque<(Instant, Vec<u8>)>,
    pub started: Instant,
    pub read_at: Instant,
    /// How many bytes the program has written.
    pub sent: usize,
    /// The numbers that end the labels on which a link has shown the pointer.
    pub pointed_at: HashSet<usize>,
    _home: tempfile::TempDir,
}

impl Contestant {
    pub fn start(words: &[String], input: Option<&Path>, link: Option<Link>) -> Self {
        let (pty, home, mut command) = (
            Pty::new(80, 24),
            tempfile::tempdir().unwrap(),
            Command::new(&words[0]),
        );
        command
            .args(&words[1..])
            .env_clear()
            .env("PATH", std::env::var("PATH").unwrap())
            .env("HOME", home.path());
        command.env("TERM", "xterm-256color").env("LANG", "C.UTF-8");
        let slave = || pty.slave.try_clone().unwrap();
        command
            .stdin(input.map_or_else(slave, |path| File::open(path).unwrap()))
            .stdout(slave())
            .stderr(slave());
        let (screen, child, now) = (
            Emulator::new(80, 24),
            pty.spawn(&mut command),
            Instant::now(),
        );
        let (to_screen, to_program) = (VecDeque::new(), VecDeque::new());
        Self {
            pty,
            child,
            screen,
            link,
            free_at: now,
            to_screen,
            to_program,
            started: now,
            read_at: now,
            sent: 0,
            pointed_at: HashSet::new(),
            _home: home,
        }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        match self.link {
            _ if bytes.is_empty() => {}
            Some(link) => self
                .to_program
                .push_back((Instant::now() + link.round_trip / 2, bytes.to_vec())),
            None => assert_eq!(self.pty.write(bytes), bytes.len()),
        }
    }

    fn show(&mut self, bytes: &[u8]) {
        let replies = self.screen.feed(bytes);
        self.send(&replies);
    }

    fn step(&mut self) {
        let (bytes, now) = (self.pty.read(Duration::from_millis(1)), Instant::now());
        if !bytes.is_empty() {
            self.read_at = now;
        }
        self.sent += bytes.len();
        let Some(link) = self.link else {
            return self.show(&bytes);
        };
        for piece in bytes.chunks(16) {
            self.free_at =
                self.free_at.max(now) + Duration::from_secs_f64(piece.len() as f64 / link.rate);
            self.to_screen
                .push_back((self.free_at + link.round_trip / 2, piece.to_vec()));
        }
        while self.to_screen.front().is_some_and(|piece| piece.0 <= now) {
            let (_, piece) = self.to_screen.pop_front().unwrap();
            self.show(&piece);
            self.pointed_at.extend(self.pointed_number());
        }
        while self.to_program.front().is_some_and(|piece| piece.0 <= now) {
            self.pty.write(&self.to_program.pop_front().unwrap().1);
        }
    }

    fn pointed_number(&self) -> Option<usize> {
        let text = self.text();
        let row = text.lines().find(|row| row.contains('❯'))?;
        row.trim_end().rsplit_once('-')?.1.parse().ok()
    }

    pub fn text(&self) -> String {
        self.screen.text()
    }

    pub fn run_until(&mut self, until: Instant) {
        while Instant::now() < until {
            self.step();
        }
    }

    pub fn wait_for(&mut self, holds: impl Fn(&str) -> bool) {
        let started = Instant::now();
        while !holds(&self.text()) {
            assert!(
                started.elapsed() < Duration::from_secs(200),
                "waited in vain, seeing\n{}",
                self.text()
            );
            self.step();
        }
    }

    /// Runs until nothing has moved for `quiet`. Returns when the last byte reached the screen.
    pub fn settle(&mut self, quiet: Duration) -> Instant {
        let mut busy = Instant::now();
        while busy.max(self.read_at).elapsed() < quiet {
            self.step();
            if !self.to_screen.is_empty() {
                busy = Instant::now();
            }
        }
        busy.max(self.read_at)
    }

    /// Curses programs switch the arrow keys to their other code.
    pub fn down_key(&self) -> &'static [u8] {
        if self
            .screen
            .mode()
            .contains(alacritty_terminal::term::TermMode::APP_CURSOR)
        {
            b"\x1bOB"
        } else {
            b"\x1b[B"
        }
    }

    /// The time from a key to the last byte of its frame, and the frame's size. The emulator runs off the clock.
    pub fn time_key(&mut self, key: &[u8]) -> (Duration, usize) {
        let (sent, mut frame) = (Instant::now(), Vec::new());
        self.pty.write(key);
        let mut last = sent;
        loop {
            let bytes = self.pty.read(Duration::from_millis(if frame.is_empty() {
                5000
            } else {
                8
            }));
            if bytes.is_empty() {
                break;
            }
            last = Instant::now();
            frame.extend(bytes);
        }
        assert!(!frame.is_empty(), "a key drew nothing");
        self.show(&frame);
        (last - sent, frame.len())
    }

    /// A frame is written in one piece, so this is the time that it took to make.
    pub fn time_to_first_byte(&mut self, key: &[u8]) -> Duration {
        let sent = Instant::now();
        self.pty.write(key);
        let bytes = self.pty.read(Duration::from_secs(5));
        let taken = sent.elapsed();
        assert!(!bytes.is_empty(), "{key:?} drew nothing");
        self.show(&bytes);
        taken
    }

    /// The time from a key until the pointer is on another option, for a program that also animates.
    pub fn time_focus(&mut self, key: &[u8]) -> Duration {
        let focus = |screen: &str| {
            screen
                .lines()
                .find(|row| row.contains('❯'))
                .map(str::to_owned)
        };
        let (before, sent) = (focus(&self.text()), Instant::now());
        self.send(key);
        self.wait_for(|screen| focus(screen).is_some_and(|now| Some(now) != before));
        self.read_at - sent
    }

    fn status(&self, path: &Path, key: &str) -> u64 {
        let status = std::fs::read_to_string(
            Path::new("/proc")
                .join(self.child.id().to_string())
                .join(path),
        )
        .unwrap();
        status
            .lines()
            .find_map(|line| {
                line.strip_prefix(key)?
                    .split_whitespace()
                    .next()?
                    .parse()
                    .ok()
            })
            .unwrap()
    }

    pub fn peak_mib(&self) -> f64 {
        self.status(Path::new("status"), "VmHWM:") as f64 / 1024.0
    }

    /// How often any of its threads has gone to sleep.
    pub fn sleeps(&self) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        threads
            .map(|thread| {
                self.status(
                    &thread.unwrap().path().join("status"),
                    "voluntary_ctxt_switches:",
                )
            })
            .sum()
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
