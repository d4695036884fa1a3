//! Tells the person, once, that a form waits. A failure never disturbs the dialog.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::config::{Channel, Settings, variable};
use crate::form::Form;
use crate::screen::Tier;

const TITLE: &str = "asktty";

/// The bytes that make a terminal of this tier notify.
pub fn sequences(settings: &Settings, form: &Form, tier: Tier) -> String {
    let sequence = |channel: &Channel| {
        // A semicolon would start another field.
        let message = || form.caption().replace(';', ",");
        let osc = match channel {
            Channel::Bell => return "\x07".to_owned(),
            _ if tier < Tier::Xterm => return String::new(),
            Channel::Osc9 => format!("\x1b]9;{TITLE}: {}\x07", message()),
            Channel::Osc777 => format!("\x1b]777;notify;{TITLE};{}\x07", message()),
        };
        if variable("TMUX").is_some() {
            format!("\x1bPtmux;\x1b{osc}\x1b\\")
        } else {
            osc
        }
    };
    settings
        .notify_channels
        .iter()
        .filter(|_| settings.notify)
        .map(sequence)
        .collect()
}

/// Text from the form reaches the command only through its environment.
pub fn run_command(settings: &Settings, form: &Form) {
    let Some(line) = settings.notify_command.as_ref().filter(|_| settings.notify) else {
        return;
    };
    let mut command = Command::new("/bin/sh");
    command
        .args(["-c", line])
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0);
    command
        .env("ASK_NOTIFY_EVENT", "question.waiting")
        .env("ASK_NOTIFY_TITLE", TITLE)
        .env("ASK_NOTIFY_MESSAGE", form.caption());
    drop(std::thread::Builder::new().spawn(move || command.status()));
}
