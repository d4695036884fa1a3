//! tmux as a place. Each client is a viewer.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::client::{Client, ClientKind};
use super::command::run;
use super::floating::{self, Floating};
use super::pane::{PaneLocation, Survey, pane_by_process};
use super::recall;
use crate::answers::Via;
use crate::config::variable;
use crate::render::Tier;
use crate::route::place::interface::{Asking, Found, Notice, Place, StatusLine, Viewer};
use crate::route::place::obstacle::Obstacle;
use crate::store::lock;
use crate::text::one_line;
use crate::trace;

/// Also the time that another form's popup gets to appear first. It would wipe the line.
const REMINDER_POLL: Duration = Duration::from_millis(700);

#[derive(Debug)]
struct Tmux {
    pane: String,
    /// Popups are used only without it.
    floating: Option<Floating>,
    /// They came to popups with tmux 3.3.
    has_border_flags: bool,
    /// The window to which the person has called the form. It counts as the asker's own does.
    called_to: Mutex<Option<String>>,
}

pub fn find() -> Result<Found, String> {
    let printed = run(&[&["display-message", "-p", "#{pane_id}"], &["list-commands"]])?;
    let (current_pane, commands) = printed.split_once('\n').unwrap_or_default();
    let usage = |name: &str| commands.lines().find(|line| line.starts_with(name));
    let floating = usage("new-pane ").map(Floating::of_usage);
    let popup = usage("display-popup ");
    if floating.is_none() && popup.is_none() {
        return Err("this tmux has no popups, which came with 3.2".to_owned());
    }
    let own_pane = variable("TMUX_PANE").or_else(pane_by_process);
    let is_in_a_pane = own_pane.is_some();
    let tmux = Tmux {
        pane: own_pane.unwrap_or_else(|| current_pane.to_owned()),
        floating,
        has_border_flags: popup.is_some_and(|usage| usage.contains("border-lines")),
        called_to: Mutex::default(),
    };
    let survey = Survey::of(&tmux.pane)?;
    if survey.location.is_none() {
        return Err(format!("tmux has no pane {}", tmux.pane));
    }
    let covers_us = |client: &Client| {
        if is_in_a_pane {
            client.modal_pane == tmux.pane
        } else {
            survey.is_looking(client) && client.is_covered(tmux.has_border_flags)
        }
    };
    let obstacle = if survey.clients.iter().any(covers_us) {
        Some(Obstacle::InsidePopup)
    } else if survey.has(ClientKind::Interactive) {
        None
    } else if survey.has(ClientKind::Control) {
        Some(Obstacle::ControlMode)
    } else {
        Some(Obstacle::Detached)
    };
    let place = Arc::new(tmux);
    Ok(Found { place, obstacle })
}

impl Tmux {
    /// The viewer's client unless it has gone, and where the asker's pane is.
    fn client(&self, viewer: &Viewer) -> Option<(Client, Option<PaneLocation>)> {
        let survey = Survey::of(&self.pane).ok()?;
        let mut clients = survey.clients.into_iter();
        let client = clients.find(|client| client.process == viewer.id)?;
        Some((client, survey.location))
    }

    fn open_popup(
        &self,
        client: &Client,
        command: &[String],
        asking: &Asking,
    ) -> Result<(), String> {
        let frame = asking.frame(client.size);
        let cols = frame.size.cols.to_string();
        let rows = frame.size.rows.to_string();
        let mut words = vec!["display-popup", "-E", "-c", &client.name];
        words.extend(["-w", &cols, "-h", &rows]);
        if !frame.has_border && self.has_border_flags {
            words.push("-B");
        }
        words.extend(command.iter().map(String::as_str));
        trace::note!("popup", cols = frame.size.cols, rows = frame.size.rows);
        run(&[&words]).map(drop)
    }

    /// Shows the line once no other question is open. It stays until a key is pressed, or the agent comes for the answer.
    fn remind(&self, viewer: &Viewer, client: &Client, asking: &Asking) {
        let store = asking.server.store();
        let is_due = || store.is_unawaited(asking.server.id());
        loop {
            std::thread::sleep(REMINDER_POLL);
            if !is_due() || self.client(viewer).is_none() {
                return;
            }
            if !store.is_turn_taken(&viewer.spot) && !self.is_covered(viewer) {
                break;
            }
        }
        let words = asking.config.locale.text("record.unawaited");
        // A narrow terminal cuts the line's end off, so the title comes last.
        client.say_until_key(&format!("{words} ({})", asking.form.caption()));
        while is_due() {
            std::thread::sleep(REMINDER_POLL);
        }
        client.clear_line();
    }
}

impl Place for Tmux {
    fn name(&self) -> &'static str {
        match self.floating {
            Some(_) => "a floating pane of tmux",
            None => "a tmux popup",
        }
    }

    fn viewers(&self) -> Result<Vec<Viewer>, String> {
        let survey = Survey::of(&self.pane)?;
        let called_to = lock(&self.called_to).clone();
        let viewer = |client: &Client| {
            let has_called = called_to
                .as_ref()
                .is_some_and(|window| client.looks_at(window));
            let spot = match self.floating {
                Some(_) => &client.window,
                None => &client.process,
            };
            Viewer {
                id: client.process.clone(),
                spot: format!("tmux {} {spot}", client.server),
                is_looking: survey.is_looking(client) || has_called,
            }
        };
        let clients = survey.clients.iter();
        let active = clients.filter(|client| client.kind != ClientKind::Passive);
        Ok(active.map(viewer).collect())
    }

    fn open(&self, viewer: &Viewer, command: &[String], asking: &Asking) -> Result<(), String> {
        let (client, _) = self.client(viewer).ok_or("tmux's client has gone")?;
        client.clear_line();
        match self.floating {
            Some(floating) => floating.open(&client.window, command, asking),
            None => self.open_popup(&client, command, asking),
        }
    }

    fn is_covered(&self, viewer: &Viewer) -> bool {
        let has_popup = |(client, _): (Client, _)| client.is_covered(self.has_border_flags);
        self.client(viewer).is_some_and(has_popup)
    }

    fn has_cut_off_pane(&self, viewer: &Viewer) -> bool {
        let is_cut_off = |(client, _): (Client, _)| floating::has_cut_off_pane(&client.window);
        self.floating.is_some() && self.client(viewer).is_some_and(is_cut_off)
    }

    fn askers_terminal(&self) -> Option<PathBuf> {
        Some(Survey::of(&self.pane).ok()?.location?.terminal.into())
    }

    fn variables(&self) -> Vec<(String, String)> {
        vec![("TMUX_PANE".to_owned(), self.pane.clone())]
    }

    fn status_line(&self) -> Option<&dyn StatusLine> {
        Some(self)
    }

    fn via(&self) -> Via {
        Via::Tmux
    }

    fn caveat(&self) -> Option<&'static str> {
        let is_before_3_3 = self.floating.is_none() && !self.has_border_flags;
        is_before_3_3.then_some(
            "Before 3.3, tmux always draws a popup's border, and may show a status line on the wrong terminal.",
        )
    }
}

impl StatusLine for Tmux {
    fn tell(&self, viewer: &Viewer, notice: Notice, asking: &Asking) {
        let Some((client, location)) = self.client(viewer) else {
            return;
        };
        match notice {
            Notice::Arrival => notify(&client, location, asking),
            Notice::WhereItWaits => client.say(&where_it_waits(&client, location, asking)),
            Notice::WayBack => client.say(&way_back(&client, asking)),
            Notice::Unawaited => self.remind(viewer, &client, asking),
        }
    }

    fn await_recall(&self, id: &str) {
        // It fails only if tmux has gone.
        let _ = recall::add_to_list(id);
        // The key must work at once, though the line that names it may come later.
        recall::key();
    }

    fn take_recall(&self, id: &str) -> bool {
        match Survey::of(&self.pane) {
            Ok(Survey { recall, .. }) if !recall.is_listed(id) => {
                *lock(&self.called_to) = recall.window();
                true
            }
            _ => false,
        }
    }
}

/// tmux drops the notifications of a popup and of another session's panes.
fn notify(client: &Client, location: Option<PaneLocation>, asking: &Asking) {
    match (client.kind, location) {
        // All that reaches such a client is what a pane writes.
        (ClientKind::Control, Some(location)) => asking.notify(location.terminal, Tier::Dumb),
        (ClientKind::Control, None) => {}
        _ => asking.notify(&client.name, client.tier()),
    }
}

fn where_it_waits(client: &Client, location: Option<PaneLocation>, asking: &Asking) -> String {
    match location {
        Some(location) if client.kind == ClientKind::Interactive => {
            let asker = asking.server.asker();
            let window = one_line(&location.name);
            let title = asking.form.caption();
            asking.config.locale.fill(
                "tmux.asks",
                &[("asker", &asker), ("window", &window), ("title", &title)],
            )
        }
        _ => asking.line_about_inbox(),
    }
}

fn way_back(client: &Client, asking: &Asking) -> String {
    let has_prefix = client.kind == ClientKind::Interactive && client.prefix_key != "None";
    if has_prefix && let Some(key) = recall::key() {
        let keys = format!("{} {key}", client.prefix_key);
        let title = asking.form.caption();
        let locale = &asking.config.locale;
        locale.fill("tmux.recall", &[("keys", &keys), ("title", &title)])
    } else {
        asking.line_about_inbox()
    }
}
