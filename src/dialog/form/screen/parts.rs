//! The parts of a form's screen, and what it remembers from one key to the next.

use std::sync::Arc;

use super::memos::{Basis, Memos, SteadyHeight};
use crate::answers::{Entry, Features};
use crate::config::{Config, Context};
use crate::dialog::form::field::{Completion, Fields, editor_context};
use crate::dialog::form::header::DrawnHeader;
use crate::dialog::form::list::{List, Place, Rows};
use crate::dialog::form::reader::{Panes, Reader, ReaderInputs, ReaderMode};
use crate::dialog::form::review::Review;
use crate::dialog::form::state::{FormState, Mode};
use crate::dialog::help::{Help, HelpTab};
use crate::dialog::notice::Notice;
use crate::form::Form;

#[derive(Debug)]
pub struct FormScreen {
    pub state: FormState,
    pub(super) list: List,
    pub(super) fields: Fields,
    pub(super) review: Review,
    pub(super) reader: Reader,
    pub(super) help: Help,
    pub(super) way_back: WayBack,
    pub(super) recent: RecentInput,
    pub(super) drawn: Drawn,
}

/// Where closing something leads.
#[derive(Debug)]
pub struct WayBack {
    pub from_help: Mode,
    /// The tab as it was, if the reader is open only for a note that was picked on Review.
    pub from_revision: Option<Place>,
}

/// What the last keys left behind, and which may change the meaning of the next one.
#[derive(Debug, Default)]
pub struct RecentInput {
    pub before_escape: Option<BeforeEscape>,
    /// They closed a piece of a pasted secret, and belong to it only if another piece follows.
    pub withheld_line_ends: String,
    pub word: Option<Word>,
    /// A letter has acted as a shortcut, and may have been meant as part of a word.
    pub needs_review: bool,
}

/// What an Esc changed, kept in case it was only the head of a late arrow key.
#[derive(Debug)]
pub struct BeforeEscape {
    pub tab: usize,
    pub mode: Mode,
    pub reader_mode: ReaderMode,
    pub is_collapsed: bool,
    pub notice: Option<Notice>,
    pub completion: Option<Completion>,
}

/// Letters that began with a shortcut, and what is needed to undo them.
#[derive(Debug)]
pub struct Word {
    pub letters: String,
    /// Where the person was before the first letter.
    pub place: Place,
    /// Taken before the first letter that does more than move.
    pub backup: Option<Box<EntryBackup>>,
    pub needed_review: bool,
}

#[derive(Debug)]
pub struct EntryBackup {
    pub entry: Entry,
    /// The first question's entry has the notes on the intro's lines.
    pub first_entry: Entry,
}

#[derive(Debug)]
pub struct Drawn {
    pub memos: Memos,
    pub height: Option<SteadyHeight>,
    /// `None` where the last frame had none.
    pub header: Option<Arc<DrawnHeader>>,
    pub panes: Option<Panes>,
}

impl FormScreen {
    pub fn new(form: Arc<Form>, config: Config, features: Features) -> Self {
        let mut screen = Self {
            list: List::new(&form),
            state: FormState::new(form, config, features),
            fields: Fields::default(),
            review: Review::new(),
            reader: Reader::default(),
            help: Help::at(HelpTab::KEYS),
            way_back: WayBack {
                from_help: Mode::Browse,
                from_revision: None,
            },
            recent: RecentInput::default(),
            drawn: Drawn {
                memos: Memos::new(Basis::default()),
                height: None,
                header: None,
                panes: None,
            },
        };
        screen.update_tabs();
        screen.open_tab(0);
        screen.list.open_given_query(&screen.state);
        screen
    }

    /// The open question's list.
    pub fn rows(&self) -> Rows<'_> {
        self.list.rows(&self.state)
    }

    /// The keymap context that keys go to now.
    pub fn context(&self) -> Context {
        match self.state.mode {
            _ if self.state.basics.is_collapsed => Context::Reader,
            Mode::Browse if self.state.is_on_review() => Context::Review,
            Mode::Browse => Context::List,
            Mode::Edit(target) => editor_context(target),
            Mode::Read if self.is_in_search_field() => Context::Editor,
            Mode::Read => Context::Reader,
            Mode::Help => Context::Settings,
        }
    }

    pub(super) fn is_in_search_field(&self) -> bool {
        self.state.mode == Mode::Read
            && self.reader.mode == ReaderMode::Search
            && !self.state.basics.is_collapsed
    }

    /// Whether letters are text now, rather than shortcuts.
    pub fn is_typing(&self) -> bool {
        if self.state.is_covered() {
            return self.is_in_search_field();
        }
        matches!(self.state.mode, Mode::Edit(_)) || self.rows().is_typing()
    }

    pub(super) fn reading(&self) -> ReaderInputs<'_> {
        let rows = self.rows();
        ReaderInputs {
            state: &self.state,
            focused: rows.focused(),
            command: rows.command_preview(),
            review_focus: self.review.focus,
        }
    }
}
