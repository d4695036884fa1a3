//! The asker's side of one pane, from opening it until its end.

use std::io;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use super::interface::{Asking, Notice, Place, Viewer};
use super::program::LONGEST_SILENCE;
use super::tether::{Close, Ticket};
use crate::route::popup::{Invocation, PopupEnd, installed_path};
use crate::store::{Connection, PaneSocket, Turn, Writer};
use crate::trace;

const POLL: Duration = Duration::from_millis(20);

/// A pane that is over, with its spot.
pub type Ended = (String, PopupEnd);

/// What is the same for all panes of one form.
#[derive(Clone)]
pub struct Opener {
    pub place: Arc<dyn Place>,
    pub asking: Arc<Asking>,
    pub invocation: Invocation,
    pub ends: mpsc::Sender<Ended>,
}

/// A pane that is open, or about to be.
#[derive(Clone, Debug, Default)]
pub struct OpenPane(Arc<OnceLock<Writer>>);

impl OpenPane {
    pub fn close(&self) {
        if let Some(pane) = self.0.get() {
            // It fails if the pane has gone already.
            let _ = pane.send(&Close);
        }
    }
}

impl Opener {
    /// `None` while another question has the spot.
    pub fn open(&self, viewer: &Viewer) -> Option<OpenPane> {
        let turn = self
            .asking
            .server
            .store()
            .try_turn(&viewer.spot)
            .transpose()?;
        let pane = OpenPane::default();
        let opener = self.clone();
        let viewer = viewer.clone();
        let opened = pane.clone();
        std::thread::spawn(move || {
            let end = turn.and_then(|turn| opener.follow(&viewer, turn, &opened));
            let end = end.unwrap_or_else(|error| PopupEnd::Failed(error.to_string()));
            opener.report(viewer, end);
        });
        Some(pane)
    }

    fn follow(&self, viewer: &Viewer, turn: Turn, pane: &OpenPane) -> io::Result<PopupEnd> {
        let tidying = self.place.tidying();
        let mut connection = self.start(viewer)?;
        self.place.check_shown().map_err(io::Error::other)?;
        let has_status_line = self.place.status_line().is_some();
        connection.writer.send(&Ticket {
            invocation: self.invocation.clone(),
            turn: turn.path().to_owned(),
            way_back: (!has_status_line).then(|| self.asking.line_about_inbox()),
            tidying,
        })?;
        drop(turn);
        pane.0.get_or_init(|| connection.writer.clone());
        Ok(connection.receive().unwrap_or(PopupEnd::Closed))
    }

    /// Returns once the pane's process has called. That a place reports no failure proves nothing.
    fn start(&self, viewer: &Viewer) -> io::Result<Connection> {
        let socket = PaneSocket::listen(self.asking.server.store())?;
        let path = socket.path().display().to_string();
        let command = [installed_path(), "pane".to_owned(), path];
        let (sender, opened) = mpsc::channel();
        let opener = self.clone();
        let viewer = viewer.clone();
        std::thread::Builder::new()
            .spawn(move || sender.send(opener.place.open(&viewer, &command, &opener.asking)))?;
        let started = Instant::now();
        while started.elapsed() < LONGEST_SILENCE {
            if let Some(connection) = socket.accept_within(POLL)? {
                return Ok(connection);
            }
            if let Ok(Err(complaint)) = opened.try_recv() {
                return Err(io::Error::other(complaint));
            }
        }
        let name = self.place.name();
        Err(io::Error::other(format!("asktty never started in {name}")))
    }

    fn report(&self, viewer: Viewer, end: PopupEnd) {
        trace::note!("popup_gone", how = end.name());
        if let (PopupEnd::Unawaited, Some(line)) = (&end, self.place.status_line()) {
            return line.tell(&viewer, Notice::Unawaited, &self.asking);
        }
        // Nobody listens once the form has ended.
        let _ = self.ends.send((viewer.spot, end));
    }
}
