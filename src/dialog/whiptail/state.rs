//! A box: its parts, which of them has the focus, and how it has ended.

use super::habits::Habits;
use super::list::EntryList;
use super::passage::Passage;
use super::request::{BoxKind, BoxRequest, Progress};
use crate::config::Locale;
use crate::dialog::editor::Editor;
use crate::render::Size;
use crate::view::Regions;

#[derive(Debug)]
pub struct OpenBox {
    pub(super) title: String,
    pub(super) backtitle: String,
    pub(super) text: Passage,
    pub(super) body: Body,
    pub(super) buttons: Vec<Button>,
    /// What Tab goes through.
    pub(super) stops: Vec<Part>,
    pub(super) focus: Part,
    pub(super) wanted_cols: Option<usize>,
    pub(super) is_top_left: bool,
    /// The most room that it has taken. It doesn't shrink while it is open, so that its parts stay in place.
    pub(super) taken: Size,
    /// While it is open, it has all that the box may have cut off.
    pub(super) reader: Option<Passage>,
    pub(super) regions: Regions<Target>,
    pub(super) ending: Option<Ending>,
}

/// What stands between the text and the buttons.
#[derive(Debug)]
pub(super) enum Body {
    Nothing,
    Field {
        editor: Box<Editor>,
        is_secret: bool,
    },
    List(Box<EntryList>),
    Gauge {
        percent: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Text,
    Body,
    Accept,
    Decline,
}

#[derive(Debug)]
pub(super) struct Button {
    pub part: Part,
    pub label: String,
}

/// What a click can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Part(Part),
    /// By its place in the list.
    Entry(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Ok or Yes.
    Accepted,
    /// Cancel or No.
    Declined,
    Escaped,
}

/// What Ok stands for.
#[derive(Debug, PartialEq, Eq)]
pub enum BoxAnswer<'a> {
    Nothing,
    Text(&'a str),
    /// Their indexes.
    Entries(Vec<usize>),
}

fn buttons(request: &BoxRequest, locale: &Locale) -> Vec<Button> {
    let button = |part: Part, chosen: &Option<String>, key: &str| Button {
        part,
        label: chosen
            .clone()
            .unwrap_or_else(|| locale.text(key).to_owned()),
    };
    let accept = |key: &str| button(Part::Accept, &request.labels.accept, key);
    let decline = |key: &str| button(Part::Decline, &request.labels.decline, key);
    match request.kind {
        BoxKind::Gauge { .. } => Vec::new(),
        BoxKind::YesNo { .. } => vec![accept("row.yes"), decline("row.no")],
        BoxKind::Input { .. } | BoxKind::List { .. } if request.has_cancel => {
            vec![accept("row.ok"), decline("review.cancel")]
        }
        BoxKind::Input { .. } | BoxKind::List { .. } | BoxKind::Message { .. } => {
            vec![accept("row.ok")]
        }
    }
}

impl Body {
    fn new(kind: BoxKind, page: usize) -> Self {
        match kind {
            BoxKind::Message { .. } | BoxKind::YesNo { .. } => Self::Nothing,
            BoxKind::Input { initial, is_secret } => Self::Field {
                editor: Box::new(Editor::with_text(&initial)),
                is_secret,
            },
            BoxKind::List {
                kind,
                entries,
                start,
            } => Self::List(Box::new(EntryList::new(kind, entries, start, page))),
            BoxKind::Gauge { percent } => Self::Gauge { percent },
        }
    }

    fn takes_focus(&self) -> bool {
        match self {
            Self::Field { .. } => true,
            Self::List(list) => !list.entries.is_empty(),
            Self::Nothing | Self::Gauge { .. } => false,
        }
    }
}

impl OpenBox {
    pub fn new(request: BoxRequest, locale: &Locale, screen: Size) -> Self {
        let habits = Habits::of(&request, screen);
        let buttons = buttons(&request, locale);
        let starts_on_no = matches!(request.kind, BoxKind::YesNo { starts_on_no: true });
        let body = Body::new(request.kind, habits.page);
        let mut stops = Vec::new();
        if habits.scrolls_text || buttons.is_empty() {
            stops.push(Part::Text);
        }
        if body.takes_focus() {
            stops.push(Part::Body);
        }
        stops.extend(buttons.iter().map(|button| button.part));
        Self {
            title: request.title,
            backtitle: request.backtitle,
            text: Passage::new(&request.text),
            body,
            buttons,
            focus: if starts_on_no {
                Part::Decline
            } else {
                stops[0]
            },
            stops,
            wanted_cols: request.sizes.width,
            is_top_left: request.is_top_left,
            taken: Size::default(),
            reader: None,
            regions: Regions::default(),
            ending: None,
        }
    }

    /// `None` unless the person has ended it.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn answer(&self) -> BoxAnswer<'_> {
        match &self.body {
            Body::Nothing | Body::Gauge { .. } => BoxAnswer::Nothing,
            Body::Field { editor, .. } => BoxAnswer::Text(editor.text()),
            Body::List(list) => BoxAnswer::Entries(list.chosen()),
        }
    }

    pub fn advance(&mut self, progress: Progress) {
        if let Some(percent) = progress.percent {
            self.body = Body::Gauge { percent };
        }
        if let Some(text) = progress.text {
            self.text = Passage::new(&text);
        }
    }

    pub(super) fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
    }

    pub(super) fn list(&self) -> Option<&EntryList> {
        match &self.body {
            Body::List(list) => Some(list),
            _ => None,
        }
    }
}
