//! The asker's thread that keeps a form before the person, as viewers come, go and look elsewhere.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::interface::{Asking, Notice, Place, Viewer};
use super::kind::PlaceKind;
use super::obstacle::Obstacle;
use super::opening::{Ended, OpenPane, Opener};
use crate::answers::Response;
use crate::driver::{Content, Message, Sender};
use crate::render::Tier;
use crate::route::popup::{Popup, PopupEnd};
use crate::store::FormServer;

/// Places tell of attaching and of the focus only through hooks, and those are the person's. So they are asked.
const POLL: Duration = Duration::from_millis(400);
/// A place that is slow to reply gets this many times as long to rest.
const REST_PER_REPLY: u32 = 3;
/// A line stops tmux from drawing, so another form's popup gets this long to appear first.
const LINE_DELAY: Duration = Duration::from_millis(700);

/// When panes begin.
pub enum Start {
    /// The form is unavailable if the first one fails.
    Now(Arc<dyn Place>),
    /// Once no inbox runs any more.
    AfterInbox(PlaceKind),
}

/// A spot without one gets a pane when a viewer looks there.
#[derive(Debug)]
enum PaneState {
    Open(OpenPane),
    /// It was told to close, since it no longer fits.
    Renewing,
    /// The focus has yet to return from it to the asker.
    Closing,
    /// It stays so until the person has been elsewhere, or calls the form back.
    Closed,
}

impl PaneState {
    fn is_open(&self) -> bool {
        matches!(self, Self::Open(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Offered,
    /// A pane was closed from outside. The recall key opens it again.
    Closed,
    /// No pane opens anywhere, until the recall key is pressed.
    PutAside,
}

struct Keeper {
    opener: Opener,
    /// By spot.
    panes: HashMap<String, PaneState>,
    /// Each viewer that is there, with the time at which it is due a line.
    lines_due: HashMap<String, Option<Instant>>,
    standing: Standing,
    pause: Duration,
    /// Whether a pane that can't start leaves the form with nowhere to be asked.
    is_only_route: bool,
}

pub fn keep_panes(
    start: Start,
    popup: Popup,
    content: &Content,
    server: FormServer,
    sender: Sender,
) {
    let asking = Asking {
        server,
        form: content.form.clone(),
        config: content.config.clone(),
        features: content.features,
    };
    std::thread::spawn(move || {
        let is_only_route = matches!(start, Start::Now(_));
        let Some(place) = wait_for_start(start, &asking.server) else {
            return;
        };
        let (ends, ended) = mpsc::channel();
        let keeper = Keeper {
            opener: Opener {
                invocation: popup.invocation(&asking.server, place.via(), place.variables()),
                place,
                asking: Arc::new(asking),
                ends,
            },
            panes: HashMap::new(),
            lines_due: HashMap::new(),
            standing: Standing::Offered,
            pause: POLL,
            is_only_route,
        };
        if let Err(obstacle) = keeper.run(&ended) {
            let response = Response::unavailable(obstacle.reason());
            sender.send(Message::Ended(Box::new(response)));
        }
    });
}

fn wait_for_start(start: Start, server: &FormServer) -> Option<Arc<dyn Place>> {
    let kind = match start {
        Start::Now(place) => return Some(place),
        Start::AfterInbox(kind) => kind,
    };
    while !server.has_ended() {
        if !server.store().has_inbox() {
            return Some(kind.find().ok()?.place);
        }
        std::thread::sleep(POLL);
    }
    None
}

impl Keeper {
    fn server(&self) -> &FormServer {
        &self.opener.asking.server
    }

    /// Returns once the form has ended.
    fn run(mut self, ended: &mpsc::Receiver<Ended>) -> Result<(), Obstacle> {
        if let Some(viewers) = self.next_viewers() {
            self.mark_askers_pane(&viewers);
            self.visit_all(&viewers);
        }
        loop {
            let end = ended.recv_timeout(self.pause).ok();
            if end.is_none() && self.only_waits_for_pane() {
                continue;
            }
            if matches!(end, Some((_, PopupEnd::Nothing))) {
                std::thread::sleep(POLL);
            }
            self.follow_recall();
            let Some(viewers) = self.next_viewers() else {
                return Ok(());
            };
            if let Some((spot, end)) = end {
                self.take_end(&spot, end, &viewers)?;
            }
            self.visit_all(&viewers);
        }
    }

    /// Without a status line there is nobody else to tell, so the place is left in peace.
    fn only_waits_for_pane(&self) -> bool {
        self.opener.place.status_line().is_none() && self.panes.values().any(PaneState::is_open)
    }

    /// `None` once the form has ended. While the place fails, the form still waits for an inbox.
    fn next_viewers(&mut self) -> Option<Vec<Viewer>> {
        while !self.server().has_ended() {
            let started = Instant::now();
            let viewers = self.opener.place.viewers();
            self.pause = POLL.max(started.elapsed() * REST_PER_REPLY);
            if let Ok(viewers) = viewers {
                return Some(viewers);
            }
            std::thread::sleep(self.pause);
        }
        None
    }

    fn mark_askers_pane(&self, viewers: &[Viewer]) {
        let is_seen = viewers.iter().any(|viewer| viewer.is_looking);
        if !is_seen && let Some(terminal) = self.opener.place.askers_terminal() {
            self.opener.asking.notify(terminal, Tier::Dumb);
        }
    }

    fn follow_recall(&mut self) {
        if self.standing != Standing::Offered
            && let Some(line) = self.opener.place.status_line()
            && line.take_recall(self.server().id())
        {
            self.standing = Standing::Offered;
            self.panes.retain(|_, pane| pane.is_open());
        }
    }

    fn take_end(&mut self, spot: &str, end: PopupEnd, viewers: &[Viewer]) -> Result<(), Obstacle> {
        if let Some(PaneState::Renewing) = self.panes.remove(spot) {
            return Ok(());
        }
        let there: Vec<&Viewer> = viewers.iter().filter(|one| one.spot == spot).collect();
        let has_recall_key = self.opener.place.status_line().is_some();
        match end {
            PopupEnd::Nothing | PopupEnd::Unawaited => return Ok(()),
            PopupEnd::Later if has_recall_key => self.put_aside(),
            // It went with its viewer, or with the pane in which the person put the form aside.
            _ if there.is_empty() || self.standing == Standing::PutAside => return Ok(()),
            PopupEnd::Failed(reason)
                if self.is_only_route && !self.server().has_popup_attached() =>
            {
                return Err(Obstacle::Broken(reason));
            }
            PopupEnd::Later | PopupEnd::Closed | PopupEnd::Failed(_) => {
                self.panes.insert(spot.to_owned(), PaneState::Closing);
                self.await_recall(Standing::Closed);
            }
        }
        let due = self.line_due();
        for viewer in there {
            self.lines_due.insert(viewer.id.clone(), Some(due));
        }
        Ok(())
    }

    fn line_due(&self) -> Instant {
        let has_rivals = self.server().store().open_cards().cards.len() > 1;
        if has_rivals {
            Instant::now() + LINE_DELAY
        } else {
            Instant::now()
        }
    }

    fn await_recall(&mut self, standing: Standing) {
        if let Some(line) = self.opener.place.status_line() {
            line.await_recall(self.server().id());
        }
        self.standing = standing;
    }

    fn put_aside(&mut self) {
        self.await_recall(Standing::PutAside);
        for pane in self.panes.values() {
            if let PaneState::Open(pane) = pane {
                pane.close();
            }
        }
    }

    fn visit_all(&mut self, viewers: &[Viewer]) {
        self.follow_focus(viewers);
        let mut earlier = std::mem::take(&mut self.lines_due);
        for viewer in viewers {
            let due = earlier
                .remove(&viewer.id)
                .unwrap_or_else(|| self.greet(viewer));
            self.renew_if_cut_off(viewer);
            self.offer_pane(viewer);
            let due = due.and_then(|due| self.tell_if_due(viewer, due));
            self.lines_due.insert(viewer.id.clone(), due);
        }
    }

    fn follow_focus(&mut self, viewers: &[Viewer]) {
        let store = self.opener.asking.server.store();
        self.panes.retain(|spot, pane| {
            let is_seen = viewers
                .iter()
                .any(|viewer| viewer.is_looking && viewer.spot == *spot);
            if is_seen && matches!(pane, PaneState::Closing) {
                *pane = PaneState::Closed;
            }
            // To be in another form's pane is not to have been elsewhere.
            if matches!(pane, PaneState::Closed) && store.is_turn_taken(spot) {
                *pane = PaneState::Closing;
            }
            is_seen || !matches!(pane, PaneState::Closed)
        });
    }

    /// Returns when a new viewer is due a line.
    fn greet(&self, viewer: &Viewer) -> Option<Instant> {
        let line = self.opener.place.status_line()?;
        if self.standing != Standing::PutAside {
            line.tell(viewer, Notice::Arrival, &self.opener.asking);
        }
        Some(self.line_due())
    }

    fn renew_if_cut_off(&mut self, viewer: &Viewer) {
        if let Some(PaneState::Open(pane)) = self.panes.get(&viewer.spot)
            && self.opener.place.has_cut_off_pane(viewer)
        {
            pane.close();
            self.panes.insert(viewer.spot.clone(), PaneState::Renewing);
        }
    }

    fn offer_pane(&mut self, viewer: &Viewer) {
        if viewer.is_looking
            && self.standing != Standing::PutAside
            && !self.panes.contains_key(&viewer.spot)
            && !self.opener.place.is_covered(viewer)
            && let Some(pane) = self.opener.open(viewer)
        {
            self.panes
                .insert(viewer.spot.clone(), PaneState::Open(pane));
        }
    }

    /// Returns the time again, if the line is still to come.
    fn tell_if_due(&self, viewer: &Viewer, due: Instant) -> Option<Instant> {
        let line = self.opener.place.status_line()?;
        let notice = match self.panes.get(&viewer.spot) {
            _ if self.standing == Standing::PutAside => Notice::WayBack,
            Some(PaneState::Open(_) | PaneState::Renewing) => return None,
            Some(PaneState::Closing | PaneState::Closed) => Notice::WayBack,
            None => Notice::WhereItWaits,
        };
        if due > Instant::now() {
            return Some(due);
        }
        line.tell(viewer, notice, &self.opener.asking);
        None
    }
}
