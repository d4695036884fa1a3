//! A real mosh-server on loopback.

use std::process::{Command, Stdio};

/// What a client needs to reach the server.
pub struct MoshServer {
    pub port: u16,
    pub key: String,
}

impl MoshServer {
    /// `command` runs `mosh-server`, which is to run the shell line. It ends by itself once its client has gone.
    pub fn start(mut command: Command, line: &str) -> Self {
        let output = command
            .args([
                "new",
                "-i",
                "127.0.0.1",
                "-c",
                "256",
                "--",
                "sh",
                "-c",
                line,
            ])
            .env("MOSH_SERVER_NETWORK_TMOUT", "15")
            .stdin(Stdio::null())
            .stderr(Stdio::null())
            .output()
            .expect("mosh is installed");
        let text = String::from_utf8_lossy(&output.stdout);
        let (_, address) = text.split_once("MOSH CONNECT ").expect("a port and a key");
        let mut words = address.split_whitespace();
        Self {
            port: words.next().unwrap().parse().unwrap(),
            key: words.next().unwrap().to_owned(),
        }
    }

    /// The shell line for a client that sends to `port`.
    pub fn client(&self, port: u16) -> String {
        format!("MOSH_KEY={} exec mosh-client 127.0.0.1 {port}", self.key)
    }
}
