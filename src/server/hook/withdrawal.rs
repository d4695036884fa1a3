//! Withdraws a hook's form once no answer can count, where the agent sends no signal to say so.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::os::fd::AsFd;
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::answers::Response;
use crate::driver::{Message, Sender};
use crate::terminal::{Interest, wait};

const POLL: Duration = Duration::from_millis(250);

fn withdraw(form: &Sender, reason: &str) {
    form.send(Message::Ended(Box::new(Response {
        reason: Some(reason.to_owned()),
        ..Response::aborted(None)
    })));
}

/// If the agent is killed, its end of our stdout closes.
pub fn when_agent_goes(form: Sender) {
    thread::spawn(move || {
        let stdout = io::stdout();
        while let Ok([has_hung_up]) = wait([(stdout.as_fd(), Interest::HangUp)], None) {
            if has_hung_up {
                return withdraw(&form, "the agent has gone");
            }
        }
    });
}

/// After an Esc, Gemini CLI waits for its hook and drops the reply. Only a new line of its transcript tells of that.
pub fn when_gemini_cancels(form: Sender, transcript: &str, tool: String) -> io::Result<()> {
    let mut transcript = BufReader::new(File::open(transcript)?);
    transcript.seek(SeekFrom::End(0))?;
    thread::spawn(move || {
        let mut line = Vec::new();
        while transcript.read_until(b'\n', &mut line).is_ok() {
            if !line.ends_with(b"\n") {
                thread::sleep(POLL);
            } else if cancels(&std::mem::take(&mut line), &tool) {
                return withdraw(&form, "the agent has cancelled its call");
            }
        }
    });
    Ok(())
}

fn cancels(line: &[u8], tool: &str) -> bool {
    let entry: Value = serde_json::from_slice(line).unwrap_or_default();
    let mut calls = entry["toolCalls"].as_array().into_iter().flatten();
    calls.any(|call| call["name"] == tool && call["status"] == "cancelled")
}
