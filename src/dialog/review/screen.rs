//! The parts of a review's screen.

use std::ops::Range;
use std::sync::Arc;

use super::files::FileList;
use super::reader::WorkReader;
use super::subject::Subject;
use super::verdict::VerdictPage;
use crate::answers::Features;
use crate::config::{Config, Context};
use crate::dialog::form::{Fields, FormState, Mode};
use crate::dialog::help::{Help, HelpTab};
use crate::dialog::notice::Notice;
use crate::form::Form;
use crate::input::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Work,
    /// The list has the keys. Esc goes back to this line of the work.
    Files {
        from: usize,
    },
    Verdict,
}

/// Its mode is `Read`, unless an editor or the help is open.
#[derive(Debug)]
pub struct ReviewScreen {
    pub state: FormState,
    pub(super) subject: Subject,
    pub(super) page: Page,
    pub(super) reader: WorkReader,
    pub(super) files: FileList,
    pub(super) verdict: VerdictPage,
    pub(super) fields: Fields,
    pub(super) help: Help,
    /// Where closing the open note leads.
    pub(super) behind_note: Page,
    pub(super) before_escape: Option<BeforeEscape>,
}

/// What an Esc changed, kept in case it was only the head of a late arrow key.
#[derive(Debug)]
pub(super) struct BeforeEscape {
    pub page: Page,
    pub mode: Mode,
    pub is_searching: bool,
    pub anchor: Option<Range<usize>>,
    pub notice: Option<Notice>,
}

/// Such as `2 (tab next change)`, since the notice covers the hints.
fn count_with_key(count: usize, config: &Config) -> String {
    let keys = config
        .settings
        .keys
        .keys(Context::Reader, Action::NextPreview);
    match keys.first() {
        Some(key) => format!("{count} ({key} {})", config.locale.text("hint.next_change")),
        None => count.to_string(),
    }
}

impl ReviewScreen {
    /// `None` unless the form is a review. A build without their screen asks them as plain forms.
    pub fn new(form: &Arc<Form>, config: &Config, features: Features) -> Option<Self> {
        if cfg!(not(feature = "review")) {
            return None;
        }
        let subject = Subject::of(form)?;
        let mut state = FormState::new(Arc::clone(form), config.clone(), features);
        state.mode = Mode::Read;
        let reader = WorkReader::new(&subject, &state);
        if subject.changes.is_some() && state.basics.notice.is_none() {
            match reader.changes(&subject).len() {
                0 => state.basics.say("round.same", ""),
                count => state
                    .basics
                    .say("round.changes", count_with_key(count, config)),
            }
        }
        Some(Self {
            state,
            subject,
            page: Page::Work,
            reader,
            files: FileList::default(),
            verdict: VerdictPage::default(),
            fields: Fields::default(),
            help: Help::at(HelpTab::KEYS),
            behind_note: Page::Work,
            before_escape: None,
        })
    }

    /// The keymap context that keys go to now.
    pub(super) fn context(&self) -> Context {
        match self.state.mode {
            _ if self.state.basics.is_collapsed => Context::Reader,
            Mode::Help => Context::Settings,
            Mode::Edit(_) => Context::Note,
            _ if self.reader.search.is_open => Context::Editor,
            _ if self.page == Page::Verdict => Context::Review,
            _ => Context::Reader,
        }
    }
}
