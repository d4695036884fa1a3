//! Questions in the real tmux, Zellij, screen and kitty. Each goes through the same steps.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use rustix::process::Signal;

use crate::harness::*;
use crate::tmux_server::Tmux;

/// What the agent's pane runs.
const AGENT: &str = "env >inside.new; mv inside.new inside; echo the agent; exec cat";
const OTHER_WORK: &str = "echo other work; exec cat";

/// What the person sees and types into.
trait Person {
    fn screen(&mut self) -> String;
    fn send(&mut self, keys: &[&str]);

    #[track_caller]
    fn wait_for(&mut self, text: &str, is_shown: bool) {
        let started = std::time::Instant::now();
        eventually(text, || {
            let screen = self.screen();
            let is_so = screen.contains(text) == is_shown;
            assert!(
                is_so || started.elapsed() < PATIENCE,
                "{text:?} shown: {}\n{screen}",
                !is_shown
            );
            is_so.then_some(())
        });
    }
}

impl Person for Term {
    fn screen(&mut self) -> String {
        while self.pump(std::time::Duration::ZERO) {}
        self.text()
    }

    fn send(&mut self, keys: &[&str]) {
        self.press(keys);
    }
}

/// Runs a command when it is dropped, to end a server that the test has started.
struct Finally {
    command: std::process::Command,
    /// The server's socket lies in it.
    _home: Home,
}

fn finally(home: &Home, program: &str, args: &[&str]) -> Finally {
    Finally {
        command: home.command(program, args),
        _home: home.clone(),
    }
}

impl Drop for Finally {
    fn drop(&mut self) {
        drop(self.command.output());
    }
}

fn on_a_terminal(home: &Home, program: &str, args: &[&str]) -> Term {
    let pty = Pty::new(home.size.0, home.size.1);
    let mut command = home.command(program, args);
    command.stdin(pty.slave.try_clone().unwrap());
    // Zellij draws on its standard output.
    Term::spawned_by(home, &mut command, pty, |pty, command| {
        pty.spawn(command.stdout(pty.slave.try_clone().unwrap()))
    })
}

fn succeed(home: &Home, program: &str, args: &[&str]) -> String {
    let output = home.detached(program, args).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The variables of the agent's pane that Codex passes on, once asktty is installed there.
fn inside(home: &Home) -> Home {
    home.run(&["install", "codex"], "");
    let passed_on = home.read(".codex/config.toml");
    let listed = eventually("the agent", || {
        Some(home.read("inside")).filter(|text| !text.is_empty())
    });
    let mut inside = home
        .clone()
        .env("ASKTTY_STATE_DIR", home.path("a $HOME ^A \\n 'b\""));
    for (name, value) in listed.lines().filter_map(|line| line.split_once('=')) {
        if passed_on.contains(&format!("\"{name}\"")) {
            inside = inside.env(name, value);
        }
    }
    inside
}

fn ask(home: &Home, form: &Value) -> Background {
    home.background(&["ask", "--via", "pane"], form.to_string())
}

fn go_on() -> Value {
    one(json!({"prompt": "Go on?", "options": ["Proceed", "Stop"]}))
}

/// Two forms take turns, and the second closes when it is answered elsewhere. Returns the first one's `via`.
fn answer_two(home: &Home, person: &mut impl Person) -> Value {
    let mut first = ask(home, &colours());
    person.wait_for("Green", true);
    let mut second = ask(home, &go_on());
    let ids = home.open_ids(2);
    person.send(&[DOWN, ENTER]);
    let ended = first.ended();
    assert_eq!(ended.answers(), json!([["Green"]]));
    person.wait_for("Proceed", true);
    let reply = json!({"answers": [{"id": "q1", "values": ["Stop"]}]});
    assert_eq!(home.run(&["answer", &ids[1]], reply.to_string()).status, 0);
    assert_eq!(second.ended().answers(), json!([["Stop"]]));
    person.wait_for("Go on?", false);
    person.wait_for("the agent", true);
    ended.json()["via"].clone()
}

fn put_aside_and_answer_in_an_inbox(home: &Home, person: &mut impl Person) {
    let mut asker = ask(home, &colours());
    person.wait_for("Green", true);
    person.send(&[UP, "teal", ctrl('x')]);
    person.wait_for("Green", false);
    person.wait_for("the agent", true);
    let mut term = home.start(&["inbox"], "");
    term.sees("teal").press(&[UNLOCK, ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));
}

fn doctor_names_and_tries(home: &Home, person: &mut impl Person, place: &str) {
    let mut doctor = home.background(&["doctor", "--try"], "");
    person.wait_for("Can you see this question?", true);
    person.send(&[DOWN, ENTER]);
    let report = doctor.ended();
    assert_eq!(report.status, 0, "{report:?}");
    let line = report
        .stdout
        .lines()
        .find(|line| line.starts_with("Agents ask  in a"));
    assert!(line.is_some_and(|line| line.contains(place)), "{report:?}");
    assert!(report.stdout.contains("your reply came back"), "{report:?}");
}

/// Waits until `doctor` finds the person elsewhere, and then asks.
fn ask_while_away(home: &Home, person: &mut impl Person) -> Background {
    person.wait_for("other work", true);
    eventually("the focus to move", || {
        let report = home.run(&["doctor"], "").stdout;
        report
            .contains("once you come to this window")
            .then_some(())
    });
    let asker = ask(home, &colours());
    home.open_ids(1);
    asker
}

#[test]
#[ignore = "needs tmux"]
fn tmux() {
    let home = Home::new();
    let tmux = Tmux::start(&home, AGENT);
    let mut client = on_a_terminal(&home, "tmux", &["-S", &tmux.socket(), "attach"]);
    client.sees("the agent");
    let home = inside(&home);
    assert_eq!(answer_two(&home, &mut client), "tmux");
    doctor_names_and_tries(&home, &mut client, "tmux");
    put_aside_and_answer_in_an_inbox(&home, &mut client);
}

fn in_zellij(home: Home) -> (Finally, Term, Home) {
    let home = home.env("SHELL", "/bin/sh");
    let settings =
        "show_startup_tips false\nshow_release_notes false\nsession_serialization false\n";
    home.write(".config/zellij/config.kdl", settings);
    let layout = format!("layout {{\npane command=\"sh\" {{\nargs \"-c\" \"{AGENT}\"\n}}\n}}\n");
    home.write("layout.kdl", layout);
    let server = finally(&home, "zellij", &["kill-session", "test"]);
    let session = [
        "--session",
        "test",
        "--new-session-with-layout",
        "./layout.kdl",
    ];
    let mut client = on_a_terminal(&home, "zellij", &session);
    client.sees("│the agent");
    (server, client, inside(&home))
}

#[test]
#[ignore = "needs Zellij"]
fn zellij() {
    let (_server, mut client, home) = in_zellij(Home::new());
    assert_eq!(answer_two(&home, &mut client), "pane");
    doctor_names_and_tries(&home, &mut client, "a floating pane of Zellij");

    succeed(&home, "zellij", &["run", "--", "sh", "-c", OTHER_WORK]);
    let mut asker = ask_while_away(&home, &mut client);
    succeed(&home, "zellij", &["action", "close-pane"]);
    client.sees("Green").press(&[UP, "teal"]).sees("teal");
    succeed(&home, "zellij", &["action", "close-pane"]);
    client.sees_no("Green");
    let mut inbox = home.start(&["inbox"], "");
    inbox.sees("teal").press(&[UNLOCK, ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));

    put_aside_and_answer_in_an_inbox(&home, &mut client);
}

#[test]
#[ignore = "needs Zellij"]
fn zellij_hides_the_persons_own_floating_pane_again() {
    let (_server, mut client, home) = in_zellij(Home::new());
    let own = ["run", "--floating", "--", "sh", "-c", OTHER_WORK];
    succeed(&home, "zellij", &own);
    client.sees("other work");
    succeed(&home, "zellij", &["action", "toggle-floating-panes"]);
    client.sees_no("other work");
    assert_eq!(answer_two(&home, &mut client), "pane");
    client.sees_no("other work");
}

#[test]
#[ignore = "needs Zellij"]
fn zellij_asks_in_the_askers_place_where_nothing_can_float() {
    let (_server, mut client, home) = in_zellij(Home::new().size(40, 9));
    let without_terminal = ask(&home, &colours()).ended();
    assert_eq!(without_terminal.outcome(), (3, "unavailable"));
    let mut asker = home.shell("asktty confirm --via pane 'Go on?'");
    client.sees("Go on?").press(&[UP, ENTER]).sees("the agent");
    assert_eq!(asker.ended().status, 0);
}

#[test]
#[ignore = "needs Zellij"]
fn zellij_is_unavailable_while_a_second_client_is_at_other_work() {
    let (_server, _client, home) = in_zellij(Home::new());
    let outside = home
        .clone()
        .env("ZELLIJ", "")
        .env("ZELLIJ_SESSION_NAME", "");
    let mut second = on_a_terminal(&outside, "zellij", &["attach", "test"]);
    second.sees("the agent").press(&["\x1bn"]);
    eventually("the second client's new pane", || {
        let clients = succeed(&home, "zellij", &["action", "list-clients"]);
        clients.contains("terminal_1").then_some(())
    });
    let refused = ask(&home, &colours()).ended();
    assert_eq!(refused.outcome(), (3, "unavailable"));
    assert!(refused.stderr.contains("second client"), "{refused:?}");
}

fn in_screen() -> (Finally, Term, Home) {
    let home = Home::new();
    let home = home.clone().env("SCREENDIR", home.path("screen"));
    let server = finally(&home, "screen", &["-S", "test", "-X", "quit"]);
    let mut client = on_a_terminal(&home, "screen", &["-S", "test", "sh", "-c", AGENT]);
    client.sees("the agent");
    (server, client, inside(&home))
}

#[test]
#[ignore = "needs screen"]
fn screen() {
    let (_server, mut client, home) = in_screen();
    assert_eq!(answer_two(&home, &mut client), "pane");
    doctor_names_and_tries(&home, &mut client, "a new window of screen");
    put_aside_and_answer_in_an_inbox(&home, &mut client);
}

#[test]
#[ignore = "needs screen"]
fn screen_opens_nothing_over_other_work_and_a_form_outlives_a_detach() {
    let (_server, mut client, home) = in_screen();
    succeed(&home, "screen", &["-X", "screen", "sh", "-c", OTHER_WORK]);
    let mut asker = ask_while_away(&home, &mut client);
    client.press(&["typed"]).sees("typed");
    client.press(&[ctrl('a'), "0"]).sees("Green");
    client.press(&[UP, "teal"]).sees("teal");
    client.press(&[ctrl('a'), "d"]).ended();
    let refused = ask(&home, &go_on()).ended();
    assert_eq!(refused.outcome(), (3, "unavailable"));
    assert!(
        refused.stderr.contains("no client is attached"),
        "{refused:?}"
    );
    let mut client = on_a_terminal(&home, "screen", &["-r", "test"]);
    client.sees("teal").press(&[UNLOCK, ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));
}

#[test]
#[ignore = "needs screen"]
fn screen_takes_forms_that_come_together_one_after_another() {
    let (_server, mut client, home) = in_screen();
    let numbers = ["1", "2", "3", "4"];
    let form = |number| one(json!({"prompt": format!("Form {number}?"), "options": ["Yes", "No"]}));
    let mut askers = numbers.map(|number| ask(&home, &form(number)));
    for _ in numbers {
        let text = client.sees("Yes").text();
        let shown = text.lines().find(|line| line.contains("Form")).unwrap();
        client.press(&[DOWN, ENTER]).sees_no(shown);
    }
    for asker in &mut askers {
        assert_eq!(asker.ended().answers(), json!([["No"]]));
    }
}

#[test]
#[ignore = "needs screen"]
fn forms_that_are_put_aside_do_not_bring_each_other_back() {
    let (_server, mut client, home) = in_screen();
    let _first = ask(&home, &colours());
    client.sees("Green");
    let _second = ask(&home, &go_on());
    home.open_ids(2);
    client.press(&[UNLOCK, ctrl('x')]).sees("Proceed");
    client.press(&[UNLOCK, ctrl('x')]).sees_no("Proceed");
    client.sees("the agent");
    // A new form would have to wait behind one that came back.
    for prompt in ["Third?", "Fourth?"] {
        let mut asker = ask(
            &home,
            &one(json!({"prompt": prompt, "options": ["A", "B"]})),
        );
        client.sees(prompt).press(&[DOWN, ENTER]);
        assert_eq!(asker.ended().answers(), json!([["B"]]));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs tmux and screen"]
fn the_innermost_of_two_multiplexers_gets_the_question() {
    let home = Home::new();
    let home = home.clone().env("SCREENDIR", home.path("screen"));
    home.write("form.json", colours().to_string());
    home.write(
        "agent",
        "echo the agent; read go; asktty ask --via pane form.json >result",
    );
    let _server = finally(&home, "screen", &["-S", "test", "-X", "quit"]);
    let tmux = Tmux::start(&home, "screen -S test sh agent");
    tmux.sees("the agent").keys(&["Enter"]).sees("Green");
    tmux.keys(&["Down", "Enter"]);
    let result = eventually("the result", || {
        serde_json::from_str::<Value>(&home.read("result")).ok()
    });
    assert_eq!(
        (answers_of(&result), &result["via"]),
        (json!([["Green"]]), &json!("pane"))
    );
}

/// A program that leaves its sockets and locks behind if it is killed outright.
struct Terminated(Background);

impl Drop for Terminated {
    fn drop(&mut self) {
        self.0.signal(Signal::TERM);
        drop(self.0.0.wait());
    }
}

struct Kitty(Home);

impl Person for Kitty {
    fn screen(&mut self) -> String {
        // It fails for a window that is just closing.
        let output = self
            .0
            .detached("kitty", &["@", "get-text", "--match=recent:0"])
            .output();
        String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
    }

    fn send(&mut self, keys: &[&str]) {
        for key in keys {
            succeed(
                &self.0,
                "kitty",
                &["@", "send-text", "--match=recent:0", key],
            );
        }
    }
}

#[test]
#[ignore = "needs kitty and Xvfb"]
fn kitty() {
    let home = Home::new();
    let mut display = home.detached("Xvfb", &["-displayfd", "1", "-nolisten", "tcp"]);
    let mut display = Terminated(Background(display.stderr(Stdio::null()).spawn().unwrap()));
    let mut number = String::new();
    BufReader::new(display.0.0.stdout.as_mut().unwrap())
        .read_line(&mut number)
        .unwrap();
    let home = home.env("DISPLAY", format!(":{}", number.trim()));

    let advice = home
        .clone()
        .env("KITTY_WINDOW_ID", "1")
        .run(&["doctor"], "")
        .stdout;
    let lines = advice
        .lines()
        .skip_while(|line| !line.contains("kitty.conf"));
    let lines: Vec<&str> = lines.skip(1).take(2).map(str::trim).collect();
    let socket = home.path("kitty").display().to_string();
    home.write(
        ".config/kitty/kitty.conf",
        lines.join("\n").replace("/tmp/kitty", &socket),
    );

    let mut kitty = home.detached("kitty", &["sh", "-c", AGENT]);
    let _kitty = Background(kitty.stderr(Stdio::null()).spawn().unwrap());
    let home = inside(&home);
    let mut person = Kitty(home.clone());
    assert_eq!(answer_two(&home, &mut person), "pane");
    doctor_names_and_tries(&home, &mut person, "an overlay of kitty");
    put_aside_and_answer_in_an_inbox(&home, &mut person);
}
