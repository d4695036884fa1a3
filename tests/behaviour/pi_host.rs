//! Real pi, with asktty installed and a scripted model.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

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

    /// What the neighbour has logged under this name.
    pub fn events(&self, name: &str) -> Vec<Value> {
        json_lines(&self.home.read("events.jsonl"))
            .into_iter()
            .filter(|event| event["name"] == name)
            .map(|event| event["data"].clone())
            .collect()
    }

    /// Runs one turn over RPC, beside the neighbour. Each step is a part of a dialog's title, and the reply. Null dismisses.
    pub fn answer_over_rpc(&self, steps: &[(&str, Value)]) {
        let mut command = self.command(&["--mode", "rpc", "-e", &format!("{NODE}/neighbour.ts")]);
        command.env("NEIGHBOUR", "");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut client = Background(command.spawn().unwrap());
        let mut input = client.0.stdin.take().unwrap();
        let output = BufReader::new(client.0.stdout.take().unwrap());
        writeln!(input, "{}", json!({"type": "prompt", "message": "go"})).unwrap();
        let mut steps = steps.iter();
        for line in output.lines() {
            let request: Value = serde_json::from_str(&line.unwrap()).unwrap();
            if request["type"] == "agent_settled" {
                break;
            }
            if request["method"] != "select" && request["method"] != "input" {
                continue;
            }
            let (title, value) = steps.next().unwrap_or_else(|| panic!("{request}"));
            assert!(
                request["title"].as_str().unwrap().contains(title),
                "{request}"
            );
            let mut reply = json!({"type": "extension_ui_response", "id": request["id"]});
            if value.is_null() {
                reply["cancelled"] = json!(true);
            } else {
                reply["value"] = value.clone();
            }
            writeln!(input, "{reply}").unwrap();
        }
        assert_eq!(steps.next(), None);
    }

    /// The last message of the last request.
    pub fn last_message(&self) -> Value {
        let request = self.seen().pop().unwrap();
        let messages = request["messages"].as_array().unwrap();
        let last = messages.iter().rfind(|message| message["role"] != "system");
        last.unwrap().clone()
    }

    pub fn last_text(&self) -> String {
        let content = &self.last_message()["content"];
        let text = content.as_str().or(content[0]["text"].as_str());
        text.unwrap().to_owned()
    }

    /// The decision that the model got in place of its call.
    pub fn decision(&self) -> Value {
        let text = self.last_text();
        serde_json::from_str(text.lines().last().unwrap()).unwrap_or_else(|_| panic!("{text}"))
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
