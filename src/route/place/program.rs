//! Running a place's own program.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::obstacle::Obstacle;
use crate::config::variable;
use crate::terminal::detach;

/// A place that is silent this long has been stopped, and the asker has its deadline and signals to see to.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(5);

pub fn required(name: &str) -> Result<String, Obstacle> {
    variable(name).ok_or_else(|| Obstacle::Broken(format!("{name} is not set")))
}

/// What the program prints, or its complaint.
pub fn query(words: &[&str]) -> Result<String, String> {
    run(words, wait_briefly)
}

pub fn query_json<T: DeserializeOwned>(words: &[&str]) -> Result<T, String> {
    serde_json::from_str(&query(words)?).map_err(|error| format!("{}: {error}", words[0]))
}

/// Runs `opener` with `command` appended. That may last as long as the pane does.
pub fn launch(opener: &[&str], command: &[String]) -> Result<(), String> {
    let mut words = opener.to_vec();
    words.extend(command.iter().map(String::as_str));
    run(&words, Child::wait).map(drop)
}

fn run(words: &[&str], wait: fn(&mut Child) -> io::Result<ExitStatus>) -> Result<String, String> {
    let program = words[0];
    let attempt = || {
        // A terminal may outlive the asker, and would then die of a pipe.
        let stdout = tempfile::tempfile()?;
        let stderr = tempfile::tempfile()?;
        let mut command = Command::new(program);
        detach(&mut command);
        let mut child = command
            .args(&words[1..])
            .stdin(Stdio::null())
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?)
            .spawn()?;
        let status = wait(&mut child)?;
        let printed = text_of(stdout)?;
        if status.success() {
            return Ok(printed);
        }
        let said = text_of(stderr)? + &printed;
        let last_line = said.trim().lines().last().map(str::to_owned);
        Err(io::Error::other(last_line.unwrap_or(status.to_string())))
    };
    attempt().map_err(|error: io::Error| format!("{program}: {error}"))
}

fn wait_briefly(child: &mut Child) -> io::Result<ExitStatus> {
    let started = Instant::now();
    while started.elapsed() < LONGEST_SILENCE {
        if let Some(status) = child.try_wait()? {
            return Ok(status);
        }
        std::thread::sleep(POLL);
    }
    child.kill()?;
    child.wait()
}

fn text_of(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
