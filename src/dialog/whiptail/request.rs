//! What a script has asked a box to show.

/// Its texts are safe to draw.
#[derive(Debug)]
pub struct BoxRequest {
    pub kind: BoxKind,
    pub text: String,
    pub title: String,
    pub backtitle: String,
    pub labels: ButtonLabels,
    pub has_cancel: bool,
    /// The text is a stop for Tab, and the first one.
    pub scrolls_text: bool,
    pub is_top_left: bool,
    pub sizes: Sizes,
}

#[derive(Debug)]
pub enum BoxKind {
    Message {
        is_from_file: bool,
    },
    YesNo {
        starts_on_no: bool,
    },
    Input {
        initial: String,
        is_secret: bool,
    },
    List {
        kind: ListKind,
        entries: Vec<Entry>,
        start: usize,
    },
    Gauge {
        percent: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListKind {
    Menu,
    Checklist,
    Radiolist,
}

/// A row of a list. A column that is hidden is empty.
#[derive(Debug)]
pub struct Entry {
    pub tag: String,
    pub item: String,
    /// The letter that jumps to it, in lower case.
    pub initial: Option<char>,
    pub is_marked: bool,
}

/// Those that the script has chosen.
#[derive(Debug)]
pub struct ButtonLabels {
    /// Of Ok or Yes.
    pub accept: Option<String>,
    /// Of Cancel or No.
    pub decline: Option<String>,
}

/// As the script gave them. `None` leaves one to whiptail.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub height: Option<usize>,
    pub width: Option<usize>,
    pub list_rows: Option<usize>,
    pub has_full_buttons: bool,
}

/// News for a gauge.
#[derive(Debug, Default)]
pub struct Progress {
    pub percent: Option<usize>,
    pub text: Option<String>,
}
