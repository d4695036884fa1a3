//! The state machine: tabs, selection, filter, editor, review. It does no I/O and reads no clock.

mod completion;
mod deadline;
mod drafts;
mod editing;
mod editor;
mod events;
mod filter;
mod list;
mod measures;
mod mouse;
mod overlays;
mod restore;
mod review;
mod sheet;
mod ticks;
mod typing;

use std::sync::Arc;
use std::time::Instant;

pub use completion::Completion;
pub use deadline::Deadline;
pub use drafts::{Drafts, Position};
pub use editor::Editor;
pub use filter::Filter;
pub use list::Row;
pub use measures::{Anchor, Extent, Hit, Measures};
pub use review::{Ending, ReviewRow};
use serde::{Deserialize, Serialize};
pub use sheet::{Entry, Sheet};
pub use ticks::Ticks;

use crate::config::{Config, Toggle};
use crate::form::{Form, Kind, Options, Question, Response, ValidationError};
use crate::input::{Action, Key};

/// What the dialog needs its host to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Finish(Box<Response>),
    /// Let the person edit this text in their own editor, and report with `Dialog::edited`.
    EditOutside(String),
    /// Look for paths that match, and report with `Dialog::offer_paths`.
    Complete(String),
    Change(Toggle),
    /// Move in the transcript.
    Page(Action),
    Repaint,
    Suspend,
}

/// What this dialog can offer: a result with no room for something must not invite it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// Notes, and with them Elaborate.
    pub notes: bool,
    pub switch_kind: bool,
    /// Collapsing opens a pager.
    pub transcript: bool,
}

impl Default for Features {
    fn default() -> Self {
        Self {
            notes: true,
            switch_kind: true,
            transcript: false,
        }
    }
}

impl Features {
    pub fn for_dialect(dialect: crate::dialect::Dialect) -> Self {
        Self {
            notes: dialect.has_room_for_more(),
            switch_kind: dialect.has_room_for_more(),
            transcript: false,
        }
    }
}

/// The text that an open editor holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Own,
    OptionNote(usize),
    QuestionNote,
    FormNote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Browse,
    Edit(Target),
    Read { offset: usize, pan: usize },
    Keys { offset: usize },
    Settings { focus: usize },
}

/// Something that takes a second press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Armed {
    Cancel,
    NoneOfThese,
    SwitchKind,
    Ending(Ending),
    Reset,
}

/// A line for the person, until the next key.
#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// With the key to press again.
    Armed(Armed, Key),
    Invalid(ValidationError),
    /// A key of the locale, and what goes in its `{detail}`.
    Say(&'static str, String),
}

/// Where the person is in one question.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    focus: Option<Row>,
    pub top: Anchor,
    /// `None` until it is scrolled, so that the view can start at the prompt rather than the intro.
    pub prompt_offset: Option<usize>,
    pub preview_offset: usize,
}

/// What the person's client sends for Enter, as far as it has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum EnterKey {
    NotSeen,
    LineFeed,
    CarriageReturn,
}

/// What an Esc changed, kept in case it was only the head of a late arrow key.
#[derive(Debug)]
struct BeforeEscape {
    mode: Mode,
    collapsed: bool,
    notice: Option<Notice>,
    filter: Option<Filter>,
    completion: Option<Completion>,
}

#[derive(Debug)]
pub struct Dialog {
    form: Arc<Form>,
    pub config: Config,
    features: Features,
    sheet: Sheet,
    /// One past the last question is Review.
    tab: usize,
    /// One per tab.
    places: Vec<Place>,
    review_focus: ReviewRow,
    mode: Mode,
    filter: Option<Filter>,
    completion: Option<Completion>,
    collapsed: bool,
    notice: Option<Notice>,
    /// The notice that the key being handled found.
    last_notice: Option<Notice>,
    before_escape: Option<BeforeEscape>,
    /// The focus came to its row by a letter such as `j`, so such letters go on moving.
    moved_by_letter: bool,
    /// Whether a key has gone to the open editor since it opened.
    editor_touched: bool,
    /// Letters that began with a shortcut.
    word: Option<typing::Word>,
    /// Where in the open editor the words start that were begun by typing in the list.
    typed_from: Option<usize>,
    /// When a digit last chose or ticked, if no key has come since.
    picked_at: Option<Instant>,
    /// Whether the time between two keys says what the person meant.
    pub is_pace_telling: bool,
    enter_key: EnterKey,
    /// They closed a piece of a pasted secret, and belong to it only if another piece follows.
    withheld_line_ends: String,
    streaming: bool,
    dirty: bool,
    /// Counts changes to what `drafts` returns.
    revision: u64,
    pub deadline: Deadline,
    /// A line above the form, on where it comes from.
    pub banner: Option<String>,
    measures: Measures,
    effects: Vec<Effect>,
    finished: bool,
}

impl Dialog {
    /// A form without questions gives the settings screen alone.
    pub fn new(form: Arc<Form>, config: Config, features: Features) -> Self {
        let mut dialog = Self {
            sheet: Sheet::new(
                &form,
                config.settings.single_as_multi && features.switch_kind,
            ),
            places: vec![Place::default(); form.questions.len() + 1],
            notice: config
                .warnings
                .first()
                .map(|warning| Notice::Say("notice.warning", warning.clone())),
            form,
            config,
            features,
            tab: 0,
            review_focus: ReviewRow::End(Ending::Submit),
            mode: Mode::Browse,
            filter: None,
            completion: None,
            collapsed: false,
            last_notice: None,
            before_escape: None,
            moved_by_letter: false,
            editor_touched: false,
            word: None,
            typed_from: None,
            picked_at: None,
            is_pace_telling: false,
            enter_key: EnterKey::NotSeen,
            withheld_line_ends: String::new(),
            streaming: false,
            dirty: false,
            revision: 0,
            deadline: Deadline::default(),
            banner: None,
            measures: Measures::default(),
            effects: Vec::new(),
            finished: false,
        };
        dialog.open_tab(0);
        if dialog.form.questions.is_empty() {
            dialog.mode = Mode::Settings { focus: 0 };
        }
        dialog
    }

    /// The settings screen alone. Closing it ends the dialog.
    pub fn for_settings(config: Config) -> Self {
        Self::new(Arc::default(), config, Features::default())
    }

    pub fn form(&self) -> &Arc<Form> {
        &self.form
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn features(&self) -> Features {
        self.features
    }

    pub fn tab(&self) -> usize {
        self.tab
    }

    /// The question of this tab with its entry; `None` on Review.
    pub fn current(&self) -> Option<(&Question, &Entry)> {
        self.form
            .questions
            .get(self.tab)
            .zip(self.sheet.entries.get(self.tab))
    }

    pub fn place(&self) -> Place {
        self.places[self.tab]
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn filter(&self) -> Option<&Filter> {
        self.filter.as_ref()
    }

    pub fn is_collapsed(&self) -> bool {
        self.collapsed
    }

    pub fn is_streaming(&self) -> bool {
        self.streaming
    }

    /// Whether Enter has so far come only as a line feed, which in an editor starts a new line.
    pub fn lacks_enter(&self) -> bool {
        self.enter_key == EnterKey::LineFeed
    }

    pub fn is_dirty(&self) -> bool {
        self.dirty
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn say(&mut self, key: &'static str, detail: impl Into<String>) {
        self.notice = Some(Notice::Say(key, detail.into()));
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Where something was in the last frame.
    pub fn area_of(&self, hit: Hit) -> Option<crate::screen::Rect> {
        self.measures
            .hits
            .iter()
            .find(|known| known.1 == hit)
            .map(|known| known.0)
    }

    pub fn set_measures(&mut self, measures: Measures) {
        if !self.collapsed && matches!(self.mode, Mode::Browse | Mode::Edit(_)) {
            self.places[self.tab].top = measures.list_top;
        }
        self.measures = measures;
    }

    /// Adds options to the first question, while they are still arriving.
    pub fn append_options(&mut self, more: &Options, streaming: bool) {
        if let Some(question) = Arc::make_mut(&mut self.form).questions.first_mut() {
            question.options.append(more);
        }
        self.streaming = streaming;
    }

    /// Whether `work` has anything to do.
    pub fn has_work(&self) -> bool {
        self.filter
            .as_ref()
            .zip(self.current())
            .is_some_and(|(filter, (question, _))| !filter.is_done(&question.options))
    }

    /// Does one short slice of long work.
    pub fn work(&mut self) {
        if let (Some(filter), Some(question)) =
            (&mut self.filter, self.form.questions.get(self.tab))
        {
            filter.scan_slice(&question.options);
        }
    }

    fn open_tab(&mut self, tab: usize) {
        self.clear_filter();
        self.tab = tab % self.places.len();
        self.review_focus = ReviewRow::End(Ending::Submit);
        (self.mode, self.completion, self.moved_by_letter) = (Mode::Browse, None, false);
        self.word = None;
        self.revision += 1;
        if self
            .current()
            .is_some_and(|(_, entry)| entry.kind == Kind::Text)
        {
            self.open_editor(Target::Own);
        }
    }

    fn step_tab(&mut self, forward: bool) {
        self.open_tab(self.tab + if forward { 1 } else { self.places.len() - 1 });
    }

    fn changed(&mut self) {
        self.dirty = true;
        self.revision += 1;
    }

    /// Whether this is the second press. If it is the first, the person is told to press again.
    fn confirmed(&mut self, armed: Armed, key: Key) -> bool {
        let is_second =
            matches!(self.last_notice, Some(Notice::Armed(before, _)) if before == armed);
        if !is_second {
            self.notice = Some(Notice::Armed(armed, key));
        }
        is_second
    }

    /// The person has settled this question: go on, or end the form.
    fn commit(&mut self) {
        let is_blank = self
            .current()
            .is_some_and(|(question, entry)| question.required && !entry.is_answered());
        self.sheet.entries[self.tab].committed = !is_blank;
        self.changed();
        let is_complete = self.sheet.entries.iter().all(|entry| entry.committed);
        if is_complete
            && (self.form.questions.len() == 1
                || (self.config.settings.auto_submit && !self.sheet.has_notes()))
        {
            self.end(Ending::Submit);
        } else {
            self.step_tab(true);
        }
    }

    fn finish(&mut self, response: Response) {
        if !std::mem::replace(&mut self.finished, true) {
            self.effects.push(Effect::Finish(Box::new(response)));
        }
    }
}
