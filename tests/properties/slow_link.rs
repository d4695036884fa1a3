//! The whole terminal front end, on a simulated clock and link.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use alacritty_terminal::term::TermMode;
use asktty::internals::{
    Attachment, Capabilities, Config, Content, FrontEnd, Message, Relay, Request, Size, Subject,
    Terminal, TerminalInfo, Update, read,
};
use serde_json::json;

use crate::emulator::Emulator;

const DEMO: &str = include_str!("../../src/cli/asking/demo.json");
const DOWN: &[u8] = b"\x1b[B";
const REMOTE_TMUX: Relay = Relay {
    is_remote: true,
    has_multiplexer: true,
    has_mosh: false,
};

#[derive(Clone, Copy)]
struct Link {
    bytes_a_ms: f64,
    one_way_ms: u64,
    /// Bytes arrive only when all of their write has, as in an SSH packet.
    has_packets: bool,
}

const SLOW: Link = Link {
    bytes_a_ms: 0.96,
    one_way_ms: 150,
    has_packets: false,
};
const LOCAL: Link = Link {
    bytes_a_ms: 1e9,
    one_way_ms: 0,
    has_packets: true,
};

struct InTransit {
    arrives_ms: u64,
    bytes: Vec<u8>,
}

fn take_arrived(queue: &mut VecDeque<InTransit>, ms: u64) -> Option<InTransit> {
    if queue.front()?.arrives_ms > ms {
        return None;
    }
    queue.pop_front()
}

struct Simulation {
    terminal: Terminal,
    screen: Emulator,
    link: Link,
    start: Instant,
    ms: u64,
    free_ms: f64,
    wake_at: Option<Instant>,
    to_screen: VecDeque<InTransit>,
    to_program: VecDeque<InTransit>,
    writes: Vec<String>,
    multiplexer: Option<Multiplexer>,
}

/// It answers the program's queries itself, and passes the rest on.
struct Multiplexer {
    pane: Emulator,
    attachment: Attachment,
}

fn long_list() -> String {
    let options: Vec<String> = (0..1000)
        .map(|n| format!("{}/export-{n}", n * 7919))
        .collect();
    json!({"prompt": "Which?", "options": options}).to_string()
}

impl Simulation {
    fn open(form: &str, link: Link, relay: Relay) -> Self {
        let variable = |name: &str| match name {
            "TERM" => Some("xterm-256color".to_owned()),
            "LANG" => Some("C.UTF-8".to_owned()),
            _ => None,
        };
        let info = TerminalInfo {
            capabilities: Capabilities::detect(variable),
            size: Size { cols: 80, rows: 24 },
            is_size_reported: true,
            line_rate: None,
            has_echo: true,
            relay,
        };
        let form = Arc::new(read(&mut form.as_bytes()).unwrap().form);
        let subject = Subject::Form(Content::new(form, Config::built_in("en")));
        let start = Instant::now();
        Self {
            terminal: Terminal::new(subject, &info, start),
            screen: Emulator::new(80, 24),
            link,
            start,
            ms: 0,
            free_ms: 0.0,
            wake_at: Some(start),
            to_screen: VecDeque::new(),
            to_program: VecDeque::new(),
            writes: Vec::new(),
            multiplexer: relay.has_multiplexer.then(|| Multiplexer {
                pane: Emulator::new(80, 24),
                attachment: Attachment::Remote(Some("client".into())),
            }),
        }
    }

    fn settled(form: &str, link: Link, relay: Relay) -> Self {
        let mut simulation = Self::open(form, link, relay);
        simulation.run(3000);
        simulation.writes.clear();
        simulation
    }

    /// A multiplexer that can't be asked for its client's terminal.
    fn behind_screen(form: &str) -> Self {
        let mut simulation = Self::settled(form, LOCAL, REMOTE_TMUX);
        simulation.multiplexer.as_mut().unwrap().attachment = Attachment::Remote(None);
        simulation
    }

    fn send(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.to_program.push_back(InTransit {
                arrives_ms: self.ms + self.link.one_way_ms,
                bytes: bytes.to_vec(),
            });
        }
    }

    /// One turn of the loop.
    fn turn(&mut self, now: Instant) {
        while let Some(request) = self.terminal.next_request(now) {
            match request {
                Request::CheckLogin => {
                    let attachment = self.multiplexer.as_ref().unwrap().attachment.clone();
                    self.terminal
                        .update(Update::Mail(Message::Attached(attachment)), now);
                }
                Request::WriteBeyond { text, .. } => self.transmit(text.as_bytes()),
                _ => {}
            }
        }
        let mut output = Vec::new();
        self.wake_at = self.terminal.draw(&mut output, false, now);
        if output.is_empty() {
            return;
        }
        let mut text = String::from_utf8(output).unwrap();
        if let Some(multiplexer) = &mut self.multiplexer {
            let replies = multiplexer.pane.feed(text.as_bytes());
            self.terminal.receive(&replies, now);
            text = text.replace("\x1b[5n", "").replace("\x1b[6n", "");
        }
        self.transmit(text.as_bytes());
        self.writes.push(text);
    }

    fn transmit(&mut self, output: &[u8]) {
        let packet = if self.link.has_packets { usize::MAX } else { 1 };
        for bytes in output.chunks(packet) {
            let time = bytes.len() as f64 / self.link.bytes_a_ms;
            self.free_ms = self.free_ms.max(self.ms as f64) + time;
            self.to_screen.push_back(InTransit {
                arrives_ms: self.free_ms as u64 + self.link.one_way_ms,
                bytes: bytes.to_vec(),
            });
        }
    }

    fn run(&mut self, duration_ms: u64) {
        for ms in self.ms..self.ms + duration_ms {
            let now = self.start + Duration::from_millis(ms);
            while let Some(input) = take_arrived(&mut self.to_program, ms) {
                self.terminal.receive(&input.bytes, now);
                self.turn(now);
            }
            if self.wake_at.is_some_and(|due| due <= now) {
                self.turn(now);
            }
            while let Some(output) = take_arrived(&mut self.to_screen, ms) {
                let replies = self.screen.feed(&output.bytes);
                self.send(&replies);
            }
            self.ms = ms + 1;
        }
    }

    fn press_down(&mut self, count: usize, pause_ms: u64) {
        self.send(DOWN);
        for _ in 1..count {
            self.run(pause_ms);
            self.send(DOWN);
        }
    }

    fn sent(&self) -> String {
        self.writes.concat()
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        let screen = self.screen.text();
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }

    #[track_caller]
    fn assert_stands_still(&mut self) {
        let before = self.screen.text();
        self.run(3000);
        assert_eq!(before, self.screen.text());
    }
}

#[test]
fn the_demo_opens_with_its_options_and_leaves_borders_out() {
    let mut demo = Simulation::open(DEMO, SLOW, Relay::default());
    demo.run(1000);
    demo.assert_shows("How should requests be counted?");
    demo.assert_shows("Type your own");
    demo.run(800);
    demo.assert_shows("return \"limited\"");
    demo.assert_stands_still();
    assert_eq!(demo.sent().matches("──").count(), 0);
    assert_eq!(demo.sent().matches("Sliding window").count(), 1);
}

#[test]
fn a_link_that_carries_whole_packets_is_found_slow_too() {
    let link = Link {
        has_packets: true,
        ..SLOW
    };
    let relay = Relay {
        is_remote: true,
        ..Relay::default()
    };
    let mut demo = Simulation::open(DEMO, link, relay);
    demo.run(1000);
    demo.assert_shows("Type your own");
    demo.run(2000);
    assert_eq!(demo.screen.text().matches("──").count(), 0);
}

#[test]
fn a_key_overtakes_a_preview() {
    for pause_ms in [30, 60, 100, 150] {
        let mut demo = Simulation::settled(DEMO, SLOW, Relay::default());
        demo.press_down(3, pause_ms);
        demo.run(500);
        demo.assert_shows("❯     Type your own");
        demo.run(500);
        demo.assert_stands_still();
        assert_eq!(demo.sent().matches("mobile app").count(), 0);
    }
}

#[test]
fn a_held_key_leaves_a_slow_screen_little_behind() {
    let mut list = Simulation::settled(&long_list(), SLOW, Relay::default());
    list.press_down(90, 33);
    list.run(600);
    list.assert_shows("❯   712710/export-90");
    list.assert_stands_still();
}

#[test]
fn a_fast_link_gets_the_full_look_and_one_write_for_a_key() {
    for one_way_ms in [0, 150] {
        let link = Link {
            one_way_ms,
            ..LOCAL
        };
        let mut demo = Simulation::open(DEMO, link, Relay::default());
        demo.run(2 + 8 * one_way_ms);
        demo.assert_shows("──╯");
        demo.writes.clear();
        demo.press_down(3, 100);
        demo.run(1000);
        assert_eq!(demo.writes.len(), 3);
        assert!(demo.screen.mode().contains(TermMode::LINE_WRAP));
    }
}

#[test]
fn behind_tmux_a_fast_link_shows_a_held_key_step_by_step_in_the_full_look() {
    for (one_way_ms, fewest) in [(0, 89), (25, 87), (150, 79)] {
        let link = Link {
            one_way_ms,
            ..LOCAL
        };
        let mut list = Simulation::settled(&long_list(), link, REMOTE_TMUX);
        list.press_down(90, 33);
        list.run(2 * one_way_ms + 2);
        list.assert_shows("❯ ○ 712710/export-90");
        list.assert_stands_still();
        assert!(list.writes.len() >= fewest, "{}", list.writes.len());
    }
}

#[test]
fn behind_tmux_a_slow_link_is_soon_right_however_long_a_key_is_held() {
    for has_packets in [false, true] {
        for keys in [7, 20, 40, 90, 600] {
            let link = Link {
                has_packets,
                ..SLOW
            };
            let mut list = Simulation::settled(&long_list(), link, REMOTE_TMUX);
            list.press_down(keys, 33);
            list.run(1700);
            list.assert_shows(&format!("❯ ○ {}/export-{keys}", keys * 7919));
            list.assert_stands_still();
        }
    }
}

#[test]
fn where_the_link_is_hidden_a_held_key_is_smooth_and_thrifty() {
    let mut list = Simulation::behind_screen(&long_list());
    list.press_down(90, 33);
    assert!(list.writes.len() >= 85, "{}", list.writes.len());
    assert!(list.sent().len() < 5500, "{}", list.sent().len());
    list.run(310);
    list.assert_shows("❯ ○ 712710/export-90");
    list.assert_shows("91/1000");
    list.assert_stands_still();
}

#[test]
fn behind_a_remote_multiplexer_taps_are_drawn_at_once() {
    let mut list = Simulation::settled(&long_list(), LOCAL, REMOTE_TMUX);
    list.press_down(30, 150);
    list.run(1);
    assert_eq!(list.writes.len(), 30);
}

#[test]
fn the_preview_comes_back_when_a_held_key_stops() {
    let mut held = Simulation::behind_screen(DEMO);
    let mut local = Simulation::settled(DEMO, LOCAL, Relay::default());
    for demo in [&mut held, &mut local] {
        demo.press_down(21, 33);
        demo.run(310);
    }
    assert_eq!(held.screen.text(), local.screen.text());
}
