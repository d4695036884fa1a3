//! Runs the real binary, with a home folder of its own, on a pty that an emulator shows.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;
use std::time::{Duration, Instant};

use alacritty_terminal::term::TermMode;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use rustix::termios::tcgetattr;
pub use serde_json::{Value, json};

pub use crate::emulator::Emulator;
pub use crate::pty::{Pty, is_readable};

pub const BINARY: &str = env!("CARGO_BIN_EXE_asktty");
pub const PATIENCE: Duration = Duration::from_secs(30);

pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const RIGHT: &str = "\x1b[C";
pub const LEFT: &str = "\x1b[D";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";
pub const PAGE_UP: &str = "\x1b[5~";
pub const PAGE_DOWN: &str = "\x1b[6~";
pub const BACK_TAB: &str = "\x1b[Z";
pub const ENTER: &str = "\r";
pub const TAB: &str = "\t";
/// As CSI-u, which needs no pause behind it.
pub const ESC: &str = "\x1b[27u";
pub const BACKSPACE: &str = "\x7f";
/// Alt+Up. As an arrow key it unlocks a dialog that came by itself, and it does nothing else there.
pub const UNLOCK: &str = "\x1b[1;3A";

pub fn ctrl(letter: char) -> &'static str {
    String::from(char::from(letter as u8 & 0x1f)).leak()
}

pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Polls for something that no descriptor announces.
#[track_caller]
pub fn eventually<T>(what: &str, mut check: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = check() {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A home folder and an environment. Clones share the folder.
#[derive(Clone)]
pub struct Home {
    folder: Rc<tempfile::TempDir>,
    runtime_folder: Rc<tempfile::TempDir>,
    variables: Vec<(String, String)>,
    pub size: (usize, usize),
}

#[derive(Debug)]
pub struct Ended {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    pub fn new(status: std::process::ExitStatus, bytes: Vec<u8>, stderr: &[u8]) -> Self {
        let status = status.code().unwrap_or_else(|| -status.signal().unwrap());
        Self {
            status,
            stdout: String::from_utf8_lossy(&bytes).into(),
            bytes,
            stderr: String::from_utf8_lossy(stderr).into(),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.stdout.lines().count(), 1, "{self:?}");
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Each answer as its values and then its text.
    #[track_caller]
    pub fn answers(&self) -> Value {
        answers_of(&self.json())
    }

    #[track_caller]
    pub fn outcome(&self) -> (i32, &'static str) {
        (
            self.status,
            self.json()["outcome"].as_str().unwrap().to_owned().leak(),
        )
    }
}

pub fn answers_of(result: &Value) -> Value {
    let words = |answer: &Value| {
        let values = answer["selected"]
            .as_array()
            .unwrap()
            .iter()
            .map(|selected| selected["value"].clone());
        values
            .chain(Some(answer["text"].clone()).filter(|text| !text.is_null()))
            .collect::<Value>()
    };
    result["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(words)
        .collect()
}

impl Home {
    /// It has no settings file, so all is as it is for a new user.
    pub fn new() -> Self {
        let home = Self {
            folder: Rc::new(tempfile::tempdir().unwrap()),
            runtime_folder: Rc::new(tempfile::tempdir().unwrap()),
            variables: Vec::new(),
            size: (80, 24),
        };
        home.env("TERM", "xterm-256color").env("LANG", "C.UTF-8")
    }

    pub fn settings(self, settings: Value) -> Self {
        self.write(".config/asktty/config.json", settings.to_string());
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.variables
            .push((name.to_owned(), value.as_ref().display().to_string()));
        self
    }

    pub fn size(self, cols: usize, rows: usize) -> Self {
        Self {
            size: (cols, rows),
            ..self
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new(program.as_ref());
        command
            .args(args)
            .env_clear()
            .env("HOME", self.folder.path())
            .env("XDG_RUNTIME_DIR", self.runtime_folder.path())
            .env("PATH", path)
            .current_dir(self.folder.path());
        command.envs(self.variables.iter().cloned());
        command
    }

    /// Starts a command with no controlling terminal, and pipes for the rest.
    pub fn detached(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = self.command(program, args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // SAFETY: the closure makes one system call.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        command
    }

    /// Runs asktty to its end, with no terminal.
    pub fn run(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ended {
        let output = self
            .detached(BINARY, args)
            .stdin(file_of(input.as_ref()))
            .output()
            .unwrap();
        Ended::new(output.status, output.stdout, &output.stderr)
    }

    pub fn start(&self, args: &[&str], input: impl AsRef<[u8]>) -> Term {
        Term::start(
            self,
            self.command(BINARY, args).stdin(file_of(input.as_ref())),
            Pty::new(self.size.0, self.size.1),
        )
    }

    /// Starts a form, and waits for its first frame.
    pub fn ask_with(&self, flags: &[&str], form: &Value) -> Term {
        let mut term = self.start(&[&["ask"], flags].concat(), form.to_string());
        term.wait_until("a first frame", |term| !term.text().is_empty());
        term
    }

    pub fn ask(&self, form: &Value) -> Term {
        self.ask_with(&[], form)
    }

    /// Runs a shell line whose input and output are the terminal.
    pub fn shell(&self, line: &str) -> Term {
        let script = format!("exec </dev/tty >/dev/tty 2>&1; {line}");
        Term::start(
            self,
            &mut self.command("/bin/sh", &["-c", &script]),
            Pty::new(self.size.0, self.size.1),
        )
    }
}

pub fn file_of(content: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(content)
        .and_then(|()| file.rewind())
        .unwrap();
    file
}

pub struct Term {
    pub home: Home,
    pty: Option<Pty>,
    pub child: Child,
    pub screen: Emulator,
    /// Every byte that the program sent.
    pub raw: Vec<u8>,
    /// Whether the terminal answers queries.
    pub replies: bool,
    /// Output takes as long to arrive as on a serial line of this speed.
    pub bits_per_second: Option<u32>,
    outputs: [File; 2],
    modes: String,
}

impl Term {
    pub fn start(home: &Home, command: &mut Command, pty: Pty) -> Self {
        Self::spawned_by(home, command, pty, Pty::spawn)
    }

    /// Starts the command with no controlling terminal. It may open `Pty::path`.
    pub fn start_detached(home: &Home, command: &mut Command, pty: Pty) -> Self {
        // SAFETY: the closure makes one system call.
        unsafe { command.pre_exec(|| Ok(rustix::process::setsid().map(drop)?)) };
        Self::spawned_by(home, command, pty, |_, command| command.spawn().unwrap())
    }

    pub fn spawned_by(
        home: &Home,
        command: &mut Command,
        pty: Pty,
        spawn: impl FnOnce(&Pty, &mut Command) -> Child,
    ) -> Self {
        let outputs = [file_of(b""), file_of(b"")];
        let modes = format!("{:?}", tcgetattr(&pty.slave).unwrap());
        let child = spawn(
            &pty,
            command
                .stdout(outputs[0].try_clone().unwrap())
                .stderr(outputs[1].try_clone().unwrap()),
        );
        let screen = Emulator::new(home.size.0, home.size.1);
        Self {
            home: home.clone(),
            pty: Some(pty),
            child,
            screen,
            raw: Vec::new(),
            replies: true,
            bits_per_second: None,
            outputs,
            modes,
        }
    }

    pub fn pty(&self) -> &Pty {
        self.pty.as_ref().unwrap()
    }

    /// Returns whether anything came.
    pub fn pump(&mut self, within: Duration) -> bool {
        let Some(pty) = &self.pty else {
            std::thread::sleep(within);
            return false;
        };
        let bytes = pty.read(within);
        if let Some(speed) = self.bits_per_second {
            std::thread::sleep(Duration::from_secs(10 * bytes.len() as u64) / speed);
        }
        let replies = self.screen.feed(&bytes);
        if self.replies && !replies.is_empty() {
            pty.write(&replies);
        }
        self.raw.extend(&bytes);
        !bytes.is_empty()
    }

    pub fn text(&self) -> String {
        self.screen.text()
    }

    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        mut holds: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let started = Instant::now();
        while !holds(self) {
            assert!(
                started.elapsed() < PATIENCE,
                "waited in vain for {what}\n--- screen:\n{}\n--- stderr:\n{}",
                self.text(),
                self.stderr()
            );
            self.pump(Duration::from_millis(2));
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?}"), |term| term.text().contains(text))
    }

    #[track_caller]
    pub fn sees_no(&mut self, text: &str) -> &mut Self {
        self.wait_until(&format!("{text:?} to go"), |term| {
            !term.text().contains(text)
        })
    }

    #[track_caller]
    pub fn shows(&mut self, rows: &[&str]) -> &mut Self {
        let wanted = rows.join("\n");
        self.wait_until(&format!("the screen\n{wanted}"), |term| {
            term.text() == wanted.trim_end()
        })
    }

    /// Sends each key in a read of its own.
    #[track_caller]
    pub fn press(&mut self, keys: &[&str]) -> &mut Self {
        for key in keys {
            let mut rest = key.as_bytes();
            self.wait_until("the key to be sent", |term| {
                rest = &rest[term.pty().write(rest)..];
                rest.is_empty()
            });
            self.wait_until("the key to be read", |term| {
                !is_readable(&term.pty().slave, Duration::ZERO) || term.has_ended()
            });
        }
        self
    }

    /// Lets time pass, where that itself is what is tested.
    pub fn idle_for(&mut self, time: Duration) -> &mut Self {
        let until = Instant::now() + time;
        self.wait_until("the time to pass", |_| Instant::now() >= until)
    }

    pub fn resize(&mut self, cols: usize, rows: usize) -> &mut Self {
        while self.pump(Duration::ZERO) {}
        self.screen.resize(cols, rows);
        self.pty().resize(cols, rows);
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    pub fn hang_up(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    pub fn output(&self, which: usize) -> Vec<u8> {
        let (mut file, mut bytes) = (&self.outputs[which], Vec::new());
        file.rewind()
            .and_then(|()| file.read_to_end(&mut bytes))
            .unwrap();
        bytes
    }

    fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.output(1)).into()
    }

    #[track_caller]
    pub fn ended(&mut self) -> Ended {
        self.wait_until("the end", Self::has_ended);
        while self.pump(Duration::ZERO) {}
        Ended::new(self.child.wait().unwrap(), self.output(0), &self.output(1))
    }

    pub fn has_its_modes_back(&self) -> bool {
        format!("{:?}", tcgetattr(&self.pty().slave).unwrap()) == self.modes
    }

    /// Waits for the end, and checks that the terminal is as it was, with no reply left for the shell to read.
    #[track_caller]
    pub fn finish(&mut self) -> Ended {
        let ended = self.ended();
        assert!(self.has_its_modes_back());
        assert_eq!(
            self.screen.mode() - TermMode::UTF8_MOUSE,
            TermMode::default(),
            "{}",
            self.text()
        );
        let mut modes = tcgetattr(&self.pty().slave).unwrap();
        modes.make_raw();
        rustix::termios::tcsetattr(
            &self.pty().slave,
            rustix::termios::OptionalActions::Now,
            &modes,
        )
        .unwrap();
        assert!(
            !is_readable(&self.pty().slave, Duration::ZERO),
            "input is left for the shell"
        );
        ended
    }
}

impl Drop for Term {
    fn drop(&mut self) {
        if !self.has_ended() {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            drop(self.child.wait());
        }
    }
}

pub fn one(question: Value) -> Value {
    json!({"questions": [question]})
}

pub fn colours() -> Value {
    one(json!({"prompt": "Which colour?", "options": ["Red", "Green", "Blue"]}))
}

/// One question of each kind.
pub fn storage() -> Value {
    json!({"title": "Storage", "questions": [
        {"id": "db", "header": "Database", "prompt": "Which database?", "options": [
            {"label": "SQLite", "value": "sqlite", "description": "One file.", "recommended": true}, "PostgreSQL"]},
        {"id": "tables", "header": "Tables", "prompt": "Which tables?", "kind": "multi", "options": ["users", "orders", "logs"]},
        {"id": "name", "header": "Name", "prompt": "Name it", "kind": "text", "placeholder": "orders"}]})
}

pub fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (1..=count)
        .map(|number| format!("{prefix}{number}"))
        .collect()
}

/// A command that runs in the background, and is killed if the test ends first.
pub struct Background(pub Child);

impl Background {
    pub fn ended(&mut self) -> Ended {
        let (mut bytes, mut stderr) = (Vec::new(), Vec::new());
        let status = eventually("the end", || self.0.try_wait().unwrap());
        self.0
            .stdout
            .take()
            .unwrap()
            .read_to_end(&mut bytes)
            .and(self.0.stderr.take().unwrap().read_to_end(&mut stderr))
            .unwrap();
        Ended::new(status, bytes, &stderr)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

impl Home {
    pub fn background(&self, args: &[&str], input: impl AsRef<[u8]>) -> Background {
        Background(
            self.detached(BINARY, args)
                .stdin(file_of(input.as_ref()))
                .spawn()
                .unwrap(),
        )
    }

    /// Waits until this many forms are open, and returns their ids, oldest first.
    #[track_caller]
    pub fn open_ids(&self, count: usize) -> Vec<String> {
        let listed = eventually("the open forms", || {
            Some(json_lines(&self.run(&["list"], "").stdout)).filter(|listed| listed.len() == count)
        });
        listed
            .iter()
            .map(|form| form["id"].as_str().unwrap().to_owned())
            .collect()
    }

    /// Everything in the files under a folder.
    pub fn contents(&self, folder: &str) -> String {
        let output = self
            .command("find", &[folder, "-type", "f", "-exec", "cat", "{}", "+"])
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into()
    }
}
