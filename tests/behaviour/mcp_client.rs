//! Two MCP clients: the official SDK's, and JSON-RPC lines written by hand.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};

use crate::harness::*;
use crate::pi_program::NODE;

/// The SDK's two generations.
pub const REVISIONS: [&str; 2] = ["2025-11-25", "2026-07-28"];

/// A process that speaks JSON lines.
pub struct Lines {
    pub process: Background,
    heard: Receiver<Value>,
    passed_over: Vec<Value>,
}

impl Lines {
    pub fn start(command: &mut Command) -> Self {
        let (mut process, (sender, heard)) = (
            Background(command.stderr(Stdio::inherit()).spawn().unwrap()),
            channel(),
        );
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self {
            process,
            heard,
            passed_over: Vec::new(),
        }
    }

    pub fn send(&mut self, value: impl std::fmt::Display) -> &mut Self {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{value}").unwrap();
        self
    }

    pub fn send_bytes(&mut self, line: &[u8]) -> &mut Self {
        self.write(line);
        self.send("")
    }

    /// Part of a line.
    pub fn write(&mut self, bytes: &[u8]) {
        let stdin = self.process.0.stdin.as_mut().unwrap();
        stdin.write_all(bytes).unwrap();
    }

    /// The first line not yet taken.
    #[track_caller]
    pub fn any(&mut self) -> Value {
        eventually("a line", || {
            self.passed_over.extend(self.heard.try_iter());
            (!self.passed_over.is_empty()).then(|| self.passed_over.remove(0))
        })
    }

    /// The first line not yet taken that has this value under this key.
    #[track_caller]
    pub fn next(&mut self, key: &str, value: &str) -> Value {
        eventually(&format!("a line with {key} {value}"), || {
            self.passed_over.extend(self.heard.try_iter());
            self.passed_over
                .iter()
                .position(|line| line[key] == value)
                .map(|at| self.passed_over.remove(at))
        })
    }

    pub fn status(&mut self) -> Option<i32> {
        eventually("the end", || self.process.0.try_wait().unwrap()).code()
    }

    /// The server itself, past its handshake.
    pub fn server(home: &Home, flags: &[&str], client: (&str, &str), capabilities: Value) -> Self {
        let mut command = home.detached(BINARY, &[&["mcp"], flags].concat());
        Self::greeted(&mut command, client, capabilities)
    }

    /// As `server`, for a command that ends up running one.
    pub fn greeted(
        command: &mut Command,
        (name, revision): (&str, &str),
        capabilities: Value,
    ) -> Self {
        let mut server = Self::start(command);
        let hello = json!({"protocolVersion": revision, "capabilities": capabilities, "clientInfo": {"name": name, "version": "1"}});
        assert_eq!(
            server
                .request("hello", "initialize", hello)
                .next("id", "hello")["result"]["protocolVersion"],
            revision
        );
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    pub fn request(&mut self, id: &str, method: &str, params: Value) -> &mut Self {
        self.send(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
    }

    pub fn ask(&mut self, id: &str, form: Value) -> &mut Self {
        self.request(
            id,
            "tools/call",
            json!({"name": "ask_user", "arguments": form}),
        )
    }

    #[track_caller]
    pub fn result(&mut self, id: &str) -> Value {
        self.next("id", id)["result"]["structuredContent"].take()
    }
}

pub struct Sdk(Lines);

impl Sdk {
    pub fn start(home: &Home, revision: &str, capabilities: Value, flags: &[&str]) -> Self {
        let (script, capabilities) = (format!("{NODE}/mcp-client.ts"), capabilities.to_string());
        let words = [
            &[
                "--no-warnings",
                &script,
                revision,
                &capabilities,
                BINARY,
                "mcp",
            ],
            flags,
        ]
        .concat();
        Self(Lines::start(&mut home.detached("node", &words)))
    }

    pub fn order(&mut self, order: Value) -> &mut Self {
        self.0.send(order);
        self
    }

    pub fn ask(&mut self, call: &str, form: Value) -> &mut Self {
        self.order(json!({"call": call, "params": {"name": "ask_user", "arguments": form}}))
    }

    pub fn wait(&mut self, call: &str, id: &Value) -> &mut Self {
        self.order(
            json!({"call": call, "params": {"name": "wait_for_answer", "arguments": {"id": id}}}),
        )
    }

    pub fn accept(&mut self, content: Value) -> &mut Self {
        self.order(json!({"reply": {"action": "accept", "content": content}}))
    }

    #[track_caller]
    pub fn hears(&mut self, event: &str) -> Value {
        self.0.next("event", event)["data"].take()
    }

    /// The native result of a call, once its text and error flag are seen to agree with it.
    #[track_caller]
    pub fn result(&mut self, call: &str) -> Value {
        let mut reply = self.hears(call);
        let result = reply["structuredContent"].take();
        assert_eq!(
            reply["content"],
            json!([{"type": "text", "text": result["summary"]}]),
            "{reply}"
        );
        assert_eq!(reply["isError"], result["outcome"] == "invalid");
        result
    }
}
