//! Real pi, with asktty installed and a scripted model.

use std::process::Command;

use crate::harness::*;
use crate::pi_program::{NODE, arguments, program};

pub struct Pi {
    pub home: Home,
}

pub fn call(form: Value) -> Value {
    json!({"args": form})
}

impl Pi {
    /// Each reply of the script is a list of texts and tool calls. After them the model says "Reply N.".
    pub fn new(home: Home, script: Value) -> Self {
        let home = home
            .clone()
            .env("PI_CODING_AGENT_DIR", home.path("agent"))
            .env("PI_OFFLINE", "1");
        home.write("script.json", script.to_string());
        home.write(
            "agent/settings.json",
            json!({"quietStartup": true, "branchSummary": {"skipPrompt": true}}).to_string(),
        );
        assert_eq!(home.run(&["install", "pi"], "").status, 0);
        Self { home }
    }

    pub fn asking(form: Value) -> Self {
        Self::new(Home::new(), json!([[call(form)]]))
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.home.command(program(), &[]);
        command.args(arguments(args));
        command
    }

    pub fn start(&self, args: &[&str]) -> Term {
        let (pty, mut command) = (
            Pty::new(self.home.size.0, self.home.size.1),
            self.home
                .command("sh", &["-c", "exec \"$@\" >&0 2>&0", "sh", &program()]),
        );
        Term::start(
            &self.home,
            command
                .args(arguments(args))
                .stdin(pty.slave.try_clone().unwrap()),
            pty,
        )
    }

    pub fn with_neighbour(mut self, acts: &str) -> (Self, Term) {
        self.home = self.home.env("NEIGHBOUR", acts);
        let term = self.start(&["-e", &format!("{NODE}/neighbour.ts"), "go"]);
        (self, term)
    }

    /// The requests that the model has got.
    pub fn seen(&self) -> Vec<Value> {
        json_lines(&self.home.read("seen.jsonl"))
    }

    /// The conversation in the last request, without the system prompt and tools.
    pub fn last_messages(&self) -> String {
        let request = self.seen().pop().unwrap();
        request["messages"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|message| message["role"] != "system")
            .map(Value::to_string)
            .collect()
    }

    pub fn session(&self) -> String {
        self.home.contents("agent/sessions")
    }
}

/// Types a slash command, and runs it once pi shows it.
pub fn run<'a>(term: &'a mut Term, command: &str) -> &'a mut Term {
    term.press(&[&paste(&format!("{command} "))])
        .sees(command)
        .press(&[ENTER])
}
