//! The asker's thread that keeps a form before the person, as clients come, go and change windows.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::client::{Client, ClientKind};
use super::command::{complaint, output};
use super::pane::{Obstacle, Pane, Survey};
use super::recall;
use super::reminder::Reminder;
use super::size::frame_for;
use crate::answers::{Features, Response};
use crate::config::Config;
use crate::dialog::FormScreen;
use crate::driver::{Content, Message, Sender, notify};
use crate::form::Form;
use crate::render::Tier;
use crate::route::popup::{Popup, PopupEnd};
use crate::store::FormServer;
use crate::terminal::write_beyond;
use crate::text::one_line;
use crate::trace;

/// tmux tells of attaching and of other windows only through hooks, and those are the person's. So it is asked.
const POLL: Duration = Duration::from_millis(400);
/// A line stops tmux from drawing, so another form's popup gets this long to appear first.
const LINE_DELAY: Duration = Duration::from_millis(700);

/// When popups begin.
pub enum Start {
    /// The form is unavailable if the first one fails.
    Now(Pane),
    /// Once no inbox runs any more.
    AfterInbox,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum PopupState {
    /// It opens when the client looks at the asker's window.
    #[default]
    Wanted,
    Open,
    /// It stays so until the client has been elsewhere, or the form is called back.
    Closed,
}

/// One client, from when it attaches until it goes.
#[derive(Debug)]
struct ClientVisit {
    popup: PopupState,
    is_notified: bool,
    line_due: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PopupStanding {
    Offered,
    /// A popup was closed from outside. The recall key opens it again.
    Closed,
    /// No popup opens anywhere, until the recall key is pressed.
    PutAside,
}

/// A popup that is over, with the process of its client.
type Ended = (String, PopupEnd);

struct Keeper {
    server: FormServer,
    pane: Pane,
    /// What a popup runs.
    command: Vec<String>,
    /// It is drawn only to measure it.
    form: Arc<Form>,
    config: Config,
    features: Features,
    visits: HashMap<String, ClientVisit>,
    standing: PopupStanding,
    /// The window to which the person has called the form. It counts as the asker's own does.
    called_to: Option<String>,
    ends: mpsc::Sender<Ended>,
    /// Whether a popup that can't start leaves the form with nowhere to be asked.
    is_only_route: bool,
}

pub fn keep_popups(
    start: Start,
    popup: Popup,
    content: &Content,
    server: FormServer,
    sender: Sender,
) {
    let form = content.form.clone();
    let config = content.config.clone();
    let features = content.features;
    std::thread::spawn(move || {
        let is_only_route = matches!(start, Start::Now(_));
        let Some(pane) = wait_for_start(start, &server) else {
            return;
        };
        let (ends, ended) = mpsc::channel();
        let keeper = Keeper {
            command: popup.command(&server, &pane.id),
            server,
            pane,
            form,
            config,
            features,
            visits: HashMap::new(),
            standing: PopupStanding::Offered,
            called_to: None,
            ends,
            is_only_route,
        };
        if let Err(obstacle) = keeper.run(&ended) {
            let response = Response::unavailable(obstacle.reason());
            sender.send(Message::Ended(Box::new(response)));
        }
    });
}

fn wait_for_start(start: Start, server: &FormServer) -> Option<Pane> {
    if let Start::Now(pane) = start {
        return Some(pane);
    }
    while !server.has_ended() {
        if !server.store().has_inbox() {
            let (pane, _) = Pane::find().ok()?;
            return Some(pane);
        }
        std::thread::sleep(POLL);
    }
    None
}

impl Keeper {
    /// Returns once the form has ended.
    fn run(mut self, ended: &mpsc::Receiver<Ended>) -> Result<(), Obstacle> {
        if let Ok(survey) = self.pane.survey() {
            self.mark_window(&survey);
            self.visit_all(&survey);
        }
        loop {
            let end = ended.recv_timeout(POLL).ok();
            if matches!(end, Some((_, PopupEnd::Nothing))) {
                std::thread::sleep(POLL);
            }
            let Some(survey) = self.next_survey() else {
                return Ok(());
            };
            self.follow_recall(&survey);
            if let Some((process, end)) = end {
                self.take_end(&process, end, &survey)?;
            }
            self.visit_all(&survey);
        }
    }

    /// `None` once the form has ended. While tmux fails, the form still waits for an inbox.
    fn next_survey(&self) -> Option<Survey> {
        while !self.server.has_ended() {
            if let Ok(survey) = self.pane.survey() {
                return Some(survey);
            }
            std::thread::sleep(POLL);
        }
        None
    }

    /// A bell in the pane has tmux flag its window in the status, until the person has been there.
    fn mark_window(&self, survey: &Survey) {
        let is_seen = survey.clients.iter().any(|one| survey.is_looking(one));
        if !is_seen && let Some(place) = &survey.place {
            self.notify(&place.terminal, Tier::Dumb);
        }
    }

    fn notify(&self, terminal: &str, tier: Tier) {
        let settings = &self.config.settings;
        let notification = notify::past_tmux(settings, &self.form, tier);
        // tmux drops those of a popup and of another session's panes. The question matters more than its notification.
        let _ = write_beyond(Path::new(terminal), &notification);
    }

    fn follow_recall(&mut self, survey: &Survey) {
        if self.standing == PopupStanding::Offered || survey.recall.is_listed(self.server.id()) {
            return;
        }
        self.standing = PopupStanding::Offered;
        self.called_to = survey.recall.window();
        for visit in self.visits.values_mut() {
            if visit.popup == PopupState::Closed {
                visit.popup = PopupState::Wanted;
            }
        }
    }

    fn take_end(&mut self, process: &str, end: PopupEnd, survey: &Survey) -> Result<(), Obstacle> {
        let client = survey.clients.iter().find(|one| one.process == process);
        let was_put_aside = self.standing == PopupStanding::PutAside;
        self.set_popup(process, PopupState::Wanted);
        match end {
            PopupEnd::Nothing | PopupEnd::Unawaited => return Ok(()),
            PopupEnd::Later => self.put_aside(survey),
            // It went with its client, or with the popup in which the person put the form aside.
            _ if client.is_none() || was_put_aside => return Ok(()),
            PopupEnd::Failed(reason) if self.is_only_route && !self.server.has_popup_attached() => {
                return Err(Obstacle::Broken(reason));
            }
            PopupEnd::Closed | PopupEnd::Failed(_) => {
                self.set_popup(process, PopupState::Closed);
                self.await_recall(PopupStanding::Closed);
            }
        }
        let due = self.line_due();
        if let Some(visit) = self.visits.get_mut(process) {
            visit.line_due = Some(due);
        }
        Ok(())
    }

    fn line_due(&self) -> Instant {
        let has_rivals = self.server.store().open_cards().cards.len() > 1;
        if has_rivals {
            Instant::now() + LINE_DELAY
        } else {
            Instant::now()
        }
    }

    fn set_popup(&mut self, process: &str, state: PopupState) {
        if let Some(visit) = self.visits.get_mut(process) {
            visit.popup = state;
        }
    }

    fn await_recall(&mut self, standing: PopupStanding) {
        // It fails only if tmux has gone.
        let _ = recall::add_to_list(self.server.id());
        // The key must work at once, though the line that names it may come later.
        recall::key();
        self.standing = standing;
    }

    fn put_aside(&mut self, survey: &Survey) {
        self.await_recall(PopupStanding::PutAside);
        for client in &survey.clients {
            let visit = self.visits.get(&client.process);
            if visit.is_some_and(|visit| visit.popup == PopupState::Open) {
                client.close_popup();
            }
        }
    }

    fn visit_all(&mut self, survey: &Survey) {
        let mut earlier = std::mem::take(&mut self.visits);
        for client in &survey.clients {
            let mut visit = earlier
                .remove(&client.process)
                .unwrap_or_else(|| ClientVisit {
                    popup: PopupState::Wanted,
                    is_notified: self.standing == PopupStanding::PutAside,
                    line_due: Some(self.line_due()),
                });
            if client.kind != ClientKind::Passive {
                self.visit(client, &mut visit, survey);
            }
            self.visits.insert(client.process.clone(), visit);
        }
    }

    fn visit(&self, client: &Client, visit: &mut ClientVisit, survey: &Survey) {
        if !visit.is_notified {
            visit.is_notified = true;
            match (client.kind, &survey.place) {
                // All that reaches such a client is what a pane writes.
                (ClientKind::Control, Some(place)) => self.notify(&place.terminal, Tier::Dumb),
                (ClientKind::Control, None) => {}
                _ => self.notify(&client.name, client.tier()),
            }
        }
        let has_called = client.kind == ClientKind::Interactive
            && self.called_to.as_ref() == Some(&client.window);
        let is_there = survey.is_looking(client) || has_called;
        if !is_there && visit.popup == PopupState::Closed {
            visit.popup = PopupState::Wanted;
        }
        let is_wanted =
            visit.popup == PopupState::Wanted && self.standing != PopupStanding::PutAside;
        if is_there && is_wanted && !client.is_covered(self.pane.has_border_flags) {
            self.open_popup(client);
            visit.popup = PopupState::Open;
            visit.line_due = None;
        }
        if visit.line_due.is_some_and(|due| due <= Instant::now()) {
            visit.line_due = None;
            if self.standing == PopupStanding::PutAside || visit.popup == PopupState::Closed {
                client.say(&self.way_back(client));
            } else {
                client.say(&self.announcement(client, survey));
            }
        }
    }

    fn open_popup(&self, client: &Client) {
        let mut screen = FormScreen::new(self.form.clone(), self.config.clone(), self.features);
        let frame = frame_for(&mut screen, client.size);
        let cols = frame.size.cols.to_string();
        let rows = frame.size.rows.to_string();
        let mut words = vec!["display-popup", "-E", "-c", &client.name];
        words.extend(["-w", &cols, "-h", &rows]);
        if !frame.has_border && self.pane.has_border_flags {
            words.push("-B");
        }
        words.extend(self.command.iter().map(String::as_str));
        let words: Vec<String> = words.into_iter().map(str::to_owned).collect();
        let process = client.process.clone();
        let ends = self.ends.clone();
        let reminder = self.reminder(client);
        trace::note!("popup", cols = frame.size.cols, rows = frame.size.rows);
        client.clear_line();
        std::thread::spawn(move || {
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            let end = match output(&[&words]) {
                Ok(output) => PopupEnd::of_status(output.status.code(), complaint(&output)),
                Err(reason) => PopupEnd::Failed(reason),
            };
            trace::note!("popup_gone", how = end.name());
            if matches!(end, PopupEnd::Unawaited) {
                return reminder.run();
            }
            // Nobody listens once the form has ended.
            let _ = ends.send((process, end));
        });
    }

    fn reminder(&self, client: &Client) -> Reminder {
        let words = self.config.locale.text("record.unawaited");
        Reminder {
            client: client.clone(),
            has_border_flags: self.pane.has_border_flags,
            store: self.server.store().clone(),
            id: self.server.id().to_owned(),
            // A narrow terminal cuts the line's end off, so the title comes last.
            line: format!("{words} ({})", self.form.caption()),
        }
    }

    /// The line for a client that has no popup.
    fn announcement(&self, client: &Client, survey: &Survey) -> String {
        let locale = &self.config.locale;
        let title = self.form.caption();
        match &survey.place {
            Some(place) if client.kind == ClientKind::Interactive => {
                let asker = self.server.asker();
                let window = one_line(&place.name);
                locale.fill(
                    "tmux.asks",
                    &[("asker", &asker), ("window", &window), ("title", &title)],
                )
            }
            _ => locale.fill("tmux.in_inbox", &[("title", &title)]),
        }
    }

    /// The line that says how to get the form back.
    fn way_back(&self, client: &Client) -> String {
        let locale = &self.config.locale;
        let title = self.form.caption();
        let has_prefix = client.kind == ClientKind::Interactive && client.prefix_key != "None";
        if has_prefix && let Some(key) = recall::key() {
            let keys = format!("{} {key}", client.prefix_key);
            locale.fill("tmux.recall", &[("keys", &keys), ("title", &title)])
        } else {
            locale.fill("tmux.in_inbox", &[("title", &title)])
        }
    }
}
