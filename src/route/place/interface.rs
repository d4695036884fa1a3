//! What a multiplexer or terminal has to do, so that a question can open in it.

use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::obstacle::Obstacle;
use super::size::{Frame, frame_for};
use crate::answers::{Features, Via};
use crate::config::Config;
use crate::dialog::FormScreen;
use crate::driver::notify;
use crate::form::Form;
use crate::render::{Size, Tier};
use crate::store::FormServer;
use crate::terminal::write_beyond;

/// No place has to close a pane or to tell how it ended. The pane's own process does both, over its tether.
pub trait Place: Debug + Send + Sync {
    /// What it opens, such as "a tmux popup".
    fn name(&self) -> &'static str;

    /// Who is there just now. A place that can't tell has one viewer, who always looks.
    fn viewers(&self) -> Result<Vec<Viewer>, String>;

    /// Runs the command in a new pane that has the focus. It may return at once, or when the pane has gone.
    fn open(&self, viewer: &Viewer, command: &[String], asking: &Asking) -> Result<(), String>;

    /// Asked once the pane's process has called. It fails if nobody can see that pane.
    fn check_shown(&self) -> Result<(), String> {
        Ok(())
    }

    /// Whether something else has to close before a pane can open.
    fn is_covered(&self, _viewer: &Viewer) -> bool {
        false
    }

    /// Whether the viewer's window has shrunk, and left part of the open pane outside.
    fn has_cut_off_pane(&self, _viewer: &Viewer) -> bool {
        false
    }

    /// What a pane that opened now would have to put back as it closes.
    fn tidying(&self) -> Option<Tidying> {
        None
    }

    /// The terminal of the asker's pane. A bell there has the place mark that pane.
    fn askers_terminal(&self) -> Option<PathBuf> {
        Some("/dev/tty".into())
    }

    /// What the dialog needs to find the asker's pane.
    fn variables(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    fn status_line(&self) -> Option<&dyn StatusLine> {
        None
    }

    fn via(&self) -> Via {
        Via::Pane
    }

    /// A fault of this version, for `doctor`.
    fn caveat(&self) -> Option<&'static str> {
        None
    }
}

/// The pane does this itself, since its asker may be gone by then.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Tidying {
    HideZellijsFloatingPanes,
}

/// A way to tell the person things outside a pane, and a key by which they call forms back.
pub trait StatusLine {
    fn tell(&self, viewer: &Viewer, notice: Notice, asking: &Asking);

    fn await_recall(&self, id: &str);

    /// Whether the key was pressed since `await_recall`.
    fn take_recall(&self, id: &str) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// The notification that the settings ask for.
    Arrival,
    WhereItWaits,
    WayBack,
    /// Nobody waits for the answer. Telling this lasts until the agent comes for it.
    Unawaited,
}

/// A terminal that shows the place.
#[derive(Clone, Debug)]
pub struct Viewer {
    pub id: String,
    /// Where a pane would open for this viewer. A spot holds one question at a time, and viewers may share it.
    pub spot: String,
    /// Whether a pane would open over the asker, and not over other work.
    pub is_looking: bool,
}

impl Viewer {
    /// For a place that doesn't tell its terminals apart.
    pub fn only(spot: String, is_looking: bool) -> Vec<Self> {
        let id = spot.clone();
        vec![Self {
            id,
            spot,
            is_looking,
        }]
    }
}

/// A place that responds.
pub struct Found {
    pub place: Arc<dyn Place>,
    /// What keeps a pane from opening just now.
    pub obstacle: Option<Obstacle>,
}

impl Found {
    pub(super) fn by_asking(place: impl Place + 'static) -> Result<Self, Obstacle> {
        let viewers = place.viewers().map_err(Obstacle::Broken)?;
        Ok(Self {
            place: Arc::new(place),
            obstacle: viewers.is_empty().then_some(Obstacle::Detached),
        })
    }
}

/// The form that is to be shown.
pub struct Asking {
    pub(super) server: FormServer,
    pub(super) form: Arc<Form>,
    pub(super) config: Config,
    pub(super) features: Features,
}

impl Asking {
    pub(super) fn is_review(&self) -> bool {
        self.form.review.is_some()
    }

    pub(super) fn frame(&self, screen: Size) -> Frame {
        let mut dialog = FormScreen::new(self.form.clone(), self.config.clone(), self.features);
        frame_for(&mut dialog, screen)
    }

    pub(super) fn notify(&self, terminal: impl Into<PathBuf>, tier: Tier) {
        let notification = notify::past_tmux(&self.config.settings, &self.form, tier);
        // The question matters more than its notification.
        let _ = write_beyond(&terminal.into(), &notification);
    }

    pub(super) fn line_about_inbox(&self) -> String {
        let title = self.form.caption();
        let locale = &self.config.locale;
        locale.fill("tmux.in_inbox", &[("title", &title)])
    }
}
