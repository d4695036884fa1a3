//! Tells the person, once, that a form waits. A failure never disturbs the dialog.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::config::{Channel, Settings, variable};
use crate::form::Form;
use crate::screen::Tier;

const TITLE: &str = "asktty";

/// The bytes that make a terminal of this tier notify.
pub fn sequences(settings: &Settings, form: &Form, tier: Tier) -> String {
    if !settings.notify {
        return String::new();
    }
    let channels = settings.notify_channels.iter();
    channels
        .map(|channel| sequence(*channel, form, tier))
        .collect()
}

fn sequence(channel: Channel, form: &Form, tier: Tier) -> String {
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
}

/// The user's `notify_command`, ready to run for one form.
#[derive(Debug)]
pub(super) struct NotifyCommand(Command);

impl NotifyCommand {
    /// Text from the form reaches the command only through its environment.
    pub fn new(settings: &Settings, form: &Form) -> Option<Self> {
        if !settings.notify {
            return None;
        }
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", settings.notify_command.as_ref()?])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .env("ASK_NOTIFY_EVENT", "question.waiting")
            .env("ASK_NOTIFY_TITLE", TITLE)
            .env("ASK_NOTIFY_MESSAGE", form.caption());
        Some(Self(command))
    }

    pub fn run(mut self) {
        // The question matters more than its notification.
        let _ = std::thread::Builder::new().spawn(move || self.0.status());
    }
}
